package command

import (
	"cmp"
	"math"
	"slices"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/vk"
)

// A timeline is the state of one Vulkan queue. Its semaphore takes the number of each submission that finishes there.
type timeline struct {
	semaphore            vk.Semaphore
	submitted, completed uint64
	// awaited is what its submissions have waited for, which holds for all later ones too.
	awaited     hazard.Serials
	freeBatches []*batch
}

// findInFlight returns nil if the submission has been retired. The caller has the lock.
func (q *Queue) findInFlight(serial uint64) *batch {
	i, found := slices.BinarySearchFunc(q.inFlight, serial, func(b *batch, serial uint64) int { return cmp.Compare(b.serial, serial) })
	if !found {
		return nil
	}
	return q.inFlight[i]
}

// latestUpTo returns a queue's latest submission at or before serial, since its semaphore skips other values.
// A serial that the queue has passed is left as it is. The caller has the lock.
func (q *Queue) latestUpTo(kind driver.QueueKind, serial uint64) uint64 {
	completed := q.timelines[kind].completed
	if serial <= completed {
		return serial
	}
	for _, b := range slices.Backward(q.inFlight) {
		if b.queue == kind && b.serial <= serial {
			return b.serial
		}
	}
	return completed
}

// withDependencies adds the submissions that must have finished if the given ones have. The caller has the lock.
func (q *Queue) withDependencies(serials hazard.Serials) hazard.Serials {
	for _, b := range slices.Backward(q.inFlight) {
		if b.serial <= serials[b.queue] {
			serials.Include(&b.waits)
		}
	}
	return serials
}

// retire releases what finished submissions held. The caller has the lock.
func (q *Queue) retire() error {
	if err := q.store.Lost(); err != nil || len(q.inFlight) == 0 {
		return err
	}
	q.arena.Reset()
	value := vk.New[uint64](&q.arena, 0)
	var finished hazard.Serials
	for kind := range q.timelines {
		t := &q.timelines[kind]
		if t.completed == t.submitted {
			continue
		}
		r := q.store.VK.GetSemaphoreCounterValue(q.store.Handle, t.semaphore, value)
		if r == vk.Success && *value > t.submitted { // as when a reset of the device has released all waits
			r = vk.ErrorDeviceLost
		}
		if err := q.store.Check(r, "checking on the device"); err != nil {
			return err
		}
		finished[kind] = *value
	}
	// One queue may have moved on since it was asked, and a cause's panics and prints must come before its effect's.
	q.retireThrough(q.withDependencies(finished))
	return q.store.Lost()
}

func (q *Queue) retireThrough(finished hazard.Serials) {
	q.inFlight = slices.DeleteFunc(q.inFlight, func(b *batch) bool {
		if b.serial > finished[b.queue] {
			return false
		}
		if b.list != nil {
			q.reportTimings(b)
			q.readReports(b)
			b.list = nil
		}
		q.release(&b.references)
		t := &q.timelines[b.queue]
		t.completed = b.serial
		t.freeBatches = append(t.freeBatches, b)
		return true
	})
}

// Done reports whether a submission has finished.
func (q *Queue) Done(serial uint64) (bool, error) {
	if err := q.store.Enter(); err != nil {
		return false, err
	}
	defer q.store.Leave()
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.findInFlight(serial) == nil { // which spares asking the driver
		err := q.store.Lost()
		return err == nil, err
	}
	err := q.retire()
	return err == nil && q.findInFlight(serial) == nil, err
}

// Retire collects the submissions that have finished, for a program that neither submits nor waits.
func (q *Queue) Retire() error {
	if err := q.store.Enter(); err != nil {
		return err
	}
	defer q.store.Leave()
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.retire()
}

// Wait blocks until a submission has finished. Earlier ones on other queues may still be running.
func (q *Queue) Wait(serial uint64) error {
	var serials hazard.Serials
	q.mu.Lock()
	if b := q.findInFlight(serial); b != nil {
		serials[b.queue] = serial
	}
	q.mu.Unlock()
	return q.wait(serials)
}

// WaitAll blocks until all that has been submitted has finished.
func (q *Queue) WaitAll() error {
	var serials hazard.Serials
	q.mu.Lock()
	for kind := range q.timelines {
		serials[kind] = q.timelines[kind].submitted
	}
	q.mu.Unlock()
	return q.wait(serials)
}

func (q *Queue) wait(serials hazard.Serials) error {
	if err := q.store.Enter(); err != nil {
		return err
	}
	defer q.store.Leave()
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.store.Lost(); err != nil || serials == (hazard.Serials{}) {
		return err
	}
	serials = q.withDependencies(serials)
	var semaphores [driver.QueueKinds]vk.Semaphore
	var values [driver.QueueKinds]uint64
	n := 0
	for kind, serial := range serials {
		if t := &q.timelines[kind]; serial > t.completed {
			semaphores[n], values[n] = t.semaphore, serial
			n++
		}
	}
	if n == 0 {
		return nil
	}
	if err := q.waitUnlocked(semaphores[:n], values[:n]); err != nil {
		return err
	}
	q.retireThrough(serials)
	return q.store.Lost()
}

// waitUnlocked gives up the caller's lock while it waits.
func (q *Queue) waitUnlocked(semaphores []vk.Semaphore, values []uint64) error {
	if len(q.waitArenas) == 0 {
		q.waitArenas = append(q.waitArenas, new(vk.Arena))
	}
	a := q.waitArenas[len(q.waitArenas)-1]
	q.waitArenas = q.waitArenas[:len(q.waitArenas)-1]

	q.mu.Unlock()
	a.Reset()
	info := vk.New(a, vk.SemaphoreWaitInfo{SemaphoreCount: uint32(len(values)), PSemaphores: vk.Slice(a, semaphores...), PValues: vk.Slice(a, values...)})
	err := q.store.Check(q.store.VK.WaitSemaphores(q.store.Handle, info, math.MaxUint64), "waiting for the device")
	q.mu.Lock()

	q.waitArenas = append(q.waitArenas, a)
	return err
}

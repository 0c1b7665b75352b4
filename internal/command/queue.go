package command

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// A submission waits first if this many are running, or if they have borrowed this much.
// That keeps a loader from running far ahead of the device.
const (
	maxRunning  = 64
	maxBorrowed = 1 << 30
)

// A Queue runs lists in the order that they are submitted. It is safe for concurrent use.
// Submissions are numbered from 1 on a timeline semaphore.
type Queue struct {
	store    *resource.Store
	timeline vk.Semaphore
	lender   lender

	mu                sync.Mutex
	encoder           encoder
	submitted         uint64
	completed         uint64
	draws, dispatches int
	running           []*batch // oldest first
	spare             []*batch
	waiters           []*vk.Arena // spare, for waits, which run unlocked
	panics            []*shaderPanic
}

// NewQueue takes over the device's queue.
func NewQueue(store *resource.Store) (*Queue, error) {
	var a vk.Arena
	defer a.Free()
	timeline, err := NewSemaphore(store, unsafe.Pointer(vk.New(&a, vk.SemaphoreTypeCreateInfo{SemaphoreType: vk.SemaphoreTypeTimeline})))
	if err != nil {
		return nil, err
	}
	waiter := new(vk.Arena)
	vk.New(waiter, timeline) // takes its memory now, not in the first frame that has to wait
	q := &Queue{
		store: store, timeline: timeline, encoder: encoder{store: store},
		running: make([]*batch, 0, maxRunning), spare: make([]*batch, 0, maxRunning), waiters: []*vk.Arena{waiter},
	}
	store.Reclaim = q.reclaim
	return q, nil
}

func (q *Queue) reclaim() error {
	err := q.Wait(q.Submitted())
	q.lender.dropIdle()
	return err
}

// NewSemaphore makes a semaphore, binary unless next says otherwise.
func NewSemaphore(store *resource.Store, next unsafe.Pointer) (vk.Semaphore, error) {
	var a vk.Arena
	defer a.Free()
	return vk.Create("making a semaphore", func(out *vk.Semaphore) vk.Result {
		return store.VK.CreateSemaphore(store.Handle, vk.New(&a, vk.SemaphoreCreateInfo{PNext: next}), out)
	})
}

// Store returns the device's resources.
func (q *Queue) Store() *resource.Store { return q.store }

// Submitted returns the number of the last submission.
func (q *Queue) Submitted() uint64 {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.submitted
}

// Counts returns how many draws and dispatches have been submitted.
func (q *Queue) Counts() (draws, dispatches int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.draws, q.dispatches
}

// WithLock runs f while nothing else uses the Vulkan queue.
func (q *Queue) WithLock(f func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	f()
}

// AcquireStage is where a submission waits for a swapchain image.
const AcquireStage = vk.PipelineStage2AllTransferBit

// Semaphores ties a submission to a swapchain. Either may be zero.
type Semaphores struct{ Acquired, Rendered vk.Semaphore }

// Submit starts the list, unless recording failed, and empties it either way.
func (l *List) Submit(semaphores Semaphores) error {
	defer l.Discard()
	if err := l.checkFinished(); err != nil {
		return err
	}
	q := l.queue
	if err := q.store.Enter(); err != nil {
		return err
	}
	defer q.store.Leave()
	if err := q.Wait(q.backlog()); err != nil {
		return err
	}
	return q.store.ReclaimOnOOM(func() error { return q.submit(l, semaphores) })
}

// backlog returns the submission that must finish before another starts, or 0.
func (q *Queue) backlog() uint64 {
	q.mu.Lock()
	defer q.mu.Unlock()
	borrowed := 0
	for i, b := range slices.Backward(q.running) {
		if borrowed += totalSize(b.loans); borrowed > maxBorrowed || len(q.running)-i >= maxRunning {
			return b.serial
		}
	}
	return 0
}

func (q *Queue) submit(l *List, semaphores Semaphores) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.retire(); err != nil {
		return err
	}
	turn, err := q.nextBatch()
	if err != nil {
		return err
	}
	b := q.spare[turn]
	if err = q.encoder.encode(l, b); err == nil {
		err = q.send(b, semaphores)
	}
	if err != nil {
		q.encoder.tracker.Rollback()
		return err
	}
	q.encoder.tracker.Commit()
	q.submitted, q.draws, q.dispatches = q.submitted+1, q.draws+len(l.draws), q.dispatches+len(l.dispatches)
	q.spare, q.running = slices.Delete(q.spare, turn, turn+1), append(q.running, b)
	b.serial, b.list, l.serial = q.submitted, l, q.submitted
	for i := range l.loans {
		l.loans[i].serial = b.serial
	}
	// Copying leaves each side its capacity; swapping would have short slices grow again and again.
	b.objects, b.loans = append(b.objects, l.objects...), append(b.loans, l.loans...)
	b.reports = append(b.reports, l.reports...)
	empty(&l.reports)
	if l.panic != nil && l.panic.isReturned {
		l.panic = nil
	}
	empty(&l.objects)
	empty(&l.loans)
	for _, t := range l.tickets {
		t.serial.Store(b.serial)
	}
	empty(&l.tickets)
	return nil
}

// nextBatch returns the index of a spare batch. It passes over the latest submission's, so that
// two take turns even while the device keeps up, and its first slow frame allocates nothing.
func (q *Queue) nextBatch() (int, error) {
	for i, b := range slices.Backward(q.spare) {
		if b.serial != q.submitted || b.serial == 0 {
			return i, nil
		}
	}
	b, err := newBatch(q.store)
	if err == nil {
		q.spare = append(q.spare, b)
	}
	return len(q.spare) - 1, err
}

func (q *Queue) send(b *batch, semaphores Semaphores) error {
	a := &q.encoder.arena
	info := vk.New(a, vk.SubmitInfo2{
		WaitSemaphoreInfoCount:   uint32(min(semaphores.Acquired, 1)),
		PWaitSemaphoreInfos:      vk.New(a, vk.SemaphoreSubmitInfo{Semaphore: semaphores.Acquired, StageMask: AcquireStage}),
		CommandBufferInfoCount:   1,
		PCommandBufferInfos:      vk.New(a, vk.CommandBufferSubmitInfo{CommandBuffer: b.commands}),
		SignalSemaphoreInfoCount: 1 + uint32(min(semaphores.Rendered, 1)),
		PSignalSemaphoreInfos: vk.Slice(a,
			vk.SemaphoreSubmitInfo{Semaphore: q.timeline, Value: q.submitted + 1, StageMask: vk.PipelineStage2AllCommandsBit},
			vk.SemaphoreSubmitInfo{Semaphore: semaphores.Rendered, StageMask: vk.PipelineStage2AllCommandsBit}),
	})
	return q.store.Check(q.store.VK.QueueSubmit2(q.store.Queue, 1, info, 0), "submitting")
}

// retire lets go of what finished submissions held. The caller has the lock.
func (q *Queue) retire() error {
	if err := q.store.Lost(); err != nil || len(q.running) == 0 {
		return err
	}
	q.encoder.arena.Reset()
	value := vk.New[uint64](&q.encoder.arena, 0)
	r := q.store.VK.GetSemaphoreCounterValue(q.store.Handle, q.timeline, value)
	if r == vk.Success && *value > q.submitted { // as when a reset of the device has let all waiters go
		r = vk.ErrorDeviceLost
	}
	if err := q.store.Check(r, "checking on the device"); err != nil {
		return err
	}
	q.retireThrough(*value)
	return q.store.Lost()
}

func (q *Queue) retireThrough(serial uint64) {
	for len(q.running) > 0 && q.running[0].serial <= serial {
		b := q.running[0]
		b.reportTimings(q.store)
		q.readReports(b)
		q.release(&b.holdings)
		q.completed, b.list = b.serial, nil
		q.running, q.spare = slices.Delete(q.running, 0, 1), append(q.spare, b)
	}
}

func (q *Queue) release(h *holdings) {
	for _, o := range h.objects {
		o.Release()
	}
	if len(h.objects)+len(h.loans) > 0 {
		q.lender.takeBack(h.loans)
	}
	empty(&h.objects)
	empty(&h.loans)
	empty(&h.reports)
}

// Done reports whether a submission has finished.
func (q *Queue) Done(serial uint64) (bool, error) {
	if err := q.store.Enter(); err != nil {
		return false, err
	}
	defer q.store.Leave()
	q.mu.Lock()
	defer q.mu.Unlock()
	err := q.retire()
	return err == nil && serial <= q.completed, err
}

// Wait blocks until a submission has finished.
func (q *Queue) Wait(serial uint64) error {
	if err := q.store.Enter(); err != nil {
		return err
	}
	defer q.store.Leave()
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.store.Lost(); err != nil || serial <= q.completed {
		return err
	}
	if len(q.waiters) == 0 {
		q.waiters = append(q.waiters, new(vk.Arena))
	}
	a := q.waiters[len(q.waiters)-1]
	q.waiters = q.waiters[:len(q.waiters)-1]

	q.mu.Unlock()
	a.Reset()
	info := vk.New(a, vk.SemaphoreWaitInfo{SemaphoreCount: 1, PSemaphores: vk.New(a, q.timeline), PValues: vk.New(a, serial)})
	err := q.store.Check(q.store.VK.WaitSemaphores(q.store.Handle, info, math.MaxUint64), "waiting for the device")
	q.mu.Lock()

	q.waiters = append(q.waiters, a)
	if err == nil {
		q.retireThrough(serial)
	}
	return cmp.Or(err, q.store.Lost())
}

// Destroy frees the queue's own objects, and returns the panics that no call has. The device must be shut and idle.
func (q *Queue) Destroy() error {
	for _, b := range slices.Concat(q.running, q.spare) {
		q.readReports(b)
		b.destroy(q.store)
	}
	for _, a := range q.waiters {
		a.Free()
	}
	q.encoder.arena.Free()
	q.store.VK.DestroySemaphore(q.store.Handle, q.timeline)
	return q.lastPanics()
}

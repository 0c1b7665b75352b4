package command

import (
	"slices"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/vk"
)

// A submission waits first if this many are in flight on its queue, or if they hold this many bytes of pooled buffers.
// That keeps a loader from running far ahead of the device.
const (
	maxInFlight       = 64
	maxPooledInFlight = 1 << 30
)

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
	kind := l.chooseQueue()
	if err := q.wait(q.throttle(kind)); err != nil {
		return err
	}
	return q.store.ReclaimOnOOM(func() error { return q.submit(l, kind, semaphores) })
}

// throttle returns the submission that must finish before another starts on a queue, if any.
func (q *Queue) throttle(kind driver.QueueKind) (serials hazard.Serials) {
	q.mu.Lock()
	defer q.mu.Unlock()
	count, pooledBytes := 0, 0
	for _, b := range slices.Backward(q.inFlight) {
		if b.queue != kind {
			continue
		}
		count++
		pooledBytes += totalSize(b.pooled)
		if pooledBytes > maxPooledInFlight || count >= maxInFlight {
			serials[kind] = b.serial
			break
		}
	}
	return serials
}

func (q *Queue) submit(l *List, kind driver.QueueKind, semaphores Semaphores) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.retire(); err != nil {
		return err
	}
	for owner := range driver.QueueKinds {
		if owner != kind && hazard.NeedsRelease(l.uses, owner, kind) {
			if err := q.submitRelease(l, owner, kind); err != nil {
				return err
			}
		}
	}
	b, err := q.beginBatch(kind)
	if err != nil {
		return err
	}
	b.timestamps.forList = l.timed
	b.timestamps.forObserver = q.observer != nil && q.store.TimestampBits > 0
	if previous := q.findInFlight(l.serial); previous != nil && previous.queue != kind { // a list's submissions run in order
		b.waits[previous.queue] = previous.serial
	}
	if err := q.submitBatch(b, semaphores, q.encoder.encode(l, b)); err != nil {
		return err
	}
	q.draws += len(l.draws)
	q.dispatches += len(l.dispatches)
	b.takeOver(l)
	return nil
}

// submitRelease has a queue give up the exclusive images that a list is about to use on another.
func (q *Queue) submitRelease(l *List, owner, to driver.QueueKind) error {
	b, err := q.beginBatch(owner)
	if err != nil {
		return err
	}
	if err := q.submitBatch(b, Semaphores{}, q.encoder.encodeRelease(l, b, to)); err != nil {
		return err
	}
	// The list's own references would not do, since its submission may yet fail.
	for _, o := range l.objects {
		o.RetainAgain()
	}
	b.objects = append(b.objects, l.objects...)
	return nil
}

// beginBatch returns a free batch for the next submission. It skips that of the queue's latest, so that
// two alternate even while the device keeps up, and its first slow frame allocates nothing.
func (q *Queue) beginBatch(kind driver.QueueKind) (*batch, error) {
	t := &q.timelines[kind]
	q.encoder.tracker.Begin(kind, q.submitted+1)
	for _, b := range slices.Backward(t.freeBatches) {
		if b.serial != t.submitted || b.serial == 0 {
			b.waits = hazard.Serials{}
			return b, nil
		}
	}
	b, err := newBatch(q.store, kind)
	if err == nil {
		t.freeBatches = append(t.freeBatches, b)
	}
	return b, err
}

// submitBatch puts an encoded batch in flight. If that fails, or encoding it has, the resources' histories are as they were.
func (q *Queue) submitBatch(b *batch, semaphores Semaphores, err error) error {
	if err == nil {
		q.addWaits(b)
		err = q.queueSubmit(b, semaphores)
	}
	if err != nil {
		q.encoder.tracker.Rollback()
		return err
	}
	q.encoder.tracker.Commit()
	q.submitted++
	b.serial = q.submitted
	t := &q.timelines[b.queue]
	t.submitted = b.serial
	t.awaited.Include(&b.waits)
	t.freeBatches = slices.DeleteFunc(t.freeBatches, func(free *batch) bool { return free == b })
	q.inFlight = append(q.inFlight, b)
	return nil
}

// addWaits adds those that the batch's uses call for.
func (q *Queue) addWaits(b *batch) {
	for kind, serial := range q.encoder.tracker.Waits() {
		// A submission that failed has left its number in the histories, and no semaphore will take that.
		b.waits[kind] = max(b.waits[kind], min(serial, q.timelines[kind].submitted))
	}
}

func (q *Queue) queueSubmit(b *batch, semaphores Semaphores) error {
	a := &q.encoder.arena
	t := &q.timelines[b.queue]
	waits := make([]vk.SemaphoreSubmitInfo, 0, driver.QueueKinds)
	if semaphores.Acquired != 0 {
		waits = append(waits, vk.SemaphoreSubmitInfo{Semaphore: semaphores.Acquired, StageMask: AcquireStage})
	}
	for kind, serial := range b.waits {
		if serial > t.awaited[kind] {
			waits = append(waits, vk.SemaphoreSubmitInfo{Semaphore: q.timelines[kind].semaphore, Value: serial, StageMask: vk.PipelineStage2AllCommandsBit})
		}
	}
	info := vk.New(a, vk.SubmitInfo2{
		WaitSemaphoreInfoCount:   uint32(len(waits)),
		PWaitSemaphoreInfos:      vk.Slice(a, waits...),
		CommandBufferInfoCount:   1,
		PCommandBufferInfos:      vk.New(a, vk.CommandBufferSubmitInfo{CommandBuffer: b.commands}),
		SignalSemaphoreInfoCount: 1 + uint32(min(semaphores.Rendered, 1)),
		PSignalSemaphoreInfos: vk.Slice(a,
			vk.SemaphoreSubmitInfo{Semaphore: t.semaphore, Value: q.submitted + 1, StageMask: vk.PipelineStage2AllCommandsBit},
			vk.SemaphoreSubmitInfo{Semaphore: semaphores.Rendered, StageMask: vk.PipelineStage2AllCommandsBit}),
	})
	return q.store.Check(q.store.VK.QueueSubmit2(q.store.Queues[b.queue], 1, info, 0), "submitting")
}

// takeOver moves a submitted list's references to its batch, and gives them the submission's number.
func (b *batch) takeOver(l *List) {
	b.list = l
	l.serial = b.serial
	for i := range l.pooled {
		l.pooled[i].serial = b.serial
	}
	// Copying leaves each side its capacity; swapping would have short slices grow again and again.
	b.objects = append(b.objects, l.objects...)
	b.pooled = append(b.pooled, l.pooled...)
	b.reports = append(b.reports, l.reports...)
	reset(&l.objects)
	reset(&l.pooled)
	reset(&l.reports)
	if l.panic != nil && l.panic.isReturned {
		l.panic = nil
	}
	for _, t := range l.tickets {
		t.serial.Store(b.serial)
	}
	reset(&l.tickets)
}

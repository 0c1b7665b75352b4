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
	if q.builder.list != l {
		q.builder.cancel() // a frame has been encoded early, but this list goes first
	}
	defer q.builder.cancel() // so that a batch which fails leaves the resources' histories as they were
	for owner := range driver.QueueKinds {
		if owner != kind && hazard.NeedsRelease(l.uses, owner, kind) {
			if err := q.submitRelease(l, owner, kind); err != nil {
				return err
			}
		}
	}
	if !q.canResume(l) {
		if err := q.beginList(l, kind, l.outermostSteps+1); err != nil {
			return err
		}
	}
	b := q.builder.batch
	if previous := q.findInFlight(l.serial); previous != nil && previous.queue != kind { // a list's submissions run in order
		b.waits[previous.queue] = previous.serial
	}
	if err := q.builder.finish(); err != nil {
		return err
	}
	if err := q.submitBatch(b, semaphores); err != nil {
		return err
	}
	q.draws += len(l.draws)
	q.dispatches += len(l.dispatches)
	l.lastSize = l.size()
	b.takeOver(l)
	return nil
}

// submitRelease has a queue give up the exclusive images that a list is about to use on another.
func (q *Queue) submitRelease(l *List, owner, to driver.QueueKind) error {
	b := q.beginBatch(l, owner)
	if err := q.builder.encodeRelease(to); err != nil {
		return err
	}
	if err := q.submitBatch(b, Semaphores{}); err != nil {
		return err
	}
	// The list's own references would not do, since its submission may yet fail.
	for _, o := range l.objects {
		o.RetainAgain()
	}
	b.objects = append(b.objects, l.objects...)
	return nil
}

// beginList starts a batch for a list's steps, with room for so many timestamps.
func (q *Queue) beginList(l *List, kind driver.QueueKind, queries int) error {
	b := q.beginBatch(l, kind)
	b.timestamps.timingConsumers = q.timingConsumers(l)
	err := b.timestamps.reserve(q.store, queries)
	if err != nil {
		q.builder.cancel()
	}
	return err
}

// beginBatch starts the next submission, in place of any that was being encoded early.
func (q *Queue) beginBatch(l *List, kind driver.QueueKind) *batch {
	q.builder.cancel()
	b := q.timelines[kind].freeBatch(kind)
	b.waits = hazard.Serials{}
	b.segments = 0
	q.builder.begin(l, b)
	q.builder.tracker.Begin(kind, q.submitted+1)
	return b
}

// freeBatch skips that of the queue's latest submission, so that two alternate even while the device keeps up,
// and its first slow frame allocates nothing.
func (t *timeline) freeBatch(kind driver.QueueKind) *batch {
	for _, b := range slices.Backward(t.freeBatches) {
		if b.serial != t.submitted || b.serial == 0 {
			return b
		}
	}
	b := &batch{queue: kind}
	t.freeBatches = append(t.freeBatches, b)
	return b
}

// submitBatch puts an encoded batch in flight.
func (q *Queue) submitBatch(b *batch, semaphores Semaphores) error {
	q.addWaits(b)
	if err := q.queueSubmit(b, semaphores); err != nil {
		return err
	}
	q.builder.commit()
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
	for kind, serial := range q.builder.tracker.Waits() {
		// A batch that was cancelled has left its number in the histories, and that queue's semaphore may never take it.
		b.waits[kind] = max(b.waits[kind], q.latestUpTo(driver.QueueKind(kind), serial))
	}
}

func (q *Queue) queueSubmit(b *batch, semaphores Semaphores) error {
	a := &q.arena
	a.Reset()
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
	buffers := vk.Make[vk.CommandBufferSubmitInfo](a, b.segments)
	for i := range buffers {
		buffers[i].CommandBuffer = b.buffers[i].commands
	}
	info := vk.New(a, vk.SubmitInfo2{
		WaitSemaphoreInfoCount:   uint32(len(waits)),
		PWaitSemaphoreInfos:      vk.Slice(a, waits...),
		CommandBufferInfoCount:   uint32(len(buffers)),
		PCommandBufferInfos:      &buffers[0],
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

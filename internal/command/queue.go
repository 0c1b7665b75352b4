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

// A submission waits first if this many are in flight, or if they hold this many bytes of pooled buffers.
// That keeps a loader from running far ahead of the device.
const (
	maxInFlight       = 64
	maxPooledInFlight = 1 << 30
)

// A Queue runs lists in the order that they are submitted. It is safe for concurrent use.
// Submissions are numbered from 1 on a timeline semaphore.
type Queue struct {
	store      *resource.Store
	timeline   vk.Semaphore
	bufferPool bufferPool

	mu                sync.Mutex
	encoder           encoder
	submitted         uint64
	completed         uint64
	draws, dispatches int
	inFlight          []*batch // oldest first
	freeBatches       []*batch
	waitArenas        []*vk.Arena // unused ones, for waits, which run unlocked
	panics            []*shaderPanic
	observer          func([]Timing)
}

// NewQueue takes over the device's queue.
func NewQueue(store *resource.Store) (*Queue, error) {
	var a vk.Arena
	defer a.Free()
	timeline, err := NewSemaphore(store, unsafe.Pointer(vk.New(&a, vk.SemaphoreTypeCreateInfo{SemaphoreType: vk.SemaphoreTypeTimeline})))
	if err != nil {
		return nil, err
	}
	waitArena := new(vk.Arena)
	vk.New(waitArena, timeline) // takes its memory now, not in the first frame that has to wait
	q := &Queue{
		store:       store,
		timeline:    timeline,
		encoder:     encoder{store: store},
		inFlight:    make([]*batch, 0, maxInFlight),
		freeBatches: make([]*batch, 0, maxInFlight),
		waitArenas:  []*vk.Arena{waitArena},
	}
	store.Reclaim = q.reclaim
	return q, nil
}

func (q *Queue) reclaim() error {
	err := q.Wait(q.Submitted())
	q.bufferPool.closeIdle()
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
	if err := q.Wait(q.throttleSerial()); err != nil {
		return err
	}
	return q.store.ReclaimOnOOM(func() error { return q.submit(l, semaphores) })
}

// throttleSerial returns the submission that must finish before another starts, or 0.
func (q *Queue) throttleSerial() uint64 {
	q.mu.Lock()
	defer q.mu.Unlock()
	pooledBytes := 0
	for i, b := range slices.Backward(q.inFlight) {
		pooledBytes += totalSize(b.pooled)
		if pooledBytes > maxPooledInFlight || len(q.inFlight)-i >= maxInFlight {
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
	index, err := q.nextBatch()
	if err != nil {
		return err
	}
	b := q.freeBatches[index]
	b.timestamps.forList = l.timed
	b.timestamps.forObserver = q.observer != nil && q.store.TimestampBits > 0
	err = q.encoder.encode(l, b)
	if err == nil {
		err = q.queueSubmit(b, semaphores)
	}
	if err != nil {
		q.encoder.tracker.Rollback()
		return err
	}
	q.encoder.tracker.Commit()
	q.submitted++
	q.draws += len(l.draws)
	q.dispatches += len(l.dispatches)
	q.freeBatches = slices.Delete(q.freeBatches, index, index+1)
	q.inFlight = append(q.inFlight, b)
	b.takeOver(l, q.submitted)
	return nil
}

// takeOver moves a submitted list's references to its batch, and gives both the submission's number.
func (b *batch) takeOver(l *List, serial uint64) {
	b.serial = serial
	b.list = l
	l.serial = serial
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

// nextBatch returns the index of a free batch. It skips the latest submission's, so that
// two alternate even while the device keeps up, and its first slow frame allocates nothing.
func (q *Queue) nextBatch() (int, error) {
	for i, b := range slices.Backward(q.freeBatches) {
		if b.serial != q.submitted || b.serial == 0 {
			return i, nil
		}
	}
	b, err := newBatch(q.store)
	if err == nil {
		q.freeBatches = append(q.freeBatches, b)
	}
	return len(q.freeBatches) - 1, err
}

func (q *Queue) queueSubmit(b *batch, semaphores Semaphores) error {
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

// retire releases what finished submissions held. The caller has the lock.
func (q *Queue) retire() error {
	if err := q.store.Lost(); err != nil || len(q.inFlight) == 0 {
		return err
	}
	q.encoder.arena.Reset()
	value := vk.New[uint64](&q.encoder.arena, 0)
	r := q.store.VK.GetSemaphoreCounterValue(q.store.Handle, q.timeline, value)
	if r == vk.Success && *value > q.submitted { // as when a reset of the device has released all waits
		r = vk.ErrorDeviceLost
	}
	if err := q.store.Check(r, "checking on the device"); err != nil {
		return err
	}
	q.retireThrough(*value)
	return q.store.Lost()
}

func (q *Queue) retireThrough(serial uint64) {
	for len(q.inFlight) > 0 && q.inFlight[0].serial <= serial {
		b := q.inFlight[0]
		q.reportTimings(b)
		q.readReports(b)
		q.release(&b.references)
		q.completed = b.serial
		b.list = nil
		q.inFlight = slices.Delete(q.inFlight, 0, 1)
		q.freeBatches = append(q.freeBatches, b)
	}
}

func (q *Queue) release(r *references) {
	for _, o := range r.objects {
		o.Release()
	}
	if len(r.objects)+len(r.pooled) > 0 {
		q.bufferPool.put(r.pooled)
	}
	reset(&r.objects)
	reset(&r.pooled)
	reset(&r.reports)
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
	if len(q.waitArenas) == 0 {
		q.waitArenas = append(q.waitArenas, new(vk.Arena))
	}
	a := q.waitArenas[len(q.waitArenas)-1]
	q.waitArenas = q.waitArenas[:len(q.waitArenas)-1]

	q.mu.Unlock()
	a.Reset()
	info := vk.New(a, vk.SemaphoreWaitInfo{SemaphoreCount: 1, PSemaphores: vk.New(a, q.timeline), PValues: vk.New(a, serial)})
	err := q.store.Check(q.store.VK.WaitSemaphores(q.store.Handle, info, math.MaxUint64), "waiting for the device")
	q.mu.Lock()

	q.waitArenas = append(q.waitArenas, a)
	if err == nil {
		q.retireThrough(serial)
	}
	return cmp.Or(err, q.store.Lost())
}

// Destroy frees the queue's own objects, and returns the panics that no call has returned. The device must be shut down and idle.
func (q *Queue) Destroy() error {
	for _, b := range slices.Concat(q.inFlight, q.freeBatches) {
		q.readReports(b)
		b.destroy(q.store)
	}
	for _, a := range q.waitArenas {
		a.Free()
	}
	q.encoder.arena.Free()
	q.store.VK.DestroySemaphore(q.store.Handle, q.timeline)
	return q.lastPanics()
}

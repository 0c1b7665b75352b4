package command

import (
	"sync"
	"unsafe"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// A Queue gives lists the effects that they would have if they ran in the order submitted. Behind it are up to three
// Vulkan queues, on which lists overlap unless one writes what another uses. It is safe for concurrent use.
// Submissions are numbered from 1, in one series for all of those.
type Queue struct {
	store      *resource.Store
	bufferPool bufferPool

	mu                sync.Mutex
	builder           builder
	arena             vk.Arena
	timelines         [driver.QueueKinds]timeline
	submitted         uint64
	draws, dispatches int
	inFlight          []*batch    // oldest first
	waitArenas        []*vk.Arena // unused ones, for waits, which run unlocked
	panics            []*shaderPanic
	observer          func([]Timing)
}

// NewQueue takes over the device's queues.
func NewQueue(store *resource.Store) (*Queue, error) {
	a := new(vk.Arena) // which goes on to serve waits, so that the first frame that has to wait allocates nothing
	q := &Queue{
		store:      store,
		builder:    builder{store: store, planner: planner{tracker: hazard.Tracker{Families: store.Families}}},
		inFlight:   make([]*batch, 0, int(driver.QueueKinds)*maxInFlight),
		waitArenas: []*vk.Arena{a},
	}
	for kind := range driver.QueueKinds {
		if !store.HasQueue(kind) {
			continue
		}
		semaphore, err := NewSemaphore(store, unsafe.Pointer(vk.New(a, vk.SemaphoreTypeCreateInfo{SemaphoreType: vk.SemaphoreTypeTimeline})))
		if err != nil {
			_ = q.Destroy() // nothing has run, so nothing has panicked
			return nil, err
		}
		q.timelines[kind] = timeline{semaphore: semaphore, freeBatches: make([]*batch, 0, maxInFlight)}
	}
	store.Reclaim = q.reclaim
	return q, nil
}

func (q *Queue) reclaim() error {
	err := q.WaitAll()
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

// WithLock runs f while nothing else uses the Vulkan queues.
func (q *Queue) WithLock(f func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	f()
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

// Destroy frees the queue's own objects, and returns the panics that no call has returned. The device must be shut down and idle.
func (q *Queue) Destroy() error {
	q.WithLock(q.builder.close)
	for _, b := range q.inFlight {
		q.readReports(b)
		b.destroy(q.store)
	}
	for _, t := range q.timelines {
		for _, b := range t.freeBatches {
			b.destroy(q.store)
		}
		q.store.VK.DestroySemaphore(q.store.Handle, t.semaphore)
	}
	for _, a := range q.waitArenas {
		a.Free()
	}
	return q.lastPanics()
}

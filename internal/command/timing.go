package command

import (
	"time"
	"unsafe"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// A Timing is the time that the device spent on a pass.
type Timing struct {
	Name string
	Time time.Duration
}

// timestamps are the queries at the start of a batch and the end of each pass. A pass's time is the gap
// since the timestamp before, so it holds the barriers in between and the times add up to the whole.
type timestamps struct {
	pool  vk.QueryPool
	ticks []uint64 // one for each query
	names []string
	// reserved is how many queries the batch resets.
	reserved int
	timingConsumers
}

// timingConsumers says who wants a batch's times.
type timingConsumers struct{ forList, forObserver bool }

// timingConsumers is for a caller that has the lock.
func (q *Queue) timingConsumers(l *List) timingConsumers {
	return timingConsumers{forList: l.timed, forObserver: q.observer != nil && q.store.TimestampBits > 0}
}

func (t *timestamps) areWanted() bool { return t.forList || t.forObserver }

// reserve starts a batch that has so many queries, if anyone wants them.
func (t *timestamps) reserve(store *resource.Store, queries int) error {
	t.names = t.names[:0]
	t.reserved = 0
	if !t.areWanted() {
		return nil
	}
	t.reserved = queries
	if queries > len(t.ticks) {
		return t.grow(store, 2*queries)
	}
	return nil
}

// hasRoom reports that a batch of so many passes can be timed.
func (t *timestamps) hasRoom(passes int) bool {
	return !t.areWanted() || passes < t.reserved
}

func (t *timestamps) grow(store *resource.Store, queries int) (err error) {
	var a vk.Arena
	defer a.Free()
	store.VK.DestroyQueryPool(store.Handle, t.pool)
	t.ticks = nil
	info := vk.New(&a, vk.QueryPoolCreateInfo{QueryType: vk.QueryTypeTimestamp, QueryCount: uint32(queries)})
	t.pool, err = vk.Create("making a query pool", func(out *vk.QueryPool) vk.Result {
		return store.VK.CreateQueryPool(store.Handle, info, out)
	})
	if err == nil {
		t.ticks = make([]uint64, queries)
	}
	return err
}

// add returns the query for the end of a pass, or zero if no times are wanted.
func (t *timestamps) add(name string) uint32 {
	if !t.areWanted() {
		return 0
	}
	t.names = append(t.names, name)
	return uint32(len(t.names))
}

func (e *encoder) startTimestamps() {
	pool, queries := e.batch.timestamps.pool, uint32(e.segment.queries)
	if e.batch.queue == driver.TransferQueue { // which has no command for it
		e.store.VK.ResetQueryPool(e.store.Handle, pool, 0, queries)
	} else {
		e.store.VK.CmdResetQueryPool(e.commands, pool, 0, queries)
	}
	e.writeTimestamp(0)
}

func (e *encoder) writeTimestamp(query uint32) {
	e.store.VK.CmdWriteTimestamp2(e.commands, vk.PipelineStage2AllCommandsBit, e.batch.timestamps.pool, query)
}

// Observe has every later submission timed, and its passes given to a function once it has finished. That runs under the queue's lock. Nil ends it.
func (q *Queue) Observe(observer func([]Timing)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.observer = observer
}

// reportTimings hands a finished batch's times to those that want them. The caller has the lock.
func (q *Queue) reportTimings(b *batch) {
	b.readTimings(q.store)
	if b.timestamps.forObserver && q.observer != nil {
		q.observer(b.list.finishedTimings)
	}
	if !b.timestamps.forList {
		b.list.finishedTimings = b.list.finishedTimings[:0]
	}
}

func (b *batch) readTimings(store *resource.Store) {
	t, l := &b.timestamps, b.list
	l.finishedTimings = l.finishedTimings[:0]
	n := len(t.names) + 1
	if n == 1 {
		return
	}
	const flags = vk.QueryResult64Bit | vk.QueryResultWaitBit
	r := store.VK.GetQueryPoolResults(store.Handle, t.pool, 0, uint32(n), uintptr(8*n), unsafe.Pointer(&t.ticks[0]), 8, flags)
	if err := store.Check(r, "reading timings"); err != nil {
		return
	}
	mask := uint64(1)<<store.TimestampBits - 1
	for i, name := range t.names {
		ticks := (t.ticks[i+1] - t.ticks[i]) & mask
		if ticks > mask/2 { // the timestamps are out of order, as where a device overlaps its passes
			ticks = 0
		}
		elapsed := time.Duration(float64(ticks) * float64(store.Limits.TimestampPeriod))
		if i == 0 || name != t.names[i-1] { // otherwise a segment has ended inside the pass
			l.finishedTimings = append(l.finishedTimings, Timing{Name: name})
		}
		l.finishedTimings[len(l.finishedTimings)-1].Time += elapsed
	}
}

// Timings returns the passes of the list's last finished submission. They are valid until the next call.
func (l *List) Timings() []Timing {
	q := l.queue
	_, _ = q.Done(l.serial) // a failure shows at the next Submit or Wait
	q.mu.Lock()
	defer q.mu.Unlock()
	l.timings = append(l.timings[:0], l.finishedTimings...)
	return l.timings
}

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
	// These say who wants the times.
	forList, forObserver bool
}

func (t *timestamps) areWanted() bool { return t.forList || t.forObserver }

func (t *timestamps) start(e *encoder, passes int) error {
	if passes+1 > len(t.ticks) {
		if err := t.grow(e, 2*(passes+1)); err != nil {
			return err
		}
	}
	if e.batch.queue == driver.TransferQueue { // which has no command for it
		e.store.VK.ResetQueryPool(e.store.Handle, t.pool, 0, uint32(passes+1))
	} else {
		e.store.VK.CmdResetQueryPool(e.commands, t.pool, 0, uint32(passes+1))
	}
	e.store.VK.CmdWriteTimestamp2(e.commands, vk.PipelineStage2AllCommandsBit, t.pool, 0)
	return nil
}

func (t *timestamps) grow(e *encoder, queries int) (err error) {
	e.store.VK.DestroyQueryPool(e.store.Handle, t.pool)
	t.ticks = nil
	info := vk.New(&e.arena, vk.QueryPoolCreateInfo{QueryType: vk.QueryTypeTimestamp, QueryCount: uint32(queries)})
	t.pool, err = vk.Create("making a query pool", func(out *vk.QueryPool) vk.Result {
		return e.store.VK.CreateQueryPool(e.store.Handle, info, out)
	})
	if err == nil {
		t.ticks = make([]uint64, queries)
	}
	return err
}

func (t *timestamps) write(e *encoder, name string) {
	t.names = append(t.names, name)
	e.store.VK.CmdWriteTimestamp2(e.commands, vk.PipelineStage2AllCommandsBit, t.pool, uint32(len(t.names)))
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
		l.finishedTimings = append(l.finishedTimings, Timing{Name: name, Time: elapsed})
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

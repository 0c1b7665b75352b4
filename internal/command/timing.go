package command

import (
	"time"
	"unsafe"

	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// A Timing is the time that the device spent on a pass.
type Timing struct {
	Name string
	Time time.Duration
}

// A clock stamps the start of a batch and the end of each pass. A pass's time is the gap
// since the stamp before, so it holds the pass's barrier and the times add up to the whole.
type clock struct {
	pool  vk.QueryPool
	ticks []uint64 // one for each query
	names []string
}

func (c *clock) start(e *encoder, passes int) error {
	if passes+1 > len(c.ticks) {
		if err := c.grow(e, 2*(passes+1)); err != nil {
			return err
		}
	}
	e.store.VK.CmdResetQueryPool(e.commands, c.pool, 0, uint32(passes+1))
	e.store.VK.CmdWriteTimestamp2(e.commands, vk.PipelineStage2AllCommandsBit, c.pool, 0)
	return nil
}

func (c *clock) grow(e *encoder, queries int) (err error) {
	e.store.VK.DestroyQueryPool(e.store.Handle, c.pool)
	c.ticks = nil
	info := vk.New(&e.arena, vk.QueryPoolCreateInfo{QueryType: vk.QueryTypeTimestamp, QueryCount: uint32(queries)})
	if c.pool, err = vk.Create("making a query pool", func(out *vk.QueryPool) vk.Result {
		return e.store.VK.CreateQueryPool(e.store.Handle, info, out)
	}); err == nil {
		c.ticks = make([]uint64, queries)
	}
	return err
}

func (c *clock) stamp(e *encoder, name string) {
	c.names = append(c.names, name)
	e.store.VK.CmdWriteTimestamp2(e.commands, vk.PipelineStage2AllCommandsBit, c.pool, uint32(len(c.names)))
}

// reportTimings hands a finished batch's times to its list. The caller has the queue's lock.
func (b *batch) reportTimings(store *resource.Store) {
	c, l := &b.clock, b.list
	l.finished = l.finished[:0]
	n := len(c.names) + 1
	if n == 1 || store.Check(store.VK.GetQueryPoolResults(store.Handle, c.pool, 0, uint32(n), uintptr(8*n), unsafe.Pointer(&c.ticks[0]), 8,
		vk.QueryResult64Bit|vk.QueryResultWaitBit), "reading timings") != nil {
		return
	}
	wrap := uint64(1)<<store.TimestampBits - 1
	for i, name := range c.names {
		ticks := (c.ticks[i+1] - c.ticks[i]) & wrap
		if ticks > wrap/2 { // the stamps are out of order, as where a device overlaps its passes
			ticks = 0
		}
		l.finished = append(l.finished, Timing{name, time.Duration(float64(ticks) * float64(store.Limits.TimestampPeriod))})
	}
}

// Timings returns the passes of the list's last finished submission. They are valid until the next call.
func (l *List) Timings() []Timing {
	q := l.queue
	_, _ = q.Done(l.serial) // a failure shows at the next Submit or Wait
	q.mu.Lock()
	defer q.mu.Unlock()
	l.timings = append(l.timings[:0], l.finished...)
	return l.timings
}

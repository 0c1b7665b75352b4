package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// panicCheckInterval is the most iterations for which a thread that has panicked stays in a loop with barriers or subgroup operations.
const panicCheckInterval = 1024

// breakAfterPanic ends an iteration. A thread that has panicked computes with wrong values, so its loop might never end.
// It leaves at once, unless other threads depend on it. Iterations counts those of this loop so far.
func (c *compiler) breakAfterPanic(end *ir.Label, iterations ir.Pointer) {
	b := c.b
	cooperation := c.b.Cooperation()
	if cooperation == ir.Alone {
		c.breakUnless(c.notPanicked(), end)
		return
	}
	count := b.Integer(ir.Add, b.Load(iterations), ir.UintConst(1))
	b.Store(iterations, count)
	isDue := c.isZero(b.Integer(ir.BitAnd, count, ir.UintConst(panicCheckInterval-1)))
	b.If(isDue, func() {
		if cooperation == ir.WithWorkgroup {
			c.broadcastPanic()
		}
		c.breakUnless(c.notPanicked(), end)
	}, nil)
}

// broadcastPanic makes a whole workgroup panic if one of its threads has, so that they can leave a loop with barriers together.
func (c *compiler) broadcastPanic() {
	if c.report.broadcast == nil {
		c.report.broadcast = c.b.Declare("broadcastPanic", ir.WithWorkgroup)
	}
	c.b.Call(c.report.broadcast)
}

// defineBroadcastPanic runs last, when the workgroup's variables are known. The threads vote through a scalar of workgroup
// memory that is saved and restored, since a kernel may need every byte that the device has.
func (c *compiler) defineBroadcastPanic() {
	b := c.b
	if c.firstShared == nil {
		c.firstShared = b.Global(ir.Variable{Name: "scoria.panicked", Type: ir.Uint, Class: ir.Shared, Zeroed: true})
	}
	vote := c.firstShared.FirstScalar()
	b.Define(c.report.broadcast, func() {
		t := vote.Pointee()
		saved := ir.NewLocal("saved", t).All()
		isFirstThread := c.isZero(c.builtIn(ir.LocalIndex, ir.Uint))
		notPanicked := b.Not(b.Load(c.panicFlag()))
		afterBarrier := func(condition *ir.Value, build func()) {
			b.Do(ir.Barrier, nil)
			b.If(condition, build, nil)
		}
		afterBarrier(isFirstThread, func() {
			b.Store(saved, b.Load(vote))
			b.Store(vote, ir.Zero(t))
		})
		afterBarrier(b.Not(notPanicked), func() { b.Store(vote, ir.One(t)) })
		afterBarrier(notPanicked, func() {
			words := b.Words(b.Load(vote))
			votes := b.Integer(ir.BitOr, words[0], words[len(words)-1])
			b.If(b.Not(c.isZero(votes)), func() {
				b.Store(c.panicFlag(), ir.True)
				b.Store(c.panicSite(), ir.UintConst(0)) // the thread that failed reports the panic
			}, nil)
		})
		afterBarrier(isFirstThread, func() { b.Store(vote, b.Load(saved)) })
		b.Do(ir.Barrier, nil)
	})
}

package cpu

import (
	"iter"
	"reflect"
	"runtime"
	"slices"
	"unsafe"
)

// A group runs workgroups, one at a time.
type group struct {
	*Job
	id     [3]int
	locals [][3]int // by thread
	// outOfRange holds the threads past the job's end. They start only in a kernel with a barrier, once another thread waits.
	unstarted, outOfRange []int
	started, finished     int
	isWhole               bool

	all, idle, waiting []*Lane
	shared             map[reflect.Type]unsafe.Pointer
}

func newGroup(job *Job) *group {
	g := &group{Job: job, locals: make([][3]int, volume(job.GroupSize)), shared: map[reflect.Type]unsafe.Pointer{}}
	for i := range g.locals {
		g.locals[i] = unflatten(i, job.GroupSize)
	}
	return g
}

func (g *group) close() {
	for _, l := range g.all {
		l.stop()
	}
}

func (g *group) run(id [3]int) {
	g.id = id
	g.started = 0
	g.finished = 0
	clear(g.shared)
	g.listThreads()
	for g.started < len(g.unstarted) && g.err.Load() == nil {
		g.resume(g.idleLane())
	}
	for len(g.waiting) > 0 && g.err.Load() == nil {
		for _, l := range g.release() {
			g.resume(l)
		}
	}
}

// listThreads keeps the list of one whole workgroup for the next.
func (g *group) listThreads() {
	wasWhole := g.isWhole
	g.isWhole = g.isInRange(len(g.locals) - 1)
	if wasWhole && g.isWhole {
		return
	}
	g.unstarted = g.unstarted[:0]
	g.outOfRange = g.outOfRange[:0]
	for i := range g.locals {
		if g.isInRange(i) {
			g.unstarted = append(g.unstarted, i)
		} else {
			g.outOfRange = append(g.outOfRange, i)
		}
	}
}

func (g *group) isInRange(thread int) bool {
	at := g.global(thread)
	return at[0] < g.Size[0] && at[1] < g.Size[1] && at[2] < g.Size[2]
}

func (g *group) global(thread int) [3]int {
	local := &g.locals[thread]
	return [3]int{g.id[0]*g.GroupSize[0] + local[0], g.id[1]*g.GroupSize[1] + local[1], g.id[2]*g.GroupSize[2] + local[2]}
}

func (g *group) idleLane() (l *Lane) {
	if n := len(g.idle); n > 0 {
		l = g.idle[n-1]
		g.idle = g.idle[:n-1]
		return l
	}
	l = &Lane{Job: g.Job, group: g}
	l.next, l.stop = iter.Pull(l.work)
	g.all = append(g.all, l)
	return l
}

// resume runs a coroutine until it waits or runs out of threads.
func (g *group) resume(l *Lane) {
	switch waits, alive := l.next(); {
	case waits:
		g.waiting = append(g.waiting, l)
		if g.HasBarrier || l.operand == nil {
			g.unstarted = append(g.unstarted, g.outOfRange...)
			g.outOfRange = g.outOfRange[:0]
		}
	case alive:
		g.idle = append(g.idle, l)
	}
}

// release returns the waiting threads that can go on: those at the earliest subgroup operation, or else all at a barrier.
func (g *group) release() (released []*Lane) {
	var earliest *Lane
	for _, l := range g.waiting {
		if l.operand != nil && (earliest == nil || l.site != earliest.site && l.site.before(earliest.site)) {
			earliest = l
		}
	}
	if earliest == nil {
		released = g.waiting
		g.waiting = nil
		released[0].divergentBarrier = g.finished > 0
		return released
	}
	operands := make([]unsafe.Pointer, len(g.locals)+g.Lanes)
	g.waiting = slices.DeleteFunc(g.waiting, func(l *Lane) bool {
		atSameSite := l.operand != nil && l.site == earliest.site
		if atSameSite {
			firstLane := l.Index - l.Index%g.Lanes
			l.peers = operands[firstLane:][:g.Lanes]
			operands[l.Index] = l.operand
			released = append(released, l)
		}
		return atSameSite
	})
	return released
}

// before orders two call stacks by source line. Resuming the earliest first makes a subgroup reconverge: threads that
// took a branch catch up with those that did not.
func (c callStack) before(other callStack) bool {
	a, b := c.frames(), other.frames()
	slices.Reverse(a)
	slices.Reverse(b)
	return slices.CompareFunc(a, b, func(x, y runtime.Frame) int { return x.Line - y.Line }) < 0
}

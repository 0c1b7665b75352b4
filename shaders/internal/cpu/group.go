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
	// Threads past the job's end are surplus. They start only in a kernel with a barrier, once another thread waits.
	unstarted, surplus []int
	started, finished  int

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
	g.id, g.unstarted, g.surplus, g.started, g.finished = id, g.unstarted[:0], g.surplus[:0], 0, 0
	clear(g.shared)
	for i := range g.locals {
		if at := g.global(i); at[0] < g.Size[0] && at[1] < g.Size[1] && at[2] < g.Size[2] {
			g.unstarted = append(g.unstarted, i)
		} else {
			g.surplus = append(g.surplus, i)
		}
	}
	for g.started < len(g.unstarted) && g.err.Load() == nil {
		g.resume(g.idleLane())
	}
	for len(g.waiting) > 0 && g.err.Load() == nil {
		for _, l := range g.release() {
			g.resume(l)
		}
	}
}

func (g *group) global(thread int) [3]int {
	local := &g.locals[thread]
	return [3]int{g.id[0]*g.GroupSize[0] + local[0], g.id[1]*g.GroupSize[1] + local[1], g.id[2]*g.GroupSize[2] + local[2]}
}

func (g *group) idleLane() (l *Lane) {
	if n := len(g.idle); n > 0 {
		l, g.idle = g.idle[n-1], g.idle[:n-1]
		return l
	}
	l = &Lane{Job: g.Job, group: g}
	l.next, l.stop = iter.Pull(l.work)
	g.all = append(g.all, l)
	return l
}

func (g *group) resume(l *Lane) {
	switch waits, alive := l.next(); {
	case waits:
		g.waiting = append(g.waiting, l)
		if g.hasBarrier || l.offer == nil {
			g.unstarted = append(g.unstarted, g.surplus...)
			g.surplus = g.surplus[:0]
		}
	case alive:
		g.idle = append(g.idle, l)
	}
}

// release returns the waiting threads that can go on: those at the earliest subgroup operation, or else all at a barrier.
func (g *group) release() (released []*Lane) {
	var earliest *Lane
	for _, l := range g.waiting {
		if l.offer != nil && (earliest == nil || l.site != earliest.site && l.site.before(earliest.site)) {
			earliest = l
		}
	}
	if earliest == nil {
		released, g.waiting = g.waiting, nil
		released[0].abandoned = g.finished > 0
		return released
	}
	offers := make([]unsafe.Pointer, len(g.locals)+g.lanes)
	g.waiting = slices.DeleteFunc(g.waiting, func(l *Lane) bool {
		meets := l.offer != nil && l.site == earliest.site
		if meets {
			l.peers, offers[l.Index], released = offers[l.Index-l.Index%g.lanes:][:g.lanes], l.offer, append(released, l)
		}
		return meets
	})
	return released
}

// before orders two places in the source, so that threads which took a branch catch up with those that did not.
func (c callers) before(other callers) bool {
	a, b := c.frames(), other.frames()
	slices.Reverse(a)
	slices.Reverse(b)
	return slices.CompareFunc(a, b, func(x, y runtime.Frame) int { return x.Line - y.Line }) < 0
}

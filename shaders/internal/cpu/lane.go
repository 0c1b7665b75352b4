package cpu

import (
	"errors"
	"reflect"
	"runtime"
	"unsafe"
)

// UsualLanes is the threads in a subgroup, unless a job says otherwise.
const UsualLanes = 8

// A Lane is a coroutine, and the thread that it is running. A nil one is a thread on its own.
type Lane struct {
	*Job
	Global, Local, Group [3]int
	Index                int

	group *group
	next  func() (waits, alive bool)
	stop  func()
	yield func(waits bool) bool

	abandoned bool
	site      callers
	offer     unsafe.Pointer // nil at a barrier
	peers     []unsafe.Pointer
}

var (
	errStopped   = errors.New("another thread failed")
	errAbandoned = errors.New("other threads of its group returned without reaching this barrier")
)

func (l *Lane) work(yield func(waits bool) bool) {
	defer func() {
		if fault := recover(); fault != nil {
			var stack callers
			runtime.Callers(2, stack[:])
			l.fail("%v: thread %v: %v", stack, l.Global, fault)
		}
	}()
	for g, more := l.group, true; more; more = yield(false) {
		for l.yield = yield; g.started < len(g.unstarted); g.finished++ {
			l.Index = g.unstarted[g.started]
			l.Global, l.Local, l.Group = g.global(l.Index), g.locals[l.Index], g.id
			g.started++
			l.thread(l)
		}
	}
}

func (l *Lane) wait() {
	if !l.yield(true) {
		panic(errStopped)
	}
	if l.abandoned {
		panic(errAbandoned)
	}
}

// SubgroupSize returns the threads in a subgroup.
func (l *Lane) SubgroupSize() int {
	if l == nil {
		return UsualLanes
	}
	return l.lanes
}

// Barrier waits for the rest of the workgroup.
func (l *Lane) Barrier() {
	if l != nil {
		l.offer = nil
		l.wait()
	}
}

// Shared returns the workgroup's T.
func Shared[T any](l *Lane) *T {
	if l == nil {
		return new(T)
	}
	memory, key := l.group.shared, reflect.TypeFor[T]()
	if memory[key] == nil {
		memory[key] = unsafe.Pointer(new(T))
	}
	return (*T)(memory[key])
}

// Exchange returns the value of each thread of the subgroup, or nil for one that is not at this call.
func Exchange[T any](l *Lane, value T) []*T {
	if l == nil {
		return []*T{&value, UsualLanes - 1: nil}
	}
	l.offer, l.site = unsafe.Pointer(&value), callers{}
	runtime.Callers(2, l.site[:])
	l.wait()
	all := make([]*T, len(l.peers))
	for i, offer := range l.peers {
		all[i] = (*T)(offer)
	}
	return all
}

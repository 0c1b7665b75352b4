package cpu

import (
	"errors"
	"reflect"
	"runtime"
	"unsafe"
)

// DefaultLanes is the subgroup size, unless a job says otherwise.
const DefaultLanes = 8

// A Lane is a coroutine, and the thread that it is running. A nil one is a thread on its own.
type Lane struct {
	*Job
	// Index is the thread's within its workgroup.
	Index int

	group *group
	next  func() (waits, alive bool)
	stop  func()
	yield func(waits bool) bool

	// divergentBarrier reports that other threads returned without reaching the barrier that this one waits at.
	divergentBarrier bool
	site             callStack
	operand          unsafe.Pointer   // of a subgroup operation; nil at a barrier
	peers            []unsafe.Pointer // the subgroup's operands, by lane
}

var (
	errStopped          = errors.New("another thread failed")
	errDivergentBarrier = errors.New("other threads of its group returned without reaching this barrier")
)

// work is the coroutine's body. It runs the workgroup's unstarted threads, and then idles until there are more.
func (l *Lane) work(yield func(waits bool) bool) {
	defer func() {
		if recovered := recover(); recovered != nil {
			var stack callStack
			runtime.Callers(2, stack[:])
			l.fail("%v: thread %v: %v", stack, l.group.global(l.Index), recovered)
		}
	}()
	l.yield = yield
	for {
		l.threads(l)
		if !yield(false) {
			return
		}
	}
}

// Group returns the id of the workgroup.
func (l *Lane) Group() [3]int { return l.group.id }

// Start takes the workgroup's next thread, and returns its local id. That is nil if none is left.
func (l *Lane) Start() *[3]int {
	g := l.group
	if g.started == len(g.unstarted) {
		return nil
	}
	l.Index = g.unstarted[g.started]
	g.started++
	return &g.locals[l.Index]
}

// Finish is for a thread that has returned.
func (l *Lane) Finish() { l.group.finished++ }

func (l *Lane) wait() {
	if !l.yield(true) {
		panic(errStopped)
	}
	if l.divergentBarrier {
		panic(errDivergentBarrier)
	}
}

// SubgroupSize returns the threads in a subgroup.
func (l *Lane) SubgroupSize() int {
	if l == nil {
		return DefaultLanes
	}
	return l.Lanes
}

// Barrier waits for the rest of the workgroup.
func (l *Lane) Barrier() {
	if l != nil {
		l.operand = nil
		l.wait()
	}
}

// Shared returns the workgroup's T.
func Shared[T any](l *Lane) *T {
	if l == nil {
		return new(T)
	}
	memory := l.group.shared
	key := reflect.TypeFor[T]()
	if memory[key] == nil {
		memory[key] = unsafe.Pointer(new(T))
	}
	return (*T)(memory[key])
}

// Exchange returns the value of each thread of the subgroup, or nil for one that is not at this call.
func Exchange[T any](l *Lane, value T) []*T {
	if l == nil {
		return []*T{&value, DefaultLanes - 1: nil}
	}
	l.operand = unsafe.Pointer(&value)
	l.site = callStack{}
	runtime.Callers(2, l.site[:])
	l.wait()
	all := make([]*T, len(l.peers))
	for i, operand := range l.peers {
		all[i] = (*T)(operand)
	}
	return all
}

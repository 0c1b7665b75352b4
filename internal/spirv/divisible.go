package spirv

import (
	"sync/atomic"
	"unsafe"
)

// A Divider is a Source that can be asked for a Divisible.
type Divider interface {
	Divisible() (*Divisible, error)
}

// A Divisible is a kernel in Go, with all that it takes to run parts of one dispatch in different places.
type Divisible struct {
	// Source compiles the kernel as it was built into the program, and never reloads, since the CPU's version cannot.
	Source    Source
	Name      string
	GroupSize [3]int
	// HasBarrier reports that the last workgroups run whole.
	HasBarrier, UsesSubgroups bool
	// HasLongLoop reports that some threads may take far longer than others.
	HasLongLoop bool
	Interface
	// Reach returns what each of the Accesses can touch for a query, and whether a thread may panic. It is safe for concurrent use.
	Reach func(Query) (reach []Reach, mayPanic bool)
	// RunOnCPU runs some workgroups with the inputs struct at in. It is nil if NoCPU says why the CPU cannot.
	RunOnCPU func(in unsafe.Pointer, part CPUPart) error
	NoCPU    error
}

// An Interface lists what a kernel uses of its inputs, by their paths in the inputs struct.
type Interface struct {
	Buffers, Integers, Images []string
	Accesses                  []Access
}

// A CPUPart is the workgroups From up to To of a dispatch of some Threads.
type CPUPart struct {
	Threads, From, To [3]int
	Cores             int
	// Lanes is the subgroup size, or zero for the default.
	Lanes int
	// Cancel, once it is set, lets no further workgroup start.
	Cancel *atomic.Bool
}

// An Access is one instruction that reads or writes an element of a buffer.
type Access struct {
	// Buffer is an index into Interface.Buffers.
	Buffer int
	Op     AccessOp
	// Scalars holds the numbers of the element that it touches. If Indexed, it touches only some of them.
	Scalars []Scalar
	Indexed bool
}

// A Scalar is a number or a bool within a buffer's element. Its Offset and Size are in bytes.
type Scalar struct {
	Kind         Kind
	Offset, Size int
}

// An AccessOp says what an access does.
type AccessOp uint8

// The operations. From AtomicAdd on they are atomics whose results the kernel does not use, so their order does not matter.
const (
	Load AccessOp = iota
	Store
	AtomicLoad
	// AtomicOrdered is an atomic whose effect depends on the order of threads: a swap, or one whose result is used.
	AtomicOrdered
	AtomicAdd
	AtomicMin
	AtomicMax
	AtomicAnd
	AtomicOr
	AtomicXor
)

// Writes reports whether the operation can change memory.
func (op AccessOp) Writes() bool { return op != Load && op != AtomicLoad }

// A Query is a box of a dispatch's threads, and the inputs that they get.
type Query struct {
	// Threads bounds their ids, and Groups is the size of the whole dispatch.
	Threads [3]Bounds
	Groups  [3]int
	// Lengths holds that of each of Interface.Buffers.
	Lengths []int
	// Integers holds the numbers in each of Interface.Integers, or nil where they are unknown.
	Integers [][]int64
}

// A Reach is what one access does for the threads of a query, unless one of them panics.
type Reach struct {
	// Bounds holds every index that it uses. Low is above High if it never runs.
	Bounds
	// Certain reports that every thread runs it, and Dense also that it then touches every element within Bounds.
	Certain, Dense bool
}

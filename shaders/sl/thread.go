package sl

import "github.com/scoria/scoria/shaders/internal/cpu"

// A Thread is one invocation of a kernel, which is a func(Thread, In).
//
// A workgroup has 128 threads, unless a line such as "//scoria:group 16, 16" stands above the kernel.
// To call a kernel yourself, fill in the fields that it reads. It then has a workgroup to itself.
type Thread struct {
	lane *cpu.Lane // first, where package shaders puts it

	// X, Y and Z are the thread's global id in the dispatch.
	X, Y, Z int
	// Local is its id within its workgroup, and Index the same, flattened.
	Local ID
	Index int
	// Group is the workgroup's id among all Groups, which each have GroupSize threads.
	Group, Groups, GroupSize ID
}

// An ID is a position or a size in three dimensions.
type ID struct{ X, Y, Z int }

// Barrier waits until every thread of the workgroup has reached this same call. Then each sees
// what the others wrote before it, to workgroup memory, buffers and images.
//
// A kernel that has barriers runs in whole workgroups, so it checks its own bounds.
func (t Thread) Barrier() { t.lane.Barrier() }

// Shared returns the workgroup's variable of type T, which starts at zero. It has one of each
// type, so for two arrays use a struct, or name their types. Every device has at least 16 KiB.
func Shared[T any](t Thread) *T { return cpu.Shared[T](t.lane) }

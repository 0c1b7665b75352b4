// Package cpu runs a kernel's threads on the host, with the meaning that they have on a GPU.
//
// Each core takes a workgroup at a time and runs its threads one after another. A thread that
// reaches a barrier or a subgroup operation keeps its coroutine and waits, and another coroutine
// carries on with the rest. So a kernel without either costs little more than a loop.
package cpu

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
)

// A Job is one dispatch, or a part of one.
type Job struct {
	Size, GroupSize [3]int
	// From and To bound the workgroups that run. If To is zero, they all do.
	From, To [3]int
	// Cores is how many to use, and Lanes the subgroup size.
	Cores, Lanes int
	// HasBarrier has the last workgroups run whole.
	HasBarrier bool
	// Cancel, if there is one and it is set, lets no further workgroup start.
	Cancel *atomic.Bool
	// Groups is set by Run.
	Groups [3]int

	threads func(*Lane)
	claimed atomic.Int64
	err     atomic.Pointer[error]
}

// threadsPerBatch is about how many threads a core claims from the shared counter at a time.
const threadsPerBatch = 4096

// Run runs a job, and returns the first panic. The function must run the threads that its lane can Start, which are all of one workgroup.
func Run(job *Job, threads func(*Lane)) error {
	job.threads = threads
	var extent [3]int
	for axis, n := range job.Size {
		job.Groups[axis] = (n + job.GroupSize[axis] - 1) / job.GroupSize[axis]
		extent[axis] = cmp.Or(job.To[axis], job.Groups[axis]) - job.From[axis]
	}
	total := volume(extent)
	batch := max(min(threadsPerBatch/volume(job.GroupSize), total/(8*job.Cores)), 1)
	var wg sync.WaitGroup
	for range min(job.Cores, total) {
		wg.Go(func() {
			g := newGroup(job)
			defer g.close()
			for end := 0; end < total && job.goesOn(); {
				end = int(job.claimed.Add(int64(batch)))
				for i := end - batch; i < min(end, total) && job.goesOn(); i++ {
					at := unflatten(i, extent)
					g.run([3]int{job.From[0] + at[0], job.From[1] + at[1], job.From[2] + at[2]})
				}
			}
		})
	}
	wg.Wait()
	if err := job.err.Load(); err != nil {
		return *err
	}
	return nil
}

func (j *Job) goesOn() bool { return j.err.Load() == nil && (j.Cancel == nil || !j.Cancel.Load()) }

func volume(size [3]int) int { return size[0] * size[1] * size[2] }

func unflatten(i int, size [3]int) [3]int {
	return [3]int{i % size[0], i / size[0] % size[1], i / size[0] / size[1]}
}

func (j *Job) fail(format string, args ...any) {
	err := fmt.Errorf(format, args...)
	j.err.CompareAndSwap(nil, &err)
}

// callStack is a stack, innermost first.
type callStack [16]uintptr

// frames returns those of the kernel and its helpers.
func (c callStack) frames() (found []runtime.Frame) {
	for all, more := runtime.CallersFrames(c[:]), true; more; {
		var f runtime.Frame
		f, more = all.Next()
		if f.Function != "" && !strings.HasPrefix(f.Function, "runtime.") &&
			!strings.Contains(f.Function, "/shaders/sl.") && !strings.Contains(f.Function, "/shaders/internal/cpu.") {
			found = append(found, f)
		}
	}
	return found
}

func (c callStack) String() string {
	for _, f := range c.frames() {
		return fmt.Sprintf("%s:%d", f.File, f.Line)
	}
	return "the kernel"
}

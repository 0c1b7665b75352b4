// Package cpu runs a kernel's threads on the host, with the meaning that they have on a GPU.
//
// Each core takes a workgroup at a time and runs its threads one after another. A thread that
// reaches a barrier or a subgroup operation keeps its coroutine and waits, and another coroutine
// carries on with the rest. So a kernel without either costs little more than a loop.
package cpu

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
)

// A Job is one dispatch.
type Job struct {
	Size, GroupSize, Groups [3]int

	lanes      int
	hasBarrier bool
	thread     func(*Lane)
	claimed    atomic.Int64
	err        atomic.Pointer[error]
}

// threadsPerBatch is about how many threads a core claims from the shared counter at a time.
const threadsPerBatch = 4096

// Run calls thread for each of size threads, in subgroups of some lanes, and returns the first panic.
// With a barrier, the last workgroups run whole.
func Run(size, groupSize [3]int, lanes int, hasBarrier bool, thread func(*Lane)) error {
	job := &Job{Size: size, GroupSize: groupSize, lanes: lanes, hasBarrier: hasBarrier, thread: thread}
	for axis, n := range size {
		job.Groups[axis] = (n + groupSize[axis] - 1) / groupSize[axis]
	}
	total := volume(job.Groups)
	cores := runtime.GOMAXPROCS(0)
	batch := max(min(threadsPerBatch/volume(groupSize), total/(8*cores)), 1)
	var wg sync.WaitGroup
	for range min(cores, total) {
		wg.Go(func() {
			g := newGroup(job)
			defer g.close()
			for end := 0; end < total && job.err.Load() == nil; {
				end = int(job.claimed.Add(int64(batch)))
				for i := end - batch; i < min(end, total) && job.err.Load() == nil; i++ {
					g.run(unflatten(i, job.Groups))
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

package pipeline

import (
	"cmp"
	"fmt"
	"math"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/inputs"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

func (v *version) createKernel(a *vk.Arena, stage vk.PipelineShaderStageCreateInfo) (vk.Pipeline, error) {
	if kernel := v.stages[0]; kernel.UsesSubgroups() {
		v.Store.ControlSubgroupSize(a, &stage, kernel.GroupSize[0])
	}
	info := vk.New(a, vk.ComputePipelineCreateInfo{Stage: stage, Layout: v.layout.Pipeline})
	return vk.Create("building "+v.program.Label, func(out *vk.Pipeline) vk.Result {
		return v.Store.VK.CreateComputePipelines(v.Store.Handle, v.Store.Cache.Handle, 1, info, out)
	})
}

// A Job is the size of a dispatch: in threads, in workgroups, or read from a buffer.
type Job struct {
	Size     [3]int
	InGroups bool
	Indirect *resource.Span
	transfer *inputs.HostTransfer
	// skipFirst and skipLast are as in command.Grid.
	skipFirst, skipLast [3]uint32
}

// Part returns the job of running some of a dispatch's workgroups, on the memory that a transfer stands in for.
func Part(threads [3]int, skipFirst, skipLast [3]uint32, transfer *inputs.HostTransfer) Job {
	return Job{Size: threads, transfer: transfer, skipFirst: skipFirst, skipLast: skipLast}
}

// Dispatch records the kernel with the inputs struct at in.
func (p *Program) Dispatch(l *command.List, job Job, in unsafe.Pointer) {
	if l.Ready(p.Label) {
		l.Fail(p.Label, p.record(l, func(v *version) error { return v.dispatch(l, job, in) }))
	}
}

// Run dispatches some threads in a list of their own, uploading and downloading any inputs in the host's memory.
func (p *Program) Run(q *command.Queue, threads [3]int, in unsafe.Pointer) error {
	l := command.NewList(q, false)
	transfer := new(inputs.HostTransfer)
	defer transfer.Close()
	p.Dispatch(l, Job{Size: threads, transfer: transfer}, in)
	l.Fail(p.Label, transfer.Download(l))
	v, _ := l.Pinned(&p.Object).(*version)
	submit := func() error { return l.Submit(command.Semaphores{}) }
	if err := cmp.Or(l.SubmitAndWait(submit), q.Store().ValidationError()); err != nil {
		return err
	}
	if v.overBudget.Load() {
		return fmt.Errorf("%s: a loop was cut off, so the results are dropped", p.Label)
	}
	return transfer.CopyToHost(q.Store())
}

func (v *version) dispatch(l *command.List, job Job, in unsafe.Pointer) error {
	grid, err := job.grid(v.stages[0].GroupSize)
	if err != nil || job.Indirect == nil && min(job.Size[0], job.Size[1], job.Size[2]) == 0 {
		return err
	}
	if job.transfer != nil {
		if err := job.transfer.Upload(l, v.plan, in); err != nil {
			return err
		}
	}
	call, err := v.call(l, variantKey{}, &grid, in, job.transfer)
	if err == nil {
		l.Dispatch(v.program.Label, call, grid)
	}
	return err
}

func (job *Job) grid(groupSize [3]int) (g command.Grid, err error) {
	if job.Indirect != nil {
		g.Indirect = *job.Indirect
		if g.Indirect.Length == 0 {
			return g, command.ErrNoArguments
		}
	}
	g.SkipFirst, g.SkipLast = job.skipFirst, job.skipLast
	for axis, n := range job.Size {
		size := groupSize[axis]
		groups := n
		g.GroupSize[axis] = uint32(size)
		g.End[axis] = math.MaxUint32
		if !job.InGroups {
			groups = (n + size - 1) / size
			g.End[axis] = uint32(n)
		}
		if n < 0 || n > math.MaxUint32 || groups*size > math.MaxUint32 {
			return g, fmt.Errorf("a range of %v is negative, or more threads along an axis than 32 bits can number", job.Size)
		}
		g.Groups[axis] = uint32(groups)
	}
	return g, nil
}

package pipeline

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

func (v *version) createKernel(a *vk.Arena, stage vk.PipelineShaderStageCreateInfo) (vk.Pipeline, error) {
	info := vk.New(a, vk.ComputePipelineCreateInfo{Stage: stage, Layout: v.layout.Pipeline})
	return vk.Create("building "+v.program.Label, func(out *vk.Pipeline) vk.Result {
		return vk.CreateComputePipelines(v.Store.Handle, v.Store.Cache.Handle, 1, info, out)
	})
}

// A Job is the size of a dispatch: in threads, in workgroups, or read from a buffer.
type Job struct {
	Size     [3]int
	InGroups bool
	Indirect *resource.Span
}

// Dispatch records the kernel with the inputs struct at in.
func (p *Program) Dispatch(l *command.List, job Job, in unsafe.Pointer) {
	if l.Ready(p.Label) {
		l.Fail(p.Label, p.record(l, func(v *version) error { return v.dispatch(l, job, in) }))
	}
}

func (v *version) dispatch(l *command.List, job Job, in unsafe.Pointer) error {
	grid, err := job.grid(v.stages[0].GroupSize)
	if err != nil || job.Indirect == nil && min(job.Size[0], job.Size[1], job.Size[2]) == 0 {
		return err
	}
	constants, err := v.plan.Record(l, in)
	if err == nil {
		l.Dispatch(v.program.Label, command.Call{Pipeline: v.variants[0].handle, Layout: &v.layout, Constants: constants}, grid)
	}
	return err
}

func (job *Job) grid(groupSize [3]int) (g command.Grid, err error) {
	if job.Indirect != nil {
		if g.Indirect = *job.Indirect; g.Indirect.Length == 0 {
			return g, command.ErrNoArguments
		}
	}
	for axis, n := range job.Size {
		size, groups := groupSize[axis], n
		g.GroupSize[axis], g.End[axis] = uint32(size), math.MaxUint32
		if !job.InGroups {
			groups, g.End[axis] = (n+size-1)/size, uint32(n)
		}
		if n < 0 || n > math.MaxUint32 || groups*size > math.MaxUint32 {
			return g, fmt.Errorf("a range of %v is negative, or more threads along an axis than 32 bits can number", job.Size)
		}
		g.Groups[axis] = uint32(groups)
	}
	return g, nil
}

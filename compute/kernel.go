// Package compute runs compute shaders, and has its own for mipmaps, sums, scans and sorts. It needs no window.
//
// [Run] is for one-off work on plain slices. A [Kernel] is compiled once, and dispatched on buffers that stay on the device.
// All of it is safe from any goroutine that has its own gpu.Commands. Every config's zero value
// is a good default, but a Kernel comes only from [NewKernel]. docs/compute.md is the manual.
package compute

import (
	"reflect"
	"unsafe"

	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders"
)

// A Kernel is a compute shader whose inputs are the fields of In. It reloads when its
// files are saved, and any number of goroutines can dispatch it.
type Kernel[In any] struct {
	program *pipeline.Program
	queue   *command.Queue
}

// NewKernel compiles a program and checks that In fits it.
func NewKernel[In any](d *gpu.Device, program shaders.Program[In]) (*Kernel[In], error) {
	return newKernel[In](d, spirv.SourceOf(program))
}

func newKernel[In any](d *gpu.Device, program spirv.Source) (*Kernel[In], error) {
	inner := unwrap.Device(d)
	p, err := pipeline.New(inner.Store(), program, reflect.TypeFor[In](), nil)
	if err != nil {
		return nil, err
	}
	if err := device.AddToScope(inner, &p.Object); err != nil {
		return nil, err
	}
	return &Kernel[In]{program: p, queue: inner.Queue()}, nil
}

func (k *Kernel[In]) dispatch(c *gpu.Commands, job pipeline.Job, in *In) {
	k.program.Dispatch(unwrap.Commands(c), job, unsafe.Pointer(in))
}

// Dispatch records running n threads, however many workgroups that takes. Exactly n run,
// unless the shader has barriers or subgroup operations: those need every thread of a group,
// so the last group runs whole and the shader checks its own bounds.
func (k *Kernel[In]) Dispatch(c *gpu.Commands, n int, in In) {
	k.dispatch(c, pipeline.Job{Size: [3]int{n, 1, 1}}, &in)
}

// Dispatch2D is Dispatch for a rectangle of threads.
func (k *Kernel[In]) Dispatch2D(c *gpu.Commands, width, height int, in In) {
	k.dispatch(c, pipeline.Job{Size: [3]int{width, height, 1}}, &in)
}

// Dispatch3D is Dispatch for a box of threads.
func (k *Kernel[In]) Dispatch3D(c *gpu.Commands, width, height, depth int, in In) {
	k.dispatch(c, pipeline.Job{Size: [3]int{width, height, depth}}, &in)
}

// DispatchGroups records running whole workgroups.
func (k *Kernel[In]) DispatchGroups(c *gpu.Commands, x, y, z int, in In) {
	k.dispatch(c, pipeline.Job{Size: [3]int{x, y, z}, InGroups: true}, &in)
}

// DispatchIndirect is DispatchGroups with the size that the first element of groups holds when the dispatch runs.
func (k *Kernel[In]) DispatchIndirect(c *gpu.Commands, groups gpu.Buffer[Groups], in In) {
	span := resource.SpanOf(groups)
	k.dispatch(c, pipeline.Job{InGroups: true, Indirect: &span}, &in)
}

// Close stops reloading, and frees the kernel once no recorded or running work uses it.
func (k *Kernel[In]) Close() error { return k.program.Close() }

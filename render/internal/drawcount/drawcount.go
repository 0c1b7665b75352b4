// Package drawcount gives indirect draws a count that the device reads, also where Vulkan's drawIndirectCount is missing.
package drawcount

import (
	"errors"
	"reflect"
	"sync"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

const wordSize = 4

// Apply limits the indirect draws of g, the next in the list's open pass, to the number that count starts with.
// Without the feature, a kernel copies the arguments before the pass, and empties the draws that are past the count.
func Apply(d *device.Device, l *command.List, g *command.Geometry, count resource.Span) error {
	switch {
	case g.Indirect.Length == 0:
		return command.ErrNoArguments
	case count.Length == 0:
		return errors.New("the buffer of the count is empty or a zero value")
	case d.Store().DrawIndirectCount:
		g.DrawCount = count
		return nil
	}
	kernel, err := kernelOf(d)
	if err != nil {
		return err
	}
	truncated, err := l.ArgumentScratch(g.Indirect.Length)
	if err != nil {
		return err
	}
	count.Length = wordSize
	in := truncateInputs{Truncated: resource.SpanHandle[uint32](truncated), Stride: uint32(g.Stride / wordSize)}
	in.Args, in.ArgsStart = bindable(g.Indirect)
	in.Count, in.CountStart = bindable(count)
	job := pipeline.Job{Size: [3]int{in.Truncated.Len(), 1, 1}}
	reads := []*resource.Buffer{g.Indirect.Buffer, count.Buffer}
	l.DispatchBeforePass(reads, func() { kernel.Dispatch(l, job, unsafe.Pointer(&in)) })
	g.Indirect = truncated
	return nil
}

// bindable widens a span to start where a shader can be given it, and returns the index of the span's first word.
func bindable(span resource.Span) (words sl.Buffer[uint32], first uint32) {
	extra := span.Start % int(span.Store.Limits.MinStorageBufferOffsetAlignment)
	span.Start -= extra
	span.Length += extra
	return resource.SpanHandle[uint32](span), uint32(extra / wordSize)
}

// kernels holds a *pipeline.Program for each open root *device.Device that has needed one.
var kernels sync.Map

func kernelOf(d *device.Device) (*pipeline.Program, error) {
	root := device.Root(d)
	if kernel, ok := kernels.Load(root); ok {
		return kernel.(*pipeline.Program), nil
	}
	return addKernel(root)
}

func addKernel(root *device.Device) (*pipeline.Program, error) {
	built, err := pipeline.New(root.Store(), spirv.SourceOf(shaders.Compute(truncateDraws)), reflect.TypeFor[truncateInputs](), nil)
	if err != nil {
		return nil, err
	}
	if first, lostRace := kernels.LoadOrStore(root, built); lostRace {
		return first.(*pipeline.Program), built.Close()
	}
	device.OnClose(root, func() { kernels.Delete(root) })
	return built, nil
}

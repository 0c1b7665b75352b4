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
		return applyClamped(d, l, g, count)
	}
	kernel, err := kernelOf(d, truncateDraws)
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

// Trust promises that a buffer's counts never pass their number of draws, which spares them the kernel that clamps them.
func Trust(counts sl.Buffer[uint32]) {
	if b := resource.SpanOf(counts).Buffer; b != nil {
		b.HasTrustedCounts.Store(true)
	}
}

// applyClamped uses the feature. Vulkan clamps the count itself, but NVIDIA's driver hangs the GPU on one of 2^31, so a kernel does that first.
func applyClamped(d *device.Device, l *command.List, g *command.Geometry, count resource.Span) error {
	if count.HasTrustedCounts.Load() {
		g.DrawCount = count
		return nil
	}
	kernel, err := kernelOf(d, clampCount)
	if err != nil {
		return err
	}
	g.DrawCount, err = l.ArgumentScratch(wordSize)
	if err != nil {
		return err
	}
	count.Length = wordSize
	in := clampInputs{Clamped: resource.SpanHandle[uint32](g.DrawCount), Most: uint32(g.Indirect.Length / g.Stride)}
	in.Count, in.CountStart = bindable(count)
	job := pipeline.Job{Size: [3]int{1, 1, 1}}
	l.DispatchBeforePass([]*resource.Buffer{count.Buffer}, func() { kernel.Dispatch(l, job, unsafe.Pointer(&in)) })
	return nil
}

// bindable widens a span to start where a shader can be given it, and returns the index of the span's first word.
func bindable(span resource.Span) (words sl.Buffer[uint32], first uint32) {
	extra := span.Start % int(span.Store.Limits.MinStorageBufferOffsetAlignment)
	span.Start -= extra
	span.Length += extra
	return resource.SpanHandle[uint32](span), uint32(extra / wordSize)
}

// A sharedKernel is a device's kernel for one type of inputs, built on first use.
type sharedKernel[In any] struct {
	mu      sync.Mutex
	program *pipeline.Program
}

func kernelOf[In any](d *device.Device, function func(sl.Thread, In)) (_ *pipeline.Program, err error) {
	k := device.Shared[sharedKernel[In]](d)
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.program == nil {
		k.program, err = pipeline.New(d.Store(), spirv.SourceOf(shaders.Compute(function)), reflect.TypeFor[In](), nil)
	}
	return k.program, err
}

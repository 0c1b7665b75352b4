package render

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/render/internal/drawcount"
	"github.com/scoria/scoria/shaders"
)

// A Pipeline draws with shaders whose inputs are the fields of In, in a pass onto any
// targets. It reloads when its files are saved, and any number of goroutines can draw with it.
//
// A vertex attribute comes from the buffer of its name, or from the field of its name in
// a buffer's elements. A buffer tagged `gpu:"instance"` advances once an instance. One of
// uint16 or uint32 tagged `gpu:"index"` makes draws indexed, unless it is left zero.
type Pipeline[In any] struct {
	program *pipeline.Program
	device  *device.Device
}

// NewPipeline compiles a program and checks that In fits it.
func NewPipeline[In any](d *gpu.Device, program shaders.Program[In], config PipelineConfig) (*Pipeline[In], error) {
	inner := (*device.Device)(d)
	if err := config.check(inner.Store()); err != nil {
		return nil, err
	}
	p, err := pipeline.New(inner.Store(), spirv.SourceOf(program), reflect.TypeFor[In](), config.state())
	if err != nil {
		return nil, err
	}
	if err := device.AddToScope(inner, &p.Object); err != nil {
		return nil, err
	}
	return &Pipeline[In]{program: p, device: inner}, nil
}

// Prepare has the driver compile the pipeline for passes with these formats and samples now.
// Otherwise the first draw in such a pass does, which can cause a hitch.
func (p *Pipeline[In]) Prepare(target gpu.Image, config PassConfig) error {
	targets, err := config.targets(target)
	if err != nil {
		return err
	}
	formats, err := targets.Check()
	if err != nil {
		return err
	}
	return p.program.Prepare(p.device.Queue(), &formats)
}

func (p *Pipeline[In]) draw(pass Pass, g command.Geometry, in *In) {
	if pass.list.InPass(p.program.Label, pass.number) {
		pass.list.Fail(p.program.Label, p.program.Draw(pass.list, g, unsafe.Pointer(in)))
	}
}

// Draw records drawing the first n vertices, or indices. To start elsewhere, pass a Slice of the buffer.
func (p *Pipeline[In]) Draw(pass Pass, n int, in In) { p.DrawInstanced(pass, n, 1, in) }

// DrawInstanced is Draw for a number of instances.
func (p *Pipeline[In]) DrawInstanced(pass Pass, n, instances int, in In) {
	if min(n, instances) < 0 || max(n, instances) > math.MaxUint32 {
		pass.list.Fail(p.program.Label, fmt.Errorf("%d vertices and %d instances: a count is negative or past 32 bits", n, instances))
	}
	p.draw(pass, command.Geometry{Count: uint32(n), Instances: uint32(instances)}, &in)
}

// DrawIndirect records a draw for each element of args, which an earlier kernel of the same list can write.
func (p *Pipeline[In]) DrawIndirect(pass Pass, args gpu.Buffer[DrawArgs], in In) {
	p.draw(pass, command.Geometry{Indirect: resource.SpanOf(args), Stride: int(unsafe.Sizeof(DrawArgs{}))}, &in)
}

// DrawIndexedIndirect is DrawIndirect for inputs that have indices.
func (p *Pipeline[In]) DrawIndexedIndirect(pass Pass, args gpu.Buffer[IndexedDrawArgs], in In) {
	p.draw(pass, command.Geometry{Indirect: resource.SpanOf(args), Stride: int(unsafe.Sizeof(IndexedDrawArgs{}))}, &in)
}

// DrawIndirectCount is DrawIndirect for as many elements of args as the first element of count says, or all of them if it says more.
// An earlier kernel of the same list can write both.
func (p *Pipeline[In]) DrawIndirectCount(pass Pass, args gpu.Buffer[DrawArgs], count gpu.Buffer[uint32], in In) {
	p.drawCounted(pass, command.Geometry{Indirect: resource.SpanOf(args), Stride: int(unsafe.Sizeof(DrawArgs{}))}, count, &in)
}

// DrawIndexedIndirectCount is DrawIndirectCount for inputs that have indices.
func (p *Pipeline[In]) DrawIndexedIndirectCount(pass Pass, args gpu.Buffer[IndexedDrawArgs], count gpu.Buffer[uint32], in In) {
	p.drawCounted(pass, command.Geometry{Indirect: resource.SpanOf(args), Stride: int(unsafe.Sizeof(IndexedDrawArgs{}))}, count, &in)
}

func (p *Pipeline[In]) drawCounted(pass Pass, g command.Geometry, count gpu.Buffer[uint32], in *In) {
	if pass.list.InPass(p.program.Label, pass.number) {
		pass.list.Fail(p.program.Label, drawcount.Apply(p.device, pass.list, &g, resource.SpanOf(count)))
		p.draw(pass, g, in)
	}
}

// Close stops reloading, and frees the pipeline once no recorded or running work uses it.
func (p *Pipeline[In]) Close() error { return p.program.Close() }

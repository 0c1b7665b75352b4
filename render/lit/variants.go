package lit

import (
	"fmt"
	"sync/atomic"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// variants has a shader's pipelines and kernels, and compiles each on first use.
type variants[In any] struct {
	// device is a scope that holds them all.
	device  *gpu.Device
	closed  bool
	program shaders.Program[In]
	traits  *atomic.Pointer[spirv.Traits]
	// embedded points into inputs.
	inputs    *In
	embedded  *Inputs
	pipelines map[pipelineKey]*render.Pipeline[In]
	kernels   map[shading.Variant]*compute.Kernel[In]
}

type pipelineKey struct {
	config  render.PipelineConfig
	variant shading.Variant
}

// wrappers names the functions in gpu_stages.go.
var wrappers = map[shading.Stage]spirv.Wrapper{
	shading.DrawColorAndNormal: {Vertex: "plainVertex", Fragment: "normalFragment"},
	shading.DrawDepth:          {Vertex: "plainVertex"},
	shading.DrawID:             {Vertex: "idVertex", Fragment: "idFragment"},
	shading.DrawCutOutID:       {Vertex: "idVertex", Fragment: "cutOutIDFragment"},
	shading.ShadeQuads:         {Kernel: "shadeQuads"},
	shading.MeasureBounds:      {Kernel: "measureBounds"},
}

func (v *variants[In]) programFor(variant shading.Variant) shaders.Program[In] {
	program := v.program.With(variant.Constants()...)
	wrapper, isWrapped := wrappers[variant.Stage]
	if !isWrapped {
		return program
	}
	wrapper.Package = packagePath
	return spirv.Wrap(program, wrapper)
}

// watchTraits leaves out the alpha test, so that only a discard of the material's own counts.
func (v *variants[In]) watchTraits() error {
	store := (*device.Device)(v.device).Store()
	traits, stop, err := pipeline.WatchTraits(store, spirv.SourceOf(v.programFor(shading.Variant{Textured: true})), materialAPI)
	if err == nil {
		v.traits = traits
		v.device.OnClose(stop)
	}
	return err
}

func (v *variants[In]) Traits() spirv.Traits { return *v.traits.Load() }

var errShaderClosed = fmt.Errorf("a material's shader was %w", gpu.ErrClosed)

func (v *variants[In]) pipeline(config render.PipelineConfig, variant shading.Variant) (p *render.Pipeline[In], err error) {
	key := pipelineKey{config: config, variant: variant}
	if v.closed {
		return nil, errShaderClosed
	}
	if v.pipelines[key] == nil {
		v.pipelines[key], err = render.NewPipeline(v.device, v.programFor(variant), config)
	}
	return v.pipelines[key], err
}

func (v *variants[In]) kernel(variant shading.Variant) (k *compute.Kernel[In], err error) {
	if v.closed {
		return nil, errShaderClosed
	}
	if v.kernels[variant] == nil {
		v.kernels[variant], err = compute.NewKernel(v.device, v.programFor(variant))
	}
	return v.kernels[variant], err
}

// inputsFor returns the user's inputs, with the renderer's filled in.
func (v *variants[In]) inputsFor(call *shading.Call, mesh *Mesh) In {
	*v.embedded = Inputs{
		vertices: mesh.Vertices,
		indices:  call.Indices,
		draw:     call.Draw,
		material: call.Material,
		lighting: call.Lighting,
		quads:    call.Quads,
		bounds:   call.Bounds,
	}
	return *v.inputs
}

func (v *variants[In]) Draw(pass render.Pass, config render.PipelineConfig, call *shading.Call, mesh *Mesh,
	args gpu.Buffer[render.IndexedDrawArgs], count gpu.Buffer[uint32],
) error {
	p, err := v.pipeline(config, call.Variant)
	if err == nil {
		p.DrawIndexedIndirectCount(pass, args, count, v.inputsFor(call, mesh))
	}
	return err
}

func (v *variants[In]) DrawWhole(pass render.Pass, config render.PipelineConfig, call *shading.Call, mesh *Mesh, instances int) error {
	p, err := v.pipeline(config, call.Variant)
	if err == nil {
		p.DrawInstanced(pass, call.Indices.Len(), instances, v.inputsFor(call, mesh))
	}
	return err
}

func (v *variants[In]) Dispatch(c *gpu.Commands, call *shading.Call, mesh *Mesh, groups gpu.Buffer[compute.Groups]) error {
	k, err := v.kernel(call.Variant)
	if err == nil {
		k.DispatchIndirect(c, groups, v.inputsFor(call, mesh))
	}
	return err
}

func (v *variants[In]) DispatchVertices(c *gpu.Commands, call *shading.Call, mesh *Mesh, instances int) error {
	k, err := v.kernel(call.Variant)
	if err == nil {
		k.Dispatch2D(c, mesh.Vertices.Len(), instances, v.inputsFor(call, mesh))
	}
	return err
}

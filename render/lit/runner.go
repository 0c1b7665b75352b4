package lit

import (
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/render/internal/drawcount"
)

// stages is how the scene's renderer runs a shader.
type stages = interface {
	Traits() spirv.Traits
	Warm(shading.Setup)
	// Draw makes counted indirect draws. DrawWhole draws all of the call's indices.
	Draw(pass render.Pass, call *shading.Call, mesh *Mesh, args gpu.Buffer[render.IndexedDrawArgs], count gpu.Buffer[uint32]) error
	DrawWhole(pass render.Pass, call *shading.Call, mesh *Mesh, instances int) error
	// Dispatch runs workgroups. DispatchVertices runs a thread for each vertex of each instance.
	Dispatch(c *gpu.Commands, call *shading.Call, mesh *Mesh, groups gpu.Buffer[compute.Groups]) error
	DispatchVertices(c *gpu.Commands, call *shading.Call, mesh *Mesh, instances int) error
}

// A runner is the stages of a [Shader].
type runner[In any] struct {
	*variants[In]
	// embedded points into inputs.
	inputs   *In
	embedded *Inputs
}

// inputsFor returns the user's inputs, with the renderer's filled in.
func (r runner[In]) inputsFor(call *shading.Call, mesh *Mesh) In {
	*r.embedded = Inputs{
		vertices:   mesh.Vertices,
		indices:    call.Indices,
		draw:       call.Draw,
		material:   call.Material,
		lighting:   call.Lighting,
		visibility: call.Visibility,
		bounds:     call.Bounds,
		capture:    call.Capture,
	}
	return *r.inputs
}

func (r runner[In]) Draw(pass render.Pass, call *shading.Call, mesh *Mesh, args gpu.Buffer[render.IndexedDrawArgs], count gpu.Buffer[uint32]) error {
	v, err := r.get(call)
	if err == nil {
		drawcount.Trust(count)
		v.pipeline.DrawIndexedIndirectCount(pass, args, count, r.inputsFor(call, mesh))
	}
	return err
}

func (r runner[In]) DrawWhole(pass render.Pass, call *shading.Call, mesh *Mesh, instances int) error {
	v, err := r.get(call)
	if err == nil {
		v.pipeline.DrawInstanced(pass, call.Indices.Len(), instances, r.inputsFor(call, mesh))
	}
	return err
}

func (r runner[In]) Dispatch(c *gpu.Commands, call *shading.Call, mesh *Mesh, groups gpu.Buffer[compute.Groups]) error {
	v, err := r.get(call)
	if err == nil {
		v.kernel.DispatchIndirect(c, groups, r.inputsFor(call, mesh))
	}
	return err
}

func (r runner[In]) DispatchVertices(c *gpu.Commands, call *shading.Call, mesh *Mesh, instances int) error {
	v, err := r.get(call)
	if err == nil {
		v.kernel.Dispatch2D(c, mesh.Vertices.Len(), instances, r.inputsFor(call, mesh))
	}
	return err
}

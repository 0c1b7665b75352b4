package renderer

import (
	"slices"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
)

// A skinningPass applies morph targets and skins in a kernel, so that the camera and the shadow cascades share the result.
type skinningPass struct {
	kernel *compute.Kernel[skinInputs]
	// bounds has a box for each deformed object, for culling.
	bounds growBuffer[atomicBounds]
	// noVertices is bound in the draws of rigid meshes.
	noVertices gpu.Buffer[shading.VertexFrame]
}

// A deformedBatch is a skinned or morphed batch's vertices, and what they are made from.
type deformedBatch struct {
	vertices     growBuffer[shading.VertexFrame]
	nodes        streamBuffer[int32]
	morphWeights streamBuffer[float32]
	inverseBinds streamBuffer[shading.Affine]
}

func (d *deformedBatch) close() {
	closeAll(d.vertices.buffer, d.nodes.buffer, d.morphWeights.buffer, d.inverseBinds.buffer)
}

// skinMeshes runs one dispatch for each deformed batch. It takes the number of objects in all of them.
func (r *Renderer) skinMeshes(c *gpu.Commands, objects int) {
	p := &r.skinning
	p.bounds.reserve(r.device, c, objects)
	if objects == 0 {
		return
	}
	gpu.Clear(c, p.bounds.buffer)
	for index, b := range r.World.batches {
		if b == nil || b.deformed == nil {
			continue
		}
		d := b.deformed
		d.gather(b, r.World.objects)
		d.nodes.upload(r.device, c)
		d.morphWeights.upload(r.device, c)
		d.inverseBinds.upload(r.device, c)
		d.vertices.reserve(r.device, c, len(b.objects)*b.mesh.Vertices.Len())
		buffers := shading.PrivateOf(b.mesh)
		p.kernel.Dispatch2D(c, b.mesh.Vertices.Len(), len(b.objects), skinInputs{
			vertices:     b.mesh.Vertices,
			skinWeights:  buffers.SkinWeights,
			morphDeltas:  buffers.MorphDeltas,
			inverseBinds: d.inverseBinds.buffer,
			transforms:   r.transforms.world.buffer,
			nodes:        d.nodes.buffer,
			morphWeights: d.morphWeights.buffer,
			deformed:     d.vertices.buffer,
			bounds:       p.bounds.buffer,
			joints:       len(d.inverseBinds.items),
			targets:      len(b.mesh.Geometry().Targets),
			firstBounds:  int(r.culling.batches.items[index].firstBounds),
		})
	}
}

// gather lists each object's nodes and morph weights, as skinInputs lays them out.
func (d *deformedBatch) gather(b *batch, objects []Object) {
	targets := len(b.mesh.Geometry().Targets)
	weightCount := targets * len(b.objects)
	d.morphWeights.items = slices.Grow(d.morphWeights.items[:0], weightCount)[:weightCount]
	clear(d.morphWeights.items)
	d.nodes.items = d.nodes.items[:0]
	for row, id := range b.objects {
		o := &objects[id]
		d.nodes.items = append(d.nodes.items, int32(o.Node))
		for _, joint := range o.Joints {
			d.nodes.items = append(d.nodes.items, int32(joint))
		}
		copy(d.morphWeights.items[row*targets:][:targets], o.Weights)
	}
	if b.skin != nil && len(d.inverseBinds.items) == 0 {
		for _, matrix := range b.skin.InverseBinds {
			d.inverseBinds.items = append(d.inverseBinds.items, affineOf(matrix))
		}
	}
}

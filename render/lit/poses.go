package lit

import (
	"slices"

	"github.com/scoria/scoria/gpu"
)

// poses is a skinned or morphed batch's vertices, and what they are made from.
type poses struct {
	posed        room[frame]
	nodes        list[int32]
	weights      list[float32]
	inverseBinds list[affine]
}

func (p *poses) close() {
	if p != nil {
		closeAll(p.posed.buffer, p.nodes.buffer, p.weights.buffer, p.inverseBinds.buffer)
	}
}

// pose runs one dispatch for each batch that is posed.
func (r *Renderer) pose(c *gpu.Commands, w *World, extents int) {
	if r.extents.reserve(r, extents); extents == 0 {
		return
	}
	gpu.Clear(c, r.extents.buffer)
	for number, b := range w.batches {
		if b == nil || b.poses == nil {
			continue
		}
		p, mesh := b.poses, b.mesh
		targets := len(mesh.geometry.Targets)
		p.nodes.items, p.weights.items = p.nodes.items[:0], slices.Grow(p.weights.items[:0], targets*len(b.objects))[:targets*len(b.objects)]
		clear(p.weights.items)
		for rank, id := range b.objects {
			o := &w.objects[id]
			p.nodes.items = append(p.nodes.items, int32(o.Node))
			for _, joint := range o.Joints {
				p.nodes.items = append(p.nodes.items, int32(joint))
			}
			copy(p.weights.items[rank*targets:][:targets], o.Weights)
		}
		for i := len(p.inverseBinds.items); b.skin != nil && i < len(b.skin.InverseBinds); i++ {
			p.inverseBinds.items = append(p.inverseBinds.items, affineOf(b.skin.InverseBinds[i]))
		}
		p.nodes.upload(r, c)
		p.weights.upload(r, c)
		p.inverseBinds.upload(r, c)
		p.posed.reserve(r, len(b.objects)*mesh.Vertices.Len())
		r.poseKernel.Dispatch2D(c, mesh.Vertices.Len(), len(b.objects), posing{
			mesh.Vertices, mesh.influences, mesh.steps, p.inverseBinds.buffer, r.placements.buffer, p.nodes.buffer, p.weights.buffer,
			p.posed.buffer, r.extents.buffer, len(p.inverseBinds.items), targets, int(r.batches.items[number].firstExtent),
		})
	}
}

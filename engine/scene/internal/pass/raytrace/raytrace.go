// Package raytrace is the pass that makes a coarse copy of the scene for kernels to trace rays through, with no hardware for that.
//
// Culling picks the triangles, and each material's own shader places and colours them, so whatever can be drawn can be hit.
// They are sorted along a Hilbert curve, and become the leaves of a complete binary tree of boxes: a bounding volume
// hierarchy (BVH) that is quick to build, and needs no pointers, nor a stack to traverse.
package raytrace

import (
	"embed"
	"math/bits"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/lights"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass keeps the last tree that it built.
type Pass struct {
	culling                *cull.Pass
	materials              *material.Binder
	key, boxLeaf, boxInner *compute.Kernel[buildInputs]

	triangles   buffer.Growing[shading.Triangle]
	keys, order buffer.Growing[uint32]
	boxes       buffer.Growing[box]
	count       gpu.Buffer[uint32]
}

// New compiles the pass.
func New(b *frame.Builder, culling *cull.Pass, materials *material.Binder) *Pass {
	return &Pass{
		culling:   culling,
		materials: materials,
		key:       frame.NewKernel(b, keyTriangles),
		boxLeaf:   frame.NewKernel(b, boxLeaves),
		boxInner:  frame.NewKernel(b, boxParents),
		count:     frame.NewBuffer[uint32](b, "traced triangles", 1),
	}
}

// Build returns a tree of the scene as it is now. Earlier ones are then of no use.
func (p *Pass) Build(f *frame.Frame, plan batch.Plan, l *lights.Lights) Tree {
	c := f.Commands
//	c.BeginGroup("BVH")
//	defer c.EndGroup()
	most := min(p.culling.Triangles(), f.Settings.Probes.Triangles)
	leaves := 1 << bits.Len(uint(max(most, 2)-1))
	p.triangles.Fit(f.Recorder, leaves)
	p.keys.Fit(f.Recorder, leaves)
	p.order.Fit(f.Recorder, leaves)
	p.boxes.Fit(f.Recorder, 2*leaves)
	tree := Tree{
		triangles: p.triangles.Buffer,
		order:     p.order.Buffer,
		boxes:     p.boxes.Buffer,
		count:     p.count,
		leaves:    uint32(leaves),
		origin:    f.View.Camera.Position,
	}

	lists := p.culling.CullForRays(f, l, leaves)
	gpu.Clear(c, p.count)
	overlap := f.Overlap()
	for i := range plan.Batches {
		if b := &plan.Batches[i]; b.IsTraced {
			p.materials.Capture(f, b, &lists, tree.triangles, p.count)
		}
	}
	overlap.EndOverlap()

	in := buildInputs{Tree: tree, keys: p.keys.Buffer}
	p.key.Dispatch(c, leaves, in)
	compute.SortPairs(c, in.keys, tree.order, compute.SortConfig{Count: p.count})
	p.boxLeaf.Dispatch(c, leaves, in)
	for in.first = tree.leaves / 2; in.first > 0; in.first /= 2 {
		p.boxInner.Dispatch(c, int(in.first), in)
	}
	return tree
}

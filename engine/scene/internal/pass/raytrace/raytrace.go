// Package raytrace is the pass that makes a coarse copy of the scene for kernels to trace rays through, with no hardware for that.
//
// Culling picks the triangles, and each material's own shader places and colours them, so whatever can be drawn can be hit.
// They are sorted along a Hilbert curve, and become the leaves of a complete binary tree of boxes: a bounding volume
// hierarchy (BVH) that is quick to build, and needs no pointers, nor a stack to traverse.
package raytrace

import (
	"embed"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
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

	// trees is keyed by the most leaves, which is a power of two.
	trees frame.Cache[int, buildInputs]
}

func newTree(b *frame.Builder, leaves int) buildInputs {
	image := func(name string, format gpu.Format, elements, texelsEach int) gpu.Image {
		return b.Image(gpu.ImageConfig{Name: name, Format: format, Width: texelsEach << rowBits, Height: elements >> rowBits})
	}
	return buildInputs{
		Tree: Tree{
			triangles: frame.NewBuffer[shading.Triangle](b, "traced triangles", leaves),
			count:     frame.NewBuffer[uint32](b, "count of traced triangles", 1),
			boxes:     image("BVH", gpu.RGBA16F, 2*leaves, 2),
			corners:   image("BVH's leaves", gpu.RGBA32F, leaves, 3),
		},
		keys:  frame.NewBuffer[uint32](b, "keys of traced triangles", leaves),
		order: frame.NewBuffer[uint32](b, "order of traced triangles", leaves),
	}
}

// Origin returns where the camera was, around which the tree is finest.
func (t Tree) Origin() mgl32.Vec3 { return t.origin }

// Release frees the last tree.
func (p *Pass) Release() { p.trees.Clear() }

// New compiles the pass.
func New(b *frame.Builder, culling *cull.Pass, materials *material.Binder) *Pass {
	return &Pass{
		culling:   culling,
		materials: materials,
		key:       frame.NewKernel(b, keyTriangles),
		boxLeaf:   frame.NewKernel(b, boxLeaves),
		boxInner:  frame.NewKernel(b, boxParents),
	}
}

// Build returns a tree of the scene as it is now. Earlier ones are then of no use.
func (p *Pass) Build(f *frame.Frame, plan batch.Plan, l *lights.Lights) Tree {
	c := f.Commands
	c.BeginGroup("BVH")
	defer c.EndGroup()
	capacity := f.Settings.Probes.Triangles
	cached := p.trees.Get(f, capacity, func(b *frame.Builder) buildInputs { return newTree(b, capacity) })
	if f.Failed() {
		return Tree{}
	}
	in := *cached
	leaves := min(1<<bits.Len(uint(max(p.culling.Triangles(), 2)-1)), capacity)
	in.leaves = uint32(leaves)
	in.origin = f.View.Camera.Position

	lists := p.culling.CullForRays(f, l, leaves)
	gpu.Clear(c, in.count)
	overlap := f.Overlap()
	for i := range plan.Batches {
		if b := &plan.Batches[i]; b.IsTraced {
			p.materials.Capture(f, b, &lists, in.triangles, in.count)
		}
	}
	overlap.EndOverlap()

	p.key.Dispatch(c, leaves, in)
	compute.SortPairs(c, in.keys.Slice(0, leaves), in.order.Slice(0, leaves), compute.SortConfig{Count: in.count})
	p.boxLeaf.Dispatch(c, leaves, in)
	for in.first = in.leaves / 2; in.first > 0; in.first /= 2 {
		p.boxInner.Dispatch(c, int(in.first), in)
	}
	return in.Tree
}

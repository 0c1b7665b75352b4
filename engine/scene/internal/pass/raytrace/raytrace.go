// Package raytrace is the pass that makes a coarse copy of the scene for kernels to trace rays through, with no hardware for that.
//
// Culling picks the triangles, and each material's own shader places and colours them, so whatever can be drawn can be hit.
// They are sorted along a Hilbert curve, and become the leaves of a complete four-way tree of boxes: a bounding volume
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

// MaxTrees is how many a pass keeps.
const MaxTrees = 4

// A Pass keeps the last tree that it built under each index.
type Pass struct {
	culling                *cull.Pass
	materials              *material.Binder
	key, boxLeaf, boxInner *compute.Kernel[buildInputs]

	trees frame.Cache[treeKey, buildInputs]
}

// A treeKey has the most triangles.
type treeKey struct{ capacity, index int }

// leavesFor returns the least power of four that holds some triangles.
func leavesFor(triangles int) int { return 1 << ((bits.Len(uint(max(triangles, 2)-1)) + 1) &^ 1) }

func newTree(b *frame.Builder, triangles int) buildInputs {
	nearest := gpu.Sampler{Filter: gpu.Nearest, MipFilter: gpu.Nearest, WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge}
	nodes := leavesFor(triangles)/2 + triangles
	return buildInputs{
		Tree: Tree{
			triangles: frame.NewBuffer[shading.Triangle](b, "traced triangles", triangles),
			count:     frame.NewBuffer[uint32](b, "count of traced triangles", 1),
			nodes:     b.Image(gpu.ImageConfig{Name: "BVH", Format: gpu.RGBA32F, Width: children << rowBits, Height: nodes >> rowBits, Sampler: nearest}),
		},
		keys:  frame.NewBuffer[uint32](b, "keys of traced triangles", triangles),
		order: frame.NewBuffer[uint32](b, "order of traced triangles", triangles),
	}
}

// Origin returns where the camera was, around which the tree is finest.
func (t Tree) Origin() mgl32.Vec3 { return t.origin }

// Release frees the trees.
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

// Build returns a tree of the scene as it is now. Earlier ones of that index are then of no use.
func (p *Pass) Build(f *frame.Frame, plan batch.Plan, l *lights.Lights, index int) Tree {
	c := f.Commands
	c.BeginGroup("BVH")
	defer c.EndGroup()
	capacity := f.Settings.Probes.Triangles
	cached := p.trees.Get(f, treeKey{capacity: capacity, index: index}, func(b *frame.Builder) buildInputs { return newTree(b, capacity) })
	if f.Failed() {
		return Tree{}
	}
	in := *cached
	// A power of two, so that the sort's scratch memory keeps its size as objects come and go.
	most := min(1<<bits.Len(uint(p.culling.Triangles())), capacity)
	leaves := leavesFor(most)
	in.leaves = uint32(leaves)
	in.origin = f.View.Camera.Position

	lists := p.culling.CullForRays(f, l, most)
	gpu.Clear(c, in.count)
	overlap := f.Overlap()
	for b := range plan.Shown() {
		if b.IsTraced {
			p.materials.Capture(f, b, &lists, in.triangles, in.count)
		}
	}
	overlap.EndOverlap()

	p.key.Dispatch(c, most, in)
	compute.SortPairs(c, in.keys.Slice(0, most), in.order.Slice(0, most), compute.SortConfig{Count: in.count})
	p.boxLeaf.Dispatch(c, leaves, in)
	for in.first = in.leaves / children; in.first > 1; in.first /= children {
		p.boxInner.Dispatch(c, int(in.first), in)
	}
	return in.Tree
}

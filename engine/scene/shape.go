package scene

import (
	"math"
	"runtime"
	"sync"
	"weak"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/bvh"
	"github.com/scoria/scoria/engine/scene/internal/geom"
	"github.com/scoria/scoria/engine/scene/internal/renderer"
	"github.com/scoria/scoria/render/lit"
)

// A shape is what queries have worked out about a mesh. All its placings share it, in every scene.
type shape struct {
	// rest is around the positions, joints around those that each joint moves, and targets around each morph target's steps.
	rest            bvh.Box
	joints, targets []bvh.Box

	build     sync.Once
	triangles *bvh.Static
}

// shapes holds each for as long as its mesh lives, so one that comes and goes is not built again.
var shapes = struct {
	sync.Mutex
	byMesh map[weak.Pointer[lit.Mesh]]*shape
}{byMesh: map[weak.Pointer[lit.Mesh]]*shape{}}

func shapeOf(mesh *lit.Mesh) *shape {
	key := weak.Make(mesh)
	shapes.Lock()
	defer shapes.Unlock()
	if shapes.byMesh[key] == nil {
		shapes.byMesh[key] = newShape(mesh.Geometry())
		runtime.AddCleanup(mesh, forgetShape, key)
	}
	return shapes.byMesh[key]
}

func forgetShape(key weak.Pointer[lit.Mesh]) {
	shapes.Lock()
	defer shapes.Unlock()
	delete(shapes.byMesh, key)
}

func newShape(g *assets.Geometry) *shape {
	h := &shape{rest: bvh.Empty, targets: make([]bvh.Box, len(g.Targets))}
	if len(g.Indices) < len(g.Positions) { // a small part of vertices that many share
		for _, i := range g.Indices {
			h.addVertex(g, int(i))
		}
		return h
	}
	for i := range g.Positions {
		h.addVertex(g, i)
	}
	return h
}

func (h *shape) addVertex(g *assets.Geometry, i int) {
	h.rest.AddPoint(&g.Positions[i])
	for t := range g.Targets {
		if steps := g.Targets[t].Positions; steps != nil {
			h.targets[t].AddPoint(&steps[i])
		}
	}
	if g.Joints == nil {
		return
	}
	for k, joint := range g.Joints[i] {
		if g.JointWeights[i][k] == 0 {
			continue
		}
		for len(h.joints) <= int(joint) {
			h.joints = append(h.joints, bvh.Empty)
		}
		h.joints[joint].AddPoint(&g.Positions[i])
	}
}

// tree waits until a query comes near the mesh.
func (h *shape) tree(g *assets.Geometry) *bvh.Static {
	h.build.Do(func() { h.triangles = bvh.NewStatic(g.Positions, g.Indices) })
	return h.triangles
}

// bounds returns a box around an object in its present pose, without visiting its vertices:
// a skinned vertex lies among the places to which each of its joints would take it.
func (h *shape) bounds(w *renderer.World, o *renderer.Object, place *geom.Affine) bvh.Box {
	var shift, swell geom.Vec
	for i, weight := range o.Weights[:min(len(o.Weights), len(h.targets))] {
		centre, half := h.targets[i].Middle()
		shift, swell = shift.Add(centre.Mul(float64(weight))), swell.Add(half.Mul(math.Abs(float64(weight))))
	}
	placed := func(box *bvh.Box, by *geom.Affine) bvh.Box {
		centre, half := box.Middle()
		return bvh.Around(by.Point(centre.Add(shift)), by.Extent(half.Add(swell)))
	}
	if o.Skin == nil {
		return placed(&h.rest, place)
	}
	all := bvh.Empty
	for joint := range h.joints {
		if h.joints[joint].Valid() {
			matrix, _ := w.Matrix(o.Joints[joint])
			bend := geom.AffineOf(matrix.Mul4(o.Skin.InverseBinds[joint]))
			box := placed(&h.joints[joint], &bend)
			all.Add(&box)
		}
	}
	return all
}

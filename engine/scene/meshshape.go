package scene

import (
	"math"
	"runtime"
	"sync"
	"weak"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/bvh"
	"github.com/scoria/scoria/engine/scene/internal/geom"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/render/lit"
)

// A meshShape is a mesh's bounds and triangle BVH, for queries. All nodes that show the mesh share it, in every scene.
type meshShape struct {
	// rest is around the positions, joints around those that each joint moves, and targets around each morph target's deltas.
	rest            bvh.Box
	joints, targets []bvh.Box

	build     sync.Once
	triangles *bvh.Static
}

// shapes holds each for as long as its mesh lives, so that of a mesh which comes and goes is not built again.
var shapes = struct {
	sync.Mutex
	byMesh map[weak.Pointer[lit.Mesh]]*meshShape
}{byMesh: map[weak.Pointer[lit.Mesh]]*meshShape{}}

func shapeOf(mesh *lit.Mesh) *meshShape {
	key := weak.Make(mesh)
	shapes.Lock()
	defer shapes.Unlock()
	if shapes.byMesh[key] == nil {
		shapes.byMesh[key] = newMeshShape(mesh.Geometry())
		runtime.AddCleanup(mesh, forgetShape, key)
	}
	return shapes.byMesh[key]
}

func forgetShape(key weak.Pointer[lit.Mesh]) {
	shapes.Lock()
	defer shapes.Unlock()
	delete(shapes.byMesh, key)
}

func newMeshShape(g *assets.Geometry) *meshShape {
	shape := &meshShape{rest: bvh.Empty, targets: make([]bvh.Box, len(g.Targets))}
	if len(g.Indices) < len(g.Positions) { // a small part of vertices that many share
		for _, i := range g.Indices {
			shape.addVertex(g, int(i))
		}
		return shape
	}
	for i := range g.Positions {
		shape.addVertex(g, i)
	}
	return shape
}

func (shape *meshShape) addVertex(g *assets.Geometry, i int) {
	shape.rest.AddPoint(&g.Positions[i])
	for t := range g.Targets {
		if deltas := g.Targets[t].Positions; deltas != nil {
			shape.targets[t].AddPoint(&deltas[i])
		}
	}
	if g.Joints == nil {
		return
	}
	for k, joint := range g.Joints[i] {
		if g.JointWeights[i][k] == 0 {
			continue
		}
		for len(shape.joints) <= int(joint) {
			shape.joints = append(shape.joints, bvh.Empty)
		}
		shape.joints[joint].AddPoint(&g.Positions[i])
	}
}

// triangleBVH is built when a query first comes near the mesh.
func (shape *meshShape) triangleBVH(g *assets.Geometry) *bvh.Static {
	shape.build.Do(func() { shape.triangles = bvh.NewStatic(g.Positions, g.Indices) })
	return shape.triangles
}

// worldBounds returns a box around an object in its present pose, without visiting its vertices:
// a skinned vertex lies in the convex hull of the places to which each of its joints would take it.
func (shape *meshShape) worldBounds(w *world.World, o *world.Object, transform *geom.Affine) bvh.Box {
	var morphShift, morphGrowth geom.Vec
	for i, weight := range o.Weights[:min(len(o.Weights), len(shape.targets))] {
		center, half := shape.targets[i].CenterAndHalf()
		morphShift = morphShift.Add(center.Mul(float64(weight)))
		morphGrowth = morphGrowth.Add(half.Mul(math.Abs(float64(weight))))
	}
	transformed := func(box *bvh.Box, by *geom.Affine) bvh.Box {
		center, half := box.CenterAndHalf()
		return bvh.PaddedBox(by.Point(center.Add(morphShift)), by.Extent(half.Add(morphGrowth)))
	}
	if o.Skin == nil {
		return transformed(&shape.rest, transform)
	}
	all := bvh.Empty
	for joint := range shape.joints {
		if shape.joints[joint].Valid() {
			matrix, _ := w.Matrix(o.Joints[joint])
			skinning := geom.AffineOf(matrix.Mul4(o.Skin.InverseBinds[joint]))
			box := transformed(&shape.joints[joint], &skinning)
			all.Add(&box)
		}
	}
	return all
}

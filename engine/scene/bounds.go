package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
)

// A Box is an axis-aligned bounding box (AABB) in world space.
type Box struct{ Min, Max mgl32.Vec3 }

// Center returns its middle.
func (b Box) Center() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Radius returns half of its diagonal.
func (b Box) Radius() float32 { return b.Max.Sub(b.Min).Len() / 2 }

// corner takes a bit for each axis.
func (b Box) corner(bits int) mgl32.Vec3 {
	ends := [2]mgl32.Vec3{b.Min, b.Max}
	return mgl32.Vec3{ends[bits&1][0], ends[bits>>1&1][1], ends[bits>>2][2]}
}

// eachVisibleObject visits the objects at and below a node that are not hidden, with their world matrices.
func (n Node) eachVisibleObject(visit func(id int, matrix mgl32.Mat4)) {
	for each := range n.All() {
		objects := each.data().objects
		if len(objects) == 0 {
			continue
		}
		matrix, hidden := n.scene.world.Matrix(int(each.index))
		if hidden {
			continue
		}
		for _, id := range objects {
			visit(id, matrix)
		}
	}
}

// Bounds returns a box around the meshes that show at and below the node, as they are posed now. Without any it is the node's own position.
func (n Node) Bounds() Box {
	s := n.scene
	box := Box{Min: n.WorldPosition(), Max: n.WorldPosition()}
	isEmpty := true
	include := func(p mgl32.Vec3) {
		if !finite.All(p[:]...) {
			return
		}
		if isEmpty {
			box = Box{Min: p, Max: p}
			isEmpty = false
		}
		for axis, x := range p {
			box.Min[axis] = min(box.Min[axis], x)
			box.Max[axis] = max(box.Max[axis], x)
		}
	}
	n.eachVisibleObject(func(id int, matrix mgl32.Mat4) {
		o := s.world.Object(id)
		if o.IsInstanced {
			return
		}
		if o.IsDeformed() {
			s.positions = s.world.AppendPositions(s.positions[:0], id)
			for _, p := range s.positions {
				include(p)
			}
			return
		}
		var local Box
		local.Min, local.Max = o.Mesh.Bounds()
		for corner := range 8 {
			include(matrix.Mul4x1(local.corner(corner).Vec4(1)).Vec3())
		}
	})
	return box
}

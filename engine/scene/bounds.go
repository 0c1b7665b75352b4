package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
)

// A Box lies along the world's axes.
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

// eachShown visits the objects at and below a node that are not hidden, with their nodes' matrices.
func (n Node) eachShown(visit func(id int, matrix mgl32.Mat4)) {
	for each := range n.All() {
		if objects := each.record().objects; len(objects) > 0 {
			matrix, hidden := n.scene.world.Matrix(int(each.index))
			for i := 0; !hidden && i < len(objects); i++ {
				visit(objects[i], matrix)
			}
		}
	}
}

// Bounds returns a box around the meshes that show at and below the node, as they are posed now. Without any it is the node's own position.
func (n Node) Bounds() Box {
	box, empty := Box{n.WorldPosition(), n.WorldPosition()}, true
	include := func(p mgl32.Vec3) {
		if !finite.All(p[:]...) {
			return
		}
		if empty {
			box, empty = Box{p, p}, false
		}
		for axis, x := range p {
			box.Min[axis], box.Max[axis] = min(box.Min[axis], x), max(box.Max[axis], x)
		}
	}
	n.eachShown(func(id int, matrix mgl32.Mat4) {
		s := n.scene
		if o := s.world.Object(id); !o.IsDeformed() {
			low, high := o.Mesh.Bounds()
			for corner := range 8 {
				include(matrix.Mul4x1(Box{low, high}.corner(corner).Vec4(1)).Vec3())
			}
			return
		}
		s.posed = s.world.AppendPositions(s.posed[:0], id)
		for _, p := range s.posed {
			include(p)
		}
	})
	return box
}

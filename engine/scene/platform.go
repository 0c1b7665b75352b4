package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// A platform is the node that a character stood on after its last move, as it was then.
type platform struct {
	node Node
	// matrices are the world matrices of the node and of its nearest ancestors. An array keeps a Character safe to copy.
	matrices [4]mgl32.Mat4
}

// A ride is how a platform has moved a point on it.
type ride struct {
	motion geom.Vec
	turn   float64
	// vehicle is the highest node that has moved as one with the platform, such as a lift with its walls.
	vehicle Node
}

func (p *platform) board(node Node) {
	p.node = node
	for i := range p.matrices {
		p.matrices[i] = node.Matrix()
		node = node.Parent()
	}
}

// rideOf reports false if the platform is still, or gone.
func (p *platform) rideOf(s *Scene, start geom.Vec) (r ride, moved bool) {
	if p.node.scene != s || !p.node.Exists() || p.node.Matrix() == p.matrices[0] {
		return r, false
	}
	end, forward, ok := carry(start, p.matrices[0], p.node.Matrix())
	if !ok {
		return r, false
	}
	r = ride{motion: end.Sub(start), turn: math.Atan2(forward.X, forward.Z), vehicle: p.node}
	for _, before := range p.matrices[1:] {
		parent := r.vehicle.Parent()
		parentsEnd, _, ok := carry(start, before, parent.Matrix())
		if !ok || parentsEnd.Sub(end).Len() > r.motion.Len()/16 {
			break
		}
		r.vehicle = parent
	}
	return r, true
}

// carry returns where a point and the direction +Z go when the matrix that they are fixed to changes.
func carry(point geom.Vec, before, after mgl32.Mat4) (end, forward geom.Vec, ok bool) {
	from, to := geom.AffineOf(before), geom.AffineOf(after)
	toLocal, ok := from.Inverse()
	end = to.Point(toLocal.Point(point))
	return end, to.Direction(toLocal.Direction(geom.Vec{Z: 1})), ok && end.Finite()
}

package particle

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene/internal/pass/raytrace"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type collideInputs struct {
	paths particles.Paths
	tree  raytrace.Tree
	// toWorld is the transform of the system's node.
	toWorld, fromWorld mgl32.Mat4
}

const (
	// A particle is kept so many metres off a surface, and more where floats are coarse, so that its next path starts outside.
	skin, relativeSkin = 1e-3, 1e-6
	// A ray is this many times as long as its path, so that one which grazes a surface cannot end within rounding of it.
	lookAhead = 1.5
	// minOpacity is that from which a triangle of a cut-out counts as solid.
	minOpacity = 0.5
)

//scoria:group groupThreads
func collide(t sl.Thread, in collideInputs) {
	if t.X < int(*in.paths.Used.At(0)) {
		in.paths.Bounce(t.X, in.sweep)
	}
}

// sweep returns the plane of the first triangle on a path, or that the path ends very near.
func (in collideInputs) sweep(from, to mgl32.Vec3) (plane particles.Plane, hits bool) {
	origin := in.toWorld.Mul4x1(from.Vec4(1)).Vec3()
	path := in.toWorld.Mul4x1(to.Sub(from).Vec4(0)).Vec3()
	clearance := skin + relativeSkin*origin.Len()
	length := path.Len()
	if !(length > 0) {
		return plane, false
	}
	ray := raytrace.Ray{Origin: origin, Direction: path.Mul(1 / length), Chance: minOpacity, Length: lookAhead*length + clearance}
	hit := in.tree.Trace(ray)
	if !(hit.Distance <= ray.Length) {
		return plane, false
	}
	triangle := in.tree.Triangle(hit)
	normal := shading.Normalize(triangle.ToB.Cross(triangle.ToC))
	if normal.Dot(path) > 0 {
		normal = normal.Mul(-1)
	}
	point := origin.Add(ray.Direction.Mul(hit.Distance)).Add(normal.Mul(clearance))
	plane = particles.Plane{
		Point:  in.fromWorld.Mul4x1(point.Vec4(1)).Vec3(),
		Normal: shading.Normalize(in.toWorld.Mat3().Transpose().Mul3x1(normal)),
	}
	return plane, to.Sub(plane.Point).Dot(plane.Normal) < 0
}

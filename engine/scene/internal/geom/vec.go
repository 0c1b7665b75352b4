// Package geom intersects rays, spheres, capsules and boxes with triangles.
// It works in float64, so that its own rounding is far below that of the vertices.
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Vec is a point or a direction. It is a struct because Go keeps those in registers, and not arrays.
type Vec struct{ X, Y, Z float64 }

// FromVec3 converts from the engine's vectors.
func FromVec3(v mgl32.Vec3) Vec { return Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }

// Splat has x on every axis.
func Splat(x float64) Vec { return Vec{x, x, x} }

// Vec3 converts to the engine's vectors.
func (a Vec) Vec3() mgl32.Vec3 { return mgl32.Vec3{float32(a.X), float32(a.Y), float32(a.Z)} }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Mul scales it.
func (a Vec) Mul(s float64) Vec { return Vec{a.X * s, a.Y * s, a.Z * s} }

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the cross product.
func (a Vec) Cross(b Vec) Vec { return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X} }

// Len returns its length.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Abs drops the signs.
func (a Vec) Abs() Vec { return Vec{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }

// Finite reports that no part is infinite or NaN.
func (a Vec) Finite() bool { return a.Dot(a) <= math.MaxFloat64 }

// Unit leaves a zero vector as it is.
func (a Vec) Unit() Vec {
	if length := a.Len(); length > 0 {
		return Vec{a.X / length, a.Y / length, a.Z / length}
	}
	return a
}

// Facing returns it or its opposite, whichever is on the side of a direction.
func (a Vec) Facing(side Vec) Vec {
	if a.Dot(side) < 0 {
		return Vec{}.Sub(a)
	}
	return a
}

// An Affine is the rows of a 3x3 matrix, and a translation after it.
type Affine struct{ X, Y, Z, Translation Vec }

// AffineOf drops a matrix's last row.
func AffineOf(m mgl32.Mat4) Affine {
	row := func(i int) Vec { return Vec{float64(m[i]), float64(m[4+i]), float64(m[8+i])} }
	return Affine{X: row(0), Y: row(1), Z: row(2), Translation: Vec{float64(m[12]), float64(m[13]), float64(m[14])}}
}

// RotationOf normalises a quaternion in float64, so that the result's transpose is its inverse.
func RotationOf(q mgl32.Quat) Affine {
	v, w := FromVec3(q.V), float64(q.W)
	scale := 2 / (v.Dot(v) + w*w)
	row := func(axis Vec) Vec { // the axis, turned backwards
		swept := axis.Cross(v)
		return axis.Add(swept.Mul(w).Add(swept.Cross(v)).Mul(scale))
	}
	return Affine{X: row(Vec{X: 1}), Y: row(Vec{Y: 1}), Z: row(Vec{Z: 1})}
}

// Direction transforms one, without the translation.
func (m *Affine) Direction(v Vec) Vec { return Vec{m.X.Dot(v), m.Y.Dot(v), m.Z.Dot(v)} }

// Point transforms one.
func (m *Affine) Point(p Vec) Vec { return m.Direction(p).Add(m.Translation) }

// Extent returns the half extents of the box around a transformed box.
func (m *Affine) Extent(half Vec) Vec {
	return Vec{m.X.Abs().Dot(half), m.Y.Abs().Dot(half), m.Z.Abs().Dot(half)}
}

// Inverse reports false for one that is singular, or nearly so. A small scale alone is fine.
func (m *Affine) Inverse() (Affine, bool) {
	x := Vec{m.X.X, m.Y.X, m.Z.X}
	y := Vec{m.X.Y, m.Y.Y, m.Z.Y}
	z := Vec{m.X.Z, m.Y.Z, m.Z.Z}
	determinant := x.Cross(y).Dot(z)
	inverse := Affine{X: y.Cross(z).Mul(1 / determinant), Y: z.Cross(x).Mul(1 / determinant), Z: x.Cross(y).Mul(1 / determinant)}
	inverse.Translation = inverse.Direction(m.Translation).Mul(-1)
	return inverse, math.Abs(determinant) > 1e-7*x.Len()*y.Len()*z.Len()
}

package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// MaxRadiance keeps a pixel finite as a half float, even after blending.
const MaxRadiance = 30000

// Saturate clamps to between 0 and 1.
func Saturate(x float32) float32 { return sl.Clamp(x, 0, 1) }

// ramp rises from 0 to 1 as x goes from one value to another.
func ramp(from, to, x float32) float32 { return Saturate((x - from) * (1 / (to - from))) }

// MaxComponent returns the greatest of the three.
func MaxComponent(v mgl32.Vec3) float32 { return sl.Max(sl.Max(v[0], v[1]), v[2]) }

// bilinearWeight is that of a corner of the unit square, for a point within it. Bit 0 of the corner is its X, and bit 1 its Y.
func bilinearWeight(corner int32, within mgl32.Vec2) float32 {
	return sl.Abs(float32(1-corner&1)-within[0]) * sl.Abs(float32(1-corner>>1)-within[1])
}

// Normalize leaves a zero vector as it is, where mgl32's would give NaNs.
func Normalize(v mgl32.Vec3) mgl32.Vec3 { return v.Mul(sl.InvSqrt(sl.Max(v.Dot(v), 1e-37))) }

// ToSkySpace takes a direction into the space of a sky that is rotated about +Y.
func ToSkySpace(direction mgl32.Vec3, skyRotation float32) mgl32.Vec3 {
	xz := sl.Rotate(mgl32.Vec2{direction[0], direction[2]}, skyRotation)
	return mgl32.Vec3{xz[0], direction[1], xz[1]}
}

// An Affine is the top three rows of a 4x4 matrix.
type Affine [3]mgl32.Vec4

// Mul returns the transform that applies b and then a.
// It is in scalars because the host runs it too, where Go passes each vector through memory.
func (a Affine) Mul(b Affine) (product Affine) {
	for row := range product {
		x, y, z := a[row][0], a[row][1], a[row][2]
		product[row][0] = x*b[0][0] + y*b[1][0] + z*b[2][0]
		product[row][1] = x*b[0][1] + y*b[1][1] + z*b[2][1]
		product[row][2] = x*b[0][2] + y*b[1][2] + z*b[2][2]
		product[row][3] = x*b[0][3] + y*b[1][3] + z*b[2][3] + a[row][3]
	}
	return product
}

// Apply transforms a point, whose w is 1, or a direction, whose w is 0.
func (a Affine) Apply(v mgl32.Vec4) mgl32.Vec3 {
	return mgl32.Vec3{a[0].Dot(v), a[1].Dot(v), a[2].Dot(v)}
}

// Handedness is the sign of the determinant: 1, or -1 for a transform that mirrors.
func (a Affine) Handedness() float32 {
	if a[0].Vec3().Cross(a[1].Vec3()).Dot(a[2].Vec3()) < 0 {
		return -1
	}
	return 1
}

// ApplyToNormal uses the cofactor matrix. That is the inverse transpose up to a factor, and needs no division, so any scale works.
func (a Affine) ApplyToNormal(n mgl32.Vec3) mgl32.Vec3 {
	x, y, z := a[0].Vec3(), a[1].Vec3(), a[2].Vec3()
	return Normalize(mgl32.Vec3{y.Cross(z).Dot(n), z.Cross(x).Dot(n), x.Cross(y).Dot(n)}).Mul(a.Handedness())
}

// Stretch is at least the most that the transform lengthens anything by. Under shear a matrix can stretch by more
// than its longest column, so this bounds the largest eigenvalue of its Gram matrix by Gershgorin's circle theorem.
func (a Affine) Stretch() float32 {
	x, y, z := a.column(0), a.column(1), a.column(2)
	xy, yz, zx := sl.Abs(x.Dot(y)), sl.Abs(y.Dot(z)), sl.Abs(z.Dot(x))
	return sl.Sqrt(sl.Max(sl.Max(x.Dot(x)+xy+zx, y.Dot(y)+xy+yz), z.Dot(z)+yz+zx))
}

func (a Affine) column(i int) mgl32.Vec3 { return mgl32.Vec3{a[0][i], a[1][i], a[2][i]} }

// ApplyToSphere returns a sphere, as a centre and a radius, that holds the transformed one.
func (a Affine) ApplyToSphere(sphere mgl32.Vec4) mgl32.Vec4 {
	return a.Apply(sphere.Vec3().Vec4(1)).Vec4(sphere[3] * a.Stretch())
}

// ApplyInverse undoes Apply, by Cramer's rule, and keeps w. It reports false for a transform that flattens space.
func (a Affine) ApplyInverse(v mgl32.Vec4) (result mgl32.Vec4, exists bool) {
	x, y, z := a.column(0), a.column(1), a.column(2)
	offset := v.Vec3().Sub(a.column(3).Mul(v[3]))
	determinant := x.Cross(y).Dot(z)
	scaled := mgl32.Vec3{y.Cross(z).Dot(offset), z.Cross(x).Dot(offset), x.Cross(y).Dot(offset)}
	return scaled.Mul(1 / determinant).Vec4(v[3]), sl.Abs(determinant) > 1e-5*x.Len()*y.Len()*z.Len()
}

// Cross2D is twice the signed area of the triangle that two vectors span.
func Cross2D(a, b mgl32.Vec2) float32 { return a[0]*b[1] - a[1]*b[0] }

// Basis returns two unit vectors at right angles to a third and to each other, by the method of Duff and others.
func Basis(n mgl32.Vec3) (tangent, bitangent mgl32.Vec3) {
	sign := 2*sl.Step(0, n[2]) - 1
	a := -1 / (sign + n[2])
	b := n[0] * n[1] * a
	return mgl32.Vec3{1 + sign*n[0]*n[0]*a, sign * b, -sign * n[0]}, mgl32.Vec3{b, sign + n[1]*n[1]*a, -n[1]}
}

// ToOctahedron folds a direction into a square from -1 to 1, with +Y in the middle.
func ToOctahedron(d mgl32.Vec3) mgl32.Vec2 {
	p := mgl32.Vec2{d[0], d[2]}.Mul(1 / (sl.Abs(d[0]) + sl.Abs(d[1]) + sl.Abs(d[2]) + 1e-20))
	if d[1] < 0 {
		p = foldCorners(p)
	}
	return p
}

// FromOctahedron undoes [ToOctahedron], but returns a point on the octahedron. The solid angle of a texel there goes as its length to the power -3.
func FromOctahedron(p mgl32.Vec2) mgl32.Vec3 {
	y := 1 - sl.Abs(p[0]) - sl.Abs(p[1])
	if y < 0 {
		p = foldCorners(p)
	}
	return mgl32.Vec3{p[0], y, p[1]}
}

func foldCorners(p mgl32.Vec2) mgl32.Vec2 {
	return sl.Mul(mgl32.Vec2{1 - sl.Abs(p[1]), 1 - sl.Abs(p[0])}, sl.Offset(sl.Step(0, p).Mul(2), -1))
}

package model

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Matrix returns the transform as a matrix. A zero rotation is no rotation.
func (t Transform) Matrix() mgl32.Mat4 {
	x, y, z, w := t.Rotation.V[0], t.Rotation.V[1], t.Rotation.V[2], t.Rotation.W
	s := t.Scale
	return mgl32.Mat4{
		s[0] * (1 - 2*(y*y+z*z)), s[0] * 2 * (x*y + w*z), s[0] * 2 * (x*z - w*y), 0,
		s[1] * 2 * (x*y - w*z), s[1] * (1 - 2*(x*x+z*z)), s[1] * 2 * (y*z + w*x), 0,
		s[2] * 2 * (x*z + w*y), s[2] * 2 * (y*z - w*x), s[2] * (1 - 2*(x*x+y*y)), 0,
		t.Position[0], t.Position[1], t.Position[2], 1,
	}
}

// NormalizeRotation normalises a quaternion given as x, y, z and w. One that is zero or not finite becomes the identity.
func NormalizeRotation(q mgl32.Vec4) mgl32.Vec4 {
	x, y, z, w := float64(q[0]), float64(q[1]), float64(q[2]), float64(q[3])
	square := x*x + y*y + z*z + w*w
	if !(square > 0 && square <= math.MaxFloat64) {
		return mgl32.Vec4{0, 0, 0, 1}
	}
	k := 1 / math.Sqrt(square)
	return mgl32.Vec4{float32(x * k), float32(y * k), float32(z * k), float32(w * k)}
}

// UnitQuat is NormalizeRotation with the result as a quaternion.
func UnitQuat(xyzw mgl32.Vec4) mgl32.Quat {
	xyzw = NormalizeRotation(xyzw)
	return mgl32.Quat{W: xyzw[3], V: xyzw.Vec3()}
}

// Decompose splits a matrix into translation, rotation and scale. A mirror becomes a negative
// scale along X. The result is not exact if there is shear or perspective.
func Decompose(m mgl32.Mat4) (t Transform, exact bool) {
	var axes [3]mgl64.Vec3
	for i := range axes {
		axes[i] = mgl64.Vec3{float64(m[4*i]), float64(m[4*i+1]), float64(m[4*i+2])}
		length := axes[i].Len()
		t.Scale[i] = float32(length)
		if length > 0 {
			axes[i] = axes[i].Mul(1 / length)
		}
	}
	const tolerance = 1e-3
	shear := max(math.Abs(axes[0].Dot(axes[1])), math.Abs(axes[1].Dot(axes[2])), math.Abs(axes[2].Dot(axes[0])))
	exact = shear < tolerance && m.Row(3).Sub(mgl32.Vec4{0, 0, 0, 1}).Len() < tolerance

	completeAxes(&axes)
	if axes[0].Cross(axes[1]).Dot(axes[2]) < 0 {
		axes[0] = axes[0].Mul(-1)
		t.Scale[0] = -t.Scale[0]
	}
	q := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4())
	t.Position = m.Col(3).Vec3()
	t.Rotation = UnitQuat(mgl32.Vec4{float32(q.V[0]), float32(q.V[1]), float32(q.V[2]), float32(q.W)})
	return t, exact
}

// completeAxes replaces each axis of zero length with one that is perpendicular to the others.
func completeAxes(axes *[3]mgl64.Vec3) {
	var zero mgl64.Vec3
	if *axes == [3]mgl64.Vec3{} {
		axes[0][0] = 1
	}
	for i := range axes {
		if next := &axes[(i+1)%3]; axes[i] != zero && *next == zero && axes[(i+2)%3] == zero {
			other := mgl64.Vec3{0, 0, 1}
			if math.Abs(axes[i][2]) > 0.5 {
				other = mgl64.Vec3{0, 1, 0}
			}
			*next = other.Cross(axes[i]).Normalize()
		}
	}
	for i := range axes {
		if axes[i] == zero {
			axes[i] = axes[(i+1)%3].Cross(axes[(i+2)%3])
		}
	}
}

package mgl32

import "math"

type (
	Vec2 [2]float32
	Vec3 [3]float32
	Vec4 [4]float32
)

func (v Vec2) Add(w Vec2) Vec2
func (v Vec2) Sub(w Vec2) Vec2
func (v Vec2) Mul(c float32) Vec2
func (v Vec2) Dot(w Vec2) float32
func (v Vec2) Len() float32
func (v Vec2) Normalize() Vec2
func (v Vec2) LenSqr() float32        { return v.Dot(v) }
func (v Vec2) X() float32             { return v[0] }
func (v Vec2) Y() float32             { return v[1] }
func (v Vec2) Elem() (x, y float32)   { return v[0], v[1] }
func (v Vec2) Vec3(z float32) Vec3    { return Vec3{v[0], v[1], z} }
func (v Vec2) Vec4(z, w float32) Vec4 { return Vec4{v[0], v[1], z, w} }

// vec2Len and vec2Normalize stand for Vec2's methods, which on the host hold up where the length's square overflows or underflows.
func vec2Len(v Vec2) float32 {
	if square := v.LenSqr(); isModerate(square) {
		return sqrt(square)
	}
	return v.scaledLen()
}

func vec2Normalize(v Vec2) Vec2 {
	if square := v.LenSqr(); isModerate(square) {
		return v.Mul(inverseSqrt(square))
	}
	return v.Mul(1 / v.scaledLen())
}

func isModerate(x float32) bool { return math.Float32bits(x)-27<<23 < 227<<23 }

func (v Vec2) scaledLen() float32 {
	factor, inverse := float32(0x1p100), float32(0x1p-100)
	if v.LenSqr() > 1 {
		factor, inverse = 0x1p-70, 0x1p70
	}
	if Abs(v[0]) > math.MaxFloat32 || Abs(v[1]) > math.MaxFloat32 { // infinite, even beside NaN
		return math.Float32frombits(0x7f80_0000)
	}
	return sqrt(v.Mul(factor).LenSqr()) * inverse
}

func (v Vec3) Add(w Vec3) Vec3
func (v Vec3) Sub(w Vec3) Vec3
func (v Vec3) Mul(c float32) Vec3
func (v Vec3) Dot(w Vec3) float32
func (v Vec3) Len() float32
func (v Vec3) Normalize() Vec3
func (v Vec3) Cross(w Vec3) Vec3
func (v Vec3) LenSqr() float32         { return v.Dot(v) }
func (v Vec3) X() float32              { return v[0] }
func (v Vec3) Y() float32              { return v[1] }
func (v Vec3) Z() float32              { return v[2] }
func (v Vec3) Elem() (x, y, z float32) { return v[0], v[1], v[2] }
func (v Vec3) Vec2() Vec2              { return Vec2{v[0], v[1]} }
func (v Vec3) Vec4(w float32) Vec4     { return Vec4{v[0], v[1], v[2], w} }

func (v Vec4) Add(w Vec4) Vec4
func (v Vec4) Sub(w Vec4) Vec4
func (v Vec4) Mul(c float32) Vec4
func (v Vec4) Dot(w Vec4) float32
func (v Vec4) Len() float32
func (v Vec4) Normalize() Vec4
func (v Vec4) LenSqr() float32            { return v.Dot(v) }
func (v Vec4) X() float32                 { return v[0] }
func (v Vec4) Y() float32                 { return v[1] }
func (v Vec4) Z() float32                 { return v[2] }
func (v Vec4) W() float32                 { return v[3] }
func (v Vec4) Elem() (x, y, z, w float32) { return v[0], v[1], v[2], v[3] }
func (v Vec4) Vec2() Vec2                 { return Vec2{v[0], v[1]} }
func (v Vec4) Vec3() Vec3                 { return Vec3{v[0], v[1], v[2]} }
func (v Vec4) Quat() Quat                 { return Quat{v[3], v.Vec3()} }

func Abs(x float32) float32
func sqrt(x float32) float32
func inverseSqrt(x float32) float32

func Clamp(x, low, high float32) float32 {
	clamped := x
	if x > high {
		clamped = high
	}
	if x < low { // which wins if the bounds are crossed
		clamped = low
	}
	return clamped
}

func DegToRad(angle float32) float32 { return angle * math.Pi / 180 }
func RadToDeg(angle float32) float32 { return angle * 180 / math.Pi }

func sincos(angle float32) (float32, float32) {
	sin, cos := math.Sincos(float64(angle))
	return float32(sin), float32(cos)
}

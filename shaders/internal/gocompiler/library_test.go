package gocompiler_test

import (
	"math"
	"math/bits"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders/sl"
)

func TestTheLibraryAgreesWithGo(t *testing.T) {
	gputest.Slow(t)
	agreeWithGo(t, mathFunctions, mathConstants, bitFunctions, vectors, matrices2, matrices3, matrices4, transforms, quaternions, slMaths, slPacking, slRandom)
}

func (r *row) doubles(values ...float64) {
	for _, x := range values {
		r.floats(float32(x))
	}
}

func (r *row) vec2(values ...mgl32.Vec2) {
	for _, v := range values {
		r.floats(v[:]...)
	}
}

func (r *row) vec3(values ...mgl32.Vec3) {
	for _, v := range values {
		r.floats(v[:]...)
	}
}

func (r *row) vec4(values ...mgl32.Vec4) {
	for _, v := range values {
		r.floats(v[:]...)
	}
}

func (r *row) mat2(values ...mgl32.Mat2) {
	for _, m := range values {
		r.floats(m[:]...)
	}
}

func (r *row) mat3(values ...mgl32.Mat3) {
	for _, m := range values {
		r.floats(m[:]...)
	}
}

func (r *row) mat4(values ...mgl32.Mat4) {
	for _, m := range values {
		r.floats(m[:]...)
	}
}

//scoria:float64
func mathFunctions(t sl.Thread, a trial) {
	s, r := a.begin(t)
	x, y, half, small := float64(s.F[0]), float64(s.F[1]), float64(int32(s.A%11)-5)/2, float64(int32(s.B%7)-3)
	positive := math.Abs(x) + 0.1
	r.doubles(math.Floor(x), math.Ceil(x), math.Trunc(x), math.Round(x), math.Round(half), math.RoundToEven(half), math.Sqrt(positive), math.Cbrt(x))
	r.doubles(math.Exp(x), math.Exp2(x), math.Log(positive), math.Log2(positive), math.Log10(positive), math.Pow10(int(small)), math.Ldexp(x, int(small)))
	r.doubles(math.Sin(x), math.Cos(x), math.Tan(x/2), math.Asin(x/2), math.Acos(x/2), math.Atan(x), math.Atan2(y, x), math.Atan2(0, math.Abs(small)))
	r.doubles(math.Sinh(x), math.Cosh(x), math.Tanh(x), math.Tanh(100*x), math.Min(x, y), math.Max(x, y), math.Dim(x, y), math.Hypot(x, y), math.FMA(x, y, half))
	r.doubles(math.Pow(positive, y), math.Pow(x, small), math.Pow(half, max(small, 0)), math.Mod(9*x, 1.25), math.Mod(6*half, -3), math.Copysign(x, y))
	r.doubles(math.Sincos(x))
	r.doubles(math.Log1p(positive), math.Expm1(x))
	r.doubles(math.Modf(3 * x))
	special := float64(math.Float32frombits(s.A&0x807fffff | 0x7f800000))
	r.bools(math.IsNaN(special), math.IsInf(special, 0), math.IsInf(special, 1), math.IsInf(special, -1), math.IsInf(x, 0), math.Signbit(x))
	r.bools(math.IsNaN(math.NaN()), x < math.Inf(1), x > math.Inf(-1), math.Inf(0) > 0)
	put(r, math.Float32bits(s.F[0]))
}

func mathConstants(t sl.Thread, a trial) {
	_, r := a.begin(t)
	for _, x := range [...]float32{math.E, math.Pi, math.Phi, math.Sqrt2, math.SqrtE, math.SqrtPi, math.SqrtPhi, math.Ln2, math.Ln10, math.Log2E, math.Log10E, math.MaxFloat32} {
		put(r, math.Float32bits(x))
	}
	put[int32](r, math.MinInt8, math.MaxInt8, math.MaxUint8, math.MinInt16, math.MaxInt16, math.MaxUint16, math.MinInt32, math.MaxInt32, math.SmallestNonzeroFloat32*(1<<149))
	r.wide(math.MaxUint32, -math.MinInt64, math.MaxInt64, math.MaxUint64)
}

func bitFunctions(t sl.Thread, a trial) {
	s, r := a.begin(t)
	x, y, k := s.A, s.B, int(int8(s.B))
	w, v := uint64(x)<<32|uint64(y), uint64(y)*0x1_0000_0001
	put(r, bits.OnesCount(uint(x)), bits.OnesCount8(uint8(x)), bits.OnesCount16(uint16(x)), bits.OnesCount32(x), bits.OnesCount64(w))
	put(r, bits.Len(uint(x)), bits.Len8(uint8(x)), bits.Len16(uint16(x)), bits.Len32(x), bits.Len64(w))
	put(r, bits.LeadingZeros8(uint8(x)), bits.LeadingZeros16(uint16(x)), bits.LeadingZeros32(x), bits.LeadingZeros64(w))
	put(r, bits.TrailingZeros(uint(x|1<<31)), bits.TrailingZeros8(uint8(x)), bits.TrailingZeros16(uint16(x)), bits.TrailingZeros32(x), bits.TrailingZeros64(w))
	put(r, bits.RotateLeft32(x, k), uint32(bits.Reverse8(uint8(x))), uint32(bits.Reverse16(uint16(x))), bits.Reverse32(x), bits.ReverseBytes32(x))
	r.wide(bits.RotateLeft64(w, k), bits.Reverse64(w), bits.ReverseBytes64(w))
	r.words(bits.Mul32(x, y))
	for carry := range uint32(2) {
		r.words(bits.Add32(x, y, carry))
		r.words(bits.Sub32(x, y, carry))
		r.wide(bits.Add64(w, v, uint64(carry)))
		r.wide(bits.Sub64(w, v, uint64(carry)))
	}
	r.wide(bits.Mul64(w, v))
}

func (s *sample) vec4(i int) mgl32.Vec4 { return mgl32.Mat4(s.F).Col(i) }

func vectors(t sl.Thread, a trial) {
	s, r := a.begin(t)
	p, q, c := s.vec4(0), s.vec4(1), s.F[8]
	u, v, m, n := p.Vec3(), q.Vec3(), p.Vec2(), q.Vec3().Vec2()
	r.vec4(p.Add(q), p.Sub(q), p.Mul(c), p.Normalize(), u.Vec4(c), m.Vec4(c, 1))
	r.vec3(u.Add(v), u.Sub(v), u.Mul(c), u.Normalize(), u.Cross(v), m.Vec3(c))
	r.vec2(m.Add(n), m.Sub(n), m.Mul(c), m.Normalize())
	r.floats(p.Dot(q), p.Len(), p.LenSqr(), u.Dot(v), u.Len(), u.LenSqr(), m.Dot(n), m.Len(), m.LenSqr())
	r.floats(p.X(), p.Y(), p.Z(), p.W(), u.X(), u.Y(), u.Z(), m.X(), m.Y(), mgl32.Abs(c), mgl32.Clamp(c, -1, 0.5), mgl32.DegToRad(c), mgl32.RadToDeg(c))
	r.floats(p.Elem())
	r.floats(u.Elem())
	r.floats(m.Elem())
}

// steady is far from singular, so that its inverse does not magnify rounding.
func (s *sample) steady() mgl32.Mat4 { return mgl32.Mat4(s.F).Add(mgl32.Ident4().Mul(9)) }

func matrices2(t sl.Thread, a trial) {
	s, r := a.begin(t)
	m, n, v, i := s.steady().Mat2(), mgl32.Mat2(s.vec4(2)), s.vec4(3).Vec2(), int(s.A%2)
	r.mat2(m.Add(n), m.Sub(n), m.Mul(3), n.Abs(), m.Mul2(n), m.Transpose(), m.Inv().Mul(9), mgl32.Mat2{}.Inv(), mgl32.Ident2(), mgl32.Diag2(v), v.OuterProd2(m.Diag()))
	r.mat2(mgl32.Mat2FromCols(m.Rows()), mgl32.Mat2FromRows(n.Cols()))
	r.vec2(m.Mul2x1(v), m.Col(i), m.Row(i))
	r.floats(m.Det(), m.Trace(), m.At(i, 1))
	m.SetCol(i, v)
	n.SetRow(i, v)
	n.Set(1, i, 7)
	r.mat3(m.Mat3())
	r.mat4(n.Mat4())
}

func matrices3(t sl.Thread, a trial) {
	s, r := a.begin(t)
	m, n, v, i := s.steady().Mat3(), mgl32.Mat4(s.F).Transpose().Mat3(), s.vec4(3).Vec3(), int(s.A%3)
	r.mat3(m.Add(n), m.Sub(n), m.Mul(3), n.Abs(), m.Mul3(n), m.Transpose(), m.Inv().Mul(9), mgl32.Mat3{}.Inv(), mgl32.Ident3(), mgl32.Diag3(v), v.OuterProd3(m.Diag()))
	r.mat3(mgl32.Mat3FromCols(m.Rows()), mgl32.Mat3FromRows(n.Cols()))
	r.vec3(m.Mul3x1(v), m.Col(i), m.Row(i))
	r.floats(m.Det(), m.Trace(), m.At(i, 1))
	m.SetCol(i, v)
	n.SetRow(i, v)
	n.Set(1, i, 7)
	r.mat2(m.Mat2())
	r.mat4(m.Mat4(), n.Mat4())
}

func matrices4(t sl.Thread, a trial) {
	s, r := a.begin(t)
	m, n, v, i := s.steady(), mgl32.Mat4(s.F).Transpose(), s.vec4(3), int(s.A%4)
	r.mat4(m.Add(n), m.Sub(n), m.Mul(3), n.Abs(), m.Mul4(n), m.Inv().Mul(9), mgl32.Mat4{}.Inv(), mgl32.Diag4(v), v.OuterProd4(m.Diag()))
	r.mat4(mgl32.Mat4FromCols(m.Rows()), mgl32.Mat4FromRows(n.Cols()))
	r.vec4(m.Mul4x1(v), m.Col(i), m.Row(i))
	r.floats(m.Det(), m.Trace(), m.At(i, 1))
	m.SetCol(i, v)
	n.SetRow(i, v)
	n.Set(1, i, 7)
	r.mat4(m, n)
}

func transforms(t sl.Thread, a trial) {
	s, r := a.begin(t)
	angle, v, m := s.F[0], s.vec4(1).Vec3(), s.steady()
	r.mat2(mgl32.Rotate2D(angle))
	r.mat3(mgl32.Rotate3DX(angle), mgl32.Rotate3DY(angle), mgl32.Rotate3DZ(angle), mgl32.HomogRotate2D(angle))
	r.mat3(mgl32.Translate2D(v[0], v[1]), mgl32.Scale2D(v[0], v[1]), mgl32.Mat4Normal(m).Mul(9))
	r.mat4(mgl32.HomogRotate3DX(angle), mgl32.HomogRotate3DY(angle), mgl32.HomogRotate3DZ(angle), mgl32.HomogRotate3D(angle, v.Normalize()))
	r.mat4(mgl32.Translate3D(v.Elem()), mgl32.Scale3D(v.Elem()), mgl32.LookAtV(v, mgl32.Vec3{9, 0, 0}, mgl32.Vec3{0, 1, 0}))
	r.vec3(mgl32.TransformNormal(v, m), mgl32.TransformCoordinate(v.Mul(0.1), m))
}

func quaternions(t sl.Thread, a trial) {
	s, r := a.begin(t)
	p, q, v, c := s.vec4(0).Quat(), s.vec4(1).Quat(), s.vec4(2).Vec3(), s.F[12]/4+0.5
	unit := mgl32.QuatRotate(s.F[13], v.Normalize())
	for _, x := range [...]mgl32.Quat{
		unit, mgl32.QuatIdent(), p.Add(q), p.Sub(q), p.Mul(q), p.Scale(c), p.Conjugate(), p.Normalize(), mgl32.Quat{}.Normalize(), p.Inverse(),
		mgl32.QuatLerp(p, q, c), mgl32.QuatNlerp(p, q, c), mgl32.QuatSlerp(p, q, c), mgl32.QuatSlerp(p, p, c),
	} {
		r.floats(x.W, x.X(), x.Y(), x.Z())
	}
	r.floats(p.Len(), p.Norm(), p.Dot(q))
	r.vec3(unit.Rotate(v), p.Rotate(v))
	r.mat4(unit.Mat4(), p.Mat4())
}

func eachFunction[T sl.Floats](x, y T, c float32, keep func(...T)) {
	positive, half := sl.Offset(sl.Abs(x), 0.1), sl.Scale(x, 0.5)
	keep(sl.Splat[T](c), sl.Add(x, y), sl.Sub(x, y), sl.Mul(x, y), sl.Div(y, positive), sl.Min(x, y), sl.Max(x, y), sl.Clamp(x, -1, 0.5), sl.Mix(x, y, c))
	keep(sl.Step(c, x), sl.Smoothstep(-1, 1, x), sl.Smoothstep(1, 0, x), sl.Sign(x), sl.Floor(x), sl.Ceil(x), sl.Round(x), sl.Fract(x), sl.Mod(x, 0.75))
	keep(sl.Sqrt(positive), sl.InvSqrt(positive), sl.Pow(positive, c), sl.Exp(x), sl.Exp2(x), sl.Log(positive), sl.Log2(positive), sl.Tanh(sl.Scale(x, 40*c)))
	keep(sl.Sin(x), sl.Cos(x), sl.Tan(half), sl.Asin(half), sl.Acos(half), sl.Atan(x), sl.Atan2(y, x))
	keep(sl.Splat[T](sl.Dot(x, y)), sl.Splat[T](sl.Distance(x, y)), sl.Reflect(x, y), sl.Refract(half, y, 1.3))
}

func slMaths(t sl.Thread, a trial) {
	s, r := a.begin(t)
	eachFunction(s.F[0], s.F[1], s.F[2], r.floats)
	eachFunction(s.vec4(1).Vec3(), s.vec4(2).Vec3(), s.F[3], r.vec3)
	r.vec2(sl.Rotate(s.vec4(3).Vec2(), s.F[0]))
}

func slPacking(t sl.Thread, a trial) {
	s, r := a.begin(t)
	color := sl.Abs(s.vec4(0).Vec3().Mul(s.F[4] * s.F[5] / 8))
	r.vec3(sl.ToSRGB(color), sl.FromSRGB(color))
	r.vec4(sl.UnpackBytes(s.A))
	r.vec2(sl.UnpackHalves(sl.PackHalves(s.vec4(1).Vec2())))
	put(r, sl.PackBytes(sl.UnpackBytes(s.B)), sl.PackBytes(mgl32.Vec4{-1, 2, 0.2, 1}), sl.PackHalves(mgl32.Vec2{float32(s.A & 63), -0.5}))
}

func slRandom(t sl.Thread, a trial) {
	s, r := a.begin(t)
	random := sl.NewRand(t.X, s.A)
	put(r, sl.Hash(s.B), random.Uint32(), math.Float32bits(random.Float32()))
	r.floats(random.Between(-3, 5), random.Normal())
	r.vec3(random.Direction())
	p := s.vec4(0).Vec3().Mul(5)
	r.floats(sl.Noise2(p.Vec2()), sl.Noise3(p), sl.FractalNoise(p, 4))
}

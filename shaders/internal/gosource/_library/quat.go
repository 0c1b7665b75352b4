package mgl32

import "math"

type Quat struct {
	W float32
	V Vec3
}

func QuatIdent() Quat { return Quat{W: 1} }

func QuatRotate(angle float32, axis Vec3) Quat {
	sin, cos := sincos(angle / 2)
	return Quat{W: cos, V: axis.Mul(sin)}
}

func (q Quat) vec4() Vec4           { return q.V.Vec4(q.W) }
func (q Quat) X() float32           { return q.V[0] }
func (q Quat) Y() float32           { return q.V[1] }
func (q Quat) Z() float32           { return q.V[2] }
func (q Quat) Add(r Quat) Quat      { return q.vec4().Add(r.vec4()).Quat() }
func (q Quat) Sub(r Quat) Quat      { return q.vec4().Sub(r.vec4()).Quat() }
func (q Quat) Scale(c float32) Quat { return q.vec4().Mul(c).Quat() }
func (q Quat) Dot(r Quat) float32   { return q.vec4().Dot(r.vec4()) }
func (q Quat) Len() float32         { return q.vec4().Len() }
func (q Quat) Norm() float32        { return q.Len() }
func (q Quat) Conjugate() Quat      { return Quat{q.W, q.V.Mul(-1)} }
func (q Quat) Inverse() Quat        { return q.Conjugate().Scale(1 / q.Dot(q)) }

func (q Quat) Mul(r Quat) Quat {
	return Quat{q.W*r.W - q.V.Dot(r.V), q.V.Cross(r.V).Add(r.V.Mul(q.W)).Add(q.V.Mul(r.W))}
}

func (q Quat) Normalize() Quat {
	square := q.Dot(q)
	switch {
	case square == 0:
		return QuatIdent()
	case square > math.MaxFloat32:
		// The host divides by the largest float32. Its reciprocal is subnormal, so that takes two steps.
		return q.Scale(0x1p-64).Scale(0x1p-64)
	}
	return q.Scale(inverseSqrt(square))
}

func (q Quat) Rotate(v Vec3) Vec3 {
	twice := q.V.Cross(v).Mul(2)
	return v.Add(twice.Mul(q.W)).Add(q.V.Cross(twice))
}

func (q Quat) Mat4() Mat4 {
	twice := q.V.Mul(2)
	products := twice.OuterProd3(q.V)
	m := products.Add(skew(twice.Mul(q.W), 0))
	xx, yy, zz := products.Diag().Elem()
	m[0], m[4], m[8] = 1-yy-zz, 1-xx-zz, 1-xx-yy
	return m.Mat4()
}

func QuatLerp(q, r Quat, t float32) Quat  { return q.Add(r.Sub(q).Scale(t)) }
func QuatNlerp(q, r Quat, t float32) Quat { return QuatLerp(q, r, t).Normalize() }

// QuatSlerp can take the long way round, as the host's does.
func QuatSlerp(q, r Quat, t float32) Quat {
	q, r = q.Normalize(), r.Normalize()
	cosine := q.Dot(r)
	if cosine > 0.9995 {
		return QuatNlerp(q, r, t)
	}
	cosine = Clamp(cosine, -1, 1)
	sideways := r.Sub(q.Scale(cosine)).Normalize()
	sin, cos := sincos(t * float32(math.Acos(float64(cosine))))
	return q.Scale(cos).Add(sideways.Scale(sin))
}

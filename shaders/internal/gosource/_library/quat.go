package mgl32

type Quat struct {
	W float32
	V Vec3
}

func QuatIdent() Quat                          { return Quat{W: 1} }
func QuatRotate(angle float32, axis Vec3) Quat { return Quat{cos(angle / 2), axis.Mul(sin(angle / 2))} }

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
	return Quat{q.W*r.W - q.V.Dot(r.V), r.V.Mul(q.W).Add(q.V.Mul(r.W)).Add(q.V.Cross(r.V))}
}

func (q Quat) Normalize() Quat {
	if q.Dot(q) == 0 {
		return QuatIdent()
	}
	return q.vec4().Normalize().Quat()
}

func (q Quat) Rotate(v Vec3) Vec3 {
	twice := q.V.Cross(v).Mul(2)
	return v.Add(twice.Mul(q.W)).Add(q.V.Cross(twice))
}

func (q Quat) Mat4() Mat4 {
	return Mat3FromCols(q.Rotate(Vec3{1, 0, 0}), q.Rotate(Vec3{0, 1, 0}), q.Rotate(Vec3{0, 0, 1})).Mat4()
}

func QuatLerp(q, r Quat, t float32) Quat  { return q.Add(r.Sub(q).Scale(t)) }
func QuatNlerp(q, r Quat, t float32) Quat { return QuatLerp(q, r, t).Normalize() }

// QuatSlerp can take the long way round, as the host's does.
func QuatSlerp(q, r Quat, t float32) Quat {
	q, r = q.Normalize(), r.Normalize()
	cosine := max(q.Dot(r), -1)
	if cosine > 0.9995 {
		return QuatNlerp(q, r, t)
	}
	sideways, angle := r.Sub(q.Scale(cosine)).Normalize(), t*acos(cosine)
	return q.Scale(cos(angle)).Add(sideways.Scale(sin(angle)))
}

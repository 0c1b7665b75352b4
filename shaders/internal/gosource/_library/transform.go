package mgl32

func Rotate2D(a float32) Mat2  { return Mat2{cos(a), sin(a), -sin(a), cos(a)} }
func Rotate3DX(a float32) Mat3 { return Mat3{1, 0, 0, 0, cos(a), sin(a), 0, -sin(a), cos(a)} }
func Rotate3DY(a float32) Mat3 { return Mat3{cos(a), 0, -sin(a), 0, 1, 0, sin(a), 0, cos(a)} }
func Rotate3DZ(a float32) Mat3 { return Rotate2D(a).Mat3() }

func HomogRotate2D(a float32) Mat3            { return Rotate3DZ(a) }
func HomogRotate3DX(a float32) Mat4           { return Rotate3DX(a).Mat4() }
func HomogRotate3DY(a float32) Mat4           { return Rotate3DY(a).Mat4() }
func HomogRotate3DZ(a float32) Mat4           { return Rotate3DZ(a).Mat4() }
func HomogRotate3D(a float32, axis Vec3) Mat4 { return QuatRotate(a, axis).Mat4() }

func Translate2D(x, y float32) Mat3    { return Mat3{0: 1, 4: 1, 6: x, y, 1} }
func Translate3D(x, y, z float32) Mat4 { return Mat4{0: 1, 5: 1, 10: 1, 12: x, y, z, 1} }
func Scale2D(x, y float32) Mat3        { return Diag3(Vec3{x, y, 1}) }
func Scale3D(x, y, z float32) Mat4     { return Diag4(Vec4{x, y, z, 1}) }

func Mat4Normal(m Mat4) Mat3              { return m.Inv().Transpose().Mat3() }
func TransformNormal(v Vec3, m Mat4) Vec3 { return m.Mat3().Mul3x1(v) }

func TransformCoordinate(v Vec3, m Mat4) Vec3 {
	p := m.Mul4x1(v.Vec4(1))
	return p.Vec3().Mul(1 / p[3])
}

func LookAtV(eye, target, up Vec3) Mat4 {
	back := eye.Sub(target).Normalize()
	right := up.Cross(back).Normalize()
	return Mat3FromRows(right, back.Cross(right), back).Mat4().Mul4(Translate3D(eye.Mul(-1).Elem()))
}

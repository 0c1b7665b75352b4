package mgl32

func Rotate2D(a float32) Mat2 {
	sin, cos := sincos(a)
	return Mat2{cos, sin, -sin, cos}
}

func Rotate3DX(a float32) Mat3 {
	r := Rotate2D(a)
	return Mat3{0: 1, 4: r[0], r[1], 7: r[2], r[3]}
}

func Rotate3DY(a float32) Mat3 {
	r := Rotate2D(a)
	return Mat3{0: r[0], 2: r[2], 4: 1, 6: r[1], 8: r[3]}
}

func Rotate3DZ(a float32) Mat3 { return Rotate2D(a).Mat3() }

func HomogRotate2D(a float32) Mat3  { return Rotate3DZ(a) }
func HomogRotate3DX(a float32) Mat4 { return Rotate3DX(a).Mat4() }
func HomogRotate3DY(a float32) Mat4 { return Rotate3DY(a).Mat4() }
func HomogRotate3DZ(a float32) Mat4 { return Rotate3DZ(a).Mat4() }

// HomogRotate3D is Rodrigues' formula. Like the host's, it does not normalize the axis.
func HomogRotate3D(a float32, axis Vec3) Mat4 {
	sin, cos := sincos(a)
	return axis.OuterProd3(axis).Mul(1 - cos).Add(skew(axis.Mul(sin), cos)).Mat4()
}

// skew returns the matrix that takes the cross product with v, with a number along its diagonal.
func skew(v Vec3, diagonal float32) Mat3 {
	return Mat3{diagonal, v[2], -v[1], -v[2], diagonal, v[0], v[1], -v[0], diagonal}
}

func Translate2D(x, y float32) Mat3    { return Mat3{0: 1, 4: 1, 6: x, y, 1} }
func Translate3D(x, y, z float32) Mat4 { return Mat4{0: 1, 5: 1, 10: 1, 12: x, y, z, 1} }
func Scale2D(x, y float32) Mat3        { return Diag3(Vec3{x, y, 1}) }
func Scale3D(x, y, z float32) Mat4     { return Diag4(Vec4{x, y, z, 1}) }

func Mat4Normal(m Mat4) Mat3              { return m.Inv().Transpose().Mat3() }
func TransformNormal(v Vec3, m Mat4) Vec3 { return m.Mul4x1(v.Vec4(0)).Vec3() }

func TransformCoordinate(v Vec3, m Mat4) Vec3 {
	p := m.Mul4x1(v.Vec4(1))
	return p.Vec3().Mul(1 / p[3])
}

func LookAtV(eye, target, up Vec3) Mat4 {
	back := eye.Sub(target).Normalize()
	right := up.Normalize().Cross(back).Normalize()
	return Mat3FromRows(right, back.Cross(right), back).Mat4().Mul4(Translate3D(eye.Mul(-1).Elem()))
}

package mgl32

type (
	Mat2 [4]float32
	Mat3 [9]float32
	Mat4 [16]float32
)

func (m Mat2) Add(n Mat2) Mat2
func (m Mat2) Sub(n Mat2) Mat2
func (m Mat2) Mul(c float32) Mat2
func (m Mat2) Abs() Mat2
func (m Mat2) At(row, col int) float32      { return m[2*col+row] }
func (m *Mat2) Set(row, col int, x float32) { m[2*col+row] = x }
func (m Mat2) Col(i int) Vec2               { return Vec2{m[2*i], m[2*i+1]} }
func (m Mat2) Row(i int) Vec2               { return Vec2{m[i], m[i+2]} }
func (m *Mat2) SetCol(i int, v Vec2)        { m[2*i], m[2*i+1] = v.Elem() }
func (m *Mat2) SetRow(i int, v Vec2)        { m[i], m[i+2] = v.Elem() }
func (m Mat2) Cols() (a, b Vec2)            { return Vec2{m[0], m[1]}, Vec2{m[2], m[3]} }
func (m Mat2) Rows() (a, b Vec2)            { return m.Transpose().Cols() }
func (m Mat2) Diag() Vec2                   { return Vec2{m[0], m[3]} }
func (m Mat2) Trace() float32               { return m[0] + m[3] }
func (m Mat2) Transpose() Mat2              { return Mat2{m[0], m[2], m[1], m[3]} }
func Ident2() Mat2                          { return Diag2(Vec2{1, 1}) }
func Diag2(v Vec2) Mat2                     { return Mat2{0: v[0], 3: v[1]} }
func Mat2FromCols(a, b Vec2) Mat2           { return Mat2{a[0], a[1], b[0], b[1]} }
func Mat2FromRows(a, b Vec2) Mat2           { return Mat2FromCols(a, b).Transpose() }
func (v Vec2) OuterProd2(w Vec2) Mat2       { return Mat2FromCols(v.Mul(w[0]), v.Mul(w[1])) }

func (m Mat2) Mul2x1(v Vec2) Vec2 {
	a, b := m.Cols()
	return a.Mul(v[0]).Add(b.Mul(v[1]))
}

func (m Mat2) Mul2(n Mat2) Mat2 {
	a, b := n.Cols()
	return Mat2FromCols(m.Mul2x1(a), m.Mul2x1(b))
}

func (m Mat3) Add(n Mat3) Mat3
func (m Mat3) Sub(n Mat3) Mat3
func (m Mat3) Mul(c float32) Mat3
func (m Mat3) Abs() Mat3
func (m Mat3) At(row, col int) float32      { return m[3*col+row] }
func (m *Mat3) Set(row, col int, x float32) { m[3*col+row] = x }
func (m Mat3) Col(i int) Vec3               { return Vec3{m[3*i], m[3*i+1], m[3*i+2]} }
func (m Mat3) Row(i int) Vec3               { return Vec3{m[i], m[i+3], m[i+6]} }
func (m *Mat3) SetCol(i int, v Vec3)        { m[3*i], m[3*i+1], m[3*i+2] = v.Elem() }
func (m *Mat3) SetRow(i int, v Vec3)        { m[i], m[i+3], m[i+6] = v.Elem() }
func (m Mat3) Cols() (a, b, c Vec3) {
	return Vec3{m[0], m[1], m[2]}, Vec3{m[3], m[4], m[5]}, Vec3{m[6], m[7], m[8]}
}
func (m Mat3) Rows() (a, b, c Vec3) { return m.Transpose().Cols() }
func (m Mat3) Diag() Vec3           { return Vec3{m[0], m[4], m[8]} }
func (m Mat3) Trace() float32       { return m[0] + m[4] + m[8] }
func (m Mat3) Transpose() Mat3      { return Mat3{m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]} }
func Ident3() Mat3                  { return Diag3(Vec3{1, 1, 1}) }
func Diag3(v Vec3) Mat3             { return Mat3{0: v[0], 4: v[1], 8: v[2]} }
func Mat3FromCols(a, b, c Vec3) Mat3 {
	return Mat3{a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2]}
}
func Mat3FromRows(a, b, c Vec3) Mat3  { return Mat3FromCols(a, b, c).Transpose() }
func (v Vec3) OuterProd3(w Vec3) Mat3 { return Mat3FromCols(v.Mul(w[0]), v.Mul(w[1]), v.Mul(w[2])) }

func (m Mat3) Mul3x1(v Vec3) Vec3 {
	a, b, c := m.Cols()
	return a.Mul(v[0]).Add(b.Mul(v[1])).Add(c.Mul(v[2]))
}

func (m Mat3) Mul3(n Mat3) Mat3 {
	a, b, c := n.Cols()
	return Mat3FromCols(m.Mul3x1(a), m.Mul3x1(b), m.Mul3x1(c))
}

func (m Mat4) Add(n Mat4) Mat4
func (m Mat4) Sub(n Mat4) Mat4
func (m Mat4) Mul(c float32) Mat4
func (m Mat4) Abs() Mat4
func (m Mat4) At(row, col int) float32      { return m[4*col+row] }
func (m *Mat4) Set(row, col int, x float32) { m[4*col+row] = x }
func (m Mat4) Col(i int) Vec4               { return Vec4{m[4*i], m[4*i+1], m[4*i+2], m[4*i+3]} }
func (m Mat4) Row(i int) Vec4               { return Vec4{m[i], m[i+4], m[i+8], m[i+12]} }
func (m *Mat4) SetCol(i int, v Vec4)        { m[4*i], m[4*i+1], m[4*i+2], m[4*i+3] = v.Elem() }
func (m *Mat4) SetRow(i int, v Vec4)        { m[i], m[i+4], m[i+8], m[i+12] = v.Elem() }
func (m Mat4) Cols() (a, b, c, d Vec4) {
	return Vec4{m[0], m[1], m[2], m[3]}, Vec4{m[4], m[5], m[6], m[7]}, Vec4{m[8], m[9], m[10], m[11]}, Vec4{m[12], m[13], m[14], m[15]}
}
func (m Mat4) Rows() (a, b, c, d Vec4) { return m.Transpose().Cols() }
func (m Mat4) Diag() Vec4              { return Vec4{m[0], m[5], m[10], m[15]} }
func (m Mat4) Trace() float32          { return m[0] + m[5] + m[10] + m[15] }
func (m Mat4) Transpose() Mat4 {
	return Mat4{m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14], m[3], m[7], m[11], m[15]}
}
func Ident4() Mat4      { return Diag4(Vec4{1, 1, 1, 1}) }
func Diag4(v Vec4) Mat4 { return Mat4{0: v[0], 5: v[1], 10: v[2], 15: v[3]} }
func Mat4FromCols(a, b, c, d Vec4) Mat4 {
	return Mat4{a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], c[0], c[1], c[2], c[3], d[0], d[1], d[2], d[3]}
}
func Mat4FromRows(a, b, c, d Vec4) Mat4 { return Mat4FromCols(a, b, c, d).Transpose() }
func (v Vec4) OuterProd4(w Vec4) Mat4 {
	return Mat4FromCols(v.Mul(w[0]), v.Mul(w[1]), v.Mul(w[2]), v.Mul(w[3]))
}

func (m Mat4) Mul4x1(v Vec4) Vec4 {
	a, b, c, d := m.Cols()
	return a.Mul(v[0]).Add(b.Mul(v[1])).Add(c.Mul(v[2])).Add(d.Mul(v[3]))
}

func (m Mat4) Mul4(n Mat4) Mat4 {
	a, b, c, d := n.Cols()
	return Mat4FromCols(m.Mul4x1(a), m.Mul4x1(b), m.Mul4x1(c), m.Mul4x1(d))
}

func (m Mat2) Mat3() Mat3 { return Mat3{m[0], m[1], 0, m[2], m[3], 0, 0, 0, 1} }
func (m Mat2) Mat4() Mat4 { return m.Mat3().Mat4() }
func (m Mat3) Mat2() Mat2 { return Mat2{m[0], m[1], m[3], m[4]} }
func (m Mat3) Mat4() Mat4 {
	return Mat4{m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6], m[7], m[8], 0, 0, 0, 0, 1}
}
func (m Mat4) Mat2() Mat2 { return m.Mat3().Mat2() }
func (m Mat4) Mat3() Mat3 { return Mat3{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]} }

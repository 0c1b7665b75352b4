package mgl32

// A determinant decides whether an inverse is zero or huge. So that it rounds as the host's does,
// it is the sum of the same products, in the same order, and none is fused into the sum.

func (m Mat2) Det() float32 { return float32(m[0]*m[3]) - float32(m[1]*m[2]) }

// Det is the rule of Sarrus.
func (m Mat3) Det() float32 {
	a, b, c := m.Cols()
	falling := product(a[0], b[1], c[2]) + product(b[0], c[1], a[2]) + product(c[0], a[1], b[2])
	return falling - product(c[0], b[1], a[2]) - product(b[0], a[1], c[2]) - product(a[0], c[1], b[2])
}

func product(x, y, z float32) float32 { return float32(x * y * z) }

// Det is Leibniz's formula, with the permutations in lexicographic order.
func (m Mat4) Det() float32 {
	a, b, c, d := m.Rows()
	sum := addPermutations(0, a[0], b, c, d)
	sum = addPermutations(sum, -b[0], a, c, d)
	sum = addPermutations(sum, c[0], a, b, d)
	return addPermutations(sum, -d[0], a, b, c)
}

// addPermutations adds the six terms that begin with an element of the first column, and go on in the other three rows.
func addPermutations(sum, first float32, a, b, c Vec4) float32 {
	withA, withB, withC := first*a[1], first*b[1], first*c[1]
	sum = sum + product(withA, b[2], c[3]) - product(withA, c[2], b[3])
	sum = sum - product(withB, a[2], c[3]) + product(withB, c[2], a[3])
	return sum + product(withC, a[2], b[3]) - product(withC, b[2], a[3])
}

// isSingular has the host's threshold, which is the square of its default Epsilon.
func isSingular(det float32) bool { return Abs(det) < 1e-20 }

func (m Mat2) Inv() Mat2 {
	det := m.Det()
	if isSingular(det) {
		return Mat2{}
	}
	return Mat2{m[3], -m[1], -m[2], m[0]}.Mul(1 / det)
}

func (m Mat3) Inv() Mat3 {
	det := m.Det()
	if isSingular(det) {
		return Mat3{}
	}
	a, b, c := m.Cols()
	return Mat3FromRows(b.Cross(c), c.Cross(a), a.Cross(b)).Mul(1 / det)
}

func (m Mat4) Inv() Mat4 {
	det := m.Det()
	if isSingular(det) {
		return Mat4{}
	}
	a, b, c, d := m.Cols()
	ab, abLast := minors(a, b)
	cd, cdLast := minors(c, d)
	adjugate := Mat4FromRows(across(b, cd, cdLast), across(a, cd, cdLast).Mul(-1), across(d, ab, abLast), across(c, ab, abLast).Mul(-1))
	return adjugate.Mul(1 / det)
}

// minors returns the six 2x2 determinants of two columns: those without the last row, and those with it.
func minors(a, b Vec4) (without, with Vec3) {
	return a.Vec3().Cross(b.Vec3()), a.Vec3().Mul(b[3]).Sub(b.Vec3().Mul(a[3]))
}

// across returns the vector at right angles to column c and to the two with these minors.
func across(c Vec4, without, with Vec3) Vec4 {
	return c.Vec3().Cross(with).Add(without.Mul(c[3])).Vec4(-c.Vec3().Dot(without))
}

package meshlet

// attributeRadiusSquared is the most that wrong attributes can add to a face's error: no point of it is further
// than this from a corner, where they are right.
func attributeRadiusSquared(f *face) float64 { return f.longestEdgeSquared() / 3 }

// A shading is a normal and a colour, in units of their tolerances.
type shading [7]float32

// Smaller differences than these, in any one number, may spread over any distance.
const (
	normalTolerance = 0.15
	colorTolerance  = 0.05
)

func (m *mesh) shading(v uint32) (s shading) {
	if m.Normals != nil {
		for i, x := range &m.Normals[v] {
			s[i] = x * (1 / normalTolerance)
		}
	}
	if m.Colors != nil {
		for i, x := range &m.Colors[v] {
			s[3+i] = x * (1 / colorTolerance)
		}
	}
	return s
}

func (m *mesh) interpolateShading(corners [3]uint32, at sample) shading {
	a, b, c := m.shading(corners[0]), m.shading(corners[1]), m.shading(corners[2])
	for i := range a {
		a[i] += float32(at.s)*(b[i]-a[i]) + float32(at.t)*(c[i]-a[i])
	}
	return a
}

// shadingErrorSquared compares the normal and colour of v with a triangle's at (s, t). Times a size, it is a distance.
func (m *mesh) shadingErrorSquared(v uint32, corners [3]uint32, s, t float64) (sum float64) {
	if m.Normals != nil {
		normals := faceOf(m.Normals, corners)
		sum += normalWeight * normalWeight * normals.at(s, t).unit().sub(vecOf(m.Normals[v]).unit()).lengthSquared()
	}
	if m.Colors != nil {
		a, b, c := &m.Colors[corners[0]], &m.Colors[corners[1]], &m.Colors[corners[2]]
		for i, want := range &m.Colors[v] {
			difference := float64(a[i]-want) + s*float64(b[i]-a[i]) + t*float64(c[i]-a[i])
			sum += colorWeight * colorWeight * difference * difference
		}
	}
	return sum
}

// slideSquared is how far from (s, t) a face has the texture coordinates of v. It solves by damped least squares,
// since a mapping into a palette has one dimension or none.
func (m *mesh) slideSquared(v uint32, corners [3]uint32, f *face, s, t float64) (worst float64) {
	for _, uvs := range &m.UVs {
		if uvs == nil {
			continue
		}
		u1, v1 := uvDifference(uvs[corners[1]], uvs[corners[0]])
		u2, v2 := uvDifference(uvs[corners[2]], uvs[corners[0]])
		du, dv := uvDifference(uvs[v], uvs[corners[0]])
		du -= s*u1 + t*u2
		dv -= s*v1 + t*v2

		e11, e12, e22 := u1*u1+v1*v1, u1*u2+v1*v2, u2*u2+v2*v2
		damping := 1e-6*(e11+e22) + sameValueSquared
		e11 += damping
		e22 += damping
		along1, along2 := du*u1+dv*v1, du*u2+dv*v2
		slide := f.at(e22*along1-e12*along2, e11*along2-e12*along1).sub(f[0])
		determinant := e11*e22 - e12*e12
		worst = max(worst, slide.lengthSquared()/(determinant*determinant))
	}
	return worst
}

package meshlet

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Attributes count towards the error as distances. For texture coordinates that is how far the texture slides over
// the surface. For normals and colours it is their change, times the size of the triangles that showed it, times these.
const (
	normalWeight = 0.25
	colorWeight  = 2
)

const (
	sameNormalSquared = 1e-6
	samePaintSquared  = 1e-12
	// creaseSquared is the squared distance between normals 35° apart. Below that, as between the facets of a
	// flat-shaded curve, a difference of normals is not a seam.
	creaseSquared = 0.36
)

// attributeRadiusSquared is the most that wrong attributes can add to a face's error: no point of it is further
// than this from a corner, where they are right.
func attributeRadiusSquared(f *face) float64 { return f.longestEdgeSquared() / 3 }

func (m *mesh) normalDistanceSquared(a, b uint32) float64 {
	if m.Normals == nil {
		return 0
	}
	return vecOf(m.Normals[a]).sub(vecOf(m.Normals[b])).lengthSquared()
}

func (m *mesh) colorDistanceSquared(a, b uint32) float64 {
	if m.Colors == nil {
		return 0
	}
	return float64(m.Colors[a].Sub(m.Colors[b]).LenSqr())
}

func (m *mesh) uvDistanceSquared(a, b uint32) (sum float64) {
	for _, uvs := range &m.UVs {
		if uvs != nil {
			du, dv := uvDifference(uvs[a], uvs[b])
			sum += du*du + dv*dv
		}
	}
	return sum
}

func uvDifference(a, b mgl32.Vec2) (du, dv float64) {
	return float64(a[0] - b[0]), float64(a[1] - b[1])
}

// samePaint reports whether two vertices agree in all but their normals.
func (m *mesh) samePaint(a, b uint32) bool {
	mirrored := m.Tangents != nil && m.Tangents[a][3] != m.Tangents[b][3]
	return !mirrored && m.uvDistanceSquared(a, b)+m.colorDistanceSquared(a, b) < samePaintSquared
}

// continuous reports whether no seam runs between two wedges of one point.
func (m *mesh) continuous(a, b uint32) bool {
	return a == b || m.normalDistanceSquared(a, b) < creaseSquared && m.samePaint(a, b)
}

// attributeScales turn differences of attributes into distances, on average over a group.
type attributeScales struct {
	uv            [2]float64
	normal, color float64
}

func (m *mesh) attributeScales(triangles []triangle) attributeScales {
	var edgesSquared, area, areaSquared float64
	var uvEdgesSquared [2]float64
	for i := range triangles {
		t := &triangles[i]
		f := m.face(t)
		faceArea := f.area()
		area += faceArea
		areaSquared += faceArea * faceArea
		edgesSquared += f[1].sub(f[0]).lengthSquared() + f[2].sub(f[0]).lengthSquared()
		for set, uvs := range &m.UVs {
			if uvs != nil {
				uvEdgesSquared[set] += float64(uvs[t.corners[1]].Sub(uvs[t.corners[0]]).LenSqr())
				uvEdgesSquared[set] += float64(uvs[t.corners[2]].Sub(uvs[t.corners[0]]).LenSqr())
			}
		}
	}

	var scales attributeScales
	if area > 0 {
		size := math.Sqrt(2 * areaSquared / area)
		scales.normal = normalWeight * size
		scales.color = colorWeight * size
	}
	for set, sum := range uvEdgesSquared {
		if sum > 0 {
			scales.uv[set] = math.Sqrt(edgesSquared / sum)
		}
	}
	return scales
}

// appendChannels appends the numbers of a vertex's attributes, as distances.
func (m *mesh) appendChannels(channels []channel, v uint32, scales *attributeScales) []channel {
	add := func(values []float32, scale float64) {
		for _, value := range values {
			channels = append(channels, channel{value: float64(value) * scale})
		}
	}
	if m.Normals != nil {
		add(m.Normals[v][:], scales.normal)
	}
	if m.Colors != nil {
		add(m.Colors[v][:], scales.color)
	}
	for set, uvs := range &m.UVs {
		if scales.uv[set] > 0 {
			add(uvs[v][:], scales.uv[set])
		}
	}
	return channels
}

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
		damping := 1e-6*(e11+e22) + samePaintSquared
		e11 += damping
		e22 += damping
		along1, along2 := du*u1+dv*v1, du*u2+dv*v2
		slide := f.at(e22*along1-e12*along2, e11*along2-e12*along1).sub(f[0])
		determinant := e11*e22 - e12*e12
		worst = max(worst, slide.lengthSquared()/(determinant*determinant))
	}
	return worst
}

// saturate returns at most limit, also for a NaN.
func saturate(x, limit float64) float64 {
	if x < limit {
		return x
	}
	return limit
}

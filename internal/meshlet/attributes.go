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
	sameValueSquared  = 1e-12
	// creaseSquared is the squared distance between normals 35° apart. Below that, as between the facets of a
	// flat-shaded curve, a difference of normals is not a seam.
	creaseSquared = 0.36
)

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

// sameUVsAndColor reports whether two vertices agree in all but their normals.
func (m *mesh) sameUVsAndColor(a, b uint32) bool {
	mirrored := m.Tangents != nil && m.Tangents[a][3] != m.Tangents[b][3]
	return !mirrored && m.uvDistanceSquared(a, b)+m.colorDistanceSquared(a, b) < sameValueSquared
}

// continuous reports whether no seam runs between two wedges of one point.
func (m *mesh) continuous(a, b uint32) bool {
	return a == b || m.normalDistanceSquared(a, b) < creaseSquared && m.sameUVsAndColor(a, b)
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

// atMost is min, but gives limit for a NaN.
func atMost(x, limit float64) float64 {
	if x < limit {
		return x
	}
	return limit
}

package meshlet

import "math"

const (
	// weldTolerance is a few ULPs, as a share of a position's length. It closes the seam between sin(0) and sin(2π).
	weldTolerance = 1.0 / (1 << 21)
	// maxWedgeSearch keeps welding linear where thousands of wedges share a point.
	maxWedgeSearch = 32
)

// weldPoints gives equal positions one point.
func (m *mesh) weldPoints() {
	m.pointOf = make([]uint32, len(m.Positions))
	points := make(map[[3]uint32]uint32, len(m.Positions))
	for v, p := range m.Positions {
		// Adding zero makes -0 into 0.
		key := [3]uint32{math.Float32bits(p[0] + 0), math.Float32bits(p[1] + 0), math.Float32bits(p[2] + 0)}
		point, found := points[key]
		if !found {
			point = uint32(v)
			points[key] = point
		}
		m.pointOf[v] = point
	}
}

// weldBorders joins the points of open edges that differ by a rounding error. It leaves other points alone: far from
// the origin true neighbours are as close, and to move them in one level only would crack the surface.
func (m *mesh) weldBorders() {
	// Round a closed fan each neighbour comes twice, and cancels out.
	unpaired := make([]uint32, len(m.Positions))
	for i := range m.triangles {
		points := m.points(&m.triangles[i])
		for k, point := range points {
			unpaired[point] ^= points[following[k]] ^ points[preceding[k]]
		}
	}
	var border []uint32
	var positions []vec
	for point, neighbours := range unpaired {
		if neighbours != 0 {
			border = append(border, uint32(point))
			positions = append(positions, m.position(uint32(point)))
		}
	}

	tree := newPointBVH(positions)
	for i, p := range positions {
		toleranceSquared := weldTolerance * weldTolerance * p.lengthSquared()
		tree.search(p, int32(i), func(other int32) float64 {
			// Only a point that stays is joined, so that no chain of them moves further than the tolerance.
			stays := int(other) < i && m.pointOf[border[other]] == border[other]
			if stays && positions[other].sub(p).lengthSquared() <= toleranceSquared {
				m.pointOf[border[i]] = border[other]
				return 0
			}
			return toleranceSquared
		})
	}
	for v, point := range m.pointOf {
		m.pointOf[v] = m.pointOf[point]
	}
}

// weldWedges gives the vertices of a point that have equal attributes one wedge.
func (m *mesh) weldWedges() {
	m.wedgeOf = make([]uint32, len(m.Positions))
	// Each point's wedges form a ring.
	next := make([]uint32, len(m.Positions))
	for i, point := range m.pointOf {
		v := uint32(i)
		next[v] = v
		m.wedgeOf[v] = v
		if v == point {
			continue
		}
		m.wedgeOf[v] = m.findWedge(v, next)
		if m.wedgeOf[v] == v {
			next[v], next[point] = next[point], v
		}
	}
}

// findWedge returns an earlier vertex of v's point that has the same attributes, or else v.
func (m *mesh) findWedge(v uint32, next []uint32) uint32 {
	wedge := m.pointOf[v]
	for range maxWedgeSearch {
		if m.normalDistanceSquared(v, wedge) < sameNormalSquared && m.samePaint(v, wedge) {
			return wedge
		}
		wedge = next[wedge]
		if wedge == m.pointOf[v] {
			break
		}
	}
	return v
}

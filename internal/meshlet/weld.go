package meshlet

import (
	"cmp"
	"math"
	"slices"
)

const (
	// weldTolerance is a few ULPs, as a share of a position's length. It closes the seam between sin(0) and sin(2π).
	weldTolerance = 1.0 / (1 << 21)
	// maxWeldSearch keeps welding linear where thousands of vertices crowd together.
	maxWeldSearch = 32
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

// A borderPoint is on an open edge.
type borderPoint struct {
	point uint32
	// depth is along a direction with which no regular mesh lines up.
	depth float64
}

// borderPoints returns them in order of depth.
func (m *mesh) borderPoints() (border []borderPoint) {
	// Round a closed fan each neighbour comes twice, and cancels out.
	unpaired := make([]uint32, len(m.Positions))
	for i := range m.triangles {
		points := m.points(&m.triangles[i])
		for k, point := range points {
			unpaired[point] ^= points[nextCorner[k]] ^ points[previousCorner[k]]
		}
	}
	direction := vec{x: 1, y: math.Sqrt2, z: math.E}.unit()
	for i, neighbours := range unpaired {
		if neighbours != 0 {
			point := uint32(i)
			border = append(border, borderPoint{point: point, depth: m.position(point).dot(direction)})
		}
	}
	slices.SortFunc(border, func(a, b borderPoint) int { return cmp.Compare(a.depth, b.depth) })
	return border
}

// weldBorders joins the points of open edges that differ by a rounding error. It leaves other points alone: far from
// the origin true neighbours are as close, and to move them in one level only would crack the surface.
func (m *mesh) weldBorders() {
	border := m.borderPoints()
	for i, b := range border {
		position := m.position(b.point)
		tolerance := weldTolerance * position.length()
		for _, other := range slices.Backward(border[max(i-maxWeldSearch, 0):i]) {
			if b.depth-other.depth > tolerance {
				break
			}
			// A chain of joined points could move further than the tolerance.
			stays := m.pointOf[other.point] == other.point
			if stays && m.position(other.point).sub(position).length() <= tolerance {
				m.pointOf[b.point] = other.point
				break
			}
		}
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
	for v := range next {
		next[v] = uint32(v)
		m.wedgeOf[v] = uint32(v)
	}
	for i, point := range m.pointOf {
		v := uint32(i)
		if v == point {
			continue
		}
		m.wedgeOf[v] = m.findWedge(v, next)
		if m.wedgeOf[v] == v {
			next[v], next[point] = next[point], v
		}
	}
}

// findWedge returns a wedge of v's point that has the same attributes, or else v.
func (m *mesh) findWedge(v uint32, next []uint32) uint32 {
	wedge := m.pointOf[v]
	for range maxWeldSearch {
		if m.normalDistanceSquared(v, wedge) < sameNormalSquared && m.sameUVsAndColor(v, wedge) {
			return wedge
		}
		wedge = next[wedge]
		if wedge == m.pointOf[v] {
			break
		}
	}
	return v
}

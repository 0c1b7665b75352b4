package geom

import "math"

// A Box is solid, and can be turned. Its queries use the separating axis theorem.
type Box struct {
	Center, Half Vec
	// Rotation has unit columns, and no translation.
	Rotation Affine
}

func (b *Box) inscribed() Sphere {
	return Sphere{Center: b.Center, Radius: min(b.Half.X, b.Half.Y, b.Half.Z)}
}

// Valid reports that it has a size and a place.
func (b *Box) Valid() bool { return b.inscribed().Valid() && b.Extent().Finite() }

// Extent returns the half extents of the axis-aligned box around it.
func (b *Box) Extent() Vec { return b.Rotation.Extent(b.Half) }

func (b *Box) toLocal(v Vec) Vec {
	return b.Rotation.X.Mul(v.X).Add(b.Rotation.Y.Mul(v.Y)).Add(b.Rotation.Z.Mul(v.Z))
}

func (b *Box) localTriangle(t *Triangle) Triangle {
	return Triangle{A: b.toLocal(t.A.Sub(b.Center)), B: b.toLocal(t.B.Sub(b.Center)), C: b.toLocal(t.C.Sub(b.Center))}
}

var unitAxes = [3]Vec{{X: 1}, {Y: 1}, {Z: 1}}

// A slab is the range along a unit axis that the box's centre must be in to touch a triangle.
type slab struct {
	axis      Vec
	low, high float64
}

// maxSlabs counts the box's faces, the triangle's, and each pair of their edges.
const maxSlabs = 3 + 1 + 3*3

// appendSlabs adds those whose intersection is the Minkowski sum of the box and a triangle in its space.
func (b *Box) appendSlabs(slabs []slab, t *Triangle) []slab {
	add := func(axis Vec) {
		if axis.Dot(axis) < 1e-18 { // from parallel edges
			return
		}
		axis = axis.Unit()
		reach := axis.Abs().Dot(b.Half)
		p, q, r := t.A.Dot(axis), t.B.Dot(axis), t.C.Dot(axis)
		slabs = append(slabs, slab{axis: axis, low: min(p, q, r) - reach, high: max(p, q, r) + reach})
	}
	add(t.Normal())
	edges := [...]Vec{t.B.Sub(t.A).Unit(), t.C.Sub(t.B).Unit(), t.A.Sub(t.C).Unit()}
	for _, axis := range unitAxes {
		add(axis)
		for _, edge := range edges {
			add(axis.Cross(edge))
		}
	}
	return slabs
}

// penetration returns the shortest way out of the slabs from the origin. The depth is negative outside them.
func penetration(slabs []slab) (depth float64, normal Vec) {
	depth = Inf
	for _, s := range slabs {
		if s.high < depth {
			depth, normal = s.high, s.axis
		}
		if -s.low < depth {
			depth, normal = -s.low, s.axis.Mul(-1)
		}
	}
	return depth, normal
}

// enterSlabs returns where a ray from the origin is first in all of them, each narrowed by a margin, and the normal there.
func enterSlabs(slabs []slab, direction Vec, margin float64) (enter float64, normal Vec) {
	enter, exit := -Inf, Inf
	for _, s := range slabs {
		low, high := s.low+margin, s.high-margin
		speed := direction.Dot(s.axis)
		if speed == 0 {
			if low > 0 || high < 0 {
				return Inf, normal
			}
			continue
		}
		if from := min(low/speed, high/speed); from > enter {
			enter, normal = from, s.axis.Mul(-math.Copysign(1, speed))
		}
		exit = min(exit, max(low/speed, high/speed))
	}
	if !(max(enter, 0) <= exit) {
		return Inf, normal
	}
	return max(enter, 0), normal
}

// Sweep is as for a [Sphere], and also returns the normal of the contact.
func (b *Box) Sweep(t *Triangle, direction Vec, length float64) (distance float64, normal Vec) {
	var storage [maxSlabs]slab
	local := b.localTriangle(t)
	slabs := b.appendSlabs(storage[:0], &local)
	direction = b.toLocal(direction)
	inscribed := b.inscribed()
	depth, normal := penetration(slabs)
	if depth < 0 {
		distance, normal = enterSlabs(slabs, direction, 0)
	}
	// A graze never gets deeper than the tolerance.
	deeper, _ := enterSlabs(slabs, direction, inscribed.Tolerance())
	if depth > inscribed.Tolerance() && direction.Dot(normal) > -1e-6 || distance > length || deeper > length+inscribed.Radius {
		return Inf, Vec{}
	}
	return distance, b.Rotation.Direction(normal)
}

// Contact returns the point nearest to the centre of the part of a triangle that lies in the box, if any does.
func (b *Box) Contact(t *Triangle) (point Vec, touches bool) {
	const maxCorners = 3 + 6 // each face can add one
	var storage [2][maxCorners]Vec
	local := b.localTriangle(t)
	polygon := append(storage[0][:0], local.A, local.B, local.C)
	for _, axis := range unitAxes {
		limit := axis.Dot(b.Half) + 1e-9*(b.Half.Len()+b.Center.Len()) // so that the end of a sweep touches
		polygon = appendClipped(storage[1][:0], polygon, axis, limit)
		polygon = appendClipped(storage[0][:0], polygon, axis.Mul(-1), limit)
	}
	for i := range polygon {
		fan := Triangle{A: polygon[0], B: polygon[i], C: polygon[(i+1)%len(polygon)]}
		if p := fan.ClosestPoint(Vec{}); i == 0 || p.Dot(p) < point.Dot(point) {
			point = p
		}
	}
	return b.Center.Add(b.Rotation.Direction(point)), len(polygon) > 0
}

// appendClipped adds the part of a convex polygon that is no further than a limit along an axis (Sutherland-Hodgman).
func appendClipped(kept, polygon []Vec, axis Vec, limit float64) []Vec {
	for i, from := range polygon {
		to := polygon[(i+1)%len(polygon)]
		fromOver, toOver := from.Dot(axis)-limit, to.Dot(axis)-limit
		if fromOver <= 0 {
			kept = append(kept, from)
		}
		if fromOver*toOver < 0 {
			kept = append(kept, from.Add(to.Sub(from).Mul(fromOver/(fromOver-toOver))))
		}
	}
	return kept
}

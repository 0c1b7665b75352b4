package geom

import "math"

// Inf is the distance of a miss.
var Inf = math.Inf(1)

// EdgeTolerance is the share of its size by which a triangle is widened for rays, so that none slips between neighbours.
const EdgeTolerance = 1e-6

// A Triangle has two sides. A degenerate one is a line or a point to spheres, and nothing to rays.
type Triangle struct{ A, B, C Vec }

// Normal is a unit vector, or zero if the triangle has no area.
func (t *Triangle) Normal() Vec { return t.areaNormal().Unit() }

// areaNormal is the cross product of two edges, or zero for a degenerate triangle.
func (t *Triangle) areaNormal() Vec {
	u, v := t.B.Sub(t.A), t.C.Sub(t.A)
	if n := u.Cross(v); n.Dot(n) > 1e-20*u.Dot(u)*v.Dot(v) {
		return n
	}
	return Vec{}
}

// RayCast returns how far along a unit direction a ray hits it. It solves for the
// barycentric coordinates b and c by Cramer's rule, as the Möller-Trumbore test does.
func (t *Triangle) RayCast(origin, direction Vec) float64 {
	n := t.areaNormal()
	offset := origin.Sub(t.A)
	determinant := -direction.Dot(n)
	if determinant*determinant <= 1e-20*n.Dot(n) {
		return Inf
	}
	swept := offset.Cross(direction).Mul(1 / determinant)
	b := t.C.Sub(t.A).Dot(swept)
	c := -t.B.Sub(t.A).Dot(swept)
	distance := offset.Dot(n) / determinant
	if b >= -EdgeTolerance && c >= -EdgeTolerance && b+c <= 1+EdgeTolerance && distance >= 0 {
		return distance
	}
	return Inf
}

// projectsInside reports that a point is straight over or under the triangle.
func (t *Triangle) projectsInside(p, normal Vec) bool {
	within := func(from, to Vec) bool { return to.Sub(from).Cross(p.Sub(from)).Dot(normal) >= 0 }
	return normal != Vec{} && within(t.A, t.B) && within(t.B, t.C) && within(t.C, t.A)
}

// ClosestPoint returns its point that is nearest to another.
func (t *Triangle) ClosestPoint(p Vec) Vec {
	if n := t.areaNormal(); t.projectsInside(p, n) {
		return p.Sub(n.Mul(p.Sub(t.A).Dot(n) / n.Dot(n)))
	}
	best := closestOnSegment(t.A, t.B, p)
	for _, q := range [...]Vec{closestOnSegment(t.B, t.C, p), closestOnSegment(t.C, t.A, p)} {
		if q.Sub(p).Dot(q.Sub(p)) < best.Sub(p).Dot(best.Sub(p)) {
			best = q
		}
	}
	return best
}

func closestOnSegment(from, to, p Vec) Vec {
	edge := to.Sub(from)
	along := p.Sub(from).Dot(edge)
	switch {
	case along <= 0:
		return from
	case along >= edge.Dot(edge):
		return to
	}
	return from.Add(edge.Mul(along / edge.Dot(edge)))
}

// Contact returns the point nearest to a centre, and the unit vector from there to the centre.
func (t *Triangle) Contact(center Vec) (point, normal Vec) {
	point = t.ClosestPoint(center)
	return point, t.NormalTowards(point, center)
}

// NormalTowards returns the unit vector from one of its points to a centre. If the two are one, that is the normal of its upper side.
func (t *Triangle) NormalTowards(point, center Vec) Vec {
	up := Vec{Y: 1}
	if out := center.Sub(point); out.Len() > 1e-12*(center.Len()+t.A.Len()) {
		return out.Unit()
	}
	if n := t.Normal(); n != (Vec{}) {
		return n.Facing(up)
	}
	return up
}

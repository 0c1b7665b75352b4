package geom

import "math"

// Never is how far away a miss is.
var Never = math.Inf(1)

// Seam is the share of its size by which a triangle is widened for rays, so that none slips between neighbours.
const Seam = 1e-6

// A Triangle has two sides. One with no area is a line or a point to spheres, and nothing to rays.
type Triangle struct{ A, B, C Vec }

// Normal is a unit vector, or zero if the triangle has no area.
func (t *Triangle) Normal() Vec { return t.across().Unit() }

func (t *Triangle) across() Vec {
	u, v := t.B.Sub(t.A), t.C.Sub(t.A)
	if n := u.Cross(v); n.Dot(n) > 1e-20*u.Dot(u)*v.Dot(v) {
		return n
	}
	return Vec{}
}

// Cast returns how far along a unit direction a ray meets it.
func (t *Triangle) Cast(origin, direction Vec) float64 {
	n, offset := t.across(), origin.Sub(t.A)
	closing := -direction.Dot(n)
	if closing*closing <= 1e-20*n.Dot(n) {
		return Never
	}
	swept := offset.Cross(direction).Mul(1 / closing)
	b, c, distance := t.C.Sub(t.A).Dot(swept), -t.B.Sub(t.A).Dot(swept), offset.Dot(n)/closing
	if b >= -Seam && c >= -Seam && b+c <= 1+Seam && distance >= 0 {
		return distance
	}
	return Never
}

// covers reports that a point is straight over or under the triangle.
func (t *Triangle) covers(p, normal Vec) bool {
	within := func(from, to Vec) bool { return to.Sub(from).Cross(p.Sub(from)).Dot(normal) >= 0 }
	return normal != Vec{} && within(t.A, t.B) && within(t.B, t.C) && within(t.C, t.A)
}

// Nearest returns its point that is nearest to another.
func (t *Triangle) Nearest(p Vec) Vec {
	if n := t.across(); t.covers(p, n) {
		return p.Sub(n.Mul(p.Sub(t.A).Dot(n) / n.Dot(n)))
	}
	best := nearestOnEdge(t.A, t.B, p)
	for _, q := range [...]Vec{nearestOnEdge(t.B, t.C, p), nearestOnEdge(t.C, t.A, p)} {
		if q.Sub(p).Dot(q.Sub(p)) < best.Sub(p).Dot(best.Sub(p)) {
			best = q
		}
	}
	return best
}

func nearestOnEdge(from, to, p Vec) Vec {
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

// Touch returns the point nearest to a centre, and the unit vector from there to the centre.
// For a centre that lies in the triangle, that is the normal of its upper side.
func (t *Triangle) Touch(centre Vec) (point, normal Vec) {
	point, up := t.Nearest(centre), Vec{Y: 1}
	if out := centre.Sub(point); out.Len() > 1e-12*(centre.Len()+t.A.Len()) {
		return point, out.Unit()
	}
	if n := t.Normal(); n != (Vec{}) {
		return point, n.Facing(up)
	}
	return point, up
}

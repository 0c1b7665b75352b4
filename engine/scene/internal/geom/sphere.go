package geom

import "math"

// A Sphere is solid.
type Sphere struct {
	Center Vec
	Radius float64
}

// Valid reports that it has a size and a place.
func (s Sphere) Valid() bool { return s.Radius > 0 && s.Radius < Never && s.Center.Finite() }

// Slack is how deep a touch can be and still be put down to rounding, of the centre to float32 above all.
func (s Sphere) Slack() float64 { return min(2e-4*s.Radius+2e-7*s.Center.Len(), s.Radius/8) }

// Sweep returns how far the sphere goes along a unit direction before it touches a triangle, if that is within a length.
// What it would only graze does not count, or it would catch on the seams of the floor that it rests on.
func (s Sphere) Sweep(t *Triangle, direction Vec, length float64) float64 {
	gap, distance := t.Nearest(s.Center).Sub(s.Center).Len(), 0.0
	if !(gap <= length+s.Radius) {
		return Never
	}
	if gap > s.Radius {
		distance = s.reach(t, direction)
	}
	core := Sphere{s.Center, min(gap, s.Radius) - s.Slack()}
	if distance > length || core.Radius <= 0 || core.reach(t, direction) > length+s.Radius {
		return Never
	}
	return distance
}

// reach is for a sphere that starts clear of the triangle.
func (s Sphere) reach(t *Triangle, direction Vec) float64 {
	normal := t.Normal()
	out := normal.Facing(s.Center.Sub(t.A))
	if height, closing := s.Center.Sub(t.A).Dot(out), -direction.Dot(out); height > s.Radius {
		if closing <= 0 {
			return Never
		}
		if distance := (height - s.Radius) / closing; t.covers(s.Center.Add(direction.Mul(distance)), normal) {
			return distance
		}
	}
	return min(s.reachEdge(t.A, t.B, direction), s.reachEdge(t.B, t.C, direction), s.reachEdge(t.C, t.A, direction))
}

// reachEdge covers the edge's first end, and leaves the other to the next edge.
func (s Sphere) reachEdge(from, to, direction Vec) float64 {
	offset, edge := s.Center.Sub(from), to.Sub(from)
	best, square := closesTo(offset, direction, s.Radius), edge.Dot(edge)
	if square == 0 {
		return best
	}
	start, rate := offset.Dot(edge)/square, direction.Dot(edge)/square
	distance := closesTo(offset.Sub(edge.Mul(start)), direction.Sub(edge.Mul(rate)), s.Radius)
	if along := start + rate*distance; along >= 0 && along <= 1 {
		return min(best, distance)
	}
	return best
}

// closesTo returns when a moving point comes within a radius of the origin.
func closesTo(point, velocity Vec, radius float64) float64 {
	speed2, closing := velocity.Dot(velocity), -point.Dot(velocity)
	if closing <= 0 {
		return Never
	}
	passing := point.Add(velocity.Mul(closing / speed2))
	spare := radius*radius - passing.Dot(passing)
	if spare < 0 {
		return Never
	}
	return max(closing/speed2-math.Sqrt(spare/speed2), 0)
}

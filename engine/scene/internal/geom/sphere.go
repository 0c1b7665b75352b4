package geom

import "math"

// A Sphere is solid.
type Sphere struct {
	Center Vec
	Radius float64
}

// Valid reports that it has a size and a place.
func (s Sphere) Valid() bool { return s.Radius > 0 && s.Radius < Inf && s.Center.Finite() }

// Tolerance is how deep a penetration can be and still be put down to rounding, of the centre to float32 above all.
func (s Sphere) Tolerance() float64 { return min(2e-4*s.Radius+2e-7*s.Center.Len(), s.Radius/8) }

// Sweep returns how far the sphere goes along a unit direction before it touches a triangle, if that is within a length.
// What it would only graze does not count, or it would catch on the internal edges of the floor that it rests on.
func (s Sphere) Sweep(t *Triangle, direction Vec, length float64) float64 {
	gap := t.ClosestPoint(s.Center).Sub(s.Center).Len()
	if !(gap <= length+s.Radius) {
		return Inf
	}
	distance := 0.0
	if gap > s.Radius {
		distance = s.timeOfImpact(t, direction)
	}
	// A graze is a hit that a slightly smaller sphere would not have.
	core := Sphere{Center: s.Center, Radius: min(gap, s.Radius) - s.Tolerance()}
	if distance > length || core.Radius <= 0 || core.timeOfImpact(t, direction) > length+s.Radius {
		return Inf
	}
	return distance
}

// timeOfImpact is for a sphere that starts clear of the triangle. It casts the centre as a ray against
// their Minkowski sum: the face moved out by the radius, and a capsule around each edge.
func (s Sphere) timeOfImpact(t *Triangle, direction Vec) float64 {
	normal := t.Normal()
	out := normal.Facing(s.Center.Sub(t.A))
	if height := s.Center.Sub(t.A).Dot(out); height > s.Radius {
		closing := -direction.Dot(out)
		if closing <= 0 {
			return Inf
		}
		if distance := (height - s.Radius) / closing; t.projectsInside(s.Center.Add(direction.Mul(distance)), normal) {
			return distance
		}
	}
	return min(s.sweepEdge(t.A, t.B, direction), s.sweepEdge(t.B, t.C, direction), s.sweepEdge(t.C, t.A, direction))
}

// sweepEdge covers the edge's first end, and leaves the other to the next edge.
func (s Sphere) sweepEdge(from, to, direction Vec) float64 {
	offset := s.Center.Sub(from)
	edge := to.Sub(from)
	best := raySphere(offset, direction, s.Radius)
	lengthSqr := edge.Dot(edge)
	if lengthSqr == 0 {
		return best
	}
	// With the motion along the edge taken out, the cylinder around it is a circle.
	start := offset.Dot(edge) / lengthSqr
	rate := direction.Dot(edge) / lengthSqr
	distance := raySphere(offset.Sub(edge.Mul(start)), direction.Sub(edge.Mul(rate)), s.Radius)
	if along := start + rate*distance; along >= 0 && along <= 1 {
		return min(best, distance)
	}
	return best
}

// raySphere returns when a moving point comes within a radius of the origin.
func raySphere(point, velocity Vec, radius float64) float64 {
	speedSqr := velocity.Dot(velocity)
	closing := -point.Dot(velocity)
	if closing <= 0 {
		return Inf
	}
	closest := point.Add(velocity.Mul(closing / speedSqr))
	halfChordSqr := radius*radius - closest.Dot(closest)
	if halfChordSqr < 0 {
		return Inf
	}
	return max(closing/speedSqr-math.Sqrt(halfChordSqr/speedSqr), 0)
}

package geom

// A Capsule is the points within a radius of the segment from A to B, which is its axis.
type Capsule struct {
	A, B   Vec
	Radius float64
}

// Center is the middle of its axis.
func (c Capsule) Center() Vec { return c.A.Add(c.B).Mul(0.5) }

// Valid reports that it has a size and a place.
func (c Capsule) Valid() bool { return Sphere{Center: c.Center(), Radius: c.Radius}.Valid() }

// Tolerance is as for a [Sphere].
func (c Capsule) Tolerance() float64 { return Sphere{Center: c.Center(), Radius: c.Radius}.Tolerance() }

// Moved returns it translated.
func (c Capsule) Moved(by Vec) Capsule {
	return Capsule{A: c.A.Add(by), B: c.B.Add(by), Radius: c.Radius}
}

// closestPoints returns the nearest pair. Unless the axis pierces the triangle, that has an end of the axis or a point of an edge.
func (c Capsule) closestPoints(t *Triangle) (onAxis, onTriangle Vec) {
	n := t.areaNormal()
	heightA, heightB := c.A.Sub(t.A).Dot(n), c.B.Sub(t.A).Dot(n)
	if heightA*heightB < 0 {
		crossing := c.A.Add(c.B.Sub(c.A).Mul(heightA / (heightA - heightB)))
		if t.projectsInside(crossing, n) {
			return crossing, crossing
		}
	}
	least := Inf
	try := func(p, q Vec) {
		if gap := p.Sub(q); gap.Dot(gap) < least {
			least = gap.Dot(gap)
			onAxis, onTriangle = p, q
		}
	}
	if t.projectsInside(c.A, n) {
		try(c.A, c.A.Sub(n.Mul(heightA/n.Dot(n))))
	}
	if t.projectsInside(c.B, n) {
		try(c.B, c.B.Sub(n.Mul(heightB/n.Dot(n))))
	}
	try(closestOnSegments(c.A, c.B, t.A, t.B))
	try(closestOnSegments(c.A, c.B, t.B, t.C))
	try(closestOnSegments(c.A, c.B, t.C, t.A))
	return onAxis, onTriangle
}

// closestOnSegments returns the nearest pair of points of the segments ab and cd.
func closestOnSegments(a, b, c, d Vec) (onAB, onCD Vec) {
	// It starts where the two lines are nearest, or anywhere if they are parallel. Clamping to each in turn is then exact.
	onAB = a
	u, v := b.Sub(a), d.Sub(c)
	if n := u.Cross(v); n.Dot(n) > 1e-20*u.Dot(u)*v.Dot(v) {
		along := c.Sub(a).Cross(v).Dot(n) / n.Dot(n)
		onAB = a.Add(u.Mul(min(max(along, 0), 1)))
	}
	onCD = closestOnSegment(c, d, onAB)
	return closestOnSegment(a, b, onCD), onCD
}

// Contact returns the triangle's point that is nearest to the axis, the unit vector from there to the axis, and their distance.
// If the axis touches the triangle, the normal is the face's, and the distance is that of the end behind the face, negated.
func (c Capsule) Contact(t *Triangle) (point, normal Vec, distance float64) {
	onAxis, point := c.closestPoints(t)
	out := onAxis.Sub(point)
	distance = out.Len()
	if distance > 1e-12*(onAxis.Len()+t.A.Len()) {
		return point, out.Mul(1 / distance), distance
	}
	up := Vec{Y: 1}
	normal = t.Normal().Facing(up).Facing(c.Center().Sub(point))
	if normal == (Vec{}) {
		normal = up
	}
	return point, normal, min(c.A.Sub(point).Dot(normal), c.B.Sub(point).Dot(normal))
}

// Sweep is as for a [Sphere].
func (c Capsule) Sweep(t *Triangle, direction Vec, length float64) float64 {
	distance, gap := c.timeOfImpact(t, direction, length)
	core := Capsule{A: c.A, B: c.B, Radius: min(gap, c.Radius) - c.Tolerance()}
	if distance > length || core.Radius <= 0 {
		return Inf
	}
	if deeper, _ := core.Moved(direction.Mul(distance)).timeOfImpact(t, direction, length-distance+c.Radius); deeper == Inf {
		return Inf
	}
	return distance
}

// maxAdvances is reached only by a path that is nearly a tangent, where each halves what is left.
const maxAdvances = 40

// timeOfImpact also returns the gap to the axis at the start. It is conservative advancement:
// the gap is a convex function of the distance moved, so Newton's method never passes its first root.
func (c Capsule) timeOfImpact(t *Triangle, direction Vec, length float64) (distance, startGap float64) {
	for advance := range maxAdvances {
		onAxis, point := c.Moved(direction.Mul(distance)).closestPoints(t)
		out := onAxis.Sub(point)
		gap := out.Len()
		if advance == 0 {
			startGap = gap
		}
		if gap <= c.Radius*(1+1e-8) {
			break
		}
		closing := -direction.Dot(out) / gap
		distance += (gap - c.Radius) / closing
		if !(closing > 0 && distance <= length) {
			return Inf, startGap
		}
	}
	return distance, startGap
}

package meshlet

import "math"

// penalty is the cost of what a quadric cannot see: tears, flips, changes of topology, and the loss of a thin tip,
// which lies close to all its planes.
func (c *collapser) penalty(from, to int32) float64 {
	point, target := &c.points[from], &c.points[to]
	pairs := c.pairWedges(from, to)
	var penalty, sizeSquared float64
	tipSquared := target.position.sub(point.position).lengthSquared()
	var removed int
	var flipped bool
	for _, at := range point.fan {
		t := &c.triangles[at.triangle]
		if t.cornerAt(to) != none {
			removed++
			continue
		}
		f := c.face(t)
		before := f.normal()
		f[at.index] = target.position
		flipped = flipped || flips(before, f.normal())
		sizeSquared = max(sizeSquared, f.longestEdgeSquared())
		if t.source.torn || c.guide(pairs, t.wedges[at.index]).tears {
			penalty = max(penalty, attributeRadiusSquared(&f))
		}
		if tipSquared > c.reached {
			distanceSquared, _, _ := f.closest(point.position)
			tipSquared = min(tipSquared, distanceSquared)
		}
	}
	if removed == len(point.fan) && removed == len(target.fan) {
		// Nothing would be left to stand for these triangles.
		return math.Inf(1)
	}
	if flipped || !c.keepsManifold(from, to, removed) {
		penalty = max(penalty, sizeSquared)
	}
	return max(penalty, tipSquared)
}

// keepsManifold is the link condition: the ends of the edge share no neighbours but those of the triangles on it.
// Nor may two locked points be joined, since the group on their other side could join them too.
func (c *collapser) keepsManifold(from, to int32, onEdge int) bool {
	if c.points[from].onBorder && onEdge != 1 {
		return false
	}
	c.stamp += 2
	neighbour, counted := c.stamp, c.stamp+1
	for _, at := range c.points[to].fan {
		for _, p := range c.triangles[at.triangle].points {
			c.states[p].stamp = neighbour
		}
	}
	c.states[from].stamp, c.states[to].stamp = counted, counted
	shared := 0
	for _, at := range c.points[from].fan {
		for _, p := range c.triangles[at.triangle].points {
			switch stamp := c.states[p].stamp; {
			case stamp == neighbour:
				c.states[p].stamp = counted
				shared++
			case stamp != counted && c.points[p].locked && c.points[to].locked:
				return false
			}
		}
	}
	return shared == onEdge
}

package meshlet

import "math"

// A wedgePair is the wedges at the two ends of a collapsing edge, on one side of it.
type wedgePair struct {
	from, to int32
	// tears is set if they are on different sides of a seam.
	tears bool
}

// pairWedges finds the pairs of the triangles on an edge. They cover all the wedges of the point that moves,
// if it moves along a seam or is on none.
func (c *collapser) pairWedges(from, to int32) []wedgePair {
	pairs := c.pairs[:0]
	for _, at := range c.points[from].fan {
		t := &c.triangles[at.triangle]
		k := t.cornerAt(to)
		if k == none {
			continue
		}
		pair := findPair(pairs, t.wedges[at.index])
		if pair == nil {
			pairs = append(pairs, wedgePair{from: t.wedges[at.index], to: t.wedges[k]})
		} else if !c.continuous(pair.to, t.wedges[k]) {
			pair.tears = true
		}
	}
	c.pairs = pairs
	return pairs
}

func findPair(pairs []wedgePair, from int32) *wedgePair {
	for i := range pairs {
		if pairs[i].from == from {
			return &pairs[i]
		}
	}
	return nil
}

// guide returns a wedge's own pair or, as on a flat-shaded curve, one from which no seam parts it.
// Failing that, it returns a pair that tears.
func (c *collapser) guide(pairs []wedgePair, wedge int32) wedgePair {
	if own := findPair(pairs, wedge); own != nil {
		return *own
	}
	for _, pair := range pairs {
		if c.continuous(wedge, pair.from) {
			return pair
		}
	}
	return wedgePair{from: none, to: pairs[0].to, tears: true}
}

// replacement returns the wedge of a point that is most like the given one, on the side of the seams that guide is on.
func (c *collapser) replacement(wedge, point int32, guide wedgePair) int32 {
	if guide.from == wedge {
		return guide.to
	}
	best, least := guide.to, math.Inf(1)
	own := c.channelsOf(wedge)
	for other := c.points[point].firstWedge; other != none; other = c.wedges[other].next {
		var distanceSquared float64
		theirs := c.channelsOf(other)
		for i := range own {
			difference := own[i].value - theirs[i].value
			distanceSquared += difference * difference
		}
		if distanceSquared < least && (guide.tears || c.continuous(other, guide.to)) {
			best, least = other, distanceSquared
		}
	}
	return best
}

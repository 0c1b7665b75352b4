package meshlet

import (
	"math"
	"slices"
)

// A collapser simplifies a patch by half-edge collapses, each of which moves a point on to a neighbour. Costs are
// squared distances.
//
// Almost no collapse is forbidden, or some meshes could never be simplified. One that tears a seam, flips a triangle or
// changes the topology costs as much as the triangles are large, and so waits until they are smaller than the error.
type collapser struct {
	*patch
	queue  pointQueue
	states []pointState
	// reached is the highest cost so far.
	reached float64
	stamp   int
	// The rest is scratch memory.
	candidates []collapse
	pairs      []wedgePair
}

type pointState struct {
	// queued is the cost of the point's entry in the queue. Entries with other costs are stale.
	queued float64
	// penalised is set if that is more than its quadric's, which may change when a neighbour does.
	penalised bool
	// stamp marks the members of a set.
	stamp int
}

type collapse struct {
	to int32
	// wedge is one of the target's on the edge.
	wedge int32
	cost  float64
}

func (c *collapser) start() {
	c.queue = c.queue[:0]
	c.states = slices.Grow(c.states[:0], len(c.points))[:len(c.points)]
	c.reached = 0
	for i := range c.points {
		c.enqueue(int32(i))
	}
}

// run collapses edges that cost less than limit, until at most target triangles are left.
func (c *collapser) run(target int, limit float64) {
	for c.live > target && len(c.queue) > 0 && c.queue[0].cost < limit {
		entry := c.queue.pop()
		state := &c.states[entry.point]
		if entry.cost != state.queued {
			continue
		}
		best := c.bestCollapse(entry.point)
		if best.to == none {
			*state = pointState{queued: math.Inf(1), penalised: true}
			continue
		}
		// The slack saves most points a second turn through the queue.
		if best.cost > 1.5*max(entry.cost, c.reached) {
			*state = pointState{queued: best.cost, penalised: true}
			c.queue.push(queueEntry{cost: best.cost, point: entry.point})
			continue
		}
		c.reached = max(c.reached, entry.cost)
		c.apply(entry.point, best.to)
	}
}

// enqueue ranks a point by its quadric alone, which is a lower bound of the full cost.
func (c *collapser) enqueue(point int32) {
	least := math.Inf(1)
	for _, candidate := range c.listCandidates(point) {
		least = min(least, candidate.cost)
	}
	c.states[point] = pointState{queued: least}
	if !math.IsInf(least, 1) {
		c.queue.push(queueEntry{cost: least, point: point})
	}
}

func (c *collapser) listCandidates(from int32) []collapse {
	c.candidates = c.candidates[:0]
	point := &c.points[from]
	if point.isFixed() {
		return nil
	}
	add := func(t *patchTriangle, k int) {
		candidate := collapse{to: t.points[k], wedge: t.wedges[k]}
		candidate.cost = c.quadricCost(from, candidate)
		c.candidates = append(c.candidates, candidate)
	}
	for _, at := range point.fan {
		t := &c.triangles[at.triangle]
		add(t, nextCorner[at.index])
		if point.onBorder {
			add(t, previousCorner[at.index])
		}
	}
	return c.candidates
}

func (c *collapser) quadricCost(from int32, candidate collapse) float64 {
	point := &c.points[from]
	position := c.points[candidate.to].position
	cost := point.quadric.at(position)
	if c.wedges[point.firstWedge].next == none {
		cost += c.attributeCost(point.firstWedge, candidate.wedge, position)
	} else {
		pairs := c.pairWedges(from, candidate.to)
		for wedge := point.firstWedge; wedge != none; wedge = c.wedges[wedge].next {
			if pair := findPair(pairs, wedge); pair != nil {
				cost += c.attributeCost(wedge, pair.to, position)
			} else {
				cost += c.leastAttributeCost(wedge, position)
			}
		}
	}
	// Nothing moves further than the edge is long. Where all is flat, short edges go first.
	lengthSquared := position.sub(point.position).lengthSquared()
	return atMost(math.Abs(cost)/point.weight+1e-6*lengthSquared, lengthSquared)
}

// bestCollapse works out full costs, from the least quadric cost up, until no other candidate can win.
func (c *collapser) bestCollapse(from int32) collapse {
	best := collapse{to: none, cost: math.Inf(1)}
	candidates := c.listCandidates(from)
	for {
		next := &best
		for i := range candidates {
			if candidates[i].cost < next.cost {
				next = &candidates[i]
			}
		}
		if next == &best || best.cost <= c.reached {
			return best
		}
		cost := max(next.cost, c.penalty(from, next.to))
		if cost < best.cost {
			best = collapse{to: next.to, cost: cost}
		}
		next.cost = math.Inf(1)
	}
}

// apply moves a point on to a neighbour, and queues the points whose costs that changes.
func (c *collapser) apply(from, to int32) {
	point, target := &c.points[from], &c.points[to]
	pairs := c.pairWedges(from, to)
	c.mergeQuadrics(point, target, pairs)
	target.onBorder = target.onBorder || point.onBorder
	target.fan = append(c.newFan(len(target.fan)+len(point.fan)), target.fan...)

	var orphanedArea float64
	for _, at := range point.fan {
		t := &c.triangles[at.triangle]
		if t.cornerAt(to) != none {
			orphanedArea += t.source.area
			c.remove(at.triangle, from)
			continue
		}
		guide := c.guide(pairs, t.wedges[at.index])
		wedge := c.replacement(t.wedges[at.index], to, guide)
		t.points[at.index], t.wedges[at.index] = to, wedge
		t.source.corners[at.index] = c.wedges[wedge].vertex
		t.source.torn = t.source.torn || guide.tears
		t.source.changed = true
		target.fan = append(target.fan, at)
	}
	heir := &c.triangles[target.fan[len(target.fan)-1].triangle]
	heir.source.area += orphanedArea

	c.states[from].queued = math.Inf(1)
	c.enqueue(to)
	for _, at := range point.fan {
		for _, neighbour := range c.triangles[at.triangle].points {
			if neighbour != from && c.states[neighbour].penalised {
				c.enqueue(neighbour)
			}
		}
	}
	point.fan = nil
}

// remove takes a triangle from the fans of its points, but for the one that is collapsing.
func (c *collapser) remove(triangle, collapsing int32) {
	t := &c.triangles[triangle]
	t.source.removed = true
	c.live--
	for k, index := range t.points {
		if index != collapsing {
			point := &c.points[index]
			at := slices.Index(point.fan, corner{triangle: triangle, index: int32(k)})
			point.fan = slices.Delete(point.fan, at, at+1)
		}
	}
}

package polygon

// stepsPerCorner keeps the time linear, whatever the polygon.
const stepsPerCorner = 500

type candidate struct{ corner, version int32 }

// clipEars removes ears: convex corners whose triangles contain no other corner. That changes only the two
// neighbours, so only they are tested again. They go to the back of the queue, which keeps the triangles small.
func (c *Triangulator) clipEars() (exact bool) {
	remaining := len(c.corners)
	start := int32(0)
	c.stepsLeft = stepsPerCorner * remaining
	c.indexReflexCorners()
	exact = true
	for remaining > 3 && c.stepsLeft > 0 {
		before := remaining
		c.queue = c.queue[:0]
		for i, n := start, 0; n < remaining; i, n = c.corners[i].next, n+1 {
			c.enqueue(i)
		}
		for head := 0; head < len(c.queue) && remaining > 3 && c.stepsLeft > 0; head++ {
			c.stepsLeft--
			if q := c.queue[head]; q.version == c.corners[q.corner].version && c.isEar(q.corner) {
				start = c.clip(q.corner)
				remaining--
			}
		}
		if remaining == before {
			i := c.flattest(start)
			exact = exact && c.signedArea(i) == 0
			start = c.clip(i)
			remaining--
		}
	}
	c.fan(start)
	return exact && remaining == 3 && c.signedArea(start) >= 0
}

func (c *Triangulator) enqueue(i int32) {
	c.corners[i].version++
	c.queue = append(c.queue, candidate{corner: i, version: c.corners[i].version})
}

func (c *Triangulator) isEar(i int32) bool {
	t := c.ear(i)
	if area := c.signedArea(i); area != 0 {
		return area > 0 && !c.containsReflexCorner(&t, c.reflex)
	}
	// A repeated corner or a spike can go. One along a straight edge stays, or a T-junction would open a crack beside it.
	return t[1].Sub(t[0]).Dot(t[2].Sub(t[1])) <= 0
}

// clip emits a corner's triangle and unlinks the corner, and returns one that remains.
func (c *Triangulator) clip(i int32) int32 {
	k := &c.corners[i]
	c.triangles = append(c.triangles, k.previous, i, k.next)
	c.corners[k.previous].next = k.next
	c.corners[k.next].previous = k.previous
	k.convex = true
	for _, neighbour := range [2]int32{k.previous, k.next} {
		c.corners[neighbour].convex = c.signedArea(neighbour) > 0
		c.enqueue(neighbour)
	}
	return k.next
}

// flattest returns the corner whose triangle has the least area, for when there is no ear.
func (c *Triangulator) flattest(first int32) int32 {
	best := first
	least := c.signedArea(first)
	for i := c.corners[first].next; i != first; i = c.corners[i].next {
		if area := c.signedArea(i); area*area < least*least {
			best = i
			least = area
		}
	}
	return best
}

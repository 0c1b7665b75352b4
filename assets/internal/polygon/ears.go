package polygon

// stepsPerCorner keeps the time linear, whatever the polygon.
const stepsPerCorner = 500

type candidate struct{ corner, version int32 }

// clipEars cuts off corners whose triangles hold no other corner. A cut changes only its two
// neighbours, so only they are tried again, and last, which keeps the triangles small.
func (c *Cutter) clipEars() (exact bool) {
	left, live := len(c.corners), int32(0)
	c.work = stepsPerCorner * left
	c.indexDents()
	exact = true
	for left > 3 && c.work > 0 {
		before := left
		c.queue = c.queue[:0]
		for i, n := live, 0; n < left; i, n = c.corners[i].next, n+1 {
			c.enqueue(i)
		}
		for head := 0; head < len(c.queue) && left > 3 && c.work > 0; head++ {
			c.work--
			if q := c.queue[head]; q.version == c.corners[q.corner].version && c.isEar(q.corner) {
				live, left = c.clip(q.corner), left-1
			}
		}
		if left == before {
			i := c.flattest(live)
			exact = exact && c.turn(i) == 0
			live, left = c.clip(i), left-1
		}
	}
	c.fan(live)
	return exact && left == 3 && c.turn(live) >= 0
}

func (c *Cutter) enqueue(i int32) {
	c.corners[i].version++
	c.queue = append(c.queue, candidate{i, c.corners[i].version})
}

func (c *Cutter) isEar(i int32) bool {
	t := c.ear(i)
	if turn := c.turn(i); turn != 0 {
		return turn > 0 && !c.holdsDent(&t, c.dents)
	}
	// A repeated corner or a spike can go. One along a straight edge stays, or the neighbouring face would crack.
	return t[1].Sub(t[0]).Dot(t[2].Sub(t[1])) <= 0
}

// clip cuts a corner off, and returns one that remains.
func (c *Cutter) clip(i int32) int32 {
	k := &c.corners[i]
	c.triangles = append(c.triangles, k.previous, i, k.next)
	c.corners[k.previous].next, c.corners[k.next].previous = k.next, k.previous
	k.solid = true
	for _, neighbour := range [2]int32{k.previous, k.next} {
		c.corners[neighbour].solid = c.turn(neighbour) > 0
		c.enqueue(neighbour)
	}
	return k.next
}

// flattest is the corner whose loss does the least harm, for when there is no ear.
func (c *Cutter) flattest(first int32) int32 {
	best, least := first, c.turn(first)
	for i := c.corners[first].next; i != first; i = c.corners[i].next {
		if turn := c.turn(i); turn*turn < least*least {
			best, least = i, turn
		}
	}
	return best
}

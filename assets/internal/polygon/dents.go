package polygon

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A dent is a corner that is not convex: if any corner lies in an ear, one of these does.
// A slice of them is a k-d tree, whose middle element has the bounds of the whole.
type dent struct {
	corner    int32
	low, high mgl64.Vec2
}

func (c *Cutter) indexDents() {
	c.dents = c.dents[:0]
	for i, k := range c.corners {
		if !k.solid {
			c.dents = append(c.dents, dent{int32(i), k.at, k.at})
		}
	}
	arrange(c.dents)
}

func arrange(tree []dent) {
	if len(tree) < 2 {
		return
	}
	low, high := tree[0].low, tree[0].high
	for _, d := range tree {
		for axis, v := range d.low {
			low[axis], high[axis] = min(low[axis], v), max(high[axis], v)
		}
	}
	axis := 0
	if high[1]-low[1] > high[0]-low[0] {
		axis = 1
	}
	slices.SortFunc(tree, func(a, b dent) int { return cmp.Compare(a.low[axis], b.low[axis]) })
	middle := len(tree) / 2
	tree[middle].low, tree[middle].high = low, high
	arrange(tree[:middle])
	arrange(tree[middle+1:])
}

// holdsDent counts a triangle's edges but not its corners, which the bridge to a hole visits twice.
func (c *Cutter) holdsDent(t *[3]mgl64.Vec2, tree []dent) bool {
	if len(tree) == 0 {
		return false
	}
	c.work--
	middle := len(tree) / 2
	d := &tree[middle]
	if !touches(t, d.low, d.high) {
		return false
	}
	if k := &c.corners[d.corner]; !k.solid && !slices.Contains(t[:], k.at) && touches(t, k.at, k.at) {
		return true
	}
	return c.holdsDent(t, tree[:middle]) || c.holdsDent(t, tree[middle+1:])
}

// touches reports whether a counter-clockwise triangle meets a box.
func touches(t *[3]mgl64.Vec2, low, high mgl64.Vec2) bool {
	for axis := range 2 {
		a, b, c := t[0][axis], t[1][axis], t[2][axis]
		if l, h := low[axis], high[axis]; a < l && b < l && c < l || a > h && b > h && c > h {
			return false
		}
	}
	for i, a := range t {
		b, leftmost := t[(i+1)%3], low
		if b[1] < a[1] {
			leftmost[0] = high[0]
		}
		if b[0] > a[0] {
			leftmost[1] = high[1]
		}
		if side(a, b, leftmost) < 0 {
			return false
		}
	}
	return true
}

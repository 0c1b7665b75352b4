package polygon

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A reflexCorner is one that is not convex: if any corner lies in an ear, one of these does.
// A slice of them is a k-d tree, whose middle element has the bounds of the whole.
type reflexCorner struct {
	corner    int32
	low, high mgl64.Vec2
}

func (c *Triangulator) indexReflexCorners() {
	c.reflex = c.reflex[:0]
	for i, k := range c.corners {
		if !k.convex {
			c.reflex = append(c.reflex, reflexCorner{corner: int32(i), low: k.position, high: k.position})
		}
	}
	buildTree(c.reflex)
}

// buildTree splits at the median of the longer axis.
func buildTree(tree []reflexCorner) {
	if len(tree) < 2 {
		return
	}
	low, high := tree[0].low, tree[0].high
	for _, d := range tree {
		for axis, v := range d.low {
			low[axis] = min(low[axis], v)
			high[axis] = max(high[axis], v)
		}
	}
	axis := 0
	if high[1]-low[1] > high[0]-low[0] {
		axis = 1
	}
	slices.SortFunc(tree, func(a, b reflexCorner) int { return cmp.Compare(a.low[axis], b.low[axis]) })
	middle := len(tree) / 2
	tree[middle].low, tree[middle].high = low, high
	buildTree(tree[:middle])
	buildTree(tree[middle+1:])
}

// containsReflexCorner searches the k-d tree. It counts a triangle's edges but not its corners, which the bridge to a hole visits twice.
func (c *Triangulator) containsReflexCorner(t *[3]mgl64.Vec2, tree []reflexCorner) bool {
	if len(tree) == 0 {
		return false
	}
	c.stepsLeft--
	middle := len(tree) / 2
	d := &tree[middle]
	if !intersects(t, d.low, d.high) {
		return false
	}
	if k := &c.corners[d.corner]; !k.convex && !slices.Contains(t[:], k.position) && intersects(t, k.position, k.position) {
		return true
	}
	return c.containsReflexCorner(t, tree[:middle]) || c.containsReflexCorner(t, tree[middle+1:])
}

// intersects reports whether a counter-clockwise triangle intersects a box, by the separating axis test.
func intersects(t *[3]mgl64.Vec2, low, high mgl64.Vec2) bool {
	for axis := range 2 {
		a, b, c := t[0][axis], t[1][axis], t[2][axis]
		if l, h := low[axis], high[axis]; a < l && b < l && c < l || a > h && b > h && c > h {
			return false
		}
	}
	for i, a := range t {
		b := t[(i+1)%3]
		leftmost := low
		if b[1] < a[1] {
			leftmost[0] = high[0]
		}
		if b[0] > a[0] {
			leftmost[1] = high[1]
		}
		if orientation(a, b, leftmost) < 0 {
			return false
		}
	}
	return true
}

// Package polygon cuts polygons in space into triangles.
package polygon

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// BytesPerCorner bounds the working memory of a Cutter.
const BytesPerCorner = 256

// Normal is the unit normal of a counter-clockwise polygon, or zero if it has no area.
func Normal(corners []mgl32.Vec3) mgl32.Vec3 {
	var x, y, z float64
	from := func(i int) (x, y, z float64) {
		p, o := &corners[i], &corners[0]
		return float64(p[0]) - float64(o[0]), float64(p[1]) - float64(o[1]), float64(p[2]) - float64(o[2])
	}
	for i := 2; i < len(corners); i++ {
		ax, ay, az := from(i - 1)
		bx, by, bz := from(i)
		x, y, z = x+(ay*bz-az*by), y+(az*bx-ax*bz), z+(ax*by-ay*bx)
	}
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}
}

// A Cutter keeps its memory from one polygon to the next. The zero value is ready.
type Cutter struct {
	corners   []corner
	queue     []candidate
	dents     []dent
	triangles []int32
	// work is the steps that are left for this polygon.
	work int
}

// A corner is a link in the ring of those that have not been cut off.
type corner struct {
	at             mgl64.Vec2
	previous, next int32
	// version tells the newest of a corner's places in the queue.
	version int32
	// solid is set once a corner is convex or cut off, and so cannot be what spoils an ear.
	solid bool
}

// Cut returns n-2 triangles for n corners, wound as the polygon is, and valid until the next call.
// The polygon may be concave, with holes bridged to its outline. If it crosses itself or would
// take more than a fixed number of steps for each corner, the triangles may overlap: exact is then false.
func (c *Cutter) Cut(corners []mgl32.Vec3) (triangles []int32, exact bool) {
	c.triangles = c.triangles[:0]
	if c.project(corners) {
		c.fan(0)
		return c.triangles, true
	}
	exact = c.clipEars()
	return c.triangles, exact
}

// project drops the axis that the polygon faces most, which rounds nothing, and leaves it
// counter-clockwise. It reports whether a fan will do.
func (c *Cutter) project(corners []mgl32.Vec3) (convex bool) {
	normal, axis := Normal(corners), 0
	for i := range normal {
		if mgl32.Abs(normal[i]) > mgl32.Abs(normal[axis]) {
			axis = i
		}
	}
	u, v := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		u, v = v, u
	}
	n := int32(len(corners))
	c.corners = c.corners[:0]
	for i := range n {
		at := mgl64.Vec2{float64(corners[i][u]), float64(corners[i][v])}
		c.corners = append(c.corners, corner{at: at, previous: (i + n - 1) % n, next: (i + 1) % n})
	}
	convex = true
	for i := range n {
		c.corners[i].solid = c.turn(i) > 0
		convex = convex && c.corners[i].solid
	}
	return convex || normal[axis] == 0
}

func (c *Cutter) fan(first int32) {
	for i := c.corners[first].next; c.corners[i].next != first; i = c.corners[i].next {
		c.triangles = append(c.triangles, first, i, c.corners[i].next)
	}
}

// ear is the triangle of a corner and its neighbours.
func (c *Cutter) ear(i int32) [3]mgl64.Vec2 {
	k := &c.corners[i]
	return [3]mgl64.Vec2{c.corners[k.previous].at, k.at, c.corners[k.next].at}
}

// turn is positive at a convex corner.
func (c *Cutter) turn(i int32) float64 {
	t := c.ear(i)
	return side(t[0], t[1], t[2])
}

// side is positive if p is left of the line from a to b. The conversions forbid fused
// multiplication, with which a point on the line would not give zero.
func side(a, b, p mgl64.Vec2) float64 {
	return float64((b[0]-a[0])*(p[1]-a[1])) - float64((b[1]-a[1])*(p[0]-a[0]))
}

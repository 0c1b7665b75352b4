// Package polygon triangulates polygons in 3D.
//
// A convex polygon becomes a triangle fan. Any other is triangulated by ear clipping, which needs no
// preprocessing and copes with the bridged holes and repeated corners that exporters write. Testing an ear
// against every reflex corner would take quadratic time, so those are kept in a k-d tree.
package polygon

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// BytesPerCorner bounds the working memory of a Triangulator.
const BytesPerCorner = 256

// Normal is the unit normal of a counter-clockwise polygon, or zero if it has no area.
// It sums the cross products of a triangle fan, which is also right for a concave polygon.
func Normal(corners []mgl32.Vec3) mgl32.Vec3 {
	var x, y, z float64
	from := func(i int) (x, y, z float64) {
		p := &corners[i]
		o := &corners[0]
		return float64(p[0]) - float64(o[0]), float64(p[1]) - float64(o[1]), float64(p[2]) - float64(o[2])
	}
	for i := 2; i < len(corners); i++ {
		ax, ay, az := from(i - 1)
		bx, by, bz := from(i)
		x += ay*bz - az*by
		y += az*bx - ax*bz
		z += ax*by - ay*bx
	}
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}
}

// A Triangulator keeps its memory from one polygon to the next. The zero value is ready.
type Triangulator struct {
	corners   []corner
	queue     []candidate
	reflex    []reflexCorner
	triangles []int32
	// stepsLeft is the number of steps that this polygon may still take.
	stepsLeft int
}

// A corner is a node in the circular linked list of those that have not been clipped.
type corner struct {
	position       mgl64.Vec2
	previous, next int32
	// version tells a corner's newest entry in the queue from its stale ones.
	version int32
	// convex is set once a corner is convex or clipped, and so no longer needs to be tested against ears.
	convex bool
}

// Triangulate returns n-2 triangles for n corners, wound as the polygon is, and valid until the next call.
// The polygon may be concave, with holes bridged to its outline. If it crosses itself or would
// take more than a fixed number of steps for each corner, the triangles may overlap: exact is then false.
func (c *Triangulator) Triangulate(corners []mgl32.Vec3) (triangles []int32, exact bool) {
	c.triangles = c.triangles[:0]
	if c.project(corners) {
		c.fan(0)
		return c.triangles, true
	}
	exact = c.clipEars()
	return c.triangles, exact
}

// project flattens the polygon to 2D by dropping its normal's dominant axis, which is exact, and makes it
// counter-clockwise. It reports whether a fan will do.
func (c *Triangulator) project(corners []mgl32.Vec3) (convex bool) {
	normal := Normal(corners)
	axis := 0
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
		position := mgl64.Vec2{float64(corners[i][u]), float64(corners[i][v])}
		c.corners = append(c.corners, corner{position: position, previous: (i + n - 1) % n, next: (i + 1) % n})
	}
	convex = true
	for i := range n {
		c.corners[i].convex = c.signedArea(i) > 0
		convex = convex && c.corners[i].convex
	}
	return convex || normal[axis] == 0
}

func (c *Triangulator) fan(first int32) {
	for i := c.corners[first].next; c.corners[i].next != first; i = c.corners[i].next {
		c.triangles = append(c.triangles, first, i, c.corners[i].next)
	}
}

// ear is the triangle of a corner and its neighbours.
func (c *Triangulator) ear(i int32) [3]mgl64.Vec2 {
	k := &c.corners[i]
	return [3]mgl64.Vec2{c.corners[k.previous].position, k.position, c.corners[k.next].position}
}

// signedArea is positive at a convex corner.
func (c *Triangulator) signedArea(i int32) float64 {
	t := c.ear(i)
	return orientation(t[0], t[1], t[2])
}

// orientation is positive if p is left of the line from a to b. The conversions forbid fused
// multiply-add, with which a point on the line would not give zero.
func orientation(a, b, p mgl64.Vec2) float64 {
	return float64((b[0]-a[0])*(p[1]-a[1])) - float64((b[1]-a[1])*(p[0]-a[0]))
}

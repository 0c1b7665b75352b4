package canvas

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/quads"
)

// A Rect is a rectangle of pixels with its top left at X, Y. It is empty unless both sides are positive.
type Rect struct{ X, Y, Width, Height float32 }

// Contains reports whether p is inside. The left and top edges are, and the other two are not.
func (r Rect) Contains(p mgl32.Vec2) bool {
	return p[0] >= r.X && p[0] < r.X+r.Width && p[1] >= r.Y && p[1] < r.Y+r.Height
}

// Rect fills a rectangle.
func (c *Canvas) Rect(r Rect, color mgl32.Vec4) { c.batcher.Rect(quads.Rect(r), color) }

// RoundRect fills a rectangle with round corners. A square with a radius of half its side, or more, is a disc.
func (c *Canvas) RoundRect(r Rect, radius float32, color mgl32.Vec4) {
	c.batcher.RoundRect(quads.Rect(r), radius, color)
}

// Line draws an anti-aliased line with butt caps.
func (c *Canvas) Line(from, to mgl32.Vec2, width float32, color mgl32.Vec4) {
	c.batcher.Line(from, to, width, color)
}

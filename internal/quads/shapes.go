package quads

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Rect is a rectangle of pixels with its top left at X, Y. It is empty unless both sides are positive.
type Rect struct{ X, Y, Width, Height float32 }

// edges clamps the far edges of a huge rectangle, so that the near ones stay exact.
func (r Rect) edges() (left, top, right, bottom float32, ok bool) {
	left, top = max(r.X, -MaxCoordinate), max(r.Y, -MaxCoordinate)
	right, bottom = min(r.X+r.Width, MaxCoordinate), min(r.Y+r.Height, MaxCoordinate)
	return left, top, right, bottom, left < right && top < bottom
}

// Rect fills a rectangle.
func (b *Batcher) Rect(r Rect, color mgl32.Vec4) { b.RoundRect(r, 0, color) }

// RoundRect fills a rectangle with round corners. A square with a radius of half its side, or more, is a disc.
func (b *Batcher) RoundRect(r Rect, radius float32, color mgl32.Vec4) {
	left, top, right, bottom, ok := r.edges()
	if !ok {
		return
	}
	q := quad{
		kind:     shapeQuad,
		position: mgl32.Vec2{(left + right) / 2, (top + bottom) / 2},
		size:     mgl32.Vec2{right - left, bottom - top},
		color:    color,
	}
	if radius > 0 {
		q.data[0] = math.Float32bits(min(radius, q.size[0]/2, q.size[1]/2))
	}
	b.quads = append(b.quads, q)
}

// Line draws an anti-aliased line with butt caps.
func (b *Batcher) Line(from, to mgl32.Vec2, width float32, color mgl32.Vec4) {
	along := to.Sub(from)
	if length := along.Len(); length > 0 && width > 0 {
		b.quads = append(b.quads, quad{
			kind:     shapeQuad,
			position: from.Add(along.Mul(0.5)),
			size:     mgl32.Vec2{length, width},
			color:    color,
			rotation: float32(math.Atan2(float64(along[1]), float64(along[0]))),
		})
	}
}

package canvas

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/quads"
)

// A Sprite is an image, or a part of one, at a position.
type Sprite struct {
	// Image has straight alpha. If its sampler's Filter is Nearest, its pixels stay square.
	Image gpu.Image
	// Region is the part to draw, in the image's pixels. It defaults to all of it, unless Cropped is set.
	Region image.Rectangle
	// Position is where the pivot goes.
	Position mgl32.Vec2
	// Size defaults to the region's. A negative side flips the sprite about its pivot.
	Size mgl32.Vec2
	// Pivot is an offset from the centre as a fraction of the size: {-0.5, -0.5} is the top left.
	Pivot mgl32.Vec2
	// Rotation is clockwise about the pivot, in radians.
	Rotation float32
	// Tint multiplies the image's colour and alpha. It defaults to white.
	Tint mgl32.Vec4
	// Transparency fades the sprite out, and Shrink scales it down about its pivot. At 0 they do nothing, and at 1 nothing is left.
	// Animate these, since a Tint or a Size that reaches zero is the default again.
	Transparency, Shrink float32
	// Additive adds the sprite's light to what is behind it.
	Additive bool
	// Cropped makes a zero Region draw nothing. Set it for a region that shrinks away.
	Cropped bool
}

// Sprite draws a sprite. A run of them with one image is one draw.
// It does not keep s, so the address of a literal allocates nothing.
func (c *Canvas) Sprite(s *Sprite) { c.batcher.Sprite((*quads.Sprite)(s)) }

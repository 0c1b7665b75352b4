package canvas

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
)

// A Sprite is an image, or a part of one, at a place.
type Sprite struct {
	// Image has straight alpha. If its sampler's Filter is Nearest, its pixels stay square.
	Image gpu.Image
	// Region is the part to draw, in the image's pixels. It defaults to all of it.
	Region image.Rectangle
	// Position is where the pivot goes.
	Position mgl32.Vec2
	// Size defaults to the region's. A negative side flips the sprite about its pivot.
	Size mgl32.Vec2
	// Pivot is an offset from the centre in shares of the size: {-0.5, -0.5} is the top left.
	Pivot mgl32.Vec2
	// Rotation is clockwise about the pivot, in radians.
	Rotation float32
	// Tint multiplies the image's colour and alpha. It defaults to white.
	Tint mgl32.Vec4
	// Additive adds the sprite's light to what is behind it.
	Additive bool
}

var errNoImage = errors.New("a sprite's Image is a zero value; make one with gpu.NewImage or compute.NewTexture")

// Sprite draws a sprite. A run of them with one image is one draw.
func (c *Canvas) Sprite(s Sprite) {
	if s.Image != c.open.image {
		c.useImage(s.Image)
	}
	region := &c.open.bounds
	if region.Max.X == 0 {
		c.fail(errNoImage)
		return
	}
	if s.Region.Min.X|s.Region.Min.Y|s.Region.Max.X|s.Region.Max.Y != 0 {
		if region = &s.Region; region.Empty() {
			return
		}
		if !region.In(c.open.bounds) {
			c.fail(fmt.Errorf("a sprite's Region %v is not inside its image's %v", s.Region, c.open.bounds))
			return
		}
	}
	// The quad is filled in place, which saves copying it.
	n := len(c.quads)
	c.quads = slices.Grow(c.quads, 1)[:n+1]
	q := &c.quads[n]
	q.position, q.size, q.pivot, q.rotation, q.color, q.kind = s.Position, s.Size, s.Pivot, s.Rotation, s.Tint, spriteQuad
	q.detail[0], q.detail[1] = packPair(region.Min.X, region.Min.Y), packPair(region.Max.X, region.Max.Y)
	if s.Size == (mgl32.Vec2{}) {
		q.size[0], q.size[1] = float32(region.Dx()), float32(region.Dy())
	}
	if s.Tint == (mgl32.Vec4{}) {
		q.color = white
	}
	if s.Additive {
		q.kind = additiveQuad
	}
}

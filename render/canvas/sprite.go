package canvas

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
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
func (c *Canvas) Sprite(s *Sprite) {
	if s == nil {
		c.fail(errors.New("a sprite is nil"))
		return
	}
	if !sameWords((*imageWords)(unsafe.Pointer(&s.Image)), (*imageWords)(unsafe.Pointer(&c.open.image))) {
		c.useImage(s.Image)
	}
	left, top, right, bottom := s.Region.Min.X, s.Region.Min.Y, s.Region.Max.X, s.Region.Max.Y
	if left|top|right|bottom == 0 && !s.Cropped {
		right, bottom = c.open.width, c.open.height
	}
	if left < 0 || top < 0 || right > c.open.width || bottom > c.open.height || left >= right || top >= bottom {
		c.checkSkippedRegion(s.Region)
		return
	}
	// The quad is filled a number at a time: a wider load of what the caller has just stored would defeat store forwarding.
	// The shader supplies the default size and tint.
	n := len(c.quads)
	if n == cap(c.quads) {
		c.quads = slices.Grow(c.quads, 1)
	}
	q := &c.quads[:n+1][n]
	q.position[0], q.position[1] = s.Position[0], s.Position[1]
	q.size[0], q.size[1] = s.Size[0], s.Size[1]
	q.pivot[0], q.pivot[1] = s.Pivot[0], s.Pivot[1]
	q.color[0], q.color[1], q.color[2], q.color[3] = s.Tint[0], s.Tint[1], s.Tint[2], s.Tint[3]
	q.data[0], q.data[1] = packPair(left, top), packPair(right, bottom)
	q.rotation = s.Rotation
	q.kind = spriteQuad
	if s.Additive {
		q.kind = additiveQuad
	}
	if s.Transparency != 0 || s.Shrink != 0 {
		*q = withSpriteDefaults(*q)
		q.color = faded(q.color, s.Transparency)
		q.size = q.size.Mul(max(1-s.Shrink, 0))
		visible := q.color[3] > 0 && q.size.LenSqr() > 0
		if !visible {
			return
		}
	}
	c.quads = c.quads[:n+1]
}

// faded returns a colour with less alpha. A transparency that is NaN gives an alpha that is not above zero.
func faded(color mgl32.Vec4, transparency float32) mgl32.Vec4 {
	color[3] = min(color[3], 1) * min(max(1-transparency, 0), 1)
	return color
}

// checkSkippedRegion lets an empty region pass, so that a bar can shrink to nothing.
func (c *Canvas) checkSkippedRegion(region image.Rectangle) {
	if c.open.image == (gpu.Image{}) {
		c.fail(errors.New("a sprite's Image is a zero value; make one with gpu.NewImage or compute.NewTexture"))
	} else if !region.Empty() {
		c.fail(fmt.Errorf("a sprite's Region %v is not inside its image of %dx%d", region, c.open.width, c.open.height))
	}
}

type imageWords = [unsafe.Sizeof(gpu.Image{}) / 8]uint64

// sameWords compares two images without the three calls that == makes, and stops compiling if their size changes.
// Padding can make it miss that they are equal.
func sameWords(a, b *[7]uint64) bool {
	return (a[0]^b[0])|(a[1]^b[1])|(a[2]^b[2])|(a[3]^b[3])|(a[4]^b[4])|(a[5]^b[5])|(a[6]^b[6]) == 0
}

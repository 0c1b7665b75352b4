package quads

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
)

// A Sprite has the fields of canvas.Sprite, which describes them.
type Sprite struct {
	Image                 gpu.Image
	Region                image.Rectangle
	Position, Size, Pivot mgl32.Vec2
	Rotation              float32
	Tint                  mgl32.Vec4
	Transparency, Shrink  float32
	Additive, Cropped     bool
}

// Sprite draws a sprite. It does not keep s.
func (b *Batcher) Sprite(s *Sprite) {
	if s == nil {
		b.fail(errors.New("a sprite is nil"))
		return
	}
	if !sameWords((*imageWords)(unsafe.Pointer(&s.Image)), (*imageWords)(unsafe.Pointer(&b.open.image))) {
		b.useImage(s.Image)
	}
	left, top, right, bottom := s.Region.Min.X, s.Region.Min.Y, s.Region.Max.X, s.Region.Max.Y
	if left|top|right|bottom == 0 && !s.Cropped {
		right, bottom = b.open.width, b.open.height
	}
	if left < 0 || top < 0 || right > b.open.width || bottom > b.open.height || left >= right || top >= bottom {
		b.checkSkippedRegion(s.Region)
		return
	}
	// The quad is filled a number at a time: a wider load of what the caller has just stored would defeat store forwarding.
	// The shader supplies the default size and tint.
	n := len(b.quads)
	if n == cap(b.quads) {
		b.quads = slices.Grow(b.quads, 1)
	}
	q := &b.quads[:n+1][n]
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
		q.color = Faded(q.color, s.Transparency)
		q.size = q.size.Mul(max(1-s.Shrink, 0))
		visible := q.color[3] > 0 && q.size.LenSqr() > 0
		if !visible {
			return
		}
	}
	b.quads = b.quads[:n+1]
}

// Faded returns a colour with less alpha. A transparency that is NaN gives an alpha that is not above zero.
func Faded(color mgl32.Vec4, transparency float32) mgl32.Vec4 {
	color[3] = min(color[3], 1) * min(max(1-transparency, 0), 1)
	return color
}

// checkSkippedRegion lets an empty region pass, so that a bar can shrink to nothing.
func (b *Batcher) checkSkippedRegion(region image.Rectangle) {
	if b.open.image == (gpu.Image{}) {
		b.fail(errors.New("a sprite's Image is a zero value; make one with gpu.NewImage or compute.NewTexture"))
	} else if !region.Empty() {
		b.fail(fmt.Errorf("a sprite's Region %v is not inside its image of %dx%d", region, b.open.width, b.open.height))
	}
}

type imageWords = [unsafe.Sizeof(gpu.Image{}) / 8]uint64

// sameWords compares two images without the three calls that == makes, and stops compiling if their size changes.
// Padding can make it miss that they are equal.
func sameWords(a, b *[7]uint64) bool {
	return (a[0]^b[0])|(a[1]^b[1])|(a[2]^b[2])|(a[3]^b[3])|(a[4]^b[4])|(a[5]^b[5])|(a[6]^b[6]) == 0
}

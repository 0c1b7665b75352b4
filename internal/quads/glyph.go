package quads

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// subpixels is how many sizes, and positions along a line, there are to a pixel.
	subpixels = 4
	// Text larger than maxSubpixelSize starts each glyph on a whole pixel, and larger than maxRasterSize is stretched.
	maxSubpixelSize = 64
	maxRasterSize   = 512
)

// A Face is a font at one weight. It must be comparable.
type Face interface {
	// Rasterize draws a glyph at a size in pixels to the em, with its origin at (shift, 0). It returns coverage as an *image.Alpha,
	// colour as an *image.RGBA, or nil for a blank. The rows have no padding, and are copied at once.
	Rasterize(index uint32, size, shift float32) image.Image
}

// A glyphKey's size and shift are in subpixels.
type glyphKey struct {
	face        Face
	index       uint32
	size, shift uint16
}

// Glyph draws a glyph with its origin on the nearest row of pixels. A colour glyph takes only the colour's alpha.
func (b *Batcher) Glyph(face Face, index uint32, origin mgl32.Vec2, size float32, color mgl32.Vec4) {
	key := glyphKey{face: face, index: index, size: uint16(Round(min(size, maxRasterSize) * subpixels))}
	x := Round(origin[0])
	if size <= maxSubpixelSize {
		exact := Round(origin[0]*subpixels) / subpixels
		x = float32(math.Floor(float64(exact)))
		key.shift = uint16((exact - x) * subpixels)
	}
	g := b.atlas.find(key)
	if g.bounds.Empty() {
		return
	}
	stretch := max(size/maxRasterSize, 1)
	b.quads = append(b.quads, quad{
		kind:     g.kind,
		color:    color,
		data:     [2]uint32{uint32(g.start), packPair(g.bounds.Dx(), g.bounds.Dy())},
		pivot:    mgl32.Vec2{-0.5, -0.5},
		position: mgl32.Vec2{x + float32(g.bounds.Min.X)*stretch, Round(origin[1]) + float32(g.bounds.Min.Y)*stretch},
		size:     mgl32.Vec2{float32(g.bounds.Dx()) * stretch, float32(g.bounds.Dy()) * stretch},
	})
}

package canvas

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const (
	// subpixels is how many sizes, and positions along a line, there are to a pixel.
	subpixels = 4
	// Text larger than maxSubpixelSize starts each glyph on a whole pixel, and larger than maxRasterSize is stretched.
	maxSubpixelSize = 64
	maxRasterSize   = 512
	// maxGlyphSide is a side, in pixels, that only a damaged outline reaches.
	maxGlyphSide = 16 * maxRasterSize
)

// A glyphKey has no padding, so that it is hashed as plain memory. Size and shift are in subpixels.
type glyphKey struct {
	font  *Font
	index sfnt.GlyphIndex
	size  uint16
	shift uint32
}

// A rasteriser turns outlines into coverage, and keeps its memory from one to the next.
type rasteriser struct {
	path vector.Rasterizer
	mask image.Alpha
}

// loadOutline prepares a glyph for fill, and returns the pixels that it touches, counted from its origin.
func (r *rasteriser) loadOutline(key glyphKey, scratch *sfnt.Buffer) (image.Rectangle, error) {
	f := key.font
	segments, err := f.outline(scratch, key.index)
	if errors.Is(err, sfnt.ErrColoredGlyph) {
		return image.Rectangle{}, fmt.Errorf("font %s has colour glyphs, and only outlines can be drawn", f.name)
	}
	if err != nil {
		return image.Rectangle{}, fmt.Errorf("font %s: glyph %d is damaged: %w", f.name, key.index, err)
	}
	unit := float64(key.size) / subpixels / float64(f.em)
	shift := float64(key.shift) / subpixels
	box := segments.Bounds()
	bounds := image.Rect(
		int(math.Floor(float64(box.Min.X)*unit+shift)), int(math.Floor(float64(box.Min.Y)*unit)),
		int(math.Ceil(float64(box.Max.X)*unit+shift)), int(math.Ceil(float64(box.Max.Y)*unit)))
	if max(bounds.Dx(), bounds.Dy()) > maxGlyphSide {
		return image.Rectangle{}, fmt.Errorf("font %s: glyph %d is damaged: it would be %v pixels", f.name, key.index, bounds.Size())
	}
	if bounds.Empty() {
		return image.Rectangle{}, nil
	}
	r.path.Reset(bounds.Dx(), bounds.Dy())
	r.addSegments(segments, func(p fixed.Point26_6) (x, y float32) {
		return float32(float64(p.X)*unit + shift - float64(bounds.Min.X)), float32(float64(p.Y)*unit - float64(bounds.Min.Y))
	})
	return bounds, nil
}

func (r *rasteriser) addSegments(segments sfnt.Segments, toPixels func(fixed.Point26_6) (x, y float32)) {
	for _, s := range segments {
		ax, ay := toPixels(s.Args[0])
		bx, by := toPixels(s.Args[1])
		cx, cy := toPixels(s.Args[2])
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			r.path.MoveTo(ax, ay)
		case sfnt.SegmentOpLineTo:
			r.path.LineTo(ax, ay)
		case sfnt.SegmentOpQuadTo:
			r.path.QuadTo(ax, ay, bx, by)
		case sfnt.SegmentOpCubeTo:
			r.path.CubeTo(ax, ay, bx, by, cx, cy)
		}
	}
}

// fill writes the loaded glyph's coverage, row by row.
func (r *rasteriser) fill(pixels []byte) {
	r.mask = image.Alpha{Pix: pixels, Stride: r.path.Size().X, Rect: r.path.Bounds()}
	r.path.DrawOp = draw.Src
	r.path.Draw(&r.mask, r.mask.Rect, image.Opaque, image.Point{})
}

package typeset

import (
	"errors"
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// Only a damaged glyph is more than maxGlyphSide ems long, or covers more than maxGlyphArea square ems.
const (
	maxGlyphSide = 16
	maxGlyphArea = 48
)

var errDamagedGlyph = errors.New("the glyph is damaged")

// An outline is in the font's units, with Y up.
type outline []font.Segment

// A rasteriser turns outlines into coverage, and keeps its memory from one to the next.
type rasteriser struct {
	path vector.Rasterizer
	mask image.Alpha
}

var outlineRasteriser rasteriser

// Rasterize draws a glyph at a size in pixels to the em, with its origin at (shift, 0). It returns coverage
// as an *image.Alpha, or colour as an *image.RGBA, which is valid until the next call. A damaged glyph is a box.
func (f *Face) Rasterize(index uint32, size, shift float32) image.Image {
	toPixels := mgl32.Translate2D(shift, 0).Mul3(mgl32.Scale2D(size*f.unit, -size*f.unit))
	if f.colored {
		if picture, err := f.colorGlyph(font.GID(index), toPixels); err == nil {
			return picture
		}
	}
	o := f.outline(font.GID(index))
	return outlineRasteriser.fill(o, toPixels, o.bounds(toPixels))
}

// outline keeps what it has loaded, so that a new size of a glyph allocates nothing.
func (f *Face) outline(index font.GID) outline {
	o, loaded := f.outlines[index]
	if loaded {
		return o
	}
	o, err := f.loadOutline(index)
	if err != nil {
		o = box(1 / f.unit)
	}
	f.outlines[index] = o
	return o
}

func (f *Face) loadOutline(index font.GID) (_ outline, err error) {
	defer recoverAsError(&err)
	data, found := f.tables.GlyphDataOutline(index)
	if !found && f.colored && index != 0 { // a font of bitmaps has nothing for its blanks
		return nil, nil
	}
	o := outline(data.Segments)
	low, high := o.extent(mgl32.Scale2D(f.unit, f.unit))
	if !found || !isGlyphSized(high.Sub(low)) {
		return nil, errDamagedGlyph
	}
	return o, nil
}

func isGlyphSized(ems mgl32.Vec2) bool {
	return max(ems[0], ems[1]) <= maxGlyphSide && ems[0]*ems[1] <= maxGlyphArea
}

// box is a hollow rectangle, for a font with so many units to the em.
func box(em float32) (o outline) {
	const left, right, top, stroke = 0.05, 0.45, 0.7, 0.05
	for _, corners := range [][]mgl32.Vec2{
		{{left, 0}, {left, top}, {right, top}, {right, 0}},
		{{left + stroke, stroke}, {right - stroke, stroke}, {right - stroke, top - stroke}, {left + stroke, top - stroke}},
	} {
		op := opentype.SegmentOpMoveTo
		for _, corner := range corners {
			o = append(o, font.Segment{Op: op, Args: [3]font.SegmentPoint{{X: corner[0] * em, Y: corner[1] * em}}})
			op = opentype.SegmentOpLineTo
		}
	}
	return o
}

func transform(m mgl32.Mat3, x, y float32) mgl32.Vec2 { return m.Mul3x1(mgl32.Vec3{x, y, 1}).Vec2() }

// extent returns the corners of a box around the outline's control points.
func (o outline) extent(m mgl32.Mat3) (low, high mgl32.Vec2) {
	for i := range o {
		for _, p := range o[i].ArgsSlice() {
			at := transform(m, p.X, p.Y)
			if i == 0 {
				low, high = at, at
			}
			low = mgl32.Vec2{min(low[0], at[0]), min(low[1], at[1])}
			high = mgl32.Vec2{max(high[0], at[0]), max(high[1], at[1])}
		}
	}
	return low, high
}

// bounds returns the pixels that the outline touches.
func (o outline) bounds(toPixels mgl32.Mat3) image.Rectangle {
	if len(o) == 0 {
		return image.Rectangle{}
	}
	return pixelsAround(o.extent(toPixels))
}

func pixelsAround(low, high mgl32.Vec2) image.Rectangle {
	return image.Rect(
		int(math.Floor(float64(low[0]))), int(math.Floor(float64(low[1]))),
		int(math.Ceil(float64(high[0]))), int(math.Ceil(float64(high[1]))))
}

// fill returns an outline's coverage of some pixels. It is valid until the next call.
func (r *rasteriser) fill(o outline, toPixels mgl32.Mat3, bounds image.Rectangle) *image.Alpha {
	width, height := bounds.Dx(), bounds.Dy()
	r.mask = image.Alpha{Pix: slices.Grow(r.mask.Pix[:0], width*height)[:width*height], Stride: width, Rect: bounds}
	if bounds.Empty() {
		return &r.mask
	}
	r.path.Reset(width, height)
	toPath := mgl32.Translate2D(float32(-bounds.Min.X), float32(-bounds.Min.Y)).Mul3(toPixels)
	for _, s := range o {
		a := transform(toPath, s.Args[0].X, s.Args[0].Y)
		b := transform(toPath, s.Args[1].X, s.Args[1].Y)
		c := transform(toPath, s.Args[2].X, s.Args[2].Y)
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			r.path.ClosePath()
			r.path.MoveTo(a[0], a[1])
		case opentype.SegmentOpLineTo:
			r.path.LineTo(a[0], a[1])
		case opentype.SegmentOpQuadTo:
			r.path.QuadTo(a[0], a[1], b[0], b[1])
		case opentype.SegmentOpCubeTo:
			r.path.CubeTo(a[0], a[1], b[0], b[1], c[0], c[1])
		}
	}
	r.path.ClosePath()
	r.path.DrawOp = draw.Src
	r.path.Draw(&r.mask, bounds, image.Opaque, image.Point{})
	return &r.mask
}

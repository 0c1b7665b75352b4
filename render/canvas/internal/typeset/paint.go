package typeset

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A glyph with more paints than this, or with deeper ones, has a cycle.
const (
	maxPaints     = 10_000
	maxPaintDepth = 32
)

var errUnknownPaint = errors.New("the paint is a sweep gradient, or is variable")

// A painter draws a glyph of the COLR table, versions 0 and 1. As browsers do, it blends sRGB values as they are.
type painter struct {
	face   *Face
	paints int
}

// A paintState is what a paint inherits from those around it.
type paintState struct {
	target   *image.RGBA
	clip     image.Image // coverage
	bounds   image.Rectangle
	toPixels mgl32.Mat3
	depth    int
}

func (f *Face) paintGlyph(index font.GID, paint tables.PaintTable, toPixels mgl32.Mat3) (*image.RGBA, error) {
	const margin, ascent = 0.5, 1 // in ems
	em := 1 / f.unit
	advance := min(max(f.advanceOf(index), 1), maxGlyphSide)
	bounds := pixelsAround(transform(toPixels, -margin*em, (ascent+margin)*em), transform(toPixels, (advance+margin)*em, -margin*em))
	state := paintState{target: image.NewRGBA(bounds), clip: image.Opaque, bounds: bounds, toPixels: toPixels}
	p := painter{face: f}
	if err := p.paint(paint, state); err != nil {
		return nil, err
	}
	return cropped(state.target), nil
}

// cropped returns a copy without the transparent border.
func cropped(m *image.RGBA) *image.RGBA {
	var ink image.Rectangle
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			if m.RGBAAt(x, y).A > 0 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	result := image.NewRGBA(ink)
	draw.Draw(result, ink, m, ink.Min, draw.Src)
	return result
}

func (p *painter) paint(paint tables.PaintTable, s paintState) error {
	p.paints++
	s.depth++
	if p.paints > maxPaints || s.depth > maxPaintDepth {
		return errDamagedGlyph
	}
	colr := p.face.tables.COLR
	switch paint := paint.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range paint {
			p.clipped(s, layer.GlyphID).fill(image.NewUniform(toRGBA(p.color(layer.PaletteIndex, 1))))
		}
	case tables.PaintColrLayers:
		layers, err := colr.LayerList.Resolve(paint)
		for i := 0; i < len(layers) && err == nil; i++ {
			err = p.paint(layers[i], s)
		}
		return err
	case tables.PaintGlyph:
		return p.paint(paint.Paint, p.clipped(s, paint.GlyphID))
	case tables.PaintColrGlyph:
		other, _ := colr.Search(paint.GlyphID)
		return p.paint(other, s)
	case tables.PaintSolid:
		s.fill(image.NewUniform(toRGBA(p.color(paint.PaletteIndex, fraction(paint.Alpha)))))
	case tables.PaintLinearGradient:
		s.fill(p.gradient(paint.ColorLine, s, linearPosition(paint)))
	case tables.PaintRadialGradient:
		s.fill(p.gradient(paint.ColorLine, s, radialPosition(paint)))
	case tables.PaintComposite:
		return p.composite(paint, s)
	default:
		child, m := transformOf(paint)
		if child == nil {
			return errUnknownPaint
		}
		s.toPixels = s.toPixels.Mul3(m)
		return p.paint(child, s)
	}
	return nil
}

func (s paintState) fill(source image.Image) {
	draw.DrawMask(s.target, s.bounds, source, s.bounds.Min, s.clip, s.bounds.Min, draw.Over)
}

// clipped narrows the clip to a glyph's outline.
func (p *painter) clipped(s paintState, index tables.GlyphID) paintState {
	o := p.face.outline(font.GID(index))
	whole := o.bounds(s.toPixels)
	if max(whole.Dx(), whole.Dy()) > maxGlyphSide*s.target.Rect.Dy() { // the rasteriser would walk all its rows
		whole = image.Rectangle{}
	}
	s.bounds = s.bounds.Intersect(whole)
	clip := image.NewAlpha(s.bounds)
	draw.DrawMask(clip, s.bounds, outlineRasteriser.fill(o, s.toPixels, s.bounds), s.bounds.Min, s.clip, s.bounds.Min, draw.Src)
	s.clip = clip
	return s
}

// color returns an entry of the first palette, premultiplied. The text's own colour is taken to be white, since one picture serves all.
func (p *painter) color(index uint16, alpha float32) mgl32.Vec4 {
	entry := tables.ColorRecord{Red: 255, Green: 255, Blue: 255, Alpha: 255}
	if palette := p.face.tables.CPAL[0]; int(index) < len(palette) {
		entry = palette[index]
	}
	alpha = mgl32.Clamp(alpha, 0, 1) * float32(entry.Alpha) / 255
	return fromRGBA(color.RGBA{R: entry.Red, G: entry.Green, B: entry.Blue, A: 255}).Mul(alpha)
}

func fromRGBA(c color.RGBA) mgl32.Vec4 {
	return mgl32.Vec4{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}.Mul(1.0 / 255)
}

func toRGBA(c mgl32.Vec4) color.RGBA {
	channel := func(i int) uint8 { return uint8(mgl32.Clamp(c[i], 0, 1)*255 + 0.5) }
	return color.RGBA{R: channel(0), G: channel(1), B: channel(2), A: channel(3)}
}

func fraction(x tables.Fixed214) float32 { return float32(x) / (1 << 14) }

func point(x, y int16) mgl32.Vec2 { return mgl32.Vec2{float32(x), float32(y)} }

// transformOf returns what a transforming paint applies to, and its matrix. For any other it returns nil.
func transformOf(paint tables.PaintTable) (tables.PaintTable, mgl32.Mat3) {
	scale := func(x, y tables.Fixed214) mgl32.Mat3 { return mgl32.Scale2D(fraction(x), fraction(y)) }
	rotate := func(angle tables.Fixed214) mgl32.Mat3 { return mgl32.HomogRotate2D(fraction(angle) * math.Pi) }
	slope := func(angle tables.Fixed214) float32 { return float32(math.Tan(float64(fraction(angle)) * math.Pi)) }
	skew := func(x, y tables.Fixed214) mgl32.Mat3 { return mgl32.Mat3{1, slope(y), 0, -slope(x), 1, 0, 0, 0, 1} }
	around := func(x, y int16, m mgl32.Mat3) mgl32.Mat3 {
		return mgl32.Translate2D(float32(x), float32(y)).Mul3(m).Mul3(mgl32.Translate2D(-float32(x), -float32(y)))
	}
	switch p := paint.(type) {
	case tables.PaintTransform:
		m := p.Transform
		return p.Paint, mgl32.Mat3{m.Xx, m.Yx, 0, m.Xy, m.Yy, 0, m.Dx, m.Dy, 1}
	case tables.PaintTranslate:
		return p.Paint, mgl32.Translate2D(float32(p.Dx), float32(p.Dy))
	case tables.PaintScale:
		return p.Paint, scale(p.ScaleX, p.ScaleY)
	case tables.PaintScaleAroundCenter:
		return p.Paint, around(p.CenterX, p.CenterY, scale(p.ScaleX, p.ScaleY))
	case tables.PaintScaleUniform:
		return p.Paint, scale(p.Scale, p.Scale)
	case tables.PaintScaleUniformAroundCenter:
		return p.Paint, around(p.CenterX, p.CenterY, scale(p.Scale, p.Scale))
	case tables.PaintRotate:
		return p.Paint, rotate(p.Angle)
	case tables.PaintRotateAroundCenter:
		return p.Paint, around(p.CenterX, p.CenterY, rotate(p.Angle))
	case tables.PaintSkew:
		return p.Paint, skew(p.XSkewAngle, p.YSkewAngle)
	case tables.PaintSkewAroundCenter:
		return p.Paint, around(p.CenterX, p.CenterY, skew(p.XSkewAngle, p.YSkewAngle))
	}
	return nil, mgl32.Mat3{}
}

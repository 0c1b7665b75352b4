package typeset

import (
	"bytes"
	"errors"
	"image"
	"image/png"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// maxBitmapSide is far past any font's largest strike.
const maxBitmapSide = 2048

var errNoColor = errors.New("the glyph has no colour picture")

// hasColorBitmaps tells a font of emoji from one with black and white bitmaps for small sizes.
func hasColorBitmaps(face *font.Face) bool {
	const glyphsTried = 256 // the first few are often blank
	for index := range font.GID(glyphsTried) {
		if bitmap, found := face.GlyphDataBitmap(index); found {
			return bitmap.Format == font.PNG
		}
	}
	return false
}

// colorGlyph draws a glyph of the COLR, CBDT or sbix table.
func (f *Face) colorGlyph(index font.GID, toPixels mgl32.Mat3) (_ *image.RGBA, err error) {
	defer recoverAsError(&err)
	if layers, found := f.tables.GlyphDataColor(index); found {
		return f.paintGlyph(index, layers.Paint, toPixels)
	}
	if bitmap, found := f.tables.GlyphDataBitmap(index); found && bitmap.Format == font.PNG {
		return f.scaleBitmap(index, bitmap, toPixels)
	}
	return nil, errNoColor
}

func (f *Face) scaleBitmap(index font.GID, bitmap font.GlyphBitmap, toPixels mgl32.Mat3) (*image.RGBA, error) {
	extents, _ := f.tables.GlyphExtents(index)
	config, err := png.DecodeConfig(bytes.NewReader(bitmap.Data))
	if err != nil {
		return nil, err
	}
	ems := mgl32.Vec2{extents.Width, -extents.Height}.Mul(f.unit)
	if max(config.Width, config.Height) > maxBitmapSide || min(ems[0], ems[1]) <= 0 || !isGlyphSized(ems) {
		return nil, errDamagedGlyph
	}
	source, err := png.Decode(bytes.NewReader(bitmap.Data))
	if err != nil {
		return nil, err
	}
	low := transform(toPixels, extents.XBearing, extents.YBearing)
	high := transform(toPixels, extents.XBearing+extents.Width, extents.YBearing+extents.Height)
	picture := image.NewRGBA(pixelsAround(low, high))
	placement := f64.Aff3{
		float64(high[0]-low[0]) / float64(config.Width), 0, float64(low[0]),
		0, float64(high[1]-low[1]) / float64(config.Height), float64(low[1]),
	}
	draw.CatmullRom.Transform(picture, placement, source, source.Bounds(), draw.Src, nil)
	return picture, nil
}

package typeset

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/gomono"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func rasterized(f *Font, weight float32, text string) image.Image {
	g := glyphsOf(inUnits(f, weight), text)[0]
	return g.Face.Rasterize(g.Index, 100, 0)
}

// The answers are from FreeType 2.12, at 100 pixels with no hinting.
func TestOutlinesMatchFreeType(t *testing.T) {
	for _, c := range []struct {
		font   string
		weight float32
		text   string
		area   float64
		bounds image.Rectangle
	}{
		{inter, 100, "H", 437.4, image.Rect(11, -73, 63, 0)},
		{inter, 0, "H", 1584.4, image.Rect(8, -73, 66, 0)},
		{inter, 900, "H", 3289.1, image.Rect(4, -73, 71, 0)},
		{inter, 900, "8", 3122.5, image.Rect(3, -74, 66, 1)},
		{loma, 0, "ญ", 2087.2, image.Rect(4, -57, 80, 23)},
		{microHei, 0, "界", 3109.1, image.Rect(4, -78, 95, 9)},
	} {
		mask := rasterized(installed(t, c.font), c.weight, c.text).(*image.Alpha)
		area := 0.0
		for _, coverage := range mask.Pix {
			area += float64(coverage) / 255
		}
		if mask.Rect != c.bounds || math.Abs(area/c.area-1) > 0.01 {
			t.Errorf("%s at weight %v covers %v of %v, want %v of %v", c.text, c.weight, area, mask.Rect, c.area, c.bounds)
		}
	}
}

func TestWOFFIsLikeItsTTF(t *testing.T) {
	const headerSize, recordSize = 44, 20
	var records, contents []byte
	count := 0
	edited(t, gomono.TTF, func(tables map[string][]byte) {
		count = len(tables)
		for tag, table := range tables {
			var packed bytes.Buffer
			compressor := zlib.NewWriter(&packed)
			Must(compressor.Write(table))(t)
			Check(t, compressor.Close())
			stored := packed.Bytes()
			if len(stored) >= len(table) {
				stored = table
			}
			offset := headerSize + count*recordSize + len(contents)
			records = append(records, tag...)
			records = Must(binary.Append(records, binary.BigEndian, []uint32{uint32(offset), uint32(len(stored)), uint32(len(table)), 0}))(t)
			contents = append(contents, stored...)
		}
	})
	header := slices.Concat([]byte("wOFF"), words(1, 0, 0, 0, count), make([]byte, headerSize))[:headerSize]
	woff := slices.Concat(header, records, contents)
	want := slices.Clone(rasterized(Must(Parse(gomono.TTF))(t), 0, "g").(*image.Alpha).Pix)
	WantEqual(t, rasterized(Must(Parse(woff))(t), 0, "g").(*image.Alpha).Pix, want)
	WantError(t, Err(Parse(woff[:len(woff)-100])), "cut short")
}

func wantColor(t *testing.T, what string, got, want color.RGBA) {
	t.Helper()
	if fromRGBA(got).Sub(fromRGBA(want)).Len() > 0.03 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestBitmapEmoji(t *testing.T) {
	// FreeType gives it 136 by 128 pixels at 109 to the em, with 101 above the baseline.
	m := rasterized(installed(t, emoji), 0, "🟥").(*image.RGBA)
	if want := image.Rect(0, -93, 125, 25); m.Rect != want {
		t.Errorf("its bounds are %v, want %v", m.Rect, want)
	}
	wantColor(t, "the middle", m.RGBAAt(62, -34), color.RGBA{R: 244, G: 67, B: 54, A: 255})
	wantColor(t, "the corner", m.RGBAAt(0, -93), color.RGBA{})
}

var (
	opaqueRed  = color.RGBA{R: 255, A: 255}
	opaqueBlue = color.RGBA{B: 255, A: 255}
)

// layeredFont is Go Mono, in which A is a red full block under a blue lower half block.
func layeredFont(t testing.TB) []byte {
	face := Must(Parse(gomono.TTF))(t).typefaces[0].face(0)
	index := func(r rune) int { return int(face.glyphOf(r)) }
	return edited(t, gomono.TTF, func(tables map[string][]byte) {
		tables["COLR"] = words(0, 1, 0, 14, 0, 20, 2, index('A'), 0, 2, index('█'), 0, index('▄'), 1)
		tables["CPAL"] = append(words(0, 2, 1, 2, 0, 14, 0), 0, 0, 255, 255, 255, 0, 0, 255)
	})
}

func TestLayeredGlyphs(t *testing.T) {
	font := Must(Parse(layeredFont(t)))(t)
	block := rasterized(font, 0, "█").(*image.Alpha).Rect
	m := rasterized(font, 0, "A").(*image.RGBA)
	if !m.Rect.In(block) || !block.Inset(1).In(m.Rect) {
		t.Errorf("it covers %v, and its largest layer %v", m.Rect, block)
	}
	wantColor(t, "the top", m.RGBAAt(30, -70), opaqueRed)
	wantColor(t, "the bottom", m.RGBAAt(30, 0), opaqueBlue)
}

func TestPaints(t *testing.T) {
	const one, em = 1 << 14, 2048
	face := Must(Parse(layeredFont(t)))(t).typefaces[0].face(0)
	inGlyph := func(r rune, paint tables.PaintTable) tables.PaintTable {
		return tables.PaintGlyph{GlyphID: uint16(face.glyphOf(r)), Paint: paint}
	}
	red, blue := inGlyph('█', tables.PaintSolid{Alpha: one}), inGlyph('▄', tables.PaintSolid{PaletteIndex: 1, Alpha: one})
	redToBlue := func(extend tables.Extend) tables.ColorLine {
		return tables.ColorLine{Extend: extend, ColorStops: []tables.ColorStop{{StopOffset: one, PaletteIndex: 1, Alpha: one}, {Alpha: one}}}
	}
	linear := func(extend tables.Extend) tables.PaintTable { // over 40 pixels
		return tables.PaintLinearGradient{ColorLine: redToBlue(extend), X1: em * 2 / 5, Y2: 1}
	}
	quarterBlue := color.RGBA{R: 191, B: 64, A: 255}
	for name, c := range map[string]struct {
		paint tables.PaintTable
		x, y  int
		want  color.RGBA
	}{
		"translucent": {inGlyph('█', tables.PaintSolid{Alpha: one / 2}), 30, -30, color.RGBA{R: 128, A: 128}},
		"linear":      {linear(tables.ExtendPad), 10, -30, quarterBlue},
		"padded":      {linear(tables.ExtendPad), 50, -30, opaqueBlue},
		"repeated":    {linear(tables.ExtendRepeat), 50, -30, quarterBlue},
		"reflected":   {linear(tables.ExtendReflect), 69, -30, quarterBlue},
		"radial":      {tables.PaintRadialGradient{ColorLine: redToBlue(tables.ExtendPad), Radius1: 2 * em}, 30, -40, quarterBlue},
		"two clips":   {inGlyph('▄', red), 30, -70, color.RGBA{}},
		"translated":  {tables.PaintTranslate{Paint: blue, Dy: em}, 30, -110, opaqueBlue},
		"rotated":     {tables.PaintRotate{Paint: red, Angle: one / 2}, -40, -50, opaqueRed},
		"scaled":      {tables.PaintScaleUniformAroundCenter{Paint: red, Scale: one / 2, CenterX: em}, 70, -20, opaqueRed},
		"skewed":      {tables.PaintSkew{Paint: red, XSkewAngle: one / 4}, -30, -60, opaqueRed},
		"source in":   {tables.PaintComposite{SourcePaint: red, BackdropPaint: blue, CompositeMode: tables.CompositeSrcIn}, 30, -70, color.RGBA{}},
		"screen":      {tables.PaintComposite{SourcePaint: red, BackdropPaint: blue, CompositeMode: tables.CompositeScreen}, 30, 0, color.RGBA{R: 255, B: 255, A: 255}},
		"other glyph": {tables.PaintColrGlyph{GlyphID: uint16(face.glyphOf('A'))}, 30, 0, opaqueBlue},
	} {
		m := Must(face.paintGlyph(0, c.paint, mgl32.Scale2D(100.0/em, -100.0/em)))(t)
		wantColor(t, name, m.RGBAAt(c.x, c.y), c.want)
	}

	deep := red
	for range maxPaintDepth {
		deep = tables.PaintTranslate{Paint: deep}
	}
	WantError(t, Err(face.paintGlyph(0, deep, mgl32.Scale2D(0.01, -0.01))), "damaged")
}

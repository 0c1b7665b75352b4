package canvas

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/sfnt"
)

// Align is the part of each line that lies at the X given to Text.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// TextStyle is how text looks. The zero value is white Go Regular of 16 pixels.
type TextStyle struct {
	Font *Font
	// Size is the height of an em in pixels.
	Size  float32
	Color mgl32.Vec4
	Align Align
	// Width is where lines wrap. Zero means no wrapping, unless Wrap is set: do so for a width that shrinks to zero.
	Width float32
	Wrap  bool
	// LineSpacing multiplies the font's distance between lines. It defaults to 1.
	LineSpacing float32
	// Collapse draws the lines together. At 0 it does nothing, and at 1 they all lie on the first.
	Collapse float32
	// Transparency fades the text out, and Shrink scales its Size down. At 0 they do nothing, and at 1 nothing is left.
	// Animate these, since a Color or a Size that reaches zero is the default again.
	Transparency, Shrink float32
}

// Measure returns the width of the longest line and the height of all, as Text would lay them out.
// An empty text is one line high.
func (c *Canvas) Measure(text string, style TextStyle) mgl32.Vec2 {
	l, valid := c.layoutOf(&style)
	if !valid {
		return mgl32.Vec2{}
	}
	size := mgl32.Vec2{0, l.lineHeight}
	for {
		line := l.firstLine(text)
		size[0] = max(size[0], line.width)
		if line.last {
			return size
		}
		size[1] += l.lineStep
		text = text[line.next:]
	}
}

// Text draws UTF-8 text with the top of its first line at at.Y. It does not keep the string.
// Invisible text still has its glyphs rasterised, so drawing it warms the glyph cache.
func (c *Canvas) Text(text string, at mgl32.Vec2, style TextStyle) {
	l, valid := c.layoutOf(&style)
	color := faded(cmp.Or(style.Color, white), style.Transparency)
	if !valid || math.IsNaN(float64(color[3])) {
		return
	}
	anchor := float32(min(style.Align, Right)) / 2
	// Lines well outside the clip are skipped. Accents and descenders can reach a little past their own.
	above, below := float32(c.open.clip.Min.Y)-2*l.lineHeight, float32(c.open.clip.Max.Y)+l.lineHeight
	for top := round(at[1]); top < below; top += l.lineStep {
		line := l.firstLine(text)
		if top > above {
			c.textLine(text[:line.end], mgl32.Vec2{round(at[0] - anchor*line.width), top + l.ascent}, &l, color)
		}
		if line.last {
			return
		}
		text = text[line.next:]
	}
}

func (c *Canvas) textLine(text string, origin mgl32.Vec2, l *layout, color mgl32.Vec4) {
	left, right := float32(c.open.clip.Min.X)-4*l.size, float32(c.open.clip.Max.X)+l.size
	var p pen
	for _, r := range text {
		index, x, visible := l.step(&p, r)
		x += origin[0]
		if visible && x > left && x < right {
			c.glyph(index, mgl32.Vec2{x, origin[1]}, l, color)
		}
	}
}

func (c *Canvas) glyph(index sfnt.GlyphIndex, origin mgl32.Vec2, l *layout, color mgl32.Vec4) {
	key := glyphKey{font: l.font, index: index, size: uint16(round(min(l.size, maxRasterSize) * subpixels))}
	stretch := max(l.size/maxRasterSize, 1)
	x := round(origin[0])
	if l.size <= maxSubpixelSize {
		exact := round(origin[0]*subpixels) / subpixels
		x = float32(math.Floor(float64(exact)))
		key.shift = uint32((exact - x) * subpixels)
	}
	g, err := c.atlas.find(key, &c.scratch)
	if err != nil {
		c.fail(err)
		return
	}
	if b := g.bounds; !b.Empty() {
		c.quads = append(c.quads, quad{
			kind:     glyphQuad,
			color:    color,
			data:     [2]uint32{uint32(g.start), packPair(b.Dx(), b.Dy())},
			pivot:    mgl32.Vec2{-0.5, -0.5},
			position: mgl32.Vec2{x + float32(b.Min.X)*stretch, origin[1] + float32(b.Min.Y)*stretch},
			size:     mgl32.Vec2{float32(b.Dx()) * stretch, float32(b.Dy()) * stretch},
		})
	}
}

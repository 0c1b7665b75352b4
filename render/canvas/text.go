package canvas

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/quads"
	"github.com/scoria/scoria/render/canvas/internal/typeset"
)

var white = mgl32.Vec4{1, 1, 1, 1}

// Align is the part of each line that lies at the X given to Text, whichever way the line is read.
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
	Size float32
	// Weight is that of a variable font, from 100 for thin to 900 for black. It defaults to 400.
	// With no Font, 600 or more picks Go Bold.
	Weight float32
	Color  mgl32.Vec4
	Align  Align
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

// Measure returns the width of the longest line and the height of all, as [Canvas.Text] would lay them out.
// An empty text is one line high. It needs no GPU, and does not keep the string.
func (s TextStyle) Measure(text string) mgl32.Vec2 {
	l, valid := s.layout()
	if !valid {
		return mgl32.Vec2{}
	}
	var size mgl32.Vec2
	l.lines(text, func(_ *typeset.Line, area Rect) bool {
		size = mgl32.Vec2{max(size[0], area.Width), area.Y + area.Height}
		return true
	})
	return size
}

// Measure is [TextStyle.Measure].
func (c *Canvas) Measure(text string, style TextStyle) mgl32.Vec2 { return style.Measure(text) }

// Text draws UTF-8 text with the top of its first line at at.Y. It does not keep the string.
// Invisible text still has its glyphs rasterised, so drawing it warms the glyph cache.
func (c *Canvas) Text(text string, at mgl32.Vec2, style TextStyle) {
	l, valid := style.layout()
	color := quads.Faded(cmp.Or(style.Color, white), style.Transparency)
	// Lines well outside the clip are skipped. Accents and descenders can reach a little past their own.
	clip := c.batcher.Clip()
	above, below := float32(clip.Min.Y)-2*l.lineHeight, float32(clip.Max.Y)+l.lineHeight
	top := quads.Round(at[1])
	visible := valid && top < below && !math.IsNaN(float64(color[3]))
	if !visible {
		return
	}
	l.lines(text, func(line *typeset.Line, area Rect) bool {
		y := top + area.Y
		if y > above && y < below {
			c.textLine(line, mgl32.Vec2{quads.Round(at[0] + area.X), y + l.ascent}, l.Size, color)
		}
		return y+l.lineStep < below
	})
}

func (c *Canvas) textLine(line *typeset.Line, origin mgl32.Vec2, size float32, color mgl32.Vec4) {
	const widestGlyph = 12 // in ems
	clip := c.batcher.Clip()
	left, right := float32(clip.Min.X)-widestGlyph*size, float32(clip.Max.X)+2*size
	cells := line.Cells()
	for i := range cells {
		for _, g := range cells[i].Glyphs {
			at := origin.Add(mgl32.Vec2{cells[i].Left + g.X*size, g.Y * size})
			if at[0] > left && at[0] < right {
				c.batcher.Glyph(g.Face, g.Index, at, size, color)
			}
		}
	}
}

package canvas

import (
	"cmp"
	"math"
	"unicode"

	"golang.org/x/image/font/sfnt"
)

const (
	defaultSize = 16
	tabSpaces   = 4
)

// A layout is a style with its defaults filled in. Its lengths are in pixels.
type layout struct {
	font                         *Font
	scratch                      *sfnt.Buffer
	size, unit                   float32 // of an em, and of the font's unit
	wrapWidth                    float32
	ascent, lineHeight, lineStep float32
}

// layoutOf reports false for a size that is not above zero.
func (c *Canvas) layoutOf(style *TextStyle) (layout, bool) {
	size := cmp.Or(style.Size, defaultSize) * max(1-style.Shrink, 0)
	l := layout{font: style.Font.orDefault(), scratch: &c.scratch, size: min(size, maxCoordinate)}
	l.unit = l.size / float32(l.font.em)
	l.wrapWidth = style.wrapWidth()
	// Whole pixels keep the lines evenly spaced.
	l.ascent = round(l.font.ascent * l.unit)
	l.lineHeight = float32(math.Ceil(float64(l.font.lineHeight * l.unit)))
	l.lineStep = round(l.lineHeight * style.lineSpacing())
	return l, l.size > 0
}

func (style *TextStyle) wrapWidth() float32 {
	switch {
	case style.Width > 0:
		return style.Width
	case style.Wrap:
		return 0
	}
	return float32(math.Inf(1))
}

func (style *TextStyle) lineSpacing() float32 {
	spacing := float32(1)
	if style.LineSpacing > 0 {
		spacing = min(style.LineSpacing, maxCoordinate)
	}
	if style.Collapse > 0 {
		spacing *= max(1-style.Collapse, 0)
	}
	return spacing
}

// A pen moves along a line in the font's units, so that no rounding adds up.
type pen struct {
	x        int
	previous sfnt.GlyphIndex // or 0, where there is none to kern with
}

// step moves the pen past a character, and returns its glyph and where that starts.
func (l *layout) step(p *pen, r rune) (index sfnt.GlyphIndex, x float32, visible bool) {
	if r == '\t' {
		space, _ := l.font.glyph(l.scratch, ' ')
		stop := max(tabSpaces*l.font.advance(l.scratch, space), 1)
		*p = pen{x: (p.x/stop + 1) * stop}
		return 0, 0, false
	}
	index, visible = l.font.glyph(l.scratch, r)
	if !visible {
		return 0, 0, false
	}
	if p.previous != 0 {
		p.x += l.font.kerning(l.scratch, p.previous, index)
	}
	x = float32(p.x) * l.unit
	p.x += l.font.advance(l.scratch, index)
	p.previous = index
	return index, x, r != ' '
}

// A line is the first end bytes of a text. The line after it starts at next, unless this is the last.
type line struct {
	end, next int
	width     float32
	last      bool
}

// firstLine is greedy line breaking. It takes as many words as fit, or else as many characters, and at least one.
func (l *layout) firstLine(text string) line {
	var (
		p         pen
		width     float32 // up to the current character
		trimmed   line    // up to the last one that is no space
		lastBreak line    // up to the last break opportunity
		previous  rune
	)
	for i, r := range text {
		if !isSpace(previous) {
			trimmed = line{end: i, width: width}
		}
		if r == '\n' {
			return line{end: i, next: i + 1, width: l.finalWidth(width, trimmed)}
		}
		before := p.x
		l.step(&p, r)
		if !isSpace(r) && p.x > before { // a mark of no width stays with its letter
			trimmed.next = i
			if trimmed.end > 0 && breaksBetween(previous, r) {
				lastBreak = trimmed
			}
			if i > 0 && float32(p.x)*l.unit > l.wrapWidth {
				return cmp.Or(lastBreak, trimmed)
			}
		}
		width = float32(p.x) * l.unit
		previous = r
	}
	if !isSpace(previous) {
		trimmed.width = width
	}
	return line{end: len(text), width: l.finalWidth(width, trimmed), last: true}
}

// finalWidth returns the width of the last line of a paragraph. Its trailing spaces count, as a caret needs, unless they do not fit.
func (l *layout) finalWidth(width float32, trimmed line) float32 {
	if width > l.wrapWidth {
		return trimmed.width
	}
	return width
}

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\r' || r == '\u3000' }

func breaksBetween(left, right rune) bool {
	const firstUnspaced = '\u2e80' // Chinese and Japanese have no spaces, and break before any letter
	return isSpace(left) || left == '-' && unicode.IsLetter(right) ||
		right >= firstUnspaced && unicode.In(right, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

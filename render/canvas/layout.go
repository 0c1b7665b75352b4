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
	wrapAt                       float32
	ascent, lineHeight, lineStep float32
}

// layoutOf reports false for a size that is not above zero.
func (c *Canvas) layoutOf(style *TextStyle) (layout, bool) {
	size := cmp.Or(style.Size, defaultSize) * max(1-style.Shrink, 0)
	l := layout{font: style.Font.orRegular(), scratch: &c.scratch, size: min(size, farthest), wrapAt: float32(math.Inf(1))}
	if style.Width > 0 {
		l.wrapAt = style.Width
	}
	l.unit = l.size / float32(l.font.em)
	// Whole pixels keep the lines evenly spaced.
	l.ascent, l.lineHeight = round(l.font.ascent*l.unit), float32(math.Ceil(float64(l.font.lineHeight*l.unit)))
	if l.lineStep = l.lineHeight; style.LineSpacing > 0 {
		l.lineStep = round(l.lineHeight * min(style.LineSpacing, farthest))
	}
	return l, l.size > 0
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
	if index, visible = l.font.glyph(l.scratch, r); !visible {
		return 0, 0, false
	}
	if p.previous != 0 {
		p.x += l.font.kerning(l.scratch, p.previous, index)
	}
	x = float32(p.x) * l.unit
	p.x, p.previous = p.x+l.font.advance(l.scratch, index), index
	return index, x, r != ' '
}

// A line is the first end bytes of a text. The line after it starts at next, unless this is the last.
type line struct {
	end, next int
	width     float32
	last      bool
}

// firstLine takes as many words as fit, or else as many characters, and at least one.
func (l *layout) firstLine(text string) line {
	var (
		p        pen
		width    float32 // up to the character at hand
		inked    line    // up to the last one that is no space
		words    line    // up to the last place to break at
		previous rune
	)
	for i, r := range text {
		if !isSpace(previous) {
			inked = line{end: i, width: width}
		}
		if r == '\n' {
			return line{end: i, next: i + 1, width: l.withoutOverhang(width, inked)}
		}
		before := p.x
		l.step(&p, r)
		if !isSpace(r) && p.x > before { // a mark of no width stays with its letter
			if inked.next = i; inked.end > 0 && breaksBetween(previous, r) {
				words = inked
			}
			if i > 0 && float32(p.x)*l.unit > l.wrapAt {
				return cmp.Or(words, inked)
			}
		}
		width, previous = float32(p.x)*l.unit, r
	}
	if !isSpace(previous) {
		inked.width = width
	}
	return line{end: len(text), width: l.withoutOverhang(width, inked), last: true}
}

// withoutOverhang counts the spaces at the end of a paragraph, as a caret needs, unless they do not fit.
func (l *layout) withoutOverhang(width float32, inked line) float32 {
	if width > l.wrapAt {
		return inked.width
	}
	return width
}

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\r' || r == '\u3000' }

func breaksBetween(left, right rune) bool {
	const firstUnspaced = '\u2e80' // Chinese and Japanese have no spaces, and break before any letter
	return isSpace(left) || left == '-' && unicode.IsLetter(right) ||
		right >= firstUnspaced && unicode.In(right, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

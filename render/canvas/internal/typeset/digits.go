package typeset

import (
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// The shaper allocates, and scores and timers change in every frame. But in most fonts one digit can take the place
// of another with no effect on its neighbours. So text is shaped with zeros, and its digits are put in when it is used.

// A digitSet has a face's glyphs for 0 to 9.
type digitSet struct {
	glyphs   [10]font.GID
	advances [10]float32
	// plain is set if the face kerns and substitutes them all alike.
	plain bool
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func (f *Face) digitSet() *digitSet {
	if f.digits != nil {
		return f.digits
	}
	f.digits = &digitSet{plain: true}
	zero := f.shapeAmongASCII('0')
	for d := range f.digits.glyphs {
		digit := '0' + rune(d)
		index := f.glyphOf(digit)
		f.digits.glyphs[d] = index
		f.digits.advances[d] = f.advanceOf(index)
		f.digits.plain = f.digits.plain && index != 0 && slices.Equal(f.shapeAmongASCII(digit), zero)
	}
	return f.digits
}

type shapedGlyph struct {
	index    font.GID
	position harfbuzz.GlyphPosition
}

// shapeAmongASCII shapes a digit before and after each ASCII character, and returns the result less the digit's own glyph and advance.
func (f *Face) shapeAmongASCII(digit rune) []shapedGlyph {
	text := []rune{digit}
	for r := ' '; r <= '~'; r++ {
		text = append(text, r, digit)
	}
	glyphs, positions := f.shape(run{text: text, end: len(text), script: language.Latin})
	own := f.glyphOf(digit)
	shaped := make([]shapedGlyph, len(glyphs))
	for i, g := range glyphs {
		shaped[i] = shapedGlyph{index: g.Glyph, position: positions[i]}
		if g.Cluster%2 == 0 && g.Glyph == own {
			shaped[i].index = font.EmptyGlyph
			shaped[i].position.XAdvance -= harfbuzz.Position(f.advanceOf(own)/f.unit + 0.5)
		}
	}
	return shaped
}

// hasPlainDigits reports whether each zero of the text became the plain zero of a face with plain digits.
func (p *paragraph) hasPlainDigits(text string) bool {
	zeros := strings.Count(text, "0")
	for i, g := range p.graphemes {
		if text[g.offset:p.offsetOf(i+1)] != "0" || g.endGlyph != g.firstGlyph+1 {
			continue
		}
		glyph := p.glyphs[g.firstGlyph]
		if digits := glyph.Face.digitSet(); digits.plain && glyph.Index == uint32(digits.glyphs[0]) {
			zeros--
		}
	}
	return zeros == 0
}

// renumber makes p a copy of a paragraph that was shaped with zeros, with the digits of the text.
func (p *paragraph) renumber(zeros *paragraph, text string) {
	graphemes, glyphs := p.graphemes[:0], p.glyphs[:0]
	*p = *zeros
	p.graphemes = slices.Insert(graphemes, 0, zeros.graphemes...)
	p.glyphs = slices.Insert(glyphs, 0, zeros.glyphs...)
	for i := range p.graphemes {
		if g := &p.graphemes[i]; isDigit(text[g.offset]) {
			d := text[g.offset] - '0'
			glyph := &p.glyphs[g.firstGlyph]
			digits := glyph.Face.digits
			glyph.Index = uint32(digits.glyphs[d])
			g.advance += digits.advances[d] - digits.advances[0]
		}
	}
}

package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
)

const (
	tabSpaces = 4
	// maxPiece is the most characters that are shaped or given directions at once, which keeps the time linear.
	maxPiece = 4096
)

// A paragraph is shaped text without line ends. Its lengths are in ems, so it serves every size and width.
type paragraph struct {
	graphemes []grapheme
	glyphs    []Glyph
	length    int // in bytes
	level     level
	tabStop   float32
	// anyDigits is set if other digits can take the place of the zeros.
	anyDigits bool
}

// A grapheme is what a reader takes for one character.
type grapheme struct {
	offset               int // in bytes
	firstGlyph, endGlyph int32
	advance              float32
	level                level
	space, tab           bool
	// breakBefore allows a line to start here. inLigature marks a grapheme that the glyphs of an earlier one draw.
	breakBefore, inLigature bool
}

// A Glyph is placed in ems, right of its cell's left edge and below the baseline.
type Glyph struct {
	Face  *Face
	Index uint32
	X, Y  float32
}

// An item is what the graphemes of a run have in common. One without a face is not drawn.
type item struct {
	face   *Face
	script language.Script
	level  level
}

// A builder holds a paragraph while it is shaped.
type builder struct {
	*paragraph
	text []rune
	// graphemeOf has an index for each character, and starts has the first character of each grapheme, and the end.
	graphemeOf, starts []int
}

func shapeParagraph(text string, font *Font, weight int) *paragraph {
	b := builder{paragraph: &paragraph{length: len(text)}, text: []rune(text)}
	b.segment(text)
	chooser := faceChooser{font: font, weight: weight}
	b.tabStop = tabSpaces * chooser.primary().advanceOf(chooser.primary().glyphOf(' '))
	b.glyphs = make([]Glyph, 0, len(b.text))
	items := b.itemize(&chooser)
	for first := 0; first < len(items); {
		end := b.endOfRun(items, first)
		if items[first].face != nil {
			b.shapeRun(items[first], first, end)
		}
		first = end
	}
	b.anyDigits = b.hasPlainDigits(text)
	return b.paragraph
}

// segment finds the graphemes, their directions, and where lines can break.
func (b *builder) segment(text string) {
	var s segmenter.Segmenter
	s.Init(b.text)
	b.graphemeOf = make([]int, 0, len(b.text))
	b.starts = make([]int, 0, len(b.text)+1)
	for all := s.GraphemeIterator(); all.Next(); {
		g := all.Grapheme()
		for start := 0; start < len(g.Text); start += maxPiece {
			for range min(len(g.Text)-start, maxPiece) {
				b.graphemeOf = append(b.graphemeOf, len(b.starts))
			}
			b.starts = append(b.starts, g.Offset+start)
		}
	}
	b.graphemes = make([]grapheme, len(b.starts))
	b.starts = append(b.starts, len(b.text))

	levels, base := resolveLevels(b.text)
	b.level = base
	index := 0
	for offset, r := range text {
		if g := b.graphemeOf[index]; b.starts[g] == index {
			alone := b.starts[g+1] == index+1
			b.graphemes[g] = grapheme{offset: offset, level: levels[index], space: alone && isSpace(r), tab: r == '\t'}
		}
		index++
	}

	const softHyphen = '\u00ad' // a break there would need a hyphen
	for all := s.LineIterator(); all.Next(); {
		if start := all.Line().Offset; start > 0 && b.text[start-1] != softHyphen {
			g := b.graphemeOf[start]
			b.graphemes[g].breakBefore = b.graphemes[g].breakBefore || b.starts[g] == start
		}
	}
}

// isSpace reports whether a character can hang past the end of a line.
func isSpace(r rune) bool {
	noBreak := r == '\u00a0' || r == '\u2007' || r == '\u202f'
	return r == '\t' || r == '\r' || unicode.Is(unicode.Zs, r) && !noBreak
}

func isVisible(r rune) bool { return r != '\t' && r != '\r' && !harfbuzz.IsDefaultIgnorable(r) }

func (b *builder) itemize(chooser *faceChooser) []item {
	// Digits and punctuation take the script before them, or at the start the one after.
	script := language.Common
	if first := slices.IndexFunc(b.text, func(r rune) bool { return language.LookupScript(r).Strong() }); first >= 0 {
		script = language.LookupScript(b.text[first])
	}
	items := make([]item, len(b.graphemes))
	for i := range items {
		characters := b.text[b.starts[i]:b.starts[i+1]]
		if own := language.LookupScript(characters[0]); own.Strong() {
			script = own
		}
		items[i] = item{script: script, level: b.graphemes[i].level}
		if slices.ContainsFunc(characters, isVisible) {
			items[i].face = chooser.choose(characters)
		}
	}
	return items
}

// endOfRun cuts a run that is too long, where it can at a break between words.
func (b *builder) endOfRun(items []item, first int) int {
	for end := first + 1; end < len(items); end++ {
		length := b.starts[end] - b.starts[first]
		if items[end] != items[first] || length >= maxPiece || length >= maxPiece/2 && b.graphemes[end].breakBefore {
			return end
		}
	}
	return len(items)
}

func (b *builder) shapeRun(it item, first, end int) {
	face := it.face
	glyphs, positions := face.shape(run{
		text:        b.text,
		start:       b.starts[first],
		end:         b.starts[end],
		script:      it.script,
		rightToLeft: it.level.rightToLeft(),
		notFound:    face.glyphOf(unicode.ReplacementChar),
		clusters:    b.graphemeOf,
	})
	for i := range glyphs {
		g := &b.graphemes[glyphs[i].Cluster]
		if g.firstGlyph == g.endGlyph {
			g.firstGlyph = int32(len(b.glyphs))
		}
		b.glyphs = append(b.glyphs, Glyph{
			Face:  face,
			Index: uint32(glyphs[i].Glyph),
			X:     g.advance + float32(positions[i].XOffset)*face.unit,
			Y:     -float32(positions[i].YOffset) * face.unit,
		})
		g.endGlyph = int32(len(b.glyphs))
		g.advance += float32(positions[i].XAdvance) * face.unit
	}
	for rest := b.graphemes[first:end]; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].firstGlyph == rest[n].endGlyph {
			n++
		}
		b.divideLigature(rest[:n])
		rest = rest[n:]
	}
}

// divideLigature shares the advance of the first grapheme, which has the glyphs, with the rest, so that a caret can stand between them.
func (p *paragraph) divideLigature(graphemes []grapheme) {
	first := &graphemes[0]
	share := first.advance / float32(len(graphemes))
	if first.level.rightToLeft() {
		for i := first.firstGlyph; i < first.endGlyph; i++ {
			p.glyphs[i].X -= first.advance - share
		}
	}
	for i := range graphemes {
		graphemes[i].advance = share
		graphemes[i].inLigature = i > 0
	}
}

// offsetOf returns where a grapheme starts, or for the one past the last, where the paragraph ends.
func (p *paragraph) offsetOf(index int) int {
	if index == len(p.graphemes) {
		return p.length
	}
	return p.graphemes[index].offset
}

package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// A Face is a typeface at one weight. It is for use inside [Style.Lines], which holds the lock.
type Face struct {
	tables   *font.Face
	colored  bool
	unit     float32 // in ems
	outlines map[font.GID]outline
	digits   *digitSet // nil until a digit is shaped

	// A buffer keeps every face that it has shaped with alive, so each face has its own.
	buffer *harfbuzz.Buffer
	shaper *harfbuzz.Font
}

func newFace(t *typeface, weight int) (f *Face) {
	defer recoverAsError(new(error)) // a font with damaged axes keeps its default weight
	f = &Face{
		tables:   font.NewFace(t.tables),
		colored:  t.colored,
		unit:     1 / float32(t.tables.Upem()),
		outlines: map[font.GID]outline{},
		buffer:   harfbuzz.NewBuffer(),
	}
	if t.variable {
		setWeight(f.tables, weight)
	}
	return f
}

// glyphOf returns 0 for a character that the face lacks.
func (f *Face) glyphOf(r rune) (index font.GID) {
	defer recoverAsError(new(error))
	if index, found := f.tables.NominalGlyph(r); found {
		return index
	}
	return 0
}

func (f *Face) advanceOf(index font.GID) float32 {
	defer recoverAsError(new(error))
	return f.tables.HorizontalAdvance(index) * f.unit
}

// A run is a part of a text with one face, script and direction. The rest of the text is its context.
type run struct {
	text        []rune
	start, end  int
	script      language.Script
	rightToLeft bool
	// notFound stands in for the characters that the face lacks.
	notFound font.GID
	// clusters, if not nil, has the cluster of each character of the text. Otherwise that is its index.
	clusters []int
}

// shape returns glyphs from left to right, which are valid until the next call. If the font's rules are damaged, the characters are left unshaped.
func (f *Face) shape(r run) ([]harfbuzz.GlyphInfo, []harfbuzz.GlyphPosition) {
	f.load(r)
	if err := f.applyRules(); err != nil {
		f.load(r)
		for i, character := range r.text[r.start:r.end] {
			f.buffer.Info[i].Glyph = f.glyphOf(character)
			f.buffer.Pos[i].XAdvance = harfbuzz.Position(f.advanceOf(f.buffer.Info[i].Glyph) / f.unit)
		}
	}
	return f.buffer.Info, f.buffer.Pos
}

func (f *Face) load(r run) {
	b := f.buffer
	b.Clear()
	b.AddRunes(r.text, r.start, r.end-r.start)
	if r.clusters != nil {
		for i := range b.Info {
			b.Info[i].Cluster = r.clusters[r.start+i]
		}
	}
	b.NotFound = r.notFound
	b.Props = harfbuzz.SegmentProperties{Script: r.script, Direction: harfbuzz.LeftToRight}
	if r.rightToLeft {
		b.Props.Direction = harfbuzz.RightToLeft
	}
}

func (f *Face) applyRules() (err error) {
	defer recoverAsError(&err)
	if f.shaper == nil {
		f.shaper = newShaper(f.tables)
	}
	f.buffer.Shape(f.shaper, nil)
	return nil
}

// covers reports whether the face can draw all of a grapheme.
func (f *Face) covers(grapheme []rune) bool {
	lacks := func(r rune) bool { return f.glyphOf(r) == 0 && !harfbuzz.IsDefaultIgnorable(r) }
	if !slices.ContainsFunc(grapheme, lacks) {
		return true
	}
	if lacks(grapheme[0]) && !unicode.Is(unicode.Zs, grapheme[0]) {
		return false
	}
	// The shaper can still compose a letter with its accent, or make one space from another.
	glyphs, _ := f.shape(run{text: grapheme, end: len(grapheme), script: language.Common})
	return !slices.ContainsFunc(glyphs, func(g harfbuzz.GlyphInfo) bool { return g.Glyph == 0 })
}

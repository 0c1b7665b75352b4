package canvas

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A Font is a typeface at all sizes. Any number of canvases and goroutines can share one.
type Font struct {
	name     string
	outlines *sfnt.Font
	// Asking package sfnt for a size of em gives lengths in the font's own units, unrounded.
	em                 fixed.Int26_6
	ascent, lineHeight float32 // in those units
	replacement        sfnt.GlyphIndex
}

// LoadFont reads a TrueType or OpenType file, or the first font of a collection.
func LoadFont(fsys fs.FS, name string) (*Font, error) {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, fmt.Errorf("font %s: %w", name, err)
	}
	f, err := parseFont(name, data)
	if err != nil {
		return nil, fmt.Errorf("font %s is damaged, or is not TrueType or OpenType: %w", name, err)
	}
	return f, nil
}

// recoverAsError is deferred around package sfnt, which can panic on bad indices in a file.
func recoverAsError(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a table is invalid: %v", cause)
	}
}

func parseFont(name string, data []byte) (_ *Font, err error) {
	defer recoverAsError(&err)
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	outlines, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	f := &Font{name: name, outlines: outlines, em: fixed.Int26_6(outlines.UnitsPerEm())}
	metrics, err := outlines.Metrics(nil, f.em, font.HintingNone)
	if err != nil {
		return nil, err
	}
	if metrics.Height <= 0 {
		return nil, errors.New("its lines have no height")
	}
	f.ascent = float32(metrics.Ascent)
	f.lineHeight = float32(metrics.Height)
	f.replacement, err = outlines.GlyphIndex(nil, unicode.ReplacementChar) // or else 0, which is the font's .notdef glyph
	return f, err
}

// A builtInFont does not hold its data, so that the linker drops the fonts that a program never asks for.
type builtInFont struct {
	once sync.Once
	font *Font
}

var regular, bold, mono builtInFont

func (b *builtInFont) get(name string, data []byte) *Font {
	b.once.Do(func() { b.font, _ = parseFont(name, data) }) // the tests show that these parse
	return b.font
}

// Bold returns Go Bold.
func Bold() *Font { return bold.get("Go Bold", gobold.TTF) }

// Mono returns Go Mono, whose glyphs are all of one width.
func Mono() *Font { return mono.get("Go Mono", gomono.TTF) }

func (f *Font) orDefault() *Font {
	if f == nil || f.outlines == nil {
		return regular.get("Go Regular", goregular.TTF)
	}
	return f
}

// glyph reports false for a character that is not meant to be seen, such as a joiner or a byte order mark.
func (f *Font) glyph(scratch *sfnt.Buffer, r rune) (index sfnt.GlyphIndex, visible bool) {
	if r == '\r' || r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return 0, false
	}
	index, err := f.outlines.GlyphIndex(scratch, r)
	if err != nil || index == 0 {
		return f.replacement, true
	}
	return index, true
}

// advance is zero for a damaged glyph, which drawing reports.
func (f *Font) advance(scratch *sfnt.Buffer, index sfnt.GlyphIndex) int {
	units, _ := f.outlines.GlyphAdvance(scratch, index, f.em, font.HintingNone)
	return int(units)
}

// kerning is zero for a pair that is not listed, or is damaged.
func (f *Font) kerning(scratch *sfnt.Buffer, left, right sfnt.GlyphIndex) int {
	defer recoverAsError(new(error))
	units, _ := f.outlines.Kern(scratch, left, right, f.em, font.HintingNone)
	return int(units)
}

// outline is in the font's units, and is valid until scratch is used again.
func (f *Font) outline(scratch *sfnt.Buffer, index sfnt.GlyphIndex) (_ sfnt.Segments, err error) {
	defer recoverAsError(&err)
	return f.outlines.LoadGlyph(scratch, index, f.em, nil)
}

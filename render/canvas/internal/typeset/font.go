// Package typeset turns text into lines of placed glyphs, and glyphs into pixels, with go-text/typesetting. It needs no GPU.
package typeset

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// BoldWeight is the least weight that picks the bold font over the regular one.
const BoldWeight = 600

const (
	regularWeight = 400
	minWeight     = 100
	maxWeight     = 1000
	// weightStep bounds the faces that a changing weight makes.
	weightStep = 10
)

// A Font is a list of typefaces. The first gives the lines' metrics, and the others the characters that it lacks.
type Font struct {
	typefaces []*typeface
}

// A typeface is one font of a file.
type typeface struct {
	tables             *font.Font
	ascent, lineHeight float32 // in ems
	variable, colored  bool
	defaultWeight      int
	faces              map[int]*Face // by weight
}

// Parse reads a TrueType, OpenType or WOFF file, or the first font of a collection.
func Parse(data []byte) (_ *Font, err error) {
	defer recoverAsError(&err)
	if err := checkDirectory(data); err != nil {
		return nil, err
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	tables, err := font.NewFont(loaders[0])
	if err != nil {
		return nil, err
	}
	t, err := newTypeface(tables)
	if err != nil {
		return nil, err
	}
	return &Font{typefaces: []*typeface{t}}, nil
}

// recoverAsError is deferred around go-text, which can panic on bad indices in a file.
func recoverAsError(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a table is invalid: %v", cause)
	}
}

func newTypeface(tables *font.Font) (*typeface, error) {
	fillLookupDigests(tables)
	face := font.NewFace(tables)
	extents, _ := face.FontHExtents()
	em := float32(tables.Upem())
	_, hasOutlines := face.GlyphDataOutline(0)
	t := &typeface{
		tables:        tables,
		ascent:        extents.Ascender / em,
		lineHeight:    (extents.Ascender - extents.Descender + extents.LineGap) / em,
		variable:      !slices.Equal(setWeight(face, minWeight), setWeight(face, maxWeight)),
		colored:       tables.COLR != nil || hasColorBitmaps(face),
		defaultWeight: regularWeight,
		faces:         map[int]*Face{},
	}
	if !t.variable {
		t.defaultWeight = roundWeight(float32(tables.Describe().Aspect.Weight))
	}
	// go-text leaves out a table that it cannot read, and says nothing.
	switch {
	case !hasOutlines && !t.colored:
		return nil, errors.New("its glyphs cannot be read")
	case t.lineHeight <= 0:
		return nil, errors.New("its lines have no height")
	}
	return t, nil
}

// setWeight returns the face's new coordinates, which are empty unless it is variable.
func setWeight(face *font.Face, weight int) []font.VarCoord {
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(weight)}})
	return face.Coords()
}

func roundWeight(weight float32) int {
	return weightStep * int(math.Round(float64(min(weight, maxWeight)/weightStep)))
}

// WithFallback returns a font that turns to another for the characters that f lacks.
func (f *Font) WithFallback(fallback *Font) *Font {
	return &Font{typefaces: slices.Concat(f.typefaces, fallback.typefaces)}
}

// Metrics returns the distance from the top of a line to its baseline, and to the next line, in ems.
func (f *Font) Metrics() (ascent, lineHeight float32) {
	return f.typefaces[0].ascent, f.typefaces[0].lineHeight
}

// weightOf fills in the default for a weight that is not above zero.
func (f *Font) weightOf(weight float32) int {
	if weight > 0 {
		return roundWeight(weight)
	}
	return f.typefaces[0].defaultWeight
}

func (t *typeface) face(weight int) *Face {
	if !t.variable {
		weight = t.defaultWeight
	}
	if t.faces[weight] == nil {
		t.faces[weight] = newFace(t, weight)
	}
	return t.faces[weight]
}

package typeset

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
)

// The shaper skips the lookups and subtables whose digest, a Bloom filter of three words, lacks a glyph. In go-text 0.3.5 a digest
// takes no more ranges of glyphs once any one word is full, so large fonts lose kerning and substitutions. This file fills such digests.

// digestBits is the fewest glyphs that can fill a word.
const digestBits = 64

// fillLookupDigests starts each lookup that needs it with a subtable that matches no glyph, and fills the digest.
func fillLookupDigests(f *font.Font) {
	backwards := tables.RangeRecord{StartGlyphID: math.MaxUint16, EndGlyphID: math.MaxInt16}
	filler := []tables.Coverage{tables.Coverage2{Ranges: []tables.RangeRecord{backwards}}}
	for i, lookup := range f.GSUB.Lookups {
		if !canLoseRanges(lookup.Subtables) {
			continue
		}
		if _, reverse := lookup.Subtables[0].(tables.ReverseChainSingleSubs); !reverse { // the first subtable sets the direction
			first := tables.ChainedContextualSubs{Data: tables.ChainedContextualSubs3{InputCoverages: filler}}
			f.GSUB.Lookups[i].Subtables = append([]tables.GSUBLookup{first}, lookup.Subtables...)
		}
	}
	for i, lookup := range f.GPOS.Lookups {
		if canLoseRanges(lookup.Subtables) {
			first := tables.ChainedContextualPos{Data: tables.ChainedContextualPos3{InputCoverages: filler}}
			f.GPOS.Lookups[i].Subtables = append([]tables.GPOSLookup{first}, lookup.Subtables...)
		}
	}
}

type subtable interface{ Cov() tables.Coverage }

func canLoseRanges[T subtable](subtables []T) bool {
	glyphs := 0
	return slices.ContainsFunc(subtables, func(s T) bool {
		if s.Cov() != nil {
			glyphs += s.Cov().Len()
		}
		_, hasRanges := s.Cov().(tables.Coverage2)
		return hasRanges && glyphs > digestBits
	})
}

// newShaper fills the digests of large subtables. While they are made, the first range of each holds every glyph.
func newShaper(face *font.Face) *harfbuzz.Font {
	widened := map[*tables.RangeRecord]tables.RangeRecord{}
	defer func() {
		for first, original := range widened {
			*first = original
		}
	}()
	widen := func(s subtable) {
		if coverage, hasRanges := s.Cov().(tables.Coverage2); hasRanges && len(coverage.Ranges) > 1 && coverage.Len() > digestBits {
			widened[&coverage.Ranges[0]] = coverage.Ranges[0]
			coverage.Ranges[0] = tables.RangeRecord{EndGlyphID: math.MaxUint16}
		}
	}
	for _, lookup := range face.GSUB.Lookups {
		for _, s := range lookup.Subtables {
			widen(s)
		}
	}
	for _, lookup := range face.GPOS.Lookups {
		for _, s := range lookup.Subtables {
			widen(s)
		}
	}
	return harfbuzz.NewFont(face)
}

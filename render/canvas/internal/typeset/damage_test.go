package typeset

import (
	"image"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestADamagedGlyphIsABox(t *testing.T) {
	font := Must(Parse(edited(t, gomono.TTF, func(tables map[string][]byte) {
		const unitsPerEmAt = 18
		copy(tables["head"][unitsPerEmAt:], words(16)) // so that a letter is 90 ems high
	})))(t)
	m := rasterized(font, 0, "H").(*image.Alpha)
	if !m.Rect.In(image.Rect(4, -71, 46, 1)) || m.AlphaAt(7, -30).A < 250 || m.AlphaAt(25, -30).A != 0 {
		t.Errorf("it covers %v, with %v at the side and %v in the middle", m.Rect, m.AlphaAt(7, -30), m.AlphaAt(25, -30))
	}
}

func TestDamagedRulesLeaveTextUnshaped(t *testing.T) {
	// The plan for Latin names lookups, which are then taken away.
	damaged := Must(Parse(InstalledFont(t, dejaVu)))(t)
	face := damaged.typefaces[0].face(0)
	glyphsOf(inUnits(damaged, 0), "VA")
	face.tables.GPOS.Lookups = nil
	face.shaper = nil
	if got, want := placements(inUnits(damaged, 0), "AV"), "36@0,0 57@1401,0 2802"; got != want {
		t.Errorf("it is %s, want %s", got, want)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for cause, data := range map[string][]byte{
		"does not start as a font":    []byte("<html>not found</html>"),
		"WOFF2; convert it":           []byte("wOF2\x00\x01\x00\x00"),
		"cut short, in its list":      gomono.TTF[:40],
		`cut short: table "cvt " end`: gomono.TTF[:len(gomono.TTF)/2],
		"glyphs cannot be read":       edited(t, gomono.TTF, func(tables map[string][]byte) { delete(tables, "loca") }),
		"lines have no height":        edited(t, gomono.TTF, func(tables map[string][]byte) { delete(tables, "hhea") }),
	} {
		WantError(t, Err(Parse(data)), cause)
	}
}

func FuzzFont(f *testing.F) {
	f.Add(layeredFont(f), "A fi 12\tλ")
	f.Add(InstalledFont(f, lohit), "क्षत्रिय हिन्दी")
	f.Add(InstalledFont(f, loma), "น้ำที่นี่ office")
	f.Add(slices.Concat([]byte("ttcf"), words(1, 0, 0, 1, 0, 16), gomono.TTF[:300]), "א (b) 1")
	f.Fuzz(func(t *testing.T, data []byte, text string) {
		font, err := Parse(data)
		if err != nil {
			return
		}
		end := 0
		Style{Font: font, Weight: 650, Size: 16, WrapWidth: 60}.Lines(text, func(line *Line) bool {
			for _, cell := range line.Cells() {
				for _, g := range cell.Glyphs {
					g.Face.Rasterize(g.Index, 16, 0)
				}
			}
			end = line.End
			return true
		})
		if end != len(text) {
			t.Errorf("the lines end at byte %d of %d", end, len(text))
		}
	})
}

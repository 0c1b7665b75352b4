package typeset

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font/opentype"

	. "github.com/scoria/scoria/internal/test/gputest"
)

const (
	dejaVu   = "DejaVuSans.ttf"
	inter    = "Inter.var.ttf"
	lohit    = "Lohit-Devanagari.ttf"
	loma     = "Loma.otf"
	microHei = "wqy-microhei.ttc" // its tables are not aligned
	emoji    = "NotoColorEmoji.ttf"
)

var unwrapped = float32(math.Inf(1))

func TestMain(m *testing.M) {
	if text := os.Getenv("SHAPE_TEXT"); text != "" {
		printMissing(text)
		return
	}
	_ = os.Setenv("SCORIA_CACHE", "off")
	m.Run()
}

var loaded = map[string]*Font{}

func installed(t testing.TB, name string) *Font {
	if loaded[name] == nil {
		loaded[name] = Must(Parse(InstalledFont(t, name)))(t)
	}
	return loaded[name]
}

// inUnits is a style whose pixels are the font's units.
func inUnits(f *Font, weight float32) Style {
	return Style{Font: f, Weight: weight, Size: float32(f.typefaces[0].tables.Upem()), WrapWidth: unwrapped}
}

// leftToRight returns the cells of a text's lines, in the order in which they are seen.
func leftToRight(s Style, text string) (all []Cell) {
	s.Lines(text, func(line *Line) bool {
		cells := line.Cells()
		for _, i := range line.order {
			cell := cells[i]
			cell.Glyphs = slices.Clone(cell.Glyphs)
			all = append(all, cell)
		}
		return true
	})
	return all
}

func glyphsOf(s Style, text string) (glyphs []Glyph) {
	for _, cell := range leftToRight(s, text) {
		glyphs = append(glyphs, cell.Glyphs...)
	}
	return glyphs
}

// placements has each glyph of a line with its position, and then the line's width.
func placements(s Style, text string) string {
	var out strings.Builder
	var width float32
	whole := func(x float32) int { return int(math.Round(float64(x))) }
	for _, cell := range leftToRight(s, text) {
		for _, g := range cell.Glyphs {
			fmt.Fprintf(&out, "%d@%d,%d ", g.Index, whole(cell.Left+g.X*s.Size), whole(-g.Y*s.Size))
		}
		width = cell.Right
	}
	return fmt.Sprint(out.String(), whole(width))
}

// edited returns a font file with its tables changed. It packs them without padding, as some tools do.
func edited(t testing.TB, data []byte, edit func(tables map[string][]byte)) []byte {
	loader := Must(opentype.NewLoader(bytes.NewReader(data)))(t)
	tables := map[string][]byte{}
	for _, tag := range loader.Tables() {
		tables[tag.String()] = Must(loader.RawTable(tag))(t)
	}
	edit(tables)
	var list []opentype.Table
	for tag, content := range tables {
		list = append(list, opentype.Table{Tag: opentype.MustNewTag(tag), Content: content})
	}
	slices.SortFunc(list, func(a, b opentype.Table) int { return cmp.Compare(a.Tag, b.Tag) })
	return opentype.WriteTTF(list)
}

func words(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(v))
	}
	return data
}

package canvas

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func loadBytes(data []byte) (*Font, error) { return LoadFont(Files("my.ttf", string(data)), "my.ttf") }

func installed(t testing.TB, name string) *Font { return Must(loadBytes(InstalledFont(t, name)))(t) }

// A font's directory has a record for each table, in order: its tag, checksum, offset and length.
const recordSize = 16

func recordOf(data []byte, tag string) int { return bytes.Index(data, []byte(tag)) }

func tableOf(data []byte, tag string) []byte {
	record := data[recordOf(data, tag):]
	return data[binary.BigEndian.Uint32(record[8:]):][:binary.BigEndian.Uint32(record[12:])]
}

// withTable gives Go Regular another table, whose record goes before next's and makes room by dropping one for hinting.
func withTable(t *testing.T, tag, next string, words ...uint16) []byte {
	table := Must(binary.Append(nil, binary.BigEndian, words))(t)
	data := append(slices.Clone(goregular.TTF), make([]byte, -len(goregular.TTF)&3)...)
	record := Must(binary.Append([]byte(tag), binary.BigEndian, []uint32{0, uint32(len(data)), uint32(len(table))}))(t)
	data = slices.Insert(data, recordOf(data, next), record...)
	return append(slices.Delete(data, recordOf(data, "gasp"), recordOf(data, "gasp")+recordSize), table...)
}

// withKerning gives Go Regular, which has none, one pair.
func withKerning(t *testing.T, left, right rune, units int16) []byte {
	outlines := Must(sfnt.Parse(goregular.TTF))(t)
	index := func(r rune) uint16 { return uint16(Must(outlines.GlyphIndex(nil, r))(t)) }
	return withTable(t, "kern", "loca", 0, 1, 0, 20, 1, 1, 6, 0, 0, index(left), index(right), uint16(units))
}

func TestKerning(t *testing.T) {
	var c Canvas
	kerned := TextStyle{Font: Must(loadBytes(withKerning(t, 'A', 'V', -512)))(t)} // a quarter of an em
	for text, closer := range map[string]float32{"AVAV": 8, "VA": 0, "A\nV": 0} {
		wantNear(t, text, c.Measure(text, kerned)[0], c.Measure(text, TextStyle{})[0]-closer, 0.001)
	}
}

func TestLoadFontNamesTheFile(t *testing.T) {
	_, err := LoadFont(Files(), "absent.ttf")
	WantError(t, err, "absent.ttf")
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v is not fs.ErrNotExist", err)
	}
	for _, data := range [][]byte{nil, []byte("<html>not found</html>"), goregular.TTF[:1000], goregular.TTF[:len(goregular.TTF)/2]} {
		WantError(t, Err(loadBytes(data)), "my.ttf", "damaged")
	}
}

func TestDamagedFontsDrawOrAreReported(t *testing.T) {
	e := newHarness(t, Open(t))
	random, reported := rand.New(rand.NewPCG(1, 2)), 0
	for _, tag := range []string{"cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"} {
		for range 40 {
			data := slices.Clone(goregular.TTF)
			table := tableOf(data, tag)
			for range 1 + len(table)/50 {
				table[random.IntN(len(table))] = byte(random.Uint32())
			}
			f, err := loadBytes(data)
			if err == nil {
				e.Text("The quick brown fox\tjumps over Åλж", mgl32.Vec2{}, TextStyle{Font: f, Width: 99})
				e.linear(1, 1)
			}
			if err != nil {
				reported++
				if !strings.Contains(err.Error(), "font my.ttf") {
					t.Errorf("%q does not name the file", err)
				}
			}
		}
	}
	if reported == 0 {
		t.Error("no damage was found")
	}
}

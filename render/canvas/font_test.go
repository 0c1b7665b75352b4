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

	. "github.com/scoria/scoria/internal/gputest"
)

func loadBytes(data []byte) (*Font, error) { return LoadFont(Files("my.ttf", string(data)), "my.ttf") }

// A font's directory has a record for each table, in order: its tag, checksum, offset and length.
const recordSize = 16

func recordOf(data []byte, tag string) int { return bytes.Index(data, []byte(tag)) }

func tableOf(data []byte, tag string) []byte {
	record := data[recordOf(data, tag):]
	return data[binary.BigEndian.Uint32(record[8:]):][:binary.BigEndian.Uint32(record[12:])]
}

// withKerning gives Go Regular, which has none, one pair. Its table takes the place of one for hinting.
func withKerning(t *testing.T, left, right rune, units int16) []byte {
	outlines := Must(sfnt.Parse(goregular.TTF))(t)
	pair := []uint16{uint16(Must(outlines.GlyphIndex(nil, left))(t)), uint16(Must(outlines.GlyphIndex(nil, right))(t)), uint16(units)}
	table := Must(binary.Append(nil, binary.BigEndian, append([]uint16{0, 1, 0, 20, 1, 1, 6, 0, 0}, pair...)))(t)
	data := append(slices.Clone(goregular.TTF), make([]byte, -len(goregular.TTF)&3)...)
	record := Must(binary.Append([]byte("kern"), binary.BigEndian, []uint32{0, uint32(len(data)), uint32(len(table))}))(t)
	data = slices.Insert(data, recordOf(data, "loca"), record...)
	return append(slices.Delete(data, recordOf(data, "gasp"), recordOf(data, "gasp")+recordSize), table...)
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
	if WantError(t, err, "absent.ttf"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v is not fs.ErrNotExist", err)
	}
	for _, data := range [][]byte{nil, []byte("<html>not found</html>"), goregular.TTF[:1000], goregular.TTF[:len(goregular.TTF)/2]} {
		WantError(t, Err(loadBytes(data)), "my.ttf", "damaged")
	}
}

func TestDamagedFontsDrawOrAreReported(t *testing.T) {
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
				c := Canvas{open: batch{clip: everywhere}}
				c.Text("The quick brown fox\tjumps over Åλж世", mgl32.Vec2{}, TextStyle{Font: f, Width: 99})
				err = c.err
			}
			if err != nil {
				if reported++; !strings.Contains(err.Error(), "font my.ttf") {
					t.Errorf("%q does not name the file", err)
				}
			}
		}
	}
	if reported == 0 {
		t.Error("no damage was found")
	}
}

package assets_test

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A storedColor is a pixel's or a palette entry's bytes in a file, and the RGBA that they stand for.
type storedColor struct {
	stored []byte
	rgba   [4]byte
}

// scaledTo8Bits is a value's fraction of its range, as a byte.
func scaledTo8Bits(value, greatest uint32) byte {
	return byte(math.Round(255 * float64(value) / float64(greatest)))
}

func randomTGAColor(random *rand.Rand, bits int, isGrey bool) storedColor {
	r, g, b, a := byte(random.Uint32()), byte(random.Uint32()), byte(random.Uint32()), byte(random.Uint32())
	switch {
	case isGrey && bits == 8:
		return storedColor{[]byte{r}, [4]byte{r, r, r, 255}}
	case isGrey:
		return storedColor{[]byte{r, a}, [4]byte{r, r, r, a}}
	case bits == 24:
		return storedColor{[]byte{b, g, r}, [4]byte{r, g, b, 255}}
	case bits == 32:
		return storedColor{[]byte{b, g, r, a}, [4]byte{r, g, b, a}}
	}
	packed := uint16(a&1)<<15 | uint16(r&31)<<10 | uint16(g&31)<<5 | uint16(b&31)
	rgba := [4]byte{scaledTo8Bits(uint32(r&31), 31), scaledTo8Bits(uint32(g&31), 31), scaledTo8Bits(uint32(b&31), 31), 255}
	if bits == 16 {
		rgba[3] = a & 1 * 255
	}
	return storedColor{binary.LittleEndian.AppendUint16(nil, packed), rgba}
}

// randomTGA returns a file of any kind, and its pixels.
func randomTGA(random *rand.Rand) (file string, width int, pix []byte) {
	width, height := 1+random.IntN(40), 1+random.IntN(20)
	kind, usesRuns, origin := 1+random.IntN(3), random.IntN(2), random.IntN(4)
	colorBits := []int{15, 16, 24, 32}[random.IntN(4)]
	if kind == 3 {
		colorBits = 8 << random.IntN(2)
	}
	colors := make([]storedColor, 50)
	for i := range colors {
		colors[i] = randomTGAColor(random, colorBits, kind == 3)
	}
	data := make([]byte, 18+3) // with an identifier of 3 bytes
	data[0], data[2] = 3, byte(kind+8*usesRuns)
	data[12], data[14], data[16], data[17] = byte(width), byte(height), byte(colorBits), byte(origin<<4|8)
	if kind == 1 {
		const firstIndex = 7
		indexBytes := 1 + random.IntN(2)
		data[1], data[3], data[5], data[7], data[16] = 1, firstIndex, byte(len(colors)), byte(colorBits), byte(8*indexBytes)
		for i := range colors {
			data = append(data, colors[i].stored...)
			colors[i].stored = []byte{byte(firstIndex + i), 0}[:indexBytes]
		}
	}

	pix = make([]byte, 4*width*height)
	for i := 0; i < width*height; {
		count, repeats := min(1+random.IntN(128), width*height-i), usesRuns*random.IntN(2)
		if usesRuns == 1 {
			data = append(data, byte(repeats<<7|(count-1)))
		}
		var c storedColor
		for end := i + count; i < end; i++ {
			if c.stored == nil || repeats == 0 {
				c = colors[random.IntN(len(colors))]
				data = append(data, c.stored...)
			}
			x := []int{i % width, width - 1 - i%width}[origin&1]
			y := []int{height - 1 - i/width, i / width}[origin>>1]
			copy(pix[4*(y*width+x):], c.rgba[:])
		}
	}
	return string(data), width, pix
}

func TestRandomTGA(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		file, width, pix := randomTGA(random)
		got := Must(assets.ImageAsTexture(file))(t)
		objEqual(t, got.Rect.Dx(), width)
		WantEqual(t, got.Pix, pix)
		cut := 18 + random.IntN(len(file)-18)
		WantError(t, Err(assets.ImageAsTexture(file[:cut])), "TGA file: it ends before its last pixel")
	}
}

// rowTGA is one row of true colour. An attributes type that is not negative adds an extension area.
func rowTGA(bits, alphaBits, attributesType int, pixels ...byte) string {
	data := make([]byte, 18)
	data[2], data[12], data[14], data[16], data[17] = 2, byte(8*len(pixels)/bits), 1, byte(bits), byte(alphaBits)
	data = append(data, pixels...)
	if attributesType < 0 {
		return string(data)
	}
	extension := binary.LittleEndian.AppendUint16(nil, 495)
	extension = append(append(extension, make([]byte, 492)...), byte(attributesType))
	footer := binary.LittleEndian.AppendUint64(nil, uint64(len(data)))
	return string(slices.Concat(data, extension, footer)) + "TRUEVISION-XFILE.\x00"
}

func TestTGAAlpha(t *testing.T) {
	for name, c := range map[string]struct {
		file string
		want []byte
	}{
		"undeclared":           {rowTGA(32, 0, -1, 1, 2, 3, 0, 1, 2, 3, 9), []byte{3, 2, 1, 0, 3, 2, 1, 9}},
		"padding":              {rowTGA(32, 0, -1, 1, 2, 3, 0), []byte{3, 2, 1, 255}},
		"declared, and zero":   {rowTGA(32, 8, -1, 1, 2, 3, 0), []byte{3, 2, 1, 0}},
		"an unused top bit":    {rowTGA(16, 0, -1, 31, 0, 31, 128), []byte{0, 0, 255, 255, 0, 0, 255, 255}},
		"said to be undefined": {rowTGA(32, 8, 2, 1, 2, 3, 9), []byte{3, 2, 1, 255}},
		"said to be useful":    {rowTGA(32, 0, 3, 1, 2, 3, 0), []byte{3, 2, 1, 0}},
		"premultiplied":        {rowTGA(32, 8, 4, 10, 20, 51, 51), []byte{255, 100, 50, 51}},
	} {
		t.Run(name, func(t *testing.T) { WantEqual(t, Must(assets.ImageAsTexture(c.file))(t).Pix, c.want) })
	}
}

func TestTGAErrors(t *testing.T) {
	const mapped = "\x00\x01\x01\x00\x00\x01\x00\x18\x00\x00\x00\x00\x01\x00\x01\x00\x08\x00" + "bgr"
	WantError(t, Err(assets.ImageAsTexture(mapped+"\x01")), "colour 1, which is not in its colour map")
	WantError(t, Err(assets.ImageAsTexture(rowTGA(24, 0, -1))), "is 0x1")
	file := rowTGA(24, 0, -1, make([]byte, 3*100)...)
	WantError(t, Err(assets.LoadImage(Files("a", file), "a", assets.Limits{Bytes: 700})), "a is 100x1", "Limits.Bytes")
}

package assets_test

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A bmpFile is what goes in a bitmap. A negative height puts the top row first.
type bmpFile struct {
	headerSize, width, height, depth, compression int
	masks                                         []uint32
	palette                                       [][4]byte
	pixels                                        []byte
}

func (f bmpFile) String() string {
	var header []byte
	put := func(size int, values ...int) {
		for _, value := range values {
			header = append(header, binary.LittleEndian.AppendUint32(nil, uint32(value))[:size]...)
		}
	}
	sideBytes, entryBytes := 4, 4
	if f.headerSize == 12 {
		sideBytes, entryBytes = 2, 3
	}
	put(4, f.headerSize)
	put(sideBytes, f.width, f.height)
	put(2, 1, f.depth)
	if f.headerSize > 12 {
		put(4, f.compression, len(f.pixels), 0, 0, len(f.palette), 0)
	}
	for _, mask := range f.masks {
		put(4, int(mask))
	}
	header = append(header, make([]byte, max(f.headerSize-len(header), 0))...)
	for _, c := range f.palette {
		put(entryBytes, int(c[0])<<16|int(c[1])<<8|int(c[2]))
	}
	start := []byte("BM\x00\x00\x00\x00\x00\x00\x00\x00")
	return string(slices.Concat(binary.LittleEndian.AppendUint32(start, uint32(14+len(header))), header, f.pixels))
}

func randomPalette(random *rand.Rand, depth int) (palette [][4]byte) {
	for range 1 << depth {
		palette = append(palette, [4]byte{byte(random.Uint32()), byte(random.Uint32()), byte(random.Uint32()), 255})
	}
	return palette
}

// randomBMP returns a file of random pixels, without a palette or masks.
func randomBMP(random *rand.Rand, headerSize, depth int) bmpFile {
	f := bmpFile{headerSize: headerSize, width: 2 + random.IntN(20), height: 2 + random.IntN(9), depth: depth}
	for range (f.width*depth + 31) / 32 * 4 * f.height {
		f.pixels = append(f.pixels, byte(random.Uint32()))
	}
	return f
}

func TestBMPAgreesWithXImage(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := randomBMP(random, []int{40, 108, 124}[random.IntN(3)], []int{1, 2, 4, 8, 24, 32}[seed%6])
		if f.depth <= 8 {
			f.palette = randomPalette(random, f.depth)
		}
		f.height *= 1 - 2*random.IntN(2)
		decoded := Must(bmp.Decode(strings.NewReader(f.String())))(t)
		want := image.NewNRGBA(decoded.Bounds())
		if same, ok := decoded.(*image.NRGBA); ok {
			want = same
		} else {
			draw.Draw(want, want.Rect, decoded, image.Point{}, draw.Src)
		}
		objEqual(t, Must(assets.ImageAsTexture(f.String()))(t), want)
		if f.headerSize == 40 && f.height > 0 {
			f.headerSize = 12 // which x/image does not read
			objEqual(t, Must(assets.ImageAsTexture(f.String()))(t), want)
		}
	}
}

func TestBMPChannelMasks(t *testing.T) {
	for seed, c := range []struct {
		headerSize, depth, compression int
		masks                          []uint32
	}{
		{40, 16, 0, []uint32{0x7c00, 0x03e0, 0x001f}},
		{40, 16, 3, []uint32{0xf800, 0x07e0, 0x001f}},
		{52, 16, 3, []uint32{0x001f, 0x07e0, 0xf800}},
		{56, 16, 3, []uint32{0x0f00, 0x00f0, 0x000f, 0xf000}},
		{124, 16, 3, []uint32{0x7c00, 0x03e0, 0x001f, 0x8000}},
		{40, 32, 3, []uint32{0xff000000, 0x00ff0000, 0x0000ff00}},
		{40, 32, 6, []uint32{0x3ff00000, 0x000ffc00, 0x000003ff, 0xc0000000}},
		{108, 32, 3, []uint32{0xff, 0xff00, 0xff0000, 0}},
	} {
		f := randomBMP(rand.New(rand.NewPCG(uint64(seed), 1)), c.headerSize, c.depth)
		f.compression = c.compression
		if c.compression != 0 {
			f.masks = c.masks
		}
		var want []byte
		for _, row := range slices.Backward(slices.Collect(slices.Chunk(f.pixels, len(f.pixels)/f.height))) {
			for x := range f.width {
				packed := binary.LittleEndian.Uint32(slices.Concat(row[x*c.depth/8:], []byte{0, 0}))
				pixel := [4]byte{3: 255}
				for channel, mask := range c.masks {
					if shift := bits.TrailingZeros32(mask); mask != 0 {
						pixel[channel] = scaledTo8Bits(packed&mask>>shift, mask>>shift)
					}
				}
				want = append(want, pixel[:]...)
			}
		}
		WantEqual(t, Must(assets.ImageAsTexture(f.String()))(t).Pix, want)
	}
}

// randomRunLengthBMP returns a file with every kind of code, and its pixels.
func randomRunLengthBMP(random *rand.Rand, depth int) (f bmpFile, pix []byte) {
	f = bmpFile{headerSize: 40, width: 1 + random.IntN(300), height: 1 + random.IntN(9), depth: depth, compression: 8 / depth}
	f.palette = randomPalette(random, depth)
	pix = slices.Repeat(f.palette[0][:], f.width*f.height)
	for x, y := 0, 0; y < f.height; {
		count := 1 + random.IntN(max(min(f.width-x, 255), 1))
		stored := make([]byte, (count*depth+15)/16*2)
		for i := range stored {
			stored[i] = byte(random.Uint32())
		}
		switch choice := random.IntN(5); {
		case x == f.width:
			f.pixels = append(f.pixels, 0, 0)
			x, y = 0, y+1
			continue
		case choice == 0:
			rows := random.IntN(2)
			f.pixels = append(f.pixels, 0, 2, byte(count), byte(rows))
			x, y = x+count, y+rows
			continue
		case choice < 3 || count < 3:
			f.pixels = append(f.pixels, byte(count), stored[0])
			stored = slices.Repeat(stored[:1], count)
		default:
			f.pixels = append(append(f.pixels, 0, byte(count)), stored...)
		}
		for i := range count {
			index := stored[i*depth/8]
			if depth == 4 {
				index = []byte{index >> 4, index & 15}[i%2]
			}
			copy(pix[4*((f.height-1-y)*f.width+x+i):], f.palette[index][:])
		}
		x += count
	}
	f.pixels = append(f.pixels, 0, 1)
	return f, pix
}

func TestRunLengthBMP(t *testing.T) {
	for seed := range uint64(300) {
		f, want := randomRunLengthBMP(rand.New(rand.NewPCG(seed, 2)), 4<<(seed%2))
		WantEqual(t, Must(assets.ImageAsTexture(f.String()))(t).Pix, want)
	}
	// Some programs encode a row's padding too, and some end the image early.
	palette := [][4]byte{{1, 1, 1, 255}, {2, 2, 2, 255}}
	padded := bmpFile{headerSize: 40, width: 1, height: 2, depth: 8, compression: 1, palette: palette, pixels: []byte{4, 1, 0, 0, 0, 1}}
	WantEqual(t, Must(assets.ImageAsTexture(padded.String()))(t).Pix, []byte{1, 1, 1, 255, 2, 2, 2, 255})
}

func TestBMPErrors(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	runs, _ := randomRunLengthBMP(random, 4)
	for _, file := range []string{randomBMP(random, 124, 24).String(), runs.String()} {
		// The last bytes are padding, or codes that give no pixel.
		for n := 2; n < len(file)-4; n++ {
			WantError(t, Err(assets.ImageAsTexture(file[:n])), "BMP file: it ends ")
		}
	}
	for want, f := range map[string]bmpFile{
		"compression 4 with 24 bits":     {headerSize: 40, width: 1, height: 1, depth: 24, compression: 4},
		"its header has 44 bytes":        {headerSize: 44, width: 1, height: 1, depth: 24},
		"is -1x1":                        {headerSize: 40, width: -1, height: 1, depth: 24},
		"is 1x2147483648":                {headerSize: 40, width: 1, height: -1 << 31, depth: 24},
		"is 4096x4096: it needs more th": {headerSize: 40, width: 4096, height: 4096, depth: 8, compression: 1, pixels: []byte{0, 1}},
	} {
		WantError(t, Err(assets.LoadImage(Files("a", f.String()), "a", assets.Limits{Bytes: 1 << 20})), want)
	}
}

func TestBMPAndTGANeedOnlyTheFileAndThePixels(t *testing.T) {
	const width = 255
	for _, height := range []int{100, 1000} {
		tga := []byte(rowTGA(32, 8, -1, make([]byte, 4*width*height)...))
		tga[12] = width
		binary.LittleEndian.PutUint16(tga[14:], uint16(height))
		for name, file := range map[string]string{
			"TGA":        string(tga),
			"16-bit BMP": bmpFile{headerSize: 40, width: width, height: height, depth: 16, pixels: make([]byte, 512*height)}.String(),
			"RLE8 BMP":   bmpFile{headerSize: 40, width: width, height: height, depth: 8, compression: 1, pixels: slices.Repeat([]byte{width, 0, 0, 0}, height)}.String(),
		} {
			files := Files("a", file)
			allocated := Allocated(func() { objEqual(t, Must(assets.LoadImage(files, "a", assets.Limits{}))(t).Bounds().Dy(), height) })
			if most := len(file) + 4*width*height + 64<<10; allocated > most {
				t.Errorf("a %s of %d rows takes %d bytes, want at most %d", name, height, allocated, most)
			}
		}
	}
}

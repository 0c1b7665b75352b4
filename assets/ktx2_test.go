package assets_test

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/test/ktx2test"
)

func loadKTX2(file string, limits assets.Limits) (*assets.Texture, error) {
	loaded, err := assets.LoadImage(Files("wall.ktx2", file), "wall.ktx2", limits)
	texture, _ := loaded.(*assets.Texture)
	return texture, err
}

// levelTexels decodes all of a level's pictures.
func levelTexels(texture *assets.Texture, level int) (texels []byte) {
	for layer := 0; ; layer++ {
		picture := texture.Picture(level, layer)
		if picture == nil {
			return texels
		}
		texels = append(texels, picture.Pix...)
	}
}

// randomKTX2Shape returns a 2D texture, an array, a cube, a cube array or a 3D texture, and a number of levels for it.
func randomKTX2Shape(random *rand.Rand) (f ktx2test.File, levels int) {
	f = ktx2test.File{Width: 1 + random.IntN(70), Height: 1 + random.IntN(70)}
	switch random.IntN(4) {
	case 1:
		f.Layers = 1 + random.IntN(3)
	case 2:
		f.Cube = true
		f.Height = f.Width
		f.Layers = random.IntN(3)
	case 3:
		f.Depth = 1 + random.IntN(5)
	}
	return f, 1 + random.IntN(bits.Len(uint(max(f.Width, f.Height, f.Depth))))
}

func wantKTX2(t *testing.T, f *ktx2test.File, texels [][]byte) {
	t.Helper()
	texture := Must(loadKTX2(f.String(), assets.Limits{}))(t)
	_, _, pictures := f.LevelSize(0)
	got := []int{texture.Bounds().Dx(), texture.Bounds().Dy(), texture.Depth(), texture.Layers(), texture.Mips()}
	WantEqual(t, got, []int{f.Width, f.Height, f.Depth, pictures / max(f.Depth, 1), len(texels)})
	objEqual(t, texture.IsCube(), f.Cube)
	for level, want := range texels {
		WantEqual(t, levelTexels(texture, level), want)
	}
	last := texels[0][4*(f.Width*f.Height-1):]
	objEqual(t, texture.At(f.Width-1, f.Height-1), color.Color(color.NRGBA{R: last[0], G: last[1], B: last[2], A: last[3]}))
}

func TestKTX2ShapesAndSupercompression(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		f, levels := randomKTX2Shape(random)
		f.VkFormat = ktx2test.SRGB8
		f.Scheme = []int{0, ktx2test.Zstandard, ktx2test.Zlib}[seed%3]
		f.Fill(random, levels, 1, 4)
		wantKTX2(t, &f, f.Levels)
	}
}

func TestKTX2RandomETC1S(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 2))
		f, levels := randomKTX2Shape(random)
		if seed%2 == 1 {
			f.Channels = []byte{0, 15}
		}
		wantKTX2(t, &f, f.FillETC1S(random, levels))
	}
}

func TestKTX2ReferenceDecodings(t *testing.T) {
	paths := Must(filepath.Glob(filepath.Join(Corpus(t), "extensions", "KTX2Goldens", "*.ktx2")))(t)
	if len(paths) == 0 {
		t.Fatal("the corpus has no KTX2 files")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			texture := Must(loadKTX2(string(Must(os.ReadFile(path))(t)), assets.Limits{}))(t)
			var got []byte
			for level := range texture.Mips() {
				got = append(got, levelTexels(texture, level)...)
			}
			WantEqual(t, got, Must(os.ReadFile(strings.TrimSuffix(path, "ktx2")+"rgba"))(t))
		})
	}
}

// solidUASTC is a block of one colour.
func solidUASTC(c color.NRGBA) []byte {
	packed := uint64(binary.LittleEndian.Uint32([]byte{c.R, c.G, c.B, c.A}))
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, 0x17|packed<<5), 0)
}

func TestKTX2Swizzles(t *testing.T) {
	plain := func(vkFormat int, swizzle string, texel ...byte) ktx2test.File {
		return ktx2test.File{VkFormat: vkFormat, Swizzle: swizzle, Levels: [][]byte{texel}}
	}
	basis := func(channels byte, srgb bool, swizzle string) ktx2test.File {
		block := solidUASTC(color.NRGBA{R: 10, G: 10, B: 10, A: 40})
		return ktx2test.File{Model: ktx2test.ModelUASTC, Channels: []byte{channels}, SRGB: srgb, Swizzle: swizzle, Levels: [][]byte{block}}
	}
	const r8, rg8, bgr8, r16f, bc4 = 9, 16, 30, 76, 139
	const rgba, rrr, rrrg = 3, 4, 5
	for i, c := range []struct {
		file ktx2test.File
		want color.NRGBA
	}{
		{plain(r8, "", 7), color.NRGBA{7, 0, 0, 255}},
		{plain(r8, "rrr1", 7), color.NRGBA{7, 7, 7, 255}},
		{plain(r8, "0gar", 7), color.NRGBA{0, 0, 255, 7}},
		{plain(r8, "xyzw", 7), color.NRGBA{7, 0, 0, 255}},
		{plain(rg8, "rrrg", 7, 8), color.NRGBA{7, 7, 7, 8}},
		{plain(bgr8, "gb1r", 1, 2, 3), color.NRGBA{2, 1, 255, 3}},
		{plain(r16f, "1r0a", 0, 0x34), color.NRGBA{255, 64, 0, 255}},
		{plain(bc4, "rrr1", 9, 0, 0, 0, 0, 0, 0, 0), color.NRGBA{9, 9, 9, 255}},
		{basis(rgba, true, "a1r0"), color.NRGBA{40, 255, 10, 0}},
		{basis(rrr, false, ""), color.NRGBA{10, 0, 0, 255}},
		{basis(rrr, true, ""), color.NRGBA{10, 10, 10, 40}},
		{basis(rrrg, false, ""), color.NRGBA{10, 40, 0, 255}},
		{basis(rrrg, true, "ra01"), color.NRGBA{10, 40, 0, 255}},
		{basis(rrrg, false, "rrrg"), color.NRGBA{10, 10, 10, 40}},
	} {
		c.file.Width = 1
		if got := Must(loadKTX2(c.file.String(), assets.Limits{}))(t).At(0, 0); got != c.want {
			t.Errorf("case %d gives %v, want %v", i, got, c.want)
		}
	}
}

// smallKTX2Files has a file of each kind.
func smallKTX2Files() (files []string) {
	random := rand.New(rand.NewPCG(3, 3))
	etc1s := ktx2test.File{Width: 20, Height: 9, Layers: 2, Channels: []byte{0, 15}}
	etc1s.FillETC1S(random, 3)
	files = append(files, etc1s.String())
	for _, f := range []ktx2test.File{
		{Model: ktx2test.ModelUASTC},
		{Model: ktx2test.ModelUASTC, Scheme: ktx2test.Zstandard, Channels: []byte{5}},
		{VkFormat: ktx2test.BC7, Scheme: ktx2test.Zlib, Cube: true, Swizzle: "bgra"},
		{VkFormat: 143, Depth: 2},
	} {
		f.Width, f.Height = 6, 6
		f.Fill(random, 2, 4, 16)
		files = append(files, f.String())
	}
	return files
}

func TestKTX2CutShort(t *testing.T) {
	for _, file := range smallKTX2Files() {
		for n := 5; n < len(file); n++ {
			err := Err(loadKTX2(file[:n], assets.Limits{}))
			WantError(t, err, "wall.ktx2 is a damaged")
			if !strings.Contains(err.Error(), "cut short") {
				WantError(t, err, "it ends within")
			}
		}
	}
}

func TestKTX2Errors(t *testing.T) {
	type file = ktx2test.File
	for want, edit := range map[string]func(*file){
		"width is zero":                        func(f *file) { f.Width = 0 },
		"faces of 4x8, which are not square":   func(f *file) { f.Cube, f.Height = true, 8 },
		"3D and has layers":                    func(f *file) { f.Depth, f.Layers = 2, 2 },
		"4 levels, and its size leaves room":   func(f *file) { f.Levels = make([][]byte, 4) },
		"ASTC data is not supported":           func(f *file) { f.VkFormat = 157 },
		"ETC2 and EAC data is not supported":   func(f *file) { f.VkFormat = 147 },
		"VkFormat 126 is not supported":        func(f *file) { f.VkFormat = 126 },
		"colour model 167":                     func(f *file) { f.VkFormat, f.Model = 0, 167 },
		"supercompression scheme 9":            func(f *file) { f.Scheme = 9 },
		"level 0: it does not have the 32":     func(f *file) { f.Width = 5 },
		"does not have the 16 bytes that":      func(f *file) { f.Scheme, f.Levels[0] = ktx2test.Zstandard, make([]byte, 1<<20) },
		"does not have the 16 bytes that its":  func(f *file) { f.Scheme, f.Levels[0] = ktx2test.Zlib, make([]byte, 1<<20) },
		"its global data has no header":        func(f *file) { f.Scheme, f.Model = ktx2test.BasisLZ, ktx2test.ModelETC1S },
		"is 20000x4, and each side must be":    func(f *file) { f.Width = 20000 },
		"level 0, image 0: it ends too soon":   func(f *file) { fillETC1S(f); binary.LittleEndian.PutUint32(f.Global[28:], 0) },
		"predicted frame of a video":           func(f *file) { fillETC1S(f); f.Global[20] = 2 },
		"the codebook is empty":                func(f *file) { fillETC1S(f); f.Global[0] = 0 },
		"the codebook of selectors: ":          func(f *file) { fillETC1S(f); f.Global[3] = 200 },
		"the global data's section of images ": func(f *file) { fillETC1S(f); f.Layers = 1 << 30 },
	} {
		f := file{VkFormat: ktx2test.BC7, Width: 4, Height: 4, Levels: [][]byte{make([]byte, 16)}}
		edit(&f)
		WantError(t, Err(loadKTX2(f.String(), assets.Limits{})), "wall.ktx2", want)
	}
	WantError(t, Err(loadKTX2("\xabKTX 11\xbb\r\n\x1a\n", assets.Limits{})), "version 1")
	WantError(t, Err(loadKTX2(strings.Replace(smallKTX2Files()[0], "\r\n", "\n", 1), assets.Limits{})), "copied as text")
}

func fillETC1S(f *ktx2test.File) {
	f.VkFormat = 0
	f.FillETC1S(rand.New(rand.NewPCG(4, 4)), 1)
}

func TestKTX2LimitsComeBeforeAllocation(t *testing.T) {
	bomb := ktx2test.File{Width: 4, Height: 4}
	fillETC1S(&bomb)
	bomb.Width, bomb.Height = 16384, 16384
	for _, f := range []ktx2test.File{
		bomb,
		{VkFormat: ktx2test.RGBA8, Width: 4096, Height: 4096, Scheme: ktx2test.Zstandard, Levels: [][]byte{{0}}},
		{VkFormat: ktx2test.RGBA8, Width: 16384, Height: 16384, Cube: true, Layers: math.MaxUint32, Levels: [][]byte{{0}}},
		{Model: ktx2test.ModelUASTC, Width: 4, Height: 4, Depth: math.MaxUint32, Levels: [][]byte{{0}}},
	} {
		file := f.String()
		allocated := Allocated(func() {
			WantError(t, Err(loadKTX2(file, assets.Limits{Bytes: 32 << 20})), "wall.ktx2 is ", "raise Limits.Bytes")
		})
		if allocated > 1<<20 {
			t.Errorf("refusing %dx%d took %d bytes", f.Width, f.Height, allocated)
		}
	}
}

func TestKTX2MemoryIsInProportion(t *testing.T) {
	for name, fill := range ktx2Fillers {
		for _, height := range []int{100, 1000} {
			f := ktx2test.File{Width: 256, Height: height}
			fill(&f)
			files := Files("a", f.String())
			allocated := Allocated(func() { Must(assets.LoadImage(files, "a", assets.Limits{}))(t).At(0, 0) })
			// The file, its blocks and the picture take 6 bytes a texel, and Zstandard has buffers of its own.
			if most := 7*f.Width*f.Height + 400<<10; allocated > most {
				t.Errorf("%s of %d rows takes %d bytes, want at most %d", name, height, allocated, most)
			}
		}
	}
}

var ktx2Fillers = map[string]func(*ktx2test.File){
	"ETC1S": fillETC1S,
	"UASTC": func(f *ktx2test.File) {
		f.Model = ktx2test.ModelUASTC
		f.Scheme = ktx2test.Zstandard
		f.Fill(rand.New(rand.NewPCG(5, 5)), 1, 4, 16)
	},
}

func TestGLTFWithKTX2(t *testing.T) {
	flat := ktx2test.File{Model: ktx2test.ModelUASTC, Width: 4, Height: 4, Levels: [][]byte{solidUASTC(color.NRGBA{R: 9, A: 255})}}
	array := flat
	array.Layers = 2
	array.Levels = [][]byte{make([]byte, 32)}
	files := []string{"a.ktx2", flat.String(), "array.ktx2", array.String(), "cut.ktx2", flat.String()[:90], "a.png", greyPNG(t, 3)}
	const members = `"extensionsUsed":["KHR_texture_basisu"],"extensionsRequired":["KHR_texture_basisu"],
		"materials":[{"normalTexture":{"index":0},"emissiveTexture":{"index":0}}],
		"images":[{"uri":"a.ktx2"},{"uri":"array.ktx2"},{"uri":"cut.ktx2"},{"uri":"a.png"}],"textures":[{%s}]`
	basisu := func(source int) string {
		return fmt.Sprintf(`"extensions":{"KHR_texture_basisu":{"source":%d}}`, source)
	}
	for texture, want := range map[string]struct {
		width      int
		hasPicture bool
		warnings   []string
	}{
		basisu(0):                 {width: 4},
		`"source":0`:              {width: 4},
		basisu(0) + `,"source":3`: {width: 4, hasPicture: true},
		basisu(2) + `,"source":3`: {width: 3, hasPicture: true, warnings: []string{"images[2]: it is ignored: cut.ktx2 is a damaged"}},
		basisu(1):                 {warnings: []string{"a material needs a 2D texture"}},
	} {
		m := gltfTriangle().load(t, fmt.Sprintf(members, texture), files...)
		wantModelWarnings(t, m, want.warnings...)
		got := m.Materials[0].NormalMap
		var bounds image.Rectangle
		if got.Image() != nil {
			bounds = got.Image().Bounds()
		}
		if bounds.Dx() != want.width || (got.Picture != nil) != want.hasPicture || got != m.Materials[0].EmissionMap {
			t.Errorf("%s gives %+v", texture, got)
		}
	}
	WantError(t, Err(loadGLB(gltfTriangle().glb(fmt.Sprintf(members, basisu(4))), files...)), "textures[0].extensions.KHR_texture_basisu.source")
}

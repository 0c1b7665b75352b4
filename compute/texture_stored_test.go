package compute_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/test/ktx2test"
)

type fetchInputs struct {
	Picture gpu.Image
	Out     gpu.Buffer[[4]float32]
}

// A textureReader loads KTX2 files, and reads their texels as a shader does.
type textureReader struct {
	*testing.T
	device *gpu.Device
	fetch  *compute.Kernel[fetchInputs]
}

func newTextureReader(t *testing.T, d *gpu.Device) textureReader {
	return textureReader{T: t, device: d, fetch: Kernel[fetchInputs](t, d, `uniform sampler2DArray picture; buffer Out { vec4 texels[]; };
		void main() {
			ivec3 size = textureSize(picture, 0);
			int i = int(gl_GlobalInvocationID.x);
			texels[i] = texelFetch(picture, ivec3(i % size.x, i / size.x % size.y, i / size.x / size.y), 0);
		}`)}
}

// bothTextureReaders has a device with the BC formats, and one without.
func bothTextureReaders(t *testing.T) (compressed, decoded textureReader) {
	d := Open(t)
	if !d.HasBCFormats() {
		t.Skip("the device has no BC formats")
	}
	return newTextureReader(t, d), newTextureReader(t, OpenMinimal(t))
}

func (r textureReader) load(f *ktx2test.File, config compute.TextureConfig) gpu.Image {
	return Must(compute.LoadTexture(r.device, Files("a.ktx2", f.String()), "a.ktx2", config))(r)
}

// texels returns four numbers for each texel of each layer of each level.
func (r textureReader) texels(m gpu.Image) (all []float32) {
	for level := range m.Mips() {
		width, height := m.Mip(level).Size()
		count := width * height * m.Layers()
		out, c := Zeros[[4]float32](r, r.device, count), Commands(r.device)
		r.fetch.Dispatch(c, count, fetchInputs{Picture: m.Mip(level), Out: out})
		for _, texel := range Result(r, r.device, c, out) {
			all = append(all, texel[:]...)
		}
	}
	return all
}

func wantTexels(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s has %d numbers, want %d", what, len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] && !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Errorf("%s: channel %d of texel %d is %v, want %v", what, i%4, i/4, got[i], want[i])
			return
		}
	}
}

func normalised(levels [][]byte) (all []float32) {
	for _, value := range slices.Concat(levels...) {
		all = append(all, float32(value)/255)
	}
	return all
}

// The device's own decoder is the reference for the engine's.
func TestBCDataIsDecodedAsTheDeviceDoes(t *testing.T) {
	Slow(t)
	compressed, decoded := bothTextureReaders(t)
	for f := gpu.BC1; f <= gpu.BC7SRGB; f++ {
		vkFormat := 131 + int(f-gpu.BC1)
		blockBytes := 16
		if f <= gpu.BC1ASRGB || f == gpu.BC4 || f == gpu.BC4Signed {
			blockBytes = 8
		}
		file := ktx2test.File{VkFormat: vkFormat, Width: 67, Height: 38, Layers: 8}
		file.Fill(rand.New(rand.NewPCG(1, uint64(f))), 3, 4, blockBytes)
		// Only BC6H and BC7 are exact. For the others lavapipe rounds a little, and a graphics card may be off by
		// one level and 3% of the endpoints' distance, as in section 19.5.2 of the Direct3D 11 specification.
		levels := 2.1
		if !compressed.device.Info().Software {
			levels = 1 + 0.03*255
		}
		tolerance := levels / 255
		if f >= gpu.BC6H {
			tolerance = 1e-6
			avoidReservedModes(f, file.Levels)
		}
		if f == gpu.BC4Signed || f == gpu.BC5Signed {
			tolerance = levels / 127
		}
		WantEqual(t, []gpu.Format{compressed.load(&file, compute.TextureConfig{}).Format()}, []gpu.Format{f})
		config := compute.TextureConfig{Data: true}
		wantTexels(t, f.String(), decoded.texels(decoded.load(&file, config)), compressed.texels(compressed.load(&file, config)), tolerance)
	}
}

// avoidReservedModes makes BC7's modes equally likely, and leaves out the reserved one, whose alpha depends on the device.
func avoidReservedModes(f gpu.Format, levels [][]byte) {
	for _, level := range levels {
		for i := 0; f >= gpu.BC7 && i < len(level); i += 16 {
			level[i] = (level[i] | 1) << (i / 16 % 8)
		}
	}
}

func TestBasisTexturesTakeAByteATexelOrAreDecoded(t *testing.T) {
	compressed, decoded := bothTextureReaders(t)
	for name, c := range map[string]struct {
		channels            []byte
		compressed, decoded gpu.Format
		// Random palettes are mostly saturated, which a line of BC7 fits badly. Opaque blocks can use a second line.
		leastPSNR float64
	}{
		"RGB":  {[]byte{0}, gpu.BC7, gpu.RGBA8, 32},
		"RGBA": {[]byte{0, 15}, gpu.BC7, gpu.RGBA8, 25},
		"R":    {[]byte{3}, gpu.BC4, gpu.R8, 40},
		"RG":   {[]byte{3, 4}, gpu.BC5, gpu.RG8, 37},
	} {
		file := ktx2test.File{Width: 64, Height: 64, Cube: true, Channels: c.channels}
		want := normalised(file.FillETC1S(rand.New(rand.NewPCG(2, 2)), 7))
		for texel := range slices.Chunk(want, 4) {
			switch name {
			case "R":
				copy(texel[1:], []float32{0, 0, 1})
			case "RG":
				copy(texel[1:], []float32{texel[3], 0, 1})
			}
		}
		small, large := compressed.load(&file, compute.TextureConfig{}), decoded.load(&file, compute.TextureConfig{})
		WantEqual(t, []gpu.Format{small.Format(), large.Format()}, []gpu.Format{c.compressed, c.decoded})
		if size := len(Must(gpu.ReadPixels[byte](compressed.device, small))(t)); size > 6*64*64 {
			t.Errorf("%s takes %d bytes", name, size)
		}
		wantTexels(t, name, decoded.texels(large), want, 1e-6)
		wantCloseToETC1S(t, name, compressed.texels(small), want, c.leastPSNR)
	}
}

func wantCloseToETC1S(t *testing.T, what string, got, want []float32, leastPSNR float64) {
	var squaredError float64
	for i := range want {
		squaredError += math.Pow(float64(got[i]-want[i]), 2)
		if isAlpha := i%4 == 3; isAlpha && (want[i] == 0 || want[i] == 1) && got[i] != want[i] {
			t.Fatalf("%s: an alpha of %v has become %v", what, want[i], got[i])
		}
	}
	psnr := -10 * math.Log10(squaredError/float64(len(want)))
	if !(psnr >= leastPSNR) {
		t.Errorf("%s: the PSNR is %.1f dB, want at least %v", what, psnr, leastPSNR)
	}
}

func TestUASTCOnTheDevice(t *testing.T) {
	compressed, decoded := bothTextureReaders(t)
	file := ktx2test.File{Model: ktx2test.ModelUASTC, SRGB: true, Scheme: ktx2test.Zstandard, Width: 150, Height: 90, Layers: 3}
	file.Fill(rand.New(rand.NewPCG(3, 3)), 8, 4, 16)
	formats := []gpu.Format{compressed.load(&file, compute.TextureConfig{}).Format(), decoded.load(&file, compute.TextureConfig{}).Format()}
	WantEqual(t, formats, []gpu.Format{gpu.BC7SRGB, gpu.SRGB8})
	config := compute.TextureConfig{Data: true}
	wantTexels(t, "BC7", compressed.texels(compressed.load(&file, config)), decoded.texels(decoded.load(&file, config)), 14.1/255)
}

func TestPlainKTX2Formats(t *testing.T) {
	r := newTextureReader(t, Open(t))
	words := func(values ...uint32) []byte { return Must(binary.Append(nil, binary.LittleEndian, values))(t) }
	shorts := func(values ...uint16) []byte { return Must(binary.Append(nil, binary.LittleEndian, values))(t) }
	floats := func(values ...float32) []byte { return Must(binary.Append(nil, binary.LittleEndian, values))(t) }
	const two, half, minusOne = 0x4000, 0x3800, 0xbc00
	dark := float32(Decode(0.2))
	for vkFormat, c := range map[int]struct {
		texel []byte
		want  [4]float32
	}{
		9:   {[]byte{51}, [4]float32{0.2, 0, 0, 1}},
		15:  {[]byte{51}, [4]float32{dark, 0, 0, 1}},
		16:  {[]byte{51, 102}, [4]float32{0.2, 0.4, 0, 1}},
		22:  {[]byte{255, 51}, [4]float32{1, dark, 0, 1}},
		23:  {[]byte{51, 102, 153}, [4]float32{0.2, 0.4, 0.6, 1}},
		29:  {[]byte{51, 0, 255}, [4]float32{dark, 0, 1, 1}},
		30:  {[]byte{51, 102, 153}, [4]float32{0.6, 0.4, 0.2, 1}},
		36:  {[]byte{51, 0, 255}, [4]float32{1, 0, dark, 1}},
		37:  {[]byte{51, 102, 153, 204}, [4]float32{0.2, 0.4, 0.6, 0.8}},
		43:  {[]byte{51, 0, 255, 51}, [4]float32{dark, 0, 1, 0.2}},
		44:  {[]byte{51, 102, 153, 204}, [4]float32{0.6, 0.4, 0.2, 0.8}},
		50:  {[]byte{51, 0, 255, 51}, [4]float32{1, 0, dark, 0.2}},
		70:  {shorts(13107), [4]float32{0.2, 0, 0, 1}},
		76:  {shorts(two), [4]float32{2, 0, 0, 1}},
		77:  {shorts(13107, 65535), [4]float32{0.2, 1, 0, 1}},
		83:  {shorts(two, half), [4]float32{2, 0.5, 0, 1}},
		84:  {shorts(13107, 65535, 26214), [4]float32{0.2, 1, 0.4, 1}},
		90:  {shorts(two, half, minusOne), [4]float32{2, 0.5, -1, 1}},
		91:  {shorts(13107, 65535, 0, 26214), [4]float32{0.2, 1, 0, 0.4}},
		97:  {shorts(two, half, minusOne, half), [4]float32{2, 0.5, -1, 0.5}},
		100: {floats(1e6), [4]float32{1e6, 0, 0, 1}},
		103: {floats(1e6, 2), [4]float32{1e6, 2, 0, 1}},
		106: {floats(1e6, 2, 3), [4]float32{1e6, 2, 3, 1}},
		109: {floats(1e6, 2, 3, 4), [4]float32{1e6, 2, 3, 4}},
		122: {words(16<<6 | 32 | 14<<17 | 17<<27 | 8<<22), [4]float32{3, 0.5, 5, 1}},
		123: {words(256 | 3<<9 | 511<<18 | 25<<27), [4]float32{512, 6, 1022, 1}},
	} {
		file := ktx2test.File{VkFormat: vkFormat, Width: 3, Height: 2, Levels: [][]byte{bytes.Repeat(c.texel, 6)}}
		wantTexels(t, fmt.Sprint("VkFormat ", vkFormat), r.texels(r.load(&file, compute.TextureConfig{})), slices.Repeat(c.want[:], 6), 0.001)
	}
}

func TestKTX2CubesVolumesAndMips(t *testing.T) {
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		r := newTextureReader(t, d)
		// sample reads a texture of six pictures, of which the fourth is green and the others are red.
		sample := func(file ktx2test.File, declaration, at string) []float32 {
			file.VkFormat = ktx2test.BC1SRGB
			file.Width, file.Height = 4, 4
			file.Levels = [][]byte{Must(binary.Append(nil, binary.LittleEndian, []uint64{0xf800, 0xf800, 0xf800, 0x07e0, 0xf800, 0xf800}))(t)}
			k := Kernel[fetchInputs](t, d, "uniform "+declaration+" picture; buffer Out { vec4 texel; }; void main() { texel = textureLod(picture, "+at+", 0); }")
			out, c := Zeros[[4]float32](t, d, 1), Commands(d)
			k.Dispatch(c, 1, fetchInputs{Picture: r.load(&file, compute.TextureConfig{Sampler: gpu.Sampler{Filter: gpu.Nearest}}), Out: out})
			return Result(t, d, c, out)[0][:]
		}
		green := []float32{0, 1, 0, 1}
		wantTexels(t, "the face towards -Y", sample(ktx2test.File{Cube: true}, "samplerCube", "vec3(0, -1, 0)"), green, 0.001)
		wantTexels(t, "the fourth slice", sample(ktx2test.File{Depth: 6}, "sampler3D", "vec3(0.5, 0.5, 3.5 / 6)"), green, 0.001)

		level := []byte{0, 0, 0, 255, 102, 204, 0, 255}
		file := ktx2test.File{VkFormat: ktx2test.RGBA8, Width: 2, Height: 1, Levels: [][]byte{level}}
		wantTexels(t, "one level", r.texels(r.load(&file, compute.TextureConfig{})), normalised(file.Levels), 0.001)
		file.NeedsMips = true
		want := normalised([][]byte{level, {51, 102, 0, 255}})
		wantTexels(t, "generated levels", r.texels(r.load(&file, compute.TextureConfig{})), want, 0.001)
	})
}

func TestKTX2TexturesReloadAndClose(t *testing.T) {
	d, log, dir := Open(t), CaptureLog(t), t.TempDir()
	save := func(width int, value byte) {
		file := ktx2test.File{VkFormat: ktx2test.RGBA8, Width: width, Levels: [][]byte{bytes.Repeat([]byte{value}, 4*width)}}
		Check(t, os.WriteFile(filepath.Join(dir, "a.ktx2"), []byte(file.String()), 0o644))
	}
	save(1, 10)
	scope := d.Scope()
	m := Must(compute.LoadTexture(scope, os.DirFS(dir), "a.ktx2", compute.TextureConfig{}))(t)
	shows := func(value byte) func() bool {
		return func() bool { return Must(gpu.ReadPixels[byte](d, m))(t)[0] == value }
	}
	save(1, 20)
	Eventually(t, "the new texel", shows(20))
	save(2, 30)
	log.Await(t, "a.ktx2 has changed its size")
	save(1, 40)
	Eventually(t, "the next texel that fits", shows(40))

	Check(t, scope.Close())
	WantError(t, Err(gpu.ReadPixels[byte](d, m)), "used after Close")
	WantError(t, Err(compute.NewTexture(d, new(assets.Texture), compute.TextureConfig{})), "zero value")
}

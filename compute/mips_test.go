package compute_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/x448/float16"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A codec is a format as the test understands it.
type codec struct {
	channels, bytes int
	put             func(b []byte, v float64)
	get             func(b []byte) float64
	tolerance       float64
}

var (
	byteCodec = codec{4, 1, func(b []byte, v float64) { b[0] = byte(v * 256) }, func(b []byte) float64 { return float64(b[0]) / 255 }, 2.0 / 255}
	putFloat  = func(b []byte, v float64) { binary.LittleEndian.PutUint32(b, math.Float32bits(float32(v))) }
	getFloat  = func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }
	codecs    = map[gpu.Format]codec{
		gpu.SRGB8: byteCodec, gpu.RGBA8: byteCodec, gpu.R32F: {1, 4, putFloat, getFloat, 1e-5}, gpu.RGBA32F: {4, 4, putFloat, getFloat, 1e-5},
		gpu.RGBA16F: {
			4, 2,
			func(b []byte, v float64) { binary.LittleEndian.PutUint16(b, float16.Fromfloat32(float32(v)).Bits()) },
			func(b []byte) float64 { return float64(float16.Frombits(binary.LittleEndian.Uint16(b)).Float32()) },
			1e-3,
		},
	}
)

// randomPixels has noise for the first levels, and slopes so that the last are not all one grey.
// Alpha has clear patches with a few faint texels in them, which rounding between levels would lose.
func randomPixels(format gpu.Format, width, height, layers int) []byte {
	f, random := codecs[format], rand.New(rand.NewPCG(uint64(width), uint64(height)))
	pixels := make([]byte, width*height*layers*f.channels*f.bytes)
	for i := range width * height * layers {
		x, y, layer := i%width, i/width%height, i/(width*height)
		slopes := [4]float64{float64(x) / float64(width), float64(y) / float64(height), float64((x/37+y/23+layer)%3) / 2, 1}
		for c := range f.channels {
			v := (0.5*random.Float64() + 0.499) * (0.3*random.Float64() + 0.7*slopes[c])
			if c == 3 && (x/96+y/80)%3 == 1 {
				v = float64(random.IntN(500)/499) / 255
			}
			f.put(pixels[(i*f.channels+c)*f.bytes:], v)
		}
	}
	return pixels
}

func firstLevel(format gpu.Format, pixels []byte, width, height int) level {
	f := codecs[format]
	var linear [256]float64
	for i := range linear {
		linear[i] = Decode(float64(i) / 255)
	}
	return level{width, height, func(x, y int) [4]float64 {
		texel := [4]float64{3: 1}
		for c := range f.channels {
			at := ((y*width+x)*f.channels + c) * f.bytes
			if format == gpu.SRGB8 && c < 3 {
				texel[c] = linear[pixels[at]]
			} else {
				texel[c] = f.get(pixels[at:])
			}
		}
		return texel
	}}
}

// checkChain makes the mips of random pixels and returns the largest error of any level.
func checkChain(t testing.TB, d *gpu.Device, config gpu.ImageConfig, reduction compute.Reduction) (worst float64) {
	t.Helper()
	config.Mips = gpu.AllMips
	m := Must(gpu.NewImage(d, config))(t)
	defer m.Close()
	f, pixels := codecs[config.Format], randomPixels(config.Format, config.Width, config.Height, m.Layers())
	c := Commands(d)
	gpu.WritePixels(c, m, pixels)
	compute.GenerateMips(c, m, reduction)
	Check(t, c.Submit())

	for layer := range m.Layers() {
		want := firstLevel(config.Format, pixels[layer*len(pixels)/m.Layers():], config.Width, config.Height)
		for mip := 1; want.width*want.height > 1; mip++ {
			want = want.reduce(reduction)
			got := Must(gpu.ReadPixels[byte](d, m.Layer(layer).Mip(mip)))(t)
			for i := range want.width * want.height {
				texel := want.at(i%want.width, i/want.width)
				for ch, v := range texel[:f.channels] {
					if config.Format == gpu.SRGB8 && ch < 3 {
						v = Encode(v)
					}
					have := f.get(got[(i*f.channels+ch)*f.bytes:])
					worst = max(worst, math.Abs(have-v))
					if !(worst <= f.tolerance) {
						t.Fatalf("%dx%d layer %d level %d at %d,%d channel %d: got %.5f, want %.5f",
							config.Width, config.Height, layer, mip, i%want.width, i/want.width, ch, have, v)
					}
				}
			}
		}
	}
	return worst
}

func TestMipsMatchTheReferenceAtAnySize(t *testing.T) {
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		limit := d.Info().Limits.ImageSize
		sizes := [][2]int{
			{1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 3}, {5, 3}, {4, 4}, {1, 37}, {1000, 1}, {63, 65}, {64, 64}, {127, 127}, {128, 4},
			{255, 257}, {256, 256}, {640, 360}, {1023, 511}, {limit, 1}, {3, limit}, {limit - 1, 12},
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 25 {
			sizes = append(sizes, [2]int{1 + random.IntN(400), 1 + random.IntN(400)})
		}
		if !Full() {
			sizes = [][2]int{{1, 1}, {5, 3}, {1, 37}, {256, 256}, {255, 257}, {3, limit}}
		}
		for _, size := range sizes {
			checkChain(t, d, gpu.ImageConfig{Width: size[0], Height: size[1]}, compute.Average)
		}
	})
}

func TestMipsOfLargeImages(t *testing.T) {
	NeedFull(t)
	d := Open(t)
	for _, size := range [][2]int{{1920, 1080}, {4095, 4095}, {4096, 2048}, {4100, 2052}} {
		checkChain(t, d, gpu.ImageConfig{Width: size[0], Height: size[1]}, compute.Average)
	}
}

func TestMipsInEachFormatAndReduction(t *testing.T) {
	d := Open(t)
	// Each pair compiles kernels of its own, so only a full run tries all. TestMipsMatchTheReferenceAtAnySize has SRGB8.
	sample := map[gpu.Format]compute.Reduction{
		gpu.RGBA8: compute.AverageChannels, gpu.RGBA16F: compute.Average, gpu.RGBA32F: compute.Min, gpu.R32F: compute.Max,
	}
	for format := range codecs {
		for _, reduction := range []compute.Reduction{compute.Average, compute.AverageChannels, compute.Min, compute.Max} {
			if sampled, ok := sample[format]; !Full() && (!ok || sampled != reduction) {
				continue
			}
			t.Run(fmt.Sprint(format, "/", reduction), func(t *testing.T) {
				checkChain(t, d, gpu.ImageConfig{Width: 200, Height: 44, Format: format}, reduction)
				if Full() {
					checkChain(t, d, gpu.ImageConfig{Width: 21, Height: 10, Format: format}, reduction)
				}
			})
		}
	}
}

func TestMipsOfArraysAndCubes(t *testing.T) {
	d := Open(t)
	checkChain(t, d, gpu.ImageConfig{Width: 301, Height: 130, Layers: 3}, compute.Average)
	if Full() {
		checkChain(t, d, gpu.ImageConfig{Width: 256, Height: 256, Cube: true}, compute.Average)
	}
	checkChain(t, d, gpu.ImageConfig{Width: 9, Height: 9, Cube: true, Layers: 12}, compute.Average)
}

func paint(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		m.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	return m
}

func checker(x, y int) color.NRGBA {
	v := uint8(255 * ((x + y) % 2))
	return color.NRGBA{R: v, G: v, B: v, A: 255}
}

func near(got, want uint8) bool { return max(got, want)-min(got, want) <= 1 }

func TestCheckerboardReducesInLinearLight(t *testing.T) {
	d := Open(t)
	var file bytes.Buffer
	Check(t, png.Encode(&file, paint(64, 64, checker)))
	for data, want := range map[bool]uint8{false: 188, true: 128} {
		texture := Must(compute.LoadTexture(d, Files("board.png", file.String()), "board.png", compute.TextureConfig{Data: data}))(t)
		if texture.Mips() != 7 {
			t.Fatalf("%d mips", texture.Mips())
		}
		for mip := 1; mip < texture.Mips(); mip++ {
			if got := Must(gpu.ReadImage(d, texture.Mip(mip)))(t).NRGBAAt(0, 0); !near(got.G, want) {
				t.Errorf("data %v, level %d: got %v, want %d", data, mip, got, want)
			}
		}
	}
}

func TestColourProfilesApplyToColoursAlone(t *testing.T) {
	d := Open(t)
	files := os.DirFS("../assets/testdata/icc")
	for data, twin := range map[bool]string{false: "adobe.png.srgb.png", true: "adobe.png"} {
		texture := Must(compute.LoadTexture(d, files, "adobe.png", compute.TextureConfig{Data: data}))(t)
		picture := Must(png.Decode(bytes.NewReader(Must(fs.ReadFile(files, twin))(t))))(t)
		got, want := Must(gpu.ReadImage(d, texture))(t).NRGBAAt(0, 1), picture.At(0, 1).(color.RGBA)
		if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) {
			t.Errorf("data %v: got %v, want %v", data, got, want)
		}
	}
}

func TestCutOutKeepsItsHue(t *testing.T) {
	d := Open(t)
	leaf := color.NRGBA{R: 40, G: 200, B: 90, A: 255}
	texture := Must(compute.NewTexture(d, paint(333, 200, func(x, y int) color.NRGBA {
		if math.Hypot(float64(x-100), float64(y-90)) < 30 {
			return leaf
		}
		return color.NRGBA{}
	}), compute.TextureConfig{}))(t)
	for mip := range texture.Mips() {
		pixels, visible := Must(gpu.ReadPixels[color.NRGBA](d, texture.Mip(mip)))(t), 0
		for _, p := range pixels {
			if p.A == 0 {
				continue
			}
			visible++
			if !near(p.R, leaf.R) || !near(p.G, leaf.G) || !near(p.B, leaf.B) {
				t.Fatalf("level %d has %v", mip, p)
			}
		}
		if visible == 0 {
			t.Fatalf("level %d is empty", mip)
		}
	}
}

func TestMipsOfOneLayerLeaveTheOthers(t *testing.T) {
	d := Open(t)
	m := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 8, Height: 8, Layers: 3, Mips: 2, Format: gpu.R32F}))(t)
	c := Commands(d)
	gpu.ClearImage(c, m.Mip(0), [4]float32{7})
	compute.GenerateMips(c, m.Layer(1), compute.Average)
	Check(t, c.Submit())
	for i, v := range Must(gpu.ReadPixels[float32](d, m.Mip(1)))(t) {
		if want := [3]float32{0, 7, 0}[i/16]; v != want {
			t.Fatalf("texel %d is %v, want %v", i, v, want)
		}
	}
}

func TestMipsRefuseWhatTheyCannotDo(t *testing.T) {
	d := Open(t)
	for want, config := range map[string]gpu.ImageConfig{
		"gpu.AllMips": {Width: 8, Height: 8},
		"is 3D":       {Width: 8, Height: 8, Depth: 8, Mips: 2},
		"is R32U":     {Width: 8, Height: 8, Format: gpu.R32U, Mips: 2},
	} {
		c := Commands(d)
		compute.GenerateMips(c, Must(gpu.NewImage(d, config))(t), compute.Average)
		WantError(t, c.Submit(), want)
	}
	WantError(t, Err(compute.LoadTexture(d, Files(), "wall.png", compute.TextureConfig{})), "wall.png", "does not exist")
	WantError(t, Err(compute.LoadTexture(d, Files("wall.png", "text"), "wall.png", compute.TextureConfig{})), "wall.png is not a PNG, JPEG")
}

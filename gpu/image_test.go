package gpu_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/x448/float16"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

type lookup struct {
	Picture gpu.Image
	How     gpu.Sampler
	At      [4]float32
	Out     gpu.Buffer[[4]float32]
}

// sampler returns a function that evaluates a GLSL expression of picture, how and at.
func sampler(t *testing.T, d *gpu.Device, declaration, expression string) func(lookup) [4]float32 {
	k := Kernel[lookup](t, d, "uniform "+declaration+` picture; uniform sampler how; uniform P { vec4 at; }; buffer Out { vec4 result; };
		void main() { result = vec4(`+expression+"); }")
	out, c := Zeros[[4]float32](t, d, 1), Commands(d)
	return func(in lookup) [4]float32 {
		in.Out = out
		k.Dispatch(c, 1, in)
		return Result(t, d, c, out)[0]
	}
}

func wantNear(t *testing.T, what string, got, want [4]float32) {
	t.Helper()
	for i := range got {
		if !(math.Abs(float64(got[i]-want[i])) < 0.005) {
			t.Errorf("%s: got %v, want %v", what, got, want)
			return
		}
	}
}

func imageOf[T any](t *testing.T, d *gpu.Device, config gpu.ImageConfig, pixels ...T) gpu.Image {
	m, c := Must(gpu.NewImage(d, config))(t), Commands(d)
	gpu.WritePixels(c, m, pixels)
	Check(t, c.Submit())
	return m
}

func TestFormatsReadAsTheirNumbers(t *testing.T) {
	d := Open(t)
	fetch := sampler(t, d, "sampler2D", "texelFetch(picture, ivec2(0), 0)")
	one := func(format gpu.Format) gpu.ImageConfig { return gpu.ImageConfig{Width: 1, Height: 1, Format: format} }
	half := float16.Fromfloat32
	for m, want := range map[gpu.Image][4]float32{
		imageOf[byte](t, d, one(gpu.SRGB8), 188, 0, 255, 51):                      {float32(Decode(188.0 / 255)), 0, 1, 0.2},
		imageOf[byte](t, d, one(gpu.RGBA8), 102, 0, 255, 51):                      {0.4, 0, 1, 0.2},
		imageOf[byte](t, d, one(gpu.RG8), 51, 102):                                {0.2, 0.4, 0, 1},
		imageOf[byte](t, d, one(gpu.R8), 51):                                      {0.2, 0, 0, 1},
		imageOf(t, d, one(gpu.RGBA16F), half(-2), half(300), half(0.5), half(10)): {-2, 300, 0.5, 10},
		imageOf(t, d, one(gpu.RG16F), half(-2), half(300)):                        {-2, 300, 0, 1},
		imageOf(t, d, one(gpu.R16F), half(-2)):                                    {-2, 0, 0, 1},
		imageOf(t, d, one(gpu.RGBA32F), [4]float32{1e6, -2, 3, 4}):                {1e6, -2, 3, 4},
		imageOf[float32](t, d, one(gpu.RG32F), 1e6, -2):                           {1e6, -2, 0, 1},
		imageOf[float32](t, d, one(gpu.R32F), 1e6):                                {1e6, 0, 0, 1},
	} {
		wantNear(t, m.Format().String(), fetch(lookup{Picture: m}), want)
	}
}

func TestImageTypes(t *testing.T) {
	d := Open(t)
	ramp := func(config gpu.ImageConfig, n int) gpu.Image {
		pixels := make([]float32, n)
		for i := range pixels {
			pixels[i] = float32(i)
		}
		config.Format, config.Sampler = gpu.R32F, gpu.Sampler{Filter: gpu.Nearest}
		return imageOf(t, d, config, pixels...)
	}
	for declaration, c := range map[string]struct {
		picture    gpu.Image
		coordinate string
		want       float32
	}{
		"sampler2D":        {ramp(gpu.ImageConfig{Width: 2, Height: 2, Layers: 3}, 12).Layer(1), "vec2(0.25, 0.75)", 6},
		"sampler2DArray":   {ramp(gpu.ImageConfig{Width: 2, Height: 2, Layers: 3}, 12), "vec3(0.75, 0.25, 2)", 9},
		"sampler3D":        {ramp(gpu.ImageConfig{Width: 2, Height: 2, Depth: 2}, 8), "vec3(0.25, 0.75, 0.75)", 6},
		"samplerCube":      {ramp(gpu.ImageConfig{Width: 1, Height: 1, Cube: true}, 6), "vec3(0, -1, 0)", 3},
		"samplerCubeArray": {ramp(gpu.ImageConfig{Width: 1, Height: 1, Cube: true, Layers: 12}, 12), "vec4(0, 0, 1, 1)", 10},
	} {
		got := sampler(t, d, declaration, "textureLod(picture, "+c.coordinate+", 0).x")(lookup{Picture: c.picture})
		wantNear(t, declaration, got, [4]float32{c.want, c.want, c.want, c.want})
	}
}

func TestSamplers(t *testing.T) {
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		m, c := imageOf[byte](t, d, gpu.ImageConfig{Width: 2, Height: 1, Mips: 2, Format: gpu.R8}, 51, 255), Commands(d)
		gpu.WritePixels(c, m.Mip(1), []byte{0})
		Check(t, c.Submit())
		combined := sampler(t, d, "sampler2D", "textureLod(picture, at.xy, at.z).x")
		separate := sampler(t, d, "texture2D", "textureLod(sampler2D(picture, how), at.xy, at.z).x")
		for name, c := range map[string]struct {
			how          gpu.Sampler
			u, lod, want float32
		}{
			"linear":      {gpu.Sampler{}, 0.5, 0, 0.6},
			"nearest":     {gpu.Sampler{Filter: gpu.Nearest}, 0.45, 0, 0.2},
			"repeat":      {gpu.Sampler{}, 1.25, 0, 0.2},
			"clamp":       {gpu.Sampler{WrapU: gpu.ClampToEdge}, 2.25, 0, 1},
			"mirror":      {gpu.Sampler{WrapU: gpu.Mirror}, 1.75, 0, 0.2},
			"border":      {gpu.Sampler{WrapU: gpu.Border}, 1.75, 0, 0},
			"trilinear":   {gpu.Sampler{}, 0.75, 0.5, 0.5},
			"nearest mip": {gpu.Sampler{MipFilter: gpu.Nearest}, 0.75, 0.4, 1},
		} {
			at, want := [4]float32{c.u, 0.5, c.lod}, [4]float32{c.want, c.want, c.want, c.want}
			wantNear(t, name, combined(lookup{Picture: m.WithSampler(c.how), At: at}), want)
			wantNear(t, name+", separate", separate(lookup{Picture: m, How: c.how, At: at}), want)
		}

		depth := imageOf[float32](t, d, gpu.ImageConfig{Width: 1, Height: 1, Format: gpu.Depth32F}, 0.5)
		shadow := sampler(t, d, "sampler2DShadow", "textureLod(picture, vec3(0.5, 0.5, 0.7), 0), textureLod(picture, vec3(0.5, 0.5, 0.3), 0), 0, 0")
		wantNear(t, "shadow", shadow(lookup{Picture: depth}), [4]float32{1, 0})
		separate = sampler(t, d, "texture2D", "textureLod(sampler2DShadow(picture, how), vec3(0.5, 0.5, at.x), 0), 0, 0, 0")
		wantNear(t, "shadow, separate", separate(lookup{Picture: depth, At: [4]float32{0.7}}), [4]float32{1})
		wantNear(t, "shadow, Less", shadow(lookup{Picture: depth.WithSampler(gpu.Sampler{Compare: gpu.Less})}), [4]float32{0, 1})
	})
}

func TestAnisotropyKeepsDetailAcrossASlant(t *testing.T) {
	d := Open(t)
	// White and black rows in the first level, seen with a footprint eight texels long and one high.
	rows := make([]byte, 64*64)
	for i := range rows {
		rows[i] = byte(255 * (1 - i/64/4%2))
	}
	m := imageOf(t, d, gpu.ImageConfig{Width: 64, Height: 64, Mips: gpu.AllMips, Format: gpu.R8}, rows...)
	look := sampler(t, d, "sampler2D", "textureGrad(picture, vec2(0.5, 34 / 64.0), vec2(8 / 64.0, 0), vec2(0, 1 / 64.0)).x")
	plain, sharp := look(lookup{Picture: m})[0], look(lookup{Picture: m.WithSampler(gpu.Sampler{Anisotropy: 255})})[0]
	if plain != 0 || sharp < 0.9 {
		t.Errorf("got %v from the empty small levels, and %v with anisotropy", plain, sharp)
	}
}

func TestPicturesKeepStraightAlpha(t *testing.T) {
	d := Open(t)
	faint, area := color.NRGBA{R: 200, G: 100, B: 50, A: 1}, image.Rect(-1, 2, 4, 5)
	straight, deep, premultiplied, grey := image.NewNRGBA(area), image.NewNRGBA64(area), image.NewRGBA(area), image.NewGray(area)
	paletted := image.NewPaletted(area, color.Palette{color.Black, faint})
	straight.SetNRGBA(1, 3, faint)
	deep.SetNRGBA64(1, 3, color.NRGBA64{R: 200 * 257, G: 100 * 257, B: 50 * 257})
	premultiplied.SetRGBA(1, 3, color.RGBA{R: 51, G: 17, A: 51})
	grey.SetGray(1, 3, color.Gray{Y: 77})
	paletted.SetColorIndex(1, 3, 1)
	for picture, want := range map[image.Image]color.NRGBA{
		straight: faint, straight.SubImage(image.Rect(-1, 2, 2, 4)): faint, paletted: faint, deep: {R: 200, G: 100, B: 50},
		premultiplied: {R: 255, G: 85, A: 51}, grey: {R: 77, G: 77, B: 77, A: 255},
	} {
		got := Must(gpu.ReadImage(d, Must(gpu.NewImageFrom(d, picture, gpu.ImageConfig{}))(t)))(t)
		if got.Bounds().Size() != picture.Bounds().Size() || got.NRGBAAt(2, 1) != want {
			t.Errorf("%T: got %v of %v, want %v", picture, got.NRGBAAt(2, 1), got.Bounds(), want)
		}
	}
}

func TestClearingAndCopyingImages(t *testing.T) {
	d := Open(t)
	m, c := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 2, Height: 2, Layers: 3, Mips: 2}))(t), Commands(d)
	gpu.ClearImage(c, m.Layer(0), [4]float32{0.5, 0, 1, 0.2})
	gpu.CopyImage(c, m.Layer(2).Mip(1), m.Layer(0).Mip(1))
	Check(t, c.Submit())
	cleared := color.NRGBA{R: 188, B: 255, A: 51}
	WantEqual(t, Must(gpu.ReadPixels[color.NRGBA](d, m.Mip(1)))(t), []color.NRGBA{cleared, {}, cleared})

	gpu.CopyImage(c, m, m.Mip(1))
	WantError(t, c.Submit(), "differ in size")
	gpu.WritePixels(c, m, make([]byte, 4))
	WantError(t, c.Submit(), "takes 48 bytes", "not 4")
	gpu.WriteImage(c, m.Layer(0), image.NewGray(image.Rect(0, 0, 4, 1)))
	WantError(t, c.Submit(), "is 2x2, but the picture is 4x1")
	WantError(t, Err(gpu.ReadImage(d, m)), "not one layer")
	WantError(t, Err(gpu.ReadPixels[string](d, m)), "a device cannot share")
}

func TestBadImages(t *testing.T) {
	d := Open(t)
	limits := d.Info().Limits
	for want, config := range map[string]gpu.ImageConfig{
		"its size is 0x0":                   {},
		"its size is 4x-1":                  {Width: 4, Height: -1},
		"is past the device's limit":        {Width: limits.ImageSize + 1, Height: 1},
		"1099511627780x1 is past":           {Width: 1<<40 + 4, Height: 1},
		"layers are past the device's":      {Width: 1, Height: 1, Layers: limits.ImageLayers + 1},
		"bytes are past the device's limit": {Width: limits.ImageSize, Height: limits.ImageSize, Layers: 256, Format: gpu.RGBA32F},
		"has room for 3 mips, not 4":        {Width: 4, Height: 4, Mips: 4},
		"a cube must be square":             {Width: 4, Height: 2, Cube: true},
		"with 3 samples":                    {Width: 4, Height: 4, Samples: 3},
		"cannot have mips":                  {Width: 4, Height: 4, Samples: 4, Mips: 2},
		"Format(99) is not a format":        {Width: 4, Height: 4, Format: 99},
	} {
		config.Name = "wall"
		WantError(t, Err(gpu.NewImage(d, config)), `image "wall"`, want)
	}
}

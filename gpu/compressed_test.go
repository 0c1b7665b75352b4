package gpu_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders/sl"
)

func openWithBC(t *testing.T) *gpu.Device {
	d := Open(t)
	if !d.HasBCFormats() {
		t.Skip("the device has no BC formats")
	}
	return d
}

func TestCompressedImagesHoldBlocks(t *testing.T) {
	d := openWithBC(t)
	// Each block's first endpoint is a colour in 5:6:5 bits, and its indices are zero.
	const red, green, blue, grey = 0xf800, 0x07e0, 0x001f, 0x8410
	config := gpu.ImageConfig{Width: 6, Height: 5, Mips: gpu.AllMips, Format: gpu.BC1SRGB}
	m := imageOf[uint64](t, d, config, red, green, blue, grey)
	fetch := sampler(t, d, "sampler2D", "texelFetch(picture, ivec2(at.xy), int(at.z))")
	side, middle := float32(Decode(132.0/255)), float32(Decode(130.0/255))
	for at, want := range map[[4]float32][4]float32{
		{3, 3, 0}: {1, 0, 0, 1},
		{4, 0, 0}: {0, 1, 0, 1},
		{0, 4, 0}: {0, 0, 1, 1},
		{5, 4, 0}: {side, middle, side, 1},
		{2, 1, 1}: {0, 0, 0, 1},
	} {
		wantNear(t, "a texel", fetch(lookup{Picture: m, At: at}), want)
	}

	copied, c := Must(gpu.NewImage(d, config))(t), Commands(d)
	gpu.CopyImage(c, copied, m)
	Check(t, c.Submit())
	WantEqual(t, Must(gpu.ReadPixels[uint64](d, copied))(t), []uint64{red, green, blue, grey})
}

func TestEachCompressedFormatStartsAsZeros(t *testing.T) {
	d := openWithBC(t)
	for f := gpu.BC1; f <= gpu.BC7SRGB; f++ {
		blockBytes := 16
		if slices.Contains([]gpu.Format{gpu.BC1, gpu.BC1SRGB, gpu.BC1A, gpu.BC1ASRGB, gpu.BC4, gpu.BC4Signed}, f) {
			blockBytes = 8
		}
		m := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 10, Height: 10, Cube: true, Mips: gpu.AllMips, Format: f}))(t)
		for level, blocks := range []int{9, 4, 1, 1} {
			WantEqual(t, Must(gpu.ReadPixels[byte](d, m.Mip(level)))(t), make([]byte, 6*blocks*blockBytes))
		}
	}
}

func TestMisuseOfCompressedImages(t *testing.T) {
	config := gpu.ImageConfig{Name: "wall", Width: 4, Height: 4, Format: gpu.BC7}
	WantError(t, Err(gpu.NewImage(OpenMinimal(t), config)), "has no BC7 images", "HasBCFormats")
	WantError(t, Err(sl.ImageOf(make([]byte, 16), gpu.BC7, 4, 4)), "exist only on a device")

	d := openWithBC(t)
	m, c := Must(gpu.NewImage(d, config))(t), Commands(d)
	gpu.ClearImage(c, m, mgl32.Vec4{})
	WantError(t, c.Submit(), `"wall" is BC7`, "cannot be cleared")
	gpu.WritePixels(c, m, make([]uint32, 16))
	WantError(t, c.Submit(), "takes 16 bytes", "not 64")
	render.Begin(c, m, render.PassConfig{}).End()
	WantError(t, c.Submit(), "(BC7) cannot be a colour target")
}

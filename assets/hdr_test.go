package assets_test

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

const (
	imageRadiance = "#?RADIANCE\n# a note\nFORMAT=32-bit_rle_rgbe\n"
	// With this exponent, each value is its mantissa.
	imagePixel   = "\x04\x05\x06\x88"
	imageNewRuns = "\n-Y 1 +X 8\n\x02\x02\x00\x08" + "\x88\x04" + "\x02\x05\x05\x86\x05" + "\x88\x06" + "\x88\x88"
	imageOldRuns = "\n-Y 1 +X 259\n" + imagePixel + "\x01\x01\x01\x02\x01\x01\x01\x01"
)

func imageHDR(rest string) (*assets.HDR, error) {
	loaded, err := assets.LoadImage(Files("sky", imageRadiance+rest), "sky", assets.Limits{Bytes: 1 << 20})
	hdr, _ := loaded.(*assets.HDR)
	return hdr, err
}

func TestHDREncodings(t *testing.T) {
	for rest, count := range map[string]int{"\n-Y 1 +X 9\n" + strings.Repeat(imagePixel, 9): 9, imageNewRuns: 8, imageOldRuns: 259} {
		objEqual(t, *Must(imageHDR(rest))(t), assets.HDR{Width: count, Height: 1, Pix: slices.Repeat([]mgl32.Vec3{{4, 5, 6}}, count)})
		for n := range len(rest) {
			WantError(t, Err(imageHDR(rest[:n])), "sky is a damaged", "unexpected EOF")
		}
	}
}

func TestHDROrientations(t *testing.T) {
	// Upright, the rows are 1 2 3 and 4 5 6.
	for size, order := range map[string]string{
		"-Y 2 +X 3": "123456", "-Y 2 -X 3": "321654", "+Y 2 +X 3": "456123", "+Y 2 -X 3": "654321",
		"+X 3 -Y 2": "142536", "+X 3 +Y 2": "415263", "-X 3 -Y 2": "362514", "-X 3 +Y 2": "635241",
	} {
		file := "\r\n" + size + "\r\n"
		for _, digit := range order {
			file += string(digit-'0') + "\x00\x00\x88"
		}
		objEqual(t, *Must(imageHDR(file))(t), assets.HDR{Width: 3, Height: 2, Pix: []mgl32.Vec3{{1}, {2}, {3}, {4}, {5}, {6}}})
	}
}

func TestHDRValues(t *testing.T) {
	pixel := func(header, rgbe string) *assets.HDR { return Must(imageHDR(header + "\n-Y 1 +X 1\n" + rgbe))(t) }
	objEqual(t, pixel("EXPOSURE=4\nEXPOSURE= 5e-1\n", imagePixel).Pix[0], mgl32.Vec3{2, 2.5, 3})
	objEqual(t, pixel("EXPOSURE=1e-30\n", "\xff\x00\x00\xff").Pix[0], mgl32.Vec3{math.MaxFloat32, 0, 0})
	objEqual(t, pixel("", "\xff\xff\xff\x00").Pix[0], mgl32.Vec3{})
	objEqual(t, pixel("", "\x20\xff\x00\x82").At(0, 0), color.Color(color.NRGBA{188, 255, 0, 255}))
	objEqual(t, pixel("", imagePixel).At(1, 0), color.Color(color.NRGBA{}))
	for _, v := range pixel("FORMAT=32-bit_rle_xyze\n", "\x5f\x64\x6d\x88").Pix[0] {
		objNear(t, "daylight's white", float64(v), 100, 0.5)
	}
}

func TestHDRBadInput(t *testing.T) {
	for rest, want := range map[string]string{
		"FORMAT=other\n": "neither RGBE", "EXPOSURE=0\n": "exposure", "EXPOSURE=NaN\n": "exposure",
		"\n-Y 1 +Y 1\n": "not a size", "\n-Y -1 +X 1\n": "not a size", "\n-Y 1\n": "not a size",
		"\n-Y 1 +X 99999\n": "limit of 16384", "\n-Y 9999 +X 9999\n": "Limits.Bytes",
		"\n-Y 1 +X 8\n\x02\x02\x00\x09": "has 9 pixels", "\n-Y 1 +X 8\n\x02\x02\x00\x08\x89\x00": "scanline 1: a run",
		"\n-Y 1 +X 2\n\x01\x01\x01\x01": "a run", "\n-Y 1 +X 2\n" + imagePixel + "\x01\x01\x01\x02": "a run",
	} {
		WantError(t, Err(imageHDR(rest)), "sky is", want)
	}
}

func FuzzHDR(f *testing.F) {
	f.Add(imageNewRuns)
	f.Add("EXPOSURE=1e-9\n" + imageOldRuns)
	f.Add("FORMAT=32-bit_rle_xyze\n\n-X 2 +Y 1\n" + imagePixel + imagePixel)
	f.Fuzz(func(t *testing.T, rest string) {
		hdr, err := imageHDR(rest)
		if err != nil {
			WantError(t, err, "sky")
			return
		}
		objEqual(t, len(hdr.Pix), hdr.Width*hdr.Height)
		low, high := objBounds(hdr.Pix)
		if ok := min(low[0], low[1], low[2]) >= 0 && max(high[0], high[1], high[2]) <= math.MaxFloat32; !ok {
			t.Errorf("values run from %v to %v", low, high)
		}
	})
}

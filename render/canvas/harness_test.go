package canvas

import (
	"image"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

var (
	nothing = mgl32.Vec4{}
	red     = mgl32.Vec4{1, 0, 0, 1}
	green   = mgl32.Vec4{0, 1, 0, 1}
	blue    = mgl32.Vec4{0, 0, 1, 1}

	nan, infinity = float32(math.NaN()), float32(math.Inf(1))
	legend        = map[rune]mgl32.Vec4{'.': nothing, 'R': red, 'G': green, 'B': blue, 'W': white}
)

func TestMain(m *testing.M) {
	_ = os.Setenv("SCORIA_CACHE", "off")
	m.Run()
}

// A harness is a canvas with all that it takes to see what it draws.
type harness struct {
	*Canvas
	device *gpu.Device
	t      *testing.T
	list   *gpu.Commands
}

func newHarness(t *testing.T, d *gpu.Device) *harness {
	return &harness{Must(New(d))(t), d, t, Commands(d)}
}

// run shares the harness with a subtest, since compiling its pipeline takes longer than any test.
func (e *harness) run(name string, test func(*testing.T, *harness)) {
	e.t.Run(name, func(t *testing.T) { test(t, &harness{e.Canvas, e.device, t, e.list}) })
}

func (e *harness) target(width, height int, format gpu.Format) gpu.Image {
	return Must(gpu.NewImage(e.device, gpu.ImageConfig{Width: width, Height: height, Format: format}))(e.t)
}

// linear renders over transparent black, and returns unrounded pixels.
func (e *harness) linear(width, height int) []mgl32.Vec4 {
	target := e.target(width, height, gpu.RGBA32F)
	e.Render(e.list, target)
	return e.read(target)
}

func (e *harness) read(target gpu.Image) []mgl32.Vec4 {
	e.t.Helper()
	Check(e.t, e.list.Submit())
	return Must(gpu.ReadPixels[mgl32.Vec4](e.device, target))(e.t)
}

// screen renders as to a window.
func (e *harness) screen(width, height int) *image.NRGBA {
	target := e.target(width, height, gpu.SRGB8)
	e.Render(e.list, target)
	Check(e.t, e.list.Submit())
	return Must(gpu.ReadImage(e.device, target))(e.t)
}

func pixelsOf(rows ...string) (pixels []mgl32.Vec4) {
	for _, row := range rows {
		for _, letter := range row {
			pixels = append(pixels, legend[letter])
		}
	}
	return pixels
}

// picture makes an image from letters of the legend.
func (e *harness) picture(rows ...string) gpu.Image {
	m := e.target(len(rows[0]), len(rows), gpu.RGBA32F)
	gpu.WritePixels(e.list, m, pixelsOf(rows...))
	return m
}

// want renders, and compares with letters of the legend.
func (e *harness) want(rows ...string) {
	e.t.Helper()
	wantPixels(e.t, e.linear(len(rows[0]), len(rows)), pixelsOf(rows...)...)
}

func wantPixels(t *testing.T, got []mgl32.Vec4, want ...mgl32.Vec4) {
	t.Helper()
	for i := range max(len(got), len(want)) {
		if near := got[i].Sub(want[i]).Len() < 0.005; !near {
			t.Fatalf("pixel %d is %v, want %v", i, got[i], want[i])
		}
	}
}

func wantNear(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if near := mgl32.Abs(got-want) <= tolerance; !near {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func area(pixels []mgl32.Vec4) (sum float32) {
	for _, p := range pixels {
		sum += p[3]
	}
	return sum
}

package particles_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
)

// BenchmarkPoints times whole frames at 1920x1080: clearing the picture, births, the step, deaths, a depth test and compositing.
// Particles live for two seconds on average, and the system is kept full.
func BenchmarkPoints(b *testing.B) {
	for _, scene := range []struct {
		name  string
		count int
		// width is the share of the frame's that the particles cover, and likewise of its height.
		width float32
	}{
		{"2^24", 1 << 24, 1}, {"2^24_cluster", 1 << 24, 1.0 / 32}, {"2^24_one_pixel", 1 << 24, 1e-5},
		{"2^28", 1 << 28, 1}, {"2^28_cluster", 1 << 28, 1.0 / 32}, {"300M", 300_000_000, 1}, {"2^30", 1 << 30, 1},
	} {
		b.Run(scene.name, func(b *testing.B) {
			d := OpenForBench(b)
			if d.Info().Software || scene.count*50 > d.Info().Limits.MemoryBytes {
				b.Skip("this needs a GPU with more memory")
			}
			SeparateJobs(b, d)
			timePoints(b, d, scene.count, scene.width)
		})
	}
}

func timePoints(b *testing.B, d *gpu.Device, count int, width float32) {
	const columns, rows, distance, size = 1920, 1080, 10, 1e-3
	s, c := Must(particles.New(d, particles.Config{Capacity: count}))(b), Commands(d)
	s.Gravity, s.Drag, s.Colors = mgl32.Vec3{0, -0.1 * width, 0}, 0.5, []mgl32.Vec4{{1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}}
	emitter := &particles.Emitter{
		Shape: particles.Box, Sides: mgl32.Vec3{columns * 0.0097, rows * 0.0093, 0.1}.Mul(width), Spread: math.Pi, Speed: particles.Range{0, 0.1 * width},
		Rate: 0.51 * float32(count), Life: particles.Range{1, 3}, Size: particles.Range{size}, Color: mgl32.Vec4{1, 0.5, 0, 1}, OtherColor: mgl32.Vec4{1, 0, 1, 1},
	}
	s.Add(emitter).Place = mgl32.Translate3D(0.001, 0.001+0.1*width, -distance)
	view := particles.View{
		ToClip: render.Perspective(2*float32(math.Atan(0.54)), float32(columns)/rows, 0.1), // a pixel is a centimetre at the distance
		Clear:  true,
		Light:  Must(gpu.NewImage(d, gpu.ImageConfig{Width: columns, Height: rows, Format: gpu.RGBA16F}))(b),
		Depth:  Must(gpu.NewImage(d, gpu.ImageConfig{Width: columns, Height: rows, Format: gpu.Depth32F}))(b),
	}
	// A surface at random distances behind the particles.
	depths := make([]float32, columns*rows)
	for i := range depths {
		depths[i] = 0.1 / (2*distance + float32(i*7919%1000))
	}
	gpu.WritePixels(c, view.Depth, depths)
	for range 40 {
		s.Step(c, 0.1)
	}
	for range 10 {
		s.Step(c, 1.0/60)
	}
	Check(b, c.Run())

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(GPUMicros(b, d, 1, func(c *gpu.Commands, _ int) { s.Step(c, 1.0/60) }), "step-µs")
	b.ReportMetric(GPUMicros(b, d, 1, func(c *gpu.Commands, _ int) { s.Draw(c, view) }), "draw-µs")
	frame := func(c *gpu.Commands, _ int) { s.StepAndDraw(c, 1.0/60, view) }
	b.ReportMetric(GPUMicros(b, d, 1, frame), "frame-µs")
	// Each live particle covers a hundredth of a pixel in full red, so the picture tells how many were drawn.
	view.Light = Must(gpu.NewImage(d, gpu.ImageConfig{Width: columns, Height: rows, Format: gpu.RGBA32F}))(b)
	frame(c, 0)
	Check(b, c.Run())
	var red float64
	for _, pixel := range Must(gpu.ReadPixels[mgl32.Vec4](d, view.Light))(b) {
		red += float64(pixel[0])
	}
	live := float64(s.Counts().Live)
	b.ReportMetric(100*live/float64(count), "%live")
	if drawn := 100 * red; math.Abs(drawn/live-1) > 0.005 || live < 0.99*float64(count) {
		b.Errorf("%.0f of %d live, and the light of %.0f", live, count, drawn)
	}
}

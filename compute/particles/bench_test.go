package particles_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
)

// A pointScene is one case of BenchmarkPoints.
type pointScene struct {
	name  string
	count int
	// width is the share of the frame's that the particles cover, and likewise of its height.
	width float32
	// speed is the greatest at birth, in pixels a second, for a width of 1.
	speed float32
	// hasFloor adds a plane, so that each step must store the particles.
	hasFloor bool
}

const slow, fast = 10, 200

// BenchmarkPoints times whole frames at 1920x1080: clearing the picture, births, sorting, the step, deaths, a depth test and compositing.
// Particles live for two seconds on average, and the system is kept full.
func BenchmarkPoints(b *testing.B) {
	for _, format := range []struct {
		name   string
		extent float32
	}{{name: "compact", extent: 32}, {name: "full"}} {
		for _, scene := range []pointScene{
			{name: "2^24", count: 1 << 24, width: 1, speed: slow},
			{name: "2^24_floor", count: 1 << 24, width: 1, speed: slow, hasFloor: true},
			{name: "2^24_cluster", count: 1 << 24, width: 1.0 / 32, speed: slow},
			{name: "2^24_one_pixel", count: 1 << 24, width: 1e-5, speed: slow},
			{name: "2^28", count: 1 << 28, width: 1, speed: slow},
			{name: "2^28_fast", count: 1 << 28, width: 1, speed: fast},
			{name: "10^9", count: 1e9, width: 1, speed: slow},
			{name: "10^9_floor", count: 1e9, width: 1, speed: slow, hasFloor: true},
			{name: "2^30", count: 1 << 30, width: 1, speed: slow},
		} {
			b.Run(format.name+"/"+scene.name, func(b *testing.B) {
				d := OpenForBench(b)
				if d.Info().Software || scene.count*50 > d.Info().Limits.MemoryBytes {
					b.Skip("this needs a GPU with more memory")
				}
				SeparateJobs(b, d)
				timePoints(b, d, particles.Config{Capacity: scene.count, CompactExtent: format.extent}, scene)
			})
		}
	}
}

func timePoints(b *testing.B, d *gpu.Device, config particles.Config, scene pointScene) {
	const columns, rows, distance, size = 1920, 1080, 10, 1e-3
	count, width := scene.count, scene.width
	s, c := Must(particles.New(d, config))(b), Commands(d)
	s.Gravity, s.Drag, s.Colors = mgl32.Vec3{0, -0.1 * width, 0}, 0.5, []mgl32.Vec4{{1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}}
	if scene.hasFloor {
		s.Planes = []particles.Plane{{Point: mgl32.Vec3{0, -rows * 0.005, 0}}}
	}
	emitter := &particles.Emitter{
		Shape: particles.Box, Sides: mgl32.Vec3{columns * 0.0097, rows * 0.0093, 0.1}.Mul(width), Spread: math.Pi, Speed: particles.Range{0, 0.01 * scene.speed * width},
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
	Check(b, c.Run())
	frame := func(c *gpu.Commands, _ int) { s.StepAndDraw(c, 1.0/60, view) }
	for range sortPeriod {
		frame(c, 0)
	}
	Check(b, c.Run())

	// Only some frames sort particles or store them, so each batch has enough frames to hold its share of those.
	frames := max(2*sortPeriod<<24/count, 1)
	b.Run("frame", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(GPUMicros(b, d, frames, frame), "µs")
		checkLight(b, d, s, view, scene)
	})
	b.Run("passes", func(b *testing.B) { timePasses(b, d, s, view) })
	b.Run("draw", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(GPUMicros(b, d, 1, func(c *gpu.Commands, _ int) { s.Draw(c, view) }), "µs")
	})
	b.Run("step", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(GPUMicros(b, d, frames, func(c *gpu.Commands, _ int) { s.Step(c, 1.0/60) }), "µs")
	})
}

// timePasses reports each kernel's mean over a period of the sorting, and the longest frame.
func timePasses(b *testing.B, d *gpu.Device, s *particles.System, view particles.View) {
	c := gpu.NewCommands(d, gpu.CommandsConfig{Timed: true})
	sums := map[string]time.Duration{}
	var longest time.Duration
	for range sortPeriod {
		s.StepAndDrawInPasses(c, 1.0/60, view)
		Check(b, c.Run())
		var frame time.Duration
		for _, pass := range c.Timings(nil) {
			sums[pass.Name] += pass.Time
			frame += pass.Time
		}
		longest = max(longest, frame)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(longest.Microseconds()), "longest-µs")
	for name, sum := range sums {
		b.ReportMetric(float64(sum.Microseconds())/sortPeriod, strings.ReplaceAll(name, " ", "_")+"-µs")
	}
}

func checkLight(b *testing.B, d *gpu.Device, s *particles.System, view particles.View, scene pointScene) {
	count, c := scene.count, Commands(d)
	columns, rows := view.Light.Size()
	// Each live particle covers a hundredth of a pixel in full red, so the picture tells how many were drawn.
	view.Light = Must(gpu.NewImage(d, gpu.ImageConfig{Width: columns, Height: rows, Format: gpu.RGBA32F}))(b)
	s.StepAndDraw(c, 1.0/60, view)
	Check(b, c.Run())
	var red float64
	for _, pixel := range Must(gpu.ReadPixels[mgl32.Vec4](d, view.Light))(b) {
		red += float64(pixel[0])
	}
	live := float64(s.Counts().Live)
	b.ReportMetric(100*live/float64(count), "%live")
	drawn, tolerance := 100*red, 0.005
	if scene.speed > slow {
		tolerance = 0.1 // some leave the picture
	}
	b.ReportMetric(100*drawn/live, "%drawn")
	if math.Abs(drawn/live-1) > tolerance || live < 0.99*float64(count) {
		b.Errorf("%.0f of %d live, and the light of %.0f", live, count, drawn)
	}
}

package scene_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// BenchmarkHerd draws a thousand of the corpus's fox, each at its own place in one of its clips, at 1920x1080.
func BenchmarkHerd(b *testing.B) {
	corpus := Corpus(b)
	d := OpenWith(b, gpu.DeviceConfig{CacheDir: "off"})
	s := Must(scene.New(d, lit.Config{}))(b)
	fox := Must(scene.LoadModel(d, os.DirFS(filepath.Join(corpus, "gltf", "Fox")), "Fox.glb", assets.Limits{}))(b)
	s.Root().AddMesh(Must(lit.NewMesh(d, assets.Plane(200, 200, 1)))(b), &lit.Material{NoShadow: true})
	for i := range 1000 {
		n := s.Root().AddModel(fox).SetScale(grey(0.01)).SetPosition(mgl32.Vec3{float32(i%40) - 20, 0, -1.8 * float32(i/40)})
		Check(b, n.Play(fox.Clips()[i%3], scene.PlayConfig{Start: float32(i) / 77, Speed: 0.8 + float32(i%9)/20}))
	}
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 14, 16}}.LookAt(mgl32.Vec3{0, 0, -14})
	timeFrames(b, d, s, func(*gpu.Commands) {})
}

// BenchmarkMaterials draws 200 balls, each with a material and a texture of its own.
func BenchmarkMaterials(b *testing.B) {
	d := OpenWith(b, gpu.DeviceConfig{CacheDir: "off"})
	s := Must(scene.New(d, lit.Config{}))(b)
	ball := Must(lit.NewMesh(d, assets.Sphere(0.45, 0)))(b)
	s.Root().AddMesh(Must(lit.NewMesh(d, assets.Plane(40, 40, 1)))(b), nil)
	for i := range 200 {
		picture := image.NewGray(image.Rect(0, 0, 64, 64))
		for texel := range picture.Pix {
			picture.Pix[texel] = uint8(texel * i)
		}
		texture := Must(compute.NewTexture(d, picture, compute.TextureConfig{}))(b)
		material := &lit.Material{ColorMap: lit.Map{Image: texture}, Gloss: float32(i%10) / 10, Metallic: float32(i % 2)}
		s.Root().AddMesh(ball, material).SetPosition(mgl32.Vec3{float32(i%20) - 9.5, 0.45, -float32(i / 20)})
	}
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 8, 6}}.LookAt(mgl32.Vec3{0, 0, -4})
	timeFrames(b, d, s, func(*gpu.Commands) {})
}

// BenchmarkMillionCubes has a kernel move them in each frame. They cast shadows.
func BenchmarkMillionCubes(b *testing.B) {
	d := OpenWith(b, gpu.DeviceConfig{CacheDir: "off"})
	s := Must(scene.New(d, lit.Config{}))(b)
	kernel := Must(compute.NewKernel(d, shaders.Compute(tumble)))(b)
	in := tumbleInputs{Instances: Zeros[lit.Instance](b, d, 1_000_000)}
	s.Root().AddInstances(Must(lit.NewMesh(d, assets.Box(0.06, 0.06, 0.06)))(b), nil, in.Instances)
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 45, 70}}.LookAt(mgl32.Vec3{0, 0, 10})
	s.Look.ShadowDistance = 150
	timeFrames(b, d, s, func(c *gpu.Commands) {
		in.Time += 1.0 / 60
		kernel.Dispatch(c, in.Instances.Len(), in)
	})
}

type tumbleInputs struct {
	Instances sl.Buffer[lit.Instance]
	Time      float32
}

// tumble makes a rolling field, 100 metres wide.
func tumble(t sl.Thread, in tumbleInputs) {
	x, z := float32(t.X%1000)/10-50, float32(t.X/1000)/10-50
	phase := in.Time + 0.3*x + 0.2*z
	instance := lit.NewInstance(mgl32.Vec3{x, 2 * sl.Sin(phase), z})
	instance.Rotation = mgl32.Quat{W: sl.Cos(phase), V: mgl32.Vec3{0.6, 0.8, 0}.Mul(sl.Sin(phase))}
	*in.Instances.At(t.X) = instance
}

// BenchmarkEmptyScene gives the memory of each preset at 1920x1080, with the target image.
func BenchmarkEmptyScene(b *testing.B) {
	for _, quality := range []lit.Quality{lit.Low, lit.Medium, lit.High} {
		b.Run(quality.String(), func(b *testing.B) {
			d := OpenWith(b, gpu.DeviceConfig{CacheDir: "off"})
			s := Must(scene.New(d, lit.Config{Quality: quality}))(b)
			s.Root().AddMesh(Must(lit.NewMesh(d, assets.Box(1, 1, 1)))(b), nil) // or there would be no shadow maps
			c := Commands(d)
			s.Render(c, Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1920, Height: 1080}))(b))
			Check(b, c.Run())
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(d.Stats().UsedBytes>>20), "MiB")
		})
	}
}

// BenchmarkLightMemory gives what bounced light and lamps' shadows add at 1920x1080.
func BenchmarkLightMemory(b *testing.B) {
	bytesWith := func(plain bool) int {
		d := OpenWith(b, gpu.DeviceConfig{CacheDir: "off"})
		s := Must(scene.New(d, lit.Config{}))(b)
		s.Look.NoBounce = plain
		ball := Must(lit.NewMesh(d, assets.Sphere(1, 0)))(b)
		for i := range 200 {
			s.Root().AddMesh(ball, nil).SetPosition(mgl32.Vec3{0, 0, -3 * float32(i+1)})
			s.Root().AddLight(&lit.Light{NoShadow: plain}).SetPosition(mgl32.Vec3{0, 2, -float32(i)})
		}
		c := Commands(d)
		s.Render(c, Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1920, Height: 1080}))(b))
		Check(b, c.Run())
		return d.Stats().UsedBytes
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64((bytesWith(false)-bytesWith(true))>>20), "MiB")
}

// timeFrames reports the median times of frames at 1920x1080, with bounced light and without. Each starts with what prepare records.
func timeFrames(b *testing.B, d *gpu.Device, s *scene.Scene, prepare func(*gpu.Commands)) {
	b.Run("default", func(b *testing.B) { timeLook(b, d, s, prepare) })
	s.Look.NoBounce = true
	b.Run("plain", func(b *testing.B) { timeLook(b, d, s, prepare) })
}

func timeLook(b *testing.B, d *gpu.Device, s *scene.Scene, prepare func(*gpu.Commands)) {
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1920, Height: 1080}))(b)
	// A card that waits for the CPU lowers its clocks. So several frames are in flight, and each step is drawn a few times.
	var lists [4]*gpu.Commands
	for i := range lists {
		lists[i] = gpu.NewCommands(d, gpu.CommandsConfig{Timed: true})
	}
	s.Render(lists[0], target) // which compiles, for so long that few frames would follow it
	Check(b, lists[0].Submit())
	var onCPU, onGPU []time.Duration
	for began := time.Now(); len(onGPU) < 9 || time.Since(began) < 3*time.Second; {
		for i, c := range lists {
			Check(b, c.Wait())
			if timings := c.Timings(nil); len(timings) > 0 {
				onGPU = append(onGPU, timings[0].Time)
			}
			start := time.Now()
			if i == 0 {
				s.Update(1.0 / 60)
			}
			c.BeginGroup("frame")
			prepare(c)
			s.Render(c, target)
			c.EndGroup()
			Check(b, c.Submit())
			if i == 0 {
				onCPU = append(onCPU, time.Since(start))
			}
		}
	}
	b.Log(d.Info().Name)
	b.ReportMetric(0, "ns/op")
	for unit, times := range map[string][]time.Duration{"cpu-ms": onCPU, "gpu-ms": onGPU} {
		slices.Sort(times)
		b.ReportMetric(1e3*times[len(times)/2].Seconds(), unit)
	}
}

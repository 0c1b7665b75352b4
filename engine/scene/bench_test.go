package scene_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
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
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1920, Height: 1080}))(b)
	c := gpu.NewCommands(d, gpu.CommandsConfig{Timed: true})
	var onCPU, onGPU []time.Duration
	for began := time.Now(); len(onCPU) < 9 || time.Since(began) < 3*time.Second; {
		start := time.Now()
		s.Update(1.0 / 60)
		c.BeginGroup("frame")
		s.Render(c, target)
		c.EndGroup()
		Check(b, c.Submit())
		onCPU = append(onCPU, time.Since(start))
		Check(b, c.Wait())
		onGPU = append(onGPU, c.Timings(nil)[0].Time)
	}
	b.Log(d.Info().Name)
	b.ReportMetric(0, "ns/op")
	for unit, times := range map[string][]time.Duration{"cpu-ms": onCPU, "gpu-ms": onGPU} {
		slices.Sort(times)
		b.ReportMetric(1e3*times[len(times)/2].Seconds(), unit)
	}
}

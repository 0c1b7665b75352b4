package scene_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

// BenchmarkGrowth runs each job at two sizes. Its time for each item should be about the same at both.
func BenchmarkGrowth(b *testing.B) {
	d := OpenForBench(b)
	box := Must(lit.NewMesh(d, assets.Box(1, 1, 1)))(b)
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 16, Height: 16}))(b)
	system := Must(particles.New(d, particles.Config{Capacity: 16}))(b)
	frame := func(b *testing.B, s *scene.Scene) {
		c := Commands(d)
		s.Render(c, target)
		Check(b, c.Run())
	}
	chain := func(n int, top scene.Node) {
		for range n {
			top = top.AddMesh(box, nil).SetPosition(mgl32.Vec3{1, 0, 0})
		}
	}
	// A job prepares n items under a node, and returns what is timed.
	type job func(b *testing.B, s *scene.Scene, top scene.Node, n int) func()
	removing := func(add func(top, shown scene.Node)) job {
		return func(_ *testing.B, s *scene.Scene, top scene.Node, n int) func() {
			shown := s.Root().AddParticles(&lit.Particles{System: system})
			for range n {
				add(top, shown)
			}
			return top.Remove
		}
	}
	for name, prepare := range map[string]job{
		"DrawChain": func(b *testing.B, s *scene.Scene, top scene.Node, n int) func() {
			chain(n, top)
			frame(b, s)
			top.SetPosition(grey(1))
			return func() { frame(b, s) }
		},
		"MeasureChain": func(_ *testing.B, s *scene.Scene, top scene.Node, n int) func() {
			chain(n, top)
			return func() { s.Overlap(nil, top.Bounds().Center(), 1, 0) }
		},
		"RemoveLights":    removing(func(top, _ scene.Node) { top.AddLight(&lit.Light{}) }),
		"RemoveEmitters":  removing(func(top, shown scene.Node) { top.AddEmitter(shown, &particles.Emitter{}) }),
		"RemoveParticles": removing(func(top, _ scene.Node) { top.AddParticles(&lit.Particles{System: system}) }),
		"PlayClips": func(b *testing.B, _ *scene.Scene, top scene.Node, n int) func() {
			data := new(assets.Model)
			for i := range n {
				data.Animations = append(data.Animations, &assets.Animation{Name: fmt.Sprint("clip", i)})
			}
			return func() {
				placed := top.AddModel(Must(scene.NewModel(d, data))(b))
				for _, a := range data.Animations {
					Check(b, placed.Play(a.Name, scene.PlayConfig{Together: true}))
				}
			}
		},
		"ReloadChain": func(b *testing.B, s *scene.Scene, top scene.Node, n int) func() {
			dir := b.TempDir()
			save := func(oddName string) {
				text := []byte(`{"asset":{"version":"2.0"},"nodes":[`)
				for i := range n {
					text = fmt.Appendf(text, `{"name":"%s%d","children":[%d]},`, []string{"even", oddName}[i%2], i, i+1)
				}
				Check(b, os.WriteFile(filepath.Join(dir, "m.gltf"), append(text, "{}]}"...), 0o644))
			}
			save("old")
			model := Must(scene.LoadModel(d, os.DirFS(dir), "m.gltf", assets.Limits{}))(b)
			top.AddModel(model)
			save("new")
			Eventually(b, "the save", func() bool { return model.Data().Nodes[1].Name == "new1" })
			b.Cleanup(func() { Check(b, model.Close()) })
			return func() { s.Update(0) }
		},
	} {
		for _, n := range []int{5_000, 50_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				var took time.Duration
				for range b.N {
					s := Must(scene.New(d, lit.Config{ShadowSize: 16}))(b)
					work := prepare(b, s, s.Root().Add(""), n)
					start := time.Now()
					work()
					took += time.Since(start)
					Check(b, s.Close())
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(took.Nanoseconds())/float64(b.N*n), "ns/item")
			})
		}
	}
}

package engine_test

import (
	"errors"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render/lit"
)

func TestFramesGoOnBehindAProgressScreen(t *testing.T) {
	app, reported, release := headless(t, engine.Config{}), make(chan bool), make(chan bool)
	loading := engine.Load(app, func(l *engine.Loader) (int, error) {
		l.Report(0.5, "")
		close(reported)
		<-release
		return 7, nil
	})
	<-reported
	Check(t, app.Run(func(f *engine.Frame) error {
		result, done, err := loading.Result()
		switch {
		case done && (result != 7 || err != nil || f.Index <= 2):
			t.Fatalf("frame %d has %d, %v", f.Index, result, err)
		case done:
			return engine.Quit
		case f.Index == 2:
			picture := Must(app.Picture())(t)
			if filled, empty := picture.NRGBAAt(28, 27), picture.NRGBAAt(36, 27); filled.R < 200 || empty.R > 60 || empty == (color.NRGBA{A: 255}) {
				t.Errorf("the bar is %v just before its middle, and %v after", filled, empty)
			}
			close(release)
		}
		return loading.Draw(f)
	}))
}

func TestWaitShowsFramesUntilTheWorkIsDone(t *testing.T) {
	picture := filepath.Join(t.TempDir(), "game.png")
	app, failure := headless(t, engine.Config{Screenshot: picture}), errors.New("no such level")
	result, err := engine.Load(app, func(l *engine.Loader) (int, error) {
		before := l.Device.Stats().Submits
		Eventually(t, "frames", func() bool { return l.Device.Stats().Submits > before+2 })
		return 7, failure
	}).Wait()
	if result != 7 || !errors.Is(err, failure) {
		t.Errorf("got %d, %v", result, err)
	}
	WantError(t, Err(os.Stat(picture)), "game.png") // which is for the game's own frames
}

// A relay notes the reports that it passes on.
type relay struct {
	*engine.Loader
	shown *[]string
}

func (r relay) Report(fraction float32, status string) {
	r.Loader.Report(fraction, status)
	*r.shown = append(*r.shown, fmt.Sprintf("%.3f %s", fraction, status))
}

func TestALoadShowsAModelsProgress(t *testing.T) {
	var shown []string
	loading := engine.Load(headless(t, engine.Config{Frames: 1}), func(l *engine.Loader) (*scene.Model, error) {
		files := Files("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")
		return scene.LoadModel(l.Device, files, "m.obj", assets.Limits{Progress: relay{Loader: l, shown: &shown}})
	})
	defer loading.Close()
	WantEqual(t, shown, []string{
		"0.000 Reading m.obj", "0.025 Decoding meshes", "0.250 Building meshes", "0.450 Building meshes", "0.450 Decoded", "0.500 Decoded",
		"0.500 Uploading meshes", "0.750 Uploading textures", "1.000 Loaded",
	})
	if fraction, status := loading.Progress(); fraction != 1 || status != "Loaded" {
		t.Errorf("it ends at %v, %s", fraction, status)
	}
}

func TestClosingCancelsALoad(t *testing.T) {
	app := headless(t, engine.Config{})
	start := func() *engine.Loading[int] {
		return engine.Load(app, func(l *engine.Loader) (int, error) {
			<-l.Context.Done()
			return 0, l.Context.Err()
		})
	}
	first, second := start(), start()
	Check(t, first.Close())
	if _, done, _ := second.Result(); done {
		t.Error("closing one ended another")
	}
	Check(t, app.Close())
	for _, each := range []*engine.Loading[int]{first, second} {
		_, _, err := each.Result()
		WantError(t, err, "canceled")
	}
}

func loadLevel(l *engine.Loader) (*scene.Scene, error) {
	d := l.Device
	s, err1 := scene.New(d, lit.Config{Samples: 1, ShadowSize: 2048})
	mesh, err2 := lit.NewMesh(d, assets.Sphere(1, 16))
	model, err3 := scene.LoadModel(d.Scope(), Files("a.obj", "v 0 0 -3\nv 1 0 -3\nv 0 1 -3\nf 1 2 3\n"), "a.obj", assets.Limits{})
	system, err4 := particles.New(d, particles.Config{Capacity: 3 << 20})
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return nil, err
	}
	s.Look.NoShadows = true
	s.Root().AddMesh(mesh, nil).AddModel(model)
	s.Root().AddParticles(&lit.Particles{System: system, Style: lit.Points})
	return s, nil
}

func TestDroppingALevelFreesItsMemory(t *testing.T) {
	Slow(t)
	table := Vulkan(t)
	pipelines, create, destroy := 0, table.CreatePipelineLayout, table.DestroyPipelineLayout
	Replace(t, &table.CreatePipelineLayout, func(d vk.Device, info *vk.PipelineLayoutCreateInfo, out *vk.PipelineLayout) vk.Result {
		pipelines++
		return create(d, info, out)
	})
	Replace(t, &table.DestroyPipelineLayout, func(d vk.Device, layout vk.PipelineLayout) {
		pipelines--
		destroy(d, layout)
	})
	app := headless(t, engine.Config{Frames: 2})
	// Staging memory stays until enough other work has gone by.
	settled := func() gpu.Stats {
		word, c := Zeros[uint32](t, app.Device, 1), Commands(app.Device)
		for range 300 {
			gpu.Clear(c, word)
			Check(t, c.Run())
		}
		Check(t, word.Close())
		return app.Device.Stats()
	}
	Check(t, app.Run(func(*engine.Frame) error { return nil }))
	before, shared := settled(), 0
	for round := range 2 {
		loading := engine.Load(app, loadLevel)
		s, _, err := loading.Result()
		Check(t, err)
		Check(t, app.Run(func(f *engine.Frame) error {
			s.Update(f.Dt)
			s.Render(f.Commands, f.Screen)
			return nil
		}))
		loaded := app.Device.Stats()
		Check(t, loading.Close())
		if round == 0 {
			shared = pipelines // the engine's own, which last as long as the device and have a few bytes for reports
		}
		after := settled()
		if loaded.UsedBytes < 100<<20 || after.UsedBytes > before.UsedBytes+(1-round)*4096 || after.ReservedBytes > loaded.ReservedBytes/2 || pipelines != shared {
			t.Errorf("before %+v, loaded %+v, after %+v, with %d shaders for %d", before, loaded, after, pipelines, shared)
		}
		c := Commands(app.Device)
		if s.Render(c, Must(gpu.NewImage(app.Device.Scope(), gpu.ImageConfig{Width: 1, Height: 1}))(t)); !errors.Is(c.Submit(), gpu.ErrClosed) {
			t.Error("a dropped scene was drawn")
		}
		before = settled()
	}
}

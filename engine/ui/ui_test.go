package ui_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/enginetest"
	"github.com/scoria/scoria/engine/ui"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

// A gallery has one of each widget.
type gallery struct {
	fullscreen, inverted bool
	volume               float32
	view, quality, save  int
	name                 string
	water                water
}

type water struct {
	Color   mgl32.Vec3
	Wind    mgl32.Vec2
	Foam    float32 `ui:"0..1"`
	Seed    int
	Quality lit.Quality
	Waves   struct {
		Height float32
		Choppy bool
	}
	Ripples [8]float32
}

func newGallery() *gallery {
	w := water{Color: mgl32.Vec3{0.02, 0.3, 0.45}, Wind: mgl32.Vec2{12.5, -3}, Foam: 0.35, Seed: 1977, Quality: lit.High}
	w.Waves.Height = 1.25
	return &gallery{fullscreen: true, volume: 0.8, view: 90, quality: 1, save: 1, name: "Ada the Brave", water: w}
}

var saves = []string{"The gate", "The crypt", "The lift", "The yard", "The tower", "The roof"}

func (v *gallery) show(u *ui.UI) {
	u.Panel("settings", ui.PanelConfig{Anchor: ui.TopLeft}, func() {
		u.Heading("Settings")
		u.TextField("Name", &v.name)
		u.Choice("Quality", &v.quality, "Low", "Medium", "High")
		u.Slider("Volume", &v.volume, 0, 1)
		u.SliderInt("Field of view", &v.view, 60, 110)
		u.Checkbox("Fullscreen", &v.fullscreen)
		u.Checkbox("Invert Y", &v.inverted)
		u.KeyButton("Jump", engine.KeySpace, engine.GamepadA)
		u.Row(func() {
			u.Button("Defaults")
			u.Button("Back")
		})
	})
	u.Panel("saves", ui.PanelConfig{Anchor: ui.TopLeft, Offset: mgl32.Vec2{347, 0}}, func() {
		u.Heading("Load a game")
		u.Label("Pick up where you left off.")
		u.List(&v.save, saves, 4)
	})
	u.Inspect("Water", &v.water)
}

func TestTheLook(t *testing.T) {
	t.Setenv("SCORIA_VALIDATE", "1")
	v := newGallery()
	play(t, func(g *game) { v.show(g.UI) }, func(g *game) {
		Check(t, g.App.SetSize(897, 416))
		g.typeKeys("ctrl+shift+Left")
		g.MoveMouse(mgl32.Vec2{740, 235})
		g.tap(engine.MouseLeft)
		g.clickAt(mgl32.Vec2{290, 82})
		g.typeKeys("ctrl+shift+Left")
		g.MoveMouse(mgl32.Vec2{260, 362})
		g.isSeen = true
		g.Wait(1)
		g.Match("../../docs/images/ui.png", enginetest.Tolerance{})
	})
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	if RaceDetector() {
		t.Skip("the race detector allocates")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	v := newGallery()
	all := &everything{}
	var look lit.Look
	allocated := 0
	enginetest.Play(t, engine.Config{Width: 400, Height: 300}, func(app *engine.App) error {
		u := Must(ui.New(app))(t)
		u.Scale = 0.4
		return app.Run(func(f *engine.Frame) error {
			Check(t, app.Device.Wait())
			allocated += Allocated(func() {
				u.Begin(f)
				v.show(u)
				u.Inspect("Everything", all)
				u.Panel("more", ui.PanelConfig{Anchor: ui.Bottom}, func() {
					var digits [8]byte
					u.Label(string(strconv.AppendInt(digits[:0], int64(10+f.Index%2), 10)))
					u.Scroll(100, func() { u.Inspect("Look", &look) })
					u.Back()
				})
				u.Render(f.Commands, f.Screen)
			})
			return nil
		})
	}, func(p *enginetest.Player) {
		act := func() {
			for _, k := range []engine.Key{engine.KeyDown, engine.KeyRight, engine.KeyLeft, engine.KeyUp, engine.KeyLeft} {
				p.Tap(k)
				p.MoveMouse(mgl32.Vec2{50, float32(k % 50)})
				p.Wait(1)
			}
		}
		p.Wait(1)
		act()
		act()
		if allocated == 0 {
			t.Fatal("the first frames allocated nothing, so nothing is being counted")
		}
		allocated = 0
		act()
		want(t, "bytes allocated", allocated, 0)
	})
}

func TestMistakesFailTheFrame(t *testing.T) {
	app := Must(engine.New(engine.Config{Headless: true, Width: 8, Height: 8, Frames: 1}))(t)
	defer app.Close()
	u := Must(ui.New(app))(t)
	run := func(frame func(f *engine.Frame)) error {
		return app.Run(func(f *engine.Frame) error {
			frame(f)
			u.Render(f.Commands, f.Screen)
			return nil
		})
	}
	WantError(t, run(func(*engine.Frame) { u.Inspect("", &water{}) }), "before Begin")
	for message, mistake := range map[string]func(){
		"outside any Panel":        func() { u.Row(func() { u.List(new(int), saves, 2); u.TextField("", new(string)) }) },
		"Anchor is 9":              func() { u.Panel("", ui.PanelConfig{Anchor: 9}, nil) },
		"Slider was given a nil":   func() { u.Panel("", ui.PanelConfig{}, func() { u.Slider("", nil, 0, 1) }) },
		"given a ui_test.water":    func() { u.Inspect("", water{}) },
		"pointer to a struct":      func() { u.Inspect("", nil) },
		"given a nil *ui_test.wat": func() { u.Inspect("", (*water)(nil)) },
	} {
		WantError(t, run(func(f *engine.Frame) { u.Begin(f); mistake() }), message)
		Check(t, run(u.Begin))
	}
	Check(t, u.Close())
	Check(t, u.Close())
	WantError(t, run(u.Begin), "closed")
}

func TestOddSizesAndRandomInputDoNoHarm(t *testing.T) {
	v := newGallery()
	all := &everything{}
	all.Missing = all
	play(t, func(g *game) {
		v.show(g.UI)
		g.Inspect("Everything", all)
	}, func(g *game) {
		keys := []engine.Key{
			engine.KeyUp, engine.KeyDown, engine.KeyLeft, engine.KeyRight, engine.KeyTab, engine.GamepadLeftBumper, engine.KeyEnter,
			engine.KeyEscape, engine.KeyEnd, engine.KeyPageUp, engine.KeyBackspace, engine.MouseLeft, engine.MouseLeft,
		}
		random := rand.New(rand.NewPCG(1, 2))
		for _, g.Scale = range []float32{0.5, 0, -1, 1e-3, 30, 1e30, float32(math.NaN()), float32(math.Inf(1)), 1} {
			for range 40 {
				g.Hold(keys[random.IntN(len(keys))])
				g.MoveMouse(mgl32.Vec2{random.Float32() * screenWidth, random.Float32() * screenHeight})
				g.Script.Scroll(mgl32.Vec2{0, random.Float32() - 0.5})
				g.Type("1")
				g.Wait(1)
				for _, k := range keys[random.IntN(len(keys)):] {
					g.Release(k)
				}
				g.Release(keys[random.IntN(len(keys))])
			}
		}
		if !(v.volume >= 0 && v.volume <= 1) || v.view < 60 || v.view > 110 || v.quality > 2 || v.save >= len(saves) {
			t.Errorf("a value has left its range: %+v", v)
		}
	})
}

package ui_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/enginetest"
	"github.com/scoria/scoria/engine/ui"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/canvas"
)

const screenWidth, screenHeight = 640, 360

// A game shows a test's panels, and notes where their widgets are and what input is left for it.
type game struct {
	*ui.UI
	*enginetest.Player
	t *testing.T
	// isSeen has frames drawn on the screen, which is slow on a software driver.
	isSeen bool

	bounds  map[string]canvas.Rect
	focused string
	// pressed counts the presses that frames and steps have seen, once for each.
	pressed      map[engine.Key]int
	walked       mgl32.Vec2
	wheel, moved mgl32.Vec2
	typed        string
}

func play(t *testing.T, panels, script func(*game)) {
	t.Helper()
	g := &game{t: t, bounds: map[string]canvas.Rect{}, pressed: map[engine.Key]int{}}
	enginetest.Play(t, engine.Config{Width: screenWidth, Height: screenHeight}, func(app *engine.App) (err error) {
		g.UI, err = ui.New(app)
		if err != nil {
			return err
		}
		pixel := Must(gpu.NewImage(app.Device, gpu.ImageConfig{Width: 1, Height: 1, Format: gpu.SRGB8}))(t)
		return app.Run(func(f *engine.Frame) error {
			g.Begin(f)
			g.focused = ""
			panels(g)
			g.read(&f.Input)
			for _, step := range f.Steps {
				g.read(&step.Input)
			}
			target := pixel
			if g.isSeen {
				target = f.Screen
				gpu.ClearImage(f.Commands, target, mgl32.Vec4{0.1, 0.16, 0.2, 1})
			}
			g.Render(f.Commands, target)
			return nil
		})
	}, func(p *enginetest.Player) {
		g.Player = p
		p.Wait(2)
		script(g)
	})
}

func (g *game) read(in *engine.Input) {
	for k := range engine.KeyMenu + 1 {
		if in.Pressed(k) {
			g.pressed[k]++
		}
	}
	g.walked = g.walked.Add(in.Direction())
	g.wheel = g.wheel.Add(in.Wheel)
	g.moved = g.moved.Add(in.MouseDelta)
	g.typed += string(in.Typed)
}

// note gives the latest widget a name.
func (g *game) note(name string) {
	g.bounds[name] = g.Bounds()
	if g.Focused() {
		g.focused = name
	}
}

func (g *game) button(name string) bool {
	defer g.note(name)
	return g.Button(name)
}

// point returns the place at a fraction of a widget's width.
func (g *game) point(name string, across float32) mgl32.Vec2 {
	r, ok := g.bounds[name]
	if !ok {
		g.t.Fatalf("there is no %s", name)
	}
	return mgl32.Vec2{r.X + across*r.Width, r.Y + r.Height/2}
}

func (g *game) clickAt(at mgl32.Vec2) {
	g.MoveMouse(at)
	g.Hold(engine.MouseLeft)
	g.Wait(1)
	g.Release(engine.MouseLeft)
	g.Wait(1)
}

func (g *game) click(name string) { g.clickAt(g.point(name, 0.5)) }

// tap presses keys, each in a frame of its own.
func (g *game) tap(keys ...engine.Key) {
	for _, k := range keys {
		g.Hold(k)
		g.Wait(1)
		g.Release(k)
	}
	g.Wait(1)
}

// with taps keys while a modifier is down.
func (g *game) with(modifier engine.Key, keys ...engine.Key) {
	g.Hold(modifier)
	g.tap(keys...)
	g.Release(modifier)
}

func (g *game) wantFocus(name string) {
	g.t.Helper()
	if g.focused != name {
		g.t.Errorf("the focus is on %q, want %q", g.focused, name)
	}
}

// walk wants each press of a key to take the focus to the next of some widgets.
func (g *game) walk(k engine.Key, names ...string) {
	g.t.Helper()
	for _, name := range names {
		g.tap(k)
		g.wantFocus(name)
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

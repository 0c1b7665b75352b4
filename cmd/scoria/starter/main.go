// This is a small game to start from: steer with W, A, S and D or a gamepad, and catch the suns.
// Escape pauses, and F3 shows the profiler.
package main

import (
	"errors"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/ui"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/shaders"
)

// The shaders' time wraps after timePeriod seconds. A float32 that kept growing would lose precision, and stutter.
const timePeriod = 3600

func main() { engine.Main(engine.Config{Title: "My game"}, newGame().run) }

func (g *game) run(app *engine.App) error {
	sky, err1 := render.NewPipeline(app.Device, shaders.Stages(SkyVertex, SkyFragment), render.PipelineConfig{})
	hud, err2 := canvas.New(app.Device)
	menus, err3 := ui.New(app)
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	return app.Run(func(f *engine.Frame) error {
		menus.Begin(f) // first, since it takes the input that it uses
		if g.controls.Pause.Pressed(f) || f.LostFocus() {
			app.SetPaused(true)
		}
		if app.Paused() && g.pauseMenu(app, menus) {
			return engine.Quit
		}
		for _, step := range f.Steps {
			g.step(step)
		}

		pass := render.Begin(f.Commands, f.Screen, render.PassConfig{Name: "sky"})
		sky.Draw(pass, 3, Sky{Time: float32(math.Mod(f.Time, timePeriod)), Aspect: f.Aspect(), Sun: g.sun})
		pass.End()

		// The canvas counts pixels from the top left, and half the screen's height is one unit of the field.
		half := float32(f.Height) / 2
		center := g.player.At(f).Mul(half)
		radius := playerRadius * half
		ball := canvas.Rect{
			X:      float32(f.Width)/2 + center[0] - radius,
			Y:      half - center[1] - radius,
			Width:  2 * radius,
			Height: 2 * radius,
		}
		hud.RoundRect(ball, radius, mgl32.Vec4{0.9, 0.95, 1, 1})
		hud.Text("Suns: "+strconv.Itoa(g.score), mgl32.Vec2{0.06, 0.04}.Mul(half), canvas.TextStyle{Size: 0.12 * half})
		hud.Render(f.Commands, f.Screen)
		menus.Render(f.Commands, f.Screen)
		return nil
	})
}

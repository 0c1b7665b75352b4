// Playground runs one fragment shader over the whole screen. Edit picture.go while it runs, and save.
//
// Drag with the mouse to look around. Space stops the clock.
package main

import (
	"embed"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed *.go
var source embed.FS

func init() { shaders.Register(source) }

// Inputs is what the picture can depend on.
type Inputs struct {
	Time float32
	// Size is the screen's size, and Mouse the cursor's position, in pixels from the top left.
	Size, Mouse mgl32.Vec2
	// Drag is how far the mouse has moved with its button held, in units of the screen's height.
	Drag mgl32.Vec2
}

// ScreenVertex makes the triangle that covers the screen.
func ScreenVertex(v sl.Vertex, _ Inputs) (position mgl32.Vec4, uv mgl32.Vec2) { return v.FullScreen() }

func main() { engine.Main(engine.Config{Title: "Scoria: playground"}, run) }

func run(app *engine.App) error {
	picture, err := render.NewPipeline(app.Device, shaders.Stages(ScreenVertex, Picture), render.PipelineConfig{})
	if err != nil {
		return err
	}
	var in Inputs
	var stopped bool
	var seconds float64
	return app.Run(func(f *engine.Frame) error {
		if f.Pressed(engine.KeyEscape) {
			return engine.Quit
		}
		if f.Pressed(engine.KeySpace) {
			stopped = !stopped
		}
		if !stopped {
			seconds += float64(f.Dt)
			in.Time = float32(math.Mod(seconds, 3600)) // a float32 that kept growing would lose precision
		}
		in.Size = mgl32.Vec2{float32(f.Width), float32(f.Height)}
		in.Mouse = f.Mouse
		if f.Held(engine.MouseLeft) {
			in.Drag = in.Drag.Add(f.MouseDelta.Mul(1 / in.Size[1]))
		}
		pass := render.Begin(f.Commands, f.Screen, render.PassConfig{Name: "picture"})
		picture.Draw(pass, 3, in)
		pass.End()
		return nil
	})
}

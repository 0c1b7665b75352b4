// Fluid is water in a glass tank, simulated by the material point method and ray traced by kernels in the same frame.
// Start with mpm.go, which is the simulation. A large GPU takes -count 2000000.
//
// Hold the left mouse button to stir with the ball, and drag with the right to look around. Space pours the water again.
package main

import (
	"cmp"
	"embed"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed *.go
var source embed.FS

func init() { shaders.Register(source) }

func main() { engine.Main(engine.Config{Title: "Scoria: fluid"}, run) }

// defaults returns how many particles, and how many rays for each pixel, suit a kind of device.
func defaults(device gpu.DeviceInfo) (particles, rays int) {
	switch {
	case device.Software:
		return 8_000, 1
	case device.Integrated:
		return 50_000, 1
	}
	return 200_000, 2
}

func run(app *engine.App) error {
	particles, rays := defaults(app.Device.Info())
	w, err := newWater(app.Device, cmp.Or(app.Config.Count, particles))
	if err != nil {
		return err
	}
	r, err := newRenderer(app, w, rays)
	if err != nil {
		return err
	}

	ball := Ball{Center: wander(0), Radius: ballRadius}
	yaw, pitch := float32(0.35), float32(0.38)
	var seconds float64 // the water's own time
	return app.Run(func(f *engine.Frame) error {
		if f.Pressed(engine.KeyEscape) {
			return engine.Quit
		}
		if f.Index == 0 || f.Pressed(engine.KeySpace) {
			w.reset(f.Commands)
		}
		if f.Held(engine.MouseRight) {
			drag := f.MouseDelta.Mul(3 / float32(f.Height))
			yaw -= drag[0]
			pitch = sl.Clamp(pitch+drag[1], 0.05, 1.5)
		}
		camera := orbit(yaw, pitch, f.Width, f.Height)
		target := wander(seconds)
		if f.Held(engine.MouseLeft) {
			target = pointedAt(camera.ray(f.Mouse))
		}
		// On a slow device the water slows down, since longer frames would need ever more substeps.
		dt := min(f.Dt, 1.0/30)
		seconds += float64(dt)
		ball.chase(target, dt)
		w.advance(f.Commands, dt, ball)
		r.draw(f, w, ball, camera)
		return nil
	})
}

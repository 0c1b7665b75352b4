// Particles is a galaxy that lives on the GPU. In each frame a kernel moves the stars, a
// pass draws them, mips of that picture make its glow, and a kernel puts it on the screen.
//
// Move the mouse to stir the stars, and hold its button to pull them in. F11 is fullscreen.
package main

import (
	"cmp"
	"embed"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed *.go
var source embed.FS

func init() { shaders.Register(source) }

func main() { engine.Main(engine.Config{Title: "Scoria: particles"}, run) }

func run(app *engine.App) error {
	d, count := app.Device, 1_000_000
	if d.Info().Software {
		count = 100_000
	}
	stars, err1 := gpu.NewBuffer[Star](d, cmp.Or(app.Config.Count, count), gpu.BufferConfig{Name: "stars"})
	step, err2 := compute.NewKernel(d, shaders.Compute(Step))
	draw, err3 := render.NewPipeline(d, shaders.Stages(Place, Shine), render.PipelineConfig{Primitive: render.Points, Blend: render.Additive})
	glow, err4 := compute.NewKernel(d, shaders.Compute(Glow))
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return err
	}
	light := app.ScreenSized(gpu.ImageConfig{
		Name: "light", Format: gpu.RGBA16F, Mips: gpu.AllMips, Sampler: gpu.Sampler{WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge},
	})

	return app.Run(func(f *engine.Frame) error {
		if f.Pressed(engine.KeyEscape) {
			return engine.Quit
		}
		if f.Pressed(engine.KeyF11) {
			app.SetFullscreen(!app.Fullscreen())
		}
		camera := cameraAt(f.Time, f.Aspect())
		hand := pointOnDisc(f, camera, f.Mouse)
		galaxy := Galaxy{
			Stars: stars, Camera: camera, Time: float32(f.Time), Dt: f.Dt,
			Hand: hand, HandMotion: hand.Sub(pointOnDisc(f, camera, f.Mouse.Sub(f.MouseDelta))), Pull: f.Held(engine.MouseLeft),
			Brightness: float32(f.Height*f.Height) / float32(stars.Len()), // the same light for any count and size
		}
		step.Dispatch(f.Commands, stars.Len(), galaxy)

		pass := render.Begin(f.Commands, *light, render.PassConfig{Name: "stars"})
		draw.Draw(pass, stars.Len(), galaxy)
		pass.End()

		compute.GenerateMips(f.Commands, *light, compute.AverageChannels)
		glow.Dispatch2D(f.Commands, f.Width, f.Height, Images{*light, f.Screen})
		return nil
	})
}

func cameraAt(time float64, aspect float32) mgl32.Mat4 {
	sin, cos := math.Sincos(0.03 * time)
	eye := mgl32.Vec3{2.1 * float32(sin), 1.45, 2.1 * float32(cos)}
	view := mgl32.LookAtV(eye, mgl32.Vec3{0, -0.1, 0}, mgl32.Vec3{0, 1, 0})
	return render.Perspective(0.6, aspect, 0.1).Mul4(mgl32.HomogRotate3DZ(0.2)).Mul4(view)
}

// pointOnDisc returns where a pixel's ray meets the galaxy's plane.
func pointOnDisc(f *engine.Frame, camera mgl32.Mat4, pixel mgl32.Vec2) mgl32.Vec3 {
	x, y := 2*pixel[0]/float32(f.Width)-1, 1-2*pixel[1]/float32(f.Height)
	toWorld := camera.Inv()
	near := mgl32.TransformCoordinate(mgl32.Vec3{x, y, 1}, toWorld)
	ray := mgl32.TransformCoordinate(mgl32.Vec3{x, y, 0.1}, toWorld).Sub(near)
	return near.Sub(ray.Mul(near[1] / min(ray[1], -0.01)))
}

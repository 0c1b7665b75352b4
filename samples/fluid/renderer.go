package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
)

// A renderer draws the water with kernels alone.
type renderer struct {
	in    Picture
	spray *gpu.Image

	fillVolume, castPhotons, smoothCaustics, splatSpray, shade *compute.Kernel[Picture]
}

func newRenderer(app *engine.App, w *water, rays int) (*renderer, error) {
	const texelsPerCell = 4
	d, size := app.Device, w.grid.Size
	mapSize := [2]int32{int32(mapLength * texelsPerCell * w.cellsPerMetre), int32(mapWidth * texelsPerCell * w.cellsPerMetre)}
	r := &renderer{
		in:    Picture{Grid: w.grid, Volume: Volume{CellSize: 1 / w.cellsPerMetre}, MapSize: mapSize},
		spray: app.ScreenSized(gpu.ImageConfig{Name: "spray", Format: gpu.R32U}),
	}
	var errs [8]error
	r.in.Volume.Texture, errs[0] = gpu.NewImage(d, gpu.ImageConfig{
		Name:    "volume",
		Width:   int(size[0]),
		Height:  int(size[1]),
		Depth:   int(size[2]),
		Format:  gpu.RG16F,
		Sampler: gpu.Sampler{WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge, WrapW: gpu.ClampToEdge},
	})
	r.in.Caustics, errs[1] = gpu.NewImage(d, gpu.ImageConfig{
		Name:    "caustics",
		Width:   int(mapSize[0]),
		Height:  int(mapSize[1]),
		Format:  gpu.R16F,
		Sampler: gpu.Sampler{WrapU: gpu.Border, WrapV: gpu.Border},
	})
	r.in.Photons, errs[2] = gpu.NewBuffer[float32](d, int(mapSize[0]*mapSize[1]), gpu.BufferConfig{Name: "photons"})
	r.fillVolume, errs[3] = compute.NewKernel(d, shaders.Compute(FillVolume))
	r.castPhotons, errs[4] = compute.NewKernel(d, shaders.Compute(CastPhotons))
	r.smoothCaustics, errs[5] = compute.NewKernel(d, shaders.Compute(SmoothCaustics))
	r.splatSpray, errs[6] = compute.NewKernel(d, shaders.Compute(SplatSpray))
	r.shade, errs[7] = compute.NewKernel(d, shaders.Compute(Shade).With(shaders.Const("raysPerPixel", rays)))
	return r, errors.Join(errs[:]...)
}

func (r *renderer) draw(f *engine.Frame, w *water, ball Ball, camera Camera) {
	c, in := f.Commands, r.in
	in.Particles = w.particles
	in.Cells = w.cells
	in.Ball = ball
	in.Camera = camera
	in.Spray = *r.spray
	in.Screen = f.Screen
	r.fillVolume.Dispatch3D(c, int(w.grid.Size[0]), int(w.grid.Size[1]), int(w.grid.Size[2]), in)

	c.BeginGroup("caustics")
	gpu.Clear(c, in.Photons)
	r.castPhotons.Dispatch2D(c, int(in.MapSize[0]), int(in.MapSize[1]), in)
	r.smoothCaustics.Dispatch2D(c, int(in.MapSize[0]), int(in.MapSize[1]), in)
	c.EndGroup()

	c.BeginGroup("spray")
	gpu.ClearImage(c, in.Spray, mgl32.Vec4{})
	r.splatSpray.Dispatch(c, w.particles.Len(), in)
	c.EndGroup()

	r.shade.Dispatch2D(c, f.Width, f.Height, in)
}

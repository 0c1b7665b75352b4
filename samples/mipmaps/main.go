// Mipmaps paints a texture with a kernel, generates its mips and lays it on an endless
// floor, all in each frame. Given an image file, it shows that instead:
//
//	mipmaps [flags] [IMAGE]
//
// Hold Space to see the floor without mips, A for anisotropic filtering, and L to tint each level.
package main

import (
	"embed"
	"errors"
	"flag"
	"math"
	"os"
	"path/filepath"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed *.go
var source embed.FS

func init() { shaders.Register(source) }

const side = 512

// The shaders' time wraps after timePeriod seconds. A float32 that kept growing would lose precision, and stutter.
const timePeriod = 3600

func main() { engine.Main(engine.Config{Title: "Scoria: mipmaps"}, run) }

func run(app *engine.App) error {
	tiles, err1 := newTexture(app.Device, flag.Args())
	paint, err2 := compute.NewKernel(app.Device, shaders.Compute(Paint))
	floor, err3 := render.NewPipeline(app.Device, shaders.Stages(FloorVertex, FloorFragment), render.PipelineConfig{})
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	return app.Run(func(f *engine.Frame) error {
		if f.Pressed(engine.KeyEscape) {
			return engine.Quit
		}
		in := Floor{
			Tiles:      tiles,
			Time:       float32(math.Mod(f.Time, timePeriod)),
			Aspect:     f.Aspect(),
			TintLevels: f.Held(engine.KeyL),
		}
		if flag.NArg() == 0 {
			paint.Dispatch2D(f.Commands, side, side, in)
			compute.GenerateMips(f.Commands, tiles, compute.Average)
		}
		if f.Held(engine.KeySpace) {
			in.Tiles = tiles.Mip(0)
		}
		if f.Held(engine.KeyA) {
			in.Tiles = in.Tiles.WithSampler(gpu.Sampler{Anisotropy: 16})
		}
		pass := render.Begin(f.Commands, f.Screen, render.PassConfig{Name: "floor"})
		floor.Draw(pass, 3, in)
		pass.End()
		return nil
	})
}

func newTexture(d *gpu.Device, args []string) (gpu.Image, error) {
	switch len(args) {
	case 0:
		return gpu.NewImage(d, gpu.ImageConfig{Name: "tiles", Width: side, Height: side, Mips: gpu.AllMips})
	case 1:
		if _, err := os.Stat(args[0]); err != nil {
			return gpu.Image{}, err
		}
		return compute.LoadTexture(d, os.DirFS(filepath.Dir(args[0])), filepath.Base(args[0]), compute.TextureConfig{})
	}
	return gpu.Image{}, errors.New("give one image, after the flags")
}

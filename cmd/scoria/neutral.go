package main

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed neutral.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A neutralView makes pictures to compare with those of WebGL engines. Their rows run upwards, so their
// MSAA samples lie in the mirror image of Vulkan's pattern, which shows on thin geometry. So this draws the
// world's mirror image, and flips the picture back.
type neutralView struct {
	mirrored *gpu.Image
	flip     *compute.Kernel[flipInputs]
}

type flipInputs struct{ from, to gpu.Image }

func flip(t sl.Thread, in flipInputs) {
	width, _ := in.to.Size()
	pixel := in.from.Load(width-1-t.X, t.Y)
	pixel[3] *= 1.001 // half coverage lies midway between two bytes, and devices round it either way
	in.to.Store(t.X, t.Y, pixel)
}

func newNeutralView(app *engine.App, s *scene.Scene) (v *neutralView, err error) {
	grey := mgl32.Vec3{0.3, 0.3, 0.3}
	s.Look = lit.Look{
		ToSun:         mgl32.Vec3{-0.5, 1, 0.8},
		Sunlight:      mgl32.Vec3{3, 3, 3},
		NoShadows:     true,
		NoBounce:      true,
		HideSky:       true,
		NoBloom:       true,
		NoToneMapping: true,
	}
	if s.Look.Environment, err = lit.NewSky(app.Device, lit.Sky{Zenith: grey, Horizon: grey, Ground: grey}); err != nil {
		return nil, err
	}
	s.Root().SetScale(mgl32.Vec3{-1, 1, 1})
	v = &neutralView{mirrored: app.ScreenSized(gpu.ImageConfig{Format: gpu.RGBA16F})}
	v.flip, err = compute.NewKernel(app.Device, shaders.Compute(flip))
	return v, err
}

func (v *neutralView) render(f *engine.Frame, s *scene.Scene) {
	camera := s.Camera
	s.Camera.Position[0] *= -1
	s.Camera.Rotation.V = sl.Mul(camera.Rotation.V, mgl32.Vec3{1, -1, -1})
	s.Render(f.Commands, *v.mirrored)
	s.Camera = camera
	v.flip.Dispatch2D(f.Commands, f.Width, f.Height, flipInputs{from: *v.mirrored, to: f.Screen})
}

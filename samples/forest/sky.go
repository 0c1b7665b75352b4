package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// addSky sets the light of an autumn evening. A kernel paints the sky into a panorama of so many rows.
func addSky(d *gpu.Device, s *scene.Scene, valleySize float32, rows int) error {
	s.Look = lit.Look{
		ToSun:          mgl32.Vec3{-0.85, 0.49, 0.22}.Normalize(),
		Sunlight:       mgl32.Vec3{7.5, 5.2, 2.9},
		ShadowDistance: 500,
		FogColor:       mgl32.Vec3{0.24, 0.38, 0.6},
		FogDensity:     0.33 / valleySize,
	}
	paint, err1 := compute.NewKernel(d, shaders.Compute(PaintSky))
	pixels, err2 := gpu.NewBuffer[mgl32.Vec3](d, 2*rows*rows, gpu.BufferConfig{Name: "panorama"})
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	paint.Dispatch2D(c, 2*rows, rows, Sky{
		Pixels:   pixels,
		Rows:     int32(rows),
		ToSun:    s.Look.ToSun,
		Sunlight: s.Look.Sunlight,
	})
	err1 = c.Submit()
	painted, err2 := gpu.Read(d, pixels)
	if err := errors.Join(err1, err2, pixels.Close()); err != nil {
		return err
	}
	environment, err := lit.NewEnvironment(d, &assets.HDR{Width: 2 * rows, Height: rows, Pix: painted})
	s.Look.Environment = environment
	return err
}

// Sky is the inputs of PaintSky.
type Sky struct {
	Pixels          gpu.Buffer[mgl32.Vec3]
	Rows            int32
	ToSun, Sunlight mgl32.Vec3
}

// PaintSky fills an equirectangular panorama.
func PaintSky(t sl.Thread, sky Sky) {
	pixelAngle := math.Pi / float32(sky.Rows)
	azimuth := (float32(t.X)+0.5)*pixelAngle - math.Pi
	altitude := math.Pi/2 - (float32(t.Y)+0.5)*pixelAngle
	level := sl.Rotate(mgl32.Vec2{0, -sl.Cos(altitude)}, azimuth)
	*sky.Pixels.At(t.Y*2*int(sky.Rows) + t.X) = sky.color(mgl32.Vec3{level[0], sl.Sin(altitude), level[1]})
}

func (sky Sky) color(direction mgl32.Vec3) mgl32.Vec3 {
	var (
		zenith      = mgl32.Vec3{0.04, 0.19, 0.52}
		horizon     = mgl32.Vec3{1, 0.88, 0.68}
		canopy      = mgl32.Vec3{0.14, 0.11, 0.04}
		cloudShade  = mgl32.Vec3{0.38, 0.43, 0.55}
		cloudSunlit = mgl32.Vec3{1.5, 1.25, 0.95}
	)
	if direction[1] < 0 {
		return sl.Mix(canopy, horizon, sl.Exp(30*direction[1]))
	}
	fromSun := sl.Distance(direction, sky.ToSun)
	color := sl.Mix(zenith, horizon, sl.Exp(-5.5*direction[1]))

	// A layer of clouds, each lit on the side where it thins out towards the sun.
	overhead := mgl32.Vec3{direction[0], 0, direction[2]}.Mul(1.7 / (direction[1] + 0.1))
	density := sl.FractalNoise(overhead, 6)
	sunward := sl.FractalNoise(overhead.Add(sky.ToSun.Mul(0.15)), 3)
	cloud := sl.Mix(cloudShade, cloudSunlit, sl.Smoothstep(-0.15, 0.12, density-sunward))
	color = sl.Mix(color, cloud, sl.Smoothstep(0, 0.2, density))

	glow := 0.2*sl.Exp(-2.5*fromSun) + 2*sl.Exp(-40*fromSun)
	return color.Add(sky.Sunlight.Mul(glow))
}

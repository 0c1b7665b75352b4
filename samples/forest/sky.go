package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

var (
	toSun    = mgl32.Vec3{-0.85, 0.49, 0.22}.Normalize()
	sunlight = mgl32.Vec3{7.5, 5.2, 2.9}
	haze     = mgl32.Vec3{0.24, 0.38, 0.6}
)

// addSky paints an evening into a panorama of so many rows, which also lights the scene.
func addSky(d *gpu.Device, s *scene.Scene, valleySize float32, height int) error {
	width := 2 * height
	panorama := &assets.HDR{Width: width, Height: height}
	for row := range height {
		altitude := math.Pi * (0.5 - (float32(row)+0.5)/float32(height))
		for column := range width {
			azimuth := 2 * math.Pi * ((float32(column)+0.5)/float32(width) - 0.5)
			level := sl.Rotate(mgl32.Vec2{0, -sl.Cos(altitude)}, azimuth)
			panorama.Pix = append(panorama.Pix, skyColor(mgl32.Vec3{level[0], sl.Sin(altitude), level[1]}))
		}
	}
	sky, err := lit.NewEnvironment(d, panorama)
	s.Look = lit.Look{
		Environment:    sky,
		ToSun:          toSun,
		Sunlight:       sunlight,
		ShadowDistance: 500,
		FogColor:       haze,
		FogDensity:     0.33 / valleySize,
	}
	return err
}

func skyColor(direction mgl32.Vec3) mgl32.Vec3 {
	var (
		zenith      = mgl32.Vec3{0.04, 0.19, 0.52}
		horizon     = mgl32.Vec3{1, 0.88, 0.68}
		canopy      = mgl32.Vec3{0.14, 0.11, 0.04}
		cloudShade  = mgl32.Vec3{0.38, 0.43, 0.55}
		cloudSunlit = mgl32.Vec3{1.5, 1.25, 0.95}
	)
	if direction[1] < 0 {
		return sl.Mix(canopy, haze, sl.Exp(12*direction[1]))
	}
	fromSun := sl.Distance(direction, toSun)
	color := sl.Mix(zenith, horizon, sl.Exp(-5.5*direction[1]))

	// A layer of clouds, each lit on the side where it thins out towards the sun.
	overhead := mgl32.Vec3{direction[0], 0, direction[2]}.Mul(1.7 / (direction[1] + 0.1))
	density := sl.FractalNoise(overhead, 6)
	sunward := sl.FractalNoise(overhead.Add(toSun.Mul(0.15)), 3)
	cloud := sl.Mix(cloudShade, cloudSunlit, sl.Smoothstep(-0.15, 0.12, density-sunward))
	color = sl.Mix(color, cloud, sl.Smoothstep(0, 0.2, density))

	glow := 0.2*sl.Exp(-2.5*fromSun) + 2*sl.Exp(-40*fromSun)
	return color.Add(sunlight.Mul(glow))
}

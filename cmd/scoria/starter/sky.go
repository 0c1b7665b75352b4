package main

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// These functions run on the GPU. Change them while the game runs, and save.

//go:embed sky.go game.go
var source embed.FS

func init() { shaders.Register(source) }

// Sky holds their inputs.
type Sky struct {
	Time, Aspect float32
	Sun          mgl32.Vec2
}

// SkyVertex covers the screen with one triangle.
func SkyVertex(v sl.Vertex, in Sky) (position mgl32.Vec4, point mgl32.Vec2) {
	position, _ = v.FullScreen()
	return position, mgl32.Vec2{position[0] * in.Aspect, position[1]}
}

// SkyFragment colours one pixel.
func SkyFragment(_ sl.Fragment, point mgl32.Vec2, in Sky) mgl32.Vec4 {
	clouds := sl.FractalNoise(mgl32.Vec3{point[0] + 0.1*in.Time, 3 * point[1], 0.1 * in.Time}, 3)
	horizon := mgl32.Vec3{0.2, 0.04, 0.1}
	zenith := mgl32.Vec3{0.01, 0.02, 0.09}
	color := sl.Mix(horizon, zenith, sl.Smoothstep(-1.4, 0.9, point[1]+1.5*clouds))
	glow := sunRadius / max(point.Sub(in.Sun).Len(), 0.01)
	return color.Add(mgl32.Vec3{1, 0.45, 0.12}.Mul(glow * glow)).Vec4(1)
}

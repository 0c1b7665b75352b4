package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

const (
	flightSeconds = 60
	eyeHeight     = 1.8
)

// flightCamera starts in the glade at the foot of the lake, and climbs along the middle of the valley, where no trees stand.
// It turns a full circle on its way back.
func flightCamera(land *terrain, seconds float64) lit.Camera {
	phase := sl.Fract(float32(seconds / flightSeconds))
	out := (1 - sl.Cos(2*math.Pi*phase)) / 2
	climb := sl.Smoothstep(0, 1, sl.Sqrt(out))

	z := lakeFoot + land.gladeLength()/land.size - 0.2*out*out
	position := mgl32.Vec3{valleyAxis(z), 0, z}.Mul(land.size)
	position[1] = max(land.heightAt(position[0], position[2]), 0) + eyeHeight + climb*(29+0.028*land.size)

	heading := mgl32.QuatRotate(2*math.Pi*sl.Smoothstep(0.35, 1, phase), up)
	pitch := mgl32.QuatRotate(0.08-0.28*climb, mgl32.Vec3{1, 0, 0})
	return lit.Camera{Position: position, Rotation: heading.Mul(pitch), FieldOfView: 0.85, Near: 0.3}
}

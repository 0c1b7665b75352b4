package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// horizontal drops a vector's height.
func horizontal(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], 0, v[2]} }

// unit is Normalize, but zero stays zero.
func unit(v mgl32.Vec3) mgl32.Vec3 { return v.Mul(1 / max(v.Len(), 1e-6)) }

// headingOf is the turn about +Y that takes +Z to a direction.
func headingOf(v mgl32.Vec3) float32 { return sl.Atan2(v[0], v[2]) }

// angleBetween takes the short way round.
func angleBetween(from, to float32) float32 {
	return float32(math.Remainder(float64(to-from), 2*math.Pi))
}

// ease is the share of the way to its goal that something goes in a frame, such that the frame rate does not show.
func ease(rate, dt float32) float32 { return 1 - sl.Exp(-rate*dt) }

// approach moves a number towards a goal by at most a step.
func approach(x, goal, step float32) float32 { return sl.Clamp(goal, x-step, x+step) }

package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

const ballRadius = 0.27 // metres

// A Ball is the solid that stirs the water. It is in metres, except in a Substep.
type Ball struct {
	Center, Velocity mgl32.Vec3
	Radius           float32
}

// wander is the figure of eight that the ball follows when it is left alone.
func wander(seconds float64) mgl32.Vec3 {
	angle := 1.7 * seconds // near the rate at which the tank sloshes, so the waves build up
	return mgl32.Vec3{
		tankLength * float32(0.5+0.36*math.Cos(angle)),
		restDepth,
		tankWidth * float32(0.5+0.28*math.Sin(2*angle)),
	}
}

// pointedAt returns where a ray meets the level of still water, or a point far along it.
func pointedAt(r ray) mgl32.Vec3 {
	p := r.at((r.origin[1] - restDepth) / max(-r.direction[1], 0.01))
	p[1] = restDepth
	return p
}

// chase moves the ball towards a target. It stays clear of the walls, and is never too fast for the substeps.
func (b *Ball) chase(target mgl32.Vec3, dt float32) {
	const eagerness, maxSpeed = 10, 4 // per second, and metres per second
	margin := sl.Splat[mgl32.Vec3](b.Radius + 0.1)
	target = sl.Min(sl.Max(target, margin), tankSize().Sub(margin))
	b.Velocity = target.Sub(b.Center).Mul(eagerness)
	b.Velocity = b.Velocity.Mul(maxSpeed / max(b.Velocity.Len(), maxSpeed))
	b.Center = b.Center.Add(b.Velocity.Mul(dt))
}

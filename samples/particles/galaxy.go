package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/shaders/sl"
)

// The galaxy is a system with a birth and a step of its own. Edit either while it runs: the stars live on.

const starLife = 6

// Seeding is the inputs of BearStar.
type Seeding struct{ particles.BirthInputs }

// BearStar puts a star in the bulge, in the disc, or in one of the clusters along two arms.
func BearStar(t sl.Thread, in Seeding) {
	particles.Birth(t, in.BirthInputs, func(p *particles.Particle, random *sl.Rand) {
		kind, place := random.Float32(), *random
		radius := 1.25 * sl.Tanh(0.04-0.19*sl.Log(place.Float32()*place.Float32()))
		offArm, scatter := 0.8*place.Normal(), 0.01+0.02*radius
		color := sl.Mix(mgl32.Vec3{1, 0.55, 0.24}, mgl32.Vec3{0.3, 0.32, 0.7}, sl.Smoothstep(0.1, 0.7, radius))
		if kind < 0.25 { // young and blue, in clusters that share their random numbers
			cluster := int(random.Uint32() % 4000)
			place, color = sl.NewRand(cluster, 1), mgl32.Vec3{0.16, 0.42, 1}
			if radius, offArm, scatter = 0.68+0.5*(place.Float32()-place.Float32()), 0.27*place.Normal(), place.Between(0.0015, 0.012); cluster%9 == 0 {
				color = mgl32.Vec3{1, 0.16, 0.36}
			}
		} else if kind > 0.88 {
			radius, scatter, color = 0, 0.07*random.Float32()+0.01, mgl32.Vec3{1, 0.66, 0.36}
		}
		arm := math.Pi * float32(place.Uint32()&1)
		flat := sl.Rotate(mgl32.Vec2{radius, 0}, arm+offArm-3*sl.Log(radius+0.1))
		p.Position = mgl32.Vec3{flat[0], 0, flat[1]}.Add(mgl32.Vec3{random.Normal(), 0.6 * random.Normal(), random.Normal()}.Mul(scatter))
		p.Color = color.Vec4(1)
	})
}

// Stirring is the inputs of MoveStar. The hand is the mouse, in the galaxy's space.
type Stirring struct {
	particles.StepInputs
	Hand, HandVelocity mgl32.Vec3
}

// MoveStar sweeps a star along with the hand, and then leaves it to the system's forces.
func MoveStar(t sl.Thread, in Stirring) {
	particles.Step(t, in.StepInputs, func(p *particles.Particle, dt float32) {
		// Stars differ in weight, so a stir smears them out instead of moving them as one.
		lightness := 0.3 + float32(p.Seed>>24)/255
		p.Velocity = p.Velocity.Add(in.HandVelocity.Mul(5 * dt * lightness * sl.Exp(-60*in.Hand.Sub(p.Position).LenSqr())))
		in.Move(p, dt)
	})
}

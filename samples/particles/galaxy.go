package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/shaders/sl"
)

// The galaxy is a particle system with custom birth and step kernels. Edit either while it runs: the stars live on.

const starLife = 6

// SpawnInputs holds the inputs of SpawnStar.
type SpawnInputs struct{ particles.BirthInputs }

// SpawnStar puts a star in the bulge, in the disc, or in one of the clusters along two arms.
func SpawnStar(t sl.Thread, in SpawnInputs) {
	particles.Birth(t, in.BirthInputs, func(p *particles.Particle, random *sl.Rand) {
		kind := random.Float32()
		// placement is the generator for where the star goes. The stars of a cluster share its seed.
		placement := *random
		radius := 1.25 * sl.Tanh(0.04-0.19*sl.Log(placement.Float32()*placement.Float32()))
		offArm := 0.8 * placement.Normal()
		scatter := 0.01 + 0.02*radius
		color := sl.Mix(mgl32.Vec3{1, 0.55, 0.24}, mgl32.Vec3{0.3, 0.32, 0.7}, sl.Smoothstep(0.1, 0.7, radius))
		if kind < 0.25 { // young and blue, in a cluster
			cluster := int(random.Uint32() % 4000)
			placement = sl.NewRand(cluster, 1)
			color = mgl32.Vec3{0.16, 0.42, 1}
			radius = 0.68 + 0.5*(placement.Float32()-placement.Float32())
			offArm = 0.27 * placement.Normal()
			scatter = placement.Between(0.0015, 0.012)
			if cluster%9 == 0 { // a red nebula
				color = mgl32.Vec3{1, 0.16, 0.36}
			}
		} else if kind > 0.88 { // old and yellow, in the bulge
			radius = 0
			scatter = 0.07*random.Float32() + 0.01
			color = mgl32.Vec3{1, 0.66, 0.36}
		}
		arm := math.Pi * float32(placement.Uint32()&1)
		angle := arm + offArm - 3*sl.Log(radius+0.1) // a logarithmic spiral
		flat := sl.Rotate(mgl32.Vec2{radius, 0}, angle)
		jitter := mgl32.Vec3{random.Normal(), 0.6 * random.Normal(), random.Normal()}
		p.Position = mgl32.Vec3{flat[0], 0, flat[1]}.Add(jitter.Mul(scatter))
		p.Color = color.Vec4(1)
	})
}

// MoveInputs holds the inputs of MoveStar. The cursor is in the galaxy's local space.
type MoveInputs struct {
	particles.StepInputs
	Cursor, CursorVelocity mgl32.Vec3
}

// MoveStar sweeps a star along with the cursor, and then leaves it to the system's forces.
func MoveStar(t sl.Thread, in MoveInputs) {
	particles.Step(t, in.StepInputs, func(p *particles.Particle, dt float32) {
		// Stars differ in weight, so a stir smears them out instead of moving them as one.
		lightness := 0.3 + float32(p.Seed>>24)/255
		falloff := sl.Exp(-60 * in.Cursor.Sub(p.Position).LenSqr())
		p.Velocity = p.Velocity.Add(in.CursorVelocity.Mul(5 * dt * lightness * falloff))
		in.Move(p, dt)
	})
}

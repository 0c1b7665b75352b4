package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/enginetest"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

const frameTime = 1.0 / 60

// fill replaces the water by particles that are moving, spinning and squeezed at random.
// They are placed by where, which maps a random point of the unit cube into the tank.
func fill(t *testing.T, d *gpu.Device, w *water, where func(mgl32.Vec3) mgl32.Vec3, drift mgl32.Vec3) []Particle {
	random := rand.New(rand.NewPCG(1, 2))
	unit := func() mgl32.Vec3 { return mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()} }
	signed := func() mgl32.Vec3 { return unit().Mul(2).Sub(mgl32.Vec3{1, 1, 1}) }
	particles := make([]Particle, w.particles.Len())
	for i := range particles {
		particles[i] = Particle{
			Position: where(unit()).Mul(w.cellsPerMetre),
			Velocity: drift.Add(signed()).Mul(w.cellsPerMetre),
			Affine:   mgl32.Mat3FromCols(signed(), signed(), signed()).Mul(5),
			Density:  0.95 + 0.1*random.Float32(),
		}
	}
	c := Commands(d)
	gpu.WriteArray(c, w.particles, particles)
	Check(t, c.Run())
	return particles
}

func points(w *water, particles []Particle) []point {
	all := make([]point, len(particles))
	for i, p := range particles {
		all[i] = pointOf(p, 1/float64(w.cellsPerMetre))
	}
	return all
}

func TestAFrameMatchesTheReference(t *testing.T) {
	d := Open(t)
	w := Must(newWater(d, 2500))(t)
	if w.particles.Layout() != gpu.Blocks || w.cells.Layout() != gpu.Blocks {
		t.Errorf("the particles are in %v and the cells in %v, and on a GPU blocks are the fastest", w.particles.Layout(), w.cells.Layout())
	}
	// Two blocks in opposite corners touch all six walls, and the ball runs into one.
	start := fill(t, d, w, func(p mgl32.Vec3) mgl32.Vec3 {
		block := mgl32.Vec3{3.2 * p[0], 1.1 * p[1], 1.3 * p[2]}
		if p[0] > 0.5 {
			return tankSize().Sub(block).Add(mgl32.Vec3{1.6, 0, 0})
		}
		return block
	}, mgl32.Vec3{})
	ball := Ball{Center: mgl32.Vec3{1.2, 0.8, 0.9}, Velocity: mgl32.Vec3{-3, 0, 1}, Radius: 0.4}
	want := reference{
		points:       points(w, start),
		dx:           1 / float64(w.cellsPerMetre),
		ballCenter:   widen(ball.Center.Sub(ball.Velocity.Mul(frameTime))),
		ballVelocity: widen(ball.Velocity),
		ballRadius:   float64(ball.Radius),
	}
	substeps := w.substeps(frameTime)
	for range substeps {
		want.step(frameTime / float64(substeps))
	}
	c := Commands(d)
	w.advance(c, frameTime, ball)
	Check(t, c.Run())

	// Sorting has changed the order, so each particle is matched by its position.
	got := points(w, Must(gpu.ReadArray(d, w.particles))(t))
	var position, velocity, affine, density float64
	for _, p := range want.points {
		nearest := got[0]
		for _, q := range got {
			if q.x.Sub(p.x).LenSqr() < nearest.x.Sub(p.x).LenSqr() {
				nearest = q
			}
		}
		position = max(position, nearest.x.Sub(p.x).Len())
		velocity = max(velocity, nearest.v.Sub(p.v).Len())
		density = max(density, math.Abs(nearest.density-p.density))
		for _, difference := range nearest.c.Sub(p.c) {
			affine = max(affine, math.Abs(difference))
		}
	}
	t.Logf("after %d substeps, the greatest errors are %.2g m, %.2g m/s, %.2g/s and %.2g kg/m³", substeps, position, velocity, affine, density)
	if !(position < 1e-5 && velocity < 1e-4 && affine < 1e-3 && density < 0.01) {
		t.Error("those are more than rounding explains")
	}
}

// totals returns the momentum of particles of unit mass, and their angular momentum about their centre, with the spin of each.
func totals(points []point, dx float64) (momentum, angular mgl64.Vec3) {
	var center mgl64.Vec3
	for _, p := range points {
		center = center.Add(p.x.Mul(1 / float64(len(points))))
	}
	for _, p := range points {
		curl := mgl64.Vec3{p.c.At(2, 1) - p.c.At(1, 2), p.c.At(0, 2) - p.c.At(2, 0), p.c.At(1, 0) - p.c.At(0, 1)}
		momentum = momentum.Add(p.v)
		angular = angular.Add(p.x.Sub(center).Cross(p.v)).Add(curl.Mul(dx * dx / 4))
	}
	return momentum, angular
}

// checkMass checks that the grid got all the mass, and that each particle is in its own cell's list and in no other.
func checkMass(t *testing.T, d *gpu.Device, w *water) []Particle {
	t.Helper()
	particles := Must(gpu.ReadArray(d, w.particles))(t)
	var mass float64
	var listed int
	for i, cell := range Must(gpu.ReadArray(d, w.cells))(t) {
		mass += float64(cell.Density) * particlesPerCell
		for l := cell.First; l != 0 && listed <= len(particles); l = particles[l.index()].Next {
			if p := particles[l.index()]; coordOf(p.Position) != w.grid.coord(i) {
				t.Fatalf("the particle at %v is listed in cell %v", p.Position, w.grid.coord(i))
			}
			listed++
		}
	}
	if listed != len(particles) || !(math.Abs(mass/float64(listed)-1) < 1e-6) {
		t.Fatalf("of %d particles, %d are listed, and the grid has a mass of %v", len(particles), listed, mass)
	}
	return particles
}

func TestWaterInFlightKeepsItsMassAndMomentum(t *testing.T) {
	const n, frames = 2000, 6
	d := Open(t)
	w := Must(newWater(d, 8*n))(t)
	w.particles, w.spare = w.particles.Slice(0, n), w.spare.Slice(0, n)
	dx := 1 / float64(w.cellsPerMetre)
	start := fill(t, d, w, func(p mgl32.Vec3) mgl32.Vec3 { return p.Mul(0.8).Add(mgl32.Vec3{1.2, 0.6, 0.6}) }, mgl32.Vec3{2, 0.5, -0.3})
	momentum, angular := totals(points(w, start), dx)
	c := Commands(d)
	for frame := range frames {
		w.advance(c, frameTime, Ball{})
		Check(t, c.Run())
		momentum[1] -= n * gravity * frameTime
		gotMomentum, gotAngular := totals(points(w, checkMass(t, d, w)), dx)
		if !(gotMomentum.Sub(momentum).Len() < 1e-5*momentum.Len() && gotAngular.Sub(angular).Len() < 1e-3*angular.Len()) {
			t.Fatalf("frame %d: the momentum is %v and the angular momentum %v, want %v and %v", frame, gotMomentum, gotAngular, momentum, angular)
		}
	}
}

// levelDepth is that of the water's volume, spread over the tank.
func levelDepth(w *water) float64 {
	cellVolume := math.Pow(float64(w.cellsPerMetre), -3)
	return float64(w.particles.Len()) / particlesPerCell * cellVolume / (tankLength * tankWidth)
}

// After it has been stirred, the water must come to rest with the volume that its mass has.
func TestWaterSettlesAtItsDepth(t *testing.T) {
	Slow(t)
	d := Open(t)
	n, stirring, resting := 250_000, 10, 30
	if d.Info().Software {
		n, stirring, resting = 2900, 0, 2
	}
	w, c := Must(newWater(d, n))(t), Commands(d)
	dx := 1 / float64(w.cellsPerMetre)
	want := levelDepth(w)
	// It starts too deep, with particles that take themselves to be as dense as at rest.
	fill(t, d, w, func(p mgl32.Vec3) mgl32.Vec3 {
		return mgl32.Vec3{p[0] * tankLength, p[1] * 1.4 * float32(want), p[2] * tankWidth}
	}, mgl32.Vec3{})
	middle := mgl32.Vec3{tankLength / 2, restDepth, tankWidth / 2}
	ball := Ball{Center: middle, Radius: ballRadius}
	for frame := range 60 * (stirring + resting) {
		// The ball shakes far faster than the tank sloshes, which would go on for minutes; see the next test.
		shake := float32(math.Sin(9 * frameTime * float64(frame)))
		ball.chase(middle.Add(mgl32.Vec3{shake / 2, 0, 0}), frameTime)
		if frame >= 60*stirring {
			ball = Ball{}
		}
		w.advance(c, frameTime, ball)
		Check(t, c.Run())
	}
	var depth, squaredSpeed float64
	for _, p := range points(w, checkMass(t, d, w)) {
		depth += 2 * p.x[1] / float64(n)
		squaredSpeed += p.v.LenSqr() / float64(n)
	}
	t.Logf("the water is %.3f m deep, of %.3f m, and moves at %.2f m/s", depth, want, math.Sqrt(squaredSpeed))
	// The grid cannot tell where in a cell the surface is, so the top layer packs a little closer.
	if !(math.Abs(depth-want) < 0.02*want+dx/4 && squaredSpeed < 0.2*0.2) {
		t.Error("it has not settled there")
	}
}

// The longest standing wave has the period of linear wave theory. In real water, friction at the walls would take
// under a hundredth of its height in each period, so it may lose little here too, and must gain none.
func TestTheTankSloshesAtItsNaturalPeriod(t *testing.T) {
	Slow(t)
	const tilt, waveNumber = 0.2, math.Pi / tankLength
	d := Open(t)
	n, tolerance, leastKept := 250_000, 0.04, 0.9
	if d.Info().Software {
		n, tolerance, leastKept = 2900, 0.07, 0.85
	}
	w, c := Must(newWater(d, n))(t), Commands(d)
	depth := levelDepth(w)
	period := 2 * math.Pi / math.Sqrt(gravity*waveNumber*math.Tanh(waveNumber*depth))
	// The particles are moved along the tank and raised so that their density stays even under a surface that is a cosine.
	start := fill(t, d, w, func(p mgl32.Vec3) mgl32.Vec3 {
		phase := math.Pi * float64(p[0])
		x := (phase - tilt*math.Sin(phase)) / waveNumber
		return mgl32.Vec3{float32(x), p[1] * float32(depth/(1-tilt*math.Cos(phase))), p[2] * tankWidth}
	}, mgl32.Vec3{})
	offCenter := func(particles []Particle) (offset float64) {
		for _, p := range particles {
			offset += (float64(p.Position[0]/w.cellsPerMetre) - tankLength/2) / float64(n)
		}
		return offset
	}
	const framesPerLook = 5
	first := offCenter(start)
	var farthest, when float64
	for frame := 1; float64(frame)*frameTime < 0.7*period; frame++ {
		w.advance(c, frameTime, Ball{})
		if frame%framesPerLook != 0 {
			continue
		}
		Check(t, c.Run())
		if swing := -offCenter(Must(gpu.ReadArray(d, w.particles))(t)) / first; swing > farthest {
			farthest, when = swing, float64(frame)*frameTime
		}
	}
	c.Discard()
	t.Logf("it swings back %.2f as far in %.2f s, and half a period is %.2f s", farthest, when, period/2)
	if !(math.Abs(2*when/period-1) < tolerance && farthest > leastKept && farthest < 1.02) {
		t.Error("that is not the tank's wave")
	}
}

func TestTheBallGoesToTheMouse(t *testing.T) {
	Slow(t)
	enginetest.Play(t, engine.Config{Width: 96, Height: 54, Count: 1}, run, func(p *enginetest.Player) {
		p.Hold(engine.MouseLeft)
		for _, at := range [][2]int{{58, 30}, {38, 27}} {
			p.MoveMouse(mgl32.Vec2{float32(at[0]), float32(at[1])})
			p.Wait(35)
			if c := Must(p.App.Picture())(t).NRGBAAt(at[0], at[1]); c.R < 150 || c.B > c.R/2 {
				t.Errorf("the colour under the mouse at %v is %v, not the ball's orange", at, c)
			}
		}
	})
}

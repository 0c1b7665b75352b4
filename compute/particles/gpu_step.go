package particles

import (
	"math"

	"github.com/scoria/scoria/shaders/sl"
)

type clock struct {
	time, dt float32
	// startFraction is the part of a second that the system's time had at the start of the step.
	startFraction float32
	// noise is a new random number in each step, for rounding.
	noise uint32
}

// Time returns the system's seconds at the end of the step. It wraps to zero after each [TimePeriod].
func (c clock) Time() float32 { return c.time }

func (c clock) noiseFor(slot uint32) ditherer { return ditherer(slot*golden + c.noise) }

// advanceAge returns an age after the step. Adding dt to a great age would round the same way in every step, and so run fast,
// run slow or stop. Such an age grows by as many of its ULPs as the system's clock passes, so that no error adds up.
func (c clock) advanceAge(age float32) float32 {
	if age < 16 {
		return age + c.dt
	}
	const exponentBits = 0xff << 23
	ulp := math.Float32frombits(math.Float32bits(age)&exponentBits) * (1.0 / (1 << 23))
	ulp = sl.Min(ulp, 1)
	return age + ulp*(sl.Floor((c.startFraction+c.dt)/ulp)-sl.Floor(c.startFraction/ulp))
}

// StepInputs is what a kernel that calls [Step] embeds in its inputs.
type StepInputs struct {
	clock
	pool   pool
	forces forceInputs
	// A step that splats draws each particle while it is in registers, which saves reading them all again.
	splats bool
	splatInputs
}

// Step is the body of a kernel that changes how particles move. Move gets each live one, already
// older by dt, which is less than the system's for the newborn. To kill one, set its Life to zero.
func Step(t sl.Thread, in StepInputs, move func(p *Particle, dt float32)) {
	in.advanceChunk(t, in.dt, func(slot uint32, p *Particle) {
		before := *p
		p.Age = in.advanceAge(p.Age)
		if p.alive() {
			move(p, sl.Min(in.dt, sl.Max(p.Age, 0)))
		}
		in.pool.update(slot, &before, p, in.noiseFor(slot))
	})
}

// advanceChunk has a workgroup advance its particles, and then counts the dead and draws the rest. Dt is for unpack.
func (in StepInputs) advanceChunk(t sl.Thread, dt float32, advance func(slot uint32, p *Particle)) {
	var deaths uint32
	var brush brush
	if in.splats {
		in.beginSplats(t)
	}
	in.pool.eachInChunk(t, dt, func(slot uint32, p Particle) {
		in.send(&brush)
		advance(slot, &p)
		if !p.alive() {
			in.pool.markDead(slot)
			deaths++
		} else if in.splats {
			in.splat(t, &brush, slot, p)
		}
		in.settle(&brush)
	})
	in.pool.countDeaths(t, deaths)
	if in.splats {
		in.finishSplats(t, &brush)
	}
}

func defaultStep(t sl.Thread, in StepInputs) { Step(t, in, in.Move) }

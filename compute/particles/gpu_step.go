package particles

import "github.com/scoria/scoria/shaders/sl"

type clock struct{ time, dt float32 }

// Time returns the system's seconds at the end of the step.
func (c clock) Time() float32 { return c.time }

// StepInputs is what a kernel that calls [Step] embeds in its inputs.
type StepInputs struct {
	clock
	pool   pool
	forces forces
	// A step that plots draws each particle while it has it, which saves reading them all again.
	plots bool
	plotting
}

// Step is the body of a kernel that changes how particles move. Move gets each live one, already
// older by dt, which is less than the system's for the newborn. To kill one, set its Life to zero.
func Step(t sl.Thread, in StepInputs, move func(p *Particle, dt float32)) {
	share(t, int(in.pool.ledger.At(0).used), func(slot int) {
		before := in.pool.load(slot)
		p := before.unpack()
		if p.Age += in.dt; p.alive() {
			move(&p, min(in.dt, max(p.Age, 0)))
		}
		after := p.pack()
		if *in.pool.places.At(slot), *in.pool.motions.At(slot) = after.place, after.motion; after.color != before.color {
			*in.pool.colors.At(slot) = after.color
		}
		if after.seed != before.seed {
			*in.pool.seeds.At(slot) = after.seed
		}
		if p = after.unpack(); !p.alive() { // as later kernels will see it
			in.pool.markDead(slot)
		} else if in.plots {
			in.plot(slot, p)
		}
	})
}

func usualStep(t sl.Thread, in StepInputs) { Step(t, in, in.Move) }

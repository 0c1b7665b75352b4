package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// Under gravity, drag and wind alone, a particle's path has a closed form. While those stay the same a pool coasts: its steps
// store nothing but deaths, which nearly halves the memory that they move, and whatever reads a particle works out where it is now.
// The coast is kept on the device, so that a step which is discarded leaves no trace.

const (
	// maxCoast is in seconds. A compact particle's wait for its birth is stored as a fraction of it.
	maxCoast = 1
	// coastPeriod is the steps from one catchUp of a pool to the next, at most.
	coastPeriod = 32
	// coastStride is 256 bytes of words, so that any device can bind each pool's on their own.
	coastStride = 16
)

// A coast is what has happened to a pool's particles since they were stored. The zero value is nothing.
type coast struct {
	acceleration  mgl32.Vec3
	drag, seconds float32
	// startFraction is as in a clock.
	startFraction float32
}

// advance takes a particle that was unpacked with maxCoast. One that was born meanwhile moves only for its age.
func (c coast) advance(p *Particle) {
	p.Age = clock{dt: c.seconds, startFraction: c.startFraction}.advanceAge(p.Age)
	weightsFor(c.drag, sl.Min(c.seconds, p.Age)).integrate(p, c.acceleration)
}

func (s storage) coast() (c coast) {
	if s.compact.isSet() && inRange(s.motions, 0) && inRange(s.motions, 1) {
		forces, times := *s.motions.At(0), s.motions.At(1).vec3()
		c = coast{acceleration: forces.vec3(), drag: math.Float32frombits(forces[3]), seconds: times[0], startFraction: times[1]}
	}
	return c
}

// current unpacks a particle as it is after its pool's last step.
func (s storage) current(stored packedParticle, c coast) Particle {
	p := s.unpack(stored, maxCoast)
	if c.seconds > 0 {
		c.advance(&p)
	}
	return p
}

// A coastPlan is the host's wish for one step.
type coastPlan struct {
	isOn bool
	step coast
	// turn counts the steps of a coastPeriod, over which the pools' turns to catch up are spread.
	turn, pools uint32
	// coasts has what storage.coast reads, for each pool.
	coasts gpu.Buffer[words]
}

// plan goes on with a pool's coast, or ends it and perhaps starts another.
func (in coastPlan) plan(pool int, c *counters) {
	old := c.coast
	hasSameForces := old.acceleration == in.step.acceleration && old.drag == in.step.drag
	isDue := uint32(pool)*coastPeriod/in.pools == in.turn || old.seconds+in.step.seconds > maxCoast
	next := in.step
	c.overdue = old
	c.coastedBefore = 0
	if in.isOn && hasSameForces && !isDue {
		c.overdue = coast{}
		c.coastedBefore = old.seconds
		next.seconds += old.seconds
		next.startFraction = old.startFraction
	}
	c.coast = next
	*in.coasts.At(pool * coastStride) = wordsOf(next.acceleration, math.Float32bits(next.drag))
	*in.coasts.At(pool*coastStride + 1) = wordsOf(mgl32.Vec3{next.seconds, next.startFraction}, 0)
}

// coastStep is the step kernel of a pool that coasts.
func coastStep(t sl.Thread, in StepInputs) {
	coast := in.pool.coast()
	in.advanceChunk(t, maxCoast, func(slot uint32, p *Particle) {
		coast.advance(p)
		if !p.alive() || !in.pool.compact.holds(p.Position) {
			p.Life = 0
			p.Age = 0
			ifInRange(in.pool.positions, slot, func(stored *words) { stored[3] = 0 })
		}
	})
}

// catchUp stores the particles as their coast has left them. It runs before the births, and must not change which are alive.
func catchUp(t sl.Thread, in StepInputs) {
	c := in.pool.counters.At(0)
	if slot := uint32(t.X); slot < c.usedBefore {
		p := in.pool.current(in.pool.load(slot), c.overdue)
		packed := in.pool.compact.packMotion(&p, 0, in.noiseFor(slot))
		if p.alive() {
			*in.pool.positions.At(t.X) = packed
		}
	}
}

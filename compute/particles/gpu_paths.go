package particles

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// Paths is a [Part] that also knows where its particles were before their last step. [System.StepPaths] gives it.
type Paths struct {
	Part

	// starts has a position and an age for each slot.
	starts               gpu.Buffer[mgl32.Vec4]
	dt, bounce, friction float32
}

func keepStarts(t sl.Thread, in Paths) {
	if t.X < int(*in.Used.At(0)) {
		p := in.unpack(in.load(uint32(t.X)), in.dt)
		*in.starts.At(t.X) = p.Position.Vec4(p.Age)
	}
}

// Start returns where the particle in a slot began the step, and its age then. One that was born some seconds into the step has minus that.
func (p Paths) Start(slot int) (position mgl32.Vec3, age float32) {
	start := *p.starts.At(slot)
	return start.Vec3(), start[3]
}

// maxBounces is enough for the corner of a room.
const maxBounces = 3

// Bounce reflects the particle in a slot off what lies on its path, with the system's Bounce and Friction. Sweep returns the plane
// at the first surface between two points, with a unit normal that faces the first. A particle that meets more than three stops at the fourth.
func (p Paths) Bounce(slot int, sweep func(from, to mgl32.Vec3) (plane Plane, hits bool)) {
	stored := p.load(uint32(slot))
	particle := p.unpack(stored, 0)
	if !particle.alive() {
		return
	}
	from, _ := p.Start(slot)
	forces := forceInputs{bounce: p.bounce, friction: p.friction}
	bounces := int32(0)
	for ; bounces <= maxBounces; bounces++ {
		plane, hits := sweep(from, particle.Position)
		if !hits {
			break
		}
		from = plane.crossing(from, particle.Position)
		forces.collide(&particle, plane)
		if bounces == maxBounces {
			particle.Position = from
		}
	}
	if bounces > 0 {
		noise := sl.Hash(stored.position[3] + uint32(slot)) // the age makes it differ in each step
		p.storeMotion(uint32(slot), &particle, 0, ditherer(noise))
	}
}

// crossing returns where a path goes through the plane. If it starts behind that, it is its start.
func (p Plane) crossing(from, to mgl32.Vec3) mgl32.Vec3 {
	height := from.Sub(p.Point).Dot(p.Normal)
	descent := from.Sub(to).Dot(p.Normal)
	return sl.Mix(from, to, sl.Clamp(height/sl.Max(descent, 1e-20), 0, 1))
}

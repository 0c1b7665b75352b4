package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// A Particle lives while its Age is less than its Life. When it is stored, Life
// and Size are half floats, and Color has a byte for each channel, from 0 to 1.
type Particle struct {
	Position, Velocity mgl32.Vec3
	Age, Life          float32
	// Size is its width, in metres.
	Size  float32
	Color mgl32.Vec4
	// Seed is random at birth. A shader can keep anything in it.
	Seed uint32
}

func (p *Particle) alive() bool { return p.Age < p.Life }

// A motion is the bits of a velocity, and then a life and a size as half floats.
type motion [4]uint32

type packedParticle struct {
	position    mgl32.Vec4 // with the age in W
	motion      motion
	color, seed uint32
}

func (p *Particle) pack() packedParticle {
	v := p.Velocity
	return packedParticle{
		position: p.Position.Vec4(p.Age),
		motion:   motion{math.Float32bits(v[0]), math.Float32bits(v[1]), math.Float32bits(v[2]), sl.PackHalves(mgl32.Vec2{p.Life, p.Size})},
		color:    sl.PackBytes(p.Color),
		seed:     p.Seed,
	}
}

func (p packedParticle) unpack() Particle {
	m := p.motion
	lifeAndSize := sl.UnpackHalves(m[3])
	return Particle{
		Position: p.position.Vec3(),
		Velocity: mgl32.Vec3{math.Float32frombits(m[0]), math.Float32frombits(m[1]), math.Float32frombits(m[2])},
		Age:      p.position[3],
		Life:     lifeAndSize[0],
		Size:     lifeAndSize[1],
		Color:    sl.UnpackBytes(p.color),
		Seed:     p.seed,
	}
}

// storage is a structure of arrays, so that the loads of neighbouring threads coalesce.
type storage struct {
	positions gpu.Buffer[mgl32.Vec4]
	motions   gpu.Buffer[motion]
	// Most steps write neither of these, and few read the seeds.
	colors, seeds gpu.Buffer[uint32]
}

func (s storage) load(slot int) packedParticle {
	return packedParticle{
		position: *s.positions.At(slot),
		motion:   *s.motions.At(slot),
		color:    *s.colors.At(slot),
		seed:     *s.seeds.At(slot),
	}
}

func (s storage) store(slot int, p packedParticle) {
	*s.positions.At(slot) = p.position
	*s.motions.At(slot) = p.motion
	*s.colors.At(slot) = p.color
	*s.seeds.At(slot) = p.seed
}

// maxListLength bounds the lists of a system: its colours and sizes, and each kind of force.
const maxListLength = 16

// lifeCurves are colour and size over a particle's life, piecewise linear. Each array
// holds the first keyframe, and then the change over each segment.
type lifeCurves struct {
	colors                      [maxListLength]mgl32.Vec4
	sizes                       [maxListLength]float32
	colorSegments, sizeSegments int
}

// apply sums over every segment, since a lookup in a uniform block is slow when threads want different entries.
func (c lifeCurves) apply(p *Particle) {
	color := c.colors[0]
	size := c.sizes[0]
	progress := p.Age / p.Life
	for i := range c.colorSegments {
		color = color.Add(c.colors[(i+1)%maxListLength].Mul(sl.Clamp(progress*float32(c.colorSegments)-float32(i), 0, 1)))
	}
	for i := range c.sizeSegments {
		size += c.sizes[(i+1)%maxListLength] * sl.Clamp(progress*float32(c.sizeSegments)-float32(i), 0, 1)
	}
	p.Color = sl.Mul(p.Color, color)
	p.Size *= size
}

// A Part is some of a system's particles, as an input for shaders in Go that draw or read them.
type Part struct {
	// Used has one element: how many slots to look at. Groups is a dispatch of at least as many threads, in workgroups of 128.
	Used   gpu.Buffer[uint32]
	Groups gpu.Buffer[compute.Groups]

	storage
	curves lifeCurves
}

// Capacity returns the most that Used can be.
func (p Part) Capacity() int { return p.positions.Len() }

// At returns the particle in a slot as it looks, with the system's Colors and Sizes applied. One that has just died is not alive.
func (p Part) At(slot int) (particle Particle, alive bool) {
	particle = p.load(slot).unpack()
	p.curves.apply(&particle)
	return particle, particle.alive()
}

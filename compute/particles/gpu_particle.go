package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// A Particle lives while its Age is less than its Life. When it is stored, Life
// and Size keep three digits, and Color a byte for each channel, from 0 to 1.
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

// A motion is a velocity, and a life and a size as halves.
type motion [4]uint32

// slots keeps each piece of a particle in a buffer of its own, so that neighbouring threads touch neighbouring bytes.
type slots struct {
	places  gpu.Buffer[mgl32.Vec4] // with ages
	motions gpu.Buffer[motion]
	// Most steps write neither of these, and few read the seeds.
	colors, seeds gpu.Buffer[uint32]
}

type packed struct {
	place       mgl32.Vec4
	motion      motion
	color, seed uint32
}

func (s slots) load(i int) packed {
	return packed{*s.places.At(i), *s.motions.At(i), *s.colors.At(i), *s.seeds.At(i)}
}

func (s slots) store(i int, p packed) {
	*s.places.At(i), *s.motions.At(i), *s.colors.At(i), *s.seeds.At(i) = p.place, p.motion, p.color, p.seed
}

func (p *Particle) pack() packed {
	v := p.Velocity
	return packed{
		p.Position.Vec4(p.Age),
		motion{math.Float32bits(v[0]), math.Float32bits(v[1]), math.Float32bits(v[2]), sl.PackHalves(mgl32.Vec2{p.Life, p.Size})},
		sl.PackBytes(p.Color), p.Seed,
	}
}

func (p packed) unpack() Particle {
	m, halves := p.motion, sl.UnpackHalves(p.motion[3])
	return Particle{
		p.place.Vec3(), mgl32.Vec3{math.Float32frombits(m[0]), math.Float32frombits(m[1]), math.Float32frombits(m[2])},
		p.place[3], halves[0], halves[1], sl.UnpackBytes(p.color), p.seed,
	}
}

// mostOfEach bounds the lists of a system: its colours and sizes, and each kind of force.
const mostOfEach = 16

// ageing holds the first colour and size, and then the change to each next one.
type ageing struct {
	colors                [mostOfEach]mgl32.Vec4
	sizes                 [mostOfEach]float32
	colorSteps, sizeSteps int
}

// apply goes through every step, since a table is slow where threads want different entries.
func (a ageing) apply(p *Particle) {
	color, size, spent := a.colors[0], a.sizes[0], p.Age/p.Life
	for i := range a.colorSteps {
		color = color.Add(a.colors[(i+1)%mostOfEach].Mul(sl.Clamp(spent*float32(a.colorSteps)-float32(i), 0, 1)))
	}
	for i := range a.sizeSteps {
		size += a.sizes[(i+1)%mostOfEach] * sl.Clamp(spent*float32(a.sizeSteps)-float32(i), 0, 1)
	}
	p.Color, p.Size = sl.Mul(p.Color, color), p.Size*size
}

// A Part is some of a system's particles, as an input for shaders in Go that draw or read them.
type Part struct {
	// Used has one element: how many slots to look at. Groups is a dispatch of at least as many threads, in workgroups of 128.
	Used   gpu.Buffer[uint32]
	Groups gpu.Buffer[compute.Groups]

	slots
	ageing ageing
}

// Capacity returns the most that Used can be.
func (p Part) Capacity() int { return p.places.Len() }

// At returns the particle in a slot as it looks, with the system's Colors and Sizes applied. One that has just died is not alive.
func (p Part) At(slot int) (particle Particle, alive bool) {
	particle = p.load(slot).unpack()
	p.ageing.apply(&particle)
	return particle, particle.alive()
}

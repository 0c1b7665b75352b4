package particles

import (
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

// maxListLength bounds the lists of a system: its colours and sizes, and each kind of force.
const maxListLength = 16

// lifeCurves are colour and size over a particle's life, piecewise linear. Each array
// holds the first keyframe, and then the change over each segment.
type lifeCurves struct {
	colors                      [maxListLength]mgl32.Vec4
	sizes                       [maxListLength]float32
	colorSegments, sizeSegments uint32
}

// apply sums over every segment, since a lookup in a uniform block is slow when threads want different entries.
// The first few are unrolled; past a curve's end they change nothing.
func (c lifeCurves) apply(p *Particle) {
	const unrolled = 4
	color := c.colors[0]
	size := c.sizes[0]
	progress := p.Age * (1 / p.Life)
	along := func(segments, i uint32) float32 { return sl.Clamp(progress*float32(segments)-float32(i), 0, 1) }
	addColor := func(i uint32) { color = color.Add(c.colors[(i+1)%maxListLength].Mul(along(c.colorSegments, i))) }
	addColor(0)
	addColor(1)
	if c.colorSegments > 2 {
		addColor(2)
		addColor(3)
		for i := uint32(unrolled); i < c.colorSegments; i++ {
			addColor(i)
		}
	}
	for i := range c.sizeSegments {
		size += c.sizes[(i+1)%maxListLength] * along(c.sizeSegments, i)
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
	particle = p.current(p.load(uint32(slot)), p.coast())
	p.curves.apply(&particle)
	return particle, particle.alive()
}

package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// This file is one substep of the moving least squares material point method (MLS-MPM; Hu et al., 2018).
// Particles carry the water, and a grid with a node at the centre of each cell lets them push on one another:
// ParticlesToGrid, UpdateGrid, GridToParticles. Lengths are in cells, and each particle has a mass of 1.

const (
	// particlesPerCell is the density of water at rest.
	particlesPerCell = 8
	// densityCorrection is the rate, per second, at which a particle's density follows the grid's.
	// Without it, errors add up and the water slowly changes its volume.
	densityCorrection = 10
	// foamLife is the time in which foam fades to about a third, in seconds.
	foamLife = 0.6
)

// A Particle is a parcel of water.
type Particle struct {
	Position, Velocity mgl32.Vec3
	// Affine is the gradient of the velocity around it, which keeps its spin from one substep to the next.
	Affine mgl32.Mat3
	// Density is 1 at rest.
	Density float32
	// Foam runs from 0 for clear water to 1 for white.
	Foam float32
	// Next is the next particle in its cell.
	Next link
}

// A Cell holds a node of the grid, and a list of the particles that are nearest to that node.
type Cell struct {
	// Mass and Momentum are the sums that ParticlesToGrid makes. UpdateGrid turns them into Density and Velocity.
	Mass     float32
	Momentum mgl32.Vec3
	Density  float32
	Velocity mgl32.Vec3
	First    link
}

// A link is the index of a particle plus one, so that zero ends a list.
type link uint32

func (l link) index() int { return int(l - 1) }

// push makes a particle the first of the cell's list, and returns what must be its Next.
func (c *Cell) push(particle int) link { return sl.AtomicSwap(&c.First, link(particle+1)) }

// Substep is the inputs of the simulation's kernels.
type Substep struct {
	Particles gpu.Array[Particle]
	Cells     gpu.Array[Cell]
	Grid      Grid
	Ball      Ball

	Dt, Gravity, SoundSpeed float32
}

// inverseInertia is 1 over the second moment of the quadratic B-spline, which MLS-MPM uses in place of the weights' gradients.
const inverseInertia = 4

// splineWeights returns the quadratic B-spline's weights along each axis, for the nodes before, at and after a particle's own.
func splineWeights(fromNode mgl32.Vec3) [3]mgl32.Vec3 {
	before, after := sl.Offset(fromNode, -0.5), sl.Offset(fromNode, 0.5)
	return [3]mgl32.Vec3{
		sl.Mul(before, before).Mul(0.5),
		sl.Offset(sl.Mul(fromNode, fromNode).Mul(-1), 0.75),
		sl.Mul(after, after).Mul(0.5),
	}
}

// slabs is how many threads of ParticlesToGrid share a cell.
const slabs = 3

// ParticlesToGrid adds the particles' mass, momentum and pressure to the 3x3x3 nodes around them.
//
// All particles of a cell share those nodes, so a thread sums over the cell's list before it uses any atomics.
// It takes one slab of 3x3 nodes, chosen by t.Y, so that its sums fit in registers.
//
//scoria:group 32, slabs
func ParticlesToGrid(t sl.Thread, s Substep) {
	first := s.Cells.At(t.X).First
	if first == 0 {
		return
	}
	cell, slab := s.Grid.coord(t.X), int32(t.Y)
	var mass [9]float32
	var momentum [9]mgl32.Vec3
	for l := first; l != 0; {
		p := s.Particles.At(l.index())
		l = p.Next
		// Water resists being squeezed, but not being pulled apart.
		pressure := s.SoundSpeed * s.SoundSpeed * sl.Max(p.Density-1, 0)
		affine, velocity := p.Affine, p.Velocity
		for axis := range 3 {
			affine[4*axis] += inverseInertia * s.Dt * pressure
		}
		fromNode := p.Position.Sub(cell.center())
		weights := splineWeights(fromNode)
		slabWeight := weights[slab][2]
		for n := range int32(9) {
			weight := weights[n%3][0] * weights[n/3][1] * slabWeight
			toNode := Coord{n%3 - 1, n/3 - 1, slab - 1}.vec().Sub(fromNode)
			mass[n] += weight
			momentum[n] = momentum[n].Add(velocity.Add(affine.Mul3x1(toNode)).Mul(weight))
		}
	}
	for n := range int32(9) {
		index, mirror := s.Grid.neighbour(cell, Coord{n%3 - 1, n/3 - 1, slab - 1})
		node := s.Cells.At(index)
		sl.AtomicAdd(&node.Mass, mass[n])
		for axis := range 3 {
			sl.AtomicAdd(&node.Momentum[axis], mirror[axis]*momentum[n][axis])
		}
	}
}

// UpdateGrid applies gravity and the ball to a node, and empties its cell for the next substep.
func UpdateGrid(t sl.Thread, s Substep) {
	cell := s.Cells.At(t.X)
	var velocity mgl32.Vec3
	if cell.Mass > 0 {
		velocity = sl.Div(cell.Momentum, sl.Splat[mgl32.Vec3](cell.Mass))
		velocity[1] -= s.Gravity * s.Dt
		velocity = s.Ball.deflect(s.Grid.coord(t.X).center(), velocity)
	}
	*cell = Cell{Density: cell.Mass / particlesPerCell, Velocity: velocity}
}

// deflect lets water slide along the ball and leave it, but not move into it.
func (b Ball) deflect(position, velocity mgl32.Vec3) mgl32.Vec3 {
	outward := position.Sub(b.Center)
	approach := b.Velocity.Sub(velocity).Dot(outward)
	if approach <= 0 || outward.LenSqr() >= b.Radius*b.Radius {
		return velocity
	}
	return velocity.Add(outward.Mul(approach / outward.LenSqr()))
}

// GridToParticles gives a particle the velocity of the nodes around it, moves it, and lists it in its new cell.
func GridToParticles(t sl.Thread, s Substep) {
	p := s.Particles.At(t.X)
	cell := coordOf(p.Position)
	fromNode := p.Position.Sub(cell.center())
	weights := splineWeights(fromNode)
	var velocity mgl32.Vec3
	var affine mgl32.Mat3
	var gridDensity float32
	for n := range int32(27) {
		offset := Coord{n%3 - 1, n/3%3 - 1, n/9 - 1}
		weight := weights[n%3][0] * weights[n/3%3][1] * weights[n/9][2]
		index, mirror := s.Grid.neighbour(cell, offset)
		node := s.Cells.At(index)
		share := sl.Mul(node.Velocity, mirror).Mul(weight)
		velocity = velocity.Add(share)
		affine = affine.Add(share.OuterProd3(offset.vec().Sub(fromNode).Mul(inverseInertia)))
		gridDensity += weight * node.Density
	}
	density := sl.Mix(p.Density, gridDensity, densityCorrection*s.Dt)
	p.Density = density * sl.Exp(-s.Dt*affine.Trace())
	p.Foam = sl.Max(p.Foam*(1-s.Dt/foamLife), churn(affine, gridDensity))
	p.Velocity = velocity
	p.Affine = affine
	p.Position = s.Grid.inside(p.Position.Add(velocity.Mul(s.Dt)))
	p.Next = s.Cells.At(s.Grid.index(coordOf(p.Position))).push(t.X)
}

// churn is how much foam water makes: it takes in air where it is both thin and sheared. That only changes how it looks.
func churn(affine mgl32.Mat3, density float32) float32 {
	const calmShear, wildShear = 8, 30 // per second
	var squares float32
	for _, rate := range affine {
		squares += rate * rate
	}
	return sl.Smoothstep(calmShear, wildShear, sl.Sqrt(squares)) * sl.Smoothstep(0.9, 0.5, density)
}

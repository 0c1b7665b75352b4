package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// A Coord names a cell. It is int32, since GPUs are slow at 64-bit arithmetic.
type Coord [3]int32

func coordOf(p mgl32.Vec3) Coord { return Coord{int32(p[0]), int32(p[1]), int32(p[2])} }

func (c Coord) vec() mgl32.Vec3 { return mgl32.Vec3{float32(c[0]), float32(c[1]), float32(c[2])} }

func (c Coord) center() mgl32.Vec3 { return sl.Offset(c.vec(), 0.5) }

// A Grid fills the tank with cells.
type Grid struct{ Size Coord }

func (g Grid) cells() int { return int(g.Size[0]) * int(g.Size[1]) * int(g.Size[2]) }

// index puts the cells in horizontal layers, so that the empty ones above the water lie together.
func (g Grid) index(c Coord) int { return int((c[1]*g.Size[2]+c[2])*g.Size[0] + c[0]) }

func (g Grid) coord(index int) Coord {
	row := int32(index) / g.Size[0]
	return Coord{int32(index) % g.Size[0], row / g.Size[2], row % g.Size[2]}
}

// neighbour finds the node at an offset from a cell. A node beyond a wall is the mirror image of the one inside,
// with its velocity multiplied by mirror. So water slides along the walls, and is as dense there as elsewhere.
func (g Grid) neighbour(c, offset Coord) (index int, mirror mgl32.Vec3) {
	for axis := range 3 {
		beyond := c[axis] + offset[axis]
		mirror[axis] = -1
		if offset[axis] == 0 || uint32(beyond) < uint32(g.Size[axis]) {
			c[axis] = beyond
			mirror[axis] = 1
		}
	}
	return g.index(c), mirror
}

// wallGap is how near a wall a particle can be, since one that lay exactly on it could never leave.
const wallGap = 0.1

func (g Grid) inside(p mgl32.Vec3) mgl32.Vec3 {
	return sl.Min(sl.Max(p, sl.Splat[mgl32.Vec3](wallGap)), sl.Offset(g.Size.vec(), -wallGap))
}

// Sorting is the inputs of a counting sort by cell. As water mixes, neighbours drift apart in memory
// and every substep slows down, so each frame starts by putting them together again.
type Sorting struct {
	Particles, Sorted gpu.Array[Particle]
	Cells             gpu.Array[Cell]
	Grid              Grid
	// Counts has the number of particles in each cell, and Starts its prefix sums.
	Counts, Starts gpu.Buffer[uint32]
}

// CountParticles finds how many particles each cell has.
func CountParticles(t sl.Thread, s Sorting) {
	cell := s.Grid.index(coordOf(s.Particles.At(t.X).Position))
	sl.AtomicAdd(s.Counts.At(cell), 1)
}

// SortParticles copies a particle to the next free place among those of its cell, and lists it there.
func SortParticles(t sl.Thread, s Sorting) {
	p := *s.Particles.At(t.X)
	cell := s.Grid.index(coordOf(p.Position))
	place := int(sl.AtomicAdd(s.Starts.At(cell), 1))
	p.Next = s.Cells.At(cell).push(place)
	*s.Sorted.At(place) = p
}

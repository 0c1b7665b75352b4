package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// In metres and seconds. The tank has a corner at the origin.
const (
	tankLength, tankHeight, tankWidth = 4.0, 2.0, 2.0
	restDepth                         = 0.55
	gravity                           = 9.81
	// soundSpeed is far below real water's, which would need 75 times the substeps. The water at the bottom is squeezed by about 1%.
	soundSpeed = 20.0
	// courant is how much of a cell sound may cross in a substep. It must stay well below 1 (the CFL condition).
	courant = 0.65
)

// water is the simulation: its buffers, and the kernels that advance it.
type water struct {
	grid Grid
	// cellsPerMetre grows with the number of particles, so that the tank is always about as full.
	cellsPerMetre float32

	particles, spare gpu.Array[Particle]
	cells            gpu.Array[Cell]
	counts, starts   gpu.Buffer[uint32]

	pour, toGrid, updateGrid, toParticles *compute.Kernel[Substep]
	count, sort                           *compute.Kernel[Sorting]
}

func newWater(d *gpu.Device, particles int) (*water, error) {
	size, err := gpu.ArrayElementSize[Particle]()
	if err != nil {
		return nil, err
	}
	// The last block of an array is stored whole.
	const blockLength = 256
	if limit := d.Info().Limits.ShaderBufferBytes/size - blockLength; particles > limit {
		return nil, fmt.Errorf("%d particles are past the device's limit of %d", particles, limit)
	}
	const volume, minResolution = tankLength * restDepth * tankWidth, 4
	resolution := float32(math.Cbrt(float64(particles) / particlesPerCell / volume))
	// The tank's sides are multiples of 2 m, so this gives each a whole number of cells.
	resolution = max(sl.Ceil(2*resolution)/2, minResolution)
	w := &water{
		grid:          Grid{Size: coordOf(tankSize().Mul(resolution))},
		cellsPerMetre: resolution,
	}
	var errs [6]error
	w.pour, errs[0] = compute.NewKernel(d, shaders.Compute(Pour))
	w.toGrid, errs[1] = compute.NewKernel(d, shaders.Compute(ParticlesToGrid))
	w.updateGrid, errs[2] = compute.NewKernel(d, shaders.Compute(UpdateGrid))
	w.toParticles, errs[3] = compute.NewKernel(d, shaders.Compute(GridToParticles))
	w.count, errs[4] = compute.NewKernel(d, shaders.Compute(CountParticles))
	w.sort, errs[5] = compute.NewKernel(d, shaders.Compute(SortParticles))
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	// The arrays come after the kernels, from which the engine chooses their layouts.
	w.particles, errs[0] = gpu.NewArray[Particle](d, particles, gpu.ArrayConfig{Name: "particles"})
	w.spare, errs[1] = gpu.NewArray[Particle](d, particles, gpu.ArrayConfig{Name: "spare particles"})
	w.cells, errs[2] = gpu.NewArray[Cell](d, w.grid.cells(), gpu.ArrayConfig{Name: "cells"})
	w.counts, errs[3] = gpu.NewBuffer[uint32](d, w.grid.cells(), gpu.BufferConfig{Name: "counts"})
	w.starts, errs[4] = gpu.NewBuffer[uint32](d, w.grid.cells(), gpu.BufferConfig{Name: "starts"})
	return w, errors.Join(errs[:]...)
}

func tankSize() mgl32.Vec3 { return mgl32.Vec3{tankLength, tankHeight, tankWidth} }

// Pour stands the water at one end of the tank, from where it collapses as if a dam had broken.
func Pour(t sl.Thread, s Substep) {
	block := sl.Mul(s.Grid.Size.vec(), mgl32.Vec3{0.42, 0, 1})
	block[1] = float32(s.Particles.Len()) / (particlesPerCell * block[0] * block[2])
	// The R3 sequence spreads any number of points evenly. Its steps are fractions of 2^32.
	i := uint32(t.X)
	spread := mgl32.Vec3{float32(i * 0xd1b54a33), float32(i * 0xabc98389), float32(i * 0x8cb92ba7)}.Mul(1.0 / (1 << 32))
	*s.Particles.At(t.X) = Particle{Position: s.Grid.inside(sl.Mul(spread, block)), Density: 1}
}

// reset starts again from the dam break.
func (w *water) reset(c *gpu.Commands) {
	w.pour.Dispatch(c, w.particles.Len(), Substep{Particles: w.particles, Grid: w.grid})
}

// substeps returns how many it takes to advance by dt seconds and stay stable.
func (w *water) substeps(dt float32) int {
	return max(int(sl.Ceil(dt*soundSpeed*w.cellsPerMetre/courant)), 1)
}

// advance moves the water on by dt seconds, during which the ball moves at its velocity to where it is now.
func (w *water) advance(c *gpu.Commands, dt float32, ball Ball) {
	w.sortByCell(c)
	substeps := w.substeps(dt)
	in := Substep{
		Particles:  w.particles,
		Cells:      w.cells,
		Grid:       w.grid,
		Ball:       Ball{Velocity: ball.Velocity.Mul(w.cellsPerMetre), Radius: ball.Radius * w.cellsPerMetre},
		Dt:         dt / float32(substeps),
		Gravity:    gravity * w.cellsPerMetre,
		SoundSpeed: soundSpeed * w.cellsPerMetre,
	}
	c.BeginGroup("substeps")
	for left := substeps; left > 0; left-- {
		in.Ball.Center = ball.Center.Mul(w.cellsPerMetre).Sub(in.Ball.Velocity.Mul(float32(left) * in.Dt))
		w.toGrid.Dispatch2D(c, w.cells.Len(), slabs, in)
		w.updateGrid.Dispatch(c, w.cells.Len(), in)
		w.toParticles.Dispatch(c, w.particles.Len(), in)
	}
	c.EndGroup()
}

func (w *water) sortByCell(c *gpu.Commands) {
	in := Sorting{Particles: w.particles, Sorted: w.spare, Cells: w.cells, Grid: w.grid, Counts: w.counts, Starts: w.starts}
	c.BeginGroup("sort")
	gpu.ClearArray(c, w.cells)
	gpu.Clear(c, w.counts)
	w.count.Dispatch(c, w.particles.Len(), in)
	compute.Scan(c, w.starts, w.counts, compute.ScanConfig{})
	w.sort.Dispatch(c, w.particles.Len(), in)
	c.EndGroup()
	w.particles, w.spare = w.spare, w.particles
}

package particle

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/finite"
)

const (
	defaultSegments = 16
	// spareSegments are for each particle: the one that is growing, and the one that is fading out.
	spareSegments = 2
)

// ribbons keeps those of each node that has any.
type ribbons struct {
	// maxSegments is the most that a node can have.
	maxSegments int
	kernels     lazy[ribbonKernels]
	byNode      map[ringKey]*ring
}

type ribbonKernels struct {
	age    *compute.Kernel[ageInputs]
	extend *compute.Kernel[extendInputs]
}

func newRibbonKernels(b *frame.Builder) ribbonKernels {
	return ribbonKernels{age: frame.NewKernel(b, ageSegments), extend: frame.NewKernel(b, extendRibbons)}
}

// When any part of a ringKey changes, the node's ribbons start again.
type ringKey struct {
	world    *world.World
	id       uint64
	system   *particles.System
	segments int
}

// A ring is one node's ribbons, as gpu_ribbons.go describes them.
type ring struct {
	scope    *gpu.Device
	segments gpu.Buffer[segment]
	made     gpu.Buffer[uint32]
	tips     gpu.Buffer[tip]
	// matrix is the node's at the end of the last step.
	matrix mgl32.Mat4
	// idle is the seconds for which the system has been empty, and unaged those that the segments' ages still lack.
	idle, unaged float32
	// frame is the last that needed it.
	frame uint32
}

func newRibbons(limits gpu.Limits) ribbons {
	return ribbons{maxSegments: limits.ShaderBufferBytes / int(unsafe.Sizeof(segment{})), byNode: map[ringKey]*ring{}}
}

func segmentsOf(p *world.Particles) int { return cmp.Or(p.Ribbon.Segments, defaultSegments) }

// update adds a step's paths, if there are any, to a node's ribbons. It returns their segments, and whether all of those have faded.
func (r *ribbons) update(f *frame.Frame, p *world.Particles, matrix mgl32.Mat4, paths []particles.Paths) (segments gpu.Buffer[segment], haveFaded bool) {
	own := r.get(f, p, matrix)
	if own == nil {
		return segments, true
	}
	before := own.matrix
	if paths != nil {
		own.advance(f.View.ParticleStep, matrix, p.System.IsEmpty())
	}
	haveFaded = own.idle > p.Ribbon.Duration
	if !haveFaded && own.unaged > 0 {
		r.extend(f, own, p, before, paths)
	}
	return own.segments, haveFaded
}

// advance notes a step.
func (own *ring) advance(dt float32, matrix mgl32.Mat4, isEmpty bool) {
	own.unaged += dt
	own.idle += dt
	if !isEmpty {
		own.idle = 0
	}
	if finite.All(matrix[:]...) {
		own.matrix = matrix
	}
}

// get returns a node's ring, or nil if the frame fails or the system is closed.
func (r *ribbons) get(f *frame.Frame, p *world.Particles, matrix mgl32.Mat4) *ring {
	key := ringKey{world: f.World, id: p.ID, system: p.System, segments: segmentsOf(p)}
	found := r.byNode[key]
	if found == nil {
		var err error
		found, err = r.newRing(f.Device, key)
		f.Fail(err)
		if found == nil {
			return nil
		}
		found.matrix = matrix
		r.byNode[key] = found
	}
	found.frame = f.Number
	return found
}

func (r *ribbons) newRing(d *gpu.Device, key ringKey) (*ring, error) {
	capacity := 0
	for _, part := range key.system.Parts() {
		capacity += part.Capacity()
	}
	if capacity == 0 {
		return nil, nil
	}
	if key.segments > r.maxSegments/capacity-spareSegments {
		return nil, fmt.Errorf("ribbons of %d Segments and %d spare ones, for a Capacity of %d particles, are more than this device's limit of %d segments",
			key.segments, spareSegments, capacity, r.maxSegments)
	}
	b := &frame.Builder{Device: d.Scope()}
	made := &ring{
		scope:    b.Device,
		segments: frame.NewBuffer[segment](b, "ribbons", capacity*(key.segments+spareSegments)),
		made:     frame.NewBuffer[uint32](b, "count of ribbons' segments", 1),
		tips:     frame.NewBuffer[tip](b, "tips of ribbons", capacity),
	}
	if b.Err != nil {
		_ = b.Device.Close() // a scope's cannot fail
		return nil, b.Err
	}
	return made, nil
}

// sweep frees the rings that the frame has not asked for.
func (r *ribbons) sweep(f *frame.Frame) {
	for key, each := range r.byNode {
		if each.frame != f.Number {
			_ = each.scope.Close() // a scope's cannot fail
			delete(r.byNode, key)
		}
	}
}

// extend ages a ring's segments, and adds some paths. It takes the node's matrix at the start of their step.
func (r *ribbons) extend(f *frame.Frame, to *ring, p *world.Particles, before mgl32.Mat4, paths []particles.Paths) {
	k, ok := r.kernels.get(f, newRibbonKernels)
	if !ok {
		return
	}
	c := f.Commands
	c.BeginGroup("ribbons")
	defer c.EndGroup()
	k.age.Dispatch(c, to.segments.Len(), ageInputs{segments: to.segments, dt: to.unaged})
	to.unaged = 0
	in := extendInputs{
		segments: to.segments,
		made:     to.made,
		tips:     to.tips,
		before:   before,
		after:    to.matrix,
		dt:       f.View.ParticleStep,
		interval: p.Ribbon.Duration / float32(segmentsOf(p)),
		across:   p.Ribbon.Across,
	}
	for i := range paths {
		in.paths = paths[i]
		k.extend.DispatchIndirect(c, in.paths.Groups, in)
		in.firstTip += in.paths.Capacity()
	}
}

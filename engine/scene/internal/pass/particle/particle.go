// Package particle is the pass that steps particle systems, and draws them.
//
//  1. Kernels turn the billboards and ribbons in view, of every system, into one list of sprites, which is sorted by depth.
//  2. Either the rasteriser draws the list, or kernels bin it by tiles of the picture and blend each tile.
//
// The list can be drawn a [Slab] at a time, so that the forward pass can put blended meshes in between.
package particle

import (
	"cmp"
	"embed"
	"fmt"
	"slices"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/lights"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/finite"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass builds each of its shaders in the first frame that needs it.
type Pass struct {
	// materials has the frame's lighting, and a white image to stand in for those that nothing reads.
	materials *material.Binder
	collider  collider
	ribbons   ribbons
	lister    lister
	binner    binner
	drawer    drawer

	// The rest is for the frame in progress. stepped has the paths of the systems whose step kept any.
	stepped map[*particles.System][]particles.Paths
	shown   []shownSystem
}

// Scene is what particles can bounce off.
type Scene struct {
	Plan   batch.Plan
	Lights lights.Lights
}

// New takes the passes that it finds surfaces with.
func New(b *frame.Builder, culling *cull.Pass, materials *material.Binder) *Pass {
	info := b.Device.Info()
	return &Pass{
		materials: materials,
		collider:  collider{culling: culling, materials: materials},
		ribbons:   newRibbons(info.Limits),
		lister:    lister{maxLength: maxListLength(info.Limits)},
		drawer:    drawer{isSoftware: info.Software},
		stepped:   map[*particles.System][]particles.Paths{},
	}
}

func checkParticles(p *lit.Particles) error {
	if p.System == nil || p.Style > lit.Points || min(p.Columns, p.Rows) < 0 || !(p.FrameRate >= 0) {
		return fmt.Errorf("particles need a System, a named Style, and no negative Columns, Rows or FrameRate; these are %+v", p)
	}
	if r := p.Ribbon; r != nil && (r.Duration < 0 || r.Segments < 0 || !finite.All(r.Duration, r.Across.Len())) {
		return fmt.Errorf("a Ribbon needs a finite Duration and Across, and no negative Duration or Segments; this one is %+v", *r)
	}
	return nil
}

func hasRibbon(p *lit.Particles) bool { return p.Ribbon != nil && p.Style != lit.Points }

// Prepare steps all systems but those that Finish can step as it draws their points, and lists the sprites.
// The materials' lighting must have its probes and shadow maps.
func (p *Pass) Prepare(f *frame.Frame, s Scene) {
	for _, each := range f.World.Particles {
		f.Fail(checkParticles(each.Particles))
	}
	if f.Failed() {
		return
	}
	p.step(f, s)
	p.gather(f)
	p.lister.run(f, p.shown, p.lighting())
	if usesKernels(f) {
		for _, l := range p.lister.lists {
			p.binner.run(f, l)
		}
	}
}

// lighting returns the frame's, with an image that can be bound if there are no probes.
func (p *Pass) lighting() shading.Lighting {
	lighting := *p.materials.Lighting()
	lighting.Probes.Irradiance = cmp.Or(lighting.Probes.Irradiance, p.materials.White)
	return lighting
}

// step takes the systems whose paths are needed first, since a system can be at several nodes. It collides at the first that asks.
func (p *Pass) step(f *frame.Frame, s Scene) {
	clear(p.stepped)
	c, dt, all := f.Commands, f.View.ParticleStep, f.World.Particles
	if !slices.ContainsFunc(all, func(each world.Particles) bool { return each.Collide }) {
		p.collider.release()
	}
	for _, each := range all {
		if each.Collide && p.takeStep(f, each.System) {
			p.stepped[each.System] = each.System.StepPaths(c, dt)
			p.collide(f, s, each)
		}
	}
	for _, each := range all {
		if hasRibbon(each.Particles) && p.takeStep(f, each.System) {
			p.stepped[each.System] = each.System.StepPaths(c, dt)
		}
	}
	for _, each := range all {
		if each.Style != lit.Points && p.takeStep(f, each.System) {
			each.System.Step(c, dt)
		}
	}
}

// collide spares an empty system the building of a BVH.
func (p *Pass) collide(f *frame.Frame, s Scene, at world.Particles) {
	if !at.System.IsEmpty() {
		matrix, _ := f.World.Matrix(at.Node)
		p.collider.run(f, s, p.stepped[at.System], matrix)
	}
}

// takeStep reports that a system is still to be stepped in this frame, and counts it as done.
func (p *Pass) takeStep(f *frame.Frame, s *particles.System) bool {
	if _, isDone := p.stepped[s]; isDone || f.View.ParticleStep <= 0 {
		return false
	}
	p.stepped[s] = nil
	return true
}

// gather extends the ribbons, hidden or not, and lists what is shown as sprites.
func (p *Pass) gather(f *frame.Frame) {
	clear(p.shown)
	p.shown = p.shown[:0]
	for i := range f.World.Particles {
		each := &f.World.Particles[i]
		matrix, hidden := f.World.Matrix(each.Node)
		shown := shownSystem{Particles: *each, modelView: f.Constants.View.Mul4(matrix)}
		if hasRibbon(each.Particles) {
			shown.segments, shown.hasFaded = p.ribbons.update(f, each, matrix, p.stepped[each.System])
			hidden = hidden || shown.segments.Len() == 0 || each.Ribbon.Duration == 0
		}
		if each.Style != lit.Points && !hidden {
			p.shown = append(p.shown, shown)
		}
	}
	p.ribbons.sweep(f)
	// The order of the nodes breaks ties, and counts between lists.
	slices.SortStableFunc(p.shown, func(a, b shownSystem) int { return cmp.Compare(a.modelView[14], b.modelView[14]) })
}

// usesKernels follows the choice for small triangles.
func usesKernels(f *frame.Frame) bool { return f.Settings.KernelEdge > 0 }

// Finish draws the points, and then the sprites in front of some depths, over the targets' Light. The depths may be zero.
func (p *Pass) Finish(f *frame.Frame, depths gpu.Image) {
	if f.Failed() {
		return
	}
	p.drawPoints(f)
	p.Draw(f, f.Targets.Light, Slab{Far: depths, Area: f.Targets.Bounds()})
}

// drawPoints also steps their systems, where it can in the same kernel.
func (p *Pass) drawPoints(f *frame.Frame) {
	c, view, targets := f.Commands, &f.View, f.Targets
	for _, each := range f.World.Particles {
		if each.Style != lit.Points {
			continue
		}
		matrix, hidden := f.World.Matrix(each.Node)
		projection := projectionOf(f)
		points := particles.View{
			ToClip:     projection.Mul4(f.Constants.View.Mul4(matrix)),
			Light:      targets.Light,
			Depth:      targets.Depth,
			FogDensity: view.Look.FogDensity * -projection[11], // points find their distance from w, which an orthographic camera lacks
		}
		steps := p.takeStep(f, each.System)
		switch {
		case steps && !hidden:
			each.System.StepAndDraw(c, view.ParticleStep, points)
		case steps:
			each.System.Step(c, view.ParticleStep)
		case !hidden:
			each.System.Draw(c, points)
		}
	}
}

// Package opaque is the pass that draws what the camera sees of the opaque and cut-out triangles, in culling's two phases.
package opaque

import (
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/pyramid"
	"github.com/scoria/scoria/engine/scene/internal/pass/raster"
	"github.com/scoria/scoria/internal/shading"
)

// A Method is a way to draw them: into a visibility buffer, or [Direct].
type Method interface {
	// Draw adds one phase's clusters. The first starts the picture.
	Draw(f *frame.Frame, s raster.Scene, lists *cull.Lists, isFirst bool)
	// Drawn returns where the depths are.
	Drawn(f *frame.Frame) pyramid.Source
	// Finish follows the last phase.
	Finish(f *frame.Frame, s raster.Scene, visible shading.VisibleList)
}

// A Pass has the camera's occlusion history.
type Pass struct {
	culling  *cull.Pass
	pyramids *pyramid.Pass
	phases   []cull.Lists
}

// New compiles the pass.
func New(b *frame.Builder, culling *cull.Pass) *Pass {
	return &Pass{culling: culling, pyramids: pyramid.New(b)}
}

// Release frees its history.
func (p *Pass) Release() { p.pyramids.Release() }

// pixelsPerTriangle is how sparse a scene can be before building a depth pyramid costs more than it could save.
const pixelsPerTriangle = 2

// Phases returns the lists of those that it last ran, which also hold the batches that the forward pass is to draw.
func (p *Pass) Phases() []cull.Lists { return p.phases }

// Run leaves the picture where the method does.
func (p *Pass) Run(f *frame.Frame, s raster.Scene, method Method) {
	var depths *pyramid.Pyramid
	if p.culling.Triangles()*pixelsPerTriangle > f.Targets.Width*f.Targets.Height {
		depths = p.pyramids.Last(f)
	}
	p.phases = append(p.phases[:0], p.culling.Cull(f, depths))
	method.Draw(f, s, &p.phases[0], true)
	if depths != nil && !f.Failed() {
		p.pyramids.Rebuild(f, depths, method.Drawn(f))
		p.phases = append(p.phases, p.culling.CullRest(f, depths))
		method.Draw(f, s, &p.phases[1], false)
	}
	if !f.Failed() {
		method.Finish(f, s, p.phases[0].Visible)
	}
}

// Package particle is the pass that steps particle systems, and draws them.
//
//  1. Kernels turn the billboards in view, of every system, into one list of sprites, which is sorted by depth.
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
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass builds each of its shaders in the first frame that needs it.
type Pass struct {
	lister  lister
	binner  binner
	drawers drawers

	// The rest is for the frame in progress.
	stepped map[*particles.System]bool
	shown   []shownSystem
}

// New takes a white image.
func New(white gpu.Image) *Pass {
	return &Pass{lister: lister{white: white}, stepped: map[*particles.System]bool{}}
}

func checkParticles(p *lit.Particles) error {
	if p.System == nil || p.Style > lit.Points || min(p.Columns, p.Rows) < 0 || !(p.FrameRate >= 0) {
		return fmt.Errorf("particles need a System, a named Style, and no negative Columns, Rows or FrameRate; these are %+v", p)
	}
	return nil
}

// Prepare steps the systems that are shown as billboards, and lists their sprites.
func (p *Pass) Prepare(f *frame.Frame, lighting *shading.Lighting) {
	clear(p.stepped)
	clear(p.shown)
	p.shown = p.shown[:0]
	for _, each := range f.World.Particles {
		if err := checkParticles(each.Particles); err != nil {
			f.Fail(err)
			break
		}
		if each.Style == lit.Points {
			continue
		}
		if p.takeStep(f, each.System) {
			each.System.Step(f.Commands, f.View.ParticleStep)
		}
		if matrix, hidden := f.World.Matrix(each.Node); !hidden {
			p.shown = append(p.shown, shownSystem{Particles: each, modelView: f.Constants.View.Mul4(matrix)})
		}
	}
	// The order of the nodes breaks ties, and counts between lists.
	slices.SortStableFunc(p.shown, func(a, b shownSystem) int { return cmp.Compare(a.modelView[14], b.modelView[14]) })
	p.lister.run(f, p.shown, lighting)
	if usesKernels(f) {
		for _, l := range p.lister.lists {
			p.binner.run(f, l)
		}
	}
}

// usesKernels follows the choice for small triangles.
func usesKernels(f *frame.Frame) bool { return f.Settings.KernelEdge > 0 }

// takeStep reports that a system is still to be stepped in this frame, and counts it as done.
func (p *Pass) takeStep(f *frame.Frame, s *particles.System) bool {
	isDue := f.View.ParticleStep > 0 && !p.stepped[s]
	p.stepped[s] = true
	return isDue
}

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

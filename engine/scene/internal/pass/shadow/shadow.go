// Package shadow is the pass that draws the sun's cascaded shadow maps, and the lamps' atlas.
package shadow

import (
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/engine/scene/internal/pass/raster"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/render/lit"
)

// A Pass culls for the maps, and draws them.
type Pass struct {
	culling   *cull.Pass
	kernels   *raster.Pass
	materials *material.Binder

	sun         mapsCache
	mergeKernel *compute.Kernel[mergeInputs]
	// none stands in while nothing casts a shadow, and noDepths for the hardware's part of some maps.
	none, noDepths gpu.Image

	fitKernel *compute.Kernel[fitInputs]
	cascades  gpu.Buffer[shading.Cascade]
	depths    gpu.Buffer[Depths]
	reaches   frame.PerView[gpu.Buffer[reach]]

	lamps lampAtlas
}

// New takes the passes that it draws with. Kernels is nil if the hardware does all.
func New(b *frame.Builder, culling *cull.Pass, kernels *raster.Pass, materials *material.Binder) *Pass {
	p := &Pass{
		culling:   culling,
		kernels:   kernels,
		materials: materials,
		none:      b.Image(gpu.ImageConfig{Name: "no shadow maps", Width: 1, Height: 1, Format: gpu.Depth32F}),
		fitKernel: frame.NewKernel(b, fitCascades),
		cascades:  frame.NewBuffer[shading.Cascade](b, "cascades", shading.Cascades),
		depths:    frame.NewBuffer[Depths](b, "depths in view", 1),
		lamps:     newLampAtlas(b),
	}
	if kernels != nil {
		p.noDepths = b.Image(gpu.ImageConfig{Name: "no depths", Width: 1, Height: 1, Format: gpu.R32F})
		p.mergeKernel = frame.NewKernel(b, mergeDepths)
		p.lamps.clearKernel = frame.NewKernel(b, clearTiles)
		p.lamps.mergeKernel = frame.NewKernel(b, mergeTiles)
	}
	return p
}

// Cascades returns the buffer that Sun fills in.
func (p *Pass) Cascades() gpu.Buffer[shading.Cascade] { return p.cascades }

// Depths returns an empty record, which an earlier pass can fill in for Sun to fit its cascades to.
func (p *Pass) Depths(f *frame.Frame) gpu.Buffer[Depths] {
	f.Commands.BeginGroup("probes")
	defer f.Commands.EndGroup()
	gpu.Clear(f.Commands, p.depths)
	return p.depths
}

func (p *Pass) fit(f *frame.Frame, casts bool) {
	f.Commands.BeginGroup("cull")
	defer f.Commands.EndGroup()
	if !casts {
		gpu.Clear(f.Commands, p.cascades)
		return
	}
	kept := p.reaches.Get(f, func(b *frame.Builder) gpu.Buffer[reach] { return frame.NewBuffer[reach](b, "reach of the cascades", 1) })
	if kept == nil {
		return
	}
	camera, distance := &f.View.Camera, f.View.Look.ShadowDistance
	p.fitKernel.Dispatch(f.Commands, 1, fitInputs{
		frame:      f.Constants,
		eye:        camera.Position,
		distance:   distance,
		fitsDepths: f.Settings.Bounces && distance == lit.AutoShadowDistance,
		isCut:      f.IsCut,
		depths:     p.depths,
		reach:      *kept,
		cascades:   p.cascades,
	})
}

// Release frees the maps, until the next frame.
func (p *Pass) Release() {
	p.sun.clear()
	p.lamps.atlases.clear()
}

// Sun returns its maps, as the quarters of one image.
func (p *Pass) Sun(f *frame.Frame, s raster.Scene) gpu.Image {
	uses := s.Plan.ShadowRasterizers()
	hasCasters := f.View.HasSunShadows() && uses != batch.Rasterizers{}
	p.fit(f, hasCasters)
	if !hasCasters {
		p.sun.skipAllBut(batch.Rasterizers{})
		return p.none
	}
	side := 2 * f.Settings.ShadowSize
	m := p.sun.get(f, uses, "shadow maps", side, side)
	if f.Failed() {
		return p.none
	}
	lists := p.culling.CullSun(f, p.cascades)
	f.Commands.BeginGroup("shadows")
	defer f.Commands.EndGroup()
	if m.usesHardware() {
		pass := render.Begin(f.Commands, gpu.Image{}, render.PassConfig{Name: "shadows", Depth: m.byHardware})
		p.drawCasters(f, pass, s.Plan, frame.SunViews, &lists)
		pass.End()
	}
	if m.usesKernel() {
		gpu.Clear(f.Commands, m.byKernel)
		p.kernels.DrawSun(f, s, &lists, p.cascades, m.byKernel)
		p.mergeKernel.Dispatch2D(f.Commands, side, (side+mergedRows-1)/mergedRows, m.mergeInputs(p.noDepths))
	}
	return m.sampled
}

func (p *Pass) drawCasters(f *frame.Frame, pass render.Pass, plan batch.Plan, view frame.Views, lists *cull.Lists) {
	for b := range plan.Shown() {
		if b.CastsShadow && b.Rasterizers.Hardware {
			p.materials.DrawCulled(f, pass, b, stageFor(b), view, lists)
		}
	}
}

// stageFor leaves out the fragment function where that cannot change the shadow.
func stageFor(b *batch.Batch) shading.Stage {
	if b.Traits.Wrappable && !b.Discards() {
		return shading.DrawDepth
	}
	return shading.DrawColor
}

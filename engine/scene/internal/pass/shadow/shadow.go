// Package shadow is the pass that draws the sun's cascaded shadow maps, and the lamps' atlas.
package shadow

import (
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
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

// A Pass culls and draws each cascade in turn.
type Pass struct {
	culling   *cull.Pass
	kernels   *raster.Pass
	materials *material.Binder

	// maps is keyed by their size, and none stands in while nothing casts a shadow.
	maps frame.Cache[int, gpu.Image]
	none gpu.Image
	// kernelDepths is where the kernel rasteriser draws a cascade, since no kernel can store to a depth image.
	kernelDepths buffer.Growing[uint32]

	fitKernel *compute.Kernel[fitInputs]
	cascades  gpu.Buffer[shading.Cascade]
	depths    gpu.Buffer[Depths]
	reaches   frame.PerView[gpu.Buffer[reach]]

	lamps lampAtlas
}

// New takes the passes that it draws with. Kernels is nil if the hardware does all.
func New(b *frame.Builder, culling *cull.Pass, kernels *raster.Pass, materials *material.Binder) *Pass {
	return &Pass{
		culling:   culling,
		kernels:   kernels,
		materials: materials,
		none:      newMaps(b, 1),
		fitKernel: frame.NewKernel(b, fitCascades),
		cascades:  frame.NewBuffer[shading.Cascade](b, "cascades", shading.Cascades),
		depths:    frame.NewBuffer[Depths](b, "depths in view", 1),
		lamps:     newLampAtlas(b),
	}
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

func newMaps(b *frame.Builder, size int) gpu.Image {
	return b.Image(gpu.ImageConfig{Name: "shadow maps", Width: size, Height: size, Layers: shading.Cascades, Format: gpu.Depth32F})
}

// Release frees the maps, until the next frame.
func (p *Pass) Release() {
	p.maps.Clear()
	p.lamps.images.Clear()
	p.kernelDepths.Trim(0)
}

// Sun returns its maps, as the layers of one image.
func (p *Pass) Sun(f *frame.Frame, s raster.Scene) gpu.Image {
	var hasCasters, usesKernel bool
	for i := range s.Plan.Batches {
		b := &s.Plan.Batches[i]
		hasCasters = hasCasters || b.CastsShadow
		usesKernel = usesKernel || b.CastsShadow && b.KernelRaster
	}
	hasCasters = hasCasters && f.View.HasSunShadows()
	p.fit(f, hasCasters)
	if !hasCasters {
		return p.none
	}
	size := f.Settings.ShadowSize
	maps := p.maps.Get(f, size, func(b *frame.Builder) gpu.Image { return newMaps(b, size) })
	if usesKernel {
		p.kernelDepths.Reserve(f.Recorder, size*size)
	}
	if f.Failed() {
		return p.none
	}

	for cascade := range shading.Cascades {
		view, layer := 1+cascade, maps.Layer(cascade)
		ref := shading.CascadeRef{All: p.cascades, Index: cascade}
		lists := p.culling.CullCascade(f, ref)
		f.Commands.BeginGroup("shadows")
		if usesKernel {
			gpu.Clear(f.Commands, p.kernelDepths.Buffer)
			p.kernels.DrawDepths(f, s, &lists, ref, p.kernelDepths.Buffer)
			f.CopyToDepth(layer, p.kernelDepths.Buffer)
		}
		pass := render.Begin(f.Commands, gpu.Image{}, render.PassConfig{Name: "shadows", Depth: layer, KeepDepth: usesKernel})
		p.drawCasters(f, pass, s.Plan, view, &lists)
		pass.End()
		f.Commands.EndGroup()
	}
	return *maps
}

func (p *Pass) drawCasters(f *frame.Frame, pass render.Pass, plan batch.Plan, view int, lists *cull.Lists) {
	for i := range plan.Batches {
		if b := &plan.Batches[i]; b.CastsShadow {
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

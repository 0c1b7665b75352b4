// Package forward is the pass that draws over the opaque picture with ordinary pipelines: batches that
// no kernel can shade, the program's own draws, blended objects and debug lines.
package forward

import (
	"embed"
	"image"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/lines"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/engine/scene/internal/pass/particle"
	"github.com/scoria/scoria/engine/scene/internal/pass/raster"
	"github.com/scoria/scoria/engine/scene/internal/pass/sky"
	"github.com/scoria/scoria/engine/scene/internal/pass/visibility"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass also calls the hooks that come before the blended objects.
type Pass struct {
	materials   *material.Binder
	sky         *sky.Pass
	lines       lines.Pass
	blended     blendedList
	interleaver interleaver
	particles   *particle.Pass
}

// New compiles the pass.
func New(b *frame.Builder, materials *material.Binder, particles *particle.Pass) *Pass {
	return &Pass{materials: materials, particles: particles, sky: sky.New(b), blended: blendedList{depthKernel: frame.NewKernel(b, keyInstances)}}
}

// Run leaves the picture in the targets' Light, and its depth in the frame's Depth if that is needed.
// Shaded has the opaque picture, or is nil if that is in the attachments, still without its sky.
// It also draws the particles' sprites that blended objects cover, and returns those objects' depths if there are any.
func (p *Pass) Run(f *frame.Frame, s raster.Scene, phases []cull.Lists, shaded *visibility.Pass) (spritesDrawnTo gpu.Image) {
	f.Commands.BeginGroup("blended")
	blendedArea := p.blended.sort(f, s)
	p.lines.Upload(f)
	f.Commands.EndGroup()

	hooks := &f.View.Hooks
	addsOpaque := shaded == nil || hooks.Draw != nil || s.Plan.ShownRasterizers(batch.Forward).Hardware
	needsBackdrop := hasGlass(p.blended.draws)
	area := areaToDraw(f, blendedArea, addsOpaque)
	if area.Empty() {
		f.CallHook(hooks.AfterOpaque)
		return spritesDrawnTo
	}

	p.completeOpaque(f, area, s.Plan, phases, shaded)
	if addsOpaque && f.NeedsDepth() {
		f.ResolveDepth()
	}
	if addsOpaque && (hooks.AfterOpaque != nil || needsBackdrop) {
		resolve(f, area, shaded)
	}
	f.CallHook(hooks.AfterOpaque)
	interleaves := p.particles.HasSprites() && !blendedArea.Empty()
	p.interleaver.layers = p.interleaver.layers[:0]
	if interleaves {
		p.interleaver.drawDepths(f, &p.blended, p.materials)
	}
	if needsBackdrop {
		p.materials.Lighting().Backdrop = p.backdrop(f)
	}

	if interleaves {
		spritesDrawnTo = p.interleaver.draw(f, &p.blended, p.materials, p.particles)
	}
	pass := begin(f, area)
	if !interleaves {
		p.blended.draw(f, pass, p.blended.draws, p.materials)
	}
	p.lines.Draw(f, pass)
	pass.End()
	resolve(f, area, shaded)
	return spritesDrawnTo
}

// Release frees what depends on the picture's size, until the next frame.
func (p *Pass) Release() { p.interleaver.images.Clear() }

// areaToDraw is as small as it can be, since taking kernels' results into the attachments costs a fragment for each sample.
func areaToDraw(f *frame.Frame, blended image.Rectangle, addsOpaque bool) image.Rectangle {
	canResolvePart := f.Targets.Samples > 1
	if addsOpaque || len(f.World.Lines) > 0 || !canResolvePart && !blended.Empty() {
		return f.Targets.Bounds()
	}
	return blended
}

// completeOpaque leaves the whole opaque picture in an area of the attachments.
func (p *Pass) completeOpaque(f *frame.Frame, area image.Rectangle, plan batch.Plan, phases []cull.Lists, shaded *visibility.Pass) {
	f.Targets.RequireAttachments(f)
	pass := begin(f, area)
	defer pass.End()
	if shaded != nil {
		shaded.Load(f, pass)
	} else {
		p.sky.Draw(f, pass)
	}
	p.drawOpaque(f, pass, plan, phases)
	if draw := f.View.Hooks.Draw; draw != nil && !f.Failed() {
		draw(pass, f.Stage())
	}
}

func (p *Pass) backdrop(f *frame.Frame) gpu.Image {
	f.Commands.BeginGroup("blended")
	defer f.Commands.EndGroup()
	t := f.Targets
	config := t.Pixels("backdrop", shading.LightFormat)
	config.Mips = gpu.AllMips
	t.Require(f, &t.Backdrop, config)
	if !f.Failed() {
		gpu.CopyImage(f.Commands, t.Backdrop.Mip(0), t.Light)
		p.particles.Draw(f, t.Backdrop.Mip(0), p.interleaver.behindGlass())
		compute.GenerateMips(f.Commands, t.Backdrop, compute.AverageChannels)
	}
	return t.Backdrop
}

func begin(f *frame.Frame, area image.Rectangle) render.Pass {
	t := f.Targets
	pass := render.Begin(f.Commands, t.ColorAttachment, render.PassConfig{Name: "blended", Keep: true, Depth: t.DepthAttachment, KeepDepth: true})
	pass.SetClip(area)
	return pass
}

func resolve(f *frame.Frame, area image.Rectangle, shaded *visibility.Pass) {
	if area == f.Targets.Bounds() {
		f.ResolveColor(f.Targets.Light, f.Targets.ColorAttachment)
	} else {
		shaded.ResolveArea(f, area)
	}
}

func (p *Pass) drawOpaque(f *frame.Frame, pass render.Pass, plan batch.Plan, phases []cull.Lists) {
	for b := range plan.Shown() {
		if b.Route != batch.Forward {
			continue
		}
		for phase := range phases {
			p.materials.DrawCulled(f, pass, b, shading.DrawColor, frame.CameraView, &phases[phase])
		}
	}
}

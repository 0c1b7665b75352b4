package particle

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// A Slab is what lies between two images of depths, in a part of the picture. Either image may be zero, for no bound.
type Slab struct {
	Far, Near gpu.Image
	Area      image.Rectangle
}

// A drawer has the shaders that draw a list.
type drawer struct {
	isSoftware bool
	kernels    variants[*compute.Kernel[blendInputs]]
	pipelines  variants[*render.Pipeline[rasterInputs]]
	layer      lazy[*render.Pipeline[layerInputs]]
}

var premultiplied = render.PipelineConfig{Blend: render.Premultiplied}

// HasSprites reports that the frame may have any to draw.
func (p *Pass) HasSprites() bool { return len(p.lister.lists) > 0 }

// Draw blends a slab's sprites over an image with one sample a pixel.
func (p *Pass) Draw(f *frame.Frame, target gpu.Image, slab Slab) {
	if f.Failed() || !p.HasSprites() || slab.Area.Empty() {
		return
	}
	f.Commands.BeginGroup("blend billboards")
	defer f.Commands.EndGroup()
	for _, l := range p.lister.lists {
		if usesKernels(f) {
			p.drawer.blend(f, l, p.shadeInputs(f, l, slab), target, slab.Area)
		} else {
			p.drawer.rasterize(f, l, p.shadeInputs(f, l, slab), target, slab.Area)
		}
	}
}

// DrawThrough is Draw for a multisampled target. It needs a scratch image with one sample a pixel.
func (p *Pass) DrawThrough(f *frame.Frame, target, scratch gpu.Image, slab Slab) {
	pipeline, ok := p.drawer.layer.get(f, func(b *frame.Builder) *render.Pipeline[layerInputs] {
		return frame.NewPipeline(b, shaders.Stages(layerVertex, layerFragment), premultiplied)
	})
	if !ok {
		return
	}
	f.Commands.BeginGroup("blend billboards")
	defer f.Commands.EndGroup()
	gpu.ClearImage(f.Commands, scratch, mgl32.Vec4{})
	p.Draw(f, scratch, slab)
	pass := render.Begin(f.Commands, target, render.PassConfig{Keep: true})
	pass.SetClip(slab.Area)
	pipeline.Draw(pass, 3, layerInputs{layer: scratch})
	pass.End()
}

// variantFor returns the shader that draws a list. So that a game need not wait for one with each new texture, it can sample
// as many as any list has. Only a software driver gets an exact fit, since it pays for branches that it does not take.
func (d *drawer) variantFor(f *frame.Frame, l *list) variant {
	v := variant{textures: maxTextures, lit: l.isLit, softShadows: l.isLit && !f.Settings.HardShadows, ribbons: l.hasRibbons}
	if d.isSoftware {
		v.textures = l.textures.count
	}
	return v
}

func (p *Pass) shadeInputs(f *frame.Frame, l *list, slab Slab) shadeInputs {
	m := projectionOf(f)
	in := shadeInputs{
		spriteList: l.spriteList(f),
		lighting:   p.lighting(),
		styles:     p.lister.styles.Buffer,
		depthTerms: mgl32.Vec4{m[10], m[11], m[14], m[15]},
		opaque:     f.Depth,
		far:        cmp.Or(slab.Far, f.Depth),
		near:       cmp.Or(slab.Near, f.Depth),
		hasNear:    slab.Near != gpu.Image{},
	}
	for i, texture := range l.textures.images {
		in.textures[i] = cmp.Or(texture, p.materials.White)
	}
	return in
}

func (d *drawer) blend(f *frame.Frame, l *list, in shadeInputs, target gpu.Image, area image.Rectangle) {
	kernel, ok := kernelFor(f, &d.kernels, d.variantFor(f, l), blendTiles)
	if !ok {
		return
	}
	first := area.Min.Div(tileSide)
	job := blendInputs{
		shadeInputs:  in,
		runs:         l.bins.runs.Buffer,
		entryBins:    l.bins.entryBins.Buffer,
		partials:     l.bins.partials.Buffer,
		blendsRuns:   true,
		binStarts:    l.bins.binStarts.Buffer,
		entrySprites: l.bins.entrySprites.Buffer,
		columns:      int32(tilesIn(f.Targets.Width)),
		firstColumn:  int32(first.X),
		firstRow:     int32(first.Y),
		target:       target,
	}
	kernel.DispatchIndirect(f.Commands, l.bins.runGroups.Buffer, job)
	job.blendsRuns = false
	kernel.DispatchGroups(f.Commands, tilesIn(area.Max.X)-first.X, tilesIn(area.Max.Y)-first.Y, 1, job)
}

func (d *drawer) rasterize(f *frame.Frame, l *list, in shadeInputs, target gpu.Image, area image.Rectangle) {
	v := d.variantFor(f, l)
	pipeline, ok := d.pipelines.get(f, v, func(b *frame.Builder) *render.Pipeline[rasterInputs] {
		return frame.NewPipeline(b, shaders.Stages(spriteVertex, spriteFragment).With(v.constants()...), premultiplied)
	})
	if !ok {
		return
	}
	pass := render.Begin(f.Commands, target, render.PassConfig{Keep: true})
	pass.SetClip(area)
	pipeline.DrawIndirect(pass, l.drawArgs.Buffer, rasterInputs{shadeInputs: in, order: l.order.Buffer})
	pass.End()
}

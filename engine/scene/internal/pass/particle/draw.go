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

// A variant says what a shader that colours sprites can do.
type variant struct{ textures int }

func (v variant) constants() []shaders.Constant {
	return []shaders.Constant{shaders.Const("textureCount", v.textures)}
}

// drawers are the shaders that draw a list.
type drawers struct {
	byVariant map[variant]*drawer
	layer     lazy[*render.Pipeline[layerInputs]]
}

type drawer struct {
	kernel   lazy[*compute.Kernel[blendInputs]]
	pipeline lazy[*render.Pipeline[rasterInputs]]
}

func (d *drawers) get(v variant) *drawer {
	if d.byVariant == nil {
		d.byVariant = map[variant]*drawer{}
	}
	if d.byVariant[v] == nil {
		d.byVariant[v] = new(drawer)
	}
	return d.byVariant[v]
}

var premultiplied = render.PipelineConfig{Blend: render.Premultiplied}

// HasSprites reports that the frame may have any to draw.
func (p *Pass) HasSprites() bool { return len(p.lister.lists) > 0 }

// Draw blends a slab's sprites over an image with one sample a pixel.
func (p *Pass) Draw(f *frame.Frame, target gpu.Image, slab Slab) {
	if f.Failed() || !p.HasSprites() {
		return
	}
	f.Commands.BeginGroup("blend billboards")
	defer f.Commands.EndGroup()
	for _, l := range p.lister.lists {
		v, in := variantFor(f, l), p.shadeInputs(f, l, slab)
		if usesKernels(f) {
			p.drawers.get(v).blend(f, v, l, in, target, slab.Area)
		} else {
			p.drawers.get(v).rasterize(f, v, l, in, target, slab.Area)
		}
	}
}

var General bool

func variantFor(f *frame.Frame, l *list) variant {
	if General {
		return variant{textures: maxTextures}
	}
	return variant{textures: l.textures.count}
}

func (p *Pass) shadeInputs(f *frame.Frame, l *list, slab Slab) shadeInputs {
	m := projectionOf(f)
	in := shadeInputs{
		sprites:    l.sprites.Buffer,
		styles:     p.lister.styles.Buffer,
		depthTerms: mgl32.Vec4{m[10], m[11], m[14], m[15]},
		resolution: f.Constants.Resolution,
		opaque:     f.Depth,
		far:        cmp.Or(slab.Far, f.Depth),
		near:       cmp.Or(slab.Near, f.Depth),
		hasNear:    slab.Near != gpu.Image{},
	}
	for i, texture := range l.textures.images {
		in.textures[i] = cmp.Or(texture, p.lister.white)
	}
	return in
}

func (d *drawer) blend(f *frame.Frame, v variant, l *list, in shadeInputs, target gpu.Image, area image.Rectangle) {
	kernel, ok := d.kernel.get(f, func(b *frame.Builder) *compute.Kernel[blendInputs] {
		return frame.NewKernel(b, blendTiles, v.constants()...)
	})
	if !ok {
		return
	}
	first := area.Min.Div(tileSide)
	(*kernel).DispatchGroups(f.Commands, tilesIn(area.Max.X)-first.X, tilesIn(area.Max.Y)-first.Y, 1, blendInputs{
		shadeInputs:  in,
		census:       l.bins.census.Buffer,
		binStarts:    l.bins.binStarts.Buffer,
		entrySprites: l.bins.entrySprites.Buffer,
		columns:      int32(tilesIn(f.Targets.Width)),
		firstColumn:  int32(first.X),
		firstRow:     int32(first.Y),
		target:       target,
	})
}

func (d *drawer) rasterize(f *frame.Frame, v variant, l *list, in shadeInputs, target gpu.Image, area image.Rectangle) {
	pipeline, ok := d.pipeline.get(f, func(b *frame.Builder) *render.Pipeline[rasterInputs] {
		return frame.NewPipeline(b, shaders.Stages(spriteVertex, spriteFragment).With(v.constants()...), premultiplied)
	})
	if !ok {
		return
	}
	pass := render.Begin(f.Commands, target, render.PassConfig{Keep: true})
	pass.SetClip(area)
	(*pipeline).DrawIndirect(pass, l.drawArgs.Buffer, rasterInputs{shadeInputs: in, order: l.order.Buffer})
	pass.End()
}

package forward

import (
	"image"
	"slices"

	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/engine/scene/internal/pass/particle"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
)

// maxLayers bounds the passes over the sprites. The farthest layer takes all the objects that are left.
const maxLayers = 4

// A layer is a run of blended draws that do not overlap in the picture. Before it
// are drawn the sprites that it covers, pixel by pixel, and that no earlier layer did.
type layer struct {
	draws []blendedDraw
	area  image.Rectangle
	// depths has the nearest of this layer and those before it.
	depths gpu.Image
}

// An interleaver puts particles' sprites in their order among the blended objects.
type interleaver struct {
	// layers has the farthest first, and none if there are no sprites.
	layers []layer
	images frame.PerSize[layerImages]
}

type layerImages struct {
	depths [maxLayers]gpu.Image
	// sprites has those of one layer, on their way to a multisampled attachment.
	sprites gpu.Image
}

// split takes draws from back to front.
func (v *interleaver) split(draws []blendedDraw) {
	end := len(draws)
	var area image.Rectangle
	for i, draw := range slices.Backward(draws) {
		if draw.area.Overlaps(area) && len(v.layers) < maxLayers-1 {
			v.layers = append(v.layers, layer{draws: draws[i+1 : end], area: area})
			end = i + 1
			area = image.Rectangle{}
		}
		area = area.Union(draw.area)
	}
	if end > 0 {
		v.layers = append(v.layers, layer{draws: draws[:end], area: area})
	}
	slices.Reverse(v.layers)
}

func (v *interleaver) imagesFor(f *frame.Frame) *layerImages {
	return v.images.Get(f, f.Targets.Size, func(b *frame.Builder) (made layerImages) {
		for i := range made.depths {
			made.depths[i] = b.Image(f.Targets.Pixels("depths of blended objects", gpu.Depth32F))
		}
		if f.Targets.Samples > 1 {
			made.sprites = b.Image(f.Targets.Pixels("sprites behind blended objects", f.Targets.Light.Format()))
		}
		return made
	})
}

// drawDepths splits the list into layers, and draws the depths of each.
func (v *interleaver) drawDepths(f *frame.Frame, list *blendedList, materials *material.Binder) {
	images := v.imagesFor(f)
	if images == nil {
		return
	}
	f.Commands.BeginGroup("blended")
	defer f.Commands.EndGroup()
	v.split(list.draws)
	for i := range v.layers {
		l := &v.layers[i]
		l.depths = images.depths[i]
		if i > 0 {
			gpu.CopyImage(f.Commands, l.depths, images.depths[i-1])
		}
		pass := render.Begin(f.Commands, gpu.Image{}, render.PassConfig{Depth: l.depths, KeepDepth: i > 0})
		list.drawDepths(f, pass, l.draws, materials)
		pass.End()
	}
}

// behindGlass returns the slab of sprites that belong in the backdrop, since glass replaces what has been drawn behind it.
func (v *interleaver) behindGlass() (slab particle.Slab) {
	for _, l := range v.layers {
		if hasGlass(l.draws) {
			slab.Near = l.depths
			slab.Area = slab.Area.Union(l.area)
		}
	}
	return slab
}

// draw returns the depths in front of which the sprites are still to be drawn.
func (v *interleaver) draw(f *frame.Frame, list *blendedList, materials *material.Binder, sprites *particle.Pass) (drawnTo gpu.Image) {
	images := v.imagesFor(f)
	if images == nil {
		return drawnTo
	}
	for _, l := range v.layers {
		if l.area.Empty() {
			continue
		}
		slab := particle.Slab{Far: drawnTo, Near: l.depths, Area: l.area}
		if f.Targets.Samples > 1 {
			sprites.DrawThrough(f, f.Targets.ColorAttachment, images.sprites, slab)
		} else {
			sprites.Draw(f, f.Targets.ColorAttachment, slab)
		}
		pass := begin(f, l.area)
		list.draw(f, pass, l.draws, materials)
		pass.End()
		drawnTo = l.depths
	}
	return drawnTo
}

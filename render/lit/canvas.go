package lit

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
)

// A canvas is the images for pictures of one size.
type canvas struct {
	width, height int
	light, depth  gpu.Image
	// These two are zero without MSAA.
	sampledLight, sampledDepth gpu.Image
	halved, gathered           gpu.Image
	// idle counts the frames drawn at other sizes since this one was used.
	idle int
}

// A renderer keeps a few sizes, for a screen and some textures. Resizing a window passes through many.
const (
	mostCanvases = 4
	longestIdle  = 120
)

func (r *Renderer) canvasFor(width, height int) (found *canvas) {
	kept := r.canvases[:0]
	for i, cv := range r.canvases {
		switch cv.idle++; {
		case cv.width == width && cv.height == height:
			found = cv
		case cv.idle > longestIdle || i >= mostCanvases:
			cv.close()
		default:
			kept = append(kept, cv)
		}
	}
	if r.canvases = kept; found == nil {
		found = r.newCanvas(width, height)
	}
	if found == nil && len(kept) > 0 { // the other sizes may be what leaves no room
		for _, cv := range kept {
			cv.close()
		}
		r.canvases, r.err = kept[:0], nil
		found = r.newCanvas(width, height)
	}
	if found != nil {
		found.idle, r.canvases = 0, slices.Insert(r.canvases, 0, found)
	}
	return found
}

func (r *Renderer) newCanvas(width, height int) *canvas {
	image := func(config gpu.ImageConfig) gpu.Image {
		config.Width, config.Height, config.Sampler = cmp.Or(config.Width, width), cmp.Or(config.Height, height), clamped
		m, err := gpu.NewImage(r.device, config)
		r.err = cmp.Or(r.err, err)
		return m
	}
	cv := &canvas{width: width, height: height}
	cv.light, cv.depth = image(gpu.ImageConfig{Name: "light", Format: gpu.RGBA16F}), image(gpu.ImageConfig{Name: "depth", Format: gpu.Depth32F})
	if n := r.config.Samples; n != 1 {
		cv.sampledLight = image(gpu.ImageConfig{Name: "light's samples", Format: gpu.RGBA16F, Samples: n})
		cv.sampledDepth = image(gpu.ImageConfig{Name: "depth's samples", Format: gpu.Depth32F, Samples: n})
	}
	// The last level is about a dozen texels high, so that bloom looks the same at any size.
	bloom := gpu.ImageConfig{Name: "bloom", Width: max(width/2, 1), Height: max(height/2, 1), Format: gpu.RGBA16F, Mips: max(bits.Len(uint(height))-4, 1)}
	if cv.halved, cv.gathered = image(bloom), image(bloom); r.err != nil {
		cv.close()
		return nil
	}
	return cv
}

func (cv *canvas) close() {
	closeAll(cv.light, cv.depth, cv.sampledLight, cv.sampledDepth, cv.halved, cv.gathered)
}

func (cv *canvas) pass(needsDepth bool) (gpu.Image, render.PassConfig) {
	if cv.sampledLight.Mips() == 0 {
		return cv.light, render.PassConfig{Name: "light", Depth: cv.depth}
	}
	config := render.PassConfig{Name: "light", Resolve: cv.light, Depth: cv.sampledDepth}
	if needsDepth {
		config.ResolveDepth = cv.depth
	}
	return cv.sampledLight, config
}

// develop takes the canvas's light through bloom and tone mapping to the target.
func (r *Renderer) develop(c *gpu.Commands, look *Look, cv *canvas, target gpu.Image) {
	bloom := cv.light
	if look.Bloom > 0 {
		c.BeginGroup("bloom")
		levels := cv.halved.Mips()
		for level := range levels {
			width, height := cv.halved.Mip(level).Size()
			r.halve.Dispatch2D(c, width, height, blooming{from: bloom, to: cv.halved.Mip(level)})
			bloom = cv.halved.Mip(level)
		}
		for level := levels - 2; level >= 0; level-- {
			width, height := cv.halved.Mip(level).Size()
			below := float32(levels - 1 - level) // so that every level ends up with the same share
			r.gather.Dispatch2D(c, width, height, blooming{cv.halved.Mip(level), bloom, cv.gathered.Mip(level), below / (below + 1)})
			bloom = cv.gathered.Mip(level)
		}
		c.EndGroup()
	}
	width, height := target.Size()
	r.finish.Dispatch2D(c, width, height, finishing{cv.light, bloom, target, look.Bloom, look.Exposure, !look.NoToneMapping})
}

package renderer

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
)

// renderTargets is the images for pictures of one size.
type renderTargets struct {
	width, height int
	color, depth  gpu.Image
	// These two are zero without MSAA.
	msaaColor, msaaDepth gpu.Image
	bloomDown, bloomUp   gpu.Image
	// idleFrames counts those drawn at other sizes since this one was used.
	idleFrames int
}

// A renderer keeps a few sizes, for a screen and some textures. Resizing a window passes through many.
const (
	maxTargetSizes = 4
	maxIdleFrames  = 120
)

// targetsFor returns those of a size, and frees the least recently used.
func (r *Renderer) targetsFor(width, height int) (found *renderTargets, err error) {
	others := r.targets[:0]
	for i, t := range r.targets {
		t.idleFrames++
		switch {
		case t.width == width && t.height == height:
			found = t
		case t.idleFrames > maxIdleFrames || i >= maxTargetSizes:
			t.close()
		default:
			others = append(others, t)
		}
	}
	r.targets = others
	if found == nil {
		found, err = r.newTargets(width, height)
	}
	if err != nil && len(others) > 0 { // the other sizes may be what uses up the memory
		for _, t := range others {
			t.close()
		}
		r.targets = others[:0]
		found, err = r.newTargets(width, height)
	}
	if err != nil {
		return nil, err
	}
	found.idleFrames = 0
	r.targets = slices.Insert(r.targets, 0, found)
	return found, nil
}

func (r *Renderer) newTargets(width, height int) (*renderTargets, error) {
	var firstErr error
	newImage := func(config gpu.ImageConfig) gpu.Image {
		config.Width = cmp.Or(config.Width, width)
		config.Height = cmp.Or(config.Height, height)
		config.Sampler = clampSampler
		image, err := gpu.NewImage(r.device, config)
		firstErr = cmp.Or(firstErr, err)
		return image
	}
	t := &renderTargets{width: width, height: height}
	t.color = newImage(gpu.ImageConfig{Name: "HDR colour", Format: gpu.RGBA16F})
	t.depth = newImage(gpu.ImageConfig{Name: "depth", Format: gpu.Depth32F})
	if samples := r.config.Samples; samples != 1 {
		t.msaaColor = newImage(gpu.ImageConfig{Name: "MSAA colour", Format: gpu.RGBA16F, Samples: samples})
		t.msaaDepth = newImage(gpu.ImageConfig{Name: "MSAA depth", Format: gpu.Depth32F, Samples: samples})
	}
	bloom := gpu.ImageConfig{
		Name:   "bloom",
		Width:  max(width/2, 1),
		Height: max(height/2, 1),
		Format: gpu.RGBA16F,
		// The last level is about a dozen texels high, so that bloom looks the same at any size.
		Mips: max(bits.Len(uint(height))-4, 1),
	}
	t.bloomDown = newImage(bloom)
	t.bloomUp = newImage(bloom)
	if firstErr != nil {
		t.close()
		return nil, firstErr
	}
	return t, nil
}

func (t *renderTargets) close() {
	closeAll(t.color, t.depth, t.msaaColor, t.msaaDepth, t.bloomDown, t.bloomUp)
}

// colorPass returns the attachment and the config of the main pass. With MSAA, depth is resolved only if something reads it.
func (t *renderTargets) colorPass(readsDepth bool) (gpu.Image, render.PassConfig) {
	if t.msaaColor.Mips() == 0 {
		return t.color, render.PassConfig{Name: "light", Depth: t.depth}
	}
	config := render.PassConfig{Name: "light", Resolve: t.color, Depth: t.msaaDepth}
	if readsDepth {
		config.ResolveDepth = t.depth
	}
	return t.msaaColor, config
}

package shadow

import (
	"cmp"

	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
)

// maps is the memory of some shadow maps. No kernel can store to a depth image, so where the kernel rasteriser
// draws, each rasteriser has a target of its own, and the two are merged. That of one that does not draw is zero.
type maps struct {
	// sampled is what shaders read.
	sampled    gpu.Image
	byHardware gpu.Image
	byKernel   gpu.Buffer[uint32]
}

func (m *maps) usesHardware() bool { return m.byHardware.Mips() > 0 }
func (m *maps) usesKernel() bool   { return m.byKernel.Len() > 0 }

// A mapsCache keeps each rasteriser's part apart, so that a first cut-out does not replace the kernel's.
type mapsCache struct {
	hardware frame.Cache[gpu.ImageConfig, gpu.Image]
	kernel   frame.Cache[gpu.ImageConfig, maps]
}

// get returns maps for some rasterisers.
func (c *mapsCache) get(f *frame.Frame, uses batch.Rasterizers, name string, width, height int) (m maps) {
	c.skipAllBut(uses)
	config := gpu.ImageConfig{Name: name, Width: width, Height: height, Format: gpu.R32F}
	if uses.Kernel {
		made := c.kernel.Get(f, config, func(b *frame.Builder) maps {
			return maps{sampled: b.Image(config), byKernel: frame.NewBuffer[uint32](b, name, width*height)}
		})
		if made != nil {
			m = *made
		}
	}
	if uses.Hardware {
		config.Format = gpu.Depth32F
		if made := c.hardware.Get(f, config, func(b *frame.Builder) gpu.Image { return b.Image(config) }); made != nil {
			m.byHardware = *made
			m.sampled = cmp.Or(m.sampled, m.byHardware)
		}
	}
	return m
}

// skipAllBut lets the parts of the other rasterisers go in time.
func (c *mapsCache) skipAllBut(uses batch.Rasterizers) {
	if !uses.Kernel {
		c.kernel.Skip()
	}
	if !uses.Hardware {
		c.hardware.Skip()
	}
}

func (c *mapsCache) clear() {
	c.hardware.Clear()
	c.kernel.Clear()
}

// mergeInputs takes an image of one texel, to stand in for the hardware's part.
func (m *maps) mergeInputs(nothing gpu.Image) mergeInputs {
	return mergeInputs{byKernel: m.byKernel, byHardware: cmp.Or(m.byHardware, nothing), merged: m.sampled}
}

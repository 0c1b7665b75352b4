package shadow

import (
	"cmp"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
)

// A mapsConfig describes shadow maps, and says what draws them.
type mapsConfig struct {
	name          string
	width, height int
	batch.Rasterizers
}

// maps is the memory of some. No kernel can store to a depth image, so where the kernel
// rasteriser draws, each rasteriser has a target of its own, and the two are merged.
type maps struct {
	mapsConfig
	// sampled is what shaders read.
	sampled    gpu.Image
	byHardware gpu.Image
	byKernel   gpu.Buffer[uint32]
}

func newMaps(b *frame.Builder, config mapsConfig) maps {
	m := maps{mapsConfig: config}
	depth := gpu.ImageConfig{Name: config.name, Width: config.width, Height: config.height, Format: gpu.Depth32F}
	sampled := depth
	if config.Kernel {
		sampled.Format = gpu.R32F
		m.byKernel = frame.NewBuffer[uint32](b, config.name, config.width*config.height)
	}
	if config.Kernel && config.Hardware {
		m.byHardware = b.Image(depth)
	}
	m.sampled = b.Image(sampled)
	return m
}

// attachment returns where the hardware draws.
func (m *maps) attachment() gpu.Image { return cmp.Or(m.byHardware, m.sampled) }

// A merger finishes maps that the kernel rasteriser has drawn in.
type merger struct {
	kernel *compute.Kernel[mergeInputs]
	// nothing stands in for the hardware's part.
	nothing gpu.Image
}

func newMerger(b *frame.Builder) merger {
	return merger{kernel: frame.NewKernel(b, mergeDepths), nothing: b.Image(gpu.ImageConfig{Name: "no depths", Width: 1, Height: 1, Format: gpu.R32F})}
}

func (g merger) merge(f *frame.Frame, m *maps) {
	in := mergeInputs{byKernel: m.byKernel, byHardware: cmp.Or(m.byHardware, g.nothing), merged: m.sampled}
	g.kernel.Dispatch2D(f.Commands, m.width, (m.height+mergedRows-1)/mergedRows, in)
}

func castsShadow(b *batch.Batch) bool { return b.CastsShadow }

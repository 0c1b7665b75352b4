// Package post is the pass that takes the HDR colour through bloom and tone mapping, to the output.
package post

import (
	"embed"
	"math/bits"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass keeps bloom's mip chains for each size of picture.
type Pass struct {
	downsample, upsample *compute.Kernel[bloomInputs]
	toneMap              frame.KernelPair[toneMapInputs]
	chains               frame.Cache[frame.Size, bloomChains]
}

type bloomChains struct{ down, up gpu.Image }

// New compiles the pass.
func New(b *frame.Builder) *Pass {
	return &Pass{
		downsample: frame.NewKernel(b, bloomDownsample),
		upsample:   frame.NewKernel(b, bloomUpsample),
		toneMap:    frame.NewKernelPair(b, toneMap, "upscales"),
	}
}

// Release frees its images, until the next frame.
func (p *Pass) Release() { p.chains.Clear() }

// Run writes the frame's output.
func (p *Pass) Run(f *frame.Frame) {
	look := &f.View.Look
	bloom := f.Targets.Light // which is bound, and not read, without bloom
	if look.Bloom > 0 {
		bloom = p.bloom(f)
	}
	width, height := f.Output.Size()
	p.toneMap.With(f.Settings.Resolution < 1).Dispatch2D(f.Commands, width, height, toneMapInputs{
		color:         f.Targets.Light,
		bloom:         bloom,
		target:        f.Output,
		bloomStrength: look.Bloom,
		exposure:      look.Exposure,
		appliesCurve:  !look.NoToneMapping,
	})
}

func newBloomChains(b *frame.Builder, size frame.Size) bloomChains {
	config := gpu.ImageConfig{
		Name:   "bloom",
		Width:  max(size.Width/2, 1),
		Height: max(size.Height/2, 1),
		Format: gpu.RGBA16F,
		// The last level is about a dozen texels high, so that bloom looks the same at any size.
		Mips: max(bits.Len(uint(size.Height))-4, 1),
	}
	return bloomChains{down: b.Image(config), up: b.Image(config)}
}

// bloom returns the blurred image, at half the size.
func (p *Pass) bloom(f *frame.Frame) gpu.Image {
	chains := p.chains.Get(f, f.Targets.Size, func(b *frame.Builder) bloomChains { return newBloomChains(b, f.Targets.Size) })
	if chains == nil {
		return gpu.Image{}
	}
	c := f.Commands
	c.BeginGroup("bloom")
	defer c.EndGroup()
	levels := chains.down.Mips()
	latest := f.Targets.Light
	for level := range levels {
		target := chains.down.Mip(level)
		width, height := target.Size()
		p.downsample.Dispatch2D(c, width, height, bloomInputs{source: latest, target: target})
		latest = target
	}
	for level := levels - 2; level >= 0; level-- {
		target := chains.up.Mip(level)
		width, height := target.Size()
		smallerLevels := float32(levels - 1 - level)
		p.upsample.Dispatch2D(c, width, height, bloomInputs{
			source:        chains.down.Mip(level),
			smaller:       latest,
			target:        target,
			smallerWeight: smallerLevels / (smallerLevels + 1), // so that every level ends up with the same weight
		})
		latest = target
	}
	return latest
}

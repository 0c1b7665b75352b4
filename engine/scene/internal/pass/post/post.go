// Package post is the pass that takes the HDR colour through bloom and tone mapping, to the output.
package post

import (
	"embed"
	"math"
	"math/bits"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass keeps bloom's mip chains for each size of picture.
type Pass struct {
	downsample, upsample *compute.Kernel[bloomInputs]
	toneMap              frame.KernelPair[toneMapInputs]
	chains               frame.PerSize[bloomChains]

	adapt *compute.Kernel[adaptInputs]
	eyes  frame.PerView[eye]
	// unadapted is bound without eye adaptation.
	unadapted gpu.Buffer[float32]
}

// An eye is how far a view has adapted.
type eye struct {
	stops  gpu.Buffer[float32]
	isOpen bool
	time   float32
}

type bloomChains struct{ down, up gpu.Image }

// New compiles the pass.
func New(b *frame.Builder) *Pass {
	return &Pass{
		downsample: frame.NewKernel(b, bloomDownsample),
		upsample:   frame.NewKernel(b, bloomUpsample),
		toneMap:    frame.NewKernelPair(b, toneMap, "upscales"),
		adapt:      frame.NewKernel(b, adaptEye),
		unadapted:  frame.NewBuffer[float32](b, "no eye adaptation", 1),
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
	adapted := p.adaptEye(f)
	width, height := f.Output.Size()
	p.toneMap.With(f.Settings.Resolution < 1).Dispatch2D(f.Commands, width, height, toneMapInputs{
		color:         f.Targets.Light,
		bloom:         bloom,
		target:        f.Output,
		bloomStrength: look.Bloom,
		exposure:      look.Exposure,
		appliesCurve:  !look.NoToneMapping,
		adapts:        look.EyeAdaptation,
		adapted:       adapted,
	})
}

func (p *Pass) adaptEye(f *frame.Frame) gpu.Buffer[float32] {
	if !f.View.Look.EyeAdaptation {
		return p.unadapted
	}
	e := p.eyes.Get(f, func(b *frame.Builder) eye { return eye{stops: frame.NewBuffer[float32](b, "eye adaptation", 1)} })
	if e == nil {
		return p.unadapted
	}
	seconds := sl.Mod(f.View.Time-e.time, lit.TimePeriod)
	if !e.isOpen || f.Forgets { // it starts adapted
		seconds = math.MaxInt32
	}
	e.isOpen = true
	e.time = f.View.Time
	p.adapt.Dispatch(f.Commands, meterSide, adaptInputs{light: f.Targets.Light, stops: e.stops, seconds: seconds})
	return e.stops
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

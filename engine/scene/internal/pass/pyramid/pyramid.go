// Package pyramid is the pass that builds a depth pyramid (hierarchical Z): a mip chain in which
// each texel has the farthest depth under it, so that a few texels tell whether a whole box is hidden.
package pyramid

import (
	"cmp"
	"embed"
	"math/bits"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass keeps a pyramid for each view from frame to frame.
type Pass struct {
	seed    frame.KernelPair[seedInputs]
	reduce  *compute.Kernel[reduceInputs]
	history frame.PerView[Pyramid]
	// These are bound where a rasteriser has drawn nothing.
	noAttachment gpu.Image
	noSamples    gpu.Buffer[shading.Sample]
}

// New compiles the pass.
func New(b *frame.Builder) *Pass {
	return &Pass{
		seed:         frame.NewKernelPair(b, seedPyramid, "multisampled"),
		reduce:       frame.NewKernel(b, reducePyramid),
		noAttachment: None(b).depths,
		noSamples:    frame.NewBuffer[shading.Sample](b, "no samples", 1),
	}
}

// Release frees the pyramids.
func (p *Pass) Release() { p.history.Clear() }

// Last returns the pyramid that was last built for the frame's view, or nil if the frame fails. A new one hides nothing.
func (p *Pass) Last(f *frame.Frame) *Pyramid {
	size := f.Targets.Size
	// With sides that are powers of two, a shift takes a texel to the one above it.
	side := func(pixels int) int { return 1 << bits.Len(uint((pixels-1)/texelSide)) }
	return p.history.Get(f, func(b *frame.Builder) Pyramid {
		config := gpu.ImageConfig{Name: "depth pyramid", Width: side(size.Width), Height: side(size.Height), Format: gpu.R32F, Mips: gpu.AllMips}
		return Pyramid{depths: b.Image(config)}
	})
}

// A Source is the depths that each rasteriser has drawn. The part of one that has drawn nothing is zero.
type Source struct {
	Attachment gpu.Image
	Samples    gpu.Buffer[shading.Sample]
	Grid       shading.SampleGrid
}

// Rebuild fills a pyramid.
func (p *Pass) Rebuild(f *frame.Frame, pyramid *Pyramid, from Source) {
	f.Commands.BeginGroup("pyramid")
	defer f.Commands.EndGroup()
	pyramid.projection = f.Projection()
	width, height := pyramid.depths.Size()
	p.seed.With(from.Attachment.Mips() > 0 && f.Targets.Samples > 1).Dispatch2D(f.Commands, width, height, seedInputs{
		depth:           cmp.Or(from.Attachment, p.noAttachment),
		width:           f.Targets.Width,
		height:          f.Targets.Height,
		samplesPerPixel: int32(f.Targets.Samples),
		samples:         cmp.Or(from.Samples, p.noSamples),
		hasSamples:      from.Samples.Len() > 0,
		grid:            from.Grid,
		target:          pyramid.depths.Mip(0),
	})
	for level := 1; level < pyramid.depths.Mips(); level++ {
		target := pyramid.depths.Mip(level)
		width, height = target.Size()
		p.reduce.Dispatch2D(f.Commands, width, height, reduceInputs{source: pyramid.depths.Mip(level - 1), target: target})
	}
}

// None returns a pyramid to bind where nothing is tested against it.
func None(b *frame.Builder) Pyramid {
	return Pyramid{depths: b.Image(gpu.ImageConfig{Name: "no depth pyramid", Width: 1, Height: 1, Format: gpu.R32F})}
}

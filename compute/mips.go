package compute

import (
	"github.com/scoria/scoria/compute/internal/mips"
	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/resource"
)

// Reduction is the way that texels combine into a mip level, or a buffer's elements into one.
type Reduction int

const (
	// Average weights colour by alpha, so that transparent texels do not bleed into a cut-out.
	Average Reduction = mips.Average
	// AverageChannels treats each channel alone: for premultiplied colour, or alpha that holds other data.
	AverageChannels Reduction = mips.AverageChannels
	// Min takes each channel's least value among all texels that the smaller one touches.
	Min Reduction = mips.Min
	// Max takes the greatest.
	Max Reduction = mips.Max
	// Sum is for [Reduce] alone, which also takes Min and Max.
	Sum Reduction = Max + 1
)

// GenerateMips records filling an image's levels from its first, in every layer. It works in
// linear colour, weights by area at odd sizes, and does not round between levels. The image is
// 2D, an array or a cube, of SRGB8, RGBA8, RGBA16F, RGBA32F or R32F.
//
// The first use of each format and kind of size builds a kernel, so make it while loading.
func GenerateMips(c *gpu.Commands, m gpu.Image, reduction Reduction) {
	mips.Generate(unwrap.Commands(c), resource.SubresourceOf(m), int(reduction))
}

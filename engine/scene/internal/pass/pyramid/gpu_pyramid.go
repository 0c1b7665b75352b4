package pyramid

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// texelSide is the pixels along a texel of the first level.
const texelSide = 4

// A Pyramid is the depths of a picture, and how that was projected.
type Pyramid struct {
	depths     sl.Image
	projection shading.Projection
}

// Hides reports that all of a sphere that lies within the picture is behind what was drawn there.
func (p Pyramid) Hides(sphere mgl32.Vec4) bool {
	footprint := p.projection.Footprint(sphere)
	if !footprint.InFront {
		return false
	}
	texel := func(pixel mgl32.Vec2, axis int) int32 {
		return int32(sl.Clamp(pixel[axis], 0, p.projection.Size[axis]-1)) / texelSide
	}
	left, top := texel(footprint.Low, 0), texel(footprint.Low, 1)
	right, bottom := texel(footprint.High, 0), texel(footprint.High, 1)
	// At this level the footprint spans at most three texels each way.
	level := min(uint32(bits.Len32(uint32(max(right-left, bottom-top))/2)), uint32(p.depths.Mips()-1))
	farthest := float32(1)
	for i := range int32(9) {
		x, y := min(left>>level+i%3, right>>level), min(top>>level+i/3, bottom>>level)
		farthest = sl.Min(farthest, p.depths.Mip(int(level)).Load(int(x), int(y))[0])
	}
	return footprint.NearestDepth*1.0001 < farthest
}

// multisampled is set when compiling.
const multisampled = false

type seedInputs struct {
	depth           sl.Image
	width, height   int
	samplesPerPixel int32
	samples         sl.Buffer[shading.Sample]
	hasSamples      bool
	grid            shading.SampleGrid
	target          sl.Image
}

// seedPyramid fills the first level. A texel beyond the picture hides everything, so it does not spoil those above it.
//
//scoria:group 8, 8
func seedPyramid(t sl.Thread, in seedInputs) {
	farthest := float32(1)
	for y := texelSide * t.Y; y < min(texelSide*(t.Y+1), in.height); y++ {
		for x := texelSide * t.X; x < min(texelSide*(t.X+1), in.width); x++ {
			for sample := range in.samplesPerPixel {
				farthest = sl.Min(farthest, in.sampleDepth(x, y, sample))
			}
		}
	}
	in.target.Store(t.X, t.Y, mgl32.Vec4{farthest})
}

func (in seedInputs) sampleDepth(x, y int, sample int32) (depth float32) {
	if multisampled {
		depth = intrinsic.LoadSample(in.depth, x, y, int(sample))[0]
	} else {
		depth = in.depth.Load(x, y)[0]
	}
	if in.hasSamples {
		depth = sl.Max(depth, in.samples.At(int(in.grid.Index(uint32(x), uint32(y))+uint32(sample))).Depth)
	}
	return depth
}

type reduceInputs struct{ source, target sl.Image }

//scoria:group 8, 8
func reducePyramid(t sl.Thread, in reduceInputs) {
	width, height := in.source.Size()
	farthest := float32(1)
	for i := range 4 {
		farthest = sl.Min(farthest, in.source.Load(min(2*t.X+i%2, width-1), min(2*t.Y+i/2, height-1))[0])
	}
	in.target.Store(t.X, t.Y, mgl32.Vec4{farthest})
}

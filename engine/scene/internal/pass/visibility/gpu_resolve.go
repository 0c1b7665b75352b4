package visibility

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/sky"
	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type resolveInputs struct {
	samples sl.Buffer[shading.Sample]
	grid    shading.SampleGrid
	sky     sky.Inputs
	// Without MSAA, light is the same image as colors.
	colors, light, normals, depths sl.Image
	// depthBits is for copying to a depth image.
	depthBits                 sl.Buffer[uint32]
	writesNormals, writesBits bool
}

// resolveSamples averages a pixel's samples, with the sky's colour for those that have no triangle.
// Its depth and its normal are those of its first sample.
//
//scoria:group 16, 8
func resolveSamples(t sl.Thread, in resolveInputs) {
	start := in.grid.Index(uint32(t.X), uint32(t.Y))
	background := in.sky.AtPixel(t.X, t.Y)
	var sum mgl32.Vec4
	for sample := range in.colors.Layers() {
		if in.samples.At(int(start+uint32(sample))).ID == 0 {
			sum = sum.Add(background)
		} else {
			sum = sum.Add(in.colors.Layer(sample).Load(t.X, t.Y))
		}
	}
	in.light.Store(t.X, t.Y, sum.Mul(1/float32(in.colors.Layers())))

	first := *in.samples.At(int(start))
	if in.writesNormals && first.ID == 0 {
		in.normals.Store(t.X, t.Y, mgl32.Vec4{})
	}
	in.depths.Store(t.X, t.Y, mgl32.Vec4{first.Depth})
	if width, _ := in.light.Size(); in.writesBits {
		*in.depthBits.At(t.Y*width + t.X) = math.Float32bits(first.Depth)
	}
}

type loadInputs struct {
	samples sl.Buffer[shading.Sample]
	grid    shading.SampleGrid
	colors  sl.Image
	sky     sky.Inputs
}

type loadedSample struct {
	color mgl32.Vec4
	depth float32 `gpu:"depth"`
}

func loadVertex(v sl.Vertex, _ loadInputs) (mgl32.Vec4, struct{}) {
	position, _ := v.FullScreen()
	return position, struct{}{}
}

// loadFragment runs once for each sample.
func loadFragment(f sl.Fragment, _ struct{}, in loadInputs) loadedSample {
	x, y, sample := uint32(f.Pixel[0]), uint32(f.Pixel[1]), intrinsic.SampleIndex()
	stored := *in.samples.At(int(in.grid.Index(x, y) + uint32(sample)))
	if stored.ID == 0 {
		return loadedSample{color: in.sky.AtPixel(int(x), int(y))}
	}
	return loadedSample{color: in.colors.Layer(sample).Load(int(x), int(y)), depth: stored.Depth}
}

type areaInputs struct {
	attachment, light sl.Image
	left, top         int
}

//scoria:group 16, 8
func resolveArea(t sl.Thread, in areaInputs) {
	x, y := in.left+t.X, in.top+t.Y
	var sum mgl32.Vec4
	for sample := range shading.MaxSamples {
		sum = sum.Add(intrinsic.LoadSample(in.attachment, x, y, sample))
	}
	in.light.Store(x, y, sum.Mul(1.0/shading.MaxSamples))
}

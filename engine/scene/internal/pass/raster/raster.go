// Package raster is the kernel rasteriser. Hardware rasterisers are built for large triangles; for those of a few
// pixels, a thread that tests the samples in one triangle's box is many times faster.
package raster

import (
	"embed"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass draws the clusters that culling has left to it. It needs 64-bit atomics.
type Pass struct {
	samples *compute.Kernel[inputs]
	depths  *compute.Kernel[inputs]
}

// New compiles the pass.
func New(b *frame.Builder) *Pass {
	return &Pass{samples: frame.NewKernel(b, rasterizeSamples), depths: frame.NewKernel(b, rasterizeDepths)}
}

// Scene is what the pass draws from.
type Scene struct {
	Plan    batch.Plan
	Objects gpu.Buffer[shading.Object]
}

// DrawSamples adds the camera's triangles to a visibility buffer.
func (p *Pass) DrawSamples(f *frame.Frame, s Scene, lists *cull.Lists, samples gpu.Buffer[shading.Sample], grid shading.SampleGrid) {
	words, err := gpu.Reinterpret[uint64](samples)
	f.Fail(err)
	dispatch(f, p.samples, s, lists, true, inputs{projection: f.Projection(), samples: words, grid: grid})
}

// DrawDepths adds a cascade's triangles to a buffer that has the bits of a depth for each texel.
func (p *Pass) DrawDepths(f *frame.Frame, s Scene, lists *cull.Lists, cascade shading.CascadeRef, depths gpu.Buffer[uint32]) {
	dispatch(f, p.depths, s, lists, false, inputs{
		projection: shading.Projection{Size: mgl32.Vec2{f.Constants.ShadowSize, f.Constants.ShadowSize}},
		toSunSpace: f.Constants.ToSunSpace,
		cascade:    cascade,
		depths:     depths,
	})
}

func dispatch(f *frame.Frame, kernel *compute.Kernel[inputs], s Scene, lists *cull.Lists, isCamera bool, in inputs) {
	in.objects = s.Objects
	in.visible = lists.Visible
	in.ranges = lists.KernelRanges
	defer f.Overlap().EndOverlap()
	for i := range s.Plan.Batches {
		b := &s.Plan.Batches[i]
		if !b.KernelRaster || !isCamera && !b.CastsShadow {
			continue
		}
		in.batch = i
		in.clusterTriangles = uint32(b.Geometry.ClusterTriangles)
		in.cullsBack = isCamera && b.IsOneSided()
		in.indices = b.Geometry.Indices
		in.positions, in.stride = positionsOf(f, b)
		in.isDeformed = b.IsDeformed
		kernel.DispatchIndirect(f.Commands, f.Groups(lists.KernelRanges, i), in)
	}
}

// positionsOf returns a batch's vertices as floats, and how many each has. Both kinds start with their position.
func positionsOf(f *frame.Frame, b *batch.Batch) (floats gpu.Buffer[float32], stride uint32) {
	var err error
	if b.IsDeformed {
		floats, err = gpu.Reinterpret[float32](b.Deformed)
		stride = uint32(unsafe.Sizeof(shading.VertexFrame{}) / 4)
	} else {
		floats, err = gpu.Reinterpret[float32](b.Mesh.Vertices)
		stride = uint32(unsafe.Sizeof(lit.Vertex{}) / 4)
	}
	f.Fail(err)
	return floats, stride
}

package raster

import (
	"unsafe"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// A bundler groups a frame's batches, as gpu_bundle.go describes.
type bundler struct {
	kernel     *compute.Kernel[sizeInputs]
	layouts    buffer.Stream[layout]
	dispatches buffer.Growing[shading.Range]

	// These are of the last frame that was bundled. It has so many meshes, of which the casters of shadows come first.
	frame         uint32
	bundles       []bundle
	used, casters int
}

func bundlesFor(meshes int) int { return (meshes + bundleSize - 1) / bundleSize }

// prepare returns the bundles that a view draws, and records sizing their dispatches. A frame's first view also gathers them.
func (b *bundler) prepare(f *frame.Frame, plan batch.Plan, lists *cull.Lists, isCamera bool, large queue) []bundle {
	if b.frame != f.Number {
		b.frame = f.Number
		b.gather(f, plan)
	}
	if f.Failed() {
		return nil
	}
	drawn := b.casters
	if isCamera {
		drawn = b.used
	}
	b.kernel.Dispatch(f.Commands, b.dispatches.Buffer.Len(), sizeInputs{
		layouts:    b.layouts.Buffer,
		drawn:      int32(drawn),
		ranges:     lists.KernelRanges,
		dispatches: b.dispatches.Buffer,
		large:      large,
	})
	return b.bundles[:bundlesFor(drawn)]
}

func (b *bundler) gather(f *frame.Frame, plan batch.Plan) {
	clear(b.bundles)
	b.bundles = b.bundles[:0]
	b.layouts.Items = b.layouts.Items[:0]
	b.used = 0
	addAll := func(castsShadow bool) {
		for each := range plan.Shown() {
			if each.Rasterizers.Kernel && each.CastsShadow == castsShadow {
				b.add(f, each)
			}
		}
	}
	addAll(true)
	b.casters = b.used
	addAll(false)
	b.layouts.Upload(f.Recorder)
	b.dispatches.Reserve(f.Recorder, len(b.bundles))
}

func (b *bundler) add(f *frame.Frame, from *batch.Batch) {
	index, place := b.used/bundleSize, b.used%bundleSize
	b.used++
	if place == 0 {
		b.bundles = append(b.bundles, bundle{index: int32(index)})
		b.layouts.Items = append(b.layouts.Items, layout{})
	}
	positions, stride := positionsOf(f, from)
	for i := place; i < bundleSize; i++ { // the later places need some buffer, even if they stay unused
		b.bundles[index].indices[i] = from.Geometry.Indices
		b.bundles[index].positions[i] = positions
	}
	b.layouts.Items[index].meshes[place] = mesh{
		batch:            uint32(from.Index),
		stride:           stride,
		clusterTriangles: uint32(from.Geometry.ClusterTriangles),
		isDeformed:       from.IsDeformed,
		isOneSided:       from.IsOneSided(),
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

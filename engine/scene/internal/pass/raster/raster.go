// Package raster is the kernel rasteriser. Hardware rasterisers are built for large triangles; for those of a few
// pixels, a thread that tests the samples in one triangle's box is many times faster.
//
// A thread that finds its triangle large queues it, and a second kernel shares those out in blocks. So culling need
// only guess a cluster's size, and where the hardware is slow the kernels can draw everything.
package raster

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass draws the clusters that culling has left to it. It needs 64-bit atomics.
type Pass struct {
	camera, largeSamples    frame.KernelPair[inputs]
	sun, lamps, largeDepths *compute.Kernel[inputs]
	large                   queue
	bundler                 bundler
}

// maxQueued is the most large triangles in one drawing. Any more are left to their own threads.
const maxQueued = 1 << 18

// New compiles the pass.
func New(b *frame.Builder) *Pass {
	return &Pass{
		camera:       frame.NewKernelPair(b, rasterizeForCamera, "multisampled"),
		sun:          frame.NewKernel(b, rasterizeForSun),
		lamps:        frame.NewKernel(b, rasterizeForLamps),
		largeSamples: frame.NewKernelPair(b, rasterizeLargeSamples, "multisampled"),
		largeDepths:  frame.NewKernel(b, rasterizeLargeDepths),
		bundler:      bundler{kernel: frame.NewKernel(b, sizeBundles)},
		large: queue{
			triangles: frame.NewBuffer[queued](b, "large triangles", maxQueued),
			totals:    frame.NewBuffer[uint64](b, "count of large triangles", 1),
		},
	}
}

// Scene is what the pass draws from.
type Scene struct {
	Plan    batch.Plan
	Objects gpu.Buffer[shading.Object]
}

// DrawCamera adds its triangles to a visibility buffer.
func (p *Pass) DrawCamera(f *frame.Frame, s Scene, lists *cull.Lists, samples gpu.Buffer[shading.Sample], grid shading.SampleGrid) {
	words, err := gpu.Reinterpret[uint64](samples)
	f.Fail(err)
	in := inputs{target: target{size: f.Constants.Resolution, samples: words, quadsPerRow: grid.QuadsPerRow}, toClip: f.Constants.ViewProjection}
	p.drawSmall(f, frame.CameraView, p.camera.With(grid.SamplesPerPixel > 1), s, lists, in)
	p.drawLarge(f, p.largeSamples.With(grid.SamplesPerPixel > 1), in.target, samples.Len())
}

// DrawSun adds its cascades' triangles to a buffer that has the bits of a depth for each texel.
func (p *Pass) DrawSun(f *frame.Frame, s Scene, lists *cull.Lists, cascades gpu.Buffer[shading.Cascade], depths gpu.Buffer[uint32]) {
	size := mgl32.Vec2{f.Constants.ShadowSize, f.Constants.ShadowSize}.Mul(2)
	in := inputs{target: target{size: size, depths: depths}, toSunSpace: f.Constants.ToSunSpace, cascades: cascades}
	p.drawSmall(f, frame.SunViews, p.sun, s, lists, in)
	p.drawLarge(f, p.largeDepths, in.target, depths.Len())
}

// DrawLamps does the same for their atlas.
func (p *Pass) DrawLamps(f *frame.Frame, s Scene, lists *cull.Lists, lights gpu.Buffer[shading.Light], depths gpu.Buffer[uint32]) {
	in := inputs{target: target{size: f.Constants.AtlasSize, depths: depths}, lights: lights}
	p.drawSmall(f, frame.LampViews, p.lamps, s, lists, in)
	p.drawLarge(f, p.largeDepths, in.target, depths.Len())
}

// drawSmall also fills the queue.
func (p *Pass) drawSmall(f *frame.Frame, views frame.Views, kernel *compute.Kernel[inputs], s Scene, lists *cull.Lists, in inputs) {
	in.large = p.large
	in.objects = s.Objects
	in.visible = lists.Visible
	in.isCamera = views == frame.CameraView
	bundles := p.bundler.prepare(f, s.Plan, lists, in.isCamera, p.large)
	in.layouts = p.bundler.layouts.Buffer
	defer f.Overlap().EndOverlap()
	for i := range bundles {
		in.bundle = bundles[i]
		kernel.DispatchIndirect(f.Commands, f.Groups(p.bundler.dispatches.Buffer, i), in)
	}
}

// drawLarge has a team for each block of many layers that fill the target, so that few teams take two and the device balances the load.
func (p *Pass) drawLarge(f *frame.Frame, kernel *compute.Kernel[inputs], to target, samples int) {
	const layers, leastTeams = 32, 2048
	teams := max(layers*samples/samplesPerBlock, leastTeams)
	kernel.Dispatch(f.Commands, teams*teamSize, inputs{target: to, large: p.large, teams: uint32(teams)})
}

// Package visibility is the pass that draws opaque triangles into a visibility buffer, and shades that with kernels.
//
//  1. Both rasterisers write a depth and a triangle's id to each MSAA sample: the hardware to attachments, the kernel to a buffer.
//  2. A thread for each 2x2 quad merges the two, and lists each triangle in it, sorted by batch: once for the
//     quad, or once for each pixel if the material needs no quads.
//  3. Each batch's material shades its part of the list. That needs no descriptor indexing, since a dispatch has one mesh and one material.
//  4. A last kernel adds the sky, and averages the samples.
package visibility

import (
	"cmp"
	"embed"
	"errors"
	"image"
	"unsafe"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/engine/scene/internal/pass/pyramid"
	"github.com/scoria/scoria/engine/scene/internal/pass/raster"
	"github.com/scoria/scoria/engine/scene/internal/pass/sky"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass is an opaque.Method.
type Pass struct {
	kernels   *raster.Pass
	materials *material.Binder

	count, mergeAndCount frame.KernelPair[binInputs]
	fill, size           *compute.Kernel[binInputs]
	resolve              *compute.Kernel[resolveInputs]
	resolveArea          *compute.Kernel[areaInputs]
	load                 *render.Pipeline[loadInputs]
	clearTiles           *render.Pipeline[clearInputs]
	// preparedSamples is the count that clearTiles has last been compiled for.
	preparedSamples int

	bySize         frame.PerSize[buffers]
	lanes          buffer.Stream[uint32]
	counts, starts buffer.Growing[uint32]
	ranges         buffer.Growing[shading.Range]
	// noNormals is bound while nothing reads them.
	noNormals gpu.Image

	// These are for the frame in progress.
	current *buffers
	uses    batch.Rasterizers
	depth   gpu.Image // the hardware's attachment
}

// buffers is what the pass keeps for pictures of one size.
type buffers struct {
	grid    shading.SampleGrid
	samples gpu.Buffer[shading.Sample]
	// firsts has a mask for each quad, and work room for a triangle in every sample.
	firsts, work gpu.Buffer[uint32]
	// colors has a layer for each sample. Without MSAA it is zero, and Targets.Light serves.
	colors gpu.Image
	// depths has that of each pixel. No kernel can store to a depth image, and a copy to one is slow.
	depths gpu.Image
	// tiledDepth is zero until the hardware draws in a frame that clears by tile. No other pass draws to it,
	// so it is clear but for the tiles that dirtyTiles marks, whichever frames were discarded.
	tiledDepth gpu.Image
	dirtyTiles gpu.Buffer[uint32]
}

// storageBuffers is what a shading kernel needs, and as many again for a material's own.
const storageBuffers = 24

// IsSupported reports that a device has what the pass needs.
func IsSupported(d *gpu.Device) bool {
	store := (*device.Device)(d).Store()
	err := errors.Join(
		store.CheckCapability(spirv.CapabilityGeometry), // for the index of a fragment's triangle
		store.CheckCapability(spirv.CapabilitySampleRateShading),
		store.CheckCapability(spirv.CapabilityGroupNonUniformShuffle),
	)
	limits := d.Info().Limits
	hasQuads := limits.MinSubgroupSize >= 4 && limits.SubgroupSize <= shading.ShadeGroupSize
	return err == nil && hasQuads && store.MaxStorageBuffers() >= storageBuffers
}

// Fits reports that the pass can draw pictures of a size, where a shader can be given a buffer of so many bytes.
func Fits(size frame.Size, bufferBytes int) bool {
	bytes := 4 * quadCount(size) * size.Samples * int(unsafe.Sizeof(shading.Sample{}))
	return (size.Samples == 1 || size.Samples == shading.MaxSamples) && bytes <= bufferBytes
}

func quadCount(size frame.Size) int { return (size.Width + 1) / 2 * ((size.Height + 1) / 2) }

// New compiles the pass. Kernels is nil if the hardware rasterises all.
func New(b *frame.Builder, kernels *raster.Pass, materials *material.Binder) *Pass {
	return &Pass{
		kernels:       kernels,
		materials:     materials,
		noNormals:     b.Image(gpu.ImageConfig{Name: "no normals", Width: 1, Height: 1, Format: shading.NormalFormat}),
		count:         frame.NewKernelPair(b, countQuads, "multisampled", shaders.Switch("usesHardware", false)),
		mergeAndCount: frame.NewKernelPair(b, countQuads, "multisampled"),
		fill:          frame.NewKernel(b, listQuads),
		size:          frame.NewKernel(b, sizeDispatches),
		resolve:       frame.NewKernel(b, resolveSamples),
		resolveArea:   frame.NewKernel(b, resolveArea),
		load:          frame.NewPipeline(b, shaders.Stages(loadVertex, loadFragment), render.PipelineConfig{DepthCompare: gpu.Always}),
		clearTiles:    frame.NewPipeline(b, shaders.Stages(clearVertex, clearFragment), render.PipelineConfig{DepthCompare: gpu.Always, ColorMask: render.WriteNoColor}),
	}
}

// Release frees what depends on the picture's size, until the next frame.
func (p *Pass) Release() { p.bySize.Clear() }

func newBuffers(b *frame.Builder, size frame.Size) buffers {
	samples := 4 * quadCount(size) * size.Samples
	columns, rows := tileCounts(size)
	made := buffers{
		grid:       shading.SampleGrid{QuadsPerRow: uint32(size.Width+1) / 2, SamplesPerPixel: uint32(size.Samples)},
		depths:     b.Image(size.Pixels("depths of pixels", gpu.R32F)),
		samples:    frame.NewBuffer[shading.Sample](b, "visibility buffer", samples),
		firsts:     frame.NewBuffer[uint32](b, "triangles of quads", quadCount(size)),
		work:       frame.NewBuffer[uint32](b, "quads to shade", samples),
		dirtyTiles: frame.NewBuffer[uint32](b, "dirty tiles", columns*rows),
	}
	if size.Samples > 1 {
		config := size.Pixels("colours of samples", shading.LightFormat)
		config.Layers = size.Samples
		made.colors = b.Image(config)
	}
	return made
}

// Draw adds one phase's clusters to the visibility buffer.
func (p *Pass) Draw(f *frame.Frame, s raster.Scene, lists *cull.Lists, isFirst bool) {
	t := f.Targets
	if isFirst {
		p.current = p.bySize.Get(f, t.Size, func(b *frame.Builder) buffers { return newBuffers(b, t.Size) })
		// The hardware has a cost even when it draws nothing, which a pool of hidden characters should not bring.
		p.uses = s.Plan.ShownRasterizers(batch.Opaque).OrClearing(f)
	}
	p.prepareClear(f)
	if f.Failed() {
		return
	}
	if p.uses.Kernel {
		f.Commands.BeginGroup("kernel raster")
		if isFirst {
			gpu.Clear(f.Commands, p.current.samples)
		}
		p.kernels.DrawCamera(f, s, lists, p.current.samples, p.current.grid)
		f.Commands.EndGroup()
	}
	if p.uses.Hardware {
		p.drawByHardware(f, s, lists, isFirst)
	}
}

// Drawn returns where the depths are.
func (p *Pass) Drawn(*frame.Frame) (drawn pyramid.Source) {
	if p.uses.Kernel {
		drawn.Samples = p.current.samples
		drawn.Grid = p.current.grid
	}
	if p.uses.Hardware {
		drawn.Attachment = p.depth
	}
	return drawn
}

func (p *Pass) colors(f *frame.Frame) gpu.Image { return cmp.Or(p.current.colors, f.Targets.Light) }

// Finish shades the buffer into the targets' Light, and their Depth and Normals if the frame needs those.
func (p *Pass) Finish(f *frame.Frame, s raster.Scene, visible shading.VisibleList) {
	p.sortQuads(f, s, visible)
	if f.Failed() {
		return
	}
	t, own := f.Targets, p.current
	inputs := shading.VisibilityInputs{
		Samples:       own.samples,
		Grid:          own.grid,
		Work:          own.work,
		Ranges:        p.ranges.Buffer,
		Colors:        p.colors(f),
		Normals:       cmp.Or(t.Normals, p.noNormals),
		WritesNormals: f.NeedsNormals(),
	}
	f.Commands.BeginGroup("light")
	defer f.Commands.EndGroup()
	overlap := f.Overlap()
	for b := range s.Plan.Shown() {
		if b.Route == batch.Opaque {
			p.materials.Shade(f, b, visible, &inputs)
		}
	}
	overlap.EndOverlap()

	p.resolve.Dispatch2D(f.Commands, t.Width, t.Height, resolveInputs{
		samples:       own.samples,
		grid:          own.grid,
		sky:           sky.InputsOf(f),
		colors:        inputs.Colors,
		light:         t.Light,
		normals:       inputs.Normals,
		depths:        own.depths,
		depthBits:     own.work, // which is free again
		writesNormals: f.NeedsNormals(),
		writesBits:    f.NeedsDepthImage(),
	})
	f.Depth = own.depths
	if f.NeedsDepthImage() {
		f.CopyToDepth(own.work)
	}
}

// sortQuads is a counting sort, by batch.
func (p *Pass) sortQuads(f *frame.Frame, s raster.Scene, visible shading.VisibleList) {
	f.Commands.BeginGroup("sort quads")
	defer f.Commands.EndGroup()
	t, own := f.Targets, p.current
	batches := len(s.Plan.Batches)
	p.counts.Fit(f.Recorder, batches+1)
	p.starts.Fit(f.Recorder, batches+1)
	p.ranges.Fit(f.Recorder, batches)
	p.lanes.Items = p.lanes.Items[:0]
	for i := range s.Plan.Batches {
		lanes := uint32(4)
		if s.Plan.Batches[i].IsShadedByPixel() {
			lanes = 1
		}
		p.lanes.Items = append(p.lanes.Items, lanes)
	}
	p.lanes.Upload(f.Recorder)
	in := binInputs{
		lanes:      p.lanes.Buffer,
		ids:        t.IDAttachment,
		depth:      p.depth,
		dirtyTiles: own.dirtyTiles,
		marksTiles: clearsByTile(f),
		samples:    own.samples,
		usesKernel: p.uses.Kernel,
		grid:       own.grid,
		visible:    visible,
		objects:    s.Objects,
		firsts:     own.firsts,
		counts:     p.counts.Buffer,
		starts:     p.starts.Buffer,
		work:       own.work,
		ranges:     p.ranges.Buffer,
	}
	columns, rows := (t.Width+1)/2, (t.Height+1)/2
	gpu.Clear(f.Commands, in.counts)
	count := p.count
	if p.uses.Hardware {
		count = p.mergeAndCount
	}
	count.With(t.Samples > 1).Dispatch2D(f.Commands, columns, rows, in)
	compute.Scan(f.Commands, in.starts, in.counts, compute.ScanConfig{})
	defer f.Overlap().EndOverlap()
	p.fill.Dispatch2D(f.Commands, columns, rows, in)
	p.size.Dispatch(f.Commands, batches, in)
}

// Load records copying each sample's colour and depth to the attachments of a pass, so that the hardware can draw over them.
func (p *Pass) Load(f *frame.Frame, pass render.Pass) {
	p.load.Draw(pass, 3, loadInputs{samples: p.current.samples, grid: p.current.grid, colors: p.colors(f), sky: sky.InputsOf(f)})
}

// ResolveArea records averaging the samples in a part of the colour attachment into the targets' Light.
func (p *Pass) ResolveArea(f *frame.Frame, area image.Rectangle) {
	p.resolveArea.Dispatch2D(f.Commands, area.Dx(), area.Dy(), areaInputs{
		attachment: f.Targets.ColorAttachment,
		light:      f.Targets.Light,
		left:       area.Min.X,
		top:        area.Min.Y,
	})
}

// Package cull is the pass that finds, on the device, which clusters of which objects a view draws.
//
//  1. A thread for each object tests its bounds, and queues runs of the clusters that may suit its distance.
//  2. A thread for each run, or in a small scene for each cluster, picks the level of detail, and tests each cluster's frustum, facing and occlusion.
//     It counts the survivors into bins: one for each cluster of a batch and winding order, and one for the kernel rasteriser.
//  3. A prefix sum lays the bins out in one list. Each that is not empty becomes an instanced, indirect draw.
//
// Occlusion takes two phases, so that nothing pops. The first sets aside what the view's last depth pyramid hides, and
// the rest is drawn. The second tests those against that drawing. So a stale pyramid costs time, but never changes the picture.
package cull

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/pyramid"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass culls one view at a time. The lists of one are overwritten by the next.
type Pass struct {
	objectKernel, clusterKernel frame.KernelPair[cullInputs]
	listKernel, batchKernel     *compute.Kernel[listInputs]
	noPyramid                   pyramid.Pyramid
	lamps                       lampCuller
	rays                        rayCuller

	batches buffer.Stream[batchInfo]
	queues  gpu.Buffer[shading.Range]
	// runs and the two visible lists have a half for each phase.
	runs                            buffer.Growing[run]
	survivors                       buffer.Growing[survivor]
	bins, offsets                   buffer.Growing[uint32]
	visibleObjects, visibleClusters buffer.Growing[int32]
	phases                          [2]phaseOutput
	// mostLamps is the most that a frame of this world has had, so that the lists keep their size as lamps flash.
	mostLamps int

	// These are for the frame in progress.
	inputs    cullInputs
	triangles int
}

type phaseOutput struct {
	draws        buffer.Growing[render.IndexedDrawArgs]
	drawCounts   buffer.Growing[uint32]
	kernelRanges buffer.Growing[shading.Range]
}

// New compiles the pass.
func New(b *frame.Builder) *Pass {
	return &Pass{
		objectKernel:  frame.NewKernelPair(b, cullObjects, "forCascade"),
		clusterKernel: frame.NewKernelPair(b, cullClusters, "forCascade"),
		listKernel:    frame.NewKernel(b, listSurvivors),
		batchKernel:   frame.NewKernel(b, sizeBatches),
		noPyramid:     pyramid.None(b),
		lamps:         newLampCuller(b),
		rays:          newRayCuller(b),
		queues:        frame.NewBuffer[shading.Range](b, "culling queues", queueCount),
	}
}

// fewClusters leave most of a graphics card idle, waiting for the threads that go through a whole run.
const fewClusters = 1 << 15

// Prepare describes the frame's batches to the device, and makes room for the most that could be visible.
func (p *Pass) Prepare(f *frame.Frame, plan batch.Plan, objects gpu.Buffer[shading.Object], bounds gpu.Buffer[shading.AtomicBounds], lamps int) {
	var bins, clusters, casting int
	p.triangles = 0
	p.batches.Items = p.batches.Items[:0]
	for i := range plan.Batches {
		b := &plan.Batches[i]
		info := batchInfo{firstBin: int32(bins)}
		if b.IsCulled() {
			describe(&info, b, f.Number)
			clusters += b.Objects * b.Geometry.Clusters
			p.triangles += b.Objects * len(b.Mesh.Geometry().Indices) / 3
		}
		if b.CastsShadow {
			casting += b.Objects * b.Geometry.Clusters
		}
		bins += 2*int(info.clusters) + 1
		p.batches.Items = append(p.batches.Items, info)
	}
	// The sun's cascades share one list, and so do all the lamps.
	if f.Forgets || clusters == 0 {
		p.mostLamps = 0
	}
	p.mostLamps = max(p.mostLamps, lamps)
	capacity := max(clusters, min(6*p.mostLamps*clusters, 2*clusters+spareForLamps))
	if f.View.HasSunShadows() {
		capacity = max(capacity, shading.Cascades*casting)
	}
	capacity = min(capacity, shading.MaxVisibleClusters)

	f.Commands.BeginGroup("cull")
	p.batches.Upload(f.Recorder)
	f.Commands.EndGroup()
	p.runs.Fit(f.Recorder, 2*capacity)
	p.survivors.Fit(f.Recorder, capacity)
	p.bins.Fit(f.Recorder, 2*bins+1)
	p.offsets.Fit(f.Recorder, 2*bins+1)
	p.visibleObjects.Fit(f.Recorder, 2*capacity)
	p.visibleClusters.Fit(f.Recorder, 2*capacity)
	for i := range p.phases {
		p.phases[i].draws.Fit(f.Recorder, bins)
		p.phases[i].drawCounts.Fit(f.Recorder, 2*len(plan.Batches))
		p.phases[i].kernelRanges.Fit(f.Recorder, len(plan.Batches))
	}
	p.inputs = cullInputs{
		objects:    objects,
		bounds:     bounds,
		batches:    p.batches.Buffer,
		clusters:   plan.Clusters,
		queues:     p.queues,
		runs:       p.runs.Buffer,
		survivors:  p.survivors.Buffer,
		bins:       p.bins.Buffer,
		capacity:   uint32(capacity),
		binCount:   int32(bins),
		splitsRuns: f.Settings.VisibilityBuffer && clusters <= fewClusters,
	}
}

func describe(info *batchInfo, b *batch.Batch, frameNumber uint32) {
	g := &b.Geometry
	info.version = sl.Hash(b.ID) + uint32(g.Clusters)
	if b.Bounds != batch.AtRest || b.Discards() {
		info.version += sl.Hash(frameNumber)
	}
	info.sphere = b.Sphere()
	info.firstCluster = int32(g.FirstCluster)
	info.clusters = int32(g.Clusters)
	info.indices = uint32(g.Indices.Len())
	info.clusterTriangles = uint32(g.ClusterTriangles)
	// The edges of n even triangles over a sphere are about this share of its radius. Real meshes are less even.
	info.edgePerRadius = min(8/sl.Sqrt(float32(info.indices/3)), 2)
	if g.Levels != nil {
		info.levelsSphere = g.Levels.Bounds
	}
	hasOwnBox := b.Bounds == batch.Measured || b.IsDeformed
	if hasOwnBox {
		info.sphere = mgl32.Vec4{3: b.Mesh.Margin}
	}
	info.set(seenByCamera, true)
	info.set(castsShadow, b.CastsShadow)
	info.set(hasLevels, g.Levels != nil)
	info.set(hasBox, hasOwnBox)
	info.set(isUnbounded, b.Bounds == batch.Unknown)
	// Occlusion would show a margin that is too small in the middle of the picture, and not just at its edges.
	info.set(canBeHidden, b.Bounds != batch.Promised && b.Bounds != batch.Unknown && b.Mesh.Geometry().Primitive == assets.Triangles)
	info.set(isOneSided, b.IsOneSided())
	info.set(suitsKernel, b.Rasterizers.Kernel)
	info.set(suitsHardware, b.Rasterizers.Hardware)
	info.set(isTraced, b.IsTraced)
}

func (info *batchInfo) set(flag batchFlags, on bool) {
	if on {
		info.flags |= flag
	}
}

// Triangles returns how many the frame has before culling, at full detail.
func (p *Pass) Triangles() int { return p.triangles }

// Visible returns the list whose entries the draws of both phases take as instances.
func (p *Pass) Visible() shading.VisibleList {
	return shading.VisibleList{
		Objects:      p.visibleObjects.Buffer,
		Clusters:     p.visibleClusters.Buffer,
		ClusterTable: p.inputs.clusters,
		FirstFace:    int32(p.inputs.capacity),
	}
}

var emptyQueues = [queueCount]shading.Range{{Groups: [3]uint32{0, 1, 1}}, {Groups: [3]uint32{0, 1, 1}}, {Groups: [3]uint32{0, 1, 1}}}

// Cull runs the camera's first phase. Without a pyramid, that is its only one.
func (p *Pass) Cull(f *frame.Frame, last *pyramid.Pyramid) Lists {
	f.Commands.BeginGroup("cull")
	defer f.Commands.EndGroup()
	in := p.begin(f)
	if last != nil {
		in.testsOcclusion = true
		in.occluders = *last
	}
	p.objectKernel.With(false).Dispatch(f.Commands, f.World.ObjectCount(), *in)
	return p.cullRuns(f)
}

// CullSun lists what casts a shadow in each of its cascades.
func (p *Pass) CullSun(f *frame.Frame, cascades gpu.Buffer[shading.Cascade]) Lists {
	f.Commands.BeginGroup("cull")
	defer f.Commands.EndGroup()
	in := p.begin(f)
	in.cascades = cascades
	p.objectKernel.With(true).Dispatch2D(f.Commands, f.World.ObjectCount(), shading.Cascades, *in)
	p.clusterKernel.With(true).DispatchIndirect(f.Commands, f.Groups(p.queues, firstPhase), *in)
	return p.list(f, listKind{threadsPerTriangle: 1, firstFace: in.capacity})
}

// begin empties the lists, for a first phase.
func (p *Pass) begin(f *frame.Frame) *cullInputs {
	in := &p.inputs
	in.view = viewInfo{
		frustum:    f.Constants.Frustum,
		projection: f.Projection(),
		eye:        f.Constants.Eye,
		backward:   f.Constants.View.Row(2),
		accuracy:   accuracy{from: f.Constants.Eye.Vec3()},
		toSunSpace: f.Constants.ToSunSpace,
		shadowSize: f.Constants.ShadowSize,
		kernelEdge: f.Settings.KernelEdge,
	}
	in.view.accuracy.size, in.view.accuracy.slope = frame.PixelSize(&f.Constants)
	in.phase = firstPhase
	in.occluders = p.noPyramid
	in.testsOcclusion = false
	gpu.Write(f.Commands, p.queues, emptyQueues[:])
	gpu.Clear(f.Commands, in.bins)
	return in
}

// CullRest runs the second phase, against a pyramid of what the first has drawn.
func (p *Pass) CullRest(f *frame.Frame, drawn *pyramid.Pyramid) Lists {
	f.Commands.BeginGroup("cull")
	defer f.Commands.EndGroup()
	p.inputs.occluders = *drawn
	p.inputs.phase = secondPhase
	gpu.Write(f.Commands, p.queues.Slice(survivorQueue, survivorQueue+1), emptyQueues[:1])
	gpu.Clear(f.Commands, p.inputs.bins)
	return p.cullRuns(f)
}

func (p *Pass) cullRuns(f *frame.Frame) Lists {
	p.clusterKernel.With(false).DispatchIndirect(f.Commands, f.Groups(p.queues, int(p.inputs.phase)), p.inputs)
	return p.list(f, listKind{threadsPerTriangle: 1})
}

// list lays out the survivors.
func (p *Pass) list(f *frame.Frame, kind listKind) Lists {
	in, out := &p.inputs, &p.phases[p.inputs.phase]
	compute.Scan(f.Commands, p.offsets.Buffer, in.bins, compute.ScanConfig{})

	list := listInputs{
		queues:       p.queues,
		survivors:    in.survivors,
		offsets:      p.offsets.Buffer,
		listKind:     kind,
		objects:      in.objects,
		batches:      in.batches,
		visible:      p.Visible(),
		draws:        out.draws.Buffer,
		drawCounts:   out.drawCounts.Buffer,
		kernelRanges: out.kernelRanges.Buffer,
		firstEntry:   in.phase * in.capacity,
		capacity:     in.capacity,
		binCount:     in.binCount,
	}
	defer f.Overlap().EndOverlap()
	p.listKernel.DispatchIndirect(f.Commands, f.Groups(p.queues, survivorQueue), list)
	p.batchKernel.Dispatch(f.Commands, len(p.batches.Items), list)
	return Lists{Visible: list.visible, KernelRanges: list.kernelRanges, batches: p.batches.Items, draws: list.draws, drawCounts: list.drawCounts}
}

// Lists is what one phase of culling gives.
type Lists struct {
	Visible shading.VisibleList
	// KernelRanges has, for each batch, the entries of Visible that the kernel rasteriser is to draw.
	KernelRanges gpu.Buffer[shading.Range]

	batches    []batchInfo
	draws      gpu.Buffer[render.IndexedDrawArgs]
	drawCounts gpu.Buffer[uint32]
}

// Draws returns what the hardware is to draw of a batch. Where faces are culled, mirrored objects have draws of their own.
func (l *Lists) Draws(b *batch.Batch, mirrored bool) (args gpu.Buffer[render.IndexedDrawArgs], count gpu.Buffer[uint32]) {
	kind := plainDraw
	if mirrored {
		kind = mirroredDraw
	}
	first := int(l.batches[b.Index].bin(kind, 0))
	counter := 2*b.Index + int(kind)
	return l.draws.Slice(first, first+b.Geometry.Clusters), l.drawCounts.Slice(counter, counter+1)
}

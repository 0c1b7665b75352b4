// Package probe is the pass that keeps the light probes, which give surfaces the sky's light and the light that has bounced.
//
//  1. Probes that no surface has asked for lately give up their slots.
//  2. New probes, and a share of the others, trace their rays. A hit is lit by the sun, the lamps and the probes, so each update adds a bounce.
//  3. Their rays are filtered into irradiance. Where that is noisy, it is blended with their neighbours'.
//  4. Rays from the camera, which are traced along with them, ask for the probes around what they hit.
//     One that is missing takes a slot if the hit has a line of sight to it. A hit that sees none asks for stand-ins.
//
// A probe always traces the same rays. So there is no noise to average over time, nothing flickers, and a still scene settles.
package probe

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/lights"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/engine/scene/internal/pass/raytrace"
	"github.com/scoria/scoria/engine/scene/internal/pass/shadow"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass has one set of probes for all of a scene's views.
type Pass struct {
	retire, schedule, trace, commit, convolve, denoise *compute.Kernel[inputs]
	sample, request, place                             *compute.Kernel[inputs]

	pools frame.Cache[int, pool]
	trees trees
}

// A pool is the memory of some slots.
type pool struct {
	table, radiance, occluders, irradiance gpu.Image
	// noisy has the irradiance of each probe's own rays, and an estimate of its noise.
	noisy gpu.Image
	// rays has the radiance and the occluders of the frame's rays, so that tracing reads only the probes of the frame before.
	rays       gpu.Image
	probes     gpu.Buffer[probe]
	free, jobs gpu.Buffer[uint32]
	samples    gpu.Buffer[sample]
	counters   gpu.Buffer[counters]
	dispatch   gpu.Buffer[shading.Range]
	// last is what the probes were last lit for.
	last conditions
}

// New compiles the pass.
func New(b *frame.Builder, culling *cull.Pass, materials *material.Binder) *Pass {
	return &Pass{
		trees:    trees{tracer: raytrace.New(b, culling, materials)},
		retire:   frame.NewKernel(b, retireProbes),
		schedule: frame.NewKernel(b, scheduleProbes),
		trace:    frame.NewKernel(b, traceRays),
		commit:   frame.NewKernel(b, commitRays),
		convolve: frame.NewKernel(b, convolveIrradiance),
		denoise:  frame.NewKernel(b, denoise),
		sample:   frame.NewKernel(b, sampleView),
		request:  frame.NewKernel(b, requestProbes),
		place:    frame.NewKernel(b, placeStandIns),
	}
}

// Release frees the probes, until the next frame.
func (p *Pass) Release() {
	p.pools.Clear()
	p.trees.tracer.Release()
}

// A software driver reads texels faster through these than through the default sampler, or with none.
var (
	bilinear = gpu.Sampler{MipFilter: gpu.Nearest, WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge}
	nearest  = gpu.Sampler{Filter: gpu.Nearest, MipFilter: gpu.Nearest, WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge}
)

func newPool(b *frame.Builder, slots int) pool {
	atlas := func(name string, side, layers int, sampler gpu.Sampler) gpu.Image {
		width, height := side*shading.ProbesPerRow, side*slots/shading.ProbesPerRow
		return b.Image(gpu.ImageConfig{Name: name, Width: width, Height: height, Layers: layers, Format: gpu.RGBA16F, Sampler: sampler})
	}
	return pool{
		table:      b.Image(gpu.ImageConfig{Name: "probe table", Width: shading.ProbeTableWidth, Height: shading.ProbeTableHeight, Format: gpu.R32U}),
		radiance:   atlas("probes' radiance", shading.ProbeSide, 1, bilinear),
		occluders:  atlas("probes' occluders", shading.ProbeSide, 1, nearest),
		irradiance: atlas("probes' irradiance", shading.IrradianceSide, 1, bilinear),
		noisy:      atlas("probes' noisy irradiance", shading.IrradianceSide, 1, nearest),
		rays:       atlas("probes' rays", shading.ProbeSide, 2, nearest),
		probes:     frame.NewBuffer[probe](b, "probes", slots),
		free:       frame.NewBuffer[uint32](b, "free probes", slots),
		jobs:       frame.NewBuffer[uint32](b, "probes to trace", slots),
		samples:    frame.NewBuffer[sample](b, "surfaces in view", raysPerPattern*requestPatterns),
		counters:   frame.NewBuffer[counters](b, "counts of probes", 1),
		dispatch:   frame.NewBuffer[shading.Range](b, "sizes of tracing", len(noJobs)),
	}
}

// Run returns the probes, with those that the view needs ready. It adds what the camera's rays hit to the depths.
func (p *Pass) Run(f *frame.Frame, plan batch.Plan, l *lights.Lights, depths gpu.Buffer[shadow.Depths]) shading.Probes {
	settings := &f.Settings.Probes
	pool := p.pools.Get(f, settings.Slots, func(b *frame.Builder) pool { return newPool(b, settings.Slots) })
	if f.Failed() {
		return shading.Probes{}
	}
	last, now := pool.last, conditionsOf(f)
	pool.last = now
	restarts := f.Forgets || now.jumpsFrom(last)
	isCut := restarts || f.IsCut
	tree, site := p.trees.get(f, plan, l, restarts)

	c := f.Commands
	c.BeginGroup("probes")
	defer c.EndGroup()
	if restarts {
		gpu.ClearImage(c, pool.table, mgl32.Vec4{})
		gpu.Clear(c, pool.probes)
	}
	in := p.inputs(f, pool, l)
	in.tree = tree
	in.site = site
	if p.trees.isFresh(site) { // to even out the frames
		in.updates /= 2
	}
	in.depths = depths
	in.keepsEye = !isCut && now.view == last.view
	gpu.Clear(c, pool.counters)
	p.retire.Dispatch(c, settings.Slots, in)
	if isCut {
		p.catchUp(f, in)
	} else {
		p.step(f, in)
	}
	return in.lighting.Probes
}

// step asks for probes that the next frame will trace. Few rays come from the camera, and a GPU would wait for them idly if they went first.
func (p *Pass) step(f *frame.Frame, in inputs) {
	c := f.Commands
	in.sightLines = 2
	in.findsStandIns = true
	p.listJobs(f, in)
	overlap := f.Overlap()
	p.sample.Dispatch2D(c, raysPerPattern, 1, in)
	p.trace.DispatchIndirect(c, f.Groups(in.dispatch, byRay), in)
	overlap.EndOverlap()
	p.filter(f, in)
	p.request.Dispatch2D(c, raysPerPattern, 1, in)
	p.place.Dispatch2D(c, raysInView, 1, in)
}

// catchUp is for a start or a cut. More rays look for surfaces, and the light bounces twice before it is shown.
func (p *Pass) catchUp(f *frame.Frame, in inputs) {
	c := f.Commands
	for round, sightLines := range [...]uint32{16, 0} {
		in.round = uint32(round)
		in.sightLines = sightLines
		in.findsStandIns = round > 0
		p.sample.Dispatch2D(c, raysPerPattern, requestPatterns, in)
		p.request.Dispatch2D(c, raysPerPattern, requestPatterns, in)
		p.place.Dispatch2D(c, raysInView, requestPatterns, in)
		p.listJobs(f, in)
		p.trace.DispatchIndirect(c, f.Groups(in.dispatch, byRay), in)
		p.filter(f, in)
	}
}

// The probes suit a view with this slope, or with twice its own if that is less. So a little zooming keeps them, and a long
// lens, which shows far rooms large, gets finer ones. Any finer than leastSlope, and a level would overrun its part of the table.
const usualSlope, leastSlope = 0.5, 0.125

func latticeOf(f *frame.Frame) shading.Lattice {
	settings := &f.Settings.Probes
	perMetre := 1 / (settings.Across * settings.Spacing)
	lattice := shading.Lattice{Eye: f.View.Camera.Position, Spacing: settings.Spacing, Scale: f.Constants.HalfExtent[1] * perMetre}
	if f.View.Camera.Height == 0 {
		lattice.Slope = mgl32.Clamp(2*f.Constants.ExtentSlope[1], leastSlope, usualSlope) * perMetre
	}
	return lattice
}

func (p *Pass) inputs(f *frame.Frame, pool *pool, l *lights.Lights) inputs {
	settings := &f.Settings.Probes
	in := inputs{
		lighting:    l.Lighting,
		grid:        l.Grid,
		rays:        pool.rays,
		noisy:       pool.noisy,
		probes:      pool.probes,
		free:        pool.free,
		jobs:        pool.jobs,
		samples:     pool.samples,
		counters:    pool.counters,
		dispatch:    pool.dispatch,
		near:        f.View.Camera.Near,
		frameNumber: f.Number,
		updates:     float32(settings.Updates),
	}
	in.lighting.Probes = shading.Probes{
		Lattice:    latticeOf(f),
		Table:      pool.table,
		Radiance:   pool.radiance,
		Occluders:  pool.occluders,
		Irradiance: pool.irradiance,
		Rows:       float32(settings.Slots / shading.ProbesPerRow),
		Cutoff:     settings.Cutoff,
	}
	return in
}

// noJobs has a row of workgroups for each probe.
var noJobs = [...]shading.Range{byRay: {Groups: [3]uint32{groupsPerProbe, 0, 1}}, byProbe: {Groups: [3]uint32{1, 0, 1}}}

// listJobs picks the probes to trace.
func (p *Pass) listJobs(f *frame.Frame, in inputs) {
	gpu.Write(f.Commands, in.dispatch, noJobs[:])
	p.schedule.Dispatch(f.Commands, in.probes.Len(), in)
}

// filter takes the rays that have been traced into their probes.
func (p *Pass) filter(f *frame.Frame, in inputs) {
	p.commit.DispatchIndirect(f.Commands, f.Groups(in.dispatch, byRay), in)
	p.convolve.DispatchIndirect(f.Commands, f.Groups(in.dispatch, byProbe), in)
	p.denoise.DispatchIndirect(f.Commands, f.Groups(in.dispatch, byProbe), in)
}

// Package probe is the pass that keeps the light probes, which give surfaces the sky's light and the light that has bounced.
//
//  1. Probes that no surface has asked for lately give up their slots.
//  2. Rays from the camera ask for the probes around what they hit. Those that do not exist take a slot.
//  3. New probes, and a share of the others, trace their rays. A hit is lit by the sun, the lamps and the probes, so each update adds a bounce.
//  4. Their rays are filtered into irradiance.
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
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass has one set of probes for all of a scene's views.
type Pass struct {
	tracer                    *raytrace.Pass
	retire, request, schedule *compute.Kernel[inputs]
	trace, commit, convolve   *compute.Kernel[inputs]

	pools frame.Cache[int, pool]
	tree  raytrace.Tree
	// treeFrame and lastFrame are the numbers of those that last built the tree, and that last ran the pass.
	treeFrame, lastFrame uint32
	lastObjects          int
	lastOutdoors         outdoors
}

// A pool is the memory of some slots.
type pool struct {
	table, radiance, occluders, irradiance gpu.Image
	// rays has the radiance and the occluders of the frame's rays, so that tracing reads only the probes of the frame before.
	rays       gpu.Image
	probes     gpu.Buffer[probe]
	free, jobs gpu.Buffer[uint32]
	counters   gpu.Buffer[counters]
	dispatch   gpu.Buffer[shading.Range]
	isUsed     bool
}

// New compiles the pass.
func New(b *frame.Builder, culling *cull.Pass, materials *material.Binder) *Pass {
	return &Pass{
		tracer:   raytrace.New(b, culling, materials),
		retire:   frame.NewKernel(b, retireProbes),
		request:  frame.NewKernel(b, requestProbes),
		schedule: frame.NewKernel(b, scheduleProbes),
		trace:    frame.NewKernel(b, traceRays),
		commit:   frame.NewKernel(b, commitRays),
		convolve: frame.NewKernel(b, convolveIrradiance),
	}
}

// Release frees the probes, until the next frame.
func (p *Pass) Release() {
	p.pools.Clear()
	p.tracer.Release()
}

func newPool(b *frame.Builder, slots int) pool {
	atlas := func(name string, side, layers int) gpu.Image {
		width, height := side*shading.ProbesPerRow, side*slots/shading.ProbesPerRow
		return b.Image(gpu.ImageConfig{Name: name, Width: width, Height: height, Layers: layers, Format: gpu.RGBA16F})
	}
	return pool{
		table:      b.Image(gpu.ImageConfig{Name: "probe table", Width: shading.ProbeTableWidth, Height: shading.ProbeTableHeight, Format: gpu.R32U}),
		radiance:   atlas("probes' radiance", shading.ProbeSide, 1),
		occluders:  atlas("probes' occluders", shading.ProbeSide, 1),
		irradiance: atlas("probes' irradiance", shading.IrradianceSide, 1),
		rays:       atlas("probes' rays", shading.ProbeSide, 2),
		probes:     frame.NewBuffer[probe](b, "probes", slots),
		free:       frame.NewBuffer[uint32](b, "free probes", slots),
		jobs:       frame.NewBuffer[uint32](b, "probes to trace", slots),
		counters:   frame.NewBuffer[counters](b, "counts of probes", 1),
		dispatch:   frame.NewBuffer[shading.Range](b, "size of tracing", 1),
	}
}

// outdoors is the light that reaches every probe at once.
type outdoors struct {
	sky                *lit.Environment
	skylight, sunlight mgl32.Vec3
	toSun              mgl32.Vec3
}

func outdoorsOf(f *frame.Frame) outdoors {
	look := &f.View.Look
	return outdoors{sky: look.Environment, skylight: sl.Rotate(mgl32.Vec2{look.SkyBrightness}, look.SkyTurn).Vec3(0), sunlight: look.Sunlight, toSun: look.ToSun}
}

// jumpsFrom reports a change so sudden that the old light would be seen to linger.
func (o outdoors) jumpsFrom(last outdoors) bool {
	jumps := func(a, b mgl32.Vec3) bool { return sl.Distance(a, b) > 0.3*max(a.Len(), b.Len()) }
	return o.sky != last.sky || jumps(o.skylight, last.skylight) || jumps(o.sunlight, last.sunlight) || jumps(o.toSun, last.toSun)
}

// After a start or a cut, more rays look for surfaces, and the light bounces more than once before it is shown.
const cutRounds = 2

// Run returns the probes, with those that the view needs ready. It adds what the camera's rays hit to the depths.
func (p *Pass) Run(f *frame.Frame, plan batch.Plan, l *lights.Lights, lampMaps gpu.Image, depths gpu.Buffer[shadow.Depths]) shading.Probes {
	settings := &f.Settings.Probes
	pool := p.pools.Get(f, settings.Slots, func(b *frame.Builder) pool { return newPool(b, settings.Slots) })
	if f.Failed() {
		return shading.Probes{}
	}
	light := outdoorsOf(f)
	restarts := f.Forgets || !pool.isUsed || f.Number-p.lastFrame > wantedFrames || light.jumpsFrom(p.lastOutdoors)
	objects := f.World.ObjectCount()
	// That many more or fewer are a level that has come or gone.
	restarts = restarts || 2*min(objects, p.lastObjects) < max(objects, p.lastObjects)
	p.lastObjects = objects
	isCut := restarts || f.IsCut
	pool.isUsed = true
	p.lastFrame = f.Number
	p.lastOutdoors = light
	isAway := sl.Distance(f.View.Camera.Position, p.tree.Origin()) > frame.CutDistance // as another view may be
	if isCut || isAway || f.Number-p.treeFrame >= settings.Period {
		p.tree = p.tracer.Build(f, plan, l)
		p.treeFrame = f.Number
	}

	c := f.Commands
	c.BeginGroup("probes")
	defer c.EndGroup()
	if restarts {
		gpu.ClearImage(c, pool.table, mgl32.Vec4{})
		gpu.Clear(c, pool.probes)
	}
	in := p.inputs(f, pool, l, lampMaps)
	in.depths = depths
	gpu.Clear(c, pool.counters)
	p.retire.Dispatch(c, settings.Slots, in)
	patterns := 1
	if isCut {
		patterns = requestPatterns
	}
	p.request.Dispatch2D(c, raysInView+raysAround, patterns, in)
	p.update(f, in)
	for in.round = 1; isCut && in.round < cutRounds; in.round++ {
		p.update(f, in)
	}
	return in.lighting.Probes
}

func (p *Pass) inputs(f *frame.Frame, pool *pool, l *lights.Lights, lampMaps gpu.Image) inputs {
	settings := &f.Settings.Probes
	perMetre := 1 / (settings.Across * settings.Spacing)
	lattice := shading.Lattice{Eye: f.View.Camera.Position, Spacing: settings.Spacing, Scale: f.Constants.HalfExtent[1] * perMetre}
	if f.View.Camera.Height == 0 { // a fixed slope, so that zooming keeps the probes
		lattice.Slope = 0.5 * perMetre
	}
	in := inputs{
		lighting:    l.Lighting,
		grid:        l.Grid,
		tree:        p.tree,
		rays:        pool.rays,
		probes:      pool.probes,
		free:        pool.free,
		jobs:        pool.jobs,
		counters:    pool.counters,
		dispatch:    pool.dispatch,
		near:        f.View.Camera.Near,
		frameNumber: f.Number,
		updates:     uint32(settings.Updates),
	}
	in.lighting.LampMaps = lampMaps
	in.lighting.Probes = shading.Probes{
		Lattice:    lattice,
		Table:      pool.table,
		Radiance:   pool.radiance,
		Occluders:  pool.occluders,
		Irradiance: pool.irradiance,
		Rows:       float32(settings.Slots / shading.ProbesPerRow),
	}
	return in
}

// noJobs is a dispatch with a row of workgroups for each probe.
var noJobs = [...]shading.Range{{Groups: [3]uint32{groupsPerProbe, 0, 1}}}

func (p *Pass) update(f *frame.Frame, in inputs) {
	c, groups := f.Commands, f.Groups(in.dispatch, 0)
	gpu.Write(c, in.dispatch, noJobs[:])
	p.schedule.Dispatch(c, in.probes.Len(), in)
	p.trace.DispatchIndirect(c, groups, in)
	p.commit.DispatchIndirect(c, groups, in)
	p.convolve.DispatchIndirect(c, groups, in)
}

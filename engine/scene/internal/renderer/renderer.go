// Package renderer is the GPU-driven renderer behind package scene. A frame is the list of passes in [passes.record].
// Each is a package under ../pass, with its shaders in gpu_ files. The shader code that lights a surface is in
// internal/shading, and the entry points that run a material are in render/lit, since custom materials use both.
package renderer

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/deform"
	"github.com/scoria/scoria/engine/scene/internal/pass/forward"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/history"
	"github.com/scoria/scoria/engine/scene/internal/pass/lights"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/engine/scene/internal/pass/opaque"
	"github.com/scoria/scoria/engine/scene/internal/pass/particle"
	"github.com/scoria/scoria/engine/scene/internal/pass/post"
	"github.com/scoria/scoria/engine/scene/internal/pass/probe"
	"github.com/scoria/scoria/engine/scene/internal/pass/raster"
	"github.com/scoria/scoria/engine/scene/internal/pass/shadow"
	"github.com/scoria/scoria/engine/scene/internal/pass/transform"
	"github.com/scoria/scoria/engine/scene/internal/pass/visibility"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// A Renderer draws a world. One goroutine uses it.
//
// It is an interface for the sake of build times. Go compiles the methods of every generic type that a package can reach
// through fields, exported or not, so each package of a game would compile those of all the passes' kernels and buffers.
type Renderer interface {
	// Render records drawing a world to an image of any format that a kernel can store to. Errors go to the list.
	Render(c *gpu.Commands, w *world.World, output gpu.Image, view frame.View)
	// Config returns the settings in use, with their preset applied.
	Config() lit.Config
	// SetConfig changes the settings from the next frame on, unless it returns an error.
	SetConfig(config lit.Config) error
	// Close frees what the renderer has made. Meshes, textures and environments are their makers' to close.
	Close() error
}

type renderer struct {
	// device is a scope of its own, so closing that frees all that the renderer has made.
	device  *gpu.Device
	closed  bool
	quality quality
	// lastFrame follows the last frame's list, whose uploads may never have run.
	lastFrame  gpu.Ticket
	lastView   frame.View
	lastWorld  *world.World
	frames     uint32
	cameras    frame.PerView[mgl32.Vec3]
	defaultSky *lit.Environment
	targets    frame.PerSize[frame.Targets]
	// frame is the one in progress.
	frame frame.Frame

	passes
}

type passes struct {
	planner    *batch.Planner
	materials  *material.Binder
	transforms *transform.Pass
	lights     *lights.Pass
	deform     *deform.Pass
	culling    *cull.Pass
	shadows    *shadow.Pass
	history    *history.Pass
	opaque     *opaque.Pass
	direct     *opaque.Direct
	// visibility and probes are nil on a device that never uses them.
	visibility *visibility.Pass
	probes     *probe.Pass
	forward    *forward.Pass
	particles  *particle.Pass
	post       *post.Pass
}

// New makes a renderer.
func New(d *gpu.Device, config lit.Config) (Renderer, error) {
	m, err := chooseMethod(d)
	if err != nil {
		return nil, fmt.Errorf("the scene's renderer: %w", err)
	}
	r, err := newRenderer(d, config, m)
	if err != nil {
		return nil, err
	}
	return r, nil
}

func newRenderer(d *gpu.Device, config lit.Config, m method) (*renderer, error) {
	r := &renderer{device: d.Scope()}
	r.lastView.Camera.FillDefaults()
	r.lastView.Look.FillDefaults()
	r.quality = newQuality(r.device, m)
	b := &frame.Builder{Device: r.device, Err: r.quality.set(config)}
	if b.Err == nil {
		r.defaultSky, b.Err = lit.NewSky(r.device, lit.Sky{})
	}
	r.passes = newPasses(b, m)
	if b.Err != nil {
		return nil, errors.Join(fmt.Errorf("the scene's renderer: %w", b.Err), r.Close())
	}
	return r, nil
}

func newPasses(b *frame.Builder, m method) (p passes) {
	var kernelRaster *raster.Pass
	if m.kernelEdge > 0 {
		kernelRaster = raster.New(b)
	}
	p.materials = material.New(b)
	p.planner = batch.NewPlanner(b.Device, p.materials.Standard)
	p.transforms = transform.New(b)
	p.lights = lights.New(b)
	p.deform = deform.New(b)
	p.culling = cull.New(b)
	p.shadows = shadow.New(b, p.culling, kernelRaster, p.materials)
	if m.bounces {
		p.probes = probe.New(b, p.culling, p.materials)
	}
	p.history = history.New(b)
	p.opaque = opaque.New(b, p.culling)
	p.direct = &opaque.Direct{Materials: p.materials}
	if m.visibilityBuffer {
		p.visibility = visibility.New(b, kernelRaster, p.materials)
	}
	p.particles = particle.New(b, p.culling, p.materials)
	p.forward = forward.New(b, p.materials, p.particles)
	p.post = post.New(b)
	return p
}

func (r *renderer) Render(c *gpu.Commands, w *world.World, output gpu.Image, view frame.View) {
	r.draw(c, w, output, view)
	if !r.frame.Failed() {
		r.materials.Warm(&r.frame)
	}
}

func (r *renderer) draw(c *gpu.Commands, w *world.World, output gpu.Image, view frame.View) {
	f := &r.frame
	*f = frame.Frame{Recorder: buffer.Recorder{Device: r.device, Commands: c}, World: w, Output: output}
	if r.closed {
		f.Fail(fmt.Errorf("the renderer was %w", gpu.ErrClosed))
	}
	if output.Mips() == 0 {
		f.Fail(errors.New("the image is a zero value; make one with gpu.NewImage"))
	}
	if f.Failed() {
		return
	}
	r.begin(f, view)
	if !f.Failed() {
		r.record(f)
	}
}

// record lists the passes. After a failure, what the earlier ones gave may be missing or too short, so it stops.
func (p *passes) record(f *frame.Frame) {
	plan := p.planner.Plan(f)
	placed := p.transforms.Run(f, plan)
	lamps := p.lights.Run(f)
	lamps.Cascades = p.shadows.Cascades()
	p.materials.BeginFrame(f, placed.Objects, lamps.Lighting)
	bounds := p.deform.Run(f, plan, placed, p.materials)
	p.culling.Prepare(f, plan, placed.Objects, bounds, lamps.Shadowed)
	if f.Failed() {
		return
	}

	scene := raster.Scene{Plan: plan, Objects: placed.Objects}
	lighting := p.materials.Lighting()
	lighting.LampMaps = p.shadows.Lamps(f, scene, &lamps)
	lamps.LampMaps = lighting.LampMaps
	if f.Settings.Bounces {
		lighting.Probes = p.probes.Run(f, plan, &lamps, p.shadows.Depths(f))
		lighting.History = p.history.Last(f)
	}
	lighting.ShadowMaps = p.shadows.Sun(f, scene)
	p.particles.Prepare(f, particle.Scene{Plan: plan, Lights: lamps})
	if f.Failed() {
		return
	}

	var blendedDepths gpu.Image
	if f.Settings.VisibilityBuffer {
		p.opaque.Run(f, scene, p.visibility)
		blendedDepths = p.forward.Run(f, scene, p.opaque.Phases(), p.visibility)
	} else {
		p.opaque.Run(f, scene, p.direct)
		blendedDepths = p.forward.Run(f, scene, p.opaque.Phases(), nil)
	}
	p.history.Save(f)
	p.particles.Finish(f, blendedDepths)
	f.CallHook(f.View.Hooks.AfterBlended)
	p.post.Run(f)
	f.CallHook(f.View.Hooks.AfterToneMapping)
}

// begin fills in the frame's view, settings and targets.
func (r *renderer) begin(f *frame.Frame, view frame.View) {
	view.Look.FillDefaults()
	view.Camera.FillDefaults()
	view.ReplaceBadValues(&r.lastView)
	r.lastView = view
	view.Resolve(r.defaultSky)
	f.View = view

	if r.quality.update() {
		r.releaseImages()
	}
	var size frame.Size
	f.Settings, size = r.quality.settingsFor(f.Output, &view.Look)
	f.Live = r.quality.pacing.Live()
	f.Constants = view.Constants(size.Width, size.Height, f.Settings.ShadowSize)
	f.Targets = r.targets.Get(f, size, func(b *frame.Builder) frame.Targets { return frame.NewTargets(b, size, &r.targets) })
	if f.Failed() {
		return
	}
	f.Targets.RequireOutputs(f)
	f.LostUploads = r.lastFrame.Discarded()
	f.Commands.Track(&r.lastFrame)
	f.Forgets = f.LostUploads || f.World != r.lastWorld
	f.IsCut = r.followCamera(f) || f.Forgets
	r.lastWorld = f.World
	r.frames++
	f.Number = r.frames
}

// followCamera reports that the frame's view is new, or that its camera has jumped.
func (r *renderer) followCamera(f *frame.Frame) (jumped bool) {
	last := r.cameras.Get(f, func(*frame.Builder) mgl32.Vec3 { return mgl32.Vec3{shading.Everywhere} })
	if last == nil {
		return true
	}
	jumped = f.View.Camera.Position.Sub(*last).Len() > frame.CutDistance
	*last = f.View.Camera.Position
	return jumped
}

// releaseImages frees those of the last quality, which could otherwise leave no room for the next one's.
func (r *renderer) releaseImages() {
	r.targets.Clear()
	r.shadows.Release()
	r.opaque.Release()
	r.forward.Release()
	r.post.Release()
	r.history.Release()
	if r.probes != nil {
		r.probes.Release()
	}
	if r.visibility != nil {
		r.visibility.Release()
	}
}

func (r *renderer) Config() lit.Config { return r.quality.resolve() }

func (r *renderer) SetConfig(config lit.Config) error { return r.quality.set(config) }

func (r *renderer) Close() error {
	r.closed = true
	return r.device.Close()
}

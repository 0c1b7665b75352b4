package lit

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// Config sets a renderer's quality.
type Config struct {
	// Samples is for MSAA, and 1 turns it off. It defaults to 4, which every device has.
	Samples int
	// ShadowSize is the side of each of the four shadow maps. It defaults to 2048, or to 1024 on a software driver.
	ShadowSize int
	// HardShadows looks at the shadow map once for a pixel, and not nine times.
	HardShadows bool
	// Resolution, up to 1, draws the scene at that share of the target's width and height, and stretches it. It defaults to 1.
	Resolution float32
}

// A Renderer draws its World. One goroutine uses it.
type Renderer struct {
	World World

	device *gpu.Device
	config Config
	// err is the first of a frame. Uploaded follows the last frame's list, which may never have run.
	err      error
	uploaded command.Ticket
	owned    []io.Closer
	// recording is the list of the latest Render.
	recording *command.List
	lastView  View

	place         *compute.Kernel[placing]
	poseKernel    *compute.Kernel[posing]
	cull          *compute.Kernel[culling]
	bin           *compute.Kernel[binning]
	halve, gather *compute.Kernel[blooming]
	finish        *compute.Kernel[finishing]
	skyPipeline   *render.Pipeline[skyInputs]
	shaders       map[bool]*Shader[Inputs] // the standard ones, by whether they draw depth alone

	sky                               *Environment
	white, albedo, shadows, noShadows gpu.Image
	canvases                          []*canvas // the last used first

	placements room[placement]
	extents    room[extent]
	visible    room[member]
	noPoses    room[frame]
	lampBits   room[uint32]
	constants  list[constants]
	batches    list[batchRecord]
	draws      list[render.IndexedDrawArgs]
	lamps      list[lamp]
	deepNodes  list[deepNode]
	clouds     clouds
	lines      lines
	drawing
}

// own keeps what a constructor made, for Close, or its error.
func own[T io.Closer](r *Renderer) func(T, error) T {
	return func(made T, err error) T {
		if r.err = cmp.Or(r.err, err); err == nil {
			r.owned = append(r.owned, made)
		}
		return made
	}
}

func newKernel[In any](r *Renderer, kernel func(sl.Thread, In)) *compute.Kernel[In] {
	return own[*compute.Kernel[In]](r)(compute.NewKernel(r.device, shaders.Compute(kernel)))
}

// NewRenderer makes a renderer with an empty world.
func NewRenderer(d *gpu.Device, config Config) (*Renderer, error) {
	if config.Samples = cmp.Or(config.Samples, 4); d.Info().Software {
		config.ShadowSize = cmp.Or(config.ShadowSize, 1024)
	}
	config.ShadowSize = cmp.Or(config.ShadowSize, 2048)
	if config.Resolution = cmp.Or(config.Resolution, 1); !(config.Resolution > 0 && config.Resolution <= 1) {
		return nil, fmt.Errorf("the scene's Resolution is %v, and must be above 0 and at most 1", config.Resolution)
	}
	r := &Renderer{device: d, config: config, shaders: map[bool]*Shader[Inputs]{}}
	r.lastView.Camera.FillDefaults()
	r.lastView.Look.FillDefaults()
	r.place, r.poseKernel, r.cull, r.bin = newKernel(r, place), newKernel(r, pose), newKernel(r, cull), newKernel(r, bin)
	r.halve, r.gather, r.finish = newKernel(r, halve), newKernel(r, gather), own[*compute.Kernel[finishing]](r)(
		compute.NewKernel(d, shaders.Compute(finish).With(shaders.Switch("stretches", config.Resolution < 1))))
	r.skyPipeline = own[*render.Pipeline[skyInputs]](r)(render.NewPipeline(d, shaders.Stages(skyVertex, skyFragment), render.PipelineConfig{Depth: render.DepthReadOnly}))
	r.sky = own[*Environment](r)(NewSky(d, Sky{}))

	image := func(name string, side, layers int, format gpu.Format) gpu.Image {
		return own[gpu.Image](r)(gpu.NewImage(d, gpu.ImageConfig{Name: name, Width: side, Height: side, Layers: layers, Format: format, Sampler: clamped}))
	}
	r.white, r.albedo = image("white", 1, 1, gpu.RGBA8), image("albedo table", albedoSide, 1, gpu.RGBA16F)
	r.shadows, r.noShadows = image("shadow maps", config.ShadowSize, cascades, gpu.Depth32F), image("no shadows", 1, cascades, gpu.Depth32F)
	if r.noPoses.reserve(r, 1); r.err == nil {
		c := gpu.NewCommands(d, gpu.CommandsConfig{})
		gpu.ClearImage(c, r.white, mgl32.Vec4{1, 1, 1, 1})
		r.err = cmp.Or(c.Submit(), compute.Run(d, shaders.Compute(tabulate), tabulating{r.albedo}, albedoSide, albedoSide))
	}
	if err := r.err; err != nil {
		return nil, errors.Join(fmt.Errorf("the scene's renderer: %w", err), r.Close())
	}
	return r, nil
}

var clamped = gpu.Sampler{WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge}

// Hooks put a program's own work between the renderer's passes. Any may be nil.
type Hooks struct {
	// Draw adds to the pass of what is opaque, after the sky. It has the scene's depth and MSAA.
	Draw func(render.Pass, Stage)
	// AfterOpaque comes before what is blended. It can read the stage's images, to refract them, say.
	AfterOpaque func(Stage)
	// AfterBlended comes after the particles too, and before bloom and tone mapping, and can also change the stage's Light.
	AfterBlended func(Stage)
}

// A Stage is a frame in progress.
type Stage struct {
	Commands *gpu.Commands
	// ToClip takes the world to clip space.
	ToClip mgl32.Mat4
	// Light is RGBA16F, multiplied by its alpha. Depth is reversed. Neither is multisampled.
	Light, Depth gpu.Image
}

// Render records drawing the world to an image of any format that a kernel can store to.
// The first frame with each kind of material builds its pipeline.
func (r *Renderer) Render(c *gpu.Commands, target gpu.Image, view View) {
	const name = "scene"
	l := (*command.List)(c)
	if r.shaders == nil {
		l.Fail(name, fmt.Errorf("the renderer was %w", gpu.ErrClosed))
	}
	if target.Mips() == 0 {
		l.Fail(name, command.ErrZeroImage)
	}
	if !l.Ready(name) {
		return
	}
	r.err = nil
	r.recording = l
	view.Look.FillDefaults()
	view.replaceNonFinite(&r.lastView)
	r.lastView = view
	view.Camera = view.Camera.filledIn()
	view.Look = view.Look.resolved(&view.Camera)
	view.Look.Environment = cmp.Or(view.Look.Environment, r.sky)
	width, height := target.Size()
	scaled := func(side int) int { return max(int(float32(side)*r.config.Resolution+0.5), 1) }
	if cv := r.canvasFor(scaled(width), scaled(height)); cv != nil {
		r.prepare(c, &view, cv)
		r.prepareLines(c)
		r.drawShadows(c, &view)
		r.drawLight(c, &view, cv)
		r.develop(c, &view.Look, cv, target)
	}
	l.Fail(name, r.err)
}

func closeAll(all ...io.Closer) {
	for _, each := range all {
		_ = each.Close() // none of the engine's can fail
	}
}

// Close frees what the renderer has made. Meshes, textures and environments are their makers' to close.
func (r *Renderer) Close() error {
	closeAll(r.owned...)
	closeAll(r.World.nodes.buffer, r.World.members.buffer, r.placements.buffer, r.extents.buffer, r.visible.buffer, r.noPoses.buffer,
		r.lampBits.buffer, r.constants.buffer, r.batches.buffer, r.draws.buffer, r.lamps.buffer, r.blended.buffer,
		r.clouds.distances.buffer, r.clouds.order.buffer, r.clouds.draw.buffer, r.lines.buffer, r.deepNodes.buffer)
	for _, b := range r.World.batches {
		if b != nil {
			b.poses.close()
		}
	}
	for _, s := range r.shaders {
		closeAll(s)
	}
	for _, cv := range r.canvases {
		cv.close()
	}
	r.shaders = nil
	return nil
}

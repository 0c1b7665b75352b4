// Package renderer is the clustered forward renderer behind package scene. It trusts its caller: an index out of range panics.
//
// A frame, in [Renderer.Render], goes through these steps. Each has a file, and its shaders are in a gpu_ file beside that.
//
//	transforms   upload the nodes that changed, and compute world matrices
//	skinning     apply morph targets and skins, once for all views
//	cull         frustum-cull objects into indirect draws, for the camera and each shadow cascade
//	lights       assign lights to clusters
//	draw         shadow maps, then opaque objects, the sky and blended objects
//	lines        debug lines
//	particles    step and draw particle systems
//	postprocess  bloom and tone mapping
//
// The shader code that lights a surface is in internal/shading, since custom materials run it too.
package renderer

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Renderer draws its World. One goroutine uses it.
type Renderer struct {
	World World

	// device is a scope of its own, so closing that frees all that the renderer has made.
	device *gpu.Device
	config lit.Config
	closed bool
	// lastFrame follows the last frame's list, whose uploads may never have run.
	lastFrame gpu.Ticket
	lastView  View

	defaultSky *lit.Environment
	// white stands in for a texture that a material lacks.
	white, brdfTable gpu.Image
	// noShadowMaps is bound while shadowMaps is drawn to.
	shadowMaps, noShadowMaps gpu.Image
	targets                  []*renderTargets // the last used first
	frame                    streamBuffer[shading.FrameConstants]

	transforms transformPass
	skinning   skinningPass
	culling    cullingPass
	clusters   clusterPass
	draws      drawState
	lines      linePass
	particles  particlePass
	post       postPass
}

// passName begins the renderer's errors.
const passName = "scene"

var clampSampler = gpu.Sampler{WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge}

// New makes a renderer with an empty world.
func New(d *gpu.Device, config lit.Config) (*Renderer, error) {
	config.Samples = cmp.Or(config.Samples, 4)
	if d.Info().Software {
		config.ShadowSize = cmp.Or(config.ShadowSize, 1024)
	}
	config.ShadowSize = cmp.Or(config.ShadowSize, 2048)
	config.Resolution = cmp.Or(config.Resolution, 1)
	if !(config.Resolution > 0 && config.Resolution <= 1) {
		return nil, fmt.Errorf("the scene's Resolution is %v, and must be above 0 and at most 1", config.Resolution)
	}
	r := &Renderer{device: d.Scope(), config: config}
	r.lastView.Camera.FillDefaults()
	r.lastView.Look.FillDefaults()
	err := r.compileShaders()
	if err == nil {
		err = r.createImages()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("the scene's renderer: %w", err), r.Close())
	}
	return r, nil
}

// compileShaders makes those that every frame needs. The rest wait for their first use.
func (r *Renderer) compileShaders() error {
	d := r.device
	upscales := shaders.Switch("upscales", r.config.Resolution < 1)
	var errs [8]error
	r.transforms.kernel, errs[0] = compute.NewKernel(d, shaders.Compute(computeTransforms))
	r.skinning.kernel, errs[1] = compute.NewKernel(d, shaders.Compute(skin))
	r.culling.kernel, errs[2] = compute.NewKernel(d, shaders.Compute(cull))
	r.clusters.kernel, errs[3] = compute.NewKernel(d, shaders.Compute(assignLights))
	r.post.downsample, errs[4] = compute.NewKernel(d, shaders.Compute(bloomDownsample))
	r.post.upsample, errs[5] = compute.NewKernel(d, shaders.Compute(bloomUpsample))
	r.post.toneMap, errs[6] = compute.NewKernel(d, shaders.Compute(toneMap).With(upscales))
	r.draws.sky, errs[7] = render.NewPipeline(d, shaders.Stages(skyVertex, skyFragment), render.PipelineConfig{Depth: render.DepthReadOnly})
	return cmp.Or(errs[:]...)
}

// createImages makes those that do not depend on the target's size.
func (r *Renderer) createImages() error {
	d := r.device
	newImage := func(name string, size, layers int, format gpu.Format) (gpu.Image, error) {
		return gpu.NewImage(d, gpu.ImageConfig{Name: name, Width: size, Height: size, Layers: layers, Format: format, Sampler: clampSampler})
	}
	var errs [6]error
	r.defaultSky, errs[0] = lit.NewSky(d, lit.Sky{})
	r.white, errs[1] = newImage("white", 1, 1, gpu.RGBA8)
	r.brdfTable, errs[2] = newImage("BRDF table", shading.BRDFTableSize, 1, gpu.RGBA16F)
	r.shadowMaps, errs[3] = newImage("shadow maps", r.config.ShadowSize, shading.Cascades, gpu.Depth32F)
	r.noShadowMaps, errs[4] = newImage("no shadow maps", 1, shading.Cascades, gpu.Depth32F)
	r.skinning.noVertices, errs[5] = gpu.NewBuffer[shading.VertexFrame](d, 1, gpu.BufferConfig{Name: "no skinned vertices"})
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	gpu.ClearImage(c, r.white, mgl32.Vec4{1, 1, 1, 1})
	if err := c.Submit(); err != nil {
		return err
	}
	return compute.Run(d, shaders.Compute(integrateBRDF), brdfTableInputs{table: r.brdfTable}, shading.BRDFTableSize, shading.BRDFTableSize)
}

// Render records drawing the world to an image of any format that a kernel can store to. Errors go to the list.
// The first frame with each kind of material builds its pipeline.
func (r *Renderer) Render(c *gpu.Commands, target gpu.Image, view View) {
	if r.closed {
		c.Fail(passName, fmt.Errorf("the renderer was %w", gpu.ErrClosed))
	}
	if target.Mips() == 0 {
		c.Fail(passName, errors.New("the image is a zero value; make one with gpu.NewImage"))
	}
	if c.Err() != nil {
		return
	}
	view.Look.FillDefaults()
	view.Camera.FillDefaults()
	view.replaceBadValues(&r.lastView)
	r.lastView = view
	view.resolve(r.defaultSky)

	width, height := target.Size()
	scaled := func(size int) int { return max(int(float32(size)*r.config.Resolution+0.5), 1) }
	targets, err := r.targetsFor(scaled(width), scaled(height))
	if err != nil {
		c.Fail(passName, err)
		return
	}
	r.prepare(c, &view, targets)
	if c.Err() != nil {
		return // a buffer may be too short for the draws
	}
	r.drawShadows(c, &view)
	r.drawColor(c, &view, targets)
	r.postProcess(c, &view.Look, targets, target)
}

// prepare uploads what has changed, and runs the kernels that feed the draws.
func (r *Renderer) prepare(c *gpu.Commands, view *View, targets *renderTargets) {
	constants := view.frameConstants(targets.width, targets.height, r.config.ShadowSize)
	r.gatherLights(&constants, view.Camera.Near)
	r.frame.items = append(r.frame.items[:0], constants)
	deformedObjects := r.listBatches(!view.Look.NoShadows)

	c.BeginGroup("nodes")
	uploadAll := r.lastFrame.Discarded()
	c.Track(&r.lastFrame)
	r.updateTransforms(c, uploadAll)
	r.skinMeshes(c, deformedObjects)
	c.EndGroup()

	c.BeginGroup("cull")
	r.frame.upload(r.device, c)
	r.cullObjects(c, uploadAll)
	r.sortBlended(c, &constants)
	r.clusterLights(c, int(constants.MaskWords))
	c.EndGroup()

	r.uploadLines(c)
}

// Close frees what the renderer has made. Meshes, textures and environments are their makers' to close.
func (r *Renderer) Close() error {
	r.closed = true
	return r.device.Close()
}

func closeAll(all ...io.Closer) {
	for _, each := range all {
		_ = each.Close() // none of the engine's can fail
	}
}

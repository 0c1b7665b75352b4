// Package material binds a batch's mesh and material, and runs its shader for the other passes.
package material

import (
	"cmp"
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Binder fills in one call after another.
type Binder struct {
	// Standard is the shader of materials that have none. White stands in for a texture that one lacks.
	Standard lit.MaterialShader
	White    gpu.Image

	noVertices gpu.Buffer[shading.VertexFrame]
	noObjects  gpu.Buffer[int32]
	call       shading.Call
	warmed     setup
	// hadLampShadows stays set, so that no material is compiled again when the last such lamp leaves the view.
	hadLampShadows bool
}

// New compiles the standard shader.
func New(b *frame.Builder) *Binder {
	m := &Binder{
		White:      b.Image(gpu.ImageConfig{Name: "white", Width: 1, Height: 1, Format: gpu.RGBA8}),
		noVertices: frame.NewBuffer[shading.VertexFrame](b, "no posed vertices", 1),
		noObjects:  frame.NewBuffer[int32](b, "no objects", 1),
	}
	if b.Err != nil {
		return m
	}
	c := gpu.NewCommands(b.Device, gpu.CommandsConfig{})
	gpu.ClearImage(c, m.White, mgl32.Vec4{1, 1, 1, 1})
	b.Check(c.Submit())
	standard, err := lit.NewShader(b.Device, shaders.Stages(standardVertex, standardFragment))
	b.Check(err)
	m.Standard = standard
	return m
}

// BeginFrame sets what all of a frame's calls share.
func (m *Binder) BeginFrame(f *frame.Frame, objects gpu.Buffer[shading.Object], lighting shading.Lighting) {
	m.call = shading.Call{Draw: shading.DrawInputs{Objects: objects}, Lighting: lighting}
	m.hadLampShadows = m.hadLampShadows && !f.Forgets || lighting.Frame.AtlasSize != mgl32.Vec2{}
}

// Lighting is for later passes to complete, before the calls that shade.
func (m *Binder) Lighting() *shading.Lighting { return &m.call.Lighting }

// bind fills in the call for a batch, and returns the shader to run it with.
func (m *Binder) bind(f *frame.Frame, b *batch.Batch, stage shading.Stage, view frame.Views, visible shading.VisibleList) lit.MaterialShader {
	call, geometry := &m.call, b.Mesh.Geometry()
	call.Indices = b.Geometry.Indices
	call.Draw = shading.DrawInputs{
		Objects:    call.Draw.Objects,
		Deformed:   cmp.Or(b.Deformed, m.noVertices),
		Visible:    visible,
		IsCamera:   view == frame.CameraView,
		IsDeformed: b.IsDeformed,
		HasColors:  geometry.Colors != nil,
	}
	call.IsLive = f.Live
	call.Variant = shading.Variant{Stage: stage, DrawsSun: view == frame.SunViews, DrawsLamps: view == frame.LampViews}
	switch {
	case view != frame.CameraView:
		call.Variant.Samples = 1
	case !stage.IsKernel():
		call.Variant.Samples = f.Targets.Samples
	}
	textured := packMaterial(&call.Material, b.Material, m.White)
	if stage.IsVertexOnly() {
		// All materials with a plain vertex function share a few pipelines.
		if b.Traits.PlainVertex {
			return m.Standard
		}
		return b.Shader
	}

	// As glTF has it, points and lines without normals show the sum of their colour and their emission.
	if geometry.Primitive != assets.Triangles && geometry.Normals == nil {
		call.Material.Unlit = true
	}
	call.Variant.Textured = textured
	call.Variant.AlphaTest = b.Material.Alpha == assets.Cutout && !stage.IsKernel()
	call.Variant.CoverageOnly = view != frame.CameraView || stage == shading.CaptureTriangles
	if call.Variant.Shades() {
		m.chooseLighting(f, b)
	}
	if stage == shading.CaptureTriangles && !b.Traits.Wrappable {
		return m.Standard
	}
	return b.Shader
}

// chooseLighting leaves out of the variant what the frame or the material has no use for.
func (m *Binder) chooseLighting(f *frame.Frame, b *batch.Batch) {
	variant, material := &m.call.Variant, b.Material
	variant.HardShadows = f.Settings.HardShadows
	variant.ShowsClusters = f.View.Look.ShowClusters && b.IsCulled()
	variant.LampShadows = m.hadLampShadows
	variant.Bounces = f.Settings.Bounces
	variant.ScreenSpace = f.Settings.ScreenSpace
	mayBeGlossy := 1-material.Gloss < shading.GlossyRoughness || has(&material.MetalRoughMap) || material.Shader != nil
	variant.Features = featuresOf(material)
	variant.Glossy = variant.Bounces && (mayBeGlossy || variant.Features.Clearcoat)
}

var primitives = [...]render.Primitive{assets.Triangles: render.Triangles, assets.Lines: render.Lines, assets.Points: render.Points}

// FrontFaces returns the cull mode that shows an object's front.
func FrontFaces(mirrored bool) render.Cull {
	if mirrored {
		return render.CullFront
	}
	return render.CullBack
}

// DrawCulled records the hardware's part of what culling has found of a batch.
func (m *Binder) DrawCulled(f *frame.Frame, pass render.Pass, b *batch.Batch, stage shading.Stage, view frame.Views, lists *cull.Lists) {
	if f.Failed() {
		return
	}
	shader := *shading.PrivateOf(m.bind(f, b, stage, view, lists.Visible))
	config := &m.call.Variant.Config
	config.Primitive = primitives[b.Mesh.Geometry().Primitive]
	cullsFaces := view == frame.CameraView && b.IsOneSided()
	draw := func(mirrored bool) {
		if cullsFaces {
			config.Cull = FrontFaces(mirrored)
		}
		args, count := lists.Draws(b, mirrored)
		f.Fail(shader.Draw(pass, &m.call, b.Mesh, args, count))
	}
	draw(false)
	if cullsFaces && (b.IsInstanced || f.World.MayBeMirrored()) {
		draw(true)
	}
}

// DrawBlended records drawing some objects whole, from a list that is in their order.
func (m *Binder) DrawBlended(f *frame.Frame, pass render.Pass, b *batch.Batch, objects gpu.Buffer[int32], first, count int, faces render.Cull) {
	if f.Failed() {
		return
	}
	shader := *shading.PrivateOf(m.bind(f, b, shading.DrawColor, frame.CameraView, shading.VisibleList{Objects: objects}))
	m.call.Draw.First = first
	// The host cannot tell which instances are mirrored, so the shader culls their faces.
	if b.IsInstanced && b.IsOneSided() {
		m.call.Variant.AlphaTest = true
		m.call.Draw.DiscardsBack = true
	}
	m.call.Variant.Config = blended(render.PipelineConfig{Primitive: primitives[b.Mesh.Geometry().Primitive], Cull: faces})
	if b.Material.Alpha != assets.Blended { // it is solid, and only shows what is behind it
		m.call.Variant.Config.Depth = render.DepthReadWrite
	}
	f.Fail(shader.DrawWhole(pass, &m.call, b.Mesh, count))
}

// DrawBlendedDepth is DrawBlended for a depth image with one sample a pixel.
func (m *Binder) DrawBlendedDepth(f *frame.Frame, pass render.Pass, b *batch.Batch, objects gpu.Buffer[int32], first, count int) {
	if f.Failed() {
		return
	}
	stage := shading.DrawDepth
	if !b.Traits.Wrappable {
		stage = shading.DrawColor
	}
	shader := *shading.PrivateOf(m.bind(f, b, stage, frame.CameraView, shading.VisibleList{Objects: objects}))
	m.call.Draw.First = first
	m.call.Variant = shading.Variant{
		Stage:        stage,
		CoverageOnly: stage == shading.DrawColor,
		Config:       render.PipelineConfig{Primitive: primitives[b.Mesh.Geometry().Primitive]},
		Samples:      1,
	}
	f.Fail(shader.DrawWhole(pass, &m.call, b.Mesh, count))
}

func blended(config render.PipelineConfig) render.PipelineConfig {
	config.Blend = render.Premultiplied
	config.Depth = render.DepthReadOnly
	return config
}

// Shade records shading a batch's part of the visibility buffer.
func (m *Binder) Shade(f *frame.Frame, b *batch.Batch, visible shading.VisibleList, buffer *shading.VisibilityInputs) {
	if f.Failed() {
		return
	}
	stage := shading.ShadeQuads
	if b.IsShadedByPixel() {
		stage = shading.ShadePixels
	}
	shader := *shading.PrivateOf(m.bind(f, b, stage, frame.CameraView, visible))
	m.call.Visibility = *buffer
	m.call.Visibility.Batch = b.Index
	f.Fail(shader.Dispatch(f.Commands, &m.call, b.Mesh, f.Groups(buffer.Ranges, b.Index)))
}

// Capture records adding what culling has found of a batch to the triangles that rays are traced against.
func (m *Binder) Capture(f *frame.Frame, b *batch.Batch, lists *cull.Lists, triangles gpu.Buffer[shading.Triangle], count gpu.Buffer[uint32]) {
	if f.Failed() {
		return
	}
	shader := *shading.PrivateOf(m.bind(f, b, shading.CaptureTriangles, frame.CameraView, lists.Visible))
	m.call.Capture = shading.CaptureInputs{
		Ranges:           lists.KernelRanges,
		Batch:            b.Index,
		ClusterTriangles: uint32(b.Geometry.ClusterTriangles),
		Triangles:        triangles,
		Count:            count,
	}
	if b.Material.DoubleSided {
		m.call.Capture.Flags |= shading.DoubleSided
	}
	if !b.CastsShadow {
		m.call.Capture.Flags |= shading.NoShadow
	}
	f.Fail(shader.Dispatch(f.Commands, &m.call, b.Mesh, f.Groups(lists.KernelRanges, b.Index)))
}

// Measure records growing the bounds of a batch's objects. An instanced batch needs no list of them.
func (m *Binder) Measure(f *frame.Frame, b *batch.Batch, objects gpu.Buffer[int32], bounds gpu.Buffer[shading.AtomicBounds]) {
	if f.Failed() {
		return
	}
	visible := shading.VisibleList{Objects: cmp.Or(objects, m.noObjects)}
	shader := *shading.PrivateOf(m.bind(f, b, shading.MeasureBounds, frame.CameraView, visible))
	m.call.Draw.First = b.FirstInstance
	m.call.Draw.IsUnlisted = b.IsInstanced
	m.call.Bounds = bounds
	f.Fail(shader.DispatchVertices(f.Commands, &m.call, b.Mesh, b.Objects))
}

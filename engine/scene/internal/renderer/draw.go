package renderer

import (
	"errors"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/render/lit"
)

// drawState is what a frame's draws need beside the batches.
type drawState struct {
	sky *render.Pipeline[skyInputs]
	// standard and depthOnly are for materials without a shader of their own. They are made on first use.
	standard, depthOnly *lit.Shader[lit.Inputs]
	// windings is 2 if any object may be mirrored, and otherwise 1.
	windings int
	// blended is sorted back to front, and blendedInstances is the device's copy.
	blended          []blendedDraw
	blendedInstances streamBuffer[shading.Instance]
	// call is filled in for each draw in turn.
	call shading.DrawCall
}

var primitives = [...]render.Primitive{assets.Triangles: render.Triangles, assets.Lines: render.Lines, assets.Points: render.Points}

// The faces to cull so that an object's front or its back shows: first if it is not mirrored, and then if it is.
var (
	showFront = [2]render.Cull{render.CullBack, render.CullFront}
	showBack  = [2]render.Cull{render.CullFront, render.CullBack}
)

// drawShadows fills the cascades of the sun's shadow map.
func (r *Renderer) drawShadows(c *gpu.Commands, view *View) {
	if view.Look.NoShadows {
		return
	}
	r.bindLighting(view, r.noShadowMaps)
	for cascade := range shading.Cascades {
		pass := render.Begin(c, gpu.Image{}, render.PassConfig{Name: "shadows", Depth: r.shadowMaps.Layer(cascade)})
		r.drawOpaque(c, pass, 1+cascade)
		pass.End()
	}
}

// drawColor draws all that the camera sees into the HDR target, and calls the view's hooks on the way.
func (r *Renderer) drawColor(c *gpu.Commands, view *View, targets *renderTargets) {
	r.bindLighting(view, r.shadowMaps)
	hooks := &view.Hooks
	stage := lit.Stage{Commands: c, ToClip: r.frame.items[0].ViewProjection[0], Light: targets.color, Depth: targets.depth}
	readsDepth := hooks.AfterOpaque != nil || hooks.AfterBlended != nil || len(r.World.Particles) > 0
	attachment, config := targets.colorPass(readsDepth)

	pass := render.Begin(c, attachment, config)
	r.drawOpaque(c, pass, 0)
	if !view.Look.HideSky {
		maps := shading.PrivateOf(view.Look.Environment)
		r.draws.sky.Draw(pass, 3, skyInputs{frame: r.frame.buffer, cube: maps.Sky, showsSun: maps.NeedsSunDisc})
	}
	if hooks.Draw != nil {
		hooks.Draw(pass, stage)
	}
	if hooks.AfterOpaque != nil {
		pass.End()
		hooks.AfterOpaque(stage)
		config.Name = "blended"
		config.Keep = true
		config.KeepDepth = true
		pass = render.Begin(c, attachment, config)
	}
	r.drawBlended(c, pass)
	r.drawLines(c, pass, view, stage.ToClip)
	pass.End()

	r.drawParticles(c, view, targets)
	if hooks.AfterBlended != nil {
		hooks.AfterBlended(stage)
	}
}

func (r *Renderer) bindLighting(view *View, shadowMaps gpu.Image) {
	maps := shading.PrivateOf(view.Look.Environment)
	r.draws.call.Lighting = shading.Lighting{
		Frame:        r.frame.items[0],
		Lights:       r.clusters.lights.buffer,
		ClusterMasks: r.clusters.masks.buffer,
		ShadowMaps:   shadowMaps,
		Irradiance:   maps.Irradiance,
		Prefiltered:  maps.Prefiltered,
		BRDFTable:    r.brdfTable,
	}
}

// drawOpaque records the indirect draws that culling has filled in for a view.
func (r *Renderer) drawOpaque(c *gpu.Commands, pass render.Pass, view int) {
	call := &r.draws.call
	call.Instances = 0
	for index, b := range r.World.batches {
		info := &r.culling.batches.items[index]
		if info.viewMask>>view&1 == 0 {
			continue
		}
		r.bindBatch(b, view)
		first := view*len(r.World.objects) + int(info.first)
		for mirrored := range r.draws.windings {
			call.Draw.First = first
			if mirrored == 1 {
				call.Draw.First = first + int(info.count) - 1
				call.Draw.Stride = -1
			}
			cull := showFront[mirrored]
			if b.material.DoubleSided || view > 0 { // a wall keeps the sun out from behind too
				cull = render.CullNone
			}
			i := drawIndex(index, view, mirrored)
			r.drawBatch(c, pass, b, cull, r.culling.drawArgs.buffer.Slice(i, i+1))
		}
	}
}

// drawBlended makes one instanced draw of each run of sorted objects that have the same batch and winding order.
func (r *Renderer) drawBlended(c *gpu.Commands, pass render.Pass) {
	sorted, call := r.draws.blended, &r.draws.call
	var direct gpu.Buffer[render.IndexedDrawArgs]
	for first := 0; first < len(sorted); first += call.Instances {
		head := sorted[first]
		end := first + 1
		for end < len(sorted) && sorted[end].Batch == head.Batch && sorted[end].mirrored == head.mirrored {
			end++
		}
		b := r.World.batches[head.Batch]
		r.bindBatch(b, 0)
		call.Draw.Visible = r.draws.blendedInstances.buffer
		call.Draw.First = first
		call.Instances = end - first

		mirrored := 0
		if head.mirrored {
			mirrored = 1
		}
		switch {
		case !b.material.DoubleSided || b.mesh.Geometry().Primitive != assets.Triangles:
			r.drawBatch(c, pass, b, showFront[mirrored], direct)
		case call.Instances > 1: // all their backs first would undo the sorting
			r.drawBatch(c, pass, b, render.CullNone, direct)
		default:
			r.drawBatch(c, pass, b, showBack[mirrored], direct)
			r.drawBatch(c, pass, b, showFront[mirrored], direct)
		}
	}
}

// bindBatch fills in the call for a batch in a view.
func (r *Renderer) bindBatch(b *batch, view int) {
	call, geometry := &r.draws.call, b.mesh.Geometry()
	call.Draw = shading.DrawInputs{
		Transforms: r.transforms.world.buffer,
		Visible:    r.culling.visible.buffer,
		Deformed:   r.skinning.noVertices,
		View:       view,
		Stride:     1,
		HasColors:  geometry.Colors != nil,
	}
	if b.deformed != nil {
		call.Draw.Deformed = b.deformed.vertices.buffer
		call.Draw.DeformedCount = b.mesh.Vertices.Len()
	}
	textured := packMaterial(&call.Material, b.material, r.white)
	// As glTF has it, points and lines without normals show the sum of their colour and their emission.
	if geometry.Primitive != assets.Triangles && geometry.Normals == nil {
		call.Material.Unlit = true
	}
	call.Variant = shading.Variant{Textured: textured, AlphaTest: b.material.Alpha == assets.Cutout, HardShadows: r.config.HardShadows}
	if isDepthOnly(b.material, view) {
		call.Variant = shading.Variant{}
	}
}

// drawBatch records the call. Args is for one that has no instances.
func (r *Renderer) drawBatch(c *gpu.Commands, pass render.Pass, b *batch, cull render.Cull, args gpu.Buffer[render.IndexedDrawArgs]) {
	if c.Err() != nil {
		return
	}
	shader, err := r.shaderFor(b.material, r.draws.call.Draw.View)
	if err != nil {
		c.Fail(passName, err)
		return
	}
	config := render.PipelineConfig{Primitive: primitives[b.mesh.Geometry().Primitive], Cull: cull}
	if b.material.Alpha == assets.Blended {
		config.Blend = render.Premultiplied
		config.Depth = render.DepthReadOnly
	}
	draw := *shading.PrivateOf(shader)
	if draw == nil {
		c.Fail(passName, errors.New("a material's Shader is a zero value; make one with lit.NewShader"))
		return
	}
	c.Fail(passName, draw(pass, config, b.mesh, args, &r.draws.call))
}

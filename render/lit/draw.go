package lit

import (
	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
)

// drawing is what a frame's draws need beside the batches.
type drawing struct {
	mirrors []bool // by page of nodes
	// sides is 2 if any object may be mirrored.
	sides   int
	panes   []pane
	blended list[member]
	call    drawCall
}

var primitives = [...]render.Primitive{assets.Triangles: render.Triangles, assets.Lines: render.Lines, assets.Points: render.Points}

func (r *Renderer) light(view *View, shadows gpu.Image) {
	e := view.Look.Environment
	r.call.lighting = lighting{r.constants.items[0], r.lamps.buffer, r.lampBits.buffer, shadows, e.diffuse, e.specular, r.albedo}
}

// choose fills in the call for a batch in a view, and returns its shader.
func (r *Renderer) choose(b *batch, view int) MaterialShader {
	in, g, m := &r.call.Inputs, b.mesh.geometry, b.material
	in.vertices, in.indices = b.mesh.Vertices, b.mesh.indices
	in.draw = drawInputs{placements: r.placements.buffer, visible: r.visible.buffer, posed: r.noPoses.buffer, view: view, step: 1, hasColors: g.Colors != nil}
	if b.poses != nil {
		in.draw.posed, in.draw.posedCount = b.poses.posed.buffer, b.mesh.Vertices.Len()
	}
	r.call.variant = variant{m.fill(&in.material, r.white), m.Alpha == assets.Cutout, r.config.HardShadows}
	// As glTF has it, points and lines without normals show the sum of their colour and their emission.
	in.material.unlit = m.Unlit || g.Primitive != assets.Triangles && g.Normals == nil
	if m.Shader != nil {
		return m.Shader
	}
	depthOnly := view > 0 && !r.call.variant.holes
	if depthOnly {
		r.call.variant = variant{}
	}
	return r.standard(depthOnly)
}

func (r *Renderer) drawWith(s MaterialShader, pass render.Pass, b *batch, cull render.Cull) {
	config := render.PipelineConfig{Primitive: primitives[b.mesh.geometry.Primitive], Cull: cull}
	if b.material.Alpha == assets.Blended {
		config.Blend, config.Depth = render.Premultiplied, render.DepthReadOnly
	}
	if r.err == nil {
		r.err = s.draw(pass, config, &r.call)
	}
}

// The sides to cull, so that an object's front or its back shows, if it is not mirrored and if it is.
var showFront, showBack = [2]render.Cull{render.CullBack, render.CullFront}, [2]render.Cull{render.CullFront, render.CullBack}

func (r *Renderer) drawOpaque(pass render.Pass, view int) {
	r.call.instances = 0
	for number, b := range r.World.batches {
		record := &r.batches.items[number]
		if record.views>>view&1 == 0 || r.err != nil {
			continue
		}
		s := r.choose(b, view)
		for mirrored := range r.sides {
			in, i, cull := &r.call.draw, drawIndex(number, view, mirrored), showFront[mirrored]
			in.first, in.step = view*len(r.World.objects)+int(record.first)+mirrored*int(record.count-1), 1-2*mirrored
			if r.call.args = r.draws.buffer.Slice(i, i+1); b.material.DoubleSided || view > 0 { // a wall keeps the sun out from behind too
				cull = render.CullNone
			}
			r.drawWith(s, pass, b, cull)
		}
	}
}

// drawBlended draws neighbours in the sorted list together, where it can.
func (r *Renderer) drawBlended(pass render.Pass) {
	for first, end := 0, 0; first < len(r.panes) && r.err == nil; first = end {
		p := r.panes[first]
		for end = first + 1; end < len(r.panes) && r.panes[end].batch == p.batch && r.panes[end].mirrored == p.mirrored; {
			end++
		}
		b, mirrored := r.World.batches[p.batch], 0
		if p.mirrored {
			mirrored = 1
		}
		s := r.choose(b, 0)
		r.call.draw.visible, r.call.draw.first, r.call.instances = r.blended.buffer, first, end-first
		switch {
		case !b.material.DoubleSided || b.mesh.geometry.Primitive != assets.Triangles:
			r.drawWith(s, pass, b, showFront[mirrored])
		case end-first > 1: // all their backs first would undo the sorting
			r.drawWith(s, pass, b, render.CullNone)
		default:
			r.drawWith(s, pass, b, showBack[mirrored])
			r.drawWith(s, pass, b, showFront[mirrored])
		}
	}
}

func (r *Renderer) drawShadows(c *gpu.Commands, view *View) {
	r.light(view, r.noShadows)
	for cascade := 0; cascade < cascades && !view.Look.NoShadows; cascade++ {
		pass := render.Begin(c, gpu.Image{}, render.PassConfig{Name: "shadows", Depth: r.shadows.Layer(cascade)})
		r.drawOpaque(pass, 1+cascade)
		pass.End()
	}
}

func (r *Renderer) drawLight(c *gpu.Commands, view *View, cv *canvas) {
	r.light(view, r.shadows)
	stage := Stage{c, r.constants.items[0].toClip[0], cv.light, cv.depth}
	target, config := cv.pass(view.AfterOpaque != nil || view.AfterBlended != nil || len(r.World.Particles) > 0)
	pass := render.Begin(c, target, config)
	r.drawOpaque(pass, 0)
	if e := view.Look.Environment; !view.Look.HideSky {
		r.skyPipeline.Draw(pass, 3, skyInputs{r.constants.buffer, e.sky, e.lacksSun})
	}
	if view.Draw != nil {
		view.Draw(pass, stage)
	}
	if view.AfterOpaque != nil {
		pass.End()
		view.AfterOpaque(stage)
		config.Name, config.Keep, config.KeepDepth = "blended", true, true
		pass = render.Begin(c, target, config)
	}
	r.drawBlended(pass)
	r.drawLines(pass, view, stage.ToClip)
	pass.End()
	if r.drawParticles(c, view, cv); view.AfterBlended != nil {
		view.AfterBlended(stage)
	}
}

package renderer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

// NodeParticles live in the space of a node of the world.
type NodeParticles struct {
	*lit.Particles
	Node int
	BillboardModes
}

// BillboardModes records which settings have ever been other than zero. Each picks a mode, which then stays, so that the setting can fade to zero.
type BillboardModes struct{ Stretched, Rotated, Looping bool }

// Update notes the present settings.
func (m *BillboardModes) Update(p *lit.Particles) {
	m.Stretched = p.Stretch != 0 || m.Stretched && p.Spin == 0
	m.Rotated = m.Rotated || p.Spin != 0
	m.Looping = m.Looping || p.FrameRate != 0
}

// A particlePass steps and draws particle systems. Its shaders are built by the first frame that shows a billboard.
type particlePass struct {
	pipeline *render.Pipeline[billboardInputs]
	setup    *compute.Kernel[billboardSetupInputs]
	sortKeys growBuffer[float32]
	order    growBuffer[uint32]
	drawArgs growBuffer[render.DrawArgs]
	// These two are for the frame in progress.
	stepped    map[*particles.System]bool
	billboards []billboardDraw
}

// A billboardDraw is a system at one node.
type billboardDraw struct {
	*lit.Particles
	BillboardModes
	modelView mgl32.Mat4
}

func checkParticles(p *lit.Particles) error {
	if p.System == nil || p.Style > lit.Points || min(p.Columns, p.Rows) < 0 || !(p.FrameRate >= 0) {
		return fmt.Errorf("particles need a System, a named Style, and no negative Columns, Rows or FrameRate; these are %+v", p)
	}
	return nil
}

// drawParticles steps each system once, and draws it at each of its nodes: points first, and then billboards from the farthest node to the nearest.
func (r *Renderer) drawParticles(c *gpu.Commands, view *View, targets *renderTargets) {
	p := &r.particles
	if p.stepped == nil {
		p.stepped = map[*particles.System]bool{}
	}
	clear(p.stepped)
	p.billboards = p.billboards[:0]
	projection := view.Camera.Projection(float32(targets.width) / float32(targets.height))
	for _, each := range r.World.Particles {
		if err := checkParticles(each.Particles); err != nil {
			c.Fail(passName, err)
			return
		}
		matrix, hidden := r.World.Matrix(each.Node)
		modelView := view.Camera.View().Mul4(matrix)
		points := particles.View{
			ToClip:     projection.Mul4(modelView),
			Light:      targets.color,
			Depth:      targets.depth,
			FogDensity: view.Look.FogDensity * -projection[11], // points find their distance from w, which an orthographic camera lacks
		}
		steps := view.ParticleStep > 0 && !p.stepped[each.System]
		drawsPoints := each.Style == lit.Points && !hidden
		switch {
		case steps && drawsPoints:
			each.System.StepAndDraw(c, view.ParticleStep, points)
		case steps:
			each.System.Step(c, view.ParticleStep)
		case drawsPoints:
			each.System.Draw(c, points)
		}
		p.stepped[each.System] = true
		if each.Style != lit.Points && !hidden {
			p.billboards = append(p.billboards, billboardDraw{Particles: each.Particles, BillboardModes: each.BillboardModes, modelView: modelView})
		}
	}
	slices.SortStableFunc(p.billboards, func(a, b billboardDraw) int { return cmp.Compare(a.modelView[14], b.modelView[14]) })
	for _, draw := range p.billboards {
		r.drawBillboards(c, draw, projection, &view.Look, targets)
	}
}

func (p *particlePass) compileShaders(d *gpu.Device) (err error) {
	if p.setup == nil {
		p.setup, err = compute.NewKernel(d, shaders.Compute(setUpBillboards))
	}
	if p.pipeline == nil && err == nil {
		p.pipeline, err = render.NewPipeline(d, shaders.Stages(billboardVertex, billboardFragment), render.PipelineConfig{Blend: render.Premultiplied})
	}
	return err
}

func (r *Renderer) drawBillboards(c *gpu.Commands, draw billboardDraw, projection mgl32.Mat4, look *lit.Look, targets *renderTargets) {
	p := &r.particles
	c.Fail(passName, p.compileShaders(r.device))
	in := billboardInputs{
		modelView:    draw.modelView,
		projection:   projection,
		scale:        draw.modelView.Col(1).Vec3().Len(),
		pixelSize:    2 / (projection[5] * float32(targets.height)),
		texture:      r.white,
		depth:        targets.depth,
		textured:     draw.Texture.Mips() > 0,
		alphaBlended: draw.Style == lit.Covering,
		columns:      1,
		rows:         1,
		frameRate:    draw.FrameRate,
		stretch:      draw.Stretch,
		softness:     draw.Softness,
		spin:         draw.Spin,
		stretched:    draw.Stretched,
		rotated:      draw.Rotated,
		looping:      draw.Looping,
		fogColor:     look.FogColor,
		fogDensity:   look.FogDensity,
	}
	if in.textured {
		in.texture = draw.Texture
		in.columns = max(draw.Columns, 1)
		in.rows = max(draw.Rows, 1)
	}
	for _, part := range draw.System.Parts() {
		sortCount := 1 // the buffers are bound even if nothing is sorted
		if in.alphaBlended {
			sortCount = part.Capacity()
		}
		p.sortKeys.reserve(r.device, c, sortCount)
		p.order.reserve(r.device, c, sortCount)
		p.drawArgs.reserve(r.device, c, 1)
		if c.Err() != nil {
			return
		}
		setup := billboardSetupInputs{
			part:      part,
			modelView: draw.modelView,
			sortKeys:  p.sortKeys.buffer.Slice(0, sortCount),
			order:     p.order.buffer.Slice(0, sortCount),
			drawArgs:  p.drawArgs.buffer.Slice(0, 1),
			sorts:     in.alphaBlended,
		}
		c.BeginGroup("billboards")
		if setup.sorts {
			gpu.Clear(c, setup.drawArgs) // with no particles, no thread runs
			p.setup.DispatchIndirect(c, part.Groups, setup)
			compute.SortPairs(c, setup.sortKeys, setup.order, compute.SortConfig{Descending: true, Count: part.Used})
		} else {
			p.setup.Dispatch(c, 1, setup)
		}
		in.part = part
		in.order = setup.order
		pass := render.Begin(c, targets.color, render.PassConfig{Keep: true})
		p.pipeline.DrawIndirect(pass, setup.drawArgs, in)
		pass.End()
		c.EndGroup()
	}
}

// Package particle is the pass that steps particle systems, and draws them over the rest of the picture.
package particle

import (
	"cmp"
	"embed"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass builds its shaders in the first frame that shows a billboard.
type Pass struct {
	// white stands in for a texture.
	white    gpu.Image
	pipeline *render.Pipeline[billboardInputs]
	setup    *compute.Kernel[billboardSetupInputs]
	sortKeys buffer.Growing[float32]
	order    buffer.Growing[uint32]
	drawArgs buffer.Growing[render.DrawArgs]
	// These two are for the frame in progress.
	stepped    map[*particles.System]bool
	billboards []billboardDraw
}

// New takes a white image.
func New(white gpu.Image) *Pass { return &Pass{white: white, stepped: map[*particles.System]bool{}} }

// A billboardDraw is a system at one node.
type billboardDraw struct {
	*lit.Particles
	world.BillboardModes
	modelView mgl32.Mat4
}

func checkParticles(p *lit.Particles) error {
	if p.System == nil || p.Style > lit.Points || min(p.Columns, p.Rows) < 0 || !(p.FrameRate >= 0) {
		return fmt.Errorf("particles need a System, a named Style, and no negative Columns, Rows or FrameRate; these are %+v", p)
	}
	return nil
}

// Run steps each system once, and draws it at each of its nodes: points first, and then billboards from the farthest node to the nearest.
func (p *Pass) Run(f *frame.Frame, probes *shading.Probes) {
	c, view, targets := f.Commands, &f.View, f.Targets
	clear(p.stepped)
	p.billboards = p.billboards[:0]
	projection := view.Camera.Projection(float32(targets.Width) / float32(targets.Height))
	for _, each := range f.World.Particles {
		if err := checkParticles(each.Particles); err != nil {
			f.Fail(err)
			return
		}
		matrix, hidden := f.World.Matrix(each.Node)
		modelView := view.Camera.View().Mul4(matrix)
		points := particles.View{
			ToClip:     projection.Mul4(modelView),
			Light:      targets.Light,
			Depth:      targets.Depth,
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
		p.drawBillboards(f, draw, projection, probes)
	}
}

func (p *Pass) compileShaders(d *gpu.Device) (err error) {
	if p.setup == nil {
		p.setup, err = compute.NewKernel(d, shaders.Compute(setUpBillboards))
	}
	if p.pipeline == nil && err == nil {
		p.pipeline, err = render.NewPipeline(d, shaders.Stages(billboardVertex, billboardFragment), render.PipelineConfig{Blend: render.Premultiplied})
	}
	return err
}

func (p *Pass) drawBillboards(f *frame.Frame, draw billboardDraw, projection mgl32.Mat4, probes *shading.Probes) {
	c, look, targets := f.Commands, &f.View.Look, f.Targets
	f.Fail(p.compileShaders(f.Device))
	in := billboardInputs{
		modelView:    draw.modelView,
		projection:   projection,
		scale:        draw.modelView.Col(1).Vec3().Len(),
		pixelSize:    2 / (projection[5] * float32(targets.Height)),
		texture:      p.white,
		depth:        f.Depth,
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
		probes:       shading.Probes{Irradiance: cmp.Or(probes.Irradiance, p.white)},
		bounces:      f.Settings.Bounces,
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
		p.sortKeys.Reserve(f.Recorder, sortCount)
		p.order.Reserve(f.Recorder, sortCount)
		p.drawArgs.Reserve(f.Recorder, 1)
		if f.Failed() {
			return
		}
		setup := billboardSetupInputs{
			part:      part,
			modelView: draw.modelView,
			sortKeys:  p.sortKeys.Buffer,
			order:     p.order.Buffer,
			drawArgs:  p.drawArgs.Buffer,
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
		pass := render.Begin(c, targets.Light, render.PassConfig{Keep: true})
		p.pipeline.DrawIndirect(pass, setup.drawArgs, in)
		pass.End()
		c.EndGroup()
	}
}

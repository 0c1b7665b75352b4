package lit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// Style is the way that particles are drawn. They are not lit, and cast no shadows.
type Style uint8

const (
	// Glowing ones are billboards that add their light, as fire and sparks do.
	Glowing Style = iota
	// Covering ones are billboards that hide what is behind them by their alpha, as smoke does. They are sorted by distance.
	Covering
	// Points add their light to one pixel each, without the rasteriser. That suits millions of tiny ones.
	Points
)

// Particles is a system, and how it is drawn. It is read in each frame, so it can be changed, and shared.
type Particles struct {
	System *particles.System
	Style  Style

	// The rest is for billboards. Without a Texture they are round, with soft edges.
	Texture gpu.Image
	// Columns and Rows cut the texture into frames, which fade into each other: once over a particle's life, or in a loop at FrameRate a second.
	Columns, Rows int
	FrameRate     float32
	// Stretch draws each out behind it, as far as it goes in so many seconds.
	Stretch float32
	// Spin, if it is not zero, turns those that are not stretched to random angles, and on by up to so many radians a second.
	Spin float32
	// Softness is the distance over which one fades out as it meets a surface.
	Softness float32
}

// PlacedParticles live in the space of a node of the world.
type PlacedParticles struct {
	*Particles
	Node int
}

// A cloud is a placing of particles in this frame.
type cloud struct {
	*Particles
	toView mgl32.Mat4
}

// clouds is what drawing particles needs. Its shaders are built by the first frame that shows a billboard.
type clouds struct {
	billboardPipeline *render.Pipeline[billboarding]
	listBillboards    *compute.Kernel[listing]
	distances         room[float32]
	order             room[uint32]
	draw              room[render.DrawArgs]
	stepped           map[*particles.System]bool
	visible           []cloud
}

// drawParticles steps each system once, and draws it wherever it is placed: points first, and then billboards from the farthest node to the nearest.
func (r *Renderer) drawParticles(c *gpu.Commands, view *View, cv *canvas) {
	k, projection := &r.clouds, view.Camera.Projection(float32(cv.width)/float32(cv.height))
	if k.stepped == nil {
		k.stepped = map[*particles.System]bool{}
	}
	clear(k.stepped)
	k.visible = k.visible[:0]
	for _, p := range r.World.Particles {
		if p.Particles == nil || p.System == nil || p.Style > Points || min(p.Columns, p.Rows) < 0 || !(p.FrameRate >= 0) {
			r.err = cmp.Or(r.err, fmt.Errorf("particles need a System, a named Style, and no negative Columns, Rows or FrameRate; these are %+v", p.Particles))
			return
		}
		matrix, hidden := r.World.Matrix(p.Node)
		toView, steps := view.Camera.View().Mul4(matrix), view.Step > 0 && !k.stepped[p.System]
		points := particles.View{ToClip: projection.Mul4(toView), Light: cv.light, Depth: cv.depth, FogDensity: view.Look.FogDensity * -projection[11]}
		switch plots := p.Style == Points && !hidden; {
		case steps && plots:
			p.System.StepAndDraw(c, view.Step, points)
		case steps:
			p.System.Step(c, view.Step)
		case plots:
			p.System.Draw(c, points)
		}
		k.stepped[p.System] = true
		if p.Style != Points && !hidden {
			k.visible = append(k.visible, cloud{p.Particles, toView})
		}
	}
	slices.SortStableFunc(k.visible, func(a, b cloud) int { return cmp.Compare(a.toView[14], b.toView[14]) })
	for _, each := range k.visible {
		r.drawBillboards(c, each, projection, &view.Look, cv)
	}
}

func (r *Renderer) drawBillboards(c *gpu.Commands, p cloud, projection mgl32.Mat4, look *Look, cv *canvas) {
	k := &r.clouds
	if k.listBillboards == nil {
		k.listBillboards = newKernel(r, listBillboards)
	}
	if k.billboardPipeline == nil {
		k.billboardPipeline = own[*render.Pipeline[billboarding]](r)(
			render.NewPipeline(r.device, shaders.Stages(billboardVertex, billboardFragment), render.PipelineConfig{Blend: render.Premultiplied}))
	}
	in := billboarding{
		toView: p.toView, projection: projection, scale: p.toView.Col(1).Vec3().Len(), pixelSize: 2 / (projection[5] * float32(cv.height)),
		texture: r.white, depth: cv.depth, textured: p.Texture.Mips() > 0, sorts: p.Style == Covering, columns: 1, rows: 1,
		frameRate: p.FrameRate, stretch: p.Stretch, softness: p.Softness, spin: p.Spin, fogColor: look.FogColor, fogDensity: look.FogDensity,
	}
	if in.textured {
		in.texture, in.columns, in.rows = p.Texture, max(p.Columns, 1), max(p.Rows, 1)
	}
	for _, part := range p.System.Parts() {
		n := 1
		if in.sorts {
			n = part.Capacity()
		}
		k.distances.reserve(r, n)
		k.order.reserve(r, n)
		if k.draw.reserve(r, 1); r.err != nil {
			return
		}
		distances, draw := k.distances.buffer.Slice(0, n), k.draw.buffer.Slice(0, 1)
		in.part, in.order = part, k.order.buffer.Slice(0, n)
		c.BeginGroup("billboards")
		if list := (listing{part, p.toView, distances, in.order, draw, in.sorts}); in.sorts {
			gpu.Clear(c, draw) // with no particles, no thread runs
			k.listBillboards.DispatchIndirect(c, part.Groups, list)
			compute.SortPairs(c, distances, in.order, compute.SortConfig{Descending: true, Count: part.Used})
		} else {
			k.listBillboards.Dispatch(c, 1, list)
		}
		pass := render.Begin(c, cv.light, render.PassConfig{Keep: true})
		k.billboardPipeline.DrawIndirect(pass, draw, in)
		pass.End()
		c.EndGroup()
	}
}

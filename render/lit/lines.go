package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// lines draws the world's. Its pipelines are made when there first are any.
type lines struct {
	list[Line]
	seen, hidden *render.Pipeline[lineInputs]
}

func (r *Renderer) prepareLines(c *gpu.Commands) {
	l := &r.lines
	if l.items = r.World.Lines; len(l.items) == 0 {
		return
	}
	if l.seen == nil {
		l.seen = r.newLinePipeline(gpu.GreaterOrEqual)
	}
	if l.hidden == nil {
		l.hidden = r.newLinePipeline(gpu.Less)
	}
	l.upload(r, c)
}

func (r *Renderer) newLinePipeline(passes gpu.Compare) *render.Pipeline[lineInputs] {
	config := render.PipelineConfig{Primitive: render.Lines, Blend: render.Premultiplied, Depth: render.DepthReadOnly, DepthCompare: passes}
	return own[*render.Pipeline[lineInputs]](r)(render.NewPipeline(r.device, shaders.Stages(lineVertex, lineFragment), config))
}

// Lines undo the exposure, so that they keep their colour. Under this one they would overflow a half float.
const leastLineExposure = 1.0 / brightest

func (r *Renderer) drawLines(pass render.Pass, view *View, toClip mgl32.Mat4) {
	l := &r.lines
	if len(l.items) == 0 || r.err != nil {
		return
	}
	in := lineInputs{lines: l.buffer, toClip: toClip, nearer: 1.005, brightness: 1 / max(view.Look.Exposure, leastLineExposure), opacity: 0.15}
	if view.Camera.Height != 0 { // whose depth is linear, over the whole way to Far
		in.nearer = 1.00002
	}
	l.hidden.Draw(pass, 2*len(l.items), in)
	in.opacity = 1
	l.seen.Draw(pass, 2*len(l.items), in)
}

package renderer

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// A linePass draws debug lines twice: faintly where they fail the depth test, and fully where they pass it.
// Its pipelines are made when there first are any.
type linePass struct {
	lines             streamBuffer[Line]
	visible, occluded *render.Pipeline[lineInputs]
}

func (r *Renderer) uploadLines(c *gpu.Commands) {
	p := &r.lines
	p.lines.items = r.World.Lines
	if len(p.lines.items) == 0 {
		return
	}
	if p.visible == nil {
		p.visible = r.newLinePipeline(c, gpu.GreaterOrEqual)
	}
	if p.occluded == nil {
		p.occluded = r.newLinePipeline(c, gpu.Less)
	}
	p.lines.upload(r.device, c)
}

// newLinePipeline fails the list if it returns nil.
func (r *Renderer) newLinePipeline(c *gpu.Commands, depthTest gpu.Compare) *render.Pipeline[lineInputs] {
	config := render.PipelineConfig{Primitive: render.Lines, Blend: render.Premultiplied, Depth: render.DepthReadOnly, DepthCompare: depthTest}
	pipeline, err := render.NewPipeline(r.device, shaders.Stages(lineVertex, lineFragment), config)
	c.Fail(passName, err)
	return pipeline
}

// Lines undo the exposure, so that they keep their colour. Under this one they would overflow a half float.
const minLineExposure = 1.0 / shading.MaxRadiance

func (r *Renderer) drawLines(c *gpu.Commands, pass render.Pass, view *View, viewProjection mgl32.Mat4) {
	p := &r.lines
	vertices := 2 * len(p.lines.items)
	if vertices == 0 || c.Err() != nil {
		return
	}
	in := lineInputs{
		lines:          p.lines.buffer,
		viewProjection: viewProjection,
		depthBias:      1.005,
		brightness:     1 / max(view.Look.Exposure, minLineExposure),
		opacity:        0.15,
	}
	if view.Camera.Height != 0 { // whose depth is linear, over the whole way to Far
		in.depthBias = 1.00002
	}
	p.occluded.Draw(pass, vertices, in)
	in.opacity = 1
	p.visible.Draw(pass, vertices, in)
}

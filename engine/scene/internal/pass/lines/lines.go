// Package lines is the pass that draws debug lines.
package lines

import (
	"embed"

	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass draws them twice: faintly where they fail the depth test, and fully where they pass it.
// Its pipelines are made when there first are any. The zero value is ready.
type Pass struct {
	lines             buffer.Stream[world.Line]
	visible, occluded *render.Pipeline[lineInputs]
}

// Upload comes before the render pass.
func (p *Pass) Upload(f *frame.Frame) {
	p.lines.Items = f.World.Lines
	if len(p.lines.Items) == 0 {
		return
	}
	if p.visible == nil {
		p.visible = newPipeline(f, gpu.GreaterOrEqual)
	}
	if p.occluded == nil {
		p.occluded = newPipeline(f, gpu.Less)
	}
	p.lines.Upload(f.Recorder)
}

// newPipeline fails the frame if it returns nil.
func newPipeline(f *frame.Frame, depthTest gpu.Compare) *render.Pipeline[lineInputs] {
	config := render.PipelineConfig{Primitive: render.Lines, Blend: render.Premultiplied, Depth: render.DepthReadOnly, DepthCompare: depthTest}
	pipeline, err := render.NewPipeline(f.Device, shaders.Stages(lineVertex, lineFragment), config)
	f.Fail(err)
	return pipeline
}

// Lines undo the exposure, so that they keep their colour. Under this one they would overflow a half float.
const minLineExposure = 1.0 / shading.MaxRadiance

// Draw adds the lines to a render pass.
func (p *Pass) Draw(f *frame.Frame, pass render.Pass) {
	vertices := 2 * len(p.lines.Items)
	if vertices == 0 || f.Failed() {
		return
	}
	in := lineInputs{
		lines:          p.lines.Buffer,
		viewProjection: f.Constants.ViewProjection,
		depthBias:      1.005,
		brightness:     1 / max(f.View.Look.Exposure, minLineExposure),
		opacity:        0.15,
	}
	if f.View.Camera.Height != 0 { // whose depth is linear, over the whole way to Far
		in.depthBias = 1.00002
	}
	p.occluded.Draw(pass, vertices, in)
	in.opacity = 1
	p.visible.Draw(pass, vertices, in)
}

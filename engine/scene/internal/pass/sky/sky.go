// Package sky is the pass that fills the background.
package sky

import (
	"embed"

	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass draws the sky with the rasteriser. A kernel calls [Inputs.AtPixel] instead.
type Pass struct{ pipeline *render.Pipeline[Inputs] }

// New compiles the pass.
func New(b *frame.Builder) *Pass {
	return &Pass{pipeline: frame.NewPipeline(b, shaders.Stages(skyVertex, skyFragment), render.PipelineConfig{Depth: render.DepthReadOnly})}
}

// InputsOf returns a frame's sky.
func InputsOf(f *frame.Frame) Inputs {
	maps := shading.PrivateOf(f.View.Look.Environment)
	in := Inputs{frame: f.Constants, cube: maps.Sky, isHidden: f.View.Look.HideSky}
	if maps.NeedsSunDisc {
		in.sun = f.Constants.Sunlight
	}
	return in
}

// Draw adds the sky to a render pass, where nothing has been drawn.
func (p *Pass) Draw(f *frame.Frame, pass render.Pass) {
	if !f.View.Look.HideSky {
		p.pipeline.Draw(pass, 3, InputsOf(f))
	}
}

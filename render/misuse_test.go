package render_test

import (
	"testing"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
)

func TestBadTargets(t *testing.T) {
	d := Open(t)
	color, depth, c := target(t, d, gpu.RGBA8, 1), target(t, d, gpu.Depth32F, 1), Commands(d)
	for want, pass := range map[string]struct {
		target gpu.Image
		config render.PassConfig
	}{
		"zero value":                {},
		"cannot be a colour target": {depth, render.PassConfig{}},
		"cannot be a depth target":  {color, render.PassConfig{Depth: target(t, d, gpu.R32F, 1)}},
		"with 4 samples, but":       {color, render.PassConfig{Depth: target(t, d, gpu.Depth32F, 4)}},
		"nothing to resolve":        {color, render.PassConfig{Resolve: target(t, d, gpu.RGBA8, 1)}},
		"size and format of":        {target(t, d, gpu.SRGB8, 4), render.PassConfig{Resolve: color}},
		"as a target twice":         {color, render.PassConfig{More: []render.Target{{Image: color}}}},
		"pick one with Layer":       {Must(gpu.NewImage(d, gpu.ImageConfig{Width: 4, Height: 4, Cube: true}))(t), render.PassConfig{}},
	} {
		pass.config.Name = "sky"
		render.Begin(c, pass.target, pass.config).End()
		WantError(t, c.Submit(), "sky: ", want)
	}
}

func TestMistakesInsideAPass(t *testing.T) {
	d := Open(t)
	type textured struct{ Picture gpu.Image }
	m, c, in := target(t, d, gpu.RGBA8, 1), Commands(d), mesh{Vertices: Zeros[vertex](t, d, 3)}
	plain := Must(render.NewPipeline(d, meshProgram(t), render.PipelineConfig{}))(t)
	sampling := Pipeline[textured](t, d, FullScreen, `uniform sampler2D picture; layout(location = 0) out vec4 pixel; void main() { pixel = texture(picture, vec2(0)); }`, render.PipelineConfig{})
	second := Pipeline[mesh](t, d, FullScreen, `layout(location = 1) out vec4 normal; void main() { normal = vec4(0); }`, render.PipelineConfig{})
	kernel := Kernel[mesh](t, d, `void main() {}`)
	for want, mistake := range map[string]func(render.Pass){
		`test.comp: only draws can go inside render pass "render"`: func(render.Pass) { kernel.Dispatch(c, 1, in) },
		"clear: only draws":                     func(render.Pass) { gpu.Clear(c, in.Vertices) },
		"inner: only draws":                     func(render.Pass) { render.Begin(c, m, render.PassConfig{Name: "inner"}) },
		"is a target of this render pass":       func(p render.Pass) { sampling.Draw(p, 3, textured{m}) },
		"has 3 elements, but the draw reads 6":  func(p render.Pass) { plain.Draw(p, 6, in) },
		"mesh.Vertices: the buffer is a zero":   func(p render.Pass) { plain.Draw(p, 3, mesh{}) },
		"a count is negative":                   func(p render.Pass) { plain.Draw(p, -3, in) },
		"goes to colour target 1, but the pass": func(p render.Pass) { second.Draw(p, 3, in) },
		`needs a buffer tagged gpu:"index"`:     func(p render.Pass) { plain.DrawIndexedIndirect(p, Zeros[render.IndexedDrawArgs](t, d, 1), in) },
		"the render pass has ended":             func(p render.Pass) { p.End(); plain.Draw(p, 3, in) },
	} {
		pass := render.Begin(c, m, render.PassConfig{})
		mistake(pass)
		pass.End()
		WantError(t, c.Submit(), want)
	}
	render.Begin(c, m, render.PassConfig{})
	WantError(t, c.Submit(), `render pass "render" has no End`)
}

func TestShadersThatMakeNoPipeline(t *testing.T) {
	d := Open(t)
	type twice struct{ A, B gpu.Buffer[vertex] }
	type mistagged struct {
		Vertices gpu.Buffer[vertex] `gpu:"index"`
	}
	none := render.PipelineConfig{}
	for want, err := range map[string]error{
		"test.vert has no vec4 output at location 0": Err(render.NewPipeline(d, Stages[mesh](FullScreen, plainFragment), none)),
		"must set gl_PointSize":                      Err(render.NewPipeline(d, Stages[mesh](FullScreen, "void main() {}"), render.PipelineConfig{Primitive: render.Points})),
		"for the shader's attribute position":        Err(render.NewPipeline(d, Stages[struct{}](meshVertex, plainFragment), none)),
		"could be twice.A.Position or twice.B":       Err(render.NewPipeline(d, Stages[twice](meshVertex, plainFragment), none)),
		`has the tag gpu:"index"`:                    Err(render.NewPipeline(d, Stages[mistagged](meshVertex, plainFragment), none)),
		"takes a vertex shader":                      Err(render.NewPipeline(d, Program[mesh]("void main() {}"), none)),
		"none of the named ones":                     Err(render.NewPipeline(d, meshProgram(t), render.PipelineConfig{Blend: 99})),
	} {
		WantError(t, err, want)
	}
}

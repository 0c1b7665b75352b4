package lit

import (
	"errors"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// A MaterialShader is a [Shader] of any inputs.
type MaterialShader interface {
	draw(render.Pass, render.PipelineConfig, *drawCall) error
}

// A drawCall is indirect unless it has instances.
type drawCall struct {
	Inputs
	args      gpu.Buffer[render.IndexedDrawArgs]
	instances int
}

// A Shader is a custom material's code. Its two functions call [Place] and [Shade] with
// functions of their own, and so keep the lighting and shadows. It reloads like any other.
type Shader[In any] struct {
	// Inputs is passed to each draw, with its embedded lit.Inputs filled in. It can be changed at any time.
	Inputs In

	embedded  *Inputs
	device    *gpu.Device
	program   shaders.Program[In]
	pipelines map[render.PipelineConfig]*render.Pipeline[In]
}

func (in *Inputs) embedded() *Inputs { return in }

// NewShader compiles a program whose inputs embed [Inputs].
func NewShader[In any, P interface {
	*In
	embedded() *Inputs
}](d *gpu.Device, program shaders.Program[In]) (*Shader[In], error) {
	s := &Shader[In]{device: d, program: program, pipelines: map[render.PipelineConfig]*render.Pipeline[In]{}}
	s.embedded = P(&s.Inputs).embedded()
	if _, err := s.pipeline(render.PipelineConfig{Cull: render.CullBack}); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Shader[In]) pipeline(config render.PipelineConfig) (p *render.Pipeline[In], err error) {
	if s.pipelines == nil {
		return nil, errShaderClosed
	}
	if p = s.pipelines[config]; p == nil {
		if p, err = render.NewPipeline(s.device, s.program, config); err == nil {
			s.pipelines[config] = p
		}
	}
	return p, err
}

var errShaderClosed = errors.Join(errors.New("a material's shader cannot be used"), gpu.ErrClosed)

func (s *Shader[In]) draw(pass render.Pass, config render.PipelineConfig, call *drawCall) error {
	p, err := s.pipeline(config)
	if err != nil {
		return err
	}
	if *s.embedded = call.Inputs; call.instances > 0 {
		p.DrawInstanced(pass, call.indices.Len(), call.instances, s.Inputs)
	} else {
		p.DrawIndexedIndirect(pass, call.args, s.Inputs)
	}
	return nil
}

// Close frees the shader's pipelines.
func (s *Shader[In]) Close() (err error) {
	for _, p := range s.pipelines {
		err = errors.Join(err, p.Close())
	}
	s.pipelines = nil
	return err
}

// A variant is a form of the standard shader.
type variant struct{ maps, holes, depthOnly bool }

func (r *Renderer) standard(v variant) (s *Shader[Inputs], err error) {
	if s = r.shaders[v]; s != nil {
		return s, nil
	}
	program := shaders.Stages(standardVertex, standardFragment).With(shaders.Switch("hasMaps", v.maps), shaders.Switch("hasHoles", v.holes))
	if v.depthOnly {
		program = shaders.Vertex(standardVertex)
	}
	if s, err = NewShader(r.device, program); err == nil {
		r.shaders[v] = s
	}
	return s, err
}

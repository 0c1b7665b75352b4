package lit

import (
	"errors"
	"reflect"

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
	variant   variant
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
	pipelines map[pipelineKey]*render.Pipeline[In]
}

func (in *Inputs) embedded() *Inputs { return in }

// NewShader compiles a program whose inputs embed [Inputs].
func NewShader[In any, P embedding[In]](d *gpu.Device, program shaders.Program[In]) (*Shader[In], error) {
	s := newShader[In, P](d, program)
	if _, err := s.pipeline(pipelineKey{config: render.PipelineConfig{Cull: render.CullBack}}); err != nil {
		return nil, err
	}
	return s, nil
}

type embedding[In any] interface {
	*In
	embedded() *Inputs
}

func newShader[In any, P embedding[In]](d *gpu.Device, program shaders.Program[In]) *Shader[In] {
	s := &Shader[In]{device: d, program: program, pipelines: map[pipelineKey]*render.Pipeline[In]{}}
	s.embedded = P(&s.Inputs).embedded()
	return s
}

func (s *Shader[In]) pipeline(key pipelineKey) (p *render.Pipeline[In], err error) {
	if s.pipelines == nil {
		return nil, errShaderClosed
	}
	if p = s.pipelines[key]; p == nil {
		if p, err = render.NewPipeline(s.device, s.program.With(key.constants()...), key.config); err == nil {
			s.pipelines[key] = p
		}
	}
	return p, err
}

var errShaderClosed = errors.Join(errors.New("a material's shader cannot be used"), gpu.ErrClosed)

func (s *Shader[In]) draw(pass render.Pass, config render.PipelineConfig, call *drawCall) error {
	p, err := s.pipeline(pipelineKey{config, call.variant})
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

// A variant is a form of a material's shader, with just what the material and the renderer need.
type variant struct{ maps, holes, hardShadows bool }

func (v variant) constants() []shaders.Constant {
	here := reflect.TypeFor[variant]().PkgPath() + "."
	return []shaders.Constant{shaders.Switch(here+"hasMaps", v.maps), shaders.Switch(here+"hasHoles", v.holes), shaders.Switch(here+"softensShadows", !v.hardShadows)}
}

type pipelineKey struct {
	config render.PipelineConfig
	variant
}

// standard returns the shader of a material that has none of its own.
func (r *Renderer) standard(depthOnly bool) *Shader[Inputs] {
	if r.shaders[depthOnly] == nil {
		program := shaders.Stages(standardVertex, standardFragment)
		if depthOnly {
			program = shaders.Vertex(standardVertex)
		}
		r.shaders[depthOnly] = newShader(r.device, program)
	}
	return r.shaders[depthOnly]
}

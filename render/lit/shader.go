package lit

import (
	"errors"
	"fmt"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// A MaterialShader is a [Shader] of any inputs.
type MaterialShader interface{ shading.HasPrivate[drawFunc] }

// A drawFunc is how the scene's renderer draws with a shader. Args is for a call that has no instances.
type drawFunc = func(pass render.Pass, config render.PipelineConfig, mesh *Mesh, args gpu.Buffer[render.IndexedDrawArgs], call *shading.DrawCall) error

type privateDraw = shading.Private[drawFunc]

// A Shader is a custom material's code. Its two functions call [Place] and [Shade] with
// functions of their own, and so keep the lighting and shadows. It reloads like any other.
type Shader[In any] struct {
	// Inputs is passed to each draw, with its embedded lit.Inputs filled in. It can be changed at any time.
	Inputs In

	privateDraw
	// embedded points into Inputs.
	embedded  *Inputs
	device    *gpu.Device
	program   shaders.Program[In]
	pipelines map[pipelineKey]*render.Pipeline[In] // nil once closed
}

type pipelineKey struct {
	config  render.PipelineConfig
	variant shading.Variant
}

// embedsInputs is a pointer to a struct that embeds [Inputs].
type embedsInputs[In any] interface {
	*In
	embedded() *Inputs
}

func (in *Inputs) embedded() *Inputs { return in }

// NewShader compiles a program whose inputs embed [Inputs].
func NewShader[In any, P embedsInputs[In]](d *gpu.Device, program shaders.Program[In]) (*Shader[In], error) {
	s := &Shader[In]{device: d, program: program, pipelines: map[pipelineKey]*render.Pipeline[In]{}}
	s.embedded = P(&s.Inputs).embedded()
	*shading.PrivateOf(s) = s.draw
	// Compiling the commonest variant now reports the program's errors here, and not in a frame.
	if _, err := s.pipeline(pipelineKey{config: render.PipelineConfig{Cull: render.CullBack}}); err != nil {
		return nil, err
	}
	return s, nil
}

var errShaderClosed = fmt.Errorf("a material's shader was %w", gpu.ErrClosed)

// pipeline compiles each variant on first use.
func (s *Shader[In]) pipeline(key pipelineKey) (*render.Pipeline[In], error) {
	if s.pipelines == nil {
		return nil, errShaderClosed
	}
	if p := s.pipelines[key]; p != nil {
		return p, nil
	}
	p, err := render.NewPipeline(s.device, s.program.With(key.variant.Constants()...), key.config)
	if err != nil {
		return nil, err
	}
	s.pipelines[key] = p
	return p, nil
}

func (s *Shader[In]) draw(pass render.Pass, config render.PipelineConfig, mesh *Mesh, args gpu.Buffer[render.IndexedDrawArgs], call *shading.DrawCall) error {
	p, err := s.pipeline(pipelineKey{config: config, variant: call.Variant})
	if err != nil {
		return err
	}
	in := s.embedded
	in.vertices = mesh.Vertices
	in.indices = mesh.buffers().Indices
	in.draw = call.Draw
	in.material = call.Material
	in.lighting = call.Lighting
	if call.Instances > 0 {
		p.DrawInstanced(pass, in.indices.Len(), call.Instances, s.Inputs)
	} else {
		p.DrawIndexedIndirect(pass, args, s.Inputs)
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

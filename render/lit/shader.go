package lit

import (
	"errors"
	"reflect"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// A MaterialShader is a [Shader] of any inputs.
type MaterialShader interface{ shading.HasPrivate[stages] }

// stages is how the scene's renderer runs a shader.
type stages = interface {
	Traits() spirv.Traits
	// Draw makes counted indirect draws. DrawWhole draws all of the call's indices.
	Draw(pass render.Pass, config render.PipelineConfig, call *shading.Call, mesh *Mesh, args gpu.Buffer[render.IndexedDrawArgs], count gpu.Buffer[uint32]) error
	DrawWhole(pass render.Pass, config render.PipelineConfig, call *shading.Call, mesh *Mesh, instances int) error
	// Dispatch runs workgroups. DispatchVertices runs a thread for each vertex of each instance.
	Dispatch(c *gpu.Commands, call *shading.Call, mesh *Mesh, groups gpu.Buffer[compute.Groups]) error
	DispatchVertices(c *gpu.Commands, call *shading.Call, mesh *Mesh, instances int) error
}

type privateStages = shading.Private[stages]

// A Shader is a custom material's code. Its two functions call [Place] and [Shade] with
// functions of their own, and so keep the lighting and shadows. It reloads like any other.
type Shader[In any] struct {
	// Inputs is passed to each draw, with its embedded lit.Inputs filled in. It can be changed at any time.
	Inputs In

	privateStages
	variants *variants[In]
}

// embedsInputs is a pointer to a struct that embeds [Inputs].
type embedsInputs[In any] interface {
	*In
	embedded() *Inputs
}

func (in *Inputs) embedded() *Inputs { return in }

var (
	packagePath = reflect.TypeFor[Inputs]().PkgPath()
	materialAPI = spirv.MaterialAPI{Package: packagePath, Attributes: "Attributes", Place: "Place"}
)

// NewShader compiles a program whose inputs embed [Inputs].
func NewShader[In any, P embedsInputs[In]](d *gpu.Device, program shaders.Program[In]) (*Shader[In], error) {
	s := new(Shader[In])
	v := &variants[In]{
		device:    d.Scope(),
		program:   program,
		inputs:    &s.Inputs,
		embedded:  P(&s.Inputs).embedded(),
		pipelines: map[pipelineKey]*render.Pipeline[In]{},
		kernels:   map[shading.Variant]*compute.Kernel[In]{},
	}
	s.variants = v
	*shading.PrivateOf(s) = v
	// Compiling the commonest variant now reports the program's errors here, and not in a frame.
	_, err := v.pipeline(render.PipelineConfig{Cull: render.CullBack}, shading.Variant{})
	if err == nil {
		err = v.watchTraits()
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close frees the shader's pipelines.
func (s *Shader[In]) Close() error {
	if s.variants == nil {
		return nil
	}
	s.variants.closed = true
	return s.variants.device.Close()
}

package lit

import (
	"errors"
	"reflect"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders"
)

// A MaterialShader is a [Shader] of any inputs.
type MaterialShader interface{ shading.HasPrivate[stages] }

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

// NewShader compiles a program whose inputs embed [Inputs]. Once a running game has drawn a scene, it also
// compiles all that a material could need of it, which takes a while: call it on a loading goroutine.
func NewShader[In any, P embedsInputs[In]](d *gpu.Device, program shaders.Program[In]) (*Shader[In], error) {
	v := &variants[In]{device: d.Scope(), program: program, ready: map[shading.Variant]*compiled[In]{}}
	s := &Shader[In]{variants: v}
	*shading.PrivateOf(s) = runner[In]{variants: v, inputs: &s.Inputs, embedded: P(&s.Inputs).embedded()}
	if err := v.check(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	warmer := shading.WarmerOf(d)
	warmer.AddShader(v)
	v.device.OnClose(func() {
		v.closed.Store(true)
		warmer.RemoveShader(v)
	})
	return s, nil
}

// Close frees the shader's pipelines.
func (s *Shader[In]) Close() error {
	if s.variants == nil {
		return nil
	}
	return s.variants.device.Close()
}

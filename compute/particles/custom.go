package particles

import (
	"errors"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
)

// A Custom is a [Kernel] of any inputs.
type Custom interface {
	isValid() bool
	isStep() bool
	prepare(variant)
	// dispatch takes the inputs of both kinds of kernel, and uses its own.
	dispatch(*gpu.Commands, variant, gpu.Buffer[compute.Groups], StepInputs, BirthInputs)
}

// A Kernel is a birth or a step of your own: a Go function that calls [Birth] or [Step]. It reloads when
// it is saved, and the particles live on. Any number of systems can use it, from one goroutine.
type Kernel[In any] struct {
	// Inputs is passed to each dispatch, with what it embeds filled in. It can be changed at any time.
	Inputs In

	// scope owns the variants. It is nil in the built-in kernels, which come with theirs.
	scope    *gpu.Device
	program  shaders.Program[In]
	variants map[variant]*compute.Kernel[In]
	// One of these points into Inputs.
	step  *StepInputs
	birth *BirthInputs
}

func (in *StepInputs) embedded() (*StepInputs, *BirthInputs)  { return in, nil }
func (in *BirthInputs) embedded() (*StepInputs, *BirthInputs) { return nil, in }

// NewKernel compiles a program whose inputs embed [BirthInputs] or [StepInputs].
func NewKernel[In any, P embedsInputs[In]](d *gpu.Device, program shaders.Program[In]) (*Kernel[In], error) {
	scope := d.Scope()
	plain, err := compute.NewKernel(scope, program.With(variant{}.constants(d, groupThreads)...))
	if err != nil {
		return nil, errors.Join(err, scope.Close())
	}
	k := wrap[In, P](map[variant]*compute.Kernel[In]{{}: plain})
	k.scope = scope
	k.program = program
	return k, nil
}

type embedsInputs[In any] interface {
	*In
	embedded() (*StepInputs, *BirthInputs)
}

func wrap[In any, P embedsInputs[In]](variants map[variant]*compute.Kernel[In]) *Kernel[In] {
	k := &Kernel[In]{variants: variants}
	k.step, k.birth = P(&k.Inputs).embedded()
	return k
}

func (k *Kernel[In]) isValid() bool { return k != nil && k.variants != nil }

func (k *Kernel[In]) isStep() bool { return k.step != nil }

// prepare compiles a variant, unless that has been done. If the device has no room for it, as when the program
// takes much shared memory itself, the plain one gives the same results.
func (k *Kernel[In]) prepare(v variant) {
	if k.variants[v] != nil {
		return
	}
	kernel, err := compute.NewKernel(k.scope, k.program.With(v.constants(k.scope, largeGroupThreads)...))
	if err != nil {
		kernel = k.variants[variant{}]
	}
	k.variants[v] = kernel
}

func (k *Kernel[In]) dispatch(c *gpu.Commands, v variant, groups gpu.Buffer[compute.Groups], step StepInputs, birth BirthInputs) {
	if k.isStep() {
		*k.step = step
	} else {
		*k.birth = birth
	}
	k.variants[v].DispatchIndirect(c, groups, k.Inputs)
}

// Close stops reloading, and frees the kernel.
func (k *Kernel[In]) Close() error {
	if k.scope == nil {
		return nil
	}
	return k.scope.Close()
}

// Use gives the system a birth of your own, a step, or both. What it is not given goes back to the default.
// A large system compiles a step again for itself, the first time.
func (s *System) Use(kernels ...Custom) {
	if s.kernels == nil { // a zero value, which its steps report
		return
	}
	// Systems on other goroutines share the compiled kernels, but cannot share their inputs.
	s.birth = wrap(map[variant]*compute.Kernel[BirthInputs]{{}: s.kernels.birth})
	s.step = wrap(s.variantKernels.steps)
	s.customBirth = false
	s.customStep = false
	for _, k := range kernels {
		switch {
		case k == nil || !k.isValid():
			s.fail(errors.New("Use was given a kernel that is not from NewKernel"))
		case k.isStep():
			k.prepare(s.variant)
			k.prepare(s.variant.forCurl(true))
			s.step = k
			s.customStep = true
		default:
			s.birth = k
			s.customBirth = true
		}
	}
}

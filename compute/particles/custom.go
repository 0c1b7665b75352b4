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
	// dispatch takes the inputs of both kinds of kernel, and uses its own.
	dispatch(*gpu.Commands, gpu.Buffer[compute.Groups], StepInputs, BirthInputs)
}

// A Kernel is a birth or a step of your own: a Go function that calls [Birth] or [Step]. It reloads when
// it is saved, and the particles live on. Any number of systems can use it, from one goroutine.
type Kernel[In any] struct {
	// Inputs is passed to each dispatch, with what it embeds filled in. It can be changed at any time.
	Inputs In

	kernel *compute.Kernel[In]
	// One of these points into Inputs.
	step  *StepInputs
	birth *BirthInputs
}

func (in *StepInputs) embedded() (*StepInputs, *BirthInputs)  { return in, nil }
func (in *BirthInputs) embedded() (*StepInputs, *BirthInputs) { return nil, in }

// NewKernel compiles a program whose inputs embed [BirthInputs] or [StepInputs].
func NewKernel[In any, P embedsInputs[In]](d *gpu.Device, program shaders.Program[In]) (*Kernel[In], error) {
	kernel, err := compute.NewKernel(d, program.With(atomicsSwitch(d)))
	if err != nil {
		return nil, err
	}
	return wrap[In, P](kernel), nil
}

type embedsInputs[In any] interface {
	*In
	embedded() (*StepInputs, *BirthInputs)
}

func wrap[In any, P embedsInputs[In]](kernel *compute.Kernel[In]) *Kernel[In] {
	k := &Kernel[In]{kernel: kernel}
	k.step, k.birth = P(&k.Inputs).embedded()
	return k
}

func (k *Kernel[In]) isValid() bool { return k != nil && k.kernel != nil }

func (k *Kernel[In]) isStep() bool { return k.step != nil }

func (k *Kernel[In]) dispatch(c *gpu.Commands, groups gpu.Buffer[compute.Groups], step StepInputs, birth BirthInputs) {
	if k.isStep() {
		*k.step = step
	} else {
		*k.birth = birth
	}
	k.kernel.DispatchIndirect(c, groups, k.Inputs)
}

// Close stops reloading, and frees the kernel.
func (k *Kernel[In]) Close() error { return k.kernel.Close() }

// Use gives the system a birth of your own, a step, or both. What it is not given goes back to the default.
func (s *System) Use(kernels ...Custom) {
	if s.kernels == nil { // a zero value, which its steps report
		return
	}
	// Systems on other goroutines share the compiled kernels, but cannot share their inputs.
	s.birth = wrap(s.kernels.birth)
	s.step = wrap(s.kernels.step)
	s.customBirth = false
	for _, k := range kernels {
		switch {
		case k == nil || !k.isValid():
			s.fail(errors.New("Use was given a kernel that is not from NewKernel"))
		case k.isStep():
			s.step = k
		default:
			s.birth = k
			s.customBirth = true
		}
	}
}

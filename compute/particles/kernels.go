package particles

import (
	"errors"
	"io"
	"reflect"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/internal/builtin"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/shaders"
)

// A Custom is a [Kernel] of any inputs.
type Custom interface {
	made() bool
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
func NewKernel[In any, P embedding[In]](d *gpu.Device, program shaders.Program[In]) (*Kernel[In], error) {
	kernel, err := compute.NewKernel(d, program.With(atomicsOf(d)))
	if err != nil {
		return nil, err
	}
	return wrap[In, P](kernel), nil
}

type embedding[In any] interface {
	*In
	embedded() (*StepInputs, *BirthInputs)
}

func wrap[In any, P embedding[In]](kernel *compute.Kernel[In]) *Kernel[In] {
	k := &Kernel[In]{kernel: kernel}
	k.step, k.birth = P(&k.Inputs).embedded()
	return k
}

func atomicsOf(d *gpu.Device) shaders.Constant {
	const integers, atomics = 11, 12 // SPIR-V's capabilities for 64 bits
	store := (*device.Device)(d).Store()
	return shaders.Switch(reflect.TypeFor[System]().PkgPath()+".wideAtomics", store.CheckCapability(integers) == nil && store.CheckCapability(atomics) == nil)
}

func (k *Kernel[In]) made() bool { return k != nil && k.kernel != nil }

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

// Use gives the system a birth of your own, a step, or both. What it is not given goes back to the usual.
func (s *System) Use(kernels ...Custom) {
	if s.usual == nil { // its steps say so
		return
	}
	// Systems on other goroutines share the compiled kernels, but cannot share their inputs.
	s.birth, s.step, s.ownBirth = wrap(s.usual.birth), wrap(s.usual.step), false
	for _, k := range kernels {
		switch {
		case k == nil || !k.made():
			s.fail(errors.New("it was given a kernel to use that is not from NewKernel"))
		case k.isStep():
			s.step = k
		default:
			s.birth, s.ownBirth = k, true
		}
	}
}

// kernels are shared by a device's systems.
type kernels struct {
	plan      *compute.Kernel[planning]
	listHoles *compute.Kernel[pool]
	birth     *compute.Kernel[BirthInputs]
	step      *compute.Kernel[StepInputs]
	plot      *compute.Kernel[plottingPart]
	survey    *compute.Kernel[surveying]
	composite *compute.Kernel[compositing]
}

type kernelsOf struct{ device *gpu.Device }

var shared builtin.Cache[kernelsOf, *kernels]

func usualKernels(d *gpu.Device) (*kernels, error) {
	root := device.Root((*device.Device)(d))
	return shared.Get(root.Store(), kernelsOf{(*gpu.Device)(root)})
}

func (of kernelsOf) Build(*resource.Store) (*kernels, error) {
	d, k := of.device, new(kernels)
	var errs [7]error
	k.plan, errs[0] = compute.NewKernel(d, shaders.Compute(plan))
	k.listHoles, errs[1] = compute.NewKernel(d, shaders.Compute(listHoles))
	k.birth, errs[2] = compute.NewKernel(d, shaders.Compute(usualBirth))
	k.step, errs[3] = compute.NewKernel(d, shaders.Compute(usualStep).With(atomicsOf(d)))
	k.plot, errs[4] = compute.NewKernel(d, shaders.Compute(plotPart).With(atomicsOf(d)))
	k.composite, errs[5] = compute.NewKernel(d, shaders.Compute(composite))
	k.survey, errs[6] = compute.NewKernel(d, shaders.Compute(survey))
	err := errors.Join(errs[:]...)
	for i, each := range []io.Closer{k.plan, k.listHoles, k.birth, k.step, k.plot, k.composite, k.survey} {
		if err != nil && errs[i] == nil { // a later call starts afresh
			_ = each.Close()
		}
	}
	return k, err
}

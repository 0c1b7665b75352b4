package particles

import (
	"cmp"
	"errors"
	"reflect"
	"sync"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
)

// sharedKernels are compiled once for a device, and shared by its systems.
type sharedKernels struct {
	plan        *compute.Kernel[planInputs]
	listHoles   *compute.Kernel[pool]
	birth       *compute.Kernel[BirthInputs]
	step        *compute.Kernel[StepInputs]
	splat       *compute.Kernel[splatPartInputs]
	reduceDepth *compute.Kernel[tiledDepth]
	composite   *compute.Kernel[compositeInputs]
}

// kernelCache maps each open *gpu.Device to a func() (*sharedKernels, error) that compiles them once.
var kernelCache sync.Map

func sharedKernelsOf(d *gpu.Device) (*sharedKernels, error) {
	root := d.Root()
	compileOnce, _ := kernelCache.LoadOrStore(root, sync.OnceValues(func() (*sharedKernels, error) {
		scope := root.Scope()
		scope.OnClose(func() { kernelCache.Delete(root) })
		kernels, err := compileKernels(scope)
		if err != nil {
			return nil, errors.Join(err, scope.Close()) // so that a later call tries again
		}
		return kernels, nil
	}))
	return compileOnce.(func() (*sharedKernels, error))()
}

func compileKernels(d *gpu.Device) (*sharedKernels, error) {
	k := new(sharedKernels)
	var errs [7]error
	k.plan, errs[0] = compute.NewKernel(d, shaders.Compute(planStep))
	k.listHoles, errs[1] = compute.NewKernel(d, shaders.Compute(listHoles))
	k.birth, errs[2] = compute.NewKernel(d, shaders.Compute(defaultBirth))
	k.step, errs[3] = compute.NewKernel(d, shaders.Compute(defaultStep).With(atomicsSwitch(d)))
	k.splat, errs[4] = compute.NewKernel(d, shaders.Compute(splatPart).With(atomicsSwitch(d)))
	k.composite, errs[5] = compute.NewKernel(d, shaders.Compute(composite))
	k.reduceDepth, errs[6] = compute.NewKernel(d, shaders.Compute(reduceDepth))
	return k, cmp.Or(errs[:]...)
}

// atomicsSwitch sets int64Atomics by its full name, since a user's kernel is in another package.
func atomicsSwitch(d *gpu.Device) shaders.Constant {
	return shaders.Switch(reflect.TypeFor[System]().PkgPath()+".int64Atomics", d.HasInt64Atomics())
}

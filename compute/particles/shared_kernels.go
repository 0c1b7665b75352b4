package particles

import (
	"cmp"
	"errors"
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
	reduceDepth *compute.Kernel[tiledDepth]
	composite   *compute.Kernel[compositeInputs]

	scope *gpu.Device
	// mutex guards variants.
	mutex    sync.Mutex
	variants map[variant]*variantKernels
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
	k := &sharedKernels{scope: d, variants: map[variant]*variantKernels{}}
	var errs [5]error
	k.plan, errs[0] = compute.NewKernel(d, shaders.Compute(planStep))
	k.listHoles, errs[1] = compute.NewKernel(d, shaders.Compute(listHoles))
	k.birth, errs[2] = compute.NewKernel(d, shaders.Compute(defaultBirth))
	k.composite, errs[3] = compute.NewKernel(d, shaders.Compute(composite))
	k.reduceDepth, errs[4] = compute.NewKernel(d, shaders.Compute(reduceDepth))
	return k, cmp.Or(errs[:]...)
}

// of compiles a variant's kernels the first time that they are asked for.
func (k *sharedKernels) of(v variant) (*variantKernels, error) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if compiled := k.variants[v]; compiled != nil {
		return compiled, nil
	}
	scope := k.scope.Scope()
	compiled, err := v.compile(scope)
	if err != nil {
		return nil, errors.Join(err, scope.Close())
	}
	k.variants[v] = compiled
	return compiled, nil
}

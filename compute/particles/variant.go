package particles

import (
	"cmp"
	"reflect"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
)

const (
	// minLargeCapacity is about where a frame's time comes to depend on the particles, and not on the number of dispatches.
	minLargeCapacity = 1 << 20
	// A large system's workgroups are wide, since a core has shared memory for only two of their caches.
	largeGroupThreads = 512
	// A kernel that only reads compact particles needs so few registers that more threads fit.
	readerGroupThreads = 768
	// chunkUnit is a multiple of both.
	chunkUnit = 1536
	// Long chunks make the most of that cache, but a large GPU needs many.
	maxChunk     = 6 * chunkUnit
	enoughChunks = 1 << 9
)

// A variant is a way to compile the kernels that visit every particle. Its fields set their constants.
// The zero value is for small systems, of either format.
type variant struct {
	large  bool
	format int
	curl   bool
}

func variantFor(d *gpu.Device, capacity int, compact compactFormat) variant {
	switch {
	// Lavapipe limits the iterations of a thread, which long chunks would take from a user's step.
	case capacity < minLargeCapacity || d.Info().Software:
		return variant{}
	case compact.isSet():
		return variant{large: true, format: compactOnly}
	}
	return variant{large: true, format: fullOnly}
}

// forCurl returns the variant for a step with curl noise, or without. A large system has both ready, so that no frame waits for one.
func (v variant) forCurl(curl bool) variant {
	v.curl = v.large && curl
	return v
}

// chunk returns the slots for each workgroup of a system.
func (v variant) chunk(capacity int) uint32 {
	if !v.large {
		return groupThreads
	}
	return uint32(min(capacity/enoughChunks/chunkUnit*chunkUnit, maxChunk))
}

// constants have their full names, since a user's kernel is in another package. Threads is for the workgroups of a large system.
func (v variant) constants(d *gpu.Device, threads int) []shaders.Constant {
	prefix := reflect.TypeFor[System]().PkgPath() + "."
	atomics := shaders.Switch(prefix+"int64Atomics", d.HasInt64Atomics())
	if !v.large {
		return []shaders.Constant{atomics}
	}
	limits := d.Info().Limits
	return []shaders.Constant{
		atomics,
		shaders.Switch(prefix+"large", true),
		shaders.Switch(prefix+"withCurl", v.curl),
		shaders.Const(prefix+"kernelFormat", v.format),
		shaders.Const(prefix+"cacheColumns", cacheColumnsFor(limits.SharedBytes)),
		shaders.Const("local_size_x", min(threads, limits.GroupThreads)),
	}
}

// cacheColumnsFor fits a pixelCache to a device's shared memory. NVIDIA's cores have 48 KiB
// for all their workgroups, and two small caches beat one large: a workgroup steps while the other starts or flushes.
func cacheColumnsFor(sharedBytes int) int {
	if sharedBytes >= 32<<10 {
		return 7
	}
	return cacheColumns
}

// variantKernels are the built-in ones. Only a large variant sorts, and only a compact one of those coasts.
type variantKernels struct {
	steps                    map[variant]*compute.Kernel[StepInputs]
	coast, catchUp           *compute.Kernel[StepInputs]
	splat                    *compute.Kernel[splatPoolInputs]
	countBins, scatterToBins *compute.Kernel[sortInputs]
}

func (v variant) compile(d *gpu.Device) (*variantKernels, error) {
	k := &variantKernels{steps: map[variant]*compute.Kernel[StepInputs]{}}
	constants := v.constants(d, largeGroupThreads)
	forReaders := constants
	if v.format == compactOnly {
		forReaders = v.constants(d, readerGroupThreads)
	}
	var errs [7]error
	k.steps[v], errs[0] = compute.NewKernel(d, shaders.Compute(defaultStep).With(constants...))
	k.splat, errs[1] = compute.NewKernel(d, shaders.Compute(splatPool).With(forReaders...))
	if v.large {
		curled := v.forCurl(true)
		k.steps[curled], errs[2] = compute.NewKernel(d, shaders.Compute(defaultStep).With(curled.constants(d, largeGroupThreads)...))
		k.countBins, errs[3] = compute.NewKernel(d, shaders.Compute(countBins).With(constants...))
		k.scatterToBins, errs[4] = compute.NewKernel(d, shaders.Compute(scatterToBins).With(constants...))
	}
	if v.format == compactOnly {
		k.coast, errs[5] = compute.NewKernel(d, shaders.Compute(coastStep).With(forReaders...))
		k.catchUp, errs[6] = compute.NewKernel(d, shaders.Compute(catchUp))
	}
	return k, cmp.Or(errs[:]...)
}

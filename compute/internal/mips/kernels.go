package mips

import (
	"embed"
	"io/fs"
	"reflect"
	"sync"

	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed shader.go even.go any_size.go
var source embed.FS

func init() { shaders.Register(struct{ fs.FS }{source}) } // wrapped, so that a game does not watch the engine's folder

// fewestLevels is the storage images that Vulkan promises.
const fewestLevels = 4

func abilitiesOf(store *resource.Store) abilities {
	can := abilities{levels: mostLevels, carry: int(store.Limits.MaxStorageBufferRange) / carrySize}
	if store.Limits.MaxPerStageDescriptorStorageImages < mostLevels {
		can.levels = fewestLevels
	}
	can.even = store.SubgroupOps&vk.SubgroupFeatureShuffleBit != 0 && store.SubgroupSize >= 4
	return can
}

// A variant is one specialisation of a shader on one device.
type variant struct {
	store           *resource.Store
	reduction       int
	knownCount      int
	fromCarry, even bool
	// bulk tunes the even kernel for throughput. A smaller image is over too soon for that to pay.
	bulk, packed bool
}

// bulkTexels is where tuning for throughput starts to pay on an H100 and H200.
const bulkTexels = 1 << 23

func variantFor(p resource.Part, reduction int, s *step, fromCarry bool) variant {
	v := variant{store: p.Store, reduction: reduction, fromCarry: fromCarry, even: s.even}
	v.bulk = s.even && !fromCarry && area(s.source)*int(p.Layers) >= bulkTexels
	v.packed = v.bulk && p.Format == sl.SRGB8
	if s.even && s.levels == mostLevels {
		v.knownCount = mostLevels
	}
	return v
}

var (
	kernelsMu sync.Mutex
	kernels   = map[variant]func() (*pipeline.Program, error){}
)

// kernel builds the variant once, without keeping other goroutines from the variants that they need.
func (v variant) kernel() (*pipeline.Program, error) {
	kernelsMu.Lock()
	get, known := kernels[v]
	if !known {
		get = sync.OnceValues(v.build)
		kernels[v] = get
	}
	kernelsMu.Unlock()
	return get()
}

func (v variant) threads() uint32 {
	if v.bulk {
		return groupThreads / 2 // fewer stand idle during the last levels
	}
	return min(v.store.Limits.MaxComputeWorkGroupInvocations, v.store.Limits.MaxComputeWorkGroupSize[0], groupThreads)
}

func (v variant) build() (*pipeline.Program, error) {
	program := shaders.Compute(anySize)
	if v.even {
		program = shaders.Compute(even)
	}
	program = program.With(
		shaders.Const("threads", v.threads()), shaders.Const("levelImages", abilitiesOf(v.store).levels), shaders.Const("reduceBy", v.reduction),
		shaders.Const("knownLevels", v.knownCount), shaders.Switch("readsCarry", v.fromCarry), shaders.Switch("readsPacked", v.packed),
	)
	// Deciding at each store whether to encode sRGB would cost 4%.
	kernel, err := pipeline.New(v.store, pipeline.ByFormat{Source: program}, reflect.TypeFor[inputs](), nil)
	if err != nil {
		v.forget() // so that a later call tries again
		return nil, err
	}
	v.store.Adopt(new(resource.Object), "a mipmap kernel's entry", v.forget) // until the device closes
	return kernel, nil
}

func (v variant) forget() {
	kernelsMu.Lock()
	defer kernelsMu.Unlock()
	delete(kernels, v)
}

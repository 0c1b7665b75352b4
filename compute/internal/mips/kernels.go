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

//go:generate go run github.com/scoria/scoria/cmd/scoria shader .
//go:embed *.glsl *.comp *.spv
var files embed.FS

// inputs has an array of sl.Image for its Levels, as long as the device can bind.
type inputs[Levels any] struct {
	Source, PackedSource sl.Image
	Carry                sl.Buffer[[4]float32]
	SourceSize           [2]int
	LevelCount, Tile     int
	CarryFrom, CarryTo   int
	Levels               Levels // last, so that the shorter struct is the start of the longer
}

// fewestLevels is the storage images that Vulkan promises.
const fewestLevels = 4

func abilitiesOf(store *resource.Store) abilities {
	can := abilities{levels: mostLevels, carry: int(store.Limits.MaxStorageBufferRange) / carrySize}
	if store.Limits.MaxPerStageDescriptorStorageImages < mostLevels {
		can.levels = fewestLevels
	}
	can.even = store.SubgroupOps&vk.SubgroupFeatureQuadBit != 0 &&
		store.Features.ShaderStorageImageWriteWithoutFormat == vk.True
	return can
}

// A variant is one specialisation of a shader on one device.
type variant struct {
	store           *resource.Store
	format          sl.Format
	reduction       int
	knownCount      int
	fromCarry, even bool
	// bulk tunes the even kernel for throughput. A smaller image is over too soon for that to pay.
	bulk bool
}

// bulkTexels is where tuning for throughput starts to pay on an H100 and H200.
const bulkTexels = 1 << 23

func variantFor(p resource.Part, reduction int, s *step, fromCarry bool) variant {
	v := variant{store: p.Store, format: p.Format, reduction: reduction, fromCarry: fromCarry, even: s.even}
	v.bulk = s.even && !fromCarry && area(s.source)*int(p.Layers) >= bulkTexels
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
	levels, in := abilitiesOf(v.store).levels, reflect.TypeFor[inputs[[mostLevels]sl.Image]]()
	if levels == fewestLevels {
		in = reflect.TypeFor[inputs[[fewestLevels]sl.Image]]()
	}
	name, constants := "even.comp", []shaders.Constant{
		shaders.Const("local_size_x", v.threads()), shaders.Const("MAX_LEVELS", levels), shaders.Const("REDUCTION", v.reduction),
		shaders.Const("KNOWN_COUNT", v.knownCount),
		shaders.Switch("SRGB", v.format == sl.SRGB8), shaders.Switch("FROM_CARRY", v.fromCarry),
	}
	if !v.even {
		name = "any_size_" + resource.FormatOf(v.format).GLSL + ".comp"
	} else if v.format == sl.SRGB8 && v.bulk {
		name = "even_srgb.comp"
	}
	// Hiding that the files are embedded keeps a game from watching the engine's own folder.
	kernel, err := pipeline.New(v.store, shaders.GLSL[struct{}](struct{ fs.FS }{files}, name).With(constants...), in, nil)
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

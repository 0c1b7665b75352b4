package mips

import (
	"embed"
	"reflect"

	"github.com/scoria/scoria/compute/internal/builtin"
	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed shader.go even.go any_size.go strips.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// fewestLevels is the storage images that Vulkan promises.
const fewestLevels = 4

func abilitiesOf(store *resource.Store) abilities {
	can := abilities{levels: mostLevels, carry: int(store.Limits.MaxStorageBufferRange) / carrySize}
	if store.Limits.MaxPerStageDescriptorStorageImages < mostLevels {
		can.levels = fewestLevels
	}
	if store.SubgroupOps&vk.SubgroupFeatureShuffleBit != 0 && store.MaxSubgroupSize <= stripThreads {
		can.lanes = min(store.MinSubgroupSize, 32)
	}
	return can
}

// A variant is one specialisation of a shader.
type variant struct {
	method     method
	reduction  int
	knownCount int
	fromCarry  bool
	// bulk tunes the even kernel for throughput. A smaller image is over too soon for that to pay.
	bulk, packed, bytes bool
}

// bulkTexels is where tuning for throughput starts to pay on an H100 and H200.
const bulkTexels = 1 << 23

func variantFor(p resource.Part, reduction int, s *step, fromCarry bool) variant {
	v := variant{method: s.method, reduction: reduction, fromCarry: fromCarry}
	v.bytes = s.method != inTiles && reduction < Min && (p.Format == sl.SRGB8 || p.Format == sl.RGBA8)
	v.bulk = s.method == byHalves && !fromCarry && area(s.source)*int(p.Layers) >= bulkTexels
	v.packed = v.bulk && p.Format == sl.SRGB8 && reduction != AverageChannels
	if s.method != inTiles {
		v.knownCount = s.levels
	}
	return v
}

var kernels builtin.Cache[variant, *pipeline.Program]

func (v variant) threads(store *resource.Store) uint32 {
	switch {
	case v.method == inStrips:
		return stripThreads
	case v.bulk:
		return groupThreads / 2 // fewer stand idle during the last levels
	}
	return min(store.Limits.MaxComputeWorkGroupInvocations, store.Limits.MaxComputeWorkGroupSize[0], groupThreads)
}

func (v variant) Build(store *resource.Store) (*pipeline.Program, error) {
	can := abilitiesOf(store)
	program := shaders.Compute([...]func(sl.Thread, inputs){inTiles: anySize, byHalves: even, inStrips: strips}[v.method]).With(
		shaders.Const("threads", v.threads(store)), shaders.Const("levelImages", can.levels), shaders.Const("reduceBy", v.reduction),
		shaders.Const("knownLevels", v.knownCount), shaders.Switch("readsCarry", v.fromCarry), shaders.Switch("readsPacked", v.packed),
		shaders.Switch("holdsBytes", v.bytes), shaders.Const("stripLanes", max(can.lanes, 1)),
	)
	// Deciding at each store whether to encode sRGB would cost 4%.
	return pipeline.New(store, pipeline.ByFormat{Source: spirv.SourceOf(program)}, reflect.TypeFor[inputs](), nil)
}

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

// minLevels is the number of storage images that Vulkan guarantees.
const minLevels = 4

func capabilitiesOf(store *resource.Store) capabilities {
	caps := capabilities{levels: maxLevels, scratch: int(store.Limits.MaxStorageBufferRange) / scratchTexelSize}
	if store.Limits.MaxPerStageDescriptorStorageImages < maxLevels {
		caps.levels = minLevels
	}
	if store.SubgroupOps&vk.SubgroupFeatureShuffleBit != 0 && store.MaxSubgroupSize <= stripThreads {
		caps.lanes = min(store.MinSubgroupSize, 32)
	}
	return caps
}

// A variant is one specialisation of a shader.
type variant struct {
	method               method
	reduction            int
	knownLevels          int
	fromScratch, layered bool
	// bulk tunes the even kernel for throughput. A smaller image is bound by latency instead.
	bulk, packed, unorm8 bool
}

// bulkTexels is where tuning for throughput starts to pay on an H100 and H200.
const bulkTexels = 1 << 23

func variantFor(p resource.Subresource, reduction int, s *step, fromScratch bool) variant {
	v := variant{method: s.method, reduction: reduction, fromScratch: fromScratch, layered: p.Layers > 1}
	v.unorm8 = s.method != tileMethod && reduction < Min && (p.Format == sl.SRGB8 || p.Format == sl.RGBA8)
	v.bulk = s.method == evenMethod && !fromScratch && area(s.source)*int(p.Layers) >= bulkTexels
	v.packed = v.bulk && p.Format == sl.SRGB8 && reduction != AverageChannels
	if s.method != tileMethod {
		v.knownLevels = s.levels
	}
	return v
}

var kernels builtin.Cache[variant, *pipeline.Program]

func (v variant) threads(store *resource.Store) uint32 {
	switch {
	case v.method == stripMethod:
		return stripThreads
	case v.bulk:
		return groupThreads / 2 // fewer stand idle during the last levels
	}
	return min(store.Limits.MaxComputeWorkGroupInvocations, store.Limits.MaxComputeWorkGroupSize[0], groupThreads)
}

func (v variant) Build(store *resource.Store) (*pipeline.Program, error) {
	caps := capabilitiesOf(store)
	entryPoints := [...]func(sl.Thread, inputs){tileMethod: anySize, evenMethod: even, stripMethod: strips}
	program := shaders.Compute(entryPoints[v.method]).With(
		shaders.Const("threads", v.threads(store)),
		shaders.Const("levelImages", caps.levels),
		shaders.Const("reduction", v.reduction),
		shaders.Const("knownLevels", v.knownLevels),
		shaders.Switch("readsScratch", v.fromScratch),
		shaders.Switch("readsPacked", v.packed),
		shaders.Switch("isLayered", v.layered),
		shaders.Switch("isUnorm8", v.unorm8),
		shaders.Const("stripLanes", max(caps.lanes, 1)),
	)
	// Deciding at each store whether to encode sRGB would cost 4%.
	return pipeline.New(store, pipeline.ByFormat{Source: spirv.SourceOf(program)}, reflect.TypeFor[inputs](), nil)
}

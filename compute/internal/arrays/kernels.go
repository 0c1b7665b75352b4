package arrays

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

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

type entryPoint int

const (
	reduceKernel entryPoint = iota
	aggregatesKernel
	scanKernel
	compactKernel
	histogramKernel
	publishCountsKernel
	scatterKernel
)

var programs = [...]func(...shaders.Constant) (spirv.Source, reflect.Type){
	reduceKernel:        programOf(reduce),
	aggregatesKernel:    programOf(publishAggregates),
	scanKernel:          programOf(scan),
	compactKernel:       programOf(compact),
	histogramKernel:     programOf(histogram),
	publishCountsKernel: programOf(publishCounts),
	scatterKernel:       programOf(scatter),
}

// programOf hides the type of a kernel's inputs, so that one table can hold them all.
func programOf[In any](kernel func(sl.Thread, In)) func(...shaders.Constant) (spirv.Source, reflect.Type) {
	return func(constants ...shaders.Constant) (spirv.Source, reflect.Type) {
		return spirv.SourceOf(shaders.Compute(kernel).With(constants...)), reflect.TypeFor[In]()
	}
}

// A variant is one specialisation of a kernel.
type variant struct {
	entry entryPoint
	Shape
	kind                                            Kind
	op                                              Op
	keys, values, floatKeys, bindsKept, adversarial bool
	// words is the size of an element that is compacted, or of a key.
	words int
	// portions is how many parts a sorted tile passes through shared memory in.
	portions int
}

var kernels builtin.Cache[variant, *pipeline.Program]

// laneRange returns the bounds on the subgroup size that the kernels are compiled for.
func laneRange(store *resource.Store) (minSize, maxSize int) {
	const needed = vk.SubgroupFeatureArithmeticBit | vk.SubgroupFeatureBallotBit | vk.SubgroupFeatureShuffleBit
	if store.SubgroupOps&needed != needed {
		return 1, 1
	}
	return store.MinSubgroupSize, store.MaxSubgroupSize
}

func (v variant) Build(store *resource.Store) (*pipeline.Program, error) {
	minSize, maxSize := laneRange(store)
	constants := []shaders.Constant{
		shaders.Const("threads", v.Threads),
		shaders.Const("items", v.Items),
		shaders.Const("minLanes", minSize),
		shaders.Const("maxLanes", maxSize),
		shaders.Const("kind", v.kind),
		shaders.Const("op", v.op),
		shaders.Switch("floatKeys", v.floatKeys),
		shaders.Const("elementWords", max(v.words, 1)),
		shaders.Const("keyWords", min(max(v.words, 1), maxKeyWords)),
		shaders.Const("portions", max(v.portions, 1)),
		shaders.Switch("bindsKept", v.bindsKept),
		shaders.Switch("movesKeys", v.keys),
		shaders.Switch("movesValues", v.values),
	}
	if v.adversarial {
		constants = append(constants, shaders.Switch("reverseTiles", true), shaders.Const("maxSpins", 2))
	}
	program, inputs := programs[v.entry](constants...)
	return pipeline.New(store, program, inputs, nil)
}

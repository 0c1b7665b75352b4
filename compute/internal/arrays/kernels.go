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
	postKernel
	scanKernel
	moveKernel
	countKernel
	postCountsKernel
	scatterKernel
)

var programs = [...]func(...shaders.Constant) (spirv.Source, reflect.Type){
	reduceKernel: with(reduce), postKernel: with(postTotals), scanKernel: with(scan), moveKernel: with(moveKept),
	countKernel: with(countDigits), postCountsKernel: with(postCounts), scatterKernel: with(scatter),
}

func with[In any](kernel func(sl.Thread, In)) func(...shaders.Constant) (spirv.Source, reflect.Type) {
	return func(constants ...shaders.Constant) (spirv.Source, reflect.Type) {
		return spirv.SourceOf(shaders.Compute(kernel).With(constants...)), reflect.TypeFor[In]()
	}
}

// A variant is one specialisation of a kernel.
type variant struct {
	entry entryPoint
	Shape
	kind                                 Kind
	op                                   Op
	keys, values, floatKeys, adversarial bool
}

var kernels builtin.Cache[variant, *pipeline.Program]

func lanesOf(store *resource.Store) (fewest, most int) {
	const needed = vk.SubgroupFeatureArithmeticBit | vk.SubgroupFeatureBallotBit | vk.SubgroupFeatureShuffleBit
	if store.SubgroupOps&needed != needed {
		return 1, 1
	}
	return store.MinSubgroupSize, store.MaxSubgroupSize
}

func (v variant) Build(store *resource.Store) (*pipeline.Program, error) {
	fewest, most := lanesOf(store)
	constants := []shaders.Constant{
		shaders.Const("threads", v.Threads), shaders.Const("items", v.Items), shaders.Const("fewestLanes", fewest), shaders.Const("mostLanes", most),
		shaders.Const("kind", v.kind), shaders.Const("op", v.op),
		shaders.Switch("floatKeys", v.floatKeys), shaders.Switch("movesKeys", v.keys), shaders.Switch("movesValues", v.values),
	}
	if v.adversarial {
		constants = append(constants, shaders.Switch("backwards", true), shaders.Const("patience", 2))
	}
	program, inputs := programs[v.entry](constants...)
	return pipeline.New(store, program, inputs, nil)
}

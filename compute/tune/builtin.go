package tune

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"time"
	"unsafe"

	"github.com/scoria/scoria/compute/internal/arrays"
	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/resource"
)

// BuiltInConfig is the part of [Config] that applies to the engine's own kernels. The budget is for each of them.
type BuiltInConfig struct {
	Budget   time.Duration
	Trials   int
	Progress func(Progress)
	Again    bool
	// Length is the number of elements to tune for. It defaults to 2^24, or to 2^18 on a software driver.
	Length int
}

// BuiltIn tunes the kernels behind compute's reductions, scans and sorts, and returns their results under "reduce", "scan" and "sort".
// Every program that has the same cache folder uses the best settings from then on.
func BuiltIn(d *gpu.Device, config BuiltInConfig) (map[string]Result, error) {
	if config.Length <= 0 {
		config.Length = 1 << 24
		if d.Info().Software {
			config.Length = 1 << 18
		}
	}
	data := make([]uint32, config.Length)
	for i := range data {
		data[i] = rand.Uint32()
	}
	first, err1 := gpu.NewBufferFrom(d, data, gpu.BufferConfig{Name: "random numbers"})
	second, err2 := gpu.NewBufferFrom(d, data, gpu.BufferConfig{Name: "more random numbers"})
	defer first.Close()  //nolint:errcheck // it cannot fail
	defer second.Close() //nolint:errcheck // nor can this
	err := errors.Join(err1, err2)
	results := map[string]Result{}
	for algorithm := arrays.Algorithm(0); algorithm < arrays.AlgorithmCount && err == nil; algorithm++ {
		results[algorithm.String()], err = tuneAlgorithm(d, algorithm, twoArrays{first: first, second: second}, &config)
	}
	return results, err
}

type twoArrays struct{ first, second gpu.Buffer[uint32] }

func shapeOf(s Setting) arrays.Shape { return arrays.Shape{Threads: s["threads"], Items: s["items"]} }

func tuneAlgorithm(d *gpu.Device, algorithm arrays.Algorithm, in twoArrays, config *BuiltInConfig) (Result, error) {
	store := unwrap.Device(d).Store()
	if algorithm == arrays.ReduceAlgorithm {
		in.second = in.second.Slice(0, 1)
	}
	build := func(s Setting) (candidate, error) {
		return candidate{record: func(c *gpu.Commands) {
			first, second := resource.SpanOf(in.first), resource.SpanOf(in.second)
			job := arrays.Job{List: unwrap.Commands(c)}
			job.Shapes[algorithm] = shapeOf(s)
			switch algorithm {
			case arrays.ReduceAlgorithm:
				job.Reduce(second, first, arrays.Sum)
			case arrays.ScanAlgorithm:
				job.Scan(second, first, false)
			default:
				job.SortPairs(first, second, false)
			}
		}}, nil
	}
	threads, items := algorithm.Choices()
	// The shape in use goes first: it is known to work, and then the result is never slower.
	inUse := *algorithm.Shape(store).Load()
	work := workload{
		name:       algorithm.String(),
		cacheKey:   algorithm.CacheKey(),
		inputs:     unsafe.Pointer(&in),
		inputsType: reflect.TypeOf(in),
		build:      build,
	}
	result, err := tune(d, work, Config{
		Knobs:    []Knob{{Name: "threads", Values: threads}, {Name: "items", Values: items}},
		Allow:    func(s Setting) bool { return algorithm.Fits(store, shapeOf(s)) },
		Budget:   config.Budget,
		Trials:   config.Trials,
		Progress: config.Progress,
		Again:    config.Again,
		first:    Setting{"threads": inUse.Threads, "items": inUse.Items},
	})
	if err == nil {
		algorithm.Shape(store).Store(new(shapeOf(result.Best)))
	}
	return result, err
}

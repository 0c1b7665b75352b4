package tune

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"time"
	"unsafe"

	"github.com/scoria/scoria/compute/internal/arrays"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/device"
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
// Every program that has the same cache folder uses the winners from then on.
func BuiltIn(d *gpu.Device, config BuiltInConfig) (map[string]Result, error) {
	if config.Length <= 0 {
		if config.Length = 1 << 24; d.Info().Software {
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
	results, err := map[string]Result{}, errors.Join(err1, err2)
	for task := arrays.Task(0); task < arrays.Tasks && err == nil; task++ {
		results[task.String()], err = tuneTask(d, task, twoArrays{first, second}, &config)
	}
	return results, err
}

type twoArrays struct{ first, second gpu.Buffer[uint32] }

func shapeOf(s Setting) arrays.Shape { return arrays.Shape{Threads: s["threads"], Items: s["items"]} }

func tuneTask(d *gpu.Device, task arrays.Task, in twoArrays, config *BuiltInConfig) (Result, error) {
	store := (*device.Device)(d).Store()
	if task == arrays.Reducing {
		in.second = in.second.Slice(0, 1)
	}
	build := func(s Setting) (candidate, error) {
		return candidate{record: func(c *gpu.Commands) {
			job, first, second := arrays.Job{List: (*command.List)(c)}, resource.SpanOf(in.first), resource.SpanOf(in.second)
			switch job.Shapes[task] = shapeOf(s); task {
			case arrays.Reducing:
				job.Reduce(second, first, arrays.Sum)
			case arrays.Scanning:
				job.Scan(second, first, false)
			default:
				job.SortPairs(first, second, false)
			}
		}}, nil
	}
	threads, items := task.Choices()
	// The shape in use goes first: it is known to work, and then the winner is never slower.
	inUse := *task.Shape(store).Load()
	result, err := tune(d, subject{name: task.String(), contest: task.Contest(), inputs: unsafe.Pointer(&in), inputsType: reflect.TypeOf(in), build: build}, Config{
		Knobs: []Knob{{"threads", threads}, {"items", items}}, Allow: func(s Setting) bool { return task.Fits(store, shapeOf(s)) },
		first:  Setting{"threads": inUse.Threads, "items": inUse.Items},
		Budget: config.Budget, Trials: config.Trials, Progress: config.Progress, Again: config.Again,
	})
	if err == nil {
		task.Shape(store).Store(new(shapeOf(result.Best)))
	}
	return result, err
}

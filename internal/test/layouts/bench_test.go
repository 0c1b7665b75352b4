package layouts_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// BenchmarkLayouts times each kernel on a buffer and on an array of each layout, and reports the engine's choice too.
// A software driver gets a 256th of the work.
func BenchmarkLayouts(b *testing.B) {
	d := OpenForBench(b)
	SeparateJobs(b, d)
	order := make([]uint32, 1<<24)
	if d.Info().Software {
		order = order[:len(order)/256]
	}
	for i := range order {
		order[i] = uint32(i)
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	shuffled := BufferOf(b, d, order...)

	plain := newContestants(b, d, scatter, shuffled)
	plain.run(b, "step", step)
	plain.run(b, "every_field", stepWhole)
	plain.run(b, "one_field", age)
	plain.run(b, "random_order", stepInAnyOrder)
	plain.run(b, "random_order_every_field", stepWholeInAnyOrder)
	tagged := newContestants(b, d, scatterCompact, shuffled)
	tagged.run(b, "tagged", stepCompact)
	tagged.run(b, "tagged_every_field", stepCompactWhole)
}

// contestants hold the same elements in a buffer, and in an array of each layout.
type contestants[T any] struct {
	device *gpu.Device
	buffer onBuffer[T]
	arrays []onArray[T]
}

func newContestants[T any](b *testing.B, d *gpu.Device, fill func(sl.Thread, onSlice[T]), order gpu.Buffer[uint32]) contestants[T] {
	const dt = 1e-3
	n := order.Len()
	all := contestants[T]{device: d, buffer: onBuffer[T]{Items: Zeros[T](b, d, n), Order: order, Dt: dt}}
	Check(b, compute.Run(d, shaders.Rebind[onBuffer[T]](shaders.Compute(fill)), all.buffer, n))
	for _, layout := range layouts {
		in := onArray[T]{Items: Must(gpu.NewArray[T](d, n, gpu.ArrayConfig{Layout: layout}))(b), Order: order, Dt: dt}
		Check(b, compute.Run(d, shaders.Rebind[onArray[T]](shaders.Compute(fill)), in, n))
		all.arrays = append(all.arrays, in)
	}
	return all
}

// run times them in turns, so that the card's temperature favours none.
func (all contestants[T]) run(b *testing.B, name string, kernel func(sl.Thread, onSlice[T])) {
	b.Run(name, func(b *testing.B) {
		d := all.device.Scope()
		defer d.Close()
		onBuffers := Must(compute.NewKernel(d, shaders.Rebind[onBuffer[T]](shaders.Compute(kernel))))(b)
		onArrays := arrayKernel(b, d, kernel)
		c := gpu.NewCommands(d, gpu.CommandsConfig{Timed: true})
		const jobs, batches = 4, 15
		record := func(name string, dispatch func()) {
			c.BeginGroup(name)
			for range jobs {
				c.BeginGroup("job") // for SeparateJobs
				dispatch()
				c.EndGroup()
			}
			c.EndGroup()
		}
		n := all.buffer.Items.Len()
		batch := func() []gpu.Timing {
			record("buffer", func() { onBuffers.Dispatch(c, n, all.buffer) })
			for _, in := range all.arrays {
				record(in.Items.Layout().String(), func() { onArrays.Dispatch(c, n, in) })
			}
			Check(b, c.Run())
			return c.Timings(nil)
		}
		batch() // builds the variants
		for start := time.Now(); time.Since(start) < WarmUp; {
			batch()
		}
		micros := map[string][]float64{}
		for range batches {
			for _, pass := range batch() {
				micros[pass.Name] = append(micros[pass.Name], float64(pass.Time)/1e3/jobs)
			}
		}
		micros["chosen"] = micros[Must(gpu.NewArray[T](d, 0, gpu.ArrayConfig{}))(b).Layout().String()]
		b.ReportMetric(0, "ns/op")
		for name, times := range micros {
			b.ReportMetric(slices.Sorted(slices.Values(times))[batches/2], name+"-µs")
		}
	})
}

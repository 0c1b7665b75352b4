package layouts_test

import (
	"math/rand/v2"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// BenchmarkLayouts times one kernel on a buffer and on an array of each layout, and reports the engine's choice.
// A software driver gets a 256th of the work.
func BenchmarkLayouts(b *testing.B) {
	d := OpenForBench(b)
	SeparateJobs(b, d)
	n := 1 << 24
	if d.Info().Software {
		n /= 256
	}
	particles := randomParticles(n)
	compact := make([]compactParticle, n)
	order := make([]uint32, n)
	for i, j := range rand.New(rand.NewPCG(1, 2)).Perm(n) {
		compact[i] = compactParticle{Position: particles[i].Position, Age: particles[i].Age, Velocity: particles[i].Velocity}
		order[i] = uint32(j)
	}
	shuffled := BufferOf(b, d, order...)
	compareLayouts(b, d, "step", step, particles, shuffled)
	compareLayouts(b, d, "every_field", stepWhole, particles, shuffled)
	compareLayouts(b, d, "one_field", age, particles, shuffled)
	compareLayouts(b, d, "random_order", stepInAnyOrder, particles, shuffled)
	compareLayouts(b, d, "random_order_every_field", stepWholeInAnyOrder, particles, shuffled)
	compareLayouts(b, d, "tagged_step", stepCompact, compact, shuffled)
	compareLayouts(b, d, "tagged_every_field", stepCompactWhole, compact, shuffled)
}

func compareLayouts[T any](b *testing.B, d *gpu.Device, name string, kernel func(sl.Thread, onSlice[T]), data []T, order gpu.Buffer[uint32]) {
	const dt = 1e-3
	b.Run(name, func(b *testing.B) {
		scope := d.Scope()
		defer scope.Close()
		onBuffers := Must(compute.NewKernel(scope, shaders.Rebind[onBuffer[T]](shaders.Compute(kernel))))(b)
		buffer := onBuffer[T]{Items: BufferOf(b, scope, data...), Order: order, Dt: dt}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(GPUMicros(b, d, 4, func(c *gpu.Commands, _ int) { onBuffers.Dispatch(c, len(data), buffer) }), "buffer-µs")

		onArrays := arrayKernel(b, scope, kernel)
		chosen := Must(gpu.NewArray[T](scope, 0, gpu.ArrayConfig{}))(b).Layout()
		for _, layout := range layouts {
			array := onArray[T]{Items: arrayOf(b, scope, layout, data), Order: order, Dt: dt}
			micros := GPUMicros(b, d, 4, func(c *gpu.Commands, _ int) { onArrays.Dispatch(c, len(data), array) })
			b.ReportMetric(micros, layout.String()+"-µs")
			if layout == chosen {
				b.ReportMetric(micros, "chosen-µs")
			}
		}
	})
}

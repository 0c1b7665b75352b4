package librarytest

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// These choose what the kernel times. The benchmark compiles it with other values.
const (
	timedFunction = 0
	approximate   = 0
)

var timedNames = [...]string{
	"Sqrt", "Exp", "Exp2", "Log", "Log2", "Sin", "Cos", "Tan", "Asin", "Acos", "Atan", "Tanh",
	"Atan2", "Mod", "Hypot", "Pow", "Pow(x,2.2)", "Pow(x,20y)", "Vec2.Len",
}

//nolint:gocyclo // a case for each function
func timed(x, y float32) float32 {
	var accurate, fast float32
	switch timedFunction {
	case 0:
		accurate, fast = float32(math.Sqrt(float64(x))), sl.Sqrt(x)
	case 1:
		accurate, fast = float32(math.Exp(float64(x))), sl.Exp(x)
	case 2:
		accurate, fast = float32(math.Exp2(float64(x))), sl.Exp2(x)
	case 3:
		accurate, fast = float32(math.Log(float64(x))), sl.Log(x)
	case 4:
		accurate, fast = float32(math.Log2(float64(x))), sl.Log2(x)
	case 5:
		accurate, fast = float32(math.Sin(float64(x))), sl.Sin(x)
	case 6:
		accurate, fast = float32(math.Cos(float64(x))), sl.Cos(x)
	case 7:
		accurate, fast = float32(math.Tan(float64(x))), sl.Tan(x)
	case 8:
		accurate, fast = float32(math.Asin(float64(x))), sl.Asin(x)
	case 9:
		accurate, fast = float32(math.Acos(float64(x))), sl.Acos(x)
	case 10:
		accurate, fast = float32(math.Atan(float64(x))), sl.Atan(x)
	case 11:
		accurate, fast = float32(math.Tanh(float64(x))), sl.Tanh(x)
	case 12:
		accurate, fast = float32(math.Atan2(float64(x), float64(y))), sl.Atan2(x, y)
	case 13:
		accurate, fast = float32(math.Mod(float64(x), float64(y))), sl.Mod(x, y)
	case 14:
		accurate, fast = float32(math.Hypot(float64(x), float64(y))), sl.Sqrt(x*x+y*y)
	case 15:
		accurate, fast = float32(math.Pow(float64(x), float64(y))), sl.Pow(x, y)
	case 16:
		accurate, fast = float32(math.Pow(float64(x), 2.2)), sl.Pow(x, 2.2)
	case 17:
		accurate, fast = float32(math.Pow(float64(x), float64(20*y))), sl.Pow(x, 20*y)
	case 18:
		accurate, fast = mgl32.Vec2{x, y}.Len(), sl.Sqrt(x*x+y*y)
	}
	if approximate == 1 {
		return fast
	}
	return accurate
}

type timingInputs struct {
	Sums gpu.Buffer[float32]
	Step float32
}

const callsInThread = 512

// sumCalls reads no memory, so arithmetic is all that it waits for. x stays in (0, 1), and y in (1, 3).
func sumCalls(t sl.Thread, in timingInputs) {
	x := 0.1 + float32(t.X&1023)*0.00071
	y := 1.1 + x
	var sum float32
	for range int32(callsInThread / 4) {
		sum += timed(x, y) + timed(x+0.013, y+0.11) + timed(x+0.027, y+0.23) + timed(x+0.041, y+0.37)
		x += in.Step
		y += in.Step
	}
	*in.Sums.At(t.X) = sum
}

// BenchmarkMath times float32(math.F(float64(x))) against sl.F(x).
func BenchmarkMath(b *testing.B) {
	d := OpenForBench(b)
	threads := 1 << 20
	if d.Info().Software {
		threads = 1 << 10
	}
	in := timingInputs{Sums: Zeros[float32](b, d, threads), Step: 1e-4}
	job := func(b *testing.B, function, form int) func(*gpu.Commands, int) {
		program := shaders.Compute(sumCalls).With(shaders.Const("timedFunction", function), shaders.Const("approximate", form))
		kernel := Must(compute.NewKernel(d, program))(b)
		return func(c *gpu.Commands, _ int) { kernel.Dispatch(c, threads, in) }
	}
	GPUMicros(b, d, 1, job(b, 0, 0)) // raises the clocks, once for all
	for i, name := range timedNames {
		b.Run(name, func(b *testing.B) {
			accurate, fast := medianSeconds(b, d, job(b, i, 0)), medianSeconds(b, d, job(b, i, 1))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1e12*accurate/float64(threads*callsInThread), "ps/call")
			b.ReportMetric(accurate/fast, "x-sl")
		})
	}
}

func medianSeconds(b *testing.B, d *gpu.Device, job func(*gpu.Commands, int)) float64 {
	c := gpu.NewCommands(d, gpu.CommandsConfig{Timed: true})
	times := make([]float64, 21)
	for i := range times {
		c.BeginGroup("calls")
		job(c, i)
		c.EndGroup()
		Check(b, c.Run())
		passes := c.Timings(nil)
		times[i] = passes[len(passes)-1].Time.Seconds()
	}
	slices.Sort(times)
	return times[len(times)/2]
}

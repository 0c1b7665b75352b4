package compute_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// A grid's kernels are mostly index arithmetic, in integers of type T.
type grid[T int | int32] struct {
	From, Other, To gpu.Buffer[float32]
	Width, Height   T
}

func (g grid[T]) blur(x, y T) {
	var sum float32
	for dy := T(-2); dy <= 2; dy++ {
		for dx := T(-2); dx <= 2; dx++ {
			sum += *g.From.At(int(min(max(y+dy, 0), g.Height-1)*g.Width + min(max(x+dx, 0), g.Width-1)))
		}
	}
	*g.To.At(int(y*g.Width + x)) = sum / 25
}

func (g grid[T]) product(column, row T) {
	var sum float32
	for k := T(0); k < g.Width; k++ {
		sum += *g.From.At(int(row*g.Width + k)) * *g.Other.At(int(k*g.Width + column))
	}
	*g.To.At(int(row*g.Width + column)) = sum
}

func (g grid[T]) mirror(i T) {
	x, y := i%g.Width, i/g.Width
	*g.To.At(int(i)) = *g.From.At(int((g.Height-1-y)*g.Width + g.Width - 1 - x))
}

func blurInt(t sl.Thread, g grid[int])        { g.blur(t.X, t.Y) }
func blurInt32(t sl.Thread, g grid[int32])    { g.blur(int32(t.X), int32(t.Y)) }
func productInt(t sl.Thread, g grid[int])     { g.product(t.X, t.Y) }
func productInt32(t sl.Thread, g grid[int32]) { g.product(int32(t.X), int32(t.Y)) }
func mirrorInt(t sl.Thread, g grid[int])      { g.mirror(t.X) }
func mirrorInt32(t sl.Thread, g grid[int32])  { g.mirror(int32(t.X)) }

// timeGrid returns a kernel's microseconds, and its results.
func timeGrid[T int | int32](b *testing.B, d *gpu.Device, kernel func(sl.Thread, grid[T]), from gpu.Buffer[float32], side, width int) (float64, []float32) {
	k, to := Must(compute.NewKernel(d, shaders.Compute(kernel)))(b), Zeros[float32](b, d, from.Len())
	g := grid[T]{From: from, Other: from, To: to, Width: T(side), Height: T(side)}
	micros := GPUMicros(b, d, 2, func(c *gpu.Commands, _ int) { k.Dispatch2D(c, width, side*side/width, g) })
	return micros, Must(gpu.Read(d, to))(b)
}

// BenchmarkIntAgainstInt32 times the same index arithmetic in each type, after checking that the results agree.
func BenchmarkIntAgainstInt32(b *testing.B) {
	for _, test := range []struct {
		name     string
		side     int
		isLinear bool
		wide     func(sl.Thread, grid[int])
		narrow   func(sl.Thread, grid[int32])
	}{
		{name: "blur", side: 8192, wide: blurInt, narrow: blurInt32},
		{name: "product", side: 2048, wide: productInt, narrow: productInt32},
		{name: "mirror", side: 8192, isLinear: true, wide: mirrorInt, narrow: mirrorInt32},
	} {
		b.Run(test.name, func(b *testing.B) {
			d, side := OpenForBench(b), test.side
			if d.Info().Software {
				side /= 8
			}
			data, width := make([]float32, side*side), side
			for i := range data {
				data[i] = rand.Float32()
			}
			if test.isLinear {
				width = len(data)
			}
			from := BufferOf(b, d, data...)
			wide, wideResults := timeGrid(b, d, test.wide, from, side, width)
			narrow, narrowResults := timeGrid(b, d, test.narrow, from, side, width)
			if !slices.Equal(wideResults, narrowResults) {
				b.Fatal("the results differ")
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(wide, "int-µs")
			b.ReportMetric(narrow, "int32-µs")
			b.ReportMetric(wide/narrow, "ratio")
		})
	}
}

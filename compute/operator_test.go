package compute_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

// An affine is the function x*Scale + Offset. Composing them is exact, and depends on their order.
type affine struct {
	Scale, Offset uint32
	Steps         int32
}

func compose(first, then affine) affine {
	return affine{Scale: first.Scale * then.Scale, Offset: first.Offset*then.Scale + then.Offset, Steps: first.Steps + then.Steps}
}

func anyAffine(int) affine { return affine{Scale: rand.Uint32() | 1, Offset: rand.Uint32(), Steps: 1} }

// lastSet keeps the later of two bytes, unless that is zero.
func lastSet(a, b uint8) uint8 {
	if b == 0 {
		return a
	}
	return b
}

func add(a, b uint32) uint32  { return a + b }
func divide(a, b int32) int32 { return a / b }

func checkOperator[T comparable](t *testing.T, d *gpu.Device, function func(a, b T) T, identity T, random func(int) T) {
	operator := Must(compute.NewOperator(d, shaders.Operator(function), identity))(t)
	eachLength(t, d, func(t *testing.T, n, used int, count gpu.Buffer[uint32]) {
		data, before := made(n, random), made(n, random)
		exclusive, inclusive, total := slices.Clone(before), slices.Clone(data), identity
		for i, x := range data[:used] {
			exclusive[i] = total
			total = function(total, x)
			inclusive[i] = total
		}
		src, dst, one, c := guard(t, d, data, random), guard(t, d, before, random), guard(t, d, made(1, random), random), Commands(d)
		operator.Reduce(c, one.Buffer, src.Buffer, compute.ReduceConfig{Count: count})
		operator.Scan(c, dst.Buffer, src.Buffer, compute.ScanConfig{Count: count})
		operator.Scan(c, src.Buffer, src.Buffer, compute.ScanConfig{Count: count, Inclusive: true})
		one.want(t, d, c, []T{total})
		dst.want(t, d, c, exclusive)
		src.want(t, d, c, inclusive)
	})
}

func TestAnOperatorKeepsTheOrder(t *testing.T) {
	onEveryDevice(t, func(t *testing.T, d *gpu.Device) { checkOperator(t, d, compose, affine{Scale: 1}, anyAffine) })
}

func TestAnOperatorOnBytes(t *testing.T) {
	checkOperator(t, Open(t), lastSet, 0, func(int) uint8 { return uint8(max(rand.IntN(3000)-2990, 0)) })
}

// A histogram is larger than the 128 bytes of which a workgroup's memory could hold one for each thread.
type histogram [48]uint32

func merge(a, b histogram) histogram {
	for i := range a {
		a[i] += b[i]
	}
	return a
}

func TestAnOperatorOnLargeElements(t *testing.T) {
	NeedFull(t)
	checkOperator(t, Open(t), merge, histogram{}, func(int) (h histogram) {
		h[rand.IntN(len(h))] = rand.Uint32()
		return h
	})
}

func TestAnOperatorOverThreeLevelsOfTiles(t *testing.T) {
	d, data := Open(t), made(1<<20+1030, anyAffine)
	buffer, c := BufferOf(t, d, data...), Commands(d)
	Must(compute.NewOperator(d, shaders.Operator(compose), affine{Scale: 1}))(t).Scan(c, buffer, buffer, compute.ScanConfig{Inclusive: true})
	for i := 1; i < len(data); i++ {
		data[i] = compose(data[i-1], data[i])
	}
	WantEqual(t, Result(t, d, c, buffer), data)
}

func TestAnOperatorsMistakesAreErrors(t *testing.T) {
	d := Open(t)
	WantError(t, Err(compute.NewOperator(d, shaders.Operator(func(a, _ int32) int32 { return a }), 0)), "function literal")
	WantError(t, Err(compute.NewKernel(d, shaders.Operator(compose))), "compose", "func(sl.Thread, In)")

	operator, numbers := Must(compute.NewOperator(d, shaders.Operator(divide), 1))(t), Zeros[int32](t, d, 256)
	for want, record := range map[string]func(*gpu.Commands){
		"operator_test.go": func(c *gpu.Commands) { operator.Scan(c, numbers, numbers, compute.ScanConfig{}) },
		"one is written":   func(c *gpu.Commands) { operator.Reduce(c, numbers, numbers, compute.ReduceConfig{}) },
		"has 400":          func(c *gpu.Commands) { operator.Scan(c, Zeros[int32](t, d, 100), numbers, compute.ScanConfig{}) },
		"zero value":       func(c *gpu.Commands) { operator.Reduce(c, gpu.Buffer[int32]{}, numbers, compute.ReduceConfig{}) },
	} {
		c := Commands(d)
		record(c)
		WantError(t, c.Run(), want)
	}
}

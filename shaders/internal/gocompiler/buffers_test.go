package gocompiler_test

import (
	"image/color"
	"reflect"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

type (
	oddRecord struct {
		Flag  bool
		Short int16
		Bytes [3]uint8
		Wide  int
		Half  sl.Half
	}
	smallNumbers struct {
		Bytes   []uint8
		Signed  []int8
		Shorts  []uint16
		Flags   []bool
		Ints    []int
		Doubles []float64
		Halves  []sl.Half
		Colors  []color.RGBA
		Records []oddRecord
	}
)

// Neighbouring threads share words, so a store that was not atomic would lose theirs.
//
//scoria:float64
func editSmallNumbers(t sl.Thread, a smallNumbers) {
	i := t.X
	a.Bytes[i] += uint8(len(a.Bytes))
	a.Signed[i] = a.Signed[i]/3 - 100
	a.Shorts[i] *= 1021
	a.Flags[i] = !a.Flags[i]
	a.Ints[i] = a.Ints[i]<<35 + int(a.Signed[i])
	a.Doubles[i] += 0x1p-40
	a.Halves[i] = sl.HalfOf(a.Halves[i].Float32() * 2)
	a.Colors[i].G, a.Colors[i].A = a.Colors[i].R, 255
	record := a.Records[i]
	record.Bytes[i%3] = uint8(record.Short)
	record.Flag = record.Short < 0
	record.Wide -= int(record.Half.Float32())
	a.Records[i] = record
}

func newSmallNumbers(n int) (a smallNumbers) {
	for i := range n {
		a.Bytes = append(a.Bytes, uint8(i))
		a.Signed = append(a.Signed, int8(-i))
		a.Shorts = append(a.Shorts, uint16(i))
		a.Flags = append(a.Flags, i%3 == 0)
		a.Ints = append(a.Ints, i-7)
		a.Doubles = append(a.Doubles, float64(i))
		a.Halves = append(a.Halves, sl.HalfOf(float32(i)/8))
		a.Colors = append(a.Colors, color.RGBA{R: uint8(i), B: 9})
		a.Records = append(a.Records, oddRecord{Short: int16(100 - i), Wide: 1 << 40, Half: sl.HalfOf(float32(i))})
	}
	return a
}

func TestBuffersOfEveryKindOfNumber(t *testing.T) {
	t.Parallel()
	const n = 1001 // which fills no word
	got, want := newSmallNumbers(n), newSmallNumbers(n)
	for x := range n - 2 {
		editSmallNumbers(sl.Thread{X: x}, want)
	}
	kernel := Must(compute.NewKernel(Open(t), valid(t, shaders.Compute(editSmallNumbers))))(t)
	Check(t, kernel.Run(got, n-2))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	WantError(t, kernel.Run(got, n+1), "index 1001 is out of range for length 1001")
}

type describing struct{ Values, Out []uint32 }

func describeSlice(_ sl.Thread, a describing) {
	a.Out[0] = uint32(len(a.Values))
	a.Out[1] = uint32(cap(a.Values))
	a.Out[2] = total(a.Values)
	if a.Values == nil {
		a.Out[3] = 1
	}
}

func TestEmptyAndNilSlices(t *testing.T) {
	t.Parallel()
	kernel := Must(compute.NewKernel(Open(t), valid(t, shaders.Compute(describeSlice))))(t)
	for _, values := range [][]uint32{nil, {}, {4, 5}, make([]uint32, 0, 9)} {
		got, want := describing{Values: values, Out: make([]uint32, 4)}, describing{Values: values, Out: make([]uint32, 4)}
		describeSlice(sl.Thread{}, want)
		Check(t, kernel.Run(got, 1))
		WantEqual(t, got.Out, want.Out)
	}
}

func TestAKernelOnSlicesRunsOnBuffers(t *testing.T) {
	t.Parallel()
	type onDevice struct{ Values, Out gpu.Buffer[uint32] }
	d := Open(t)
	kernel := Must(compute.NewKernel(d, shaders.Rebind[onDevice](shaders.Compute(describeSlice))))(t)
	for values, want := range map[gpu.Buffer[uint32]][]uint32{
		BufferOf[uint32](t, d, 4, 5, 6): {3, 3, 15, 0}, Zeros[uint32](t, d, 0): {0, 0, 0, 0}, {}: {0, 0, 0, 1},
	} {
		a, c := onDevice{Values: values, Out: Zeros[uint32](t, d, 4)}, Commands(d)
		kernel.Dispatch(c, 1, a)
		WantEqual(t, Result(t, d, c, a.Out), want)
	}
}

func writeThenRead(t sl.Thread, a copying) {
	before := a.From[t.X]
	a.To[t.X] = before + 1
	a.To[t.X] += 10 * a.From[t.X]
}

func TestTwoFieldsWithOneSliceSeeEachOthersWrites(t *testing.T) {
	t.Parallel()
	kernel := Must(compute.NewKernel(openUnchecked(t), shaders.Compute(writeThenRead)))(t)
	x, y := []uint32{1, 2}, []uint32{0, 0}
	Check(t, kernel.Run(copying{From: x, To: y}, 2))
	WantEqual(t, y, []uint32{12, 23})
	Check(t, kernel.Run(copying{From: x, To: x}, 2))
	WantEqual(t, x, []uint32{22, 33})
}

// Package layouts_test tests gpu.Array from the host through the compiler to the device.
package layouts_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

var layouts = []gpu.Layout{gpu.Structs, gpu.Columns, gpu.Blocks}

func arrayOf[T any](t testing.TB, d *gpu.Device, layout gpu.Layout, data []T) gpu.Array[T] {
	t.Helper()
	return Must(gpu.NewArrayFrom(d, data, gpu.ArrayConfig{Layout: layout}))(t)
}

// arrayKernel builds a kernel that is written on a slice for an array.
func arrayKernel[T any](t testing.TB, d *gpu.Device, kernel func(sl.Thread, onSlice[T])) *compute.Kernel[onArray[T]] {
	t.Helper()
	return Must(compute.NewKernel(d, shaders.Rebind[onArray[T]](shaders.Compute(kernel))))(t)
}

func randomParticles(n int) []particle {
	r := rand.New(rand.NewPCG(3, 4))
	vector := func() mgl32.Vec3 { return mgl32.Vec3{r.Float32(), r.Float32(), r.Float32()} }
	all := make([]particle, n)
	for i := range all {
		all[i] = particle{Position: vector(), Age: r.Float32(), Velocity: vector(), Size: r.Float32()}
	}
	return all
}

func randomMixed(r *rand.Rand, n int) []mixed {
	all := make([]mixed, n)
	for i := range all {
		m := &all[i]
		*m = mixed{Flag: r.IntN(2) == 0, Wide: int64(r.Uint64()), Small: int8(r.Int()), Short: int16(r.Int()), Left: r.Uint32()}
		for k := range 5 {
			m.Pairs[k%2].Count = uint16(r.Int())
			m.Pairs[k%2].Mass = float32(r.IntN(1000))
			m.Bytes[k] = uint8(r.Int())
			m.Fixed[k%4] = float32(r.IntN(1800)-100) / 2
			m.Halves[k%3] = float32(r.IntN(80)-40) / 2
		}
	}
	return all
}

func TestTransfersOfSlicesMatchAGoSlice(t *testing.T) {
	d := Open(t)
	r := rand.New(rand.NewPCG(5, 6))
	for _, layout := range layouts {
		for _, n := range []int{0, 1, 256, 1100} {
			want := make([]mixed, n)
			a := Must(gpu.NewArray[mixed](d, n, gpu.ArrayConfig{Layout: layout}))(t)
			if a.Layout() != layout || a.Len() != n {
				t.Fatalf("an array of %d in %v is one of %d in %v", n, layout, a.Len(), a.Layout())
			}
			for round := range 12 {
				i := r.IntN(n + 1)
				j := i + r.IntN(n+1-i)
				c := Commands(d)
				if round%3 == 2 {
					clear(want[i:j])
					gpu.ClearArray(c, a.Slice(i, j))
				} else {
					copy(want[i:j], randomMixed(r, j-i))
					gpu.WriteArray(c, a.Slice(i, n), want[i:j])
				}
				Check(t, c.Submit())
				WantEqual(t, Must(gpu.ReadArray(d, a.Slice(i/2, j)))(t), want[i/2:j])
			}
			WantEqual(t, Must(gpu.ReadArray(d, a))(t), want)
		}
	}
}

func TestAnUploadOfSeveralBatches(t *testing.T) {
	d := Open(t)
	want := randomParticles(300_000)
	for _, layout := range layouts {
		a := Must(gpu.NewArray[particle](d, len(want)+77, gpu.ArrayConfig{Layout: layout}))(t).Slice(77, len(want)+77)
		c := Commands(d)
		gpu.WriteArray(c, a, want)
		Check(t, c.Submit())
		WantEqual(t, Must(gpu.ReadArray(d, a))(t), want)
	}
}

func TestAKernelOnSlicesGivesGosAnswerInEachLayout(t *testing.T) {
	d := Open(t)
	const first, end, threads = 301, 1001, 234
	start := randomMixed(rand.New(rand.NewPCG(7, 8)), 1100)
	want := slices.Clone(start)
	for x := range threads {
		changeMixed(sl.Thread{X: x}, onSlice[mixed]{Items: want[first:end]})
	}
	k := arrayKernel(t, d, changeMixed)
	for _, layout := range layouts {
		a := arrayOf(t, d, layout, start)
		Check(t, k.Run(onArray[mixed]{Items: a.Slice(first, end)}, threads))
		WantEqual(t, Must(gpu.ReadArray(d, a))(t), want)

		for _, short := range []gpu.Array[mixed]{a.Slice(0, 3), a.Slice(1100, 1100)} {
			WantError(t, k.Run(onArray[mixed]{Items: short}, 2), "out of range")
		}
		WantEqual(t, Must(gpu.ReadArray(d, a))(t)[3:], want[3:])
	}

	onHost := slices.Clone(start)
	Check(t, k.Run(onArray[mixed]{Items: sl.ArrayOf(onHost).Slice(first, end)}, threads))
	WantEqual(t, onHost, want)
}

func TestPartsThatStructsMoveAsVectors(t *testing.T) {
	d := Open(t)
	for _, kernel := range []func(sl.Thread, onSlice[particle]){step, stepWhole} {
		checkStep(t, d, kernel)
	}
}

func checkStep(t *testing.T, d *gpu.Device, kernel func(sl.Thread, onSlice[particle])) {
	const first, n, dt = 3, 500, 0.25
	start := randomParticles(first + n + 1)
	want := slices.Clone(start)
	for i := range n {
		kernel(sl.Thread{X: i}, onSlice[particle]{Items: want[first:], Dt: dt})
	}
	k := arrayKernel(t, d, kernel)
	for _, layout := range layouts {
		a := arrayOf(t, d, layout, start)
		Check(t, k.Run(onArray[particle]{Items: a.Slice(first, first+n), Dt: dt}, n))
		for i, got := range Must(gpu.ReadArray(d, a))(t) {
			const tolerance = 1e-5 // for fused multiply-adds
			w := want[i]
			if got.Position.Sub(w.Position).Len()+got.Velocity.Sub(w.Velocity).Len() > tolerance || got.Age != w.Age || got.Size != w.Size {
				t.Fatalf("in %v, element %d is %v, want %v", layout, i, got, w)
			}
		}
	}
}

func TestOneKernelTakesArraysOfSeveralLayoutsOrNone(t *testing.T) {
	d := Open(t)
	k := Must(compute.NewKernel(d, shaders.Rebind[partsOnArrays](shaders.Compute(countInParts))))(t)
	in := partsOnArrays{Parts: [2]gpu.Array[particle]{arrayOf(t, d, gpu.Structs, make([]particle, 2)), arrayOf(t, d, gpu.Columns, make([]particle, 3))}}
	Check(t, k.Run(in, 4))
	in.Optional = arrayOf(t, d, gpu.Structs, []particle{{Age: 7}})
	Check(t, k.Run(in, 2))
	WantEqual(t, Must(gpu.ReadArray(d, in.Parts[0]))(t), []particle{{Size: 2, Age: 7}, {Size: 4}})
	WantEqual(t, Must(gpu.ReadArray(d, in.Parts[1]))(t), []particle{{Size: 4, Age: 7}, {Size: 6}, {}})
}

func TestThreadsCanWriteFieldsThatShareAWord(t *testing.T) {
	d := Open(t)
	const n = 1 << 14
	a := Must(gpu.NewArray[shared](d, n, gpu.ArrayConfig{}))(t)
	in := onArray[shared]{Items: a}
	Check(t, compute.Run(d, shaders.Compute(writeOneField), in, n, 3))
	Check(t, compute.Run(d, shaders.Compute(writeNeighbours), in, 2*n))
	WantEqual(t, Must(gpu.ReadArray(d, a))(t), slices.Repeat([]shared{{Bytes: [2]uint8{2, 2}, Half: 1}}, n))
}

func TestAtomicsOnFields(t *testing.T) {
	d := Open(t)
	const n, visits = 300, 20
	want := make([]shared, n)
	for i := range want {
		want[i] = shared{Sum: visits * 0.5, Least: -float32(i + n*(visits-1)), Visits: visits}
	}
	program := shaders.Compute(accumulate)
	k := Must(compute.NewKernel(d, program))(t)
	for _, layout := range layouts {
		a := arrayOf(t, d, layout, make([]shared, n+5)).Slice(5, n+5)
		Check(t, k.Run(onArray[shared]{Items: a}, n*visits))
		WantEqual(t, Must(gpu.ReadArray(d, a))(t), want)
	}
	onCPU := make([]shared, n)
	Check(t, program.RunOnCPU(onArray[shared]{Items: sl.ArrayOf(onCPU)}, n*visits))
	WantEqual(t, onCPU, want)
}

func TestTheLayoutFollowsTheKernels(t *testing.T) {
	d := Open(t)
	wantChoice := func(when string, want gpu.Layout) {
		t.Helper()
		if got := Must(gpu.NewArray[particle](d, 1, gpu.ArrayConfig{}))(t).Layout(); got != want {
			t.Errorf("%s the layout is %v, want %v", when, got, want)
		}
	}
	wantChoice("with no kernel", gpu.Blocks)
	arrayKernel(t, d, step)
	wantChoice("with a kernel that goes in order", gpu.Blocks)
	gather := arrayKernel(t, d, stepInAnyOrder)
	wantChoice("with one that follows indices too", gpu.Structs)
	if got := Must(gpu.NewArray[mixed](d, 1, gpu.ArrayConfig{}))(t).Layout(); got != gpu.Blocks {
		t.Errorf("an array of another type has %v", got)
	}
	Check(t, gather.Close())
	wantChoice("once that is closed", gpu.Blocks)

	arrayKernel(t, d, smooth)
	wantChoice("with one that computes its neighbours on a grid", gpu.Blocks)
	transposed := arrayKernel(t, d, stepTransposed)
	wantChoice("with one that goes down its columns", gpu.Structs)
	Check(t, transposed.Close())

	Must(compute.NewKernel(d, shaders.Compute(permute)))(t)
	wantChoice("with one that permutes the elements", gpu.Structs)
	arrayKernel(t, d, stepInAnyOrder)
	wantChoice("with one that follows indices among the elements so sorted", gpu.Blocks)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	d := OpenWith(t, gpu.DeviceConfig{})
	k := arrayKernel(t, d, stepCompact)
	data := make([]compactParticle, 700)
	a := arrayOf(t, d, 0, data)
	c := Commands(d)
	var readback gpu.Readback[compactParticle]
	frame := func() {
		gpu.ClearArray(c, a)
		gpu.WriteArray(c, a.Slice(3, 700), data[3:])
		k.Dispatch(c, len(data), onArray[compactParticle]{Items: a, Dt: 1})
		readback.RequestArray(c, a)
		Check(t, c.Run())
		if got, ok := readback.Poll(); !ok || got[699].Age != 1 {
			t.Fatal("the step is not read back")
		}
	}
	for range 4 {
		frame()
	}
	if allocations := testing.AllocsPerRun(20, frame); allocations > 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}
}

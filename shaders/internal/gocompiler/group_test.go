package gocompiler_test

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/scoria/scoria/compute"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// onBothSides runs a test with a kernel on the device, and again with it on the CPU.
func onBothSides[In any](t *testing.T, kernel func(sl.Thread, In), test func(t *testing.T, run func(in In, size ...int))) {
	program := valid(t, shaders.Compute(kernel))
	t.Run("device", func(t *testing.T) {
		d := Open(t)
		test(t, func(in In, size ...int) { t.Helper(); Check(t, compute.Run(d, program, in, size...)) })
	})
	t.Run("CPU", func(t *testing.T) {
		test(t, func(in In, size ...int) { t.Helper(); Check(t, program.RunOnCPU(in, size...)) })
	})
}

type places struct{ Of [][16]int32 }

const groupWidth = 4

//scoria:group groupWidth, groupWidth/2, 3
func whereAmI(t sl.Thread, a places) {
	all := [...]int{
		t.X, t.Y, t.Z, t.Local.X, t.Local.Y, t.Local.Z, t.Group.X, t.Group.Y, t.Group.Z,
		t.Groups.X, t.Groups.Y, t.Groups.Z, min(t.GroupSize.X, groupWidth+1), t.GroupSize.Y, t.GroupSize.Z, t.Index,
	}
	for i, n := range all {
		a.Of[(t.Z*5+t.Y)*7+t.X][i] += int32(n)
	}
}

func TestThreadsKnowTheirPlaces(t *testing.T) {
	onBothSides(t, whereAmI, func(t *testing.T, run func(places, ...int)) {
		a := places{make([][16]int32, 7*5*4)}
		run(a, 7, 5, 4) // any surplus thread would add to another's numbers, or go out of range
		for i, got := range a.Of {
			x, y, z := int32(i%7), int32(i/7%5), int32(i/35)
			if want := [16]int32{x, y, z, x % 4, y % 2, z % 3, x / 4, y / 2, z / 3, 2, 3, 2, 4, 2, 3, z%3*8 + y%2*4 + x%4}; got != want {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func sizeOfGroup(t sl.Thread, a places) { a.Of[t.X][0] = int32(t.GroupSize.X) }

func TestAConstantSetsTheGroupSizeThatAKernelLeavesOpen(t *testing.T) {
	d, size := Open(t), shaders.Const("local_size_x", 24)
	a := places{make([][16]int32, 1)}
	Check(t, compute.Run(d, shaders.Compute(sizeOfGroup).With(size), a, 1))
	Check(t, compute.Run(d, shaders.Compute(whereAmI).With(size), a, 1))
	if open, stated := a.Of[0][0], a.Of[0][12]; open != 24 || stated != groupWidth {
		t.Errorf("the groups have %d and %d threads, want 24 and %d", open, stated, groupWidth)
	}
	WantError(t, compute.Run(d, shaders.Compute(sizeOfGroup).With(shaders.Const("local_size_x", -3)), a, 1), "local_size_x cannot be -3")
}

type tally struct {
	Values, Bins, Reversed, Scratch []uint32
}

type (
	bins    [16]uint32
	mirror  [16]uint32 // the same but for its name, and so other memory
	present struct{ any bool }
)

func countValue(t sl.Thread, value uint32) { sl.AtomicAdd(&sl.Shared[bins](t)[value%16], 1) }

//scoria:group 16
func histogram(t sl.Thread, a tally) {
	other := sl.Shared[mirror](t)
	if t.X < len(a.Values) {
		countValue(t, a.Values[t.X])
		other[t.Index] = a.Values[t.X]
	}
	if t.Index == 3 {
		sl.Shared[present](t).any = true
	}
	a.Scratch[t.X] = 1000
	t.Barrier()
	if sl.Shared[present](t).any {
		sl.AtomicAdd(&a.Bins[t.Index], sl.Shared[bins](t)[t.Index])
	}
	a.Reversed[t.X] = other[15-t.Index] + a.Scratch[t.X^15]
}

func TestWorkgroupMemoryStartsAtZeroAndBarriersShareIt(t *testing.T) {
	onBothSides(t, histogram, func(t *testing.T, run func(tally, ...int)) {
		const n, whole = 10_005, 10_016
		a := tally{make([]uint32, n), make([]uint32, 16), make([]uint32, whole), make([]uint32, whole)}
		counts, reversed := make([]uint32, 16), slices.Repeat([]uint32{1000}, whole)
		for i := range a.Values {
			a.Values[i] = uint32(i * i / 7)
			counts[a.Values[i]%16]++
			reversed[i^15] += a.Values[i]
		}
		run(a, n)
		WantEqual(t, a.Bins, counts)
		WantEqual(t, a.Reversed, reversed)
	})
}

type counters[T sl.Integer] struct{ Sum, Least, Most, All, Any, Odd, Last, Swapped, Retried, Private T }

type contended struct {
	Signed   []counters[int32]
	Unsigned []counters[uint32]
	Wide     []counters[int64]
	Evens    sl.AppendBuffer[[2]uint32]
	Dropped  []uint32
}

func contend[T sl.Integer](c *counters[T], x T) {
	sl.AtomicAdd(&c.Sum, x)
	sl.AtomicMin(&c.Least, x)
	sl.AtomicMax(&c.Most, x)
	sl.AtomicAnd(&c.All, x|0x50)
	sl.AtomicOr(&c.Any, x&0x1f0)
	sl.AtomicXor(&c.Odd, x*x)
	sl.AtomicAdd(&c.Swapped, sl.AtomicSwap(&c.Last, x)) // with Last, each x once
	for old := sl.AtomicLoad(&c.Retried); sl.AtomicCompareAndSwap(&c.Retried, old, old+2) != old; {
		old = sl.AtomicLoad(&c.Retried)
	}
	var own T
	sl.AtomicStore(&own, 5)
	sl.AtomicCompareAndSwap(&own, 5, 6)
	sl.AtomicCompareAndSwap(&own, 5, 9)
	sl.AtomicMax(&own, 4)
	sl.AtomicAdd(&c.Private, sl.AtomicAdd(&own, 1)+sl.AtomicLoad(&own))
}

func atomics(t sl.Thread, a contended) {
	contend(&a.Signed[0], int32(t.X-300))
	contend(&a.Unsigned[0], uint32(t.X-300))
	contend(&a.Wide[0], int64(t.X-300)*(1<<24+1))
	if t.X%2 == 0 && !a.Evens.Append([2]uint32{uint32(t.X), ^uint32(t.X)}) {
		sl.AtomicAdd(&a.Dropped[0], 1)
	}
}

func wantCounters[T sl.Integer](t *testing.T, got counters[T], scale T) {
	want := counters[T]{Least: 77, All: ^T(0), Retried: 2000, Private: 13_000, Last: got.Last}
	for i := range 1000 {
		x := T(i-300) * scale
		want.Sum, want.Least, want.Most = want.Sum+x, min(want.Least, x), max(want.Most, x)
		want.All, want.Any, want.Odd = want.All&(x|0x50), want.Any|x&0x1f0, want.Odd^x*x
	}
	if want.Swapped = want.Sum - got.Last; got != want {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestAtomicsAndAppending(t *testing.T) {
	onBothSides(t, atomics, func(t *testing.T, run func(contended, ...int)) {
		items, count := make([][2]uint32, 400), []uint32{0}
		a := contended{
			[]counters[int32]{{Least: 77, All: -1}}, []counters[uint32]{{Least: 77, All: 1<<32 - 1}}, []counters[int64]{{Least: 77, All: -1}},
			sl.AppendBuffer[[2]uint32]{Items: sl.BufferOf(items), Count: sl.BufferOf(count)}, []uint32{0},
		}
		run(a, 1000)
		wantCounters(t, a.Signed[0], 1)
		wantCounters(t, a.Unsigned[0], 1)
		wantCounters(t, a.Wide[0], 1<<24+1)
		seen := map[uint32]bool{}
		for _, item := range items {
			if item[0]%2 == 0 && item[1] == ^item[0] {
				seen[item[0]] = true
			}
		}
		if len(seen) != 400 || a.Evens.Len() != 400 || a.Dropped[0] != 100 {
			t.Errorf("%d different items, a count of %d, and %d dropped", len(seen), a.Evens.Len(), a.Dropped[0])
		}
	})
}

type laneReport struct {
	Size, Lane, Subgroup, Elected, Votes, Sum, Before, Least, First, OddSum int32
	Most                                                                    float32
	Ballot                                                                  [4]uint32
	Next, Across                                                            point
}

type lanes struct{ Of []laneReport }

func number(thread int) int32 { return int32(thread*37%101 - 50) }

func subgroups(t sl.Thread, a lanes) {
	x := number(t.X)
	r := laneReport{Size: int32(t.SubgroupSize()), Lane: int32(t.Lane()), Subgroup: int32(t.Subgroup()), Ballot: t.Ballot(x > 0)}
	for i, vote := range [...]bool{t.Any(x == 50), t.All(x > -48), t.Any(false), t.All(true)} {
		if vote {
			r.Votes |= 1 << i
		}
	}
	if t.Elect() {
		r.Elected = 1
	}
	if x&1 == 1 {
		r.OddSum = sl.SubgroupSum(t, x) // of those that take this branch
	}
	r.Sum, r.Before, r.Least = sl.SubgroupSum(t, x), sl.SubgroupPrefixSum(t, x), sl.SubgroupMin(t, x)
	r.Most, r.First = sl.SubgroupMax(t, float32(x)), sl.SubgroupFirst(t, x)
	r.Next, r.Across = sl.SubgroupShuffle(t, point{x, -x}, (t.Lane()+1)%t.SubgroupSize()), sl.SubgroupShuffleXor(t, point{x, 1}, 3)
	a.Of[t.X] = r
}

func TestSubgroups(t *testing.T) {
	onBothSides(t, subgroups, func(t *testing.T, run func(lanes, ...int)) {
		a := lanes{make([]laneReport, 256)}
		run(a, 256)
		size := int(a.Of[0].Size)
		if bits.OnesCount(uint(size)) != 1 || size < 4 {
			t.Fatalf("subgroups have %d threads", size)
		}
		for i, got := range a.Of {
			lane, first := i%size, i-i%size
			next := number(first + (lane+1)%size)
			want := laneReport{
				Size: int32(size), Lane: int32(lane), Subgroup: int32(i % 128 / size), Elected: int32(1 - min(lane, 1)), Votes: 0b1010,
				Least: 99, Most: -99, First: number(first), Next: point{next, -next}, Across: point{number(i ^ 3), 1},
			}
			for j := range size {
				x := number(first + j)
				want.Sum, want.Least, want.Most = want.Sum+x, min(want.Least, x), max(want.Most, float32(x))
				want.OddSum += x * (x & number(i) & 1)
				want.Ballot[j/32] |= uint32(min(max(x, 0), 1)) << (j % 32)
				if j < lane {
					want.Before += x
				}
			}
			if want.Most == 50 {
				want.Votes |= 1
			}
			if want.Least <= -48 {
				want.Votes &^= 2
			}
			if got != want {
				t.Fatalf("thread %d: got %+v\nwant %+v", i, got, want)
			}
		}
	})
}

type words struct{ X []uint32 }

func leavesEarly(t sl.Thread, a words) {
	if t.X >= len(a.X) {
		return
	}
	t.Barrier()
}

func TestTheCPUSaysWhatWentWrong(t *testing.T) {
	a := words{make([]uint32, 200)}
	WantError(t, shaders.Compute(leavesEarly).RunOnCPU(a, 200), "group_test.go:", "returned without reaching this barrier")
	tooShort := tally{Scratch: make([]uint32, 40), Reversed: make([]uint32, 48), Bins: make([]uint32, 16)}
	WantError(t, shaders.Compute(histogram).RunOnCPU(tooShort, 48), "group_test.go:", "thread [40 0 0]", "out of range")
	WantError(t, shaders.Compute(leavesEarly).RunOnCPU(a), "one to three numbers")
	WantError(t, shaders.Compute(leavesEarly).RunOnCPU(a, -1), "one to three numbers")
	WantError(t, shaders.Compute(leavesEarly).With(shaders.Const("groupWidth", 2)).RunOnCPU(a, 1), "leave out With")
	WantError(t, shaders.Compute(func(sl.Thread, words) {}).RunOnCPU(a, 1), "plain top-level function")
	WantError(t, Program[words]("void main() {}").RunOnCPU(a, 1), "only a program from shaders.Compute")
	Check(t, shaders.Compute(leavesEarly).RunOnCPU(a, 0))
	t.Setenv("SCORIA_LANES", "12")
	WantError(t, shaders.Compute(leavesEarly).RunOnCPU(a, 128), "power of two")
}

func countLanes(t sl.Thread, a words) {
	if sum := sl.SubgroupSum(t, uint32(1)); t.Elect() {
		sl.AtomicAdd(&a.X[0], sum)
	}
}

func TestSubgroupsCountOnlyTheThreadsOfTheDispatch(t *testing.T) {
	onBothSides(t, countLanes, func(t *testing.T, run func(words, ...int)) {
		for _, n := range []int{1, 10, 131} {
			a := words{X: []uint32{0}}
			run(a, n)
			WantEqual(t, a.X, []uint32{uint32(n)})
		}
	})
}

type floatCounters struct {
	Totals []struct{ Sum, Least, Most, GroupSum float32 }
	Bins   sl.Image
}

func contendOnFloats(t sl.Thread, a floatCounters) {
	x, totals, group := float32(t.X-300)/4, &a.Totals[0], sl.Shared[float32](t)
	sl.AtomicAdd(&totals.Sum, x)
	sl.AtomicMin(&totals.Least, x)
	sl.AtomicMax(&totals.Most, x)
	sl.AtomicMax(&totals.Most, float32(math.NaN()))
	sl.AtomicAdd(group, x)
	sl.AtomicAdd(a.Bins.AtUint(t.X%2, 0), 1)
	sl.AtomicMax(a.Bins.AtUint(t.X%2, 1), uint32(t.X))
	t.Barrier()
	if t.Index == 0 {
		sl.AtomicAdd(&totals.GroupSum, *group)
	}
}

func TestAtomicsOnFloatsAndImages(t *testing.T) {
	check := func(t *testing.T, run func(floatCounters, ...int)) {
		bins := make([]uint32, 4)
		a := floatCounters{Totals: make([]struct{ Sum, Least, Most, GroupSum float32 }, 1), Bins: Must(sl.ImageOf(bins, sl.R32U, 2, 2))(t)}
		run(a, 1024)
		const sum = (1023*1024/2 - 300*1024) / 4.0 // of quarters, so that it is exact in any order
		got := a.Totals[0]
		WantEqual(t, []float32{got.Sum, got.Least, got.Most, got.GroupSum}, []float32{sum, -75, 180.75, sum})
		WantEqual(t, bins, []uint32{512, 512, 1022, 1023})
	}
	onBothSides(t, contendOnFloats, check)
	t.Run("a device without atomics on floats", func(t *testing.T) {
		d := OpenMinimal(t)
		check(t, func(in floatCounters, size ...int) {
			Check(t, compute.Run(d, shaders.Compute(contendOnFloats), in, size...))
		})
	})
}

func TestWideAtomicsNeedWideIntegers(t *testing.T) {
	WantError(t, Err(compute.NewKernel(OpenMinimal(t), shaders.Compute(atomics))), "group_test.go:", "no 64-bit atomics")
}

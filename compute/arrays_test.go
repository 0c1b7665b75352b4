package compute_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

// awkwardLengths has 0, 1, primes, and lengths around each size that a tile can have. The last takes more than one chunk where limits are low.
func awkwardLengths() []int {
	if !Full() {
		return []int{0, 1, 6, 2049, 24581}
	}
	return []int{0, 1, 2, 3, 4, 5, 31, 127, 255, 257, 1021, 1024, 1025, 2047, 2048, 2049, 4095, 4097, 6145, 8191, 8192, 8193, 16385, 70001}
}

// triesEveryType holds on one device, in a full run on all, and in a short one on none. Each element type has kernels of its own to compile.
func triesEveryType(t *testing.T) bool {
	return Full() || !testing.Short() && strings.Contains(t.Name(), "/full/")
}

// onEveryDevice also runs a test without subgroup operations, and with limits so low that every array is taken in chunks.
func onEveryDevice(t *testing.T, test func(*testing.T, *gpu.Device)) {
	t.Run("full", func(t *testing.T) { test(t, Open(t)) })
	t.Run("in chunks", func(t *testing.T) {
		Slow(t)
		d := OpenMinimal(t)
		(*device.Device)(d).Store().Limits.MaxStorageBufferRange = 96 << 10
		test(t, d)
	})
	t.Run("without subgroups", func(t *testing.T) {
		Slow(t)
		d := Open(t)
		(*device.Device)(d).Store().SubgroupOps = vk.SubgroupFeatureFlags(1)
		test(t, d)
	})
}

func made[T any](n int, element func(i int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = element(i)
	}
	return all
}

func anyWord(int) uint32 { return rand.Uint32() }
func anyInt(int) int32   { return int32(rand.Uint32()) }

// wholeFloat keeps sums exact in any order.
func wholeFloat(int) float32 { return float32(rand.IntN(201) - 100) }

// A guarded buffer is a slice of a longer one, whose other elements must not change.
type guarded[T comparable] struct {
	gpu.Buffer[T]
	whole gpu.Buffer[T]
	guard []T
}

const guardLength = 64

func guard[T comparable](t testing.TB, d *gpu.Device, elements []T, filler func(int) T) guarded[T] {
	edge := made(guardLength, filler)
	whole := BufferOf(t, d, slices.Concat(edge, elements, edge)...)
	return guarded[T]{whole.Slice(guardLength, guardLength+len(elements)), whole, edge}
}

func (g guarded[T]) want(t testing.TB, d *gpu.Device, c *gpu.Commands, elements []T) {
	t.Helper()
	WantEqual(t, Result(t, d, c, g.whole), slices.Concat(g.guard, elements, g.guard))
	Check(t, g.whole.Close())
}

// eachLength gives n elements of which the first used take part: all, or as many as a count on the device says.
func eachLength(t *testing.T, d *gpu.Device, test func(t *testing.T, n, used int, count gpu.Buffer[uint32])) {
	for _, n := range awkwardLengths() {
		t.Run(fmt.Sprint(n), func(t *testing.T) { test(t, n, n, gpu.Buffer[uint32]{}) })
	}
	n, counts := 3000, []uint32{0, 2049, math.MaxUint32}
	if Full() {
		n, counts = 50000, []uint32{0, 1, 2049, 30011, 50000, math.MaxUint32}
	}
	for _, count := range counts {
		t.Run(fmt.Sprint(count, " of ", n), func(t *testing.T) { test(t, n, min(int(count), n), BufferOf(t, d, count)) })
	}
}

func checkReduce[T compute.Number](t testing.TB, d *gpu.Device, data []T, used int, count gpu.Buffer[uint32], filler func(int) T, least, greatest T) {
	src, want := guard(t, d, data, filler), map[compute.Reduction]T{compute.Min: greatest, compute.Max: least}
	defer src.Close()
	var sum T
	low, high := greatest, least
	for _, x := range data[:used] {
		sum, low, high = sum+x, min(low, x), max(high, x)
	}
	want[compute.Sum], want[compute.Min], want[compute.Max] = sum, low, high
	for reduction, result := range want {
		dst, c := guard(t, d, []T{7}, filler), Commands(d)
		compute.Reduce(c, dst.Buffer, src.Buffer, reduction, compute.ReduceConfig{Count: count})
		dst.want(t, d, c, []T{result})
	}
}

func TestReduce(t *testing.T) {
	onEveryDevice(t, func(t *testing.T, d *gpu.Device) {
		eachLength(t, d, func(t *testing.T, n, used int, count gpu.Buffer[uint32]) {
			checkReduce(t, d, made(n, anyWord), used, count, anyWord, 0, math.MaxUint32)
			if !triesEveryType(t) {
				return
			}
			checkReduce(t, d, made(n, anyInt), used, count, anyInt, math.MinInt32, math.MaxInt32)
			checkReduce(t, d, made(n, wholeFloat), used, count, wholeFloat, float32(math.Inf(-1)), float32(math.Inf(1)))
		})
	})
}

func checkScan[T compute.Number](t testing.TB, d *gpu.Device, n, used int, config compute.ScanConfig, inPlace bool, random func(int) T) {
	data, want := made(n, random), made(n, random)
	src, dst, c := guard(t, d, data, random), guard(t, d, want, random), Commands(d)
	defer src.Close()
	defer dst.Close()
	result := dst
	if inPlace {
		result, want = src, slices.Clone(data)
	}
	var sum T
	for i, x := range data[:used] {
		want[i] = sum
		sum += x
		if config.Inclusive {
			want[i] = sum
		}
	}
	compute.Scan(c, result.Buffer, src.Buffer, config)
	result.want(t, d, c, want)
}

func TestScan(t *testing.T) {
	onEveryDevice(t, func(t *testing.T, d *gpu.Device) {
		eachLength(t, d, func(t *testing.T, n, used int, count gpu.Buffer[uint32]) {
			checkScan(t, d, n, used, compute.ScanConfig{Count: count}, false, anyWord)
			checkScan(t, d, n, used, compute.ScanConfig{Count: count, Inclusive: true}, true, anyInt)
			if !triesEveryType(t) {
				return
			}
			checkScan(t, d, n, used, compute.ScanConfig{Count: count, Inclusive: n%2 == 0}, n%3 == 0, wholeFloat)
		})
	})
}

func checkCompact[T comparable](t testing.TB, d *gpu.Device, n, used int, count gpu.Buffer[uint32], oneIn uint32, random func(int) T) {
	data, want := made(n, random), made(n, random)
	flags := made(n, func(int) uint32 { return (1 - min(rand.Uint32N(oneIn), 1)) << rand.IntN(32) })
	src, keep := guard(t, d, data, random), guard(t, d, flags, anyWord)
	dst, kept, c, total := guard(t, d, want, random), guard(t, d, []uint32{7}, anyWord), Commands(d), uint32(0)
	defer src.Close()
	defer keep.Close()
	for i, x := range data[:used] {
		if flags[i] != 0 {
			want[total], total = x, total+1
		}
	}
	compute.Compact(c, dst.Buffer, kept.Buffer, src.Buffer, keep.Buffer, compute.CompactConfig{Count: count})
	dst.want(t, d, c, want)
	kept.want(t, d, c, []uint32{total})
}

func TestCompact(t *testing.T) {
	onEveryDevice(t, func(t *testing.T, d *gpu.Device) {
		eachLength(t, d, func(t *testing.T, n, used int, count gpu.Buffer[uint32]) {
			checkCompact(t, d, n, used, count, 1+uint32(n%2), anyWord)
			checkCompact(t, d, n, used, count, 5, func(i int) [3]float32 { return [3]float32{float32(i), rand.Float32(), -1} })
		})
	})
}

// checkSort holds the keys alone, and with their first places as values, against a stable sort on the CPU.
func checkSort[K compute.Key](t testing.TB, d *gpu.Device, n, used int, config compute.SortConfig, random func(int) K) {
	data, places := made(n, random), made(n, func(i int) uint32 { return uint32(i) })
	alone, keys, values, c := guard(t, d, data, random), guard(t, d, data, random), guard(t, d, places, anyWord), Commands(d)
	compute.Sort(c, alone.Buffer, config)
	compute.SortPairs(c, keys.Buffer, values.Buffer, config)
	slices.SortFunc(places[:used], func(a, b uint32) int {
		order := cmp.Compare(data[a], data[b])
		if config.Low16 {
			order = cmp.Compare(uint16(data[a]), uint16(data[b]))
		}
		if config.Descending {
			order = -order
		}
		return cmp.Or(order, cmp.Compare(a, b))
	})
	sorted := made(n, func(i int) K { return data[places[i]] })
	alone.want(t, d, c, sorted)
	keys.want(t, d, c, sorted)
	values.want(t, d, c, places)
}

func TestSort(t *testing.T) {
	onEveryDevice(t, func(t *testing.T, d *gpu.Device) {
		eachLength(t, d, func(t *testing.T, n, used int, count gpu.Buffer[uint32]) {
			config := compute.SortConfig{Count: count, Descending: n%2 == 1}
			checkSort(t, d, n, used, config, anyWord)
			if !triesEveryType(t) {
				return
			}
			checkSort(t, d, n, used, compute.SortConfig{Count: count, Descending: config.Descending, Low16: true}, anyWord)
			config.Descending = !config.Descending
			// Few keys, the extremes among them, show whether equal ones keep their order.
			checkSort(t, d, n, used, config, func(int) int32 { return []int32{math.MinInt32, -256, -1, 0, 255, math.MaxInt32}[rand.IntN(6)] })
			checkSort(t, d, n, used, config, func(int) float32 { return float32(rand.NormFloat64() * math.Exp(rand.Float64()*80-40)) })
		})
	})
}

func TestSortOf64BitKeys(t *testing.T) {
	Slow(t)
	const n = 3001
	onEveryDevice(t, func(t *testing.T, d *gpu.Device) {
		// Few high halves, so that the low ones decide.
		near := func(int) int64 { return int64(rand.IntN(7)-3)<<32 + int64(rand.Uint32()&0xe000_0007) }
		checkSort(t, d, n, n-100, compute.SortConfig{Count: BufferOf(t, d, uint32(n-100)), Descending: true}, near)
		if triesEveryType(t) {
			checkSort(t, d, n, n, compute.SortConfig{}, func(i int) uint64 { return uint64(near(i)) })
			checkSort(t, d, n, n, compute.SortConfig{Low16: true}, func(int) uint64 { return rand.Uint64() })
			checkSort(t, d, n, n, compute.SortConfig{}, func(int) float64 { return float64(2*rand.IntN(3)-3) + 1e-7*rand.Float64() })
		}
	})
}

func TestSortPlacesTheOddFloats(t *testing.T) {
	Slow(t)
	d := Open(t)
	// -NaN, -Inf, -1, the greatest negative number, -0, 0, the least positive one, Inf, NaN
	want := []uint32{0xffc00000, 0xff800000, 0xbf800000, 0x80000001, 0x80000000, 0, 1, 0x7f800000, 0x7fc00000}
	keys, c := BufferOf(t, d, made(len(want), func(i int) float32 { return math.Float32frombits(want[i*4%len(want)]) })...), Commands(d)
	compute.Sort(c, keys, compute.SortConfig{})
	got := Result(t, d, c, keys)
	WantEqual(t, made(len(got), func(i int) uint32 { return math.Float32bits(got[i]) }), want)
}

// TestSumsOfLongArrays needs a third level of tiles, and on lavapipe a second chunk.
func TestSumsOfLongArrays(t *testing.T) {
	NeedFull(t)
	const n = 1<<25 + 5
	d := OpenWith(t, gpu.DeviceConfig{CacheDir: "off"})
	checkReduce(t, d, made(n, anyWord), n, gpu.Buffer[uint32]{}, anyWord, 0, math.MaxUint32)
	checkScan(t, d, n, n, compute.ScanConfig{}, false, anyWord)
}

func TestArraysRefuseWhatTheyCannotDo(t *testing.T) {
	d := Open(t)
	a, b, other, none := Zeros[uint32](t, d, 256), Zeros[uint32](t, d, 256), Zeros[uint32](t, d, 256), gpu.Buffer[uint32]{}
	closed, short := Zeros[uint32](t, d, 256), Zeros[uint32](t, d, 100)
	Check(t, closed.Close())
	for want, record := range map[string]func(*gpu.Commands){
		"use Sum, Min or Max": func(c *gpu.Commands) { compute.Reduce(c, a, b, compute.Average, compute.ReduceConfig{}) },
		"zero value":          func(c *gpu.Commands) { compute.Reduce(c, none, b, compute.Sum, compute.ReduceConfig{}) },
		"has 400":             func(c *gpu.Commands) { compute.Scan(c, short, a, compute.ScanConfig{}) },
		"overlap":             func(c *gpu.Commands) { compute.Scan(c, a.Slice(64, 256), a.Slice(0, 192), compute.ScanConfig{}) },
		"multiple of 16":      func(c *gpu.Commands) { compute.Sort(c, a.Slice(1, 9), compute.SortConfig{}) },
		"needs unsigned keys": func(c *gpu.Commands) { compute.Sort(c, Zeros[int32](t, d, 4), compute.SortConfig{Low16: true}) },
		"after Close":         func(c *gpu.Commands) { compute.Sort(c, closed, compute.SortConfig{}) },
		"has 100 values":      func(c *gpu.Commands) { compute.SortPairs(c, a, short, compute.SortConfig{}) },
		"one is written":      func(c *gpu.Commands) { compute.SortPairs(c, a, a, compute.SortConfig{}) },
		"has 100 flags":       func(c *gpu.Commands) { compute.Compact(c, a, other, b, short, compute.CompactConfig{}) },
		"whole 32-bit words": func(c *gpu.Commands) {
			compute.Compact(c, Zeros[uint16](t, d, 256), other, Zeros[uint16](t, d, 256), a, compute.CompactConfig{})
		},
	} {
		c := Commands(d)
		record(c)
		WantError(t, c.Submit(), want)
	}
}

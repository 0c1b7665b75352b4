package compute_test

import (
	"math"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

const benchedLength = 1 << 26

func BenchmarkArrays(b *testing.B) {
	d := OpenForBench(b)
	if d.Info().Software {
		b.Skip("this takes minutes on a software driver")
	}
	SeparateJobs(b, d)
	random, flags := BufferOf(b, d, made(benchedLength, anyWord)...), BufferOf(b, d, made(benchedLength, func(i int) uint32 { return anyWord(i) & 1 })...)
	keys, values, one := Zeros[uint32](b, d, benchedLength), Zeros[uint32](b, d, benchedLength), Zeros[uint32](b, d, 1)
	shuffle := func(c *gpu.Commands) { compute.Scan(c, keys, random, compute.ScanConfig{}) } // as random as its input, and faster than a copy
	run := func(name string, job func(c *gpu.Commands)) {
		b.Run(name, func(b *testing.B) {
			b.ReportMetric(GPUMicros(b, d, 4, func(c *gpu.Commands, _ int) { job(c) }), "µs")
			b.ReportMetric(0, "ns/op")
		})
	}
	runSort := func(name string, job func(c *gpu.Commands)) {
		b.Run(name, func(b *testing.B) {
			b.ReportMetric(GPUMicrosAfter(b, d, shuffle, 1, func(c *gpu.Commands, _ int) { job(c) }), "µs")
			b.ReportMetric(0, "ns/op")
		})
	}
	runTunable := func(prefix string) {
		run(prefix+"sum", func(c *gpu.Commands) { compute.Reduce(c, one, random, compute.Sum, compute.ReduceConfig{}) })
		run(prefix+"scan", shuffle)
		runSort(prefix+"keys", func(c *gpu.Commands) { compute.Sort(c, keys, compute.SortConfig{}) })
		runSort(prefix+"pairs", func(c *gpu.Commands) { compute.SortPairs(c, keys, values, compute.SortConfig{}) })
	}
	runTunable("")
	run("compact", func(c *gpu.Commands) { compute.Compact(c, values, one, random, flags, compute.CompactConfig{}) })
	wide := func(words gpu.Buffer[uint32]) gpu.Buffer[[8]uint32] {
		return Must(gpu.Reinterpret[[8]uint32](words))(b)
	}
	wideValues, wideRandom := wide(values), wide(random)
	run("compact-32-bytes", func(c *gpu.Commands) {
		compute.Compact(c, wideValues, one, wideRandom, flags.Slice(0, benchedLength/8), compute.CompactConfig{})
	})
	byGo := Must(compute.NewOperator(d, shaders.Operator(add), 0))(b)
	run("operator-sum", func(c *gpu.Commands) { byGo.Reduce(c, one, random, compute.ReduceConfig{}) })
	run("operator-scan", func(c *gpu.Commands) { byGo.Scan(c, keys, random, compute.ScanConfig{}) })
	wideKeys := Must(gpu.Reinterpret[uint64](keys))(b)
	runSort("half-as-many-64-bit-keys", func(c *gpu.Commands) { compute.Sort(c, wideKeys, compute.SortConfig{}) })
	runSort("half-as-many-64-bit-pairs", func(c *gpu.Commands) {
		compute.SortPairs(c, wideKeys, values.Slice(0, benchedLength/2), compute.SortConfig{})
	})

	// Tuning comes last, since it changes the kernels, and takes the longest.
	b.Run("tuning", func(b *testing.B) {
		for name, result := range Must(tune.BuiltIn(d, tune.BuiltInConfig{Length: benchedLength, Progress: func(tune.Progress) {}}))(b) {
			b.Log(name, result.Best)
		}
	})
	runTunable("tuned-")
}

// BenchmarkArrayResults holds the timed length against the CPU, which is too slow for make test.
func BenchmarkArrayResults(b *testing.B) {
	const n = benchedLength
	d, all := OpenForBench(b), gpu.Buffer[uint32]{}
	checkReduce(b, d, made(n, anyWord), n, all, anyWord, 0, math.MaxUint32)
	checkScan(b, d, n, n, compute.ScanConfig{}, false, anyWord)
	checkCompact(b, d, n, n, all, 2, anyWord)

	// Keys in order, each beside its first place and equal ones in the order of those, are the stable sort. That is quicker to check than to make.
	data, c := made(n, anyWord), Commands(d)
	alone, keys, values := BufferOf(b, d, data...), BufferOf(b, d, data...), BufferOf(b, d, made(n, func(i int) uint32 { return uint32(i) })...)
	compute.Sort(c, alone, compute.SortConfig{})
	compute.SortPairs(c, keys, values, compute.SortConfig{})
	sorted, places := Result(b, d, c, keys), Result(b, d, c, values)
	for i, key := range sorted {
		if key != data[places[i]] || i > 0 && (key < sorted[i-1] || key == sorted[i-1] && places[i] <= places[i-1]) {
			b.Fatalf("element %d is %d, from place %d", i, key, places[i])
		}
	}
	WantEqual(b, Result(b, d, c, alone), sorted)
}

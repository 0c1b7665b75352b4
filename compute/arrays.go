package compute

import (
	"fmt"
	"unsafe"

	"github.com/scoria/scoria/compute/internal/arrays"
	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/resource"
)

// Number is what a buffer holds to be reduced or scanned. Sums of integers wrap around.
type Number interface{ ~uint32 | ~int32 | ~float32 }

// Key is what a buffer holds to be sorted. No device needs 64-bit arithmetic for that.
type Key interface {
	Number | ~uint64 | ~int64 | ~float64
}

func newJob[T Key](c *gpu.Commands, count gpu.Buffer[uint32]) arrays.Job {
	one := T(1)
	job := arrays.Job{List: unwrap.Commands(c), Count: resource.SpanOf(count), HasWideKeys: unsafe.Sizeof(one) == 8}
	switch {
	case one/2 > 0:
		job.Kind = arrays.Float
	case -one < 0:
		job.Kind = arrays.Signed
	}
	return job
}

// ReduceConfig configures [Reduce].
type ReduceConfig struct {
	// Count, if it is set, limits the elements that take part to the number in its first element. That is read on the
	// device, so an earlier kernel can write it. More than there are means all.
	Count gpu.Buffer[uint32]
}

// Reduce records writing the Sum, Min or Max of src to the first element of dst. Of no elements,
// the Min is the greatest T and the Max the least. If one is NaN, the Min and Max may be any of them.
func Reduce[T Number](c *gpu.Commands, dst, src gpu.Buffer[T], reduction Reduction, config ReduceConfig) {
	var op arrays.Op
	switch reduction {
	case Sum:
		op = arrays.Sum
	case Min:
		op = arrays.Min
	case Max:
		op = arrays.Max
	default:
		c.Fail("reduce", fmt.Errorf("%d is not a reduction for buffers; use Sum, Min or Max", reduction))
	}
	job := newJob[T](c, config.Count)
	job.Reduce(resource.SpanOf(dst), resource.SpanOf(src), op)
}

// ScanConfig configures [Scan].
type ScanConfig struct {
	// Inclusive includes each element in its own sum. By default the scan is exclusive.
	Inclusive bool
	// Count is as in ReduceConfig. The rest of dst is left as it is.
	Count gpu.Buffer[uint32]
}

// Scan records writing the prefix sums of src to dst: for each element, the sum of those before it.
// The two can be the same, which is slower. Sums of floats may round differently from run to run.
func Scan[T Number](c *gpu.Commands, dst, src gpu.Buffer[T], config ScanConfig) {
	job := newJob[T](c, config.Count)
	job.Scan(resource.SpanOf(dst), resource.SpanOf(src), config.Inclusive)
}

// CompactConfig configures [Compact].
type CompactConfig struct {
	// Count is as in ReduceConfig.
	Count gpu.Buffer[uint32]
}

// Compact is stream compaction. It records copying the elements of src whose keep is not zero to the start of dst, in their order,
// and writing how many they are to the first element of kept. T's size is a multiple of four bytes.
func Compact[T any](c *gpu.Commands, dst gpu.Buffer[T], kept gpu.Buffer[uint32], src gpu.Buffer[T], keep gpu.Buffer[uint32], config CompactConfig) {
	job := newJob[uint32](c, config.Count)
	job.Compact(resource.SpanOf(dst), resource.SpanOf(kept), resource.SpanOf(src), resource.SpanOf(keep), int(unsafe.Sizeof(*new(T))))
}

// SortConfig configures [Sort] and [SortPairs].
type SortConfig struct {
	// Descending puts the greatest first.
	Descending bool
	// Low16 compares only the low 16 bits of unsigned keys, such as the numbers of a grid's cells. That takes two passes in place of four or eight.
	Low16 bool
	// Count is as in ReduceConfig. The rest are left as they are.
	Count gpu.Buffer[uint32]
}

// Sort records a radix sort of keys, in place. Among floats, -0 is less than 0, and a NaN lies beyond the infinity of its sign.
func Sort[K Key](c *gpu.Commands, keys gpu.Buffer[K], config SortConfig) {
	job := newJob[K](c, config.Count)
	job.SortsLow16 = config.Low16
	job.Sort(resource.SpanOf(keys), config.Descending)
}

// SortPairs is [Sort] with each value following its key. It is stable.
// To sort anything larger, make the values its indices.
func SortPairs[K Key, V Number](c *gpu.Commands, keys gpu.Buffer[K], values gpu.Buffer[V], config SortConfig) {
	job := newJob[K](c, config.Count)
	job.SortsLow16 = config.Low16
	job.SortPairs(resource.SpanOf(keys), resource.SpanOf(values), config.Descending)
}

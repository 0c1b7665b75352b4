package arrays_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scoria/scoria/compute/internal/arrays"
	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/resource"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A GPU runs some thousands of workgroups at once, and lavapipe two. With more tiles than that, those that start first wait for some that cannot start.
func TestScanFinishesWhenEarlierTilesCannotRun(t *testing.T) {
	d, n := Open(t), 1<<22+3
	if d.Info().Software {
		n = 100_003
	}
	data, want := make([]uint32, n), make([]uint32, n)
	for i := range data {
		data[i] = rand.Uint32()
		if i > 0 {
			want[i] = want[i-1] + data[i-1]
		}
	}
	src, dst, c := BufferOf(t, d, data...), Zeros[uint32](t, d, n), Commands(d)
	job := arrays.Job{List: unwrap.Commands(c), Shapes: [arrays.AlgorithmCount]arrays.Shape{arrays.ScanAlgorithm: {Threads: 128, Items: 2}}}
	job.StartTilesBackwards()
	job.Scan(resource.SpanOf(dst), resource.SpanOf(src), false)
	WantEqual(t, Result(t, d, c, dst), want)
}

func TestCompactFinishesWhenEarlierTilesCannotRun(t *testing.T) {
	d, n := Open(t), 1<<24+3
	if d.Info().Software {
		n = 100_003
	}
	data, flags := make([]uint32, n), make([]uint32, n)
	var want []uint32
	for i := range data {
		data[i] = rand.Uint32()
		flags[i] = data[i] % 3
		if flags[i] != 0 {
			want = append(want, data[i])
		}
	}
	dst, kept, c := Zeros[uint32](t, d, n), Zeros[uint32](t, d, 1), Commands(d)
	job := arrays.Job{List: unwrap.Commands(c)}
	job.StartTilesBackwards()
	job.Compact(resource.SpanOf(dst), resource.SpanOf(kept), resource.SpanOf(BufferOf(t, d, data...)), resource.SpanOf(BufferOf(t, d, flags...)), 4)
	WantEqual(t, Result(t, d, c, dst)[:Result(t, d, c, kept)[0]], want)
}

func checkSort(t *testing.T, d *gpu.Device, n int, job arrays.Job) {
	data, places := make([]uint32, n), make([]uint32, n)
	for i := range data {
		data[i], places[i] = rand.Uint32()&0xff0f03ff, uint32(i)
	}
	keys, values, c := BufferOf(t, d, data...), BufferOf(t, d, places...), Commands(d)
	job.List = unwrap.Commands(c)
	job.SortPairs(resource.SpanOf(keys), resource.SpanOf(values), false)
	slices.SortStableFunc(places, func(a, b uint32) int { return cmp.Compare(data[a], data[b]) })
	slices.Sort(data)
	WantEqual(t, Result(t, d, c, keys), data)
	WantEqual(t, Result(t, d, c, values), places)
}

func sortingIn(threads, items int) (job arrays.Job) {
	job.Shapes[arrays.SortAlgorithm] = arrays.Shape{Threads: threads, Items: items}
	return job
}

func TestSortFinishesWhenEarlierTilesCannotRun(t *testing.T) {
	Slow(t)
	d, n, job := Open(t), 1<<21+3, sortingIn(128, 5)
	if d.Info().Software {
		n = 20_003
	}
	job.StartTilesBackwards()
	checkSort(t, d, n, job)

	unwrap.Device(d).Store().Limits.MaxStorageBufferRange = 48 << 10 // so that late tiles are in a second chunk too
	checkSort(t, d, 20_003, job)
}

// Without maxSoftwareTiles, the first tile of a software driver's second core would look back over thousands, for each of 32 digits.
func TestSortInManySmallTiles(t *testing.T) {
	NeedFull(t)
	d := Open(t)
	checkSort(t, d, 600_011, sortingIn(max(unwrap.Device(d).Store().MaxSubgroupSize, 8), 6))
}

package arrays

import (
	"io/fs"
	"slices"
	"sync/atomic"

	"github.com/scoria/scoria/compute/internal/builtin"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/tuned"
	"github.com/scoria/scoria/internal/vk"
)

// An Algorithm is what is tuned to a shape of its own.
type Algorithm int

// The algorithms.
const (
	ReduceAlgorithm Algorithm = iota
	ScanAlgorithm
	SortAlgorithm
	AlgorithmCount
)

func (a Algorithm) String() string { return [...]string{"reduce", "scan", "sort"}[a] }

// A Shape is the threads of a workgroup, and the items that each holds.
type Shape struct{ Threads, Items int }

// Choices returns the values that are worth trying for each part of an algorithm's shape.
func (a Algorithm) Choices() (threads, items []int) {
	if a == SortAlgorithm {
		return []int{8, 32, 64, 128, 256, 512, 1024}, []int{4, 6, 8, 10, 11, 12, 16, 18}
	}
	return []int{64, 128, 256, 384, 512, 1024}, []int{2, 4, 6, 7, 8, 12, 16}
}

// Fits reports that a device can run the algorithm in a shape.
func (a Algorithm) Fits(store *resource.Store, s Shape) bool {
	minSize, maxSize := laneRange(store)
	threads, items := a.Choices()
	limits := &store.Limits
	subgroups := s.Threads / minSize
	words := subgroups + 1
	if a == SortAlgorithm {
		words += max(subgroups*radix, portionCapacity(store)) + radix
	}
	isChoice := slices.Contains(threads, s.Threads) && slices.Contains(items, s.Items)
	maxThreads := int(min(limits.MaxComputeWorkGroupInvocations, limits.MaxComputeWorkGroupSize[0]))
	return isChoice && s.Threads >= maxSize && s.Threads <= maxThreads && 4*words <= int(limits.MaxComputeSharedMemorySize)
}

// portionCapacity is how many keys of a sorted tile may be in shared memory at once. Two workgroups then fit in the
// limit for one, which is all that an H100 gives a multiprocessor. With only one there, a sort is a third slower.
func portionCapacity(store *resource.Store) int {
	const otherWords = radix + 64 // the output offsets, and the subgroups' totals
	return int(store.Limits.MaxComputeSharedMemorySize)/4/2 - otherWords
}

// compactionShape is not tuned, since a tuned scan may have more items than a thread has bits for.
func compactionShape(store *resource.Store) Shape {
	s := Shape{Threads: 384, Items: 7}
	if store.DeviceType == vk.PhysicalDeviceTypeCpu || !ScanAlgorithm.Fits(store, s) {
		return ScanAlgorithm.defaultShape(store)
	}
	return s
}

// defaultShape suits an H100 and an H200. A software driver takes too long to compile that.
func (a Algorithm) defaultShape(store *resource.Store) Shape {
	s := [...]Shape{
		ReduceAlgorithm: {Threads: 256, Items: 4},
		ScanAlgorithm:   {Threads: 256, Items: 8},
		SortAlgorithm:   {Threads: 512, Items: 16},
	}[a]
	if store.DeviceType == vk.PhysicalDeviceTypeCpu {
		s = [...]Shape{
			ReduceAlgorithm: {Threads: 64, Items: 8},
			ScanAlgorithm:   {Threads: 64, Items: 8},
			SortAlgorithm:   {Threads: 128, Items: 8},
		}[a]
	}
	for s.Threads > 1 && !a.Fits(store, s) {
		s.Threads /= 2
	}
	return s
}

// CacheKey is what the tuned shape is saved under. It holds the kernels' source, so that a change to that discards the shape.
func (a Algorithm) CacheKey() string {
	text := a.String()
	names, _ := fs.Glob(source, "*")
	for _, name := range names {
		file, _ := source.ReadFile(name)
		text += string(file)
	}
	return text
}

// Build looks up the algorithm's shape on a device.
func (a Algorithm) Build(store *resource.Store) (*atomic.Pointer[Shape], error) {
	saved := tuned.Load(store, a.CacheKey())
	s := Shape{Threads: saved["threads"], Items: saved["items"]}
	if !a.Fits(store, s) {
		s = a.defaultShape(store)
	}
	inUse := new(atomic.Pointer[Shape])
	inUse.Store(&s)
	return inUse, nil
}

var shapes builtin.Cache[Algorithm, *atomic.Pointer[Shape]]

// Shape returns the one that the algorithm has on a device, which the tuner can change.
func (a Algorithm) Shape(store *resource.Store) *atomic.Pointer[Shape] {
	inUse, _ := shapes.Get(store, a) // Build cannot fail
	return inUse
}

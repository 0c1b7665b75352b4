package arrays

import (
	"errors"
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// An Operator is the kernels for a program's own operator.
type Operator[T any] struct {
	ReduceKernel, ScanKernel *pipeline.Program
	identity                 T
	// tile and group are the elements of a tile, and of a workgroup's tiles.
	tile, group int
}

// Only the compiler calls these, so this has Go check that they exist.
var _, _ = reduceTiles[int32], scanTiles[int32]

// operatorItems returns how many elements a thread holds, which is a power of two: enough to keep memory busy, and few enough for its registers.
func operatorItems(store *resource.Store, elementSize int) int {
	words := 16
	if store.DeviceType == vk.PhysicalDeviceTypeCpu { // it takes long to compile more
		words = 8
	}
	return 1 << log2(max(words/max(tileCount(elementSize, 4), 1), 2))
}

// operatorLanes does without subgroups for large elements on a software driver, which takes minutes to compile their shuffles.
func operatorLanes(store *resource.Store, elementSize int) (least, most int) {
	const maxShuffledBytes = 32
	if store.DeviceType == vk.PhysicalDeviceTypeCpu && elementSize > maxShuffledBytes {
		return 1, 1
	}
	return laneRange(store)
}

func log2(n int) int { return bits.Len(uint(n)) - 1 }

// NewOperator compiles its kernels.
func NewOperator[T any](store *resource.Store, function shaders.Program[T], identity T) (*Operator[T], error) {
	path := reflect.TypeFor[Job]().PkgPath()
	elementSize := int(unsafe.Sizeof(identity))
	minSize, maxSize := operatorLanes(store, elementSize)
	rows := operatorItems(store, elementSize)
	source := spirv.SourceOf(function.With(
		shaders.Const(path+".minLanes", minSize),
		shaders.Const(path+".maxLanes", maxSize),
		shaders.Const(path+".laneBits", log2(minSize)),
		shaders.Const(path+".items", rows),
		shaders.Const(path+".itemBits", log2(rows)),
	))
	build := func(name string) (*pipeline.Program, error) {
		return pipeline.New(store, source.Wrap(spirv.Wrapper{Package: path, Kernel: name}), reflect.TypeFor[operatorInputs[T]](), nil)
	}
	reduce, err := build("reduceTiles")
	if err != nil {
		return nil, err
	}
	scan, err := build("scanTiles")
	if err != nil {
		return nil, errors.Join(err, reduce.Close())
	}
	return &Operator[T]{ReduceKernel: reduce, ScanKernel: scan, identity: identity, tile: minSize * rows, group: threads * rows}, nil
}

// Reduce combines src into the first element of dst.
func (o *Operator[T]) Reduce(j *Job, dst, src sl.Buffer[T]) {
	to, from := resource.SpanOf(dst), resource.SpanOf(src)
	j.run("reduce", func() {
		j.checkFits(to, o.elementSize())
		j.checkDisjoint(to, from, j.Count)
		if j.List.Ready(j.name) {
			o.reduce(j, dst.Slice(0, 1), src, j.Count)
		}
	}, to, from)
}

func (o *Operator[T]) reduce(j *Job, dst, src sl.Buffer[T], count resource.Span) {
	if src.Len() > o.tile {
		o.reduce(j, dst, o.totalsOf(j, src, count), uncounted)
	} else {
		o.dispatch(j, o.ReduceKernel, operatorInputs[T]{From: src, Totals: dst}, count)
	}
}

// Scan writes each element of src combined with those before it to dst, which may be the same.
func (o *Operator[T]) Scan(j *Job, dst, src sl.Buffer[T], inclusive bool) {
	to, from := resource.SpanOf(dst), resource.SpanOf(src)
	j.run("scan", func() {
		j.checkScan(to, from)
		if j.List.Ready(j.name) && src.Len() > 0 {
			o.scan(j, dst, src, j.Count, inclusive)
		}
	}, to, from)
}

func (o *Operator[T]) scan(j *Job, dst, src sl.Buffer[T], count resource.Span, inclusive bool) {
	in := operatorInputs[T]{From: src, To: dst, Totals: src, Inclusive: inclusive} // each binding needs a buffer
	if src.Len() > o.tile {
		in.Totals = o.totalsOf(j, src, count)
		in.HasTotals = true
		o.scan(j, in.Totals, in.Totals, uncounted, false)
	}
	o.dispatch(j, o.ScanKernel, in, count)
}

func (o *Operator[T]) elementSize() int { return int(unsafe.Sizeof(o.identity)) }

// totalsOf returns that of each tile, or nothing after an error.
func (o *Operator[T]) totalsOf(j *Job, src sl.Buffer[T], count resource.Span) sl.Buffer[T] {
	bytes := tileCount(src.Len(), o.tile) * o.elementSize()
	memory := j.scratch(tileCount(bytes, 4))
	if !j.List.Ready(j.name) {
		return sl.Buffer[T]{}
	}
	memory.Length = bytes
	totals := resource.SpanHandle[T](memory)
	o.dispatch(j, o.ReduceKernel, operatorInputs[T]{From: src, Totals: totals}, count)
	return totals
}

// dispatch runs a kernel on each chunk of whole arrays, until the list fails. It runs one workgroup even for no elements, to write the identity.
func (o *Operator[T]) dispatch(j *Job, kernel *pipeline.Program, whole operatorInputs[T], count resource.Span) {
	n := whole.From.Len()
	size := j.chunkSize(o.group, tileCount(o.elementSize(), 4))
	for first := 0; first < max(n, 1) && j.List.Ready(j.name); first += size {
		end := min(first+size, n)
		in := whole
		in.chunk = chunkOf(resource.SpanOf(whole.From), count, first)
		in.Total = n
		in.Identity = o.identity
		in.From = whole.From.Slice(first, end)
		if whole.To.Len() > 0 {
			in.To = whole.To.Slice(first, end)
		}
		in.Totals = whole.Totals.Slice(first/o.tile&^(totalsAlignment-1), max(tileCount(end, o.tile), 1))
		groups := max(tileCount(end-first, o.group), 1)
		kernel.Dispatch(j.List, pipeline.Job{Size: [3]int{groups, 1, 1}, InGroups: true}, unsafe.Pointer(&in))
	}
}

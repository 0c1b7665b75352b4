package arrays

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/sl"
)

// An Operator is the kernels for a program's own operator.
type Operator[T any] struct {
	ReduceKernel, ScanKernel *pipeline.Program
	identity                 T
}

// Only the compiler calls these, so this has Go check that they exist.
var _, _ = reduceTiles[int32], scanTiles[int32]

// NewOperator compiles them.
func NewOperator[T any](store *resource.Store, function spirv.Source, identity T) (*Operator[T], error) {
	build := func(name string) (*pipeline.Program, error) {
		wrapper := spirv.Wrapper{Package: reflect.TypeFor[Job]().PkgPath(), Kernel: name}
		return pipeline.New(store, function.Wrap(wrapper), reflect.TypeFor[operatorInputs[T]](), nil)
	}
	reduce, err := build("reduceTiles")
	if err != nil {
		return nil, err
	}
	scan, err := build("scanTiles")
	if err != nil {
		return nil, errors.Join(err, reduce.Close())
	}
	return &Operator[T]{ReduceKernel: reduce, ScanKernel: scan, identity: identity}, nil
}

// Reduce combines src into the first element of dst.
func (o *Operator[T]) Reduce(j *Job, dst, src sl.Buffer[T]) {
	to, from := resource.SpanOf(dst), resource.SpanOf(src)
	j.run("reduce", func() {
		j.checkFits(to, o.elementSize())
		j.checkDisjoint(to, from, j.Count)
		if !j.List.Ready(j.name) {
			return
		}
		level := *j
		for src.Len() > operatorTile {
			src = o.totalsOf(&level, src)
			level.Count = resource.Span{}
		}
		o.reduceTiles(&level, dst.Slice(0, 1), src)
	}, to, from)
}

// Scan writes each element of src combined with those before it to dst, which may be the same.
func (o *Operator[T]) Scan(j *Job, dst, src sl.Buffer[T], inclusive bool) {
	to, from := resource.SpanOf(dst), resource.SpanOf(src)
	j.run("scan", func() {
		j.checkScan(to, from)
		if j.List.Ready(j.name) {
			o.scan(j, dst, src, inclusive)
		}
	}, to, from)
}

func (o *Operator[T]) scan(j *Job, dst, src sl.Buffer[T], inclusive bool) {
	var starts sl.Buffer[T]
	if src.Len() > operatorTile {
		starts = o.totalsOf(j, src)
		nextLevel := *j
		nextLevel.Count = resource.Span{}
		o.scan(&nextLevel, starts, starts, false)
	}
	o.eachChunk(j, src, src.Len(), func(in operatorInputs[T], tiles int) {
		in.To = dst.Slice(in.First, in.First+in.From.Len())
		in.Inclusive = inclusive
		in.Starts = in.From // the binding needs a buffer
		in.HasStarts = starts.Len() > 0
		if in.HasStarts {
			in.Starts = starts
		}
		o.ScanKernel.Dispatch(j.List, pipeline.Job{Size: [3]int{tiles, 1, 1}, InGroups: true}, unsafe.Pointer(&in))
	})
}

func (o *Operator[T]) elementSize() int { return int(unsafe.Sizeof(o.identity)) }

// totalsOf returns that of each tile, or nothing after an error.
func (o *Operator[T]) totalsOf(j *Job, src sl.Buffer[T]) sl.Buffer[T] {
	bytes := tileCount(src.Len(), operatorTile) * o.elementSize()
	memory := j.scratch(tileCount(bytes, 4))
	if !j.List.Ready(j.name) {
		return sl.Buffer[T]{}
	}
	memory.Length = bytes
	totals := resource.SpanHandle[T](memory)
	o.reduceTiles(j, totals, src)
	return totals
}

// reduceTiles runs one workgroup even for no elements, to write the identity.
func (o *Operator[T]) reduceTiles(j *Job, totals, src sl.Buffer[T]) {
	o.eachChunk(j, src, max(src.Len(), 1), func(in operatorInputs[T], tiles int) {
		in.To = totals
		o.ReduceKernel.Dispatch(j.List, pipeline.Job{Size: [3]int{tiles, 1, 1}, InGroups: true}, unsafe.Pointer(&in))
	})
}

// eachChunk covers n elements, until the list fails.
func (o *Operator[T]) eachChunk(j *Job, src sl.Buffer[T], n int, dispatch func(in operatorInputs[T], tiles int)) {
	size := j.chunkSize(operatorTile, tileCount(o.elementSize(), 4))
	for first := 0; first < n && j.List.Ready(j.name); first += size {
		in := operatorInputs[T]{chunk: j.chunk(first, resource.SpanOf(src)), From: src.Slice(first, min(first+size, src.Len())), Identity: o.identity}
		in.Total = src.Len()
		dispatch(in, tileCount(min(n-first, size), operatorTile))
	}
}

// Package arrays reduces, scans, compacts and sorts arrays, as 32-bit words.
//
// An array may be longer than a shader can be given, so each dispatch takes a chunk of it.
package arrays

import (
	"cmp"
	"fmt"
	"math"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

// A Job records one operation. Its first error fails the list.
type Job struct {
	List *command.List
	Kind Kind
	// HasWideKeys is for a sort of keys of 64 bits.
	HasWideKeys bool
	// SortsLow16 is for a sort that compares only the low 16 bits of unsigned keys.
	SortsLow16 bool
	// Count, if it has a buffer, bounds the elements that take part.
	Count resource.Span
	// Shapes that are zero are the device's.
	Shapes [AlgorithmCount]Shape

	name string
	// adversarial is for tests: tiles start in the worst order, and hardly wait for each other.
	adversarial bool
}

func (j *Job) store() *resource.Store { return j.List.Queue().Store() }

func (j *Job) shape(a Algorithm) Shape { return cmp.Or(j.Shapes[a], *a.Shape(j.store()).Load()) }

// publishesFirst reports that tiles must not wait for each other, so an extra dispatch publishes their statuses. A software driver gives
// each core one long run of tiles, so all but the first would have to reduce what is before them.
func (j *Job) publishesFirst() bool {
	return j.store().DeviceType == vk.PhysicalDeviceTypeCpu && !j.adversarial
}

// bindsFive reports that a kernel can have more than the four buffers that Vulkan promises.
func (j *Job) bindsFive() bool { return j.store().Limits.MaxPerStageDescriptorStorageBuffers > 4 }

func length(s resource.Span) int { return s.Length / 4 }

// maxLength leaves room in an int32 for the padding of the last tile.
const maxLength = math.MaxInt32 - 1<<20

// run checks the arrays, which are read as vectors, and then records as a named group.
func (j *Job) run(name string, record func(), arrays ...resource.Span) {
	j.name = name
	for _, s := range arrays {
		switch {
		case s.Buffer == nil:
			j.List.Fail(name, command.ErrZeroBuffer)
		case s.Start%16 != 0:
			j.failf("the slice of %s starts at byte %d, and must start at a multiple of 16 (256 suits all devices)", s.Name, s.Start)
		case length(s) > maxLength:
			j.failf("%s has %d elements, past the limit of %d", s.Name, length(s), maxLength)
		}
	}
	if j.List.Ready(name) {
		j.List.BeginGroup(name)
		record()
		j.List.EndGroup()
	}
}

func (j *Job) failf(format string, args ...any) { j.List.Fail(j.name, fmt.Errorf(format, args...)) }

// checkDisjoint fails the list if a written array overlaps another.
func (j *Job) checkDisjoint(written resource.Span, others ...resource.Span) {
	for _, other := range others {
		if written.Overlaps(other) {
			j.failf("two of its arguments overlap in %s, and one is written", written.Name)
		}
	}
}

func (j *Job) checkFits(dst resource.Span, bytes int) {
	if dst.Length < bytes {
		j.failf("the result has up to %d bytes, and the slice of %s has %d", bytes, dst.Name, dst.Length)
	}
}

// scratch returns words with undefined contents. After an error the list records nothing more, so none are needed.
func (j *Job) scratch(words int) resource.Span {
	s, err := j.List.Scratch(4 * words)
	j.List.Fail(j.name, err)
	s.Length = 4 * words
	return s
}

// chunkSize is the most elements of some words each that one dispatch can take.
func (j *Job) chunkSize(tile, words int) int {
	limits := &j.store().Limits
	maxWords := min(int(limits.MaxStorageBufferRange)/4, int(limits.MaxComputeWorkGroupCount[0])*tile, maxLength)
	return alignChunk(maxWords/words, tile)
}

// alignChunk rounds n down to whole tiles, and to the multiple of 64 words from which any device can bind.
func alignChunk(n, tile int) int {
	for tile%64 != 0 {
		tile *= 2
	}
	return max(n/tile, 1) * tile
}

// uncounted is the count of an array whose elements all take part.
var uncounted resource.Span

func chunkOf(array, count resource.Span, first int) chunk {
	c := chunk{Count: resource.SpanHandle[uint32](count), Counted: count.Buffer != nil, First: first, Total: length(array)}
	if !c.Counted { // the binding needs a buffer, and one that nothing writes meanwhile
		c.Count = bufferOf[uint32](array, 0, 1)
	} else if c.Count.Len() > 1 {
		c.Count = c.Count.Slice(0, 1)
	}
	return c
}

// bufferOf returns up to n words from the first on.
func bufferOf[T any](s resource.Span, first, n int) sl.Buffer[T] {
	return resource.SpanHandle[T](subspan(s, first, n))
}

func subspan(s resource.Span, first, n int) resource.Span {
	return resource.Span{Buffer: s.Buffer, Start: s.Start + 4*first, Length: max(min(4*n, s.Length-4*first), 0)}
}

func tileCount(n, tile int) int { return (n + tile - 1) / tile }

func (j *Job) dispatch(v variant, threads int, in unsafe.Pointer) {
	if !j.List.Ready(j.name) {
		return
	}
	kernel, err := kernels.Get(j.store(), v)
	if err != nil {
		j.List.Fail(j.name, err)
		return
	}
	kernel.Dispatch(j.List, pipeline.Job{Size: [3]int{threads, 1, 1}}, in)
}

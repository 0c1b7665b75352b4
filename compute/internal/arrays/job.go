// Package arrays reduces, scans, compacts and sorts arrays of 32-bit elements.
//
// An array may be longer than a shader can be given, so each dispatch takes a window of it.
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
	// Count, if it has a buffer, bounds the elements that take part.
	Count resource.Span
	// Shapes that are zero are the device's.
	Shapes [Tasks]Shape

	name        string
	adversarial bool
}

func (j *Job) store() *resource.Store { return j.List.Queue().Store() }

func (j *Job) shape(t Task) Shape { return cmp.Or(j.Shapes[t], *t.Shape(j.store()).Load()) }

// postsFirst reports that tiles must not wait for each other's posts. A software driver gives
// each core one long run of tiles, so all but the first would have to go through what is before them.
func (j *Job) postsFirst() bool {
	return j.store().DeviceType == vk.PhysicalDeviceTypeCpu && !j.adversarial
}

func length(s resource.Span) int { return s.Length / 4 }

// longest leaves room in an int32 for the last tile's overhang.
const longest = math.MaxInt32 - 1<<20

// run names the work that record does, if the arrays that it reads as vectors are fit for it.
func (j *Job) run(name string, record func(), arrays ...resource.Span) {
	j.name = name
	for _, s := range arrays {
		switch {
		case s.Buffer == nil:
			j.List.Fail(name, command.ErrZeroBuffer)
		case s.Start%16 != 0:
			j.refuse("the slice of %s starts at byte %d, and must start at a multiple of 16 (256 suits all devices)", s.Name, s.Start)
		case length(s) > longest:
			j.refuse("%s has %d elements, past the limit of %d", s.Name, length(s), longest)
		}
	}
	if j.List.Ready(name) {
		j.List.BeginGroup(name)
		record()
		j.List.EndGroup()
	}
}

func (j *Job) refuse(format string, args ...any) { j.List.Fail(j.name, fmt.Errorf(format, args...)) }

func overlap(a, b resource.Span) bool {
	return a.Buffer == b.Buffer && a.Buffer != nil && max(a.Start, b.Start) < min(a.Start+a.Length, b.Start+b.Length)
}

// apart refuses arrays that share memory.
func (j *Job) apart(written resource.Span, others ...resource.Span) {
	for _, other := range others {
		if overlap(written, other) {
			j.refuse("two of its arguments overlap in %s, and one is written", written.Name)
		}
	}
}

func (j *Job) needRoom(dst resource.Span, bytes int) {
	if dst.Length < bytes {
		j.refuse("the result has up to %d bytes, and the slice of %s has %d", bytes, dst.Name, dst.Length)
	}
}

// scratch returns words that may hold anything. After an error the list records nothing more, so none are needed.
func (j *Job) scratch(words int) resource.Span {
	s, err := j.List.Scratch(4 * words)
	j.List.Fail(j.name, err)
	s.Length = 4 * words
	return s
}

// windowSize is the most elements of some words each that one dispatch can take.
func (j *Job) windowSize(tile, words int) int {
	limits := &j.store().Limits
	most := min(int(limits.MaxStorageBufferRange)/4, int(limits.MaxComputeWorkGroupCount[0])*tile, longest)
	return bindable(most/words, tile)
}

// bindable rounds n down to whole tiles, and to the multiple of 64 words from which any device can bind.
func bindable(n, tile int) int {
	for tile%64 != 0 {
		tile *= 2
	}
	return max(n/tile, 1) * tile
}

func (j *Job) window(first int, array resource.Span) window {
	w := window{resource.SpanHandle[uint32](j.Count), j.Count.Buffer != nil, first, length(array)}
	if !w.Counted { // a binding needs something, which no one writes meanwhile
		w.Count = part[uint32](array, 0, 1)
	} else if w.Count.Len() > 1 {
		w.Count = w.Count.Slice(0, 1)
	}
	return w
}

// part returns up to n words from the first on.
func part[T any](s resource.Span, first, n int) sl.Buffer[T] {
	return resource.SpanHandle[T](within(s, first, n))
}

func within(s resource.Span, first, n int) resource.Span {
	return resource.Span{Buffer: s.Buffer, Start: s.Start + 4*first, Length: max(min(4*n, s.Length-4*first), 0)}
}

func tiles(n, tile int) int { return (n + tile - 1) / tile }

func (j *Job) dispatch(v variant, threads int, in unsafe.Pointer) {
	if !j.List.Ready(j.name) {
		return
	}
	kernel, err := kernels.Get(j.store(), v)
	if j.List.Fail(j.name, err); err == nil {
		kernel.Dispatch(j.List, pipeline.Job{Size: [3]int{threads, 1, 1}}, in)
	}
}

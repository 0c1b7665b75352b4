package sl

import (
	"fmt"
	"io"

	"github.com/scoria/scoria/internal/handle"
)

// A Buffer is a typed array on a device, or in the host's memory. Like a slice it is a small
// value that refers to its elements, so copies share them. The zero value refers to nothing.
type Buffer[T any] handle.Buffer[T]

func (b Buffer[T]) view() handle.BufferView { return handle.Buffer[T](b).View() }

// BufferOf wraps a slice without copying it. That is the buffer for a kernel that runs on
// the CPU, or for compute.Run, which uploads and downloads it.
func BufferOf[T any](elements []T) Buffer[T] {
	return Buffer[T](handle.NewBuffer[T](handle.BufferView{Memory: &hostSlice[T]{elements: elements}, Length: len(elements)}))
}

// Len returns the number of elements.
func (b Buffer[T]) Len() int { return b.view().Length }

// At returns the address of an element. Outside a shader on a device, it panics unless
// the index is in range and the buffer is from [BufferOf].
func (b Buffer[T]) At(i int) *T {
	elements := b.Elements()
	if i < 0 || i >= len(elements) {
		panic(fmt.Sprintf("sl: index %d out of range for a buffer of %d", i, len(elements)))
	}
	return &elements[i]
}

// Elements returns the buffer as a slice, for range and for functions that take one. Outside a shader
// on a device, it panics unless the buffer is from [BufferOf].
func (b Buffer[T]) Elements() []T {
	view := b.view()
	host, isHost := view.Memory.(*hostSlice[T])
	switch {
	case view.Memory == nil:
		return []T{}
	case !isHost:
		panic("sl: the CPU cannot reach a buffer or array on a device; use gpu.Read or ReadArray, or wrap a slice with sl.BufferOf or ArrayOf")
	}
	return host.elements[view.First:][:view.Length:view.Length]
}

// Slice returns the elements from i up to j. It panics where slicing a slice would.
func (b Buffer[T]) Slice(i, j int) Buffer[T] {
	view := b.view()
	if i < 0 || j < i || j > view.Length {
		panic(fmt.Sprintf("sl: slice bounds [%d:%d] out of range for a buffer of %d", i, j, view.Length))
	}
	view.First += i
	view.Length = j - i
	return Buffer[T](handle.NewBuffer[T](view))
}

// Close frees the whole buffer once no recorded or running work uses it. It is safe
// from any goroutine, twice, or never.
func (b Buffer[T]) Close() error { return closeMemory(b.view().Memory) }

func closeMemory(memory io.Closer) error {
	if memory == nil {
		return nil
	}
	return memory.Close()
}

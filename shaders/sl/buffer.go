package sl

import (
	"fmt"
	"io"
)

// A Buffer is a typed array on a device, or in the host's memory. Like a slice it is a small
// value that refers to its elements, so copies share them. The zero value refers to nothing.
type Buffer[T any] struct {
	_ [0]*T // lets reflection find T

	// The engine reads these through a twin struct in internal/resource.
	memory        io.Closer
	first, length int
}

// BufferOf wraps a slice without copying it. That is the buffer for a kernel that runs on
// the CPU, or for compute.Run, which takes it to the device and back.
func BufferOf[T any](elements []T) Buffer[T] {
	return Buffer[T]{memory: &hostSlice[T]{elements}, length: len(elements)}
}

// Len returns the number of elements.
func (b Buffer[T]) Len() int { return b.length }

// At returns the address of an element. Outside a shader on a device, it panics unless
// the index is in range and the buffer is from [BufferOf].
func (b Buffer[T]) At(i int) *T {
	elements := b.Elements()
	if i < 0 || i >= b.length {
		panic(fmt.Sprintf("sl: index %d out of range for a buffer of %d", i, b.length))
	}
	return &elements[i]
}

// Elements returns the buffer as a slice, for range and for functions that take one. Outside a shader
// on a device, it panics unless the buffer is from [BufferOf].
func (b Buffer[T]) Elements() []T {
	host, isHost := b.memory.(*hostSlice[T])
	switch {
	case b.memory == nil:
		return []T{}
	case !isHost:
		panic("sl: the CPU cannot reach a buffer on a device; use gpu.Read, or wrap a slice with sl.BufferOf")
	}
	return host.elements[b.first:][:b.length:b.length]
}

// Slice returns the elements from i up to j. It panics where slicing a slice would.
func (b Buffer[T]) Slice(i, j int) Buffer[T] {
	if i < 0 || j < i || j > b.length {
		panic(fmt.Sprintf("sl: slice bounds [%d:%d] out of range for a buffer of %d", i, j, b.length))
	}
	return Buffer[T]{memory: b.memory, first: b.first + i, length: j - i}
}

// Close frees the whole buffer once no recorded or running work uses it. It is safe
// from any goroutine, twice, or never.
func (b Buffer[T]) Close() error { return closeMemory(b.memory) }

func closeMemory(memory io.Closer) error {
	if memory == nil {
		return nil
	}
	return memory.Close()
}

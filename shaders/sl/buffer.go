// Package sl declares the types that appear in a shader's inputs struct: buffers,
// images and samplers. It needs neither cgo nor a device. Package gpu makes them,
// and has an alias for each.
package sl

import (
	"fmt"
	"io"
)

// A Buffer is a typed array in device memory. Like a slice it is a small value that
// refers to its elements, so copies share them. The zero value refers to nothing.
type Buffer[T any] struct {
	_ [0]*T // lets reflection find T

	// The engine reads these through a twin struct in internal/resource.
	memory        io.Closer
	first, length int
}

// Len returns the number of elements.
func (b Buffer[T]) Len() int { return b.length }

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

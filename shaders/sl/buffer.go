package sl

import (
	"fmt"
	"io"
	"unsafe"

	"github.com/scoria/scoria/internal/handle"
)

// A Buffer is a typed array on a device, or in the host's memory. Like a slice it is a small
// value that refers to its elements, so copies share them. The zero value refers to nothing.
type Buffer[T any] handle.Buffer[T]

// BufferOf wraps a slice without copying it. That is the buffer for a kernel that runs on
// the CPU, or for compute.Run, which uploads and downloads it.
func BufferOf[T any](elements []T) Buffer[T] {
	return handle.NewBuffer[T](handle.BufferView{Memory: &hostMemory{bytes: bytesOf(elements)}, Length: len(elements)})
}

// Len returns the number of elements.
func (b Buffer[T]) Len() int { return handle.ViewOfBuffer(b).Length }

// At returns the address of an element. Outside a shader on a device, it panics unless
// the index is in range and the buffer is from [BufferOf].
func (b Buffer[T]) At(i int) *T {
	return (*T)(elementAddress(handle.ViewOfBuffer(b), i, unsafe.Sizeof(*new(T))))
}

// Elements returns the buffer as a slice, for range and for functions that take one. Outside a shader
// on a device, it panics unless the buffer is from [BufferOf].
func (b Buffer[T]) Elements() []T {
	view := handle.ViewOfBuffer(b)
	if view.Memory == nil {
		return []T{}
	}
	return unsafe.Slice((*T)(hostAddress(view)), view.First+view.Length)[view.First:]
}

// Slice returns the elements from i up to j. It panics where slicing a slice would.
func (b Buffer[T]) Slice(i, j int) Buffer[T] {
	return handle.NewBuffer[T](sliceView(handle.ViewOfBuffer(b), i, j))
}

// Close frees the whole buffer once no recorded or running work uses it. It is safe
// from any goroutine, twice, or never.
func (b Buffer[T]) Close() error { return closeMemory(handle.ViewOfBuffer(b).Memory) }

// The rest is kept out of the generic methods, which Go compiles for each element type in every package that can reach it.

// hostAddress returns where the memory of a view starts.
func hostAddress(view handle.BufferView) unsafe.Pointer {
	host, isHost := view.Memory.(*hostMemory)
	if !isHost {
		panic("sl: the CPU cannot reach a buffer or array on a device; use gpu.Read or ReadArray, or wrap a slice with sl.BufferOf or ArrayOf")
	}
	return unsafe.Pointer(unsafe.SliceData(host.bytes))
}

func elementAddress(view handle.BufferView, i int, elementSize uintptr) unsafe.Pointer {
	if i < 0 || i >= view.Length {
		panic(fmt.Sprintf("sl: index %d out of range for a buffer of %d", i, view.Length))
	}
	return unsafe.Add(hostAddress(view), uintptr(view.First+i)*elementSize)
}

func sliceView(view handle.BufferView, i, j int) handle.BufferView {
	if i < 0 || j < i || j > view.Length {
		panic(fmt.Sprintf("sl: slice bounds [%d:%d] out of range for a buffer of %d", i, j, view.Length))
	}
	view.First += i
	view.Length = j - i
	return view
}

func closeMemory(memory io.Closer) error {
	if memory == nil {
		return nil
	}
	return memory.Close()
}

package resource

import (
	"unsafe"

	"github.com/scoria/scoria/internal/handle"
	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/shaders/sl"
)

// An Array is what a user's array handle refers to. Buffer is nil for a zero handle, or one that wraps a slice.
type Array struct {
	Buffer *Buffer
	layout.Range
}

// ArrayHandle returns the user's handle to an array.
func ArrayHandle[T any](a Array) sl.Array[T] { return handle.NewArray[T](a.View()) }

// View returns the inside of a handle to the array.
func (a Array) View() handle.ArrayView {
	return handle.ArrayView{
		BufferView: handle.BufferView{Memory: a.Buffer, First: a.First, Length: a.Length},
		Layout:     uint8(a.Kind),
		Capacity:   uint32(a.Capacity),
	}
}

// ArrayAt returns what the array handle at an address refers to.
func ArrayAt(address unsafe.Pointer, element *layout.Element) Array {
	view := handle.ArrayAt(address)
	b, _ := view.Memory.(*Buffer)
	elements := layout.Range{Element: element, Kind: layout.Kind(view.Layout), Capacity: int(view.Capacity), First: view.First, Length: view.Length}
	return Array{Buffer: b, Range: elements}
}

// Binding returns the part of the buffer that a shader is given.
func (a Array) Binding() Span {
	if a.Buffer == nil {
		return Span{}
	}
	start, length := a.Range.Binding()
	return Span{Buffer: a.Buffer, Start: start, Length: length}
}

// Span returns one of the array's runs.
func (a Array) Span(run layout.Run) Span {
	return Span{Buffer: a.Buffer, Start: run.InBuffer, Length: run.Length}
}

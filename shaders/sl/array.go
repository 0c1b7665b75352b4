package sl

import "github.com/scoria/scoria/internal/handle"

// An Array is a [Buffer] whose layout in a device's memory is the engine's choice, so a field that a shader does not
// touch costs it nothing. Only shaders in Go can use one.
//
// A tag on a field that is made of float32s stores them in fewer bits:
//
//	Velocity mgl32.Vec3 `gpu:"half"`
//	Position mgl32.Vec3 `gpu:"fixed,bits=21,min=-512,max=512"`
//
// A shader's stores to them round stochastically, so that small steps add up. docs/arrays.md is the manual.
type Array[T any] handle.Array[T]

// Layout is the order of an array's numbers in a device's memory. It changes the speed of shaders, and not their results.
type Layout uint8

// The layouts.
const (
	// Structs keeps each element together. It suits threads that take whole elements in no order.
	Structs Layout = iota + 1
	// Columns has a column for each number of the element: a structure of arrays.
	Columns
	// Blocks has such columns for each 256 elements in turn.
	Blocks
)

func (l Layout) String() string {
	if l < Structs || l > Blocks {
		return "no layout"
	}
	return [...]string{Structs: "structs", Columns: "columns", Blocks: "blocks"}[l]
}

// buffer is for the methods that do not depend on the layout.
func (a Array[T]) buffer() Buffer[T] { return handle.NewBuffer[T](handle.ViewOfArray(a).BufferView) }

// ArrayOf is [BufferOf] for an array. On the CPU its elements stay as Go has them, whatever their tags.
func ArrayOf[T any](elements []T) Array[T] {
	return handle.NewArray[T](handle.ArrayView{BufferView: handle.ViewOfBuffer(BufferOf(elements)), Layout: uint8(Structs)})
}

// Layout returns the layout that the array has. It is for the host, and is zero for the zero value.
func (a Array[T]) Layout() Layout { return Layout(handle.ViewOfArray(a).Layout) }

// Len returns the number of elements.
func (a Array[T]) Len() int { return handle.ViewOfArray(a).Length }

// At returns the address of an element. Outside a shader on a device, it panics unless
// the index is in range and the array is from [ArrayOf].
func (a Array[T]) At(i int) *T { return a.buffer().At(i) }

// Elements returns the array as a slice, for range and for functions that take one. Outside a shader
// on a device, it panics unless the array is from [ArrayOf].
func (a Array[T]) Elements() []T { return a.buffer().Elements() }

// Slice returns the elements from i up to j, which can be any. It panics where slicing a slice would.
func (a Array[T]) Slice(i, j int) Array[T] {
	view := handle.ViewOfArray(a)
	view.BufferView = sliceView(view.BufferView, i, j)
	return handle.NewArray[T](view)
}

// Close frees the whole array once no recorded or running work uses it. It is safe
// from any goroutine, twice, or never.
func (a Array[T]) Close() error { return a.buffer().Close() }

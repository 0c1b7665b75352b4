// Package handle defines what is inside sl.Buffer, sl.Array and sl.Image.
//
// Package sl declares its types as these, which gives them the same fields and none of the methods.
// So the engine can look inside a user's handle, and users see only sl's methods.
//
// Go compiles a generic type's methods again for each element type, in every package that can reach it.
// So [Buffer] and [Array] are aliases, which have none.
package handle

import "io"

// A Buffer refers to elements of type T.
type Buffer[T any] = struct {
	_    [0]*T // lets reflection and the shader compiler find T
	view BufferView
}

// A BufferView is a range of elements in some memory.
type BufferView struct {
	// Memory is a buffer on a device, a [HostMemory], or nil in a zero handle.
	Memory        io.Closer
	First, Length int
}

// NewBuffer returns a handle to a view.
func NewBuffer[T any](view BufferView) Buffer[T] { return Buffer[T]{view: view} }

// ViewOfBuffer returns what a handle refers to.
func ViewOfBuffer[T any](b Buffer[T]) BufferView { return b.view }

// An Array refers to elements of type T, in a layout of the engine's choice.
type Array[T any] = struct {
	_    [0]*T
	view ArrayView
}

// An ArrayView is a range of elements, and the layout of all that their memory has room for.
type ArrayView struct {
	BufferView
	// Layout is a layout.Kind.
	Layout   uint8
	Capacity uint32
}

// NewArray returns a handle to a view.
func NewArray[T any](view ArrayView) Array[T] { return Array[T]{view: view} }

// ViewOfArray returns what a handle refers to.
func ViewOfArray[T any](a Array[T]) ArrayView { return a.view }

// An Image refers to pixels. Its type parameters are always sl.Format and sl.Sampler, which this package cannot import.
type Image[Format ~uint8, Sampler comparable] struct {
	view ImageView[Format, Sampler]
}

// An ImageView is a range of mip levels and layers in some memory, and the way to sample them.
type ImageView[Format ~uint8, Sampler comparable] struct {
	// Memory is an image on a device, a [HostMemory], or nil in a zero handle.
	Memory  io.Closer
	Format  Format
	Sampler Sampler
	// Width, Height and Depth are those of the whole image's first level.
	Width, Height, Depth int32
	FirstMip, Mips       int32
	FirstLayer, Layers   int32
}

// NewImage returns a handle to a view.
func NewImage[Format ~uint8, Sampler comparable](view ImageView[Format, Sampler]) Image[Format, Sampler] {
	return Image[Format, Sampler]{view: view}
}

// View returns what the handle refers to.
func (m Image[Format, Sampler]) View() ImageView[Format, Sampler] { return m.view }

// HostMemory is behind the handles that wrap a Go slice.
type HostMemory interface {
	io.Closer
	HostBytes() []byte
}

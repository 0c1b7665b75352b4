package handle

import (
	"io"
	"reflect"
	"unsafe"
)

// A shader's inputs are matched by reflection, which finds a handle as an address in a struct. A handle starts with its view.

var viewType = reflect.TypeFor[BufferView]()

// ElementType returns T if t is a buffer of T, or a type defined from one, and otherwise nil.
func ElementType(t reflect.Type) reflect.Type { return elementType(t, viewType) }

// ArrayElementType is ElementType for an array.
func ArrayElementType(t reflect.Type) reflect.Type {
	return elementType(t, reflect.TypeFor[ArrayView]())
}

func elementType(t, view reflect.Type) reflect.Type {
	if t.Kind() != reflect.Struct || t.NumField() != 2 || t.Field(1).Type != view {
		return nil
	}
	return t.Field(0).Type.Elem().Elem() // _ [0]*T
}

// IsOwnField reports whether a field is inside a handle.
func IsOwnField(f reflect.StructField) bool { return f.PkgPath == viewType.PkgPath() }

// BufferAt returns the view of the buffer handle at an address.
func BufferAt(address unsafe.Pointer) *BufferView { return (*BufferView)(address) }

// ArrayAt returns the view of the array handle at an address. BufferAt gives its first part.
func ArrayAt(address unsafe.Pointer) *ArrayView { return (*ArrayView)(address) }

// MemoryAt returns the Memory field of the buffer, array or image handle at an address.
func MemoryAt(address unsafe.Pointer) *io.Closer { return (*io.Closer)(address) }

package inputs

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/handle"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
)

// A HostBuffer finds the memory of a slice, or of what sl.BufferOf wraps, in values of an inputs struct.
type HostBuffer struct {
	// Path is the field's name in messages.
	Path    string
	Element reflect.Type
	slot    slot
}

// MatchHostBuffer finds the field that a shader in Go names as a buffer.
func MatchHostBuffer(inputs reflect.Type, name string) (HostBuffer, error) {
	f, found := fieldsOf(inputs).find(name)
	if !found {
		return HostBuffer{}, missingField(inputs, name, "buffer")
	}
	value := goValue{path: inputs.Name(), typ: inputs}.field(f)
	element := handle.ElementType(f.typ)
	if f.typ.Kind() == reflect.Slice {
		element = f.typ.Elem()
	}
	if element == nil {
		return HostBuffer{}, fmt.Errorf("%s is %v, but the shader needs a slice", value.path, f.typ)
	}
	s := slot{Resource: spirv.Resource{Kind: spirv.StorageBuffer}, value: value, stride: int(element.Size())}
	return HostBuffer{Path: f.name, Element: element, slot: s}, nil
}

// Bytes returns the memory in the struct at in, unless it is on a device. A buffer's zero value has none.
func (b *HostBuffer) Bytes(in unsafe.Pointer) (bytes []byte, onHost bool) {
	bytes, onHost = b.slot.hostBytes(in)
	return bytes, onHost || *handle.MemoryAt(unsafe.Add(in, b.slot.value.offset)) == nil
}

// Integers finds the numbers of one input.
type Integers struct{ scalars []goValue }

// MatchIntegers finds the field that a shader in Go names. It has no numbers unless they are all integers or bools.
func MatchIntegers(inputs reflect.Type, name string) Integers {
	f, found := fieldsOf(inputs).find(name)
	if !found {
		return Integers{}
	}
	scalars := goValue{typ: inputs}.field(f).scalars(math.MaxInt)
	if slices.ContainsFunc(scalars, func(s goValue) bool { return s.typ.Kind() < reflect.Bool || s.typ.Kind() > reflect.Uint64 }) {
		return Integers{}
	}
	return Integers{scalars: scalars}
}

// Read returns the numbers in the struct at in, as a shader holds them.
func (n Integers) Read(in unsafe.Pointer) (numbers []int64) {
	for _, s := range n.scalars {
		kind := s.typ.Kind()
		if kind == reflect.Bool {
			kind = reflect.Uint8
		}
		numbers = append(numbers, readInteger(kind, unsafe.Add(in, s.offset)))
	}
	return numbers
}

// Substitute has a dispatch use a span in place of some host memory. The caller moves the data in both directions.
func (t *HostTransfer) Substitute(path string, bytes []byte, span resource.Span) {
	t.staged = append(t.staged, &stagedCopy{path: path, bytes: bytes, span: span})
}

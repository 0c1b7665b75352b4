// Package ir is the shader compiler's typed intermediate representation, between Go and SPIR-V.
//
// Values are in SSA form. Variables are loaded and stored, and drivers promote them to registers. Control flow is
// structured: a tree of ifs, loops and blocks, with one kind of jump, to the end of any enclosing loop or block. A
// [Builder] folds constants, range analysis finds the 64-bit arithmetic that can be narrowed to 32 bits, and
// [Module.Emit] leaves out dead code.
package ir

import (
	"fmt"
	"slices"

	"github.com/scoria/scoria/internal/spirv"
)

// Kind is the class of a Type.
type Kind uint8

// The kinds of type. The first four are scalars.
const (
	Boolean Kind = iota
	Signed
	Unsigned
	Real
	Vector
	Matrix // only for vertex attributes
	Array
	Struct
	Image
	SampledImage
	Sampler
)

// A Type is interned, so types are compared by pointer. Size and Align are those of its layout in a buffer.
type Type struct {
	Kind        Kind
	Size, Align int
	Elem        *Type
	Len         int // zero for an array that runs to the end of its buffer
	Fields      []Field
	// Name is a struct's, or the resource's that an image type is made for.
	Name  string
	Image ImageKind

	containsBool, containsInteger, containsDouble bool
}

// A Field is a member of a struct.
type Field struct {
	Name   string
	Type   *Type
	Offset int
}

// Dim is SPIR-V's number for an image's dimensions.
type Dim uint32

// The dimensions.
const (
	Dim2D Dim = iota + 1
	Dim3D
	DimCube
)

// ImageKind is the way a shader sees an image.
type ImageKind struct {
	Dim                                    Dim
	Layered, Shadow, Storage, Multisampled bool
}

// The types that every module shares.
var (
	Bool        = &Type{Kind: Boolean, Size: 4, Align: 4, containsBool: true}
	Int         = &Type{Kind: Signed, Size: 4, Align: 4, containsInteger: true}
	Uint        = &Type{Kind: Unsigned, Size: 4, Align: 4, containsInteger: true}
	Float       = &Type{Kind: Real, Size: 4, Align: 4}
	Int64       = &Type{Kind: Signed, Size: 8, Align: 8, containsInteger: true}
	Uint64      = &Type{Kind: Unsigned, Size: 8, Align: 8, containsInteger: true}
	Double      = &Type{Kind: Real, Size: 8, Align: 8, containsDouble: true}
	SamplerType = &Type{Kind: Sampler}
)

// IsScalar reports a bool or a number.
func (t *Type) IsScalar() bool { return t.Kind <= Real }

// IsWide reports a 64-bit integer. The type may be nil.
func (t *Type) IsWide() bool { return t == Int64 || t == Uint64 }

func (t *Type) isInteger() bool { return t != nil && (t.Kind == Signed || t.Kind == Unsigned) }

// include adds an element's or field's contains flags to the type's own.
func (t *Type) include(part *Type) {
	t.containsBool = t.containsBool || part.containsBool
	t.containsInteger = t.containsInteger || part.containsInteger
	t.containsDouble = t.containsDouble || part.containsDouble
}

// IsAggregate reports an array or a struct.
func (t *Type) IsAggregate() bool { return t.Kind == Array || t.Kind == Struct }

// Parts returns the number of elements or members.
func (t *Type) Parts() int { return t.Len + len(t.Fields) }

// Part returns the type of an element or member.
func (t *Type) Part(i int) *Type {
	if t.Kind == Struct {
		return t.Fields[i].Type
	}
	return t.Elem
}

func (t *Type) mask() uint64 { return 1<<(8*t.Size) - 1 }

type sequenceKey struct {
	elem *Type
	n    int
}

// ClipDistances is the type of that built-in, which must be an array and not a vector.
var ClipDistances = &Type{Kind: Array, Size: 16, Align: 4, Elem: Float, Len: 4}

// ArrayOf returns the type of n elements. Two to four 32-bit numbers make a vector.
func (b *Builder) ArrayOf(elem *Type, n int) *Type {
	key := sequenceKey{elem: elem, n: n}
	if b.sequences[key] == nil {
		t := &Type{Kind: Array, Size: n * elem.Size, Align: elem.Align, Elem: elem, Len: n}
		t.include(elem)
		if n >= 2 && n <= 4 && (elem == Int || elem == Uint || elem == Float) {
			t.Kind = Vector
		}
		b.sequences[key] = t
	}
	return b.sequences[key]
}

// MatrixOf returns the type of a square matrix of floats.
func (b *Builder) MatrixOf(side int) *Type {
	return &Type{Kind: Matrix, Elem: b.ArrayOf(Float, side), Len: side}
}

// StructOf returns the type with these fields. The name is only for debuggers.
func (b *Builder) StructOf(name string, fields []Field, size, align int) *Type {
	for _, t := range b.structs {
		if t.Size == size && t.Align == align && slices.Equal(t.Fields, fields) {
			return t
		}
	}
	t := &Type{Kind: Struct, Size: size, Align: align, Fields: fields, Name: name}
	for _, f := range fields {
		t.include(f.Type)
	}
	b.structs = append(b.structs, t)
	return t
}

// TupleOf returns a struct for several results.
func (b *Builder) TupleOf(types ...*Type) *Type {
	fields := make([]Field, len(types))
	for i, t := range types {
		fields[i] = Field{Name: fmt.Sprint("result", i), Type: t}
	}
	return b.StructOf("results", fields, 0, 1)
}

// AlignUp rounds n up to a multiple of align.
func AlignUp(n, align int) int { return (n + align - 1) / align * align }

// layout returns a type as a block of uniforms holds it.
func (t *Type) layout() *spirv.Type {
	l := &spirv.Type{Size: t.Size, Len: t.Len, Name: t.Name}
	switch t.Kind {
	case Signed:
		l.Kind = spirv.Int
		l.Name = fmt.Sprint("int", 8*t.Size)
	case Unsigned, Boolean:
		l.Kind = spirv.Uint
		l.Name = fmt.Sprint("uint", 8*t.Size)
	case Real:
		l.Kind = spirv.Float
		l.Name = fmt.Sprint("float", 8*t.Size)
	case Struct:
		l.Kind = spirv.Struct
		for _, f := range t.Fields {
			l.Fields = append(l.Fields, spirv.Field{Name: f.Name, Offset: f.Offset, Type: f.Type.layout()})
		}
	default:
		l.Kind = spirv.Array
		l.Elem = t.Elem.layout()
		l.Stride = t.Elem.Size
		l.Name = fmt.Sprintf("[%d]%s", t.Len, l.Elem.Name)
	}
	return l
}

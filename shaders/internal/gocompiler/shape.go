package gocompiler

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"reflect"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

type kind uint8

const (
	unusable kind = iota
	boolean
	integer
	float
	complexNumber
	array
	structure
	slice // or an sl.Buffer
	pointer
	image
	sampler
	function
	tuple
	untypedNil
)

// A shape is a Go type as the compiler sees it, with its type parameters filled in.
type shape struct {
	kind   kind
	goType types.Type
	// plain is the IR's type, for numbers and for arrays and structs of nothing else.
	plain *ir.Type
	// why says what keeps a shader from using an unusable shape, or from sharing a plain one in a buffer.
	why string

	bits     int           // of an integer; those of 8 and 16 are held in 32
	length   int           // of an array
	elem     func() *shape // worked out late, since a type can point to itself
	fields   []field       // of a struct or slice
	typeArgs []*shape
}

type field struct {
	*shape
	name, tag string
	pos       token.Pos
	member    int // of the plain type, or -1 for a blank field
}

// A slice is a pointer to an array, and which of its elements it stands for.
const (
	sliceArray = iota
	sliceStart
	sliceLength
	sliceCapacity
	sliceExists // which is false for nil
)

var (
	boolShape = &shape{kind: boolean, plain: ir.Bool, goType: types.Typ[types.Bool]}
	intShape  = &shape{kind: integer, plain: ir.Int64, bits: 64, goType: types.Typ[types.Int]}
	// indexShape is for lengths and indices, which all fit 31 bits.
	indexShape   = &shape{kind: integer, plain: ir.Int, bits: 32, goType: types.Typ[types.Int32]}
	float32Shape = &shape{kind: float, plain: ir.Float, goType: types.Typ[types.Float32]}
	tupleShape   = &shape{kind: tuple}
	sliceFields  = []field{
		sliceArray: {shape: &shape{kind: pointer}},
		sliceStart: {shape: indexShape}, sliceLength: {shape: indexShape}, sliceCapacity: {shape: indexShape},
		sliceExists: {shape: boolShape},
	}
)

// Past these an array is more than SPIR-V can hold, or than is sensible to spell out.
const (
	largestType       = 1 << 30
	longestMixedArray = 256
)

func (s *shape) signed() bool { return s.plain.Kind == ir.Signed }

func (s *shape) isReference() bool { return s.kind == pointer || s.kind == image || s.kind == sampler }

func (s *shape) partCount() int { return s.length + len(s.fields) }

func (s *shape) part(i int) *shape {
	if s.kind == array {
		return s.elem()
	}
	return s.fields[i].shape
}

// leaves counts the values that a shape is held as.
func (s *shape) leaves() (n int) {
	for i := 0; s.plain == nil && s.kind != slice && i < s.partCount(); i++ {
		n += s.part(i).leaves()
	}
	return max(n, 1)
}

// identity is the same for two shapes just if they are the same Go type.
func (s *shape) identity() string {
	var parts []string
	switch t := s.goType.(type) {
	case *types.Named:
		for _, arg := range s.typeArgs {
			parts = append(parts, arg.identity())
		}
		return fmt.Sprint(t.Obj().Name(), t.Obj().Pos(), parts)
	case *types.Array:
		return fmt.Sprintf("[%d]%s", s.length, s.elem().identity())
	case *types.Struct:
		for _, f := range s.fields {
			parts = append(parts, f.name, f.identity(), f.tag)
		}
		return fmt.Sprint("struct", parts)
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // not byte or rune
	}
	return s.goType.String()
}

func (s *shape) String() string {
	return types.TypeString(s.goType, func(p *types.Package) string { return p.Name() })
}

// typeArgs fills in the type parameters of a generic function, and remembers the shapes that follow from them.
type typeArgs struct {
	parameters *types.TypeParamList
	args       []*shape
	shapes     map[types.Type]*shape
}

func (c *compiler) shapeIn(generic *typeArgs, t types.Type) *shape {
	known := c.shapes
	if t = types.Default(types.Unalias(t)); generic != nil {
		if parameter, _ := t.(*types.TypeParam); parameter != nil && parameter.Index() < len(generic.args) && generic.parameters.At(parameter.Index()) == parameter {
			return generic.args[parameter.Index()]
		}
		known = generic.shapes
	}
	if s := known[t]; s != nil {
		return s
	}
	s := c.newShape(generic, t.Underlying())
	if s.goType = t; s.kind == unusable {
		s.why = cmp.Or(s.why, whyNotType(t), unknownType)
	}
	known[t] = s
	if named, _ := t.(*types.Named); named != nil {
		for arg := range named.TypeArgs().Types() {
			s.typeArgs = append(s.typeArgs, c.shapeIn(generic, arg))
		}
		if s.plain != nil && s.plain.Kind == ir.Struct {
			s.plain.Name = cmp.Or(s.plain.Name, named.Obj().Name())
		}
	}
	return s
}

func (c *compiler) newShape(generic *typeArgs, underlying types.Type) *shape {
	later := func(t types.Type) func() *shape { return func() *shape { return c.shapeIn(generic, t) } }
	switch t := underlying.(type) {
	case *types.Basic:
		return c.basicShape(t)
	case *types.Pointer:
		return &shape{kind: pointer, elem: later(t.Elem())}
	case *types.Slice:
		return &shape{kind: slice, elem: later(t.Elem()), fields: sliceFields}
	case *types.Signature:
		return &shape{kind: function}
	case *types.Tuple:
		return &shape{kind: tuple}
	case *types.Array:
		return c.arrayShape(c.shapeIn(generic, t.Elem()), t.Len())
	case *types.Struct:
		switch {
		case c.isDefinedFrom(t, "Buffer"):
			element := t.Field(0).Type().(*types.Array).Elem().(*types.Pointer).Elem() // _ [0]*T
			return &shape{kind: slice, elem: later(element), fields: sliceFields}
		case c.isDefinedFrom(t, "Image"):
			return &shape{kind: image}
		case c.isDefinedFrom(t, "Sampler"):
			return &shape{kind: sampler}
		}
		return c.structShape(generic, t)
	}
	return &shape{}
}

// isDefinedFrom reports whether a struct is that of one of sl's types: both then have their fields from one declaration.
func (c *compiler) isDefinedFrom(t *types.Struct, slType string) bool {
	declared := c.program.Lookup(gosource.SL, slType)
	if declared == nil || t.NumFields() == 0 {
		return false
	}
	return t.Field(0).Origin() == declared.Type().Underlying().(*types.Struct).Field(0).Origin()
}

func (c *compiler) basicShape(t *types.Basic) *shape {
	switch t.Kind() {
	case types.Bool:
		return &shape{kind: boolean, plain: ir.Bool}
	case types.UntypedNil:
		return &shape{kind: untypedNil}
	case types.Float32:
		return &shape{kind: float, plain: ir.Float}
	case types.Float64:
		return &shape{kind: float, plain: ir.Double}
	case types.Complex64:
		return &shape{kind: complexNumber, plain: c.b.ArrayOf(ir.Float, 2)}
	case types.Complex128:
		return &shape{kind: complexNumber, plain: c.b.ArrayOf(ir.Double, 2)}
	case types.Int8, types.Int16, types.Int32:
		return &shape{kind: integer, plain: ir.Int, bits: 8 * int(gosource.Sizes.Sizeof(t))}
	case types.Uint8, types.Uint16, types.Uint32:
		return &shape{kind: integer, plain: ir.Uint, bits: 8 * int(gosource.Sizes.Sizeof(t))}
	case types.Int, types.Int64:
		return &shape{kind: integer, plain: ir.Int64, bits: 64}
	case types.Uint, types.Uint64:
		return &shape{kind: integer, plain: ir.Uint64, bits: 64}
	}
	return &shape{}
}

func (c *compiler) arrayShape(elem *shape, n int64) *shape {
	s := &shape{kind: array, length: int(n), elem: func() *shape { return elem }, why: elem.why}
	switch {
	case elem.kind == unusable:
		return &shape{why: elem.why}
	case n <= 0:
		return &shape{why: "a GPU has no arrays of no elements; give it at least one"}
	case elem.plain == nil && n > int64(longestMixedArray/elem.leaves()):
		return &shape{why: fmt.Sprintf("an array of pointers, slices, images or functions holds at most %d things; keep indices instead", longestMixedArray)}
	case elem.plain == nil:
	case n > largestType/int64(max(elem.plain.Size, 1)):
		return &shape{why: "the array is larger than 1 GiB; use a buffer"}
	default:
		s.plain = c.b.ArrayOf(elem.plain, int(n))
	}
	return s
}

// structShape lays the fields out as Go does. Blank ones keep their room, and are left out of the plain type.
func (c *compiler) structShape(generic *typeArgs, t *types.Struct) *shape {
	s := &shape{kind: structure}
	var members []ir.Field
	size, align, plain := 0, 1, true
	for i := range t.NumFields() {
		v := t.Field(i)
		f := field{c.shapeIn(generic, v.Type()), v.Name(), reflect.StructTag(t.Tag(i)).Get("gpu"), v.Pos(), -1}
		switch {
		case f.name == "_":
			padding, fieldAlign := f.hostLayout()
			size, align = ir.AlignUp(size, fieldAlign)+padding.Size, max(align, fieldAlign)
		case f.plain == nil:
			plain = false
		default:
			f.member, size = len(members), ir.AlignUp(size, f.plain.Align)
			members = append(members, ir.Field{Name: f.name, Type: f.plain, Offset: size})
			size, align = size+f.plain.Size, max(align, f.plain.Align)
			if s.why == "" && f.why != "" {
				s.why = fmt.Sprintf("has a field %s that %s", f.name, f.why)
			}
		}
		s.fields = append(s.fields, f)
	}
	if size > largestType {
		return &shape{why: "the struct is larger than 1 GiB; use a buffer"}
	}
	if plain && members == nil {
		s.why = "is empty; remove it"
	}
	if plain {
		s.plain = c.b.StructOf("", members, ir.AlignUp(size, align), align)
	}
	return s
}

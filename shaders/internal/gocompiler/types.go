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
	unsupported kind = iota
	boolean
	integer
	float
	complexNumber
	array
	structure
	slice // or an sl.Buffer or sl.Array
	pointer
	image
	sampler
	function
	tuple
	untypedNil
)

// A shaderType is a Go type as the compiler sees it, with its type parameters substituted.
type shaderType struct {
	kind   kind
	goType types.Type
	// irType is set for plain data: numbers, and arrays and structs of nothing else. Other types have no run-time form.
	irType *ir.Type
	// reason says why the type is unsupported or, for plain data, why it cannot be in a buffer.
	reason string

	bits     int                // of an integer; those of 8 and 16 are held in 32
	length   int                // of an array
	elem     func() *shaderType // resolved lazily, since a type can point to itself
	fields   []field            // of a struct or slice
	typeArgs []*shaderType
}

type field struct {
	*shaderType
	name, tag string
	pos       token.Pos
	member    int // its index in the IR's struct, or -1 for a blank field
}

// The parts of a slice: a pointer to its backing array, and a range of that.
const (
	sliceArray = iota
	sliceStart
	sliceLength
	sliceCapacity
	sliceExists // false for nil
)

var (
	boolType = &shaderType{kind: boolean, irType: ir.Bool, goType: types.Typ[types.Bool]}
	intType  = &shaderType{kind: integer, irType: ir.Int64, bits: 64, goType: types.Typ[types.Int]}
	// indexType is for lengths and indices, which all fit 31 bits.
	indexType   = &shaderType{kind: integer, irType: ir.Int, bits: 32, goType: types.Typ[types.Int32]}
	float32Type = &shaderType{kind: float, irType: ir.Float, goType: types.Typ[types.Float32]}
	tupleType   = &shaderType{kind: tuple}
	sliceFields = []field{
		sliceArray:    {shaderType: &shaderType{kind: pointer}},
		sliceStart:    {shaderType: indexType},
		sliceLength:   {shaderType: indexType},
		sliceCapacity: {shaderType: indexType},
		sliceExists:   {shaderType: boolType},
	}
)

const (
	// maxTypeSize keeps sizes and offsets within what SPIR-V can hold.
	maxTypeSize = 1 << 30
	// maxReferenceArrayLeaves limits an array that is not plain data, since each access is unrolled over its elements.
	maxReferenceArrayLeaves = 256
)

func (s *shaderType) signed() bool { return s.irType.Kind == ir.Signed }

func (s *shaderType) isReference() bool {
	return s.kind == pointer || s.kind == image || s.kind == sampler
}

func (s *shaderType) partCount() int { return s.length + len(s.fields) }

func (s *shaderType) part(i int) *shaderType {
	if s.kind == array {
		return s.elem()
	}
	return s.fields[i].shaderType
}

// leaves counts the separate values that a type is held as. Plain data and slices count as one.
func (s *shaderType) leaves() (n int) {
	if s.irType != nil || s.kind == slice {
		return 1
	}
	for i := range s.partCount() {
		n += s.part(i).leaves()
	}
	return max(n, 1)
}

// identity returns a key that is equal for two types just if they are identical in Go.
func (s *shaderType) identity() string {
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

func (s *shaderType) String() string {
	return types.TypeString(s.goType, func(p *types.Package) string { return p.Name() })
}

// typeArgs is an instantiation of a generic function, which is monomorphised. It caches the types that result.
type typeArgs struct {
	parameters *types.TypeParamList
	args       []*shaderType
	typeCache  map[types.Type]*shaderType
}

// typeIn resolves a Go type in an instantiation, which is nil outside generic code.
func (c *compiler) typeIn(generic *typeArgs, t types.Type) *shaderType {
	known := c.typeCache
	t = types.Default(types.Unalias(t))
	if generic != nil {
		parameter, _ := t.(*types.TypeParam)
		if parameter != nil && parameter.Index() < len(generic.args) && generic.parameters.At(parameter.Index()) == parameter {
			return generic.args[parameter.Index()]
		}
		known = generic.typeCache
	}
	if s := known[t]; s != nil {
		return s
	}
	s := c.newType(generic, t.Underlying())
	s.goType = t
	if s.kind == unsupported {
		s.reason = cmp.Or(s.reason, unsupportedType(t), unknownType)
	}
	known[t] = s
	if named, _ := t.(*types.Named); named != nil {
		for arg := range named.TypeArgs().Types() {
			s.typeArgs = append(s.typeArgs, c.typeIn(generic, arg))
		}
		if s.irType != nil && s.irType.Kind == ir.Struct {
			s.irType.Name = cmp.Or(s.irType.Name, named.Obj().Name())
		}
	}
	return s
}

func (c *compiler) newType(generic *typeArgs, underlying types.Type) *shaderType {
	later := func(t types.Type) func() *shaderType { return func() *shaderType { return c.typeIn(generic, t) } }
	switch t := underlying.(type) {
	case *types.Basic:
		return c.basicType(t)
	case *types.Pointer:
		return &shaderType{kind: pointer, elem: later(t.Elem())}
	case *types.Slice:
		return &shaderType{kind: slice, elem: later(t.Elem()), fields: sliceFields}
	case *types.Signature:
		return &shaderType{kind: function}
	case *types.Tuple:
		return &shaderType{kind: tuple}
	case *types.Array:
		return c.arrayType(c.typeIn(generic, t.Elem()), t.Len())
	case *types.Struct:
		switch {
		case c.isDefinedFrom(t, "Buffer"), c.isDefinedFrom(t, "Array"):
			element := t.Field(0).Type().(*types.Array).Elem().(*types.Pointer).Elem() // _ [0]*T
			return &shaderType{kind: slice, elem: later(element), fields: sliceFields}
		case c.isDefinedFrom(t, "Image"):
			return &shaderType{kind: image}
		case c.isDefinedFrom(t, "Sampler"):
			return &shaderType{kind: sampler}
		}
		return c.structType(generic, t)
	}
	return &shaderType{}
}

// isDefinedFrom reports whether a struct is that of one of sl's types: both then have their fields from one declaration.
func (c *compiler) isDefinedFrom(t *types.Struct, slType string) bool {
	declared := c.program.Lookup(gosource.SL, slType)
	if declared == nil || t.NumFields() == 0 {
		return false
	}
	return t.Field(0).Origin() == declared.Type().Underlying().(*types.Struct).Field(0).Origin()
}

func (c *compiler) basicType(t *types.Basic) *shaderType {
	switch t.Kind() {
	case types.Bool:
		return &shaderType{kind: boolean, irType: ir.Bool}
	case types.UntypedNil:
		return &shaderType{kind: untypedNil}
	case types.Float32:
		return &shaderType{kind: float, irType: ir.Float}
	case types.Float64:
		return &shaderType{kind: float, irType: ir.Double}
	case types.Complex64:
		return &shaderType{kind: complexNumber, irType: c.b.ArrayOf(ir.Float, 2)}
	case types.Complex128:
		return &shaderType{kind: complexNumber, irType: c.b.ArrayOf(ir.Double, 2)}
	case types.Int8, types.Int16, types.Int32:
		return &shaderType{kind: integer, irType: ir.Int, bits: 8 * int(gosource.Sizes.Sizeof(t))}
	case types.Uint8, types.Uint16, types.Uint32:
		return &shaderType{kind: integer, irType: ir.Uint, bits: 8 * int(gosource.Sizes.Sizeof(t))}
	case types.Int, types.Int64:
		return &shaderType{kind: integer, irType: ir.Int64, bits: 64}
	case types.Uint, types.Uint64:
		return &shaderType{kind: integer, irType: ir.Uint64, bits: 64}
	}
	return &shaderType{}
}

func (c *compiler) arrayType(elem *shaderType, n int64) *shaderType {
	s := &shaderType{kind: array, length: int(n), elem: func() *shaderType { return elem }, reason: elem.reason}
	switch {
	case elem.kind == unsupported:
		return &shaderType{reason: elem.reason}
	case n <= 0:
		return &shaderType{reason: "a GPU has no arrays of no elements; give it at least one"}
	case elem.irType == nil && n > int64(maxReferenceArrayLeaves/elem.leaves()):
		const tooLong = "an array of pointers, slices, images or functions holds at most %d things; keep indices instead"
		return &shaderType{reason: fmt.Sprintf(tooLong, maxReferenceArrayLeaves)}
	case elem.irType == nil:
	case n > maxTypeSize/int64(max(elem.irType.Size, 1)):
		return &shaderType{reason: "the array is larger than 1 GiB; use a buffer"}
	default:
		s.irType = c.b.ArrayOf(elem.irType, int(n))
	}
	return s
}

// structType lays the fields out as Go does. Blank fields become padding, and are left out of the IR's struct.
func (c *compiler) structType(generic *typeArgs, t *types.Struct) *shaderType {
	s := &shaderType{kind: structure}
	var members []ir.Field
	size := 0
	align := 1
	isPlainData := true
	for i := range t.NumFields() {
		v := t.Field(i)
		f := field{
			shaderType: c.typeIn(generic, v.Type()),
			name:       v.Name(),
			tag:        reflect.StructTag(t.Tag(i)).Get("gpu"),
			pos:        v.Pos(),
			member:     -1,
		}
		switch {
		case f.name == "_":
			padding, fieldAlign := f.hostLayout()
			size = ir.AlignUp(size, fieldAlign) + padding.Size
			align = max(align, fieldAlign)
		case f.irType == nil:
			isPlainData = false
		default:
			f.member = len(members)
			size = ir.AlignUp(size, f.irType.Align)
			members = append(members, ir.Field{Name: f.name, Type: f.irType, Offset: size})
			size += f.irType.Size
			align = max(align, f.irType.Align)
			if s.reason == "" && f.reason != "" {
				s.reason = fmt.Sprintf("has a field %s that %s", f.name, f.reason)
			}
		}
		s.fields = append(s.fields, f)
	}
	if size > maxTypeSize {
		return &shaderType{reason: "the struct is larger than 1 GiB; use a buffer"}
	}
	if isPlainData && members == nil {
		s.reason = "is empty; remove it"
	}
	if isPlainData {
		s.irType = c.b.StructOf("", members, ir.AlignUp(size, align), align)
	}
	return s
}

func (s *shaderType) isNumber() bool {
	return s.kind == integer || s.kind == float || s.kind == complexNumber
}

func isNamed(t types.Type, path, name string) bool {
	named, _ := types.Unalias(t).(*types.Named)
	return named != nil && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path
}

// typeOf resolves a Go type in the current frame's instantiation.
func (c *compiler) typeOf(t types.Type) *shaderType {
	if t == nil {
		c.fail("shaders cannot use this: %s", unknownType)
	}
	return c.typeIn(c.frame.generic, t)
}

// supported returns s, or fails if shaders cannot use it.
func (c *compiler) supported(s *shaderType) *shaderType {
	if s.kind == unsupported && s.reason == unknownType {
		c.fail("shaders cannot use this: %s", unknownType)
	} else if s.kind == unsupported {
		c.fail("%s", s.reason)
	}
	return s
}

func (c *compiler) typesOf(generic *typeArgs, variables *types.Tuple) (all []*shaderType) {
	for v := range variables.Variables() {
		all = append(all, c.typeIn(generic, v.Type()))
	}
	return all
}

func irTypes(shaderTypes []*shaderType) (all []*ir.Type) {
	for _, s := range shaderTypes {
		all = append(all, s.irType)
	}
	return all
}

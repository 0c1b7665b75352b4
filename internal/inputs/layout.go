package inputs

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/scoria/scoria/internal/spirv"
)

// A goValue and a shaderValue are one value as each side lays it out.
type (
	goValue struct {
		path   string
		typ    reflect.Type
		offset int
	}
	shaderValue struct {
		name   string // of the nearest member, to find it in the source
		typ    *spirv.Type
		offset int
	}
)

// A misfit is a difference between the Go struct and the shader, at an identifier of the shader.
type misfit struct {
	identifier string
	// stage is set where the caller of Locate cannot know it.
	stage *spirv.Shader
	error
}

func (m *misfit) Unwrap() error { return m.error }

func misfitf(identifier, format string, args ...any) error {
	return &misfit{identifier, nil, fmt.Errorf(format, args...)}
}

// Locate puts file:line before an error of this package, in the given stage unless the error knows its own.
func Locate(stage spirv.Shader, err error) error {
	var identifier string
	if m, ok := errors.AsType[*misfit](err); ok {
		identifier, stage = m.identifier, *cmp.Or(m.stage, &stage)
	}
	return fmt.Errorf("%s: %w", stage.Position(identifier), err)
}

// errOffset marks a misfit of layout, and adds no text.
var errOffset = errors.New("")

// advise adds the remedy for a misfit of layout, in the shader's own language.
func advise(stage spirv.Shader, err error) error {
	switch {
	case !errors.Is(err, errOffset):
		return err
	case stage.IsGo():
		return fmt.Errorf("%w; the running program has another form of the type, so build it again", err)
	}
	return fmt.Errorf("%w; declare the buffer with layout(scalar), which packs as Go does", err)
}

// A pairing walks a Go type and a shader type side by side, down to their numbers.
type pairing struct {
	// mostElements bounds how many elements of each array are visited.
	mostElements int
	number       func(goValue, shaderValue) error
}

func (p pairing) walk(g goValue, s shaderValue) error {
	switch s.typ.Kind {
	case spirv.Struct:
		return p.structure(g, s)
	case spirv.Array:
		if parts := complexParts[g.typ.Kind()]; parts != nil {
			g.typ = parts
		}
		if g.typ.Kind() != reflect.Array || s.typ.Len != 0 && g.typ.Len() != s.typ.Len {
			return mistyped(g, s)
		}
		for i := range min(g.typ.Len(), p.mostElements) {
			if err := p.walk(g.element(i), s.element(i)); err != nil {
				return err
			}
		}
		return nil
	}
	// Go has no vectors: any array or struct of the right numbers stands for one.
	want := s.numbers()
	have := g.numbers(len(want) + 1)
	if len(have) != len(want) {
		return mistyped(g, s)
	}
	for i := range want {
		if err := p.number(have[i], want[i]); err != nil {
			return err
		}
	}
	return nil
}

// structure pairs fields by name or, if the names differ but their number does not, by position.
func (p pairing) structure(g goValue, s shaderValue) error {
	if g.typ.Kind() != reflect.Struct {
		return mistyped(g, s)
	}
	fields := fieldsOf(g.typ)
	missing := fields.firstMissing(s.typ.Fields)
	if missing >= 0 && len(fields) != len(s.typ.Fields) {
		return lacks(g.typ, s.typ.Fields[missing].Name, s.typ.Fields[missing].Type.Name)
	}
	for i, member := range s.typ.Fields {
		f, named := fields.find(member.Name)
		if !named {
			if f = fields[i]; slices.ContainsFunc(s.typ.Fields, func(m spirv.Field) bool { return sameName(m.Name, f.name) }) {
				return lacks(g.typ, member.Name, member.Type.Name)
			}
		}
		if err := p.walk(g.field(f), s.member(member)); err != nil {
			return err
		}
	}
	return nil
}

func mistyped(g goValue, s shaderValue) error {
	return misfitf(s.name, "%s is %v in Go, but %s in the shader", g.path, g.typ, s.typ.Name)
}

func lacks(t reflect.Type, name, what string) error {
	if name == "" {
		return misfitf("", "a %s of the shader has no name to match with %v; compile it without stripping names", what, t)
	}
	return misfitf(name, "%v has no field %s for the shader's %s %s", t, goName(name), what, name)
}

func (g goValue) field(f field) goValue {
	return goValue{g.path + "." + f.name, f.typ, g.offset + f.offset}
}

func (g goValue) element(i int) goValue {
	return goValue{fmt.Sprintf("%s[%d]", g.path, i), g.typ.Elem(), g.offset + i*int(g.typ.Elem().Size())}
}

var complexParts = map[reflect.Kind]reflect.Type{reflect.Complex64: reflect.TypeFor[[2]float32](), reflect.Complex128: reflect.TypeFor[[2]float64]()}

// numbers returns what g is made of, stopping at most. They keep g's path.
func (g goValue) numbers(most int) (found []goValue) {
	switch g.typ.Kind() {
	case reflect.Array:
		for i := 0; i < g.typ.Len() && len(found) < most; i++ {
			found = append(found, goValue{g.path, g.typ.Elem(), g.element(i).offset}.numbers(most)...)
		}
	case reflect.Struct:
		for f := range g.typ.Fields() {
			if f.Name != "_" {
				found = append(found, goValue{g.path, f.Type, g.offset + int(f.Offset)}.numbers(most)...)
			}
		}
	case reflect.Complex64, reflect.Complex128:
		return goValue{path: g.path, typ: complexParts[g.typ.Kind()], offset: g.offset}.numbers(most)
	default:
		found = []goValue{g}
	}
	return found
}

func (s shaderValue) member(f spirv.Field) shaderValue {
	return shaderValue{f.Name, f.Type, s.offset + f.Offset}
}

func (s shaderValue) element(i int) shaderValue {
	return shaderValue{s.name, s.typ.Elem, s.offset + i*s.typ.Stride}
}

// numbers returns a scalar, or the components of a vector or matrix, column by column.
func (s shaderValue) numbers() (found []shaderValue) {
	if s.typ.Elem == nil {
		return []shaderValue{s}
	}
	for i := range s.typ.Len {
		found = append(found, s.element(i).numbers()...)
	}
	return found
}

// sameNumber reports whether both sides read the same bytes as the same number.
func sameNumber(g reflect.Type, s *spirv.Type) bool {
	if int(g.Size()) != s.Size {
		return false
	}
	switch g.Kind() {
	case reflect.Float32, reflect.Float64:
		return s.Kind == spirv.Float
	case reflect.Bool:
		return s.Kind == spirv.Bool
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Int:
		return s.Kind == spirv.Int
	case reflect.Uint16: // also how Go libraries hold half floats
		return s.Kind == spirv.Uint || s.Kind == spirv.Float
	case reflect.Uint8, reflect.Uint32, reflect.Uint64, reflect.Uint:
		return s.Kind == spirv.Uint
	}
	return false
}

// identical is for buffers, which are shared as they are. Two elements show an array's stride.
var identical = pairing{2, func(g goValue, s shaderValue) error {
	if !sameNumber(g.typ, s.typ) {
		return mistyped(g, s)
	}
	if g.offset != s.offset {
		return misfitf(s.name, "%s is at offset %d in Go, but at offset %d in the shader%w", g.path, g.offset, s.offset, errOffset)
	}
	return nil
}}

// checkBuffer compares a buffer's elements with a storage block, which is one of these:
// a single array of elements, one element, or nothing but numbers of the element's type.
func checkBuffer(path string, element reflect.Type, block *spirv.Type) error {
	whole := shaderValue{block.Name, block, 0}
	asArray := goValue{path, reflect.ArrayOf(2, element), 0}
	if len(block.Fields) != 1 {
		if element.Kind() == reflect.Struct {
			return identical.walk(asArray.element(0), whole)
		}
		_, err := checkNumbers(asArray, 0, whole)
		return err
	}
	only := whole.member(block.Fields[0])
	if only.typ.Kind != spirv.Array {
		return identical.walk(asArray.element(0), only)
	}
	err := identical.walk(asArray.element(0), only.element(0))
	if err == nil {
		return identical.walk(asArray.element(1), only.element(1))
	}
	if identical.walk(asArray.element(0), only) == nil || identical.walk(asArray.element(0), whole) == nil {
		return nil
	}
	return err
}

// checkNumbers checks that s is the numbers of an array from the nth on, and returns the index after them.
func checkNumbers(array goValue, n int, s shaderValue) (next int, err error) {
	switch {
	case s.typ.Kind == spirv.Struct:
		for i := 0; i < len(s.typ.Fields) && err == nil; i++ {
			n, err = checkNumbers(array, n, s.member(s.typ.Fields[i]))
		}
		return n, err
	case s.typ.Elem == nil:
		return n + 1, identical.number(array.element(n), s)
	}
	if next, err = checkNumbers(array, n, s.element(0)); err == nil && s.typ.Len != 1 {
		_, err = checkNumbers(array, next, s.element(1))
	}
	return n + s.typ.Len*(next-n), err
}

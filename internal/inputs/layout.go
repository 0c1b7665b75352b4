package inputs

import (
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

// A typeWalker walks a Go type and a shader type side by side, and visits each pair of scalars.
type typeWalker struct {
	// maxElements bounds how many elements of each array are visited.
	maxElements int
	visit       func(goValue, shaderValue) error
}

func (p typeWalker) walk(g goValue, s shaderValue) error {
	switch s.typ.Kind {
	case spirv.Struct:
		return p.structure(g, s)
	case spirv.Array:
		if parts := complexParts[g.typ.Kind()]; parts != nil {
			g.typ = parts
		}
		if g.typ.Kind() != reflect.Array || s.typ.Len != 0 && g.typ.Len() != s.typ.Len {
			return typeMismatch(g, s)
		}
		for i := range min(g.typ.Len(), p.maxElements) {
			if err := p.walk(g.element(i), s.element(i)); err != nil {
				return err
			}
		}
		return nil
	}
	// Go has no vectors: any array or struct of the right numbers stands for one.
	want := s.scalars()
	have := g.scalars(len(want) + 1)
	if len(have) != len(want) {
		return typeMismatch(g, s)
	}
	for i := range want {
		if err := p.visit(have[i], want[i]); err != nil {
			return err
		}
	}
	return nil
}

// structure pairs fields by name or, if the names differ but their number does not, by position.
func (p typeWalker) structure(g goValue, s shaderValue) error {
	if g.typ.Kind() != reflect.Struct {
		return typeMismatch(g, s)
	}
	fields := fieldsOf(g.typ)
	missing := fields.firstMissing(s.typ.Fields)
	if missing >= 0 && len(fields) != len(s.typ.Fields) {
		return missingField(g.typ, s.typ.Fields[missing].Name, s.typ.Fields[missing].Type.Name)
	}
	for i, member := range s.typ.Fields {
		f, named := fields.find(member.Name)
		if !named {
			f = fields[i]
			if slices.ContainsFunc(s.typ.Fields, func(m spirv.Field) bool { return sameName(m.Name, f.name) }) {
				return missingField(g.typ, member.Name, member.Type.Name)
			}
		}
		if err := p.walk(g.field(f), s.member(member)); err != nil {
			return err
		}
	}
	return nil
}

func (g goValue) field(f field) goValue {
	return goValue{path: g.path + "." + f.name, typ: f.typ, offset: g.offset + f.offset}
}

func (g goValue) element(i int) goValue {
	return goValue{path: fmt.Sprintf("%s[%d]", g.path, i), typ: g.typ.Elem(), offset: g.offset + i*int(g.typ.Elem().Size())}
}

var complexParts = map[reflect.Kind]reflect.Type{
	reflect.Complex64:  reflect.TypeFor[[2]float32](),
	reflect.Complex128: reflect.TypeFor[[2]float64](),
}

// scalars flattens g, and stops once it has limit of them. They keep g's path.
func (g goValue) scalars(limit int) (found []goValue) {
	switch g.typ.Kind() {
	case reflect.Array:
		for i := 0; i < g.typ.Len() && len(found) < limit; i++ {
			found = append(found, goValue{path: g.path, typ: g.typ.Elem(), offset: g.element(i).offset}.scalars(limit)...)
		}
	case reflect.Struct:
		for f := range g.typ.Fields() {
			if f.Name != "_" {
				found = append(found, goValue{path: g.path, typ: f.Type, offset: g.offset + int(f.Offset)}.scalars(limit)...)
			}
		}
	case reflect.Complex64, reflect.Complex128:
		return goValue{path: g.path, typ: complexParts[g.typ.Kind()], offset: g.offset}.scalars(limit)
	default:
		found = []goValue{g}
	}
	return found
}

func (s shaderValue) member(f spirv.Field) shaderValue {
	return shaderValue{name: f.Name, typ: f.Type, offset: s.offset + f.Offset}
}

func (s shaderValue) element(i int) shaderValue {
	return shaderValue{name: s.name, typ: s.typ.Elem, offset: s.offset + i*s.typ.Stride}
}

// scalars returns a scalar, or the components of a vector or matrix, column by column.
func (s shaderValue) scalars() (found []shaderValue) {
	if s.typ.Elem == nil {
		return []shaderValue{s}
	}
	for i := range s.typ.Len {
		found = append(found, s.element(i).scalars()...)
	}
	return found
}

// sameScalar reports whether both sides read the same bytes as the same number.
func sameScalar(g reflect.Type, s *spirv.Type) bool {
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

// identicalLayout checks buffers, which are shared without conversion. Two elements are enough to check an array's
// stride.
var identicalLayout = typeWalker{
	maxElements: 2,
	visit: func(g goValue, s shaderValue) error {
		if !sameScalar(g.typ, s.typ) {
			return typeMismatch(g, s)
		}
		if g.offset != s.offset {
			return mismatchf(s.name, "%s is at offset %d in Go, but at offset %d in the shader%w", g.path, g.offset, s.offset, errOffset)
		}
		return nil
	},
}

// checkBuffer compares a buffer's elements with a storage block, which is one of these:
// a single array of elements, one element, or nothing but numbers of the element's type.
func checkBuffer(path string, element reflect.Type, block *spirv.Type) error {
	whole := shaderValue{name: block.Name, typ: block}
	asArray := goValue{path: path, typ: reflect.ArrayOf(2, element)}
	if len(block.Fields) != 1 {
		if element.Kind() == reflect.Struct {
			return identicalLayout.walk(asArray.element(0), whole)
		}
		_, err := checkScalars(asArray, 0, whole)
		return err
	}
	only := whole.member(block.Fields[0])
	if only.typ.Kind != spirv.Array {
		return identicalLayout.walk(asArray.element(0), only)
	}
	err := identicalLayout.walk(asArray.element(0), only.element(0))
	if err == nil {
		return identicalLayout.walk(asArray.element(1), only.element(1))
	}
	if identicalLayout.walk(asArray.element(0), only) == nil || identicalLayout.walk(asArray.element(0), whole) == nil {
		return nil
	}
	return err
}

// checkScalars checks that s consists of the scalars of an array from the nth on, and returns the index after them.
func checkScalars(array goValue, n int, s shaderValue) (next int, err error) {
	switch {
	case s.typ.Kind == spirv.Struct:
		for i := 0; i < len(s.typ.Fields) && err == nil; i++ {
			n, err = checkScalars(array, n, s.member(s.typ.Fields[i]))
		}
		return n, err
	case s.typ.Elem == nil:
		return n + 1, identicalLayout.visit(array.element(n), s)
	}
	next, err = checkScalars(array, n, s.element(0))
	if err == nil && s.typ.Len != 1 {
		_, err = checkScalars(array, next, s.element(1))
	}
	return n + s.typ.Len*(next-n), err
}

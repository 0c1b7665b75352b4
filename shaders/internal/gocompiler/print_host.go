package gocompiler

import (
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"reflect"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/internal/gosource"
)

var (
	hostBasics = map[types.BasicKind]reflect.Type{
		types.Bool:       reflect.TypeFor[bool](),
		types.Float32:    reflect.TypeFor[float32](),
		types.Float64:    reflect.TypeFor[float64](),
		types.Int:        reflect.TypeFor[int](),
		types.Int8:       reflect.TypeFor[int8](),
		types.Int16:      reflect.TypeFor[int16](),
		types.Int32:      reflect.TypeFor[int32](),
		types.Int64:      reflect.TypeFor[int64](),
		types.Uint:       reflect.TypeFor[uint](),
		types.Uint8:      reflect.TypeFor[uint8](),
		types.Uint16:     reflect.TypeFor[uint16](),
		types.Uint32:     reflect.TypeFor[uint32](),
		types.Uint64:     reflect.TypeFor[uint64](),
		types.Complex64:  reflect.TypeFor[complex64](),
		types.Complex128: reflect.TypeFor[complex128](),
	}
	// hostMatrices print themselves in rows.
	hostMatrices = map[string]reflect.Type{
		"Mat2": reflect.TypeFor[mgl32.Mat2](),
		"Mat3": reflect.TypeFor[mgl32.Mat3](),
		"Mat4": reflect.TypeFor[mgl32.Mat4](),
	}
)

// hostType returns a type that package fmt shows as it would the shader's.
func (c *compiler) hostType(s *shaderType) reflect.Type {
	if s.irType == nil {
		c.fail("a shader prints numbers, constant strings, and arrays and structs of numbers; %v holds more", s)
	}
	for name, matrix := range hostMatrices {
		if isNamed(s.goType, gosource.MGL32, name) {
			return matrix
		}
	}
	for method := range types.NewMethodSet(s.goType).Methods() {
		if name := method.Obj().Name(); slices.Contains([]string{"String", "Error", "Format", "GoString"}, name) {
			c.fail("%v prints itself with its %s method, which a GPU cannot run; convert it to a plain number", s, name)
		}
	}
	switch s.kind {
	case array:
		return reflect.ArrayOf(s.length, c.hostType(s.elem()))
	case structure:
		fields := make([]reflect.StructField, len(s.fields))
		for i, f := range s.fields {
			fields[i] = reflect.StructField{Name: f.name, Type: c.hostType(f.shaderType)}
			if !ast.IsExported(f.name) {
				fields[i].PkgPath = "shader"
			}
		}
		return reflect.StructOf(fields)
	}
	return hostBasics[s.goType.Underlying().(*types.Basic).Kind()]
}

// printer returns the function with which the host prints one record. It keeps nothing of the syntax tree alive.
func printer(name string, arguments []printArgument) func(words []uint32) {
	return func(words []uint32) {
		values := make([]any, len(arguments))
		for i, argument := range arguments {
			values[i] = argument.text
			if argument.typ != nil {
				v := reflect.New(argument.typ)
				words = decodeWords(v.UnsafePointer(), argument.typ, words)
				values[i] = v.Elem().Interface()
			}
		}
		switch name {
		case "Printf":
			fmt.Printf(arguments[0].text, values[1:]...)
		case "Println":
			fmt.Println(values...)
		case "Print":
			fmt.Print(values...)
		case "println":
			fmt.Fprintln(os.Stderr, values...)
		default:
			for _, v := range values {
				fmt.Fprint(os.Stderr, v)
			}
		}
	}
}

// decodeWords sets a value from the words that ir.Builder.Words makes of it, and returns those that are left.
func decodeWords(to unsafe.Pointer, t reflect.Type, words []uint32) []uint32 {
	switch t.Kind() {
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			words = decodeWords(unsafe.Add(to, i*t.Elem().Size()), t.Elem(), words)
		}
		return words
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Name != "_" {
				words = decodeWords(unsafe.Add(to, f.Offset), f.Type, words)
			}
		}
		return words
	}
	copy(unsafe.Slice((*byte)(to), t.Size()), unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), t.Size()))
	return words[(t.Size()+3)/4:]
}

package gocompiler

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"os"
	"reflect"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// A thread prints by appending the call's number and its arguments' bits to the report. The host rebuilds the values, and formats them.

// printFunctionName returns that of a function that prints, such as "println" or "Printf", if the call is to one.
func printFunctionName(pkg *gosource.Package, call *ast.CallExpr) string {
	switch callee := ast.Unparen(call.Fun).(type) {
	case *ast.Ident:
		if pkg.Types[call.Fun].IsBuiltin() && (callee.Name == "print" || callee.Name == "println") {
			return callee.Name
		}
	case *ast.SelectorExpr:
		if f := pkg.Uses[callee.Sel]; f != nil && f.Pkg() != nil && f.Pkg().Path() == "fmt" {
			return f.Name()
		}
	}
	return ""
}

// A printArgument is a constant string, or else a value of a type.
type printArgument struct {
	text string
	typ  reflect.Type
}

func (c *compiler) printStatement(call *ast.CallExpr) {
	if call.Ellipsis.IsValid() {
		c.fail("a shader prints its arguments one by one, without ...")
	}
	if c.target.Silent {
		c.fail("this shader cannot print, since the device lets it write no further buffer")
	}
	c.hoistCalls(call.Args...)
	var arguments []printArgument
	var words []*ir.Value
	for _, e := range call.Args {
		if known := c.frame.pkg.Types[e].Value; known != nil && known.Kind() == constant.String {
			arguments = append(arguments, printArgument{text: constant.StringVal(known)})
			continue
		}
		for _, v := range c.operands([]ast.Expr{e}) {
			arguments = append(arguments, printArgument{typ: c.hostType(v.shaderType)})
			words = append(words, c.b.Words(c.ssaOf(v))...)
		}
	}
	if c.tableInit != nil { // the host has printed it
		return
	}
	sites := &c.report.sites
	sites.Prints = append(sites.Prints, spirv.PrintSite{
		Words: len(words),
		Print: printer(printFunctionName(c.frame.pkg, call), arguments),
	})
	c.appendToLog(append([]*ir.Value{ir.UintConst(len(sites.Prints))}, words...))
}

func (c *compiler) appendToLog(record []*ir.Value) {
	b := c.b
	used := c.reportField(unsafe.Offsetof(reportLayout.Printed))
	size := ir.UintConst(len(record))
	// Looking first keeps a full log's count from wrapping, and spares the slow atomic.
	hasRoom := b.Compare(ir.ULess, b.Load(used), ir.UintConst(spirv.LogWords+1))
	b.If(b.And(c.notPanicked(), hasRoom), func() {
		start := b.Atomic(ir.AtomicAdd, used, size)
		b.If(b.Compare(ir.ULess, b.Integer(ir.Add, start, size), ir.UintConst(spirv.LogWords+1)), func() {
			for i, word := range record {
				b.Store(c.reportWord(b.Integer(ir.Add, start, ir.UintConst(int(unsafe.Sizeof(reportLayout))/4+i))), word)
			}
		}, nil)
	}, nil)
}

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

// printer returns what prints one record. It keeps nothing of the syntax tree.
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

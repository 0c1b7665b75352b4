package gocompiler

import (
	"fmt"
	"go/token"
	"go/types"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// input returns a part of the inputs struct. Each number, array, buffer and image in it is a
// variable of its own, named by its path, so only those that the shader uses are passed.
func (c *compiler) input(path string, s *shaderType, declared token.Pos) value {
	if path != "" {
		c.lines[path] = c.program.Line(declared)
		path += "."
	}
	name := path[:max(len(path)-1, 0)]
	invalid := func(format string, args ...any) value {
		v := c.zero(s)
		v.useError = fmt.Sprintf(format, args...)
		return v
	}
	switch {
	case s.kind == structure && len(s.fields) > 0 || s.kind == array && s.irType == nil:
		v := value{shaderType: s, parts: make([]value, s.partCount())}
		for i := range v.parts {
			switch {
			case s.kind == array:
				v.parts[i] = c.input(fmt.Sprint(path, i), s.elem(), declared)
			case s.fields[i].name == "_":
				v.parts[i] = c.zero(s.part(i))
			default:
				v.parts[i] = c.input(path+s.fields[i].name, s.part(i), s.fields[i].pos)
			}
		}
		return v
	case s.irType == ir.Double:
		return c.doubleInput(name, s)
	case s.irType != nil && s.irType.Size > 0 && !holdsEmptyStruct(s.irType):
		return c.uniform(name, s)
	case s.kind == slice:
		return c.buffer(name, s, invalid)
	case s.kind == image || s.kind == sampler:
		return c.images.reference(s, imageView{name: name}, ir.IntConst(0), ir.IntConst(0))
	case s.kind == pointer:
		return invalid("input %s is a pointer, which a GPU cannot follow; pass the value, or a buffer", name)
	case s.kind == function:
		return invalid("input %s: %s", name, noRuntimeFunctions)
	case s.irType != nil && s.irType.Size > 0:
		return invalid("input %s holds an empty struct; remove it", name)
	}
	return c.zero(s)
}

func holdsEmptyStruct(t *ir.Type) bool {
	for _, f := range t.Fields {
		if holdsEmptyStruct(f.Type) {
			return true
		}
	}
	return t.Kind == ir.Struct && t.Fields == nil || t.Elem != nil && holdsEmptyStruct(t.Elem)
}

// uniform declares an input of plain data, and returns it as a read-only lvalue.
func (c *compiler) uniform(name string, s *shaderType) value {
	variable := c.b.Global(ir.Variable{Name: name, Type: s.irType, Class: ir.Uniform})
	return lvalueAt(s, &storage{variable: variable, writeError: "the inputs are read-only"})
}

// buffer declares the storage buffer for an input slice, sl.Buffer or sl.Array.
func (c *compiler) buffer(name string, s *shaderType, invalid func(format string, args ...any) value) value {
	elem := s.elem()
	switch {
	case elem.kind == unsupported:
		return invalid("the elements of %s cannot be shared with a GPU: %s", name, elem.reason)
	case elem.irType == nil:
		return invalid("the elements of %s cannot be shared with a GPU: %v holds more than numbers; "+
			"keep indices in place of pointers and slices", name, elem)
	case elem.reason != "":
		return invalid("the elements of %s cannot be shared with a GPU: each %s", name, elem.reason)
	}
	layout, _ := elem.hostLayout()
	variable := ir.Variable{Name: name, Type: c.b.ArrayOf(elem.irType, 0), Class: ir.Buffer, Layout: arrayLayout(layout, 0)}
	mem := new(storage)
	switch stored := c.arrayElement(name); {
	case stored == nil:
		mem.variable = c.global(variable)
	case hasNumbers(stored, layout, 0):
		mem.variable = c.b.Array(variable, stored)
	default:
		return invalid("the elements of %s are %v here, which differs from the running program's %v", name, elem, stored.Type)
	}
	if layout.Size%4 == 0 && !mem.variable.IsArray() {
		mem.length = c.b.Length(mem.variable)
	} else { // the device would round the buffer's size to whole words or blocks
		mem.length = c.lengthUniform(name + spirv.LengthSuffix)
	}
	v := wholeSlice(s, lvalueAt(s, mem).targets, mem.length)
	if _, isGoSlice := s.goType.Underlying().(*types.Slice); isGoSlice {
		v.parts[sliceCapacity] = indexValue(c.lengthUniform(name + spirv.CapacitySuffix))
		v.parts[sliceExists] = c.rvalue(c.uniform(name+spirv.ExistsSuffix, boolType))
	}
	return v
}

// lengthUniform declares and loads a length that the host passes along with a buffer.
func (c *compiler) lengthUniform(name string) *ir.Value {
	return c.ssaOf(c.uniform(name, indexType)).WithUpperBound(1<<31 - 1)
}

// global declares a buffer or a variable of workgroup memory: as packed 32-bit words if it needs to be, and otherwise as its type.
func (c *compiler) global(v ir.Variable) *ir.Variable {
	if c.packed[v.Name] || v.Class == ir.Buffer && holdsSmallNumbers(v.Layout) && !c.target.Unchecked {
		return c.b.Packed(v)
	}
	return c.b.Global(v)
}

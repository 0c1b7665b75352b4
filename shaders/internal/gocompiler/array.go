package gocompiler

import (
	"reflect"

	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// The source treats slices, buffers and arrays alike. Only the target knows which of them the host binds to a gpu.Array.

// arrayElement returns how an input's elements are stored, or nil if it is no array.
func (c *compiler) arrayElement(name string) *layout.Element {
	if c.target.Arrays == nil {
		return nil
	}
	return c.target.Arrays.Element(name)
}

func (c *compiler) arrayLayout(call) value {
	c.fail("a shader cannot ask for an array's layout, since it runs alike on each; ask on the host")
	return value{}
}

// hasNumbers reports whether each number of a part of the source's type is in the host's element too, at that offset.
func hasNumbers(element *layout.Element, part *spirv.Type, offset int) bool {
	if part.Elem == nil && part.Kind != spirv.Struct {
		n := element.At(offset)
		return n != nil && n.Offset == offset && n.Size == part.Size && (n.Encoding == layout.Plain || part.Kind == spirv.Float)
	}
	for _, f := range part.Fields {
		if !hasNumbers(element, f.Type, offset+f.Offset) {
			return false
		}
	}
	for i := range part.Len {
		if !hasNumbers(element, part.Elem, offset+i*part.Stride) {
			return false
		}
	}
	return true
}

// pulledAttribute loads a vertex attribute from an array, whose layout the device's own fetch cannot follow. It returns
// nil if the attribute comes from a buffer. T is a 32-bit number, or a vector or array of them.
func (c *compiler) pulledAttribute(name string, t *ir.Type) *ir.Value {
	if c.target.Arrays == nil {
		return nil
	}
	source, isInArray := c.target.Arrays.Attribute(name)
	if !isInArray {
		return nil
	}
	b := c.b
	if c.pulledArrays[source.Input] == nil {
		c.pulledArrays[source.Input] = b.Array(ir.Variable{Name: source.Input + spirv.AttributesSuffix, Class: ir.Buffer}, source.Element)
	}
	id := ir.VertexIndex
	if source.PerInstance {
		id = ir.InstanceIndex
	}
	index := c.builtIn(id, ir.Int)
	index = c.orZero(c.checkIndex(index, c.lengthUniform(source.Input+spirv.AttributesSuffix+spirv.LengthSuffix)), index)

	scalar := t
	if !t.IsScalar() {
		scalar = t.Elem
	}
	const vectorLength = 4
	components := make([]*ir.Value, max(t.Len, 1))
	if len(source.Numbers) == 0 || len(source.Numbers) > len(components) || len(source.Numbers) < len(components) && t.Len > vectorLength {
		c.fail("attribute %s has %d numbers, but %s gives it %d", name, len(components), source.Input, len(source.Numbers))
	}
	for i := range components {
		switch {
		case i < len(source.Numbers):
			n := &source.Numbers[i]
			components[i] = c.attributeNumber(name, n, b.LoadNumber(c.pulledArrays[source.Input], index, n), scalar)
		case i == vectorLength-1: // Vulkan pads a shorter vector with 0, 0, 1
			components[i] = ir.One(scalar)
		default:
			components[i] = ir.Zero(scalar)
		}
	}
	if t.IsScalar() {
		return components[0]
	}
	return b.Construct(t, components...)
}

// attributeNumber converts as the device's fetch does: a small integer that is read as a float is normalized.
func (c *compiler) attributeNumber(name string, n *layout.Number, x *ir.Value, to *ir.Type) *ir.Value {
	b := c.b
	switch {
	case n.Kind == reflect.Bool || n.Size > layout.WordSize:
	case x.Type == to:
		return x
	case to == ir.Float && n.Size < layout.WordSize && x.Type == ir.Uint:
		return b.Op(ir.FDiv, to, b.Op(ir.UnsignedToFloat, to, x), ir.FloatConst(float32(n.Mask())))
	case to == ir.Float && n.Size < layout.WordSize:
		normalized := b.Op(ir.FDiv, to, b.Op(ir.SignedToFloat, to, x), ir.FloatConst(float32(n.Mask()>>1)))
		return b.Op(ir.FMax, to, normalized, ir.FloatConst(-1))
	}
	c.fail("attribute %s cannot be read from numbers of type %v", name, n.Kind)
	return nil
}

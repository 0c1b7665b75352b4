package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// convert compiles the conversion of an rvalue to a type.
func (c *compiler) convert(v value, to *shaderType) value {
	if v.kind == slice && to.kind == array {
		return c.arrayFromSlice(v, to)
	}
	if !c.supported(to).isNumber() || !v.isNumber() {
		if v.kind != to.kind && v.kind != untypedNil {
			c.fail("shaders cannot convert %v to %v; copy the elements", v.shaderType, to)
		}
		return c.assignedAs(to, v)
	}
	x := c.ssaOf(v)
	switch {
	case to.kind == complexNumber:
		x = c.resize(x, to.irType)
	case v.kind == integer && to.kind == integer:
		x = c.wrap(to, c.b.Convert(x, to.irType))
	case v.kind == integer:
		x = c.integerToFloat(x, to.irType)
	case to.kind == float:
		x = c.convertFloat(x, to.irType)
		x.Round() // as Go promises of float32(x*y) + z
	default:
		x = c.wrap(to, c.floatToInteger(x, to))
	}
	return ssaValue(to, x)
}

func (c *compiler) arrayFromSlice(v value, to *shaderType) value {
	c.checkIndex(ir.IntConst(to.length-1), c.length(v))
	parts := make([]value, min(to.length, maxValueSize))
	for i := range parts {
		index := ir.IntConst(i)
		inRange := c.b.Compare(ir.ULess, index, c.length(v))
		parts[i] = c.rvalue(c.element(v, index, inRange))
	}
	return c.aggregateOf(to, parts)
}

func (c *compiler) integerToFloat(x *ir.Value, to *ir.Type) *ir.Value {
	const exactInFloat32 = 1 << 24
	op := ir.UnsignedToFloat
	if x.Type.Kind == ir.Signed {
		op = ir.SignedToFloat
	}
	converted := c.b.Op(op, to, x)
	if to == ir.Double && x.UpperBound() <= exactInFloat32 {
		c.setFloat32Form(converted, c.b.Op(op, ir.Float, x), exact)
	} else if to == ir.Double {
		c.setFloat32Form(converted, c.b.Op(op, ir.Float, x), rounded)
	}
	return converted
}

func (c *compiler) convertFloat(x *ir.Value, to *ir.Type) *ir.Value {
	if x.Type == to {
		return x
	}
	if narrow := c.float32FormOf(x).value; narrow != nil {
		return narrow
	}
	converted := c.b.Op(ir.FConvert, to, x)
	if to == ir.Double {
		x.Round()
		c.setFloat32Form(converted, x, exact)
	}
	return converted
}

// floatToInteger leaves the result to the device if it is out of range, as Go's specification allows.
func (c *compiler) floatToInteger(x *ir.Value, to *shaderType) *ir.Value {
	if narrow := c.float32FormOf(x); narrow.isWithin(exact) {
		x = narrow.value
	}
	if to.signed() {
		return c.b.Op(ir.FloatToSigned, to.irType, x)
	}
	return c.b.Op(ir.FloatToUnsigned, to.irType, x)
}

// resize converts a number, or an array of them, between 32 and 64 bits.
func (c *compiler) resize(x *ir.Value, to *ir.Type) *ir.Value {
	switch {
	case x.Type == to:
		return x
	case to.Kind == ir.Real:
		return c.convertFloat(x, to)
	case to.IsScalar():
		return c.b.Convert(x, to)
	}
	parts := c.b.Explode(x)
	for i, part := range parts {
		parts[i] = c.resize(part, to.Elem)
	}
	return c.b.Construct(to, parts...)
}

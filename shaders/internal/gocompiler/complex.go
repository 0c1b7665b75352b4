package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// A complex number is an array of its real and imaginary parts.

func (c *compiler) complexArithmetic(op ir.Op, x, y *ir.Value) *ir.Value {
	b := c.b
	t := x.Type.Elem
	p := b.Explode(x)
	q := b.Explode(y)
	product := func(i, j int) *ir.Value { return b.Op(ir.FMul, t, p[i], q[j]) }
	switch {
	case op == ir.FMul:
		realPart := b.Op(ir.FSub, t, product(0, 0), product(1, 1))
		imagPart := b.Op(ir.FAdd, t, product(0, 1), product(1, 0))
		return b.Construct(x.Type, realPart, imagPart)
	case op == ir.FDiv && t == ir.Float:
		return b.Call(c.runtimeFunction("divideComplex64"), x, y)
	case op == ir.FDiv:
		return b.Call(c.runtimeFunction("divideComplex128"), x, y)
	}
	return b.Construct(x.Type, b.Op(op, t, p[0], q[0]), b.Op(op, t, p[1], q[1]))
}

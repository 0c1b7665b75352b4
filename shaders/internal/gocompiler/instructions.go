package gocompiler

import (
	"slices"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// instruction is an intrinsic that is one instruction, with the call's arguments as its operands.
func instruction(op ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		if call.result.irType == ir.Int64 && op != ir.Bitcast { // a bit count or bit index, which SPIR-V gives in 32 bits
			return c.intValue(c.b.Op(op, ir.Int, c.ssaArgs(call.args)...))
		}
		return ssaValue(call.result, c.b.Op(op, call.result.irType, c.ssaArgs(call.args)...))
	}
}

// componentwise is an intrinsic that applies an instruction to each component. A scalar argument is splatted.
func componentwise(op ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		t := call.result.irType
		args := c.ssaArgs(call.args)
		for i, arg := range args {
			args[i] = c.b.Splat(t, arg)
		}
		// A sum of vectors that were constructed from products is scalarised, so that each component can be a fused multiply-add.
		isSumOfProducts := (op == ir.FAdd || op == ir.FSub) && slices.ContainsFunc(args, (*ir.Value).HoldsProducts)
		if t.Kind != ir.Array && !isSumOfProducts {
			return ssaValue(call.result, c.b.Op(op, t, args...))
		}
		parts := make([]*ir.Value, t.Len)
		for i := range parts {
			operands := make([]*ir.Value, len(args))
			for j, arg := range args {
				operands[j] = c.b.Extract(arg, i)
			}
			parts[i] = c.b.Op(op, t.Elem, operands...)
		}
		return ssaValue(call.result, c.b.Construct(t, parts...))
	}
}

// sideEffect is an intrinsic that is one instruction with no operands and no result.
func sideEffect(op ir.Op) intrinsic {
	return func(c *compiler, _ call) value {
		c.b.Do(op, nil)
		return results()
	}
}

// onlyIn restricts an intrinsic to one stage.
func onlyIn(stage ir.Stage, f intrinsic) intrinsic {
	return func(c *compiler, call call) value {
		if c.role != stage || c.tableInit != nil {
			c.fail("only a %s can do this", signatures[stage])
		}
		return f(c, call)
	}
}

func (c *compiler) splat(call call) value {
	return ssaValue(call.result, c.b.Splat(call.result.irType, c.ssaOf(call.args[0])))
}

func (c *compiler) discard(call call) value {
	if c.emulatesFragment() { // visibility has been settled by then
		return results()
	}
	c.report.discards = true
	c.writeReport() // since nothing can be written afterwards
	return sideEffect(ir.Demote)(c, call)
}

// dot expands to multiplies and adds, so that they are fused. NVIDIA's driver does not
// fuse those of OpDot if its result goes on to a sum that may not be reordered.
func (c *compiler) dot(call call) value {
	b := c.b
	x := b.Explode(c.ssaOf(call.args[0]))
	y := b.Explode(c.ssaOf(call.args[1]))
	sum := b.Op(ir.FMul, ir.Float, x[0], y[0])
	for i := 1; i < len(x); i++ {
		sum = b.Op(ir.FAdd, ir.Float, sum, b.Op(ir.FMul, ir.Float, x[i], y[i]))
	}
	return ssaValue(call.result, sum)
}

// wideProduct returns the high and low words of the product of two uint32s.
func (c *compiler) wideProduct(call call) value {
	product := c.b.Op(ir.MulExtended, c.b.TupleOf(ir.Uint, ir.Uint), c.ssaArgs(call.args)...)
	halves := c.b.Explode(product)
	word := call.args[0].shaderType
	return results(ssaValue(word, halves[1]), ssaValue(word, halves[0]))
}

// exceptForVec2 is an instruction on longer vectors, and a function of the library on a Vec2.
func exceptForVec2(op ir.Op, function string) intrinsic {
	return func(c *compiler, call call) value {
		if call.args[0].length == 2 {
			return c.callLibrary(c.program.Function(gosource.MGL32, function), call.args)
		}
		return instruction(op)(c, call)
	}
}

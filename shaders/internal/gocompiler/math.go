package gocompiler

import (
	"go/types"
	"maps"
	"slices"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// withForwardedMath adds to a table the functions that package math only declares. Each forwards to its
// body in gosource.MathBodies, which is loaded only for a shader that needs it.
func withForwardedMath(table map[string]intrinsic) map[string]intrinsic {
	names := append(slices.Collect(maps.Keys(narrowingRules)), "Nextafter", "Nextafter32")
	for _, name := range names {
		if table[name] == nil {
			table[name] = func(c *compiler, call call) value { return c.callLibrary(c.mathFunction(name), call.args) }
		}
	}
	return table
}

// rounding is an instruction, except for doubles on lavapipe, which rounds them wrongly without AVX-512.
func rounding(op ir.Op, portable string) intrinsic {
	return func(c *compiler, call call) value {
		if c.target.Lavapipe && call.args[0].irType == ir.Double {
			return c.callIfUsed(c.mathFunction(portable), call.args)
		}
		return instruction(op)(c, call)
	}
}

// mathFunction returns the function of package math with a name: its declaration if it is an intrinsic, and otherwise its body.
func (c *compiler) mathFunction(name string) *types.Func {
	if f := c.program.Function("math", name); f != nil && intrinsics[gosource.MathBodies][name] != nil {
		return f
	}
	program, err := c.program.WithMathBodies()
	if err != nil {
		c.fail("%v", err)
	}
	c.program = program
	return program.Function(gosource.MathBodies, name)
}

// formatConstant is a parameter of the floating-point format of its argument, such as the exponent's bias.
func formatConstant(ofFloat32, ofFloat64 uint64) intrinsic {
	return func(_ *compiler, call call) value {
		if call.args[0].irType == ir.Double {
			return ssaValue(call.result, ir.Const(call.result.irType, ofFloat64))
		}
		return ssaValue(call.result, ir.Const(call.result.irType, ofFloat32))
	}
}

func (c *compiler) isNVIDIA(call call) value {
	return ssaValue(call.result, ir.BoolConst(c.target.NVIDIA))
}

// highWord and withHighWord reach a double's sign and exponent without 64-bit integers.
func (c *compiler) highWord(call call) value {
	x := c.ssaOf(call.args[0])
	if bits, isConstant := x.Known(); isConstant {
		return ssaValue(call.result, ir.Const(ir.Uint, bits>>(8*x.Type.Size-32)))
	}
	words := c.b.Words(x)
	return ssaValue(call.result, words[len(words)-1])
}

func (c *compiler) withHighWord(call call) value {
	x := c.ssaOf(call.args[0])
	word := c.ssaOf(call.args[1])
	if x.Type == ir.Double {
		word = c.b.Construct(c.b.ArrayOf(ir.Uint, 2), c.b.Words(x)[0], word)
	}
	return ssaValue(call.result, c.b.Op(ir.Bitcast, x.Type, word))
}

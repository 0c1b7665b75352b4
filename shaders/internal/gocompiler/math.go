package gocompiler

import (
	"go/types"
	"maps"
	"slices"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// These tables hold the functions of gosource's library that have no body.

// init has each function that package math only declares stand for its body.
func init() {
	intrinsics[gosource.MathBodies] = mathInstructions()
	for _, name := range append(slices.Collect(maps.Keys(narrowingRules)), "Nextafter", "Nextafter32") {
		if intrinsics["math"][name] == nil {
			intrinsics["math"][name] = func(c *compiler, call call) value { return c.callLibrary(c.mathFunction(name), call.args) }
		}
	}
}

func mathInstructions() map[string]intrinsic {
	all := map[string]intrinsic{
		"IsNaN":           instruction(ir.IsNaN),
		"isNaN32":         instruction(ir.IsNaN),
		"Float32bits":     instruction(ir.Bitcast),
		"Float32frombits": instruction(ir.Bitcast),
		"Float64bits":     instruction(ir.Bitcast),
		"Float64frombits": instruction(ir.Bitcast),
		"Abs":             instruction(ir.FAbs),
		"abs32":           instruction(ir.FAbs),
		"abs":             instruction(ir.FAbs),
		"trunc":           rounding(ir.Trunc, "portableTrunc"),
		"nearest":         rounding(ir.RoundEven, "portableRoundToEven"),
		"deviceSqrt":      instruction(ir.Sqrt),
		"deviceInvSqrt":   instruction(ir.InverseSqrt),
		"devicePow":       instruction(ir.Pow),
		"deviceFMA":       instruction(ir.Fma),
		"highWord":        (*compiler).highWord,
		"withHighWord":    (*compiler).withHighWord,
		"precision":       formatConstant(24, 53),
		"bias":            formatConstant(127, 1023),
		"exponentShift":   formatConstant(23, 20),
	}
	for name, op := range map[string]ir.Op{
		"Floor":       ir.Floor,
		"Ceil":        ir.Ceil,
		"Trunc":       ir.Trunc,
		"RoundToEven": ir.RoundEven,
	} {
		all[name] = rounding(op, "portable"+name)
		all[float32Name(name)] = instruction(op)
	}
	return all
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

// mathFunction returns an instruction of package math, or else the function of that name that has a body.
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

// formatConstant is one integer or another, by whether the argument is a float32 or a float64.
func formatConstant(ofFloat32, ofFloat64 uint64) intrinsic {
	return func(_ *compiler, call call) value {
		if call.args[0].irType == ir.Double {
			return ssaValue(call.result, ir.Const(call.result.irType, ofFloat64))
		}
		return ssaValue(call.result, ir.Const(call.result.irType, ofFloat32))
	}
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

func bitsInstructions() map[string]intrinsic {
	return map[string]intrinsic{
		"onesCount":  instruction(ir.BitCount),
		"Reverse32":  instruction(ir.BitReverse),
		"Mul32":      (*compiler).wideProduct,
		"lowestBit":  instruction(ir.FindILsb),
		"highestBit": instruction(ir.FindUMsb),
	}
}

func mgl32Instructions() map[string]intrinsic {
	return map[string]intrinsic{
		".Add":        componentwise(ir.FAdd),
		".Sub":        componentwise(ir.FSub),
		".Mul":        componentwise(ir.FMul),
		".Abs":        componentwise(ir.FAbs),
		".Dot":        (*compiler).dot,
		".Len":        exceptForVec2(ir.Length, "vec2Len"),
		".Normalize":  exceptForVec2(ir.Normalize, "vec2Normalize"),
		".Cross":      instruction(ir.Cross),
		"Abs":         componentwise(ir.FAbs),
		"sqrt":        componentwise(ir.Sqrt),
		"inverseSqrt": componentwise(ir.InverseSqrt),
	}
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

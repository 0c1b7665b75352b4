package gocompiler

import (
	"go/types"
	"slices"
	"strings"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// An intrinsic compiles a call to a function of the library in place of its body.
type intrinsic func(*compiler, call) value

// intrinsics holds them by import path, and then by name: Type.Method, or for all of mgl32's vectors and matrices, .Method.
var intrinsics map[string]map[string]intrinsic

func intrinsicFor(f *types.Func) intrinsic {
	if f.Pkg() == nil || intrinsics[f.Pkg().Path()] == nil {
		return nil
	}
	name := f.Name()
	if receiver := f.Signature().Recv(); receiver != nil {
		owner, _ := receiver.Type().(*types.Named)
		name = "." + name
		if owner == nil {
			return nil
		}
		if typeName := owner.Obj().Name(); !strings.HasPrefix(typeName, "Vec") && !strings.HasPrefix(typeName, "Mat") {
			name = typeName + name
		}
	}
	return intrinsics[f.Pkg().Path()][name]
}

func init() {
	intrinsics = map[string]map[string]intrinsic{
		"math":         mathInstructions(),
		"math/bits":    bitsInstructions(),
		gosource.MGL32: mgl32Instructions(),
		gosource.Runtime: {
			"wideProduct": (*compiler).wideProduct,
			"highestBit":  instruction(ir.FindUMsb),
			"isInf":       instruction(ir.IsInf),
		},
		gosource.SL: {
			"Add":          componentwise(ir.FAdd),
			"Sub":          componentwise(ir.FSub),
			"Mul":          componentwise(ir.FMul),
			"Div":          componentwise(ir.FDiv),
			"Scale":        componentwise(ir.FMul),
			"Offset":       componentwise(ir.FAdd),
			"Clamp":        componentwise(ir.FClamp),
			"Mix":          componentwise(ir.FMix),
			"Step":         componentwise(ir.Step),
			"Sign":         componentwise(ir.FSign),
			"Round":        componentwise(ir.RoundEven),
			"Fract":        componentwise(ir.Fract),
			"InvSqrt":      componentwise(ir.InverseSqrt),
			"Pow":          componentwise(ir.Pow),
			"Atan2":        componentwise(ir.Atan2),
			"Dot":          (*compiler).dot,
			"PackBytes":    instruction(ir.PackUnorm),
			"UnpackBytes":  instruction(ir.UnpackUnorm),
			"PackHalves":   instruction(ir.PackHalf),
			"UnpackHalves": instruction(ir.UnpackHalf),
			"Splat": func(c *compiler, call call) value {
				return ssaValue(call.result, c.b.Splat(call.result.irType, c.ssaOf(call.args[0])))
			},
			"Dx":               onlyIn(ir.Fragment, componentwise(ir.DPdx)),
			"Dy":               onlyIn(ir.Fragment, componentwise(ir.DPdy)),
			"Fragment.Discard": onlyIn(ir.Fragment, (*compiler).discard),
			"Buffer.Len":       func(c *compiler, call call) value { return c.intValue(c.length(call.args[0])) },
			"Buffer.Elements":  func(_ *compiler, call call) value { return call.args[0] },
			"Buffer.At": func(c *compiler, call call) value {
				return value{targets: c.index(call.args[0], c.asIndex(call.args[1])).targets}
			},
			"Buffer.Slice": func(c *compiler, call call) value {
				return c.sliceBuffer(call.args[0], c.asIndex(call.args[1]), c.asIndex(call.args[2]))
			},
		},
	}
	for name, op := range map[string]ir.Op{
		"Abs":   ir.FAbs,
		"Floor": ir.Floor,
		"Ceil":  ir.Ceil,
		"Sqrt":  ir.Sqrt,
		"Exp":   ir.Exp,
		"Exp2":  ir.Exp2,
		"Log":   ir.Log,
		"Log2":  ir.Log2,
		"Sin":   ir.Sin,
		"Cos":   ir.Cos,
		"Tan":   ir.Tan,
		"Asin":  ir.Asin,
		"Acos":  ir.Acos,
		"Atan":  ir.Atan,
		"Min":   ir.FMin,
		"Max":   ir.FMax,
	} {
		intrinsics[gosource.SL][name] = componentwise(op)
	}
	addGroupIntrinsics(intrinsics[gosource.SL])
	addImageIntrinsics(intrinsics[gosource.SL])
}

func (c *compiler) ssaArgs(args []value) []*ir.Value {
	all := make([]*ir.Value, len(args))
	for i, arg := range args {
		all[i] = c.ssaOf(arg)
	}
	return all
}

func (c *compiler) asIndices(args []value) []*ir.Value {
	all := make([]*ir.Value, len(args))
	for i, arg := range args {
		all[i] = c.asIndex(arg)
	}
	return all
}

// sliceBuffer is Buffer.Slice, whose result has no spare capacity.
func (c *compiler) sliceBuffer(v value, low, high *ir.Value) value {
	return c.reslice(v, low, high, high)
}

// instruction is one instruction with the call's own arguments.
func instruction(op ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		if call.result.irType == ir.Int64 && op != ir.Bitcast { // a count of bits, or the place of one
			return c.intValue(c.b.Op(op, ir.Int, c.ssaArgs(call.args)...))
		}
		return ssaValue(call.result, c.b.Op(op, call.result.irType, c.ssaArgs(call.args)...))
	}
}

// componentwise is an instruction on each component. An argument that is one number stands for all.
func componentwise(op ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		t := call.result.irType
		args := c.ssaArgs(call.args)
		for i, arg := range args {
			args[i] = c.b.Splat(t, arg)
		}
		// A sum of vectors that were put together from products is taken apart, so that each can be fused.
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

func sideEffect(op ir.Op) intrinsic {
	return func(c *compiler, _ call) value {
		c.b.Do(op, nil)
		return results()
	}
}

func onlyIn(stage ir.Stage, f intrinsic) intrinsic {
	return func(c *compiler, call call) value {
		if c.stage != stage || c.tableInit != nil {
			c.fail("only a %s can do this", signatures[stage])
		}
		return f(c, call)
	}
}

func (c *compiler) discard(call call) value {
	c.report.discards = true
	c.writeReport() // since nothing can be written afterwards
	return sideEffect(ir.Demote)(c, call)
}

// dot spells the sum out, so that its products are fused. NVIDIA's driver does not
// fuse those of the instruction if its result goes on to a sum that may not be reordered.
func (c *compiler) dot(call call) value {
	b := c.b
	x, y := b.Explode(c.ssaOf(call.args[0])), b.Explode(c.ssaOf(call.args[1]))
	sum := b.Op(ir.FMul, ir.Float, x[0], y[0])
	for i := 1; i < len(x); i++ {
		sum = b.Op(ir.FAdd, ir.Float, sum, b.Op(ir.FMul, ir.Float, x[i], y[i]))
	}
	return ssaValue(call.result, sum)
}

func (c *compiler) wideProduct(call call) value {
	halves := c.b.Explode(c.b.Op(ir.MulExtended, c.b.TupleOf(ir.Uint, ir.Uint), c.ssaArgs(call.args)...))
	return results(ssaValue(call.args[0].shaderType, halves[1]), ssaValue(call.args[0].shaderType, halves[0]))
}

// vectorOf returns some numbers as a vector, or one as itself.
func (c *compiler) vectorOf(t *ir.Type, numbers []*ir.Value) *ir.Value {
	if len(numbers) == 1 {
		return numbers[0]
	}
	return c.b.Construct(t, numbers...)
}

// onActiveTarget runs an operation at the target that holds, and returns its result: zero if none holds, and nil if t is.
func (c *compiler) onActiveTarget(targets []target, t *ir.Type, operation func(target) *ir.Value) *ir.Value {
	switch {
	case len(targets) == 1 && targets[0].guard.IsTrue():
		return operation(targets[0])
	case t == nil:
		c.branchOnTarget(targets, func(active target) { operation(active) })
		return nil
	}
	result := ir.NewLocal("", t).All()
	c.b.Store(result, ir.Zero(t))
	c.branchOnTarget(targets, func(active target) { c.b.Store(result, operation(active)) })
	return c.b.Load(result)
}

// branchOnTarget builds a chain of ifs, which a driver can turn into a switch.
func (c *compiler) branchOnTarget(targets []target, build func(target)) {
	if len(targets) > 0 {
		c.b.If(targets[0].guard, func() { build(targets[0]) }, func() { c.branchOnTarget(targets[1:], build) })
	}
}

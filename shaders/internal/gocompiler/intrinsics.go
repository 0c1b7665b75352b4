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
		if name = "." + name; owner == nil {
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
		"math": mathInstructions(), "math/bits": bitsInstructions(), gosource.MGL32: mgl32Instructions(),
		gosource.Runtime: {"wideProduct": (*compiler).wideProduct, "highestBit": direct(ir.FindUMsb), "isInf": direct(ir.IsInf)},
		gosource.SL: {
			"Add": each(ir.FAdd), "Sub": each(ir.FSub), "Mul": each(ir.FMul), "Div": each(ir.FDiv), "Scale": each(ir.FMul), "Offset": each(ir.FAdd),
			"Clamp": each(ir.FClamp), "Mix": each(ir.FMix), "Step": each(ir.Step), "Sign": each(ir.FSign), "Round": each(ir.RoundEven),
			"Fract": each(ir.Fract), "InvSqrt": each(ir.InverseSqrt), "Pow": each(ir.Pow), "Atan2": each(ir.Atan2), "Dot": (*compiler).dot,
			"PackBytes": direct(ir.PackUnorm), "UnpackBytes": direct(ir.UnpackUnorm), "PackHalves": direct(ir.PackHalf), "UnpackHalves": direct(ir.UnpackHalf),
			"Splat": func(c *compiler, call call) value {
				return plainValue(call.result, c.b.Splat(call.result.plain, c.plainOf(call.args[0])))
			},
			"Dx": only(ir.Fragment, each(ir.DPdx)), "Dy": only(ir.Fragment, each(ir.DPdy)), "Fragment.Discard": only(ir.Fragment, (*compiler).discard),
			"Buffer.Len":      func(c *compiler, call call) value { return c.intValue(c.length(call.args[0])) },
			"Buffer.Elements": func(_ *compiler, call call) value { return call.args[0] },
			"Buffer.At": func(c *compiler, call call) value {
				return value{targets: c.index(call.args[0], c.indexOf(call.args[1])).targets}
			},
			"Buffer.Slice": func(c *compiler, call call) value {
				return c.sliceBuffer(call.args[0], c.indexOf(call.args[1]), c.indexOf(call.args[2]))
			},
		},
	}
	for name, op := range map[string]ir.Op{
		"Abs": ir.FAbs, "Floor": ir.Floor, "Ceil": ir.Ceil, "Sqrt": ir.Sqrt, "Exp": ir.Exp, "Exp2": ir.Exp2, "Log": ir.Log, "Log2": ir.Log2,
		"Sin": ir.Sin, "Cos": ir.Cos, "Tan": ir.Tan, "Asin": ir.Asin, "Acos": ir.Acos, "Atan": ir.Atan, "Min": ir.FMin, "Max": ir.FMax,
	} {
		intrinsics[gosource.SL][name] = each(op)
	}
	addGroupIntrinsics(intrinsics[gosource.SL])
	addImageIntrinsics(intrinsics[gosource.SL])
}

func (c *compiler) plainArgs(args []value) []*ir.Value {
	all := make([]*ir.Value, len(args))
	for i, arg := range args {
		all[i] = c.plainOf(arg)
	}
	return all
}

func (c *compiler) indices(args []value) []*ir.Value {
	all := make([]*ir.Value, len(args))
	for i, arg := range args {
		all[i] = c.indexOf(arg)
	}
	return all
}

// sliceBuffer is Buffer.Slice, whose result has no spare capacity.
func (c *compiler) sliceBuffer(v value, low, high *ir.Value) value {
	return c.reslice(v, low, high, high)
}

// direct is one instruction with the call's own arguments.
func direct(op ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		if call.result.plain == ir.Int64 && op != ir.Bitcast { // a count of bits, or the place of one
			return c.intValue(c.b.Op(op, ir.Int, c.plainArgs(call.args)...))
		}
		return plainValue(call.result, c.b.Op(op, call.result.plain, c.plainArgs(call.args)...))
	}
}

// each is an instruction on each component. An argument that is one number stands for all.
func each(op ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		t, args := call.result.plain, c.plainArgs(call.args)
		for i, arg := range args {
			args[i] = c.b.Splat(t, arg)
		}
		// A sum of vectors that were put together from products is taken apart, so that each can be fused.
		isSumOfProducts := (op == ir.FAdd || op == ir.FSub) && slices.ContainsFunc(args, (*ir.Value).HoldsProducts)
		if t.Kind != ir.Array && !isSumOfProducts {
			return plainValue(call.result, c.b.Op(op, t, args...))
		}
		parts := make([]*ir.Value, t.Len)
		for i := range parts {
			operands := make([]*ir.Value, len(args))
			for j, arg := range args {
				operands[j] = c.b.Extract(arg, i)
			}
			parts[i] = c.b.Op(op, t.Elem, operands...)
		}
		return plainValue(call.result, c.b.Construct(t, parts...))
	}
}

func effect(op ir.Op) intrinsic {
	return func(c *compiler, _ call) value {
		c.b.Do(op, nil)
		return results()
	}
}

func only(stage ir.Stage, f intrinsic) intrinsic {
	return func(c *compiler, call call) value {
		if c.stage != stage || c.table != nil {
			c.fail("only a %s can do this", signatures[stage])
		}
		return f(c, call)
	}
}

func (c *compiler) discard(call call) value {
	c.findings.discards = true
	c.reportFindings() // since nothing can be written afterwards
	return effect(ir.Demote)(c, call)
}

// dot spells the sum out, so that its products are fused. NVIDIA's driver does not
// fuse those of the instruction if its result goes on to a sum that may not be reordered.
func (c *compiler) dot(call call) value {
	b := c.b
	x, y := b.Explode(c.plainOf(call.args[0])), b.Explode(c.plainOf(call.args[1]))
	sum := b.Op(ir.FMul, ir.Float, x[0], y[0])
	for i := 1; i < len(x); i++ {
		sum = b.Op(ir.FAdd, ir.Float, sum, b.Op(ir.FMul, ir.Float, x[i], y[i]))
	}
	return plainValue(call.result, sum)
}

func (c *compiler) wideProduct(call call) value {
	halves := c.b.Explode(c.b.Op(ir.MulExtended, c.b.TupleOf(ir.Uint, ir.Uint), c.plainArgs(call.args)...))
	return results(plainValue(call.args[0].shape, halves[1]), plainValue(call.args[0].shape, halves[0]))
}

// vectorOf returns some numbers as a vector, or one as itself.
func (c *compiler) vectorOf(t *ir.Type, numbers []*ir.Value) *ir.Value {
	if len(numbers) == 1 {
		return numbers[0]
	}
	return c.b.Construct(t, numbers...)
}

// whichever runs an operation at the target that holds, and returns its result: zero if none holds, and nil if t is.
func (c *compiler) whichever(targets []target, t *ir.Type, operation func(target) *ir.Value) *ir.Value {
	switch {
	case len(targets) == 1 && targets[0].when.IsTrue():
		return operation(targets[0])
	case t == nil:
		c.atTarget(targets, func(each target) { operation(each) })
		return nil
	}
	result := ir.NewLocal("", t).All()
	c.b.Store(result, ir.Zero(t))
	c.atTarget(targets, func(each target) { c.b.Store(result, operation(each)) })
	return c.b.Load(result)
}

// atTarget builds a chain of ifs, which a driver can turn into a switch.
func (c *compiler) atTarget(targets []target, build func(target)) {
	if len(targets) > 0 {
		c.b.If(targets[0].when, func() { build(targets[0]) }, func() { c.atTarget(targets[1:], build) })
	}
}

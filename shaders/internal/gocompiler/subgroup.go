package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// SPIR-V's group operations.
const (
	reduce        = 0
	inclusiveScan = 1
	exclusiveScan = 2
)

// boundedBuiltIn is an intrinsic that loads a built-in variable, of which range analysis is told an upper bound.
func boundedBuiltIn(which ir.BuiltIn, upperBound uint64) intrinsic {
	return func(c *compiler, _ call) value {
		return c.intValue(c.builtIn(which, ir.Uint).WithUpperBound(upperBound))
	}
}

// subgroupOp emits a subgroup instruction as a side effect, so that it is never moved: its result depends on which lanes are active.
func (c *compiler) subgroupOp(op ir.Op, t *ir.Type, operands ...*ir.Value) *ir.Value {
	return c.b.Do(op, t, append([]*ir.Value{ir.UintConst(ir.ScopeSubgroup)}, operands...)...)
}

func subgroupVote(op ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		return ssaValue(call.result, c.subgroupOp(op, call.result.irType, c.ssaArgs(call.args[1:])...))
	}
}

func subgroupArithmetic(operation uint32, signed, unsigned, floating ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		x := c.ssaOf(call.args[1])
		var result *ir.Value
		switch {
		case x.Type == ir.Float:
			result = c.subgroupOp(floating, x.Type, ir.Literal(operation), x)
		case x.Type == ir.Int:
			result = c.subgroupInteger32(operation, signed, x)
		case x.Type == ir.Uint:
			result = c.subgroupInteger32(operation, unsigned, x)
		case signed == ir.SubgroupAdd:
			result = c.subgroupSum64(operation, x)
		case x.Type == ir.Int64:
			result = c.subgroupMinMax64(signed, unsigned, x)
		default:
			result = c.subgroupMinMax64(unsigned, unsigned, x)
		}
		return ssaValue(call.result, result)
	}
}

// subgroupInteger32 reduces or scans 32-bit integers.
func (c *compiler) subgroupInteger32(operation uint32, op ir.Op, x *ir.Value) *ir.Value {
	if operation != reduce {
		return c.subgroupOp(op, x.Type, ir.Literal(operation), x)
	}
	// In a branch, NVIDIA's driver 580 can reduce integers over the wrong lanes. The last lane of a scan has the same answer.
	activeLanes := c.subgroupOp(ir.SubgroupBallot, c.b.ArrayOf(ir.Uint, 4), ir.True)
	lastLane := c.subgroupOp(ir.SubgroupLastVote, ir.Uint, activeLanes)
	scan := c.subgroupOp(op, x.Type, ir.Literal(inclusiveScan), x)
	return c.subgroupOp(ir.SubgroupShuffle, x.Type, scan, lastLane)
}

// subgroupSum64 sums 64-bit integers with 32-bit instructions, in limbs of 24 bits. The sum of a limb over 128 lanes cannot overflow.
func (c *compiler) subgroupSum64(operation uint32, x *ir.Value) *ir.Value {
	const limbBits, maxLanes = 24, 128
	b := c.b
	sum := ir.Zero(x.Type)
	for shift := 0; shift < 64 && x.UpperBound()>>shift != 0; shift += limbBits {
		limb := b.Convert(b.Integer(ir.ShiftRight, x, ir.UintConst(shift)), ir.Uint)
		limb = b.Integer(ir.BitAnd, limb, ir.UintConst(1<<limbBits-1))
		total := c.subgroupInteger32(operation, ir.SubgroupAdd, limb).WithUpperBound(maxLanes * limb.UpperBound())
		shifted := b.Integer(ir.ShiftLeft, b.Convert(total, x.Type), ir.UintConst(shift))
		sum = b.Integer(ir.Add, sum, shifted)
	}
	return sum
}

// subgroupMinMax64 finds the least or greatest high word, and then the low word among the lanes that have it.
func (c *compiler) subgroupMinMax64(forHigh, forLow ir.Op, x *ir.Value) *ir.Value {
	b := c.b
	neutral := ir.UintConst(0)
	if forLow == ir.SubgroupUMin {
		neutral = ir.Const(ir.Uint, 1<<32-1)
	}
	low, high := b.Halves(x)
	bestHigh := c.subgroupInteger32(reduce, forHigh, high)
	candidate := b.Select(b.Compare(ir.Equal, high, bestHigh), low, neutral)
	bestLow := c.subgroupInteger32(reduce, forLow, candidate)
	return b.Join(x.Type, bestLow, bestHigh)
}

// subgroupExchange is a shuffle or broadcast of any plain data. Aggregates and 64-bit numbers move piece by piece.
func subgroupExchange(op ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		if c.supported(call.result).irType == nil {
			c.fail("lanes can exchange numbers, and arrays and structs of them; %v holds more", call.result)
		}
		lane := c.ssaArgs(call.args[2:])
		for i := range lane {
			lane[i] = c.b.Convert(lane[i], ir.Uint)
		}
		var move func(x *ir.Value) *ir.Value
		move = func(x *ir.Value) *ir.Value {
			if x.Type.IsScalar() && x.Type.Size == 8 {
				low, high := c.b.Halves(x)
				return c.b.Join(x.Type, move(low), move(high))
			}
			if !x.Type.IsAggregate() {
				return c.subgroupOp(op, x.Type, append([]*ir.Value{x}, lane...)...)
			}
			parts := c.b.Explode(x)
			for i, part := range parts {
				parts[i] = move(part)
			}
			return c.b.Construct(x.Type, parts...)
		}
		return ssaValue(call.result, move(c.ssaOf(call.args[1])))
	}
}

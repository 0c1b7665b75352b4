package gocompiler

import (
	"maps"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// SPIR-V's ways of combining across lanes.
const reduce, inclusiveScan, exclusiveScan = 0, 1, 2

// addGroupIntrinsics adds the ways in which threads work together.
func addGroupIntrinsics(to map[string]intrinsic) {
	maps.Copy(to, atomicIntrinsics())
	for name, f := range map[string]intrinsic{
		"Shared":              (*compiler).sharedVariable,
		"Thread.Barrier":      sideEffect(ir.Barrier),
		"Thread.SubgroupSize": boundedBuiltIn(ir.SubgroupSize, 128),
		"Thread.Lane":         boundedBuiltIn(ir.SubgroupLane, 127),
		"Thread.Subgroup":     boundedBuiltIn(ir.SubgroupID, 1023),
		"Thread.Elect":        subgroupVote(ir.SubgroupElect),
		"Thread.Any":          subgroupVote(ir.SubgroupAny),
		"Thread.All":          subgroupVote(ir.SubgroupAll),
		"Thread.Ballot":       subgroupVote(ir.SubgroupBallot),
		"SubgroupFirst":       subgroupExchange(ir.SubgroupFirst),
		"SubgroupShuffle":     subgroupExchange(ir.SubgroupShuffle),
		"SubgroupShuffleXor":  subgroupExchange(ir.SubgroupXor),
		"SubgroupSum":         subgroupArithmetic(reduce, ir.SubgroupAdd, ir.SubgroupAdd, ir.SubgroupFAdd),
		"SubgroupPrefixSum":   subgroupArithmetic(exclusiveScan, ir.SubgroupAdd, ir.SubgroupAdd, ir.SubgroupFAdd),
		"SubgroupMin":         subgroupArithmetic(reduce, ir.SubgroupSMin, ir.SubgroupUMin, ir.SubgroupFMin),
		"SubgroupMax":         subgroupArithmetic(reduce, ir.SubgroupSMax, ir.SubgroupUMax, ir.SubgroupFMax),
	} {
		to[name] = onlyIn(ir.Compute, f)
	}
}

func boundedBuiltIn(which ir.BuiltIn, upperBound uint64) intrinsic {
	return func(c *compiler, _ call) value {
		return c.intValue(c.builtIn(which, ir.Uint).WithUpperBound(upperBound))
	}
}

// subgroupOp counts as an effect, so that it stays among the lanes that reach it.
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
		switch x := c.ssaOf(call.args[1]); {
		case x.Type == ir.Float:
			return ssaValue(call.result, c.subgroupOp(floating, x.Type, ir.Literal(operation), x))
		case x.Type == ir.Int:
			return ssaValue(call.result, c.subgroupInteger32(operation, signed, x))
		case x.Type == ir.Uint:
			return ssaValue(call.result, c.subgroupInteger32(operation, unsigned, x))
		case signed == ir.SubgroupAdd:
			return ssaValue(call.result, c.subgroupSum64(operation, x))
		case x.Type == ir.Int64:
			return ssaValue(call.result, c.subgroupMinMax64(signed, unsigned, x))
		default:
			return ssaValue(call.result, c.subgroupMinMax64(unsigned, unsigned, x))
		}
	}
}

// subgroupInteger32 is for 32-bit integers.
func (c *compiler) subgroupInteger32(operation uint32, op ir.Op, x *ir.Value) *ir.Value {
	if operation != reduce {
		return c.subgroupOp(op, x.Type, ir.Literal(operation), x)
	}
	// In a branch, NVIDIA's driver 580 can reduce integers over the wrong lanes. The last lane of a scan has the same answer.
	last := c.subgroupOp(ir.SubgroupLastVote, ir.Uint, c.subgroupOp(ir.SubgroupBallot, c.b.ArrayOf(ir.Uint, 4), ir.True))
	return c.subgroupOp(ir.SubgroupShuffle, x.Type, c.subgroupOp(op, x.Type, ir.Literal(inclusiveScan), x), last)
}

// subgroupSum64 adds 24 bits at a time, which the most lanes that a device has cannot carry out of a word.
func (c *compiler) subgroupSum64(operation uint32, x *ir.Value) *ir.Value {
	const limbBits, maxLanes = 24, 128
	b := c.b
	sum := ir.Zero(x.Type)
	for shift := 0; shift < 64 && x.UpperBound()>>shift != 0; shift += limbBits {
		limb := b.Convert(b.Integer(ir.ShiftRight, x, ir.UintConst(shift)), ir.Uint)
		limb = b.Integer(ir.BitAnd, limb, ir.UintConst(1<<limbBits-1))
		total := c.subgroupInteger32(operation, ir.SubgroupAdd, limb).WithUpperBound(maxLanes * limb.UpperBound())
		sum = b.Integer(ir.Add, sum, b.Integer(ir.ShiftLeft, b.Convert(total, x.Type), ir.UintConst(shift)))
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
	best := c.subgroupInteger32(reduce, forHigh, high)
	return b.Join(x.Type, c.subgroupInteger32(reduce, forLow, b.Select(b.Compare(ir.Equal, high, best), low, neutral)), best)
}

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

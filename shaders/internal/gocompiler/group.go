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
		"Shared": (*compiler).sharedVariable, "Thread.Barrier": effect(ir.Barrier),
		"Thread.SubgroupSize": laneCount(ir.SubgroupSize, 128), "Thread.Lane": laneCount(ir.SubgroupLane, 127), "Thread.Subgroup": laneCount(ir.SubgroupID, 1023),
		"Thread.Elect": vote(ir.SubgroupElect), "Thread.Any": vote(ir.SubgroupAny), "Thread.All": vote(ir.SubgroupAll), "Thread.Ballot": vote(ir.SubgroupBallot),
		"SubgroupFirst": exchange(ir.SubgroupFirst), "SubgroupShuffle": exchange(ir.SubgroupShuffle), "SubgroupShuffleXor": exchange(ir.SubgroupXor),
		"SubgroupSum":       arithmetic(reduce, ir.SubgroupAdd, ir.SubgroupAdd, ir.SubgroupFAdd),
		"SubgroupPrefixSum": arithmetic(exclusiveScan, ir.SubgroupAdd, ir.SubgroupAdd, ir.SubgroupFAdd),
		"SubgroupMin":       arithmetic(reduce, ir.SubgroupSMin, ir.SubgroupUMin, ir.SubgroupFMin),
		"SubgroupMax":       arithmetic(reduce, ir.SubgroupSMax, ir.SubgroupUMax, ir.SubgroupFMax),
	} {
		to[name] = only(ir.Compute, f)
	}
}

func laneCount(which ir.BuiltIn, most uint64) intrinsic {
	return func(c *compiler, _ call) value {
		return c.intValue(c.builtIn(which, ir.Uint).WithUpperBound(most))
	}
}

// acrossLanes counts as an effect, so that it stays among the lanes that reach it.
func (c *compiler) acrossLanes(op ir.Op, t *ir.Type, operands ...*ir.Value) *ir.Value {
	return c.b.Do(op, t, append([]*ir.Value{ir.UintConst(ir.ScopeSubgroup)}, operands...)...)
}

func vote(op ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		return plainValue(call.result, c.acrossLanes(op, call.result.plain, c.plainArgs(call.args[1:])...))
	}
}

func arithmetic(how uint32, signed, unsigned, floating ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		switch x := c.plainOf(call.args[1]); {
		case x.Type == ir.Float:
			return plainValue(call.result, c.acrossLanes(floating, x.Type, ir.Literal(how), x))
		case x.Type == ir.Int:
			return plainValue(call.result, c.combineLanes(how, signed, x))
		case x.Type == ir.Uint:
			return plainValue(call.result, c.combineLanes(how, unsigned, x))
		case signed == ir.SubgroupAdd:
			return plainValue(call.result, c.wideSum(how, x))
		case x.Type == ir.Int64:
			return plainValue(call.result, c.wideExtreme(signed, unsigned, x))
		default:
			return plainValue(call.result, c.wideExtreme(unsigned, unsigned, x))
		}
	}
}

// combineLanes is for 32-bit integers.
func (c *compiler) combineLanes(how uint32, op ir.Op, x *ir.Value) *ir.Value {
	if how != reduce {
		return c.acrossLanes(op, x.Type, ir.Literal(how), x)
	}
	// In a branch, NVIDIA's driver 580 can reduce integers over the wrong lanes. The last lane of a scan has the same answer.
	last := c.acrossLanes(ir.SubgroupLastVote, ir.Uint, c.acrossLanes(ir.SubgroupBallot, c.b.ArrayOf(ir.Uint, 4), ir.True))
	return c.acrossLanes(ir.SubgroupShuffle, x.Type, c.acrossLanes(op, x.Type, ir.Literal(inclusiveScan), x), last)
}

// wideSum adds 24 bits at a time, which the most lanes that a device has cannot carry out of a word.
func (c *compiler) wideSum(how uint32, x *ir.Value) *ir.Value {
	const limbBits, mostLanes = 24, 128
	b, sum := c.b, ir.Zero(x.Type)
	for shift := 0; shift < 64 && x.UpperBound()>>shift != 0; shift += limbBits {
		limb := b.Convert(b.Integer(ir.ShiftRight, x, ir.UintConst(shift)), ir.Uint)
		limb = b.Integer(ir.BitAnd, limb, ir.UintConst(1<<limbBits-1))
		total := c.combineLanes(how, ir.SubgroupAdd, limb).WithUpperBound(mostLanes * limb.UpperBound())
		sum = b.Integer(ir.Add, sum, b.Integer(ir.ShiftLeft, b.Convert(total, x.Type), ir.UintConst(shift)))
	}
	return sum
}

// wideExtreme finds the least or greatest high word, and then the low word among the lanes that have it.
func (c *compiler) wideExtreme(forHigh, forLow ir.Op, x *ir.Value) *ir.Value {
	b, neutral := c.b, ir.UintConst(0)
	if forLow == ir.SubgroupUMin {
		neutral = ir.Const(ir.Uint, 1<<32-1)
	}
	low, high := b.Halves(x)
	best := c.combineLanes(reduce, forHigh, high)
	return b.Join(x.Type, c.combineLanes(reduce, forLow, b.Select(b.Compare(ir.Equal, high, best), low, neutral)), best)
}

func exchange(op ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		if c.usable(call.result).plain == nil {
			c.fail("lanes can exchange numbers, and arrays and structs of them; %v holds more", call.result)
		}
		lane := c.plainArgs(call.args[2:])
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
				return c.acrossLanes(op, x.Type, append([]*ir.Value{x}, lane...)...)
			}
			parts := c.b.Explode(x)
			for i, part := range parts {
				parts[i] = move(part)
			}
			return c.b.Construct(x.Type, parts...)
		}
		return plainValue(call.result, move(c.plainOf(call.args[1])))
	}
}

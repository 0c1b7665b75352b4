package gocompiler

import (
	"maps"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// SPIR-V's ways of combining across lanes.
const reduce, inclusiveScan, exclusiveScan = 0, 1, 2

// addGroupIntrinsics adds the ways in which threads work together.
func addGroupIntrinsics(to map[string]intrinsic) {
	maps.Copy(to, map[string]intrinsic{
		"AtomicLoad": atomic(ir.AtomicLoad, ir.AtomicLoad), "AtomicSwap": atomic(ir.AtomicSwap, ir.AtomicSwap),
		"AtomicCompareAndSwap": atomic(ir.AtomicCompareSwap, ir.AtomicCompareSwap), "AtomicAdd": atomic(ir.AtomicAdd, ir.AtomicAdd),
		"AtomicMin": atomic(ir.AtomicSMin, ir.AtomicUMin), "AtomicMax": atomic(ir.AtomicSMax, ir.AtomicUMax),
		"AtomicAnd": atomic(ir.AtomicAnd, ir.AtomicAnd), "AtomicOr": atomic(ir.AtomicOr, ir.AtomicOr), "AtomicXor": atomic(ir.AtomicXor, ir.AtomicXor),
	})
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

func (c *compiler) sharedVariable(call call) value {
	s := c.usable(call.result.elem())
	if s.plain == nil {
		c.fail("workgroup memory holds numbers, and arrays and structs of them; %v holds more", s)
	}
	key := s.identity()
	if c.shared[key] == nil {
		c.shared[key] = &home{variable: c.b.Global(ir.Variable{Name: s.String(), Type: s.plain, Class: ir.Shared, Zeroed: true})}
		c.lines["shared"] = c.program.Line(c.userPos())
	}
	return value{targets: storedAt(s, c.shared[key]).targets}
}

// privateForms are the atomics on memory that no other thread sees.
var privateForms = map[ir.Op]ir.Op{
	ir.AtomicAdd: ir.Add, ir.AtomicAnd: ir.BitAnd, ir.AtomicOr: ir.BitOr, ir.AtomicXor: ir.BitXor,
	ir.AtomicSMin: ir.SMin, ir.AtomicUMin: ir.UMin, ir.AtomicSMax: ir.SMax, ir.AtomicUMax: ir.UMax,
}

func atomic(signed, unsigned ir.Op) intrinsic {
	return func(c *compiler, call call) value {
		b, op, operands := c.b, unsigned, c.plainArgs(call.args[1:])
		if call.result.signed() {
			op = signed
		}
		if op == ir.AtomicCompareSwap {
			operands[0], operands[1] = operands[1], operands[0] // SPIR-V takes the new value first
		}
		return plainValue(call.result, c.whichever(c.dereference(call.args[0]).targets, call.result.plain, func(t target) *ir.Value {
			if p := t.pointer(); p.Class == ir.Buffer || p.Class == ir.Shared {
				return b.Atomic(op, p, operands...)
			}
			old := b.Load(t.pointer())
			switch op {
			case ir.AtomicLoad:
			case ir.AtomicSwap:
				c.write(t, plainValue(call.result, operands[0]), false)
			case ir.AtomicCompareSwap:
				c.write(t, plainValue(call.result, b.Select(b.Compare(ir.Equal, old, operands[1]), operands[0], old)), false)
			default:
				c.write(t, plainValue(call.result, b.Integer(privateForms[op], old, operands[0])), false)
			}
			return old
		}))
	}
}

func laneCount(which ir.BuiltIn, most uint64) intrinsic {
	return func(c *compiler, _ call) value {
		return intValue(c.b.Convert(c.builtIn(which, ir.Uint).AtMost(most), ir.Int))
	}
}

// acrossLanes is kept even if its result is not used, so that whole workgroups run on a GPU just when they do on the CPU.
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
		x := c.plainOf(call.args[1])
		op := map[ir.Kind]ir.Op{ir.Signed: signed, ir.Unsigned: unsigned, ir.Real: floating}[x.Type.Kind]
		if how != reduce || op == floating {
			return plainValue(call.result, c.acrossLanes(op, x.Type, ir.Literal(how), x))
		}
		// In a branch, NVIDIA's driver 580 can reduce integers over the wrong lanes. The last lane of a scan has the same answer.
		last := c.acrossLanes(ir.SubgroupLastVote, ir.Uint, c.acrossLanes(ir.SubgroupBallot, c.b.ArrayOf(ir.Uint, 4), ir.True))
		return plainValue(call.result, c.acrossLanes(ir.SubgroupShuffle, x.Type, c.acrossLanes(op, x.Type, ir.Literal(inclusiveScan), x), last))
	}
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

package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// An atomicFamily is one atomic operation's instruction for each kind of number.
type atomicFamily struct{ signed, unsigned, floating ir.Op }

// integerAtomic is an atomic operation with one instruction for signed and unsigned integers.
func integerAtomic(op ir.Op) intrinsic { return atomicFamily{signed: op, unsigned: op}.compile }

// bitwiseAtomic is an atomic operation that only moves bits, and so has one instruction for all numbers.
func bitwiseAtomic(op ir.Op) intrinsic {
	return atomicFamily{signed: op, unsigned: op, floating: op}.compile
}

func (family atomicFamily) compile(c *compiler, call call) value {
	op := family.unsigned
	operands := c.ssaArgs(call.args[1:])
	if call.result.kind == float {
		op = family.floating
	} else if call.result.signed() {
		op = family.signed
	}
	if op == ir.AtomicCompareSwap {
		operands[0], operands[1] = operands[1], operands[0] // SPIR-V takes the new value first
	}
	targets := c.dereference(call.args[0]).targets
	guarded := make([]target, len(targets))
	for i, t := range targets {
		guarded[i] = t
		if op != ir.AtomicLoad {
			guarded[i].guard = c.writeGuard(t, len(targets))
		}
	}
	old := c.onActiveTarget(guarded, call.result.irType, func(t target) *ir.Value {
		switch {
		case t.storage.view != nil:
			return c.texelAtomic(op, t, operands...)
		case t.storage.isExternallyVisible():
			return c.memoryAtomic(op, t.pointer(), operands)
		}
		return c.privateAtomic(op, t, call.result, operands)
	})
	return ssaValue(call.result, old)
}

// memoryAtomic is an atomic on a buffer or workgroup memory. A float atomic that the device lacks is emulated
// with integer atomics, so the variable must be declared as packed words, which takes another compilation.
func (c *compiler) memoryAtomic(op ir.Op, p ir.Pointer, operands []*ir.Value) *ir.Value {
	t := p.Pointee()
	if t.IsWide() && c.target.NoInt64 {
		c.fail("this device has no 64-bit atomics; use an int32 or a uint32")
	}
	if p.IsArray() && (t.IsWide() || c.b.IsRounded(p)) {
		c.fail("an array's numbers have atomics only if they are stored in 32 bits; remove the field's tag, or give it a buffer of its own")
	}
	if t.IsWide() && p.IsPacked() {
		c.fail("a 64-bit atomic cannot share a buffer with 8- or 16-bit numbers, or with floats that have atomics; give it a buffer of its own")
	}
	isNative := t != ir.Float || op == ir.AtomicFAdd && c.target.AtomicFloatAdd || c.target.Unchecked
	if !isNative && !p.IsPacked() && !p.IsArray() {
		c.packed[p.Name] = true
		c.needsRecompile = true
	}
	return c.b.Atomic(op, p, operands...)
}

// nonAtomicOps holds the ordinary instruction for each integer atomic.
var nonAtomicOps = map[ir.Op]ir.Op{
	ir.AtomicAdd:  ir.Add,
	ir.AtomicAnd:  ir.BitAnd,
	ir.AtomicOr:   ir.BitOr,
	ir.AtomicXor:  ir.BitXor,
	ir.AtomicSMin: ir.SMin,
	ir.AtomicUMin: ir.UMin,
	ir.AtomicSMax: ir.SMax,
	ir.AtomicUMax: ir.UMax,
}

// privateAtomic is an atomic on memory that no other thread sees: an ordinary load, operation and store.
func (c *compiler) privateAtomic(op ir.Op, t target, s *shaderType, operands []*ir.Value) (old *ir.Value) {
	b := c.b
	old = b.Load(t.pointer())
	var next *ir.Value
	switch op {
	case ir.AtomicLoad:
		return old
	case ir.AtomicSwap:
		next = operands[0]
	case ir.AtomicCompareSwap:
		next = b.Select(b.Compare(ir.Equal, old, operands[1]), operands[0], old)
	case ir.AtomicFAdd:
		next = b.Op(ir.FAdd, ir.Float, old, operands[0])
	case ir.AtomicFMin, ir.AtomicFMax:
		isNaN := b.Op(ir.IsNaN, ir.Bool, operands[0])
		next = b.Select(isNaN, old, c.floatMinMax(op == ir.AtomicFMax, old, operands[0]))
	default:
		next = b.Integer(nonAtomicOps[op], old, operands[0])
	}
	c.write(t, ssaValue(s, next), false)
	return old
}

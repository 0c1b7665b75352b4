package ir

import (
	"math/bits"
	"slices"
)

// These methods fold constants and simplify as they build. They also give each integer an upper bound,
// from which comparisons, and so bounds checks, can fold too.

// Not returns the opposite of a bool.
func (b *Builder) Not(x *Value) *Value {
	if x.op == opNot {
		return x.args[0]
	}
	if x.IsConstant() {
		return BoolConst(x.IsFalse())
	}
	return b.Op(opNot, Bool, x)
}

// And returns whether both bools hold.
func (b *Builder) And(x, y *Value) *Value {
	switch {
	case x.IsTrue() || y.IsFalse() || x == y:
		return y
	case y.IsTrue() || x.IsFalse():
		return x
	}
	return b.Op(opAnd, Bool, x, y)
}

// Or returns whether either bool holds.
func (b *Builder) Or(x, y *Value) *Value {
	switch {
	case x.IsFalse() || y.IsTrue():
		return y
	case y.IsFalse() || x.IsTrue():
		return x
	}
	return b.Op(opOr, Bool, x, y)
}

// Select returns x where the condition holds, and otherwise y.
func (b *Builder) Select(condition, x, y *Value) *Value {
	switch {
	case condition.IsTrue() || x == y:
		return x
	case condition.IsFalse():
		return y
	}
	return b.Op(opSelect, x.Type, condition, x, y).WithUpperBound(max(x.upperBound, y.upperBound))
}

func (v *Value) signed() int64 {
	unusedBits := 64 - 8*v.Type.Size
	return int64(v.bits<<unusedBits) >> unusedBits
}

// Compare returns Equal, ULess or SLess of two integers.
func (b *Builder) Compare(op Op, x, y *Value) *Value {
	if op == SLess && x.NonNegative() && y.NonNegative() {
		op = ULess
	}
	if x.IsConstant() && y.IsConstant() {
		return BoolConst(operateOnIntegers(op, x, y) != 0)
	}
	switch {
	case op == Equal && y.Is(0) && x.isAtLeastOne():
		return False
	case y.IsConstant() && x.upperBound < y.bits && op != SLess:
		return BoolConst(op == ULess)
	case op == ULess && (y.Is(0) || x.IsConstant() && x.bits >= y.upperBound):
		return False
	case op == ULess && b.assumptions.impliesLess(x, y):
		return True
	case op == ULess && x.isClampedBelow(y):
		return b.Op(ULess, Bool, Zero(y.Type), y)
	}
	return b.Op(op, Bool, x, y)
}

// stripConversions looks through the integer conversions that preserve a length's value.
func (v *Value) stripConversions() *Value {
	for v.op == opWiden || v.op == opSaturate ||
		v.op == opTruncate && v.args[0].upperBound <= Uint.mask() ||
		v.op == Bitcast && v.args[0].Type.isInteger() {
		v = v.args[0]
	}
	return v
}

// isAtLeastOne reports max(x, 1) and its like, which is how source rules out a division by zero.
func (v *Value) isAtLeastOne() bool {
	return (v.op == UMax || v.op == SMax) && slices.ContainsFunc(v.args, func(least *Value) bool { return least.IsConstant() && least.signed() > 0 })
}

// isClampedBelow reports an unsigned min(i, length-1), which is below any length but zero.
func (v *Value) isClampedBelow(length *Value) bool {
	v = v.stripConversions()
	return v.op == UMin && length.NonNegative() && slices.ContainsFunc(v.args, func(last *Value) bool {
		last = last.stripConversions()
		return last.op == Sub && last.args[0].stripConversions() == length.stripConversions() && last.args[1].Is(1)
	})
}

// integerOps holds each operation's result for constants, and a bound on it from its operands' bounds.
// Division by zero and shifts past the width are for the caller to rule out.
var integerOps = map[Op]struct{ fold, bound func(x, y *Value) uint64 }{
	Add: {
		fold:  func(x, y *Value) uint64 { return x.bits + y.bits },
		bound: func(x, y *Value) uint64 { sum, carry := bits.Add64(x.upperBound, y.upperBound, 0); return sum | -carry },
	},
	Sub: {fold: func(x, y *Value) uint64 { return x.bits - y.bits }},
	Mul: {
		fold:  func(x, y *Value) uint64 { return x.bits * y.bits },
		bound: func(x, y *Value) uint64 { return saturatedProduct(x.upperBound, y.upperBound) },
	},
	UDiv: {
		fold:  func(x, y *Value) uint64 { return x.bits / y.bits },
		bound: func(x, y *Value) uint64 { return x.upperBound / max(y.bits, 1) },
	},
	SDiv: {fold: func(x, y *Value) uint64 { return uint64(x.signed() / y.signed()) }},
	SRem: {fold: func(x, y *Value) uint64 { return uint64(x.signed() % y.signed()) }},
	UMod: {
		fold:  func(x, y *Value) uint64 { return x.bits % y.bits },
		bound: func(x, y *Value) uint64 { return min(x.upperBound, y.upperBound-1) },
	},
	BitAnd: {
		fold:  func(x, y *Value) uint64 { return x.bits & y.bits },
		bound: func(x, y *Value) uint64 { return min(x.upperBound, y.upperBound) },
	},
	BitOr:  {fold: func(x, y *Value) uint64 { return x.bits | y.bits }, bound: allBitsOf},
	BitXor: {fold: func(x, y *Value) uint64 { return x.bits ^ y.bits }, bound: allBitsOf},
	ShiftLeft: {
		fold:  func(x, y *Value) uint64 { return x.bits << y.bits },
		bound: func(x, y *Value) uint64 { return saturatedProduct(x.upperBound, 1<<min(y.upperBound, 63)) },
	},
	ShiftRight: {
		fold:  func(x, y *Value) uint64 { return x.bits >> y.bits },
		bound: func(x, y *Value) uint64 { return x.upperBound >> y.bits },
	},
	ShiftRightSigned: {fold: func(x, y *Value) uint64 { return uint64(x.signed() >> y.bits) }},
	UMin: {
		fold:  func(x, y *Value) uint64 { return min(x.bits, y.bits) },
		bound: func(x, y *Value) uint64 { return min(x.upperBound, y.upperBound) },
	},
	UMax: {
		fold:  func(x, y *Value) uint64 { return max(x.bits, y.bits) },
		bound: func(x, y *Value) uint64 { return max(x.upperBound, y.upperBound) },
	},
	SMin: {fold: func(x, y *Value) uint64 { return uint64(min(x.signed(), y.signed())) }},
	SMax: {
		fold: func(x, y *Value) uint64 { return uint64(max(x.signed(), y.signed())) },
		bound: func(x, y *Value) uint64 {
			if x.NonNegative() || y.NonNegative() {
				return x.Type.mask() >> 1
			}
			return x.Type.mask()
		},
	},
}

func saturatedProduct(x, y uint64) uint64 {
	high, low := bits.Mul64(x, y)
	return low | -min(high, 1)
}

func allBitsOf(x, y *Value) uint64 { return 1<<bits.Len64(x.upperBound|y.upperBound) - 1 }

// unsignedForms agree with the signed ones on operands that are not negative, and have better bounds.
var unsignedForms = map[Op]Op{ShiftRightSigned: ShiftRight, SMin: UMin, SMax: UMax}

// Integer returns the result of an operation on two integers, in the type of the first.
func (b *Builder) Integer(op Op, x, y *Value) *Value {
	if plain, has := unsignedForms[op]; has && x.NonNegative() && y.NonNegative() {
		op = plain
	}
	rule := integerOps[op]
	switch {
	case x.IsConstant() && y.IsConstant():
		return Const(x.Type, rule.fold(x, y))
	case y.Is(0) && (op == Add || op == Sub):
		return x
	case x.Is(0) && op == Add:
		return y
	}
	result := b.Op(op, x.Type, x, y)
	if rule.bound != nil {
		result.WithUpperBound(rule.bound(x, y))
	}
	return result
}

// Convert returns an integer as another integer type, extended by its own sign.
func (b *Builder) Convert(x *Value, to *Type) *Value {
	signExtends := x.Type.Kind == Signed && to.Size > x.Type.Size && !x.NonNegative()
	switch {
	case x.Type == to:
		return x
	case x.IsConstant() && signExtends:
		return Const(to, uint64(x.signed()))
	case x.IsConstant():
		return Const(to, x.bits)
	case x.op == opWiden:
		return b.Convert(x.args[0], to).WithUpperBound(x.upperBound)
	case x.Type.Size == to.Size:
		return b.Op(Bitcast, to, x).WithUpperBound(x.upperBound)
	case x.Type.Size > to.Size:
		return b.Convert(b.Op(opTruncate, Uint, x).WithUpperBound(x.upperBound), to)
	case signExtends:
		return b.Op(opWiden, to, x)
	}
	return b.Op(opWiden, to, x).WithUpperBound(x.upperBound)
}

// Saturate returns an integer as an Int. One that does not fit becomes negative, and so stays out of every range of indices.
func (b *Builder) Saturate(x *Value) *Value {
	switch {
	case !x.Type.IsWide() || x.upperBound <= Uint.mask() || x.op == opWiden:
		return b.Convert(x, Int)
	case x.IsConstant():
		return IntConst(-1)
	}
	return b.Convert(b.Op(opSaturate, Uint, x), Int)
}

// Halves returns the low and high words of a 64-bit number.
func (b *Builder) Halves(x *Value) (low, high *Value) {
	if x.IsConstant() {
		return Const(Uint, x.bits), Const(Uint, x.bits>>32)
	}
	pair := b.Op(Bitcast, b.ArrayOf(Uint, 2), x)
	return b.Extract(pair, 0), b.Extract(pair, 1)
}

// Join is the reverse of Halves.
func (b *Builder) Join(t *Type, low, high *Value) *Value {
	return b.Op(Bitcast, t, b.Construct(b.ArrayOf(Uint, 2), low, high))
}

// Unsaturated returns what Saturate was given, if it made the value.
func (v *Value) Unsaturated() *Value {
	if v.op == Bitcast && v.args[0].op == opSaturate {
		return v.args[0].args[0]
	}
	return v
}

package ir

import (
	"go/token"
	"math"
	"slices"
)

// A Value is a constant, or an instruction and its result if it has one.
type Value struct {
	Type *Type

	op         Op
	args       []*Value
	bits       uint64 // of a scalar constant
	upperBound uint64 // of an integer's bits, read as unsigned

	at      Pointer   // of an access to memory
	control *control  // of a statement that holds others, a jump or a call
	spill   *Variable // a copy in memory, for dynamic indexing
	// equivalent is, for a bool that is loaded from a variable, the expression that it equals. Only analyses read it.
	equivalent *Value
	// origin is where the source has a barrier or a double.
	origin  token.Pos
	serial  int32 // dense within the module, to index side tables
	live    bool
	unfused bool
	// isCheckedIndex marks a select from CheckedIndex.
	isCheckedIndex bool
}

// smallInts and smallLiterals are most of the constants that a module has. Nothing changes them.
var (
	smallInts     = smallConstants(Int, opConstant)
	smallLiterals = smallConstants(nil, opLiteral)
)

func smallConstants(t *Type, op Op) (values [17]Value) {
	for i := range values {
		values[i] = Value{Type: t, op: op, bits: uint64(i), upperBound: uint64(i)}
	}
	return values
}

// Const returns an integer, bool or float with the given bits.
func Const(t *Type, bits uint64) *Value {
	bits &= t.mask()
	if t == Int && bits < uint64(len(smallInts)) {
		return &smallInts[bits]
	}
	return &Value{Type: t, op: opConstant, bits: bits, upperBound: bits}
}

// IntConst returns a 32-bit signed integer.
func IntConst(n int) *Value { return Const(Int, uint64(n)) }

// UintConst returns a 32-bit unsigned integer.
func UintConst(n int) *Value { return Const(Uint, uint64(n)) }

// FloatConst returns a float.
func FloatConst(x float32) *Value { return Const(Float, uint64(math.Float32bits(x))) }

// RealConst returns the Float or Double nearest to x.
func RealConst(t *Type, x float64) *Value {
	if t == Float {
		return FloatConst(float32(x))
	}
	return Const(Double, math.Float64bits(x))
}

// The two bools.
var (
	True  = Const(Bool, 1)
	False = Const(Bool, 0)
)

// BoolConst returns True or False.
func BoolConst(b bool) *Value {
	if b {
		return True
	}
	return False
}

// Zero returns a type's zero value.
func Zero(t *Type) *Value {
	if t.IsScalar() {
		return Const(t, 0)
	}
	return &Value{Type: t, op: opConstantNull}
}

// One returns 1 as a number, or true.
func One(t *Type) *Value {
	if t.Kind == Real {
		return RealConst(t, 1)
	}
	return Const(t, 1)
}

// Literal returns an operand that SPIR-V takes as a plain word.
func Literal(word uint32) *Value {
	if int(word) < len(smallLiterals) {
		return &smallLiterals[word]
	}
	return &Value{op: opLiteral, bits: uint64(word)}
}

// Member returns the step of a path that leads to a struct's member.
func Member(i int) *Value { return &Value{Type: Int, op: opMember, bits: uint64(i)} }

// IsMember tells a Member from an index.
func (v *Value) IsMember() bool { return v.op == opMember }

// IsConstant reports that the value is known now, and so can be used in any function.
func (v *Value) IsConstant() bool {
	return v.op == opConstant || v.op == opConstantComposite || v.op == opConstantNull || v.op == opLiteral || v.op == opMember
}

// Known returns the bits of a scalar constant.
func (v *Value) Known() (bits uint64, known bool) {
	return v.bits, v.op == opConstant || v.op == opMember
}

// Is reports that the value is the scalar constant with these bits.
func (v *Value) Is(bits uint64) bool { return v.op == opConstant && v.bits == bits }

// IsTrue reports the constant true.
func (v *Value) IsTrue() bool { return v.Is(1) }

// IsFalse reports the constant false.
func (v *Value) IsFalse() bool { return v.Is(0) }

// UpperBound returns a bound on an integer's bits, read as unsigned.
func (v *Value) UpperBound() uint64 { return v.upperBound }

// WithUpperBound records such a bound, which lets checks on the value be folded.
func (v *Value) WithUpperBound(bound uint64) *Value {
	if !v.IsConstant() {
		v.upperBound = min(v.upperBound, bound)
	}
	return v
}

// Below returns an integer that is known to be less than a limit from here on, though it was not where it was made.
func (b *Builder) Below(x *Value, limit uint64) *Value {
	return b.Op(opCopy, x.Type, x).WithUpperBound(min(x.upperBound, max(limit, 1)-1))
}

// SameAs tells the analyses what a bool that was loaded from a variable equals.
func (v *Value) SameAs(expression *Value) *Value {
	v.equivalent = expression
	return v
}

// NonNegative reports that an integer's top bit is known to be clear.
func (v *Value) NonNegative() bool { return v.upperBound <= v.Type.mask()>>1 }

// Round keeps a product from being fused with the sum that uses it.
func (v *Value) Round() {
	if v.op == FMul {
		v.unfused = true
	}
}

// HoldsProducts reports a vector that was constructed, with a product among its components.
func (v *Value) HoldsProducts() bool {
	return v.op == opConstruct && slices.ContainsFunc(v.args, func(part *Value) bool { return part.op == FMul })
}

func (v *Value) isZero() bool { return v.op == opConstantNull || v.Is(0) }

// markLive marks the value and its operands, transitively, as live. Nothing else is emitted, which is all the
// dead-code elimination there is.
func (v *Value) markLive() {
	for work := []*Value{v}; len(work) > 0; {
		next := work[len(work)-1]
		work = work[:len(work)-1]
		if next.live || next.IsConstant() {
			continue
		}
		next.live = true
		work = append(append(work, next.args...), next.at.Path...)
		if next.op == opCall && next.control.callee == nil {
			next.control.callee = next.control.build()
		}
		if variable := next.at.Variable; variable != nil {
			variable.noteAccess(next)
			if variable.fixedValue != nil {
				work = append(work, variable.fixedValue)
			}
			if variable.Read {
				work = append(work, variable.deadStores...)
				variable.deadStores = nil
			}
		}
	}
}

// Op returns the result of an operation that has no other effect.
func (b *Builder) Op(op Op, t *Type, args ...*Value) *Value {
	return b.add(&Value{Type: t, op: op, args: args})
}

// Do adds an operation that has an effect. It has a result unless t is nil.
func (b *Builder) Do(op Op, t *Type, args ...*Value) *Value {
	return b.addEffect(&Value{Type: t, op: op, args: args})
}

// Construct returns a vector, array or struct of its parts.
func (b *Builder) Construct(t *Type, parts ...*Value) *Value {
	switch {
	case !slices.ContainsFunc(parts, func(v *Value) bool { return !v.isZero() }):
		return Zero(t)
	case !slices.ContainsFunc(parts, func(v *Value) bool { return !v.IsConstant() }):
		return &Value{Type: t, op: opConstantComposite, args: parts}
	}
	return b.Op(opConstruct, t, parts...)
}

// Splat returns a vector or array with x in every element, or x if t is its type.
func (b *Builder) Splat(t *Type, x *Value) *Value {
	if x.Type == t {
		return x
	}
	return b.Construct(t, slices.Repeat([]*Value{x}, t.Len)...)
}

// Extract returns a part of a vector, matrix, array or struct.
func (b *Builder) Extract(v *Value, i int) *Value {
	switch v.op {
	case opConstantNull:
		return Zero(v.Type.Part(i))
	case opConstruct, opConstantComposite:
		return v.args[i]
	case FMul: // as a product of its own, which a sum can then fuse
		return b.Op(FMul, v.Type.Elem, b.Extract(v.args[0], i), b.Extract(v.args[1], i))
	}
	return b.Op(opExtract, v.Type.Part(i), v, Literal(uint32(i)))
}

// Explode returns all of a value's parts, or a scalar alone.
func (b *Builder) Explode(v *Value) []*Value {
	if v.Type.IsScalar() {
		return []*Value{v}
	}
	parts := make([]*Value, v.Type.Parts())
	for i := range parts {
		parts[i] = b.Extract(v, i)
	}
	return parts
}

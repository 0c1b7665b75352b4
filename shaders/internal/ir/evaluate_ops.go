package ir

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

func boolValue(holds bool) runtimeValue { return runtimeValue{bits: uint64(boolWord(holds))} }

func (d runtimeValue) float(t *Type) float64 {
	if t == Double {
		return math.Float64frombits(d.bits)
	}
	return float64(math.Float32frombits(uint32(d.bits)))
}

func (d runtimeValue) vector() (v mgl32.Vec4) {
	for i, part := range d.parts {
		v[i] = float32(part.float(Float))
	}
	return v
}

func floatValue(t *Type, x float64) runtimeValue { return runtimeValue{bits: RealConst(t, x).bits} }

func vectorValue(components []float32) (d runtimeValue) {
	for _, x := range components {
		d.parts = append(d.parts, floatValue(Float, float64(x)))
	}
	return d
}

// operate returns the result of an operation without effects.
func operate(v *Value, args []runtimeValue) runtimeValue {
	switch v.op {
	case opConstruct:
		return runtimeValue{parts: append([]runtimeValue(nil), args...)}
	case opExtract:
		return args[0].parts[args[1].bits]
	case opSelect:
		return args[2-args[0].bits]
	case opNot:
		return boolValue(args[0].bits == 0)
	case opAnd:
		return runtimeValue{bits: args[0].bits & args[1].bits}
	case opOr:
		return runtimeValue{bits: args[0].bits | args[1].bits}
	case LogicalEqual:
		return boolValue(args[0].bits == args[1].bits)
	case Bitcast:
		return bitcast(v.Type, args[0])
	case opHost:
		return callHost(v, args)
	}
	if result, handled := operateOnVectors(v.op, v.Type, args); handled {
		return result
	}
	if v.Type.Kind != Vector {
		return operateOnScalars(v.op, v.Type, v.args[0].Type, args)
	}
	result := zeroValue(v.Type)
	for i := range result.parts {
		components := make([]runtimeValue, len(args))
		for j, arg := range args {
			components[j] = arg.parts[i]
		}
		result.parts[i] = operateOnScalars(v.op, v.Type.Elem, v.args[0].Type.Elem, components)
	}
	return result
}

func bitcast(to *Type, x runtimeValue) runtimeValue {
	switch {
	case to.IsScalar() && x.parts != nil:
		return runtimeValue{bits: x.parts[0].bits | x.parts[1].bits<<32}
	case !to.IsScalar() && x.parts == nil:
		return runtimeValue{parts: []runtimeValue{{bits: x.bits & Uint.mask()}, {bits: x.bits >> 32}}}
	}
	return x
}

func callHost(v *Value, args []runtimeValue) (result runtimeValue) {
	operands := make([]uint64, len(args))
	for i, arg := range args {
		operands[i] = arg.bits
	}
	for _, word := range v.control.host(operands) {
		result.parts = append(result.parts, runtimeValue{bits: word})
	}
	if v.Type.IsScalar() {
		return result.parts[0]
	}
	return result
}

// operateOnVectors is for the operations that do not go component by component.
func operateOnVectors(op Op, t *Type, args []runtimeValue) (result runtimeValue, handled bool) {
	switch op {
	case Length:
		return floatValue(Float, float64(args[0].vector().Len())), true
	case Normalize:
		return vectorValue(new(args[0].vector().Normalize())[:t.Len]), true
	case Cross:
		return vectorValue(new(args[0].vector().Vec3().Cross(args[1].vector().Vec3()))[:]), true
	case PackUnorm:
		return runtimeValue{bits: uint64(sl.PackBytes(args[0].vector()))}, true
	case PackHalf:
		return runtimeValue{bits: uint64(sl.PackHalves(args[0].vector().Vec2()))}, true
	case UnpackUnorm:
		return vectorValue(new(sl.UnpackBytes(uint32(args[0].bits)))[:]), true
	case UnpackHalf:
		return vectorValue(new(sl.UnpackHalves(uint32(args[0].bits)))[:]), true
	case MulExtended:
		return bitcast(t, runtimeValue{bits: args[0].bits * args[1].bits}), true
	}
	return runtimeValue{}, false
}

func operateOnScalars(op Op, t, operand *Type, args []runtimeValue) runtimeValue {
	if operand.Kind == Real {
		var x [3]float64
		for i, arg := range args {
			x[i] = arg.float(operand)
		}
		return operateOnFloats(op, t, x[0], x[1], x[2])
	}
	x := Value{Type: operand, bits: args[0].bits}
	y := Value{Type: operand, bits: args[len(args)-1].bits}
	switch {
	case op == SignedToFloat && t == Float: // directly, so as to round once
		return floatValue(t, float64(float32(x.signed())))
	case op == SignedToFloat:
		return floatValue(t, float64(x.signed()))
	case op == UnsignedToFloat && t == Float:
		return floatValue(t, float64(float32(x.bits)))
	case op == UnsignedToFloat:
		return floatValue(t, float64(x.bits))
	}
	return runtimeValue{bits: operateOnIntegers(op, &x, &y) & t.mask()}
}

func operateOnIntegers(op Op, x, y *Value) uint64 {
	switch op {
	case Equal:
		return boolValue(x.bits == y.bits).bits
	case ULess:
		return boolValue(x.bits < y.bits).bits
	case SLess:
		return boolValue(x.signed() < y.signed()).bits
	case opWiden:
		if x.Type == Int {
			return uint64(x.signed())
		}
		return x.bits
	case opTruncate, opCopy:
		return x.bits
	case opSaturate:
		return min(x.bits, Uint.mask())
	case BitCount:
		return uint64(bits.OnesCount64(x.bits))
	case BitReverse:
		return uint64(bits.Reverse32(uint32(x.bits)))
	case FindUMsb:
		return uint64(bits.Len64(x.bits) - 1)
	case FindILsb:
		return uint64(bits.Len64(x.bits&-x.bits) - 1)
	}
	return integerOps[op].fold(x, y)
}

var floatFunctions = map[Op]func(float64) float64{
	RoundEven:   math.RoundToEven,
	Trunc:       math.Trunc,
	FAbs:        math.Abs,
	Floor:       math.Floor,
	Ceil:        math.Ceil,
	Sqrt:        math.Sqrt,
	Sin:         math.Sin,
	Cos:         math.Cos,
	Tan:         math.Tan,
	Asin:        math.Asin,
	Acos:        math.Acos,
	Atan:        math.Atan,
	Exp:         math.Exp,
	Exp2:        math.Exp2,
	Log:         math.Log,
	Log2:        math.Log2,
	FConvert:    func(x float64) float64 { return x },
	FNegate:     func(x float64) float64 { return -x },
	InverseSqrt: func(x float64) float64 { return 1 / math.Sqrt(x) },
	FSign:       func(x float64) float64 { return float64(sl.Sign(float32(x))) },
	Fract:       func(x float64) float64 { return float64(sl.Fract(float32(x))) },
}

var floatOperators = map[Op]func(x, y, z float64) float64{
	FAdd:   func(x, y, _ float64) float64 { return x + y },
	FSub:   func(x, y, _ float64) float64 { return x - y },
	FMul:   func(x, y, _ float64) float64 { return x * y },
	FDiv:   func(x, y, _ float64) float64 { return x / y },
	FMin:   func(x, y, _ float64) float64 { return min(x, y) },
	FMax:   func(x, y, _ float64) float64 { return max(x, y) },
	Pow:    func(x, y, _ float64) float64 { return math.Pow(x, y) },
	Atan2:  func(x, y, _ float64) float64 { return math.Atan2(x, y) },
	Step:   func(x, y, _ float64) float64 { return float64(sl.Step(float32(x), float32(y))) },
	FMix:   func(x, y, z float64) float64 { return float64(sl.Mix(float32(x), float32(y), float32(z))) },
	FClamp: func(x, y, z float64) float64 { return min(max(x, y), z) },
	Fma:    math.FMA,
}

func operateOnFloats(op Op, t *Type, x, y, z float64) runtimeValue {
	switch {
	case op == FEqual:
		return boolValue(x == y)
	case op == FLess:
		return boolValue(x < y)
	case op == FLessOrEqual:
		return boolValue(x <= y)
	case op == IsNaN:
		return boolValue(math.IsNaN(x))
	case op == IsInf:
		return boolValue(math.IsInf(x, 0))
	case op == FloatToSigned:
		return runtimeValue{bits: uint64(int64(x)) & t.mask()}
	case op == FloatToUnsigned:
		return runtimeValue{bits: uint64(x) & t.mask()}
	case floatFunctions[op] != nil:
		return floatValue(t, floatFunctions[op](x))
	case floatOperators[op] != nil:
		return floatValue(t, floatOperators[op](x, y, z))
	}
	panic(fmt.Sprintf("operation %d cannot be evaluated", op))
}

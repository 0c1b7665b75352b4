package ir

import (
	"math"
	"math/bits"
)

// An interval bounds an integer's bits, read as signed whatever its type.
type interval struct{ low, high int64 }

var (
	anyWide    = interval{math.MinInt64, math.MaxInt64}
	signed32   = interval{math.MinInt32, math.MaxInt32}
	unsigned32 = interval{0, math.MaxUint32}
)

func (x interval) within(y interval) bool   { return x.low >= y.low && x.high <= y.high }
func (x interval) hull(y interval) interval { return interval{min(x.low, y.low), max(x.high, y.high)} }

// intersect returns x if the two are apart, which happens only in code that does not run.
func (x interval) intersect(y interval) interval {
	if both := (interval{max(x.low, y.low), min(x.high, y.high)}); both.low <= both.high {
		return both
	}
	return x
}

func (x interval) magnitude() int64 { return max(x.high, -max(x.low, -math.MaxInt64)) }

// forms returns those that can hold every value of the interval.
func (x interval) forms() (f form) {
	if x.within(signed32) {
		f |= narrowSigned
	}
	if x.within(unsigned32) {
		f |= narrowUnsigned
	}
	return f
}

// corners is for an operation whose extremes lie at those of its operands. If one may overflow, the result can be anything.
func corners(x, y interval, op func(a, b int64) (result int64, fits bool)) interval {
	all := interval{math.MaxInt64, math.MinInt64}
	for _, a := range [...]int64{x.low, x.high} {
		for _, b := range [...]int64{y.low, y.high} {
			n, fits := op(a, b)
			if !fits {
				return anyWide
			}
			all = all.hull(interval{n, n})
		}
	}
	return all
}

func checkedAdd(a, b int64) (int64, bool) { return a + b, a+b > a == (b > 0) }
func checkedSub(a, b int64) (int64, bool) { return a - b, a-b < a == (b > 0) }
func checkedMul(a, b int64) (int64, bool) {
	return a * b, a == 0 || a*b/a == b && (a != -1 || b != math.MinInt64)
}
func checkedDiv(a, b int64) (int64, bool) { return a / b, a != math.MinInt64 }
func checkedShl(a, b int64) (int64, bool) { return a << b, a<<b>>b == a }
func checkedShr(a, b int64) (int64, bool) { return a >> b, true }

// arithmetic bounds the result of an operation on two integers, before it is cut down to its type.
func arithmetic(op Op, x, y interval) interval {
	switch op {
	case Add:
		return corners(x, y, checkedAdd)
	case Sub:
		return corners(x, y, checkedSub)
	case Mul:
		return corners(x, y, checkedMul)
	case SMin:
		return interval{min(x.low, y.low), min(x.high, y.high)}
	case SMax:
		return interval{max(x.low, y.low), max(x.high, y.high)}
	case SDiv, SRem:
		return division(op, x, y)
	case ShiftLeft:
		return corners(x, interval{0, 63}.intersect(y), checkedShl)
	case ShiftRightSigned:
		return corners(x, interval{0, 63}.intersect(y), checkedShr)
	case BitAnd, BitOr, BitXor:
		return bitwise(op, x, y)
	}
	return unsignedArithmetic(op, x, y)
}

// signedForms agree with the unsigned ones on operands that are not negative.
var signedForms = map[Op]Op{UDiv: SDiv, UMod: SRem, UMin: SMin, UMax: SMax, ShiftRight: ShiftRightSigned, ULess: SLess}

// unsignedArithmetic allows for a negative operand standing for a huge one.
func unsignedArithmetic(op Op, x, y interval) interval {
	signed, isUnsigned := signedForms[op]
	switch {
	case isUnsigned && x.low >= 0 && y.low >= 0:
		return arithmetic(signed, x, y)
	case (op == UMin || op == UMod) && y.low >= 0:
		return interval{0, y.high}
	case (op == UMin || op == UMod || op == UDiv) && x.low >= 0:
		return interval{0, x.high}
	case op == UMin || op == UMax:
		return x.hull(y)
	}
	return anyWide
}

// division takes it that the divisor is not zero.
func division(op Op, x, y interval) interval {
	switch most := max(y.magnitude(), 1); {
	case x.low == math.MinInt64 && y.low < 0:
		return anyWide
	case op == SRem:
		return interval{max(min(x.low, 0), 1-most), min(max(x.high, 0), most-1)}
	case y.low >= 0:
		return corners(x, interval{max(y.low, 1), most}, checkedDiv)
	}
	return interval{-x.magnitude(), x.magnitude()}
}

func bitwise(op Op, x, y interval) interval {
	// Each operand is a sign and so many bits, and so is the result.
	all := int64(1)<<bits.Len64(uint64(max(x.high, ^x.low, y.high, ^y.low))) - 1
	switch {
	case op == BitAnd && x.low >= 0 && y.low >= 0:
		return interval{0, min(x.high, y.high)}
	case op == BitAnd && x.low >= 0:
		return interval{0, x.high}
	case op == BitAnd && y.low >= 0:
		return interval{0, y.high}
	case x.low >= 0 && y.low >= 0:
		return interval{0, all}
	}
	return interval{^all, all}
}

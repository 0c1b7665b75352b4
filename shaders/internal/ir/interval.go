package ir

import (
	"math"
	"math/bits"
)

// An interval bounds an integer's bits, read as signed whatever its type.
type interval struct{ low, high int64 }

var (
	unbounded  = interval{low: math.MinInt64, high: math.MaxInt64}
	signed32   = interval{low: math.MinInt32, high: math.MaxInt32}
	unsigned32 = interval{low: 0, high: math.MaxUint32}
)

func (x interval) within(y interval) bool { return x.low >= y.low && x.high <= y.high }
func (x interval) hull(y interval) interval {
	return interval{low: min(x.low, y.low), high: max(x.high, y.high)}
}

// intersect returns x if the two are disjoint, which happens only in unreachable code.
func (x interval) intersect(y interval) interval {
	if both := (interval{low: max(x.low, y.low), high: min(x.high, y.high)}); both.low <= both.high {
		return both
	}
	return x
}

func (x interval) magnitude() int64 { return max(x.high, -max(x.low, -math.MaxInt64)) }

// forms returns the narrow forms that can hold every value of the interval.
func (x interval) forms() (f form) {
	if x.within(signed32) {
		f |= narrowSigned
	}
	if x.within(unsigned32) {
		f |= narrowUnsigned
	}
	return f
}

// cornerHull bounds an operation that is monotonic in each operand, by evaluating it at the four corners. If any
// overflows, the result is unbounded.
func cornerHull(x, y interval, op func(a, b int64) (result int64, fits bool)) interval {
	all := interval{low: math.MaxInt64, high: math.MinInt64}
	for _, a := range [...]int64{x.low, x.high} {
		for _, b := range [...]int64{y.low, y.high} {
			n, fits := op(a, b)
			if !fits {
				return unbounded
			}
			all = all.hull(interval{low: n, high: n})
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

// arithmetic is interval arithmetic: it bounds the result of an operation on two integers, before truncation to its
// type.
func arithmetic(op Op, x, y interval) interval {
	switch op {
	case Add:
		return cornerHull(x, y, checkedAdd)
	case Sub:
		return cornerHull(x, y, checkedSub)
	case Mul:
		return cornerHull(x, y, checkedMul)
	case SMin:
		return interval{low: min(x.low, y.low), high: min(x.high, y.high)}
	case SMax:
		return interval{low: max(x.low, y.low), high: max(x.high, y.high)}
	case SDiv, SRem:
		return division(op, x, y)
	case ShiftLeft:
		return cornerHull(x, interval{low: 0, high: 63}.intersect(y), checkedShl)
	case ShiftRightSigned:
		return cornerHull(x, interval{low: 0, high: 63}.intersect(y), checkedShr)
	case BitAnd, BitOr, BitXor:
		return bitwise(op, x, y)
	}
	return unsignedArithmetic(op, x, y)
}

// signedForms agree with the unsigned ones on operands that are not negative.
var signedForms = map[Op]Op{UDiv: SDiv, UMod: SRem, UMin: SMin, UMax: SMax, ShiftRight: ShiftRightSigned, ULess: SLess}

// unsignedArithmetic allows for a negative bound, which is a huge number when read as unsigned.
func unsignedArithmetic(op Op, x, y interval) interval {
	signed, isUnsigned := signedForms[op]
	switch {
	case isUnsigned && x.low >= 0 && y.low >= 0:
		return arithmetic(signed, x, y)
	case (op == UMin || op == UMod) && y.low >= 0:
		return interval{low: 0, high: y.high}
	case (op == UMin || op == UMod || op == UDiv) && x.low >= 0:
		return interval{low: 0, high: x.high}
	case op == UMin || op == UMax:
		return x.hull(y)
	}
	return unbounded
}

// division assumes that the divisor is not zero.
func division(op Op, x, y interval) interval {
	maxDivisor := max(y.magnitude(), 1)
	switch {
	case x.low == math.MinInt64 && y.low < 0:
		return unbounded
	case op == SRem:
		return interval{low: max(min(x.low, 0), 1-maxDivisor), high: min(max(x.high, 0), maxDivisor-1)}
	case y.low >= 0:
		return cornerHull(x, interval{low: max(y.low, 1), high: maxDivisor}, checkedDiv)
	}
	return interval{low: -x.magnitude(), high: x.magnitude()}
}

func bitwise(op Op, x, y interval) interval {
	// The result has no more significant bits than the wider operand.
	all := int64(1)<<bits.Len64(uint64(max(x.high, ^x.low, y.high, ^y.low))) - 1
	switch {
	case op == BitAnd && x.low >= 0 && y.low >= 0:
		return interval{low: 0, high: min(x.high, y.high)}
	case op == BitAnd && x.low >= 0:
		return interval{low: 0, high: x.high}
	case op == BitAnd && y.low >= 0:
		return interval{low: 0, high: y.high}
	case x.low >= 0 && y.low >= 0:
		return interval{low: 0, high: all}
	}
	return interval{low: ^all, high: all}
}

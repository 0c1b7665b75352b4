package ir

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// nearEdges draws integers around the powers of two where 32 and 64 bits overflow.
var nearEdges = rapid.Custom(func(t *rapid.T) int64 {
	edge := rapid.SampledFrom([]int64{0, 32, 1 << 16, 1 << 31, 1 << 32, 1 << 48, math.MinInt64}).Draw(t, "edge")
	return edge*rapid.Int64Range(-1, 1).Draw(t, "sign") + rapid.Int64Range(-3, 3).Draw(t, "offset")
})

func drawInterval(t *rapid.T, from *rapid.Generator[int64]) (bounds interval, inside int64) {
	a, b := from.Draw(t, "a"), from.Draw(t, "b")
	bounds = interval{min(a, b), max(a, b)}
	return bounds, rapid.Int64Range(bounds.low, bounds.high).Draw(t, "inside")
}

// inGo holds each operation as Go does it, on 64 bits.
var inGo = map[Op]func(x, y int64) int64{
	Add:              func(x, y int64) int64 { return x + y },
	Sub:              func(x, y int64) int64 { return x - y },
	Mul:              func(x, y int64) int64 { return x * y },
	SDiv:             func(x, y int64) int64 { return x / y },
	SRem:             func(x, y int64) int64 { return x % y },
	UDiv:             func(x, y int64) int64 { return int64(uint64(x) / uint64(y)) },
	UMod:             func(x, y int64) int64 { return int64(uint64(x) % uint64(y)) },
	SMin:             func(x, y int64) int64 { return min(x, y) },
	SMax:             func(x, y int64) int64 { return max(x, y) },
	UMin:             func(x, y int64) int64 { return int64(min(uint64(x), uint64(y))) },
	UMax:             func(x, y int64) int64 { return int64(max(uint64(x), uint64(y))) },
	BitAnd:           func(x, y int64) int64 { return x & y },
	BitOr:            func(x, y int64) int64 { return x | y },
	BitXor:           func(x, y int64) int64 { return x ^ y },
	ShiftLeft:        func(x, y int64) int64 { return x << y },
	ShiftRight:       func(x, y int64) int64 { return int64(uint64(x) >> y) },
	ShiftRightSigned: func(x, y int64) int64 { return x >> y },
}

// in32Bits does what the emitter has a device do for a narrow form.
func in32Bits(op Op, f form, x, y int64) int64 {
	if other, changes := narrowOps[f][op]; changes {
		op = other
	}
	if op == ShiftRightSigned {
		y = min(y, 31)
	}
	low := integerOps[op].fold(Const(Uint, uint64(x)), Const(Uint, uint64(y)))
	if f == narrowSigned {
		return int64(int32(low))
	}
	return int64(uint32(low))
}

func TestBoundsHoldAndNarrowFormsGiveTheWideAnswer(t *testing.T) {
	for op, wideAnswer := range inGo {
		right := nearEdges
		if op == ShiftLeft || op == ShiftRight || op == ShiftRightSigned {
			right = rapid.Int64Range(0, 63)
		}
		divides := op == SDiv || op == SRem || op == UDiv || op == UMod
		rapid.Check(t, func(t *rapid.T) {
			for range 20 {
				xBounds, x := drawInterval(t, nearEdges)
				yBounds, y := drawInterval(t, right)
				if divides && y == 0 {
					continue
				}
				want, bounds := wideAnswer(x, y), arithmetic(op, xBounds, yBounds)
				if want < bounds.low || want > bounds.high {
					t.Fatalf("operation %d of %d and %d is %d, outside %v", op, x, y, want, bounds)
				}
				allowed := allowedForms(&Value{op: op}, bounds, []interval{xBounds, yBounds})
				for _, f := range []form{narrowSigned, narrowUnsigned} {
					if allowed&f != 0 && in32Bits(op, f, x, y) != want {
						t.Fatalf("operation %d of %d and %d is %d, but %d in form %d", op, x, y, want, in32Bits(op, f, x, y), f)
					}
				}
			}
		})
	}
}

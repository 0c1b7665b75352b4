package ir

import (
	"math"
	"slices"
)

// assume refines the bounds of what a condition compares.
func (a *rangeAnalysis) assume(condition *Value, holds bool) {
	condition.eachImplied(holds, a.assumeComparison)
}

func (a *rangeAnalysis) assumeComparison(test *Value, holds bool) {
	switch op := test.op; {
	case op == Equal && holds:
		a.assumeOrder(SLess, test.args[0], test.args[1], 0)
		a.assumeOrder(SLess, test.args[1], test.args[0], 0)
	case (op == SLess || op == ULess) && holds:
		a.assumeOrder(op, test.args[0], test.args[1], 1)
	case op == SLess || op == ULess:
		a.assumeOrder(op, test.args[1], test.args[0], 0)
	}
}

// assumeOrder refines both operands from x + gap <= y.
func (a *rangeAnalysis) assumeOrder(op Op, x, y *Value, gap int64) {
	lesser := a.boundsOf(x)
	greater := a.boundsOf(y)
	least := int64(math.MinInt64)
	if op == ULess {
		if greater.low < 0 {
			return
		}
		least = 0
	}
	if greater.high > math.MinInt64 {
		a.refineValue(x, lesser.intersect(interval{low: least, high: greater.high - gap}))
	}
	if lesser.low < math.MaxInt64 {
		a.refineValue(y, greater.intersect(interval{low: lesser.low + gap, high: math.MaxInt64}))
	}
}

func (a *rangeAnalysis) refineValue(v *Value, to interval) {
	if v.IsConstant() {
		return
	}
	if f := a.factOf(v); f != nil {
		a.refine(f, to)
	}
	if slices.Contains([]Op{Bitcast, opCopy}, v.op) && v.args[0].Type.isInteger() { // as in uint(i) < n
		a.refineValue(v.args[0], a.boundsOf(v.args[0]).intersect(to))
	}
}

// isFalse reports a test for equality that the bounds rule out, such as that of a divisor with zero.
func (a *rangeAnalysis) isFalse(condition *Value) bool {
	switch condition.op {
	case opOr:
		return a.isFalse(condition.args[0]) && a.isFalse(condition.args[1])
	case Equal:
		x, y := a.boundsOf(condition.args[0]), a.boundsOf(condition.args[1])
		return x.high < y.low || y.high < x.low
	}
	return false
}

package ir

// Bounds-check elimination: code under "if i < len(s)", or after "if i >= len(s) { return }", needs no check of s[i].

// An assumption is an unsigned comparison, lesser < greater, that holds wherever the builder is. They make a list, innermost first.
type assumption struct {
	lesser, greater *Value
	outer           *assumption
}

// with returns the list with what follows from a condition being true or false.
func (known *assumption) with(condition *Value, holds bool) *assumption {
	condition.eachImplied(holds, func(test *Value, holds bool) {
		if test.op == ULess && holds {
			known = &assumption{lesser: test.args[0], greater: test.args[1], outer: known}
		}
	})
	return known
}

// maxAssumptions bounds how far out a look-up goes. Missing one only costs a check.
const maxAssumptions = 32

// impliesLess reports that the assumptions prove the unsigned comparison x < y. It looks through conversions, which
// preserve any number below a length.
func (known *assumption) impliesLess(x, y *Value) bool {
	const maxLength = 1<<31 - 1
	for n := 0; known != nil && n < maxAssumptions; n++ {
		if known.greater.upperBound <= maxLength && sameNumber(known.greater, y) && sameNumber(known.lesser, x) {
			return true
		}
		known = known.outer
	}
	return false
}

func sameNumber(x, y *Value) bool {
	x, y = x.stripConversions(), y.stripConversions()
	switch {
	case x.op == opConstant:
		return y.Is(x.bits)
	case x.op == opLoad && y.op == opLoad:
		return x == y || x.at.Class == Uniform && x.at.Variable == y.at.Variable && x.at.Path == nil && y.at.Path == nil
	}
	return x == y
}

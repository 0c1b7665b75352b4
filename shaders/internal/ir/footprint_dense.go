package ir

import (
	"cmp"
	"slices"
)

// strides holds how much an integer that is affine in a thread's id grows with each of X, Y and Z.
type strides [3]int64

func (s strides) plus(other strides, factor int64) strides {
	for axis := range s {
		s[axis] += factor * other[axis]
	}
	return s
}

// maxAffineDepth ends the search through an expression, whose shared parts it would visit again and again.
const maxAffineDepth = 16

// isDense reports that an index takes every value within its bounds, as y*width + x does over whole rows.
func (a *reachAnalysis) isDense(index *Value) bool {
	s, isAffine := a.stridesOf(index, 0)
	if !isAffine {
		return false
	}
	size := func(axis int) int64 { return max(s[axis], -s[axis]) }
	axes := []int{0, 1, 2}
	slices.SortFunc(axes, func(i, j int) int { return cmp.Compare(size(i), size(j)) })
	covered := int64(1)
	for _, axis := range axes {
		threads := a.query.Threads[axis]
		if threads.Low != threads.High && size(axis) > covered {
			return false
		}
		covered += size(axis) * (threads.High - threads.Low)
	}
	bounds := a.boundsOf(index)
	return covered == bounds.high-bounds.low+1
}

// stridesOf takes only numbers well within 32 bits, so none has wrapped.
func (a *reachAnalysis) stridesOf(v *Value, depth int) (s strides, isAffine bool) {
	bounds := a.boundsOf(v)
	switch {
	case depth > maxAffineDepth || bounds == signed32 || !bounds.within(signed32):
		return s, false
	case bounds.low == bounds.high:
		return s, true
	case v.op == opExtract && v.args[0].op == opLoad && v.args[0].at.BuiltIn == GlobalID:
		s[v.args[1].bits] = 1
		return s, true
	case v.op == Add || v.op == Sub || v.op == Mul:
		return a.stridesOfArithmetic(v, depth)
	case slices.Contains([]Op{opWiden, opTruncate, opSaturate, opCopy, Bitcast}, v.op) && v.args[0].Type.isInteger():
		if a.boundsOf(v.args[0]) == bounds {
			return a.stridesOf(v.args[0], depth+1)
		}
	}
	return s, false
}

func (a *reachAnalysis) stridesOfArithmetic(v *Value, depth int) (s strides, isAffine bool) {
	x, isXAffine := a.stridesOf(v.args[0], depth+1)
	y, isYAffine := a.stridesOf(v.args[1], depth+1)
	left, right := a.boundsOf(v.args[0]), a.boundsOf(v.args[1])
	switch {
	case !isXAffine || !isYAffine:
		return s, false
	case v.op == Add:
		return x.plus(y, 1), true
	case v.op == Sub:
		return x.plus(y, -1), true
	case left.low == left.high:
		return s.plus(y, left.low), true
	}
	return s.plus(x, right.low), right.low == right.high
}

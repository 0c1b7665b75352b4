package arrays

import (
	"math"

	"github.com/scoria/scoria/shaders/sl"
)

const (
	signBit  = 1 << 31
	infinity = 0x7f800000
)

var (
	maxValue = [...]uint32{Unsigned: math.MaxUint32, Signed: math.MaxInt32, Float: infinity}
	minValue = [...]uint32{Signed: signBit, Float: signBit | infinity}
)

func identity() uint32 {
	if op == Min {
		return maxValue[kind]
	}
	if op == Max {
		return minValue[kind]
	}
	return 0
}

func combine(a, b uint32) uint32 {
	if kind == Float {
		return math.Float32bits(apply(math.Float32frombits(a), math.Float32frombits(b)))
	}
	if kind == Signed {
		return uint32(apply(int32(a), int32(b)))
	}
	return apply(a, b)
}

func apply[T sl.Number](a, b T) T {
	if op == Min {
		return min(a, b)
	}
	if op == Max {
		return max(a, b)
	}
	return a + b
}

func reduceLanes[T sl.Number](t sl.Thread, x T) T {
	if op == Min {
		return sl.SubgroupMin(t, x)
	}
	if op == Max {
		return sl.SubgroupMax(t, x)
	}
	return sl.SubgroupSum(t, x)
}

func reduceVector(v vector) uint32 { return combine(combine(v[0], v[1]), combine(v[2], v[3])) }

// loadClamped reads the last element in place of any past it. That needs no branch, so a thread's loads do not wait for one another.
func loadClamped[T any](from sl.Buffer[T], i int) T {
	return *from.At(int(min(uint32(i), uint32(from.Len()-1))))
}

// toOperands prepares the ith vector of an array of n elements for combining: those past the end become the identity.
func toOperands(v vector, i, n int) vector {
	for c := range v {
		if op == countNonZero {
			v[c] = min(v[c], 1)
		}
		if int32(4*i+c) >= int32(n) {
			v[c] = identity()
		}
	}
	return v
}

func (inv invocation) loadTile(from sl.Buffer[vector], tile, n int) (own [items]vector) {
	for k := range own {
		own[k] = loadClamped(from, tile*tileVectors+inv.item(k))
	}
	for k := range own {
		own[k] = toOperands(own[k], tile*tileVectors+inv.item(k), n)
	}
	return own
}

func (inv invocation) reduceTile(from sl.Buffer[vector], n int) uint32 {
	own := identity()
	for _, v := range inv.loadTile(from, inv.Group.X, n) {
		own = combine(own, reduceVector(v))
	}
	_, total := inv.workgroupScan(inv.subgroupReduce(own))
	return total
}

type reduceInputs struct {
	chunk
	From sl.Buffer[vector]
	To   sl.Buffer[uint32]
}

// reduce is one level of a tree reduction: it writes one element for each tile.
//
//scoria:group threads
func reduce(t sl.Thread, in reduceInputs) {
	total := invocationOf(t).reduceTile(in.From, in.remaining())
	if t.Index == 0 {
		*in.To.At(in.First/(4*tileVectors) + t.Group.X) = total
	}
}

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
	greatest = [...]uint32{Unsigned: math.MaxUint32, Signed: math.MaxInt32, Float: infinity}
	least    = [...]uint32{Signed: signBit, Float: signBit | infinity}
)

func identity() uint32 {
	if op == Min {
		return greatest[kind]
	}
	if op == Max {
		return least[kind]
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

func acrossLanes[T sl.Number](t sl.Thread, x T) T {
	if op == Min {
		return sl.SubgroupMin(t, x)
	}
	if op == Max {
		return sl.SubgroupMax(t, x)
	}
	return sl.SubgroupSum(t, x)
}

func fold(v vector) uint32 { return combine(combine(v[0], v[1]), combine(v[2], v[3])) }

// clamped reads the last element in place of any past it. That needs no check, so a thread's loads do not wait for one another.
func clamped[T any](from sl.Buffer[T], i int) T {
	return *from.At(int(min(uint(i), uint(from.Len()-1))))
}

// operands makes the ith vector of an array of n elements ready to combine.
func operands(v vector, i, n int) vector {
	for c := range v {
		if op == tally {
			v[c] = min(v[c], 1)
		}
		if 4*i+c >= n {
			v[c] = identity()
		}
	}
	return v
}

func (w worker) fetchTile(from sl.Buffer[vector], tile, n int) (own [items]vector) {
	for k := range own {
		own[k] = clamped(from, tile*tileVectors+w.item(k))
	}
	for k := range own {
		own[k] = operands(own[k], tile*tileVectors+w.item(k), n)
	}
	return own
}

func (w worker) tileTotal(from sl.Buffer[vector], n int) uint32 {
	own := identity()
	for _, v := range w.fetchTile(from, w.Group.X, n) {
		own = combine(own, fold(v))
	}
	_, total := w.acrossTeams(w.teamTotal(own))
	return total
}

type reducing struct {
	window
	From sl.Buffer[vector]
	To   sl.Buffer[uint32]
}

// reduce leaves one element for each tile.
//
//scoria:group threads
func reduce(t sl.Thread, in reducing) {
	if total := workerOf(t).tileTotal(in.From, in.left()); t.Index == 0 {
		*in.To.At(in.First/(4*tileVectors) + t.Group.X) = total
	}
}

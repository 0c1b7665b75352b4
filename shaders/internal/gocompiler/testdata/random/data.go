package main

import (
	"math"
	"math/rand/v2"
)

const threads = 100

// rounds is how many sets of inputs each kernel gets in turn.
const rounds = 24

// sizes are where 32 bits run out, for a number, its square or its product with the nominal size.
var sizes = []int{1 << 10, 46341, 1 << 16, 1 << 21, 1 << 22, 1 << 30, 1 << 31, 1 << 32, 1 << 40, math.MaxInt}

type generator struct{ *rand.Rand }

func (g generator) word() uint32 {
	words := []uint32{0, 1, 2, 31, 32, 1<<31 - 1, 1 << 31, 1<<32 - 1, g.Uint32N(100), g.Uint32(), g.Uint32(), g.Uint32()}
	return words[g.IntN(len(words))]
}

func (g generator) size() int {
	n := sizes[g.IntN(len(sizes))] + g.IntN(3) - 1
	switch g.IntN(4) {
	case 0:
		return -n
	case 1:
		return g.IntN(200) - 100
	}
	return n
}

func (g generator) small() Small {
	return Small{A: int32(g.word()), B: [3]uint32{g.word(), g.word(), g.word()}}
}

func (g generator) five() (all [5]int32) {
	for i := range all {
		all[i] = int32(g.word())
	}
	return all
}

func (g generator) double() float64 { return quarters(float64(int32(g.word())) / 4) }

func (g generator) big() Big {
	return Big{
		N: g.word(), W: int64(g.word())<<32 | int64(g.word()), F: g.double(), S: g.small(),
		Span: Span{Low: g.size(), High: uint(g.size()), Step: int32(g.word())},
		Grid: [2][5]int32{g.five(), g.five()}, List: [2]Small{g.small(), g.small()},
	}
}

// newData starts from small inputs and makes some large, so that the rounds go back and forth between a kernel's two variants.
func newData(seed, round int) Data {
	g := generator{rand.New(rand.NewPCG(uint64(seed), uint64(1+round)))}
	oddsOfLarge := []int{0, 1, 1, 2, 1, 4, 12}[round%7] // in 12
	input := func() int {
		if g.IntN(12) < oddsOfLarge {
			return g.size()
		}
		return []int{0, 1, 1024, g.IntN(10), g.IntN(1024)}[g.IntN(5)]
	}
	data := Data{
		Cells: make([]Big, threads), Rough: make([]float64, threads), Bias: int32(input()), Scale: g.double(),
		N: input(), M: input(), U: uint(input()), Sizes: [3]int{input(), input(), input()},
	}
	for i := range data.Table {
		data.Table[i] = int32(input())
	}
	for i := range data.Cells {
		data.Cells[i] = g.big()
	}
	return data
}

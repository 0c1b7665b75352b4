package randomgo

// Prelude starts a file of kernels, and declares what they all use.
const Prelude = `package main

import (
	"math"

	"github.com/scoria/scoria/shaders/sl"
)

type Small struct {
	A int32
	B [3]uint32
}

type Span struct {
	Low  int
	High uint
	Step int32
}

type Big struct {
	N    uint32
	W    int64
	F    float64
	S    Small
	Span Span
	Grid [2][5]int32
	List [2]Small
}

// Data has a Big for each thread to start from, and to leave its results in.
type Data struct {
	Cells []Big
	// Rough has each thread's one result that need not be exact.
	Rough []float64
	Bias  int32
	Table [5]int32
	N, M  int
	U     uint
	Sizes [3]int
	Scale float64
}

func (s Small) Sum() int32 { return s.A + int32(s.B[0]^s.B[2]) }

func (s *Small) Stir(x int32) { s.A, s.B[uint32(x)%3] = int32(s.B[1])-x, uint32(s.A) }

func flip(h *uint32, x bool) bool {
	*h = *h*33 + 7
	return x
}

func bit(x bool) uint32 {
	if x {
		return 1
	}
	return 0
}

func mix(x uint64) uint32 { return uint32(x) + 77*uint32(x>>32) }

// exact keeps a float32 a whole number, and small enough that sums and products are exact, fused or not.
func exact(x float32) float32 { return float32(int32(x) % 2048) }

// quarters does the same for a float64, which keeps two bits of its fraction, and more than a float32 could hold.
//
//scoria:float64
func quarters(x float64) float64 { return float64(int(x*4)%(1<<26)) * 0.25 }

var lookUp = [5]int32{-1, 1 << 30, 7, -2147483648, 0}

var _ = math.Pi
`

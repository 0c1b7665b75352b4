package gocompiler_test

import (
	"math"
	"testing"

	"github.com/scoria/scoria/shaders/sl"
)

func TestNumbersAgreeWithGo(t *testing.T) {
	agreeWithGo(t, integers32, integersNarrow, integers64, plainInts, shifts, conversions, floatOperators, constants, comparisons)
}

func operators[T anyInteger](x, y T, keep func(...T)) {
	keep(x+y, x-y, x*y, x&y, x|y, x^y, x&^y, -x, ^x, +x, min(x, y), max(x, y, 5), x/3, x%3, x/4, x%8, x/^T(0), (x&63)/(y&7|1), (x&63)%(y&7|1))
	if y != 0 {
		keep(x/y, x%y)
	}
	z := x
	z += y
	z *= 3
	z ^= x
	z &^= 4
	z >>= 1
	z--
	keep(z)
}

func integers32(t sl.Thread, a trial) {
	s, r := a.begin(t)
	operators(s.A, s.B, r.words)
	operators(int32(s.A), int32(s.B), func(all ...int32) { put(r, all...) })
}

func integersNarrow(t sl.Thread, a trial) {
	s, r := a.begin(t)
	operators(uint8(s.A), uint8(s.B), func(all ...uint8) { put(r, all...) })
	operators(int8(s.A), int8(s.B), func(all ...int8) { put(r, all...) })
	operators(uint16(s.A), uint16(s.B), func(all ...uint16) { put(r, all...) })
	operators(int16(s.A), int16(s.B), func(all ...int16) { put(r, all...) })
}

func integers64(t sl.Thread, a trial) {
	s, r := a.begin(t)
	x, y := uint64(s.A)<<32|uint64(s.A&s.B), int64(int32(s.B))
	operators(x, uint64(y), r.wide)
	operators(int64(x), y, func(all ...int64) {
		for _, n := range all {
			r.wide(uint64(n))
		}
	})
}

// plainInts stays within 32 bits, where the host's int and a GPU's agree.
func plainInts(t sl.Thread, a trial) {
	s, r := a.begin(t)
	operators(int(int16(s.A)), int(int8(s.B)), func(all ...int) { put(r, all...) })
	put(r, uint(s.A&0xff)*uint(s.B&0xff))
}

func shifts(t sl.Thread, a trial) {
	s, r := a.begin(t)
	x, n, wide := s.A, s.B, uint64(s.B)<<31
	put(r, x<<n, x>>n, x<<wide, x>>wide, x<<uint8(n), x<<int32(n>>1), x<<31, x>>31, 1<<n)
	put(r, int32(x)<<n, int32(x)>>n, int32(x)>>wide, int32(x)>>31, int32(x>>1)>>n)
	put(r, int8(x)<<n, int8(x)>>n)
	put(r, uint16(x)<<n, uint16(x)>>n)
	r.wide(uint64(x)<<n, ^uint64(x)>>n, uint64(-int64(x)>>n), uint64(x)<<40)
}

func conversions(t sl.Thread, a trial) {
	s, r := a.begin(t)
	x, f := s.A, 50*s.F[0]
	r.wide(uint64(x), uint64(int32(x)), uint64(int8(x)), uint64(uint8(int64(x))), uint64(int64(f*(1<<30))), uint64(f*f))
	put(r, int32(int16(x)), int32(uint16(int8(x))), int32(f), int32(uint32(f*f)), int32(int8(f)), int32(float64(f)))
	r.floats(float32(x), float32(int32(x)), float32(int8(x)), float32(uint64(x)<<20), float32(-int64(x)), float32(float64(f)/3))
	type metres float32
	type pair struct{ a, b metres }
	type twin struct{ a, b metres }
	r.floats(float32(twin(pair{1, metres(f)}).b))
}

func floatOperators(t sl.Thread, a trial) {
	s, r := a.begin(t)
	x, y := s.F[0], s.F[1]
	r.floats(x+y, x-y, x*y, x/y, -x, min(x, y), max(x, y, 0))
	x++
	x *= y
	r.floats(x)
	// A conversion rounds the product, so the difference is exactly zero, where a fused one would keep the rounding error.
	put(r, math.Float32bits(float32(s.F[2]*s.F[3])-float32(s.F[3]*s.F[2])))
}

type weekday int32

const (
	monday weekday = iota + 1
	tuesday
	_
	thursday
	huge    = 1 << 100
	third   = 1.0 / 3
	letters = len("four")
)

func (d weekday) next() weekday { return d%7 + 1 }

func constants(t sl.Thread, a trial) {
	s, r := a.begin(t)
	const local = huge >> 98
	put(r, monday, tuesday.next(), thursday, weekday(s.A&15).next(), local, 'a', weekday(letters), math.MinInt32)
	put(r, uint32(math.MaxUint32), s.A*2.0)
	r.wide(math.MaxUint64, 1<<63)
	r.floats(third, third*s.F[0], math.Pi, math.MaxFloat32, 1e-30*huge)
}

func ordered[T anyInteger | ~float32](r *row, x, y T) {
	r.bools(x < y, x <= y, x > y, x >= y, x == y, x != y, x < 0, x >= 3, 3 > x)
}

func comparisons(t sl.Thread, a trial) {
	s, r := a.begin(t)
	ordered(r, s.A, s.B)
	ordered(r, int32(s.A), int32(s.B))
	ordered(r, int8(s.A), int8(s.B))
	ordered(r, s.A&3, s.B>>30)
	ordered(r, int64(s.A)<<32, int64(s.B)<<32)
	ordered(r, uint64(s.A)<<32, uint64(s.B))
	ordered(r, float32(s.A&7), float32(s.B&7))
	ordered(r, math.Float32frombits(s.A|0x7f000000), 1) // infinities and NaNs among them
	r.bools(1<<30 < int64(int32(s.A)), 1<<30 >= int64(int32(s.A)), 7 < uint64(s.A), 1<<40 >= uint64(s.A))
	type record struct {
		n [5]uint32
		_ uint32
		b bool
	}
	p, q := record{n: [5]uint32{4: s.A & 1}, b: s.A > 7}, record{n: [5]uint32{4: s.B & 1}, b: s.B > 7}
	r.bools(p == q, p != q, p.n == q.n, p.b == q.b, p.b != q.b, !p.b, [2]uint32{s.A, 1} == [2]uint32{s.B, 1})
}

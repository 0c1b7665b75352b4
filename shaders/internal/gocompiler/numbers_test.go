package gocompiler_test

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

func TestNumbersAgreeWithGo(t *testing.T) {
	agreeWithGo(t, integers32, integersNarrow, integers64, plainInts, shifts, conversions, floatOperators, constants, comparisons, complexNumbers)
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

func plainInts(t sl.Thread, a trial) {
	s, r := a.begin(t)
	keep := func(all ...int) {
		for _, n := range all {
			r.wide(uint64(n))
		}
	}
	operators(int(int16(s.A)), int(int8(s.B)), keep) // which range analysis narrows
	operators(int(s.A)*int(int32(s.B)), int(s.B)<<7, keep)
	r.wide(uint64(uint(s.A)*uint(s.B)), uint64(t.X<<40), math.MaxInt, bits.UintSize, uint64(bits.LeadingZeros(uint(s.A))))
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

func TestEmulatedWideIntegersAgreeWithGo(t *testing.T) {
	agreeWithGoOn(t, []*gpu.Device{openWithoutInt64(t)}, integers64, shifts, conversions)
}

type grid struct {
	Width, Offset int
	Out           []int
}

func flatten(t sl.Thread, a grid) {
	i := (t.X+1)*a.Width + a.Offset
	a.Out[t.X] = i*3/2 + i%7
}

// One kernel serves all the sizes, in an order that goes back and forth between its variants for small and large inputs.
func TestIntsAreRightOnBothSidesOf32Bits(t *testing.T) {
	t.Parallel()
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		kernel := Must(compute.NewKernel(d, valid(t, shaders.Compute(flatten))))(t)
		sizes := []int{3, 1 << 40, -5, math.MaxInt32, 1000, math.MinInt32, 1 << 24, math.MaxInt32 / 12, math.MaxInt32/12 + 1, 1 << 29, math.MaxInt, math.MinInt, 0}
		for _, width := range sizes {
			for _, offset := range sizes {
				got, want := grid{Width: width, Offset: offset, Out: make([]int, 4)}, grid{Width: width, Offset: offset, Out: make([]int, 4)}
				for x := range want.Out {
					flatten(sl.Thread{X: x}, want)
				}
				Check(t, kernel.Run(got, len(got.Out)))
				WantEqual(t, got.Out, want.Out)
			}
		}
	})
}

type series struct{ Terms, Out []float32 }

func kahanSum(_ sl.Thread, a series) {
	var sum, lost float32
	for _, term := range a.Terms {
		y := term - lost
		next := sum + y
		lost = next - sum - y
		sum = next
	}
	infinite := a.Terms[0] / (sum - sum)
	copy(a.Out, []float32{sum, 1 + a.Terms[0]*1e-8 - 1, infinite, infinite * 0, -(sum - sum)})
}

func TestFloatsKeepTheirOrderAndTheirSpecialValues(t *testing.T) {
	t.Parallel()
	a := series{Terms: slices.Repeat([]float32{0.1}, 10_000), Out: make([]float32, 5)}
	Check(t, compute.Run(openUnchecked(t), shaders.Compute(kahanSum), a, 1))
	if got := fmt.Sprint(a.Out); got != "[1000 0 +Inf NaN -0]" {
		t.Errorf("got %s", got)
	}
}

func complexNumbers(t sl.Thread, a trial) {
	s, r := a.begin(t)
	z, w := complex(s.F[0], s.F[1]), complex(s.F[2], 3+s.F[3])
	for _, x := range [...]complex64{z + w, z - w, z * w, z / w, -z, z*z + 1i} {
		r.floats(real(x), imag(x))
	}
	r.bools(z == w, z == complex(s.F[0], s.F[1]))
	put(r, cmp.Compare(s.A, s.B), cmp.Compare(s.F[0], s.F[1]))
}

func mirrorRows(t sl.Thread, a grid) {
	x, y := t.X%a.Width, t.X/a.Width
	a.Out[t.X] = (a.Offset-y)*a.Width - x
}

func TestALargeDivisorKeepsAnIndexIn32Bits(t *testing.T) {
	kernel := Must(spirv.SourceOf(shaders.Compute(mirrorRows)).Load(spirv.Target{}))(t)[0]
	for width, want := range map[spirv.Bounds]bool{{Low: 8192, High: 8192}: true, {Low: 1, High: 8192}: false} {
		var bounds []spirv.Bounds
		for _, name := range kernel.Parameters {
			bounds = append(bounds, cmp.Or(map[string]spirv.Bounds{"Width": width, "Offset": {High: 8192}}[name], spirv.Bounds{High: 1 << 26}))
		}
		if kernel.AreSmall(bounds) != want {
			t.Errorf("with a width within %v, AreSmall is %v", width, !want)
		}
	}
}

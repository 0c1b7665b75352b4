package librarytest

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scoria/scoria/compute"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

type wordCall struct {
	X, Y, Z uint64
	Results [48]uint64
}

type wordCalls struct{ Calls []wordCall }

func countBits(t sl.Thread, in wordCalls) {
	c := &in.Calls[t.X]
	x := c.X
	for i, count := range [...]int{
		bits.OnesCount(uint(x)), bits.OnesCount8(uint8(x)), bits.OnesCount16(uint16(x)), bits.OnesCount32(uint32(x)), bits.OnesCount64(x),
		bits.Len(uint(x)), bits.Len8(uint8(x)), bits.Len16(uint16(x)), bits.Len32(uint32(x)), bits.Len64(x),
		bits.LeadingZeros(uint(x)), bits.LeadingZeros8(uint8(x)), bits.LeadingZeros16(uint16(x)), bits.LeadingZeros32(uint32(x)), bits.LeadingZeros64(x),
		bits.TrailingZeros(uint(x)), bits.TrailingZeros8(uint8(x)), bits.TrailingZeros16(uint16(x)), bits.TrailingZeros32(uint32(x)), bits.TrailingZeros64(x),
		bits.UintSize,
	} {
		c.Results[i] = uint64(count)
	}
}

func moveBits(t sl.Thread, in wordCalls) {
	c := &in.Calls[t.X]
	x, k := c.X, int(c.Y)
	c.Results = [48]uint64{
		uint64(bits.RotateLeft(uint(x), k)), uint64(bits.RotateLeft8(uint8(x), k)), uint64(bits.RotateLeft16(uint16(x), k)),
		uint64(bits.RotateLeft32(uint32(x), k)), bits.RotateLeft64(x, k),
		uint64(bits.Reverse(uint(x))), uint64(bits.Reverse8(uint8(x))), uint64(bits.Reverse16(uint16(x))), uint64(bits.Reverse32(uint32(x))), bits.Reverse64(x),
		uint64(bits.ReverseBytes(uint(x))), uint64(bits.ReverseBytes16(uint16(x))), uint64(bits.ReverseBytes32(uint32(x))), bits.ReverseBytes64(x),
	}
}

// arithmetic stores nine results for one width.
func arithmetic[T uint | uint32 | uint64](c *wordCall, at int, add, sub, div func(x, y, z T) (T, T), mul func(x, y T) (T, T), rem func(x, y, z T) T) {
	x, y, divisor := T(c.X), T(c.Y), max(T(c.Z), 1)
	var results [9]T
	results[0], results[1] = add(x, y, divisor&1)
	results[2], results[3] = sub(x, y, divisor&1)
	results[4], results[5] = mul(x, y)
	results[6], results[7] = div(min(x, divisor-1), y, divisor)
	results[8] = rem(x, y, divisor)
	for i, result := range results {
		c.Results[at+i] = uint64(result)
	}
}

func longArithmetic(t sl.Thread, in wordCalls) {
	c := &in.Calls[t.X]
	arithmetic(c, 0, bits.Add, bits.Sub, bits.Div, bits.Mul, bits.Rem)
	arithmetic(c, 9, bits.Add32, bits.Sub32, bits.Div32, bits.Mul32, bits.Rem32)
	arithmetic(c, 18, bits.Add64, bits.Sub64, bits.Div64, bits.Mul64, bits.Rem64)
}

func comparisons(t sl.Thread, in wordCalls) {
	c := &in.Calls[t.X]
	values := [...]float32{float32(math.NaN()), float32(math.Inf(-1)), -1, 0, math.Float32frombits(1 << 31), 2, 3, float32(math.Inf(1))}
	x, y := values[c.X&7], values[c.Y&7]
	for i, result := range [...]int{
		cmp.Compare(x, y), cmp.Compare(c.X, c.Y), cmp.Compare(int(c.X), int(c.Y)), cmp.Compare(int8(c.X), int8(c.Y)),
		int(number[float32](cmp.Less(x, y))), int(number[float32](cmp.Less(c.X, c.Y))),
		cmp.Or(int(c.X), int(c.Y), int(c.Z)), cmp.Or[int](), int(math.Float32bits(cmp.Or(x, y)) >> 22),
		int(cmp.Or([2]uint64{c.X & 1, c.Y & 1}, [2]uint64{5, 6})[1]),
	} {
		c.Results[i] = uint64(result)
	}
}

//scoria:float64
func constants(t sl.Thread, in wordCalls) {
	c := &in.Calls[t.X]
	c.Results = [48]uint64{math.MaxInt, -math.MinInt, math.MaxUint, math.MaxInt64, -math.MinInt64, math.MaxUint64, math.MaxUint32}
	for i, x := range [...]float64{
		math.E, math.Pi, math.Phi, math.Sqrt2, math.SqrtE, math.SqrtPi, math.SqrtPhi, math.Ln2, math.Ln10, math.Log2E, math.Log10E,
		math.MaxFloat32, math.SmallestNonzeroFloat32, math.MaxFloat64, math.SmallestNonzeroFloat64 * 0x1p100,
		math.Pi - 0x1.921fb54442d18p1, math.Float64frombits(c.X >> 2),
	} {
		c.Results[8+i] = math.Float64bits(x)
	}
}

func sampleWords() []wordCall {
	edges := []uint64{0, 1, 2, 3, 7, 0x80, 0xffff, 1 << 16, 1<<31 - 1, 1 << 31, 1<<31 + 0xffff, 1<<32 - 1, 1 << 32, 1 << 63, 1<<63 + 1<<32 - 1, 1<<64 - 2, 1<<64 - 1}
	var all []wordCall
	for _, x := range edges {
		for _, y := range edges {
			for _, z := range edges {
				all = append(all, wordCall{X: x, Y: y, Z: z})
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	word := func() uint64 {
		return random.Uint64() >> (random.IntN(2) * random.IntN(64)) << (random.IntN(2) * random.IntN(64))
	}
	for range 10_000 {
		all = append(all, wordCall{X: word(), Y: word(), Z: word()})
	}
	return all
}

func divideOrPanic(t sl.Thread, in wordCalls) {
	c := &in.Calls[t.X]
	switch c.Z {
	case 0:
		c.Results[0], _ = bits.Div64(c.X, 1, c.Y)
	case 1:
		quotient, _ := bits.Div32(uint32(c.X), 1, uint32(c.Y))
		c.Results[0] = uint64(quotient)
	case 2:
		c.Results[0] = bits.Rem64(c.X, 1, c.Y)
	}
}

func TestLongDivisionPanics(t *testing.T) {
	d := open(t)
	for _, each := range []struct {
		call    wordCall
		message string
	}{
		{call: wordCall{X: 0, Y: 0, Z: 0}, message: "by zero"},
		{call: wordCall{X: 5, Y: 5, Z: 0}, message: "integer overflow"},
		{call: wordCall{X: 0, Y: 0, Z: 1}, message: "by zero"},
		{call: wordCall{X: 6, Y: 5, Z: 1}, message: "integer overflow"},
		{call: wordCall{X: 6, Y: 0, Z: 2}, message: "by zero"},
	} {
		err := compute.Run(d, shaders.Compute(divideOrPanic), wordCalls{Calls: []wordCall{each.call}}, 1)
		WantError(t, err, "bits_test.go:", each.message)
	}
}

func TestIntegerFunctionsAndConstants(t *testing.T) {
	d := open(t)
	for name, kernel := range map[string]func(sl.Thread, wordCalls){
		"counting": countBits, "moving": moveBits, "arithmetic": longArithmetic, "cmp": comparisons, "constants": constants,
	} {
		t.Run(name, func(t *testing.T) {
			want := sampleWords()
			got := slices.Clone(want)
			Check(t, compute.Run(d, shaders.Compute(kernel), wordCalls{Calls: got}, len(got)))
			for i := range want {
				kernel(sl.Thread{X: i}, wordCalls{Calls: want})
				if got[i] != want[i] {
					t.Fatalf("got\n%x\nand Go has\n%x", got[i], want[i])
				}
			}
		})
	}
}

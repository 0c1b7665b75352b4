package librarytest

import (
	"math"
	"math/rand/v2"
)

// A format describes float32 or float64.
type format struct {
	precision, maxExponent int
	largest, smallest      float64
}

func formatOf[T float]() format {
	if _, single := any(T(0)).(float32); single {
		return format{precision: 24, maxExponent: 127, largest: math.MaxFloat32, smallest: math.SmallestNonzeroFloat32}
	}
	return format{precision: 53, maxExponent: 1023, largest: math.MaxFloat64, smallest: math.SmallestNonzeroFloat64}
}

func (f format) smallestNormal() float64 { return math.Ldexp(1, 1-f.maxExponent) }

// specialValues has the ends of the range, and the places where functions have poles, ties or changes of method.
func specialValues[T float]() []T {
	f := formatOf[T]()
	ulp := math.Ldexp(1, 1-f.precision)
	values := []T{T(math.NaN())}
	for _, x := range []float64{
		0, f.smallest, f.smallestNormal() / 3, f.smallestNormal(), 1e-30, 1e-8, 0.5 - ulp/4, 0.5, 1 - ulp/2, 1, 1 + ulp, 1.5, 2, 2.5, 3, 7, 10,
		math.Sqrt2, math.Pi / 2, math.Pi, 64, 88.5, 89.3, 127.5, 709, 6400, 1/ulp - 0.5, 1/ulp + 1, 2 / ulp, 1e9, 3e20, f.largest / 3, f.largest, math.Inf(1),
	} {
		values = append(values, T(x), T(-x))
	}
	return values
}

// randomValue draws from several distributions, so that every function meets both its usual and its extreme arguments.
func randomValue[T float](random *rand.Rand) T {
	f := formatOf[T]()
	signed := 2*random.Float64() - 1
	var x float64
	switch random.IntN(8) {
	case 0:
		x = math.Ldexp(signed, random.IntN(2*f.maxExponent+f.precision)-f.maxExponent-f.precision+2)
	case 1:
		x = math.Ldexp(signed, random.IntN(60)-30)
	case 2:
		x = signed
	case 3:
		x = 4 * signed
	case 4:
		x = 30 * signed
	case 5:
		x = 1.2 * float64(f.maxExponent) * signed
	case 6:
		x = math.Copysign(1+math.Ldexp(signed, -random.IntN(f.precision)), random.Float64()-0.2)
	case 7:
		x = math.Round(40*signed) / 2
	}
	return T(x)
}

func randomCall[T float](fn function, random *rand.Rand) call[T] {
	f := formatOf[T]()
	c := call[T]{Function: fn, X: randomValue[T](random), Y: randomValue[T](random), Z: randomValue[T](random)}
	c.N = random.Int32() >> random.IntN(31) * int32(1-2*random.IntN(2))
	if random.IntN(2) == 0 {
		return c
	}
	// Half of the calls aim at what is hardest for the function.
	switch fn {
	case fnPow: // a result anywhere in the range
		c.X = max(c.X, -c.X)
		c.Y = T((2*random.Float64() - 1) * float64(f.maxExponent) / math.Log2(float64(c.X)))
	case fnFMA: // cancellation, or a product that is close to half of the sum's last bit
		c.Z = T(math.Ldexp(-float64(c.X*c.Y), random.IntN(2)*(f.precision-random.IntN(3))))
	case fnSin, fnCos, fnTan, fnSincos: // close to a zero or a pole
		c.X = T(float64(c.N) * math.Pi / 2)
	case fnPow10, fnLdexp:
		c.N = random.Int32N(int32(f.maxExponent)) - int32(f.maxExponent/2)
	default:
	}
	return c
}

// sampleCalls returns a function's calls with special values, and then n at random.
func sampleCalls[T float](fn function, n int) []call[T] {
	var all []call[T]
	special := specialValues[T]()
	counts := []int32{0, 1, -1, 2, 38, 39, -45, -46, 308, 309, -323, -324, 2100, -2100, math.MaxInt32, math.MinInt32}
	for i, x := range special {
		for j, y := range special {
			c := call[T]{Function: fn, X: x, Y: y, N: counts[j%len(counts)]}
			if fn != fnFMA {
				all = append(all, c)
				continue
			}
			for _, c.Z = range []T{0, -x * y, 1, special[(7*i+j)%len(special)], T(math.Inf(-1))} {
				all = append(all, c)
			}
		}
	}
	random := rand.New(rand.NewPCG(uint64(fn), 1))
	for range n {
		all = append(all, randomCall[T](fn, random))
	}
	return all
}

// exactCalls have results that a float holds exactly, or that people expect to equal a constant.
func exactCalls[T float]() []call[T] {
	var all []call[T]
	add := func(fn function, x, y float64) { all = append(all, call[T]{Function: fn, X: T(x), Y: T(y)}) }
	f := formatOf[T]()
	limit := math.Ldexp(1, f.precision)
	for x := 1.0; x < 4096; x++ {
		add(fnSqrt, x*x, 0)
		add(fnSqrt, x*x*0x1p-120, 0)
		add(fnPow, x*x, 0.5)
		add(fnPow, x/7, 1)
		for y, power := 1.0, x; power < limit && y < 60; y, power = y+1, power*x {
			add(fnPow, x, y)
			add(fnPow, -x/8, y)
		}
	}
	for x := 1.0; x < 256; x++ {
		add(fnCbrt, x*x*x, 0)
		add(fnCbrt, -x*x*x*0x1p90, 0)
		add(fnHypot, 3*x, 4*x)
		add(fnHypot, 4*x*0x1p100, -3*x*0x1p100)
	}
	for n := 1 - f.maxExponent; n <= f.maxExponent; n++ {
		add(fnExp2, float64(n), 0)
		add(fnLog2, math.Ldexp(1, n), 0)
		add(fnPow, 2, float64(n))
	}
	for n := range 11 {
		add(fnPow, 10, float64(n))
		add(fnLog10, math.Pow10(n), 0)
	}
	for _, fn := range []function{fnExp, fnCos, fnCosh, fnAcos, fnErfc} {
		add(fn, 0, 0)
	}
	for _, fn := range []function{fnLog, fnAsin, fnAcos, fnAtan, fnAtan2} {
		add(fn, 1, 0)
		add(fn, -1, -1)
	}
	add(fnPow, 4, 1.5)
	add(fnPow, 16, 0.25)
	add(fnPow, 4, -0.5)
	add(fnSin, math.Pi/2, 0)
	add(fnCos, math.Pi, 0)
	add(fnTanh, 100, 0)
	return all
}

// ulpsApart counts the floats from one to another. A NaN must meet a NaN, and a zero must not meet the other zero.
// A result that underflows may be flushed to either.
func ulpsApart[T float](got, want T) uint64 {
	a, b := float64(got), float64(want)
	switch {
	case a != a && b != b:
		return 0
	case a == 0 && b != 0 && math.Abs(b) <= formatOf[T]().smallestNormal():
		return 0
	case a != a || b != b || math.Signbit(a) != math.Signbit(b):
		return math.MaxUint64
	}
	x, y := math.Float64bits(a), math.Float64bits(b)
	if formatOf[T]().precision == 24 {
		x, y = uint64(math.Float32bits(float32(a))), uint64(math.Float32bits(float32(b)))
	}
	return max(x, y) - min(x, y)
}

func flushed[T float](x T) T {
	if math.Abs(float64(x)) < formatOf[T]().smallestNormal() {
		return x * 0
	}
	return x
}

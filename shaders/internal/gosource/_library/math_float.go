package math

// This file takes floats apart and puts them together.

const signBit = 1 << 31

func nan[T float]() T { return withHighWord(T(0), 0x7ff8_0000) }
func inf[T float]() T { return pow2[T](bias(T(0)) + 1) }

func isFinite[T float](x T) bool { return abs(x) < inf[T]() }
func signbit[T float](x T) bool  { return highWord(x) >= signBit }

// copysign avoids the usual a&^mask | b&mask. In a branch, LLVM 15 (Debian's lavapipe) compiles that wrongly for AVX-512.
func copysign[T float](x, sign T) T {
	return withHighWord(x, (highWord(x)|signBit)&(highWord(sign)|(signBit-1)))
}

// flipSign negates x if the word has its top bit set.
func flipSign[T float](x T, word uint32) T { return withHighWord(x, highWord(x)^word&signBit) }

// pow2 takes the exponent of a normal number.
func pow2[T float](n int32) T { return withHighWord(T(0), uint32(n+bias(T(0)))<<exponentShift(T(0))) }

// scale returns x * 2^n, for n up to twice the range of a normal number's exponent.
func scale[T float](x T, n int32) T {
	// Each of two factors takes half of the exponent, and one bias.
	biased := uint32(n + 2*bias(x))
	half := biased << (exponentShift(x) - 1) &^ (1<<exponentShift(x) - 1)
	return T(x*withHighWord(T(0), half)) * withHighWord(T(0), biased<<exponentShift(x)-half)
}

// scaleAny takes any n, and an x that is not far from 1.
func scaleAny[T float](x T, n int32) T { return scale(x, min(max(n, 4-2*bias(x)), 2*bias(x)-4)) }

func exponentOf[T float](x T) int32 { return int32(highWord(x)&^signBit>>exponentShift(x)) - bias(x) }

func significandOf[T float](x T) T {
	return withHighWord(x, highWord(x)&(1<<exponentShift(x)-1)|highWord(T(1)))
}

// decompose writes the size of a finite x as significand * 2^exponent, with a significand in [1, 2), or 0 for zero.
// It does no arithmetic on a subnormal x, which the device might flush to zero.
func decompose[T float](x T) (T, int32) {
	significand, exponent := significandOf(x), exponentOf(x)
	if exponent == -bias(x) {
		fraction := significand - 1
		significand = significandOf(fraction)
		exponent += exponentOf(fraction) + 1
		if fraction == 0 {
			significand = 0
		}
	}
	return significand, exponent
}

func NaN() float64   { return nan[float64]() }
func naN32() float32 { return nan[float32]() }

func Inf(sign int) float64   { return signedInf[float64](sign) }
func inf32(sign int) float32 { return signedInf[float32](sign) }

func signedInf[T float](sign int) T {
	if sign < 0 {
		return -inf[T]()
	}
	return inf[T]()
}

func IsInf(x float64, sign int) bool   { return isInf(x, sign) }
func isInf32(x float32, sign int) bool { return isInf(x, sign) }

func isInf[T float](x T, sign int) bool {
	return abs(x) == inf[T]() && (sign == 0 || sign < 0 == (x < 0))
}

func Signbit(x float64) bool   { return signbit(x) }
func signbit32(x float32) bool { return signbit(x) }

func Copysign(x, sign float64) float64   { return copysign(x, sign) }
func copysign32(x, sign float32) float32 { return copysign(x, sign) }

func Max(x, y float64) float64   { return unlessEither(x, y, inf[float64](), max(x, y)) }
func max32(x, y float32) float32 { return unlessEither(x, y, inf[float32](), max(x, y)) }
func Min(x, y float64) float64   { return unlessEither(x, y, -inf[float64](), min(x, y)) }
func min32(x, y float32) float32 { return unlessEither(x, y, -inf[float32](), min(x, y)) }

// unlessEither lets an infinity win even against NaN, where the built-in min and max do not.
func unlessEither[T float](x, y, winner, result T) T {
	if x == winner || y == winner {
		result = winner
	}
	return result
}

func Dim(x, y float64) float64   { return dim(x, y) }
func dim32(x, y float32) float32 { return dim(x, y) }

func dim[T float](x, y T) T {
	difference := x - y
	if difference <= 0 {
		difference = 0
	}
	return difference
}

// portableRoundToEven has the adder do the rounding: from 2^52 up, a double has no fraction.
func portableRoundToEven(x float64) float64 {
	size := abs(x)
	if size < 0x1p52 {
		size = size + 0x1p52 - 0x1p52
	}
	return copysign(size, x)
}

func portableFloor(x float64) float64 {
	whole := portableRoundToEven(x)
	if whole > x {
		whole--
	}
	return whole
}

func portableCeil(x float64) float64  { return flipSign(portableFloor(flipSign(x, signBit)), signBit) }
func portableTrunc(x float64) float64 { return copysign(portableFloor(abs(x)), x) }

func Round(x float64) float64   { return trunc(x + copysign(0.5-0x1p-54, x)) }
func round32(x float32) float32 { return trunc(x + copysign(0.5-0x1p-25, x)) }

func Modf(x float64) (float64, float64)   { return trunc(x), copysign(x-trunc(x), x) }
func modf32(x float32) (float32, float32) { return trunc(x), copysign(x-trunc(x), x) }

func Frexp(x float64) (float64, int)   { return frexp(x) }
func frexp32(x float32) (float32, int) { return frexp(x) }

func frexp[T float](x T) (T, int) {
	significand, exponent := decompose(x)
	if significand == 0 || !isFinite(x) {
		return x, 0
	}
	return copysign(significand*0.5, x), int(exponent + 1)
}

func Ldexp(x float64, n int) float64   { return ldexp(x, n) }
func ldexp32(x float32, n int) float32 { return ldexp(x, n) }

func ldexp[T float](x T, n int) T {
	significand, exponent := decompose(x)
	if !isFinite(x) {
		return x
	}
	return copysign(scaleAny(significand, exponent+int32(min(max(n, -4096), 4096))), x)
}

func Logb(x float64) float64   { return logb(x) }
func logb32(x float32) float32 { return logb(x) }

func logb[T float](x T) T {
	significand, exponent := decompose(x)
	switch {
	case !isFinite(x):
		return abs(x)
	case significand == 0:
		return -inf[T]()
	}
	return T(exponent)
}

func Ilogb(x float64) int   { return int(ilogb(x)) }
func ilogb32(x float32) int { return int(ilogb(x)) }

func ilogb[T float](x T) int32 {
	significand, exponent := decompose(x)
	switch {
	case !isFinite(x):
		return MaxInt32
	case significand == 0:
		return MinInt32
	}
	return exponent
}

func Nextafter(x, y float64) float64 {
	if x != x || y != y {
		return NaN()
	}
	return Float64frombits(stepToward(Float64bits(x), Float64bits(y), 1<<63))
}

func Nextafter32(x, y float32) float32 {
	if x != x || y != y {
		return naN32()
	}
	return Float32frombits(stepToward(Float32bits(x), Float32bits(y), 1<<31))
}

// stepToward works on floats' bits, where no subnormal number is flushed.
func stepToward[U uint32 | uint64](x, y, sign U) U {
	switch {
	case x == y || (x|y)&^sign == 0:
		return x
	case (x^y)&sign == 0 && x < y:
		return x + 1
	case (x^(x-1))&sign != 0: // a zero, tested so that a driver cannot make a comparison of floats of it
		return y&sign | 1
	}
	return x - 1
}

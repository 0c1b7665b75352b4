package math

// reduceLog writes x as (1+f) * 2^exponent, with 1+f in [Sqrt2/2, Sqrt2].
// Where the logarithm is infinite or NaN, so is the exponent, which carries it into the result.
func reduceLog[T float](x T) (T, T) {
	f, whole := reduceNormal(x)
	exponent := T(whole)
	if !(abs(exponent) < T(bias(x)-1)) { // which is also so for a negative x
		significand, shift := decompose(x)
		f, whole = reduceNormal(significandOf(significand))
		exponent = T(whole + shift)
		switch {
		case significand == 0:
			exponent = -inf[T]()
		case signbit(x):
			exponent = nan[T]()
		case !isFinite(x):
			exponent = x
		}
	}
	return f, exponent
}

func reduceNormal[T float](x T) (T, int32) {
	exponent := int32(highWord(x)-highWord(T(Sqrt2/2))) >> exponentShift(x)
	return withHighWord(x, highWord(x)-uint32(exponent)<<exponentShift(x)) - 1, exponent
}

// smallLog1p32 and smallLog1p64 return the logarithm of 1+f, where that is in [Sqrt2/2, Sqrt2].
// That is -2*Atanh(s), where s is -f/(2+f), and -2s is f + s*f.
func smallLog1p32(f float32) float32 {
	s := f / (-2 - f)
	z := s * s
	return f + s*(f+z*(-0.66666776+z*(-0.3997758+z*-0.29870942)))
}

func smallLog1p64(f float64) float64 {
	s := f / (-2 - f)
	z := s * s
	p := 0.22222198599800957 + z*(0.18183563175764736+z*(0.15314075443341166+z*0.1479573693582049))
	p = 0.6666666666666734 + z*(0.3999999999941654+z*(0.28571428742067134+z*p))
	return f + s*(f-z*p)
}

func Log(x float64) float64 {
	f, exponent := reduceLog(x)
	return exponent*ln2High64 + (smallLog1p64(f) + exponent*(Ln2-ln2High64))
}

func log32(x float32) float32 {
	f, exponent := reduceLog(x)
	return exponent*Ln2 + smallLog1p32(f)
}

func Log2(x float64) float64 {
	f, exponent := reduceLog(x)
	return exponent + smallLog1p64(f)*Log2E
}

func log232(x float32) float32 {
	f, exponent := reduceLog(x)
	return exponent + smallLog1p32(f)*Log2E
}

func Log10(x float64) float64 { return Log(x) * Log10E }

// log1032 rounds only its last sum by much, so that powers of ten give whole numbers.
func log1032(x float32) float32 {
	const high = 0x1.344p-2
	f, exponent := reduceLog(x)
	return exponent*high + (smallLog1p32(f)*Log10E + exponent*(Ln2/Ln10-high))
}

func Log1p(x float64) float64   { return log1p(x, Log) }
func log1p32(x float32) float32 { return log1p(x, log32) }

// log1p corrects the logarithm of 1+x, to the first order, for what that sum has lost.
func log1p[T float](x T, log func(T) T) T {
	sum := 1 + x
	y := log(sum)
	if abs(y) < 40 {
		y += (x - (sum - 1)) / sum
	}
	return copysign(y, x)
}

// Above this, squares could overflow, and Asinh and Acosh are Log(2x).
const hyperbolicLimit = 0x1p60

func Asinh(x float64) float64   { return asinh(x, Log1p) }
func asinh32(x float32) float32 { return asinh(x, log1p32) }

func asinh[T float](x T, log1p func(T) T) T {
	size := abs(x)
	excess, rest := size+x*x/(1+deviceSqrt(1+x*x)), T(0)
	if !(size < hyperbolicLimit) {
		excess, rest = size, Ln2
	}
	return copysign(log1p(excess)+rest, x)
}

func Acosh(x float64) float64   { return acosh(x, Log1p, Sqrt) }
func acosh32(x float32) float32 { return acosh(x, log1p32, sqrt32) }

func acosh[T float](x T, log1p, sqrt func(T) T) T {
	t := x - 1
	excess, rest := t+sqrt(t*t+2*t), T(0)
	if x > hyperbolicLimit {
		excess, rest = x, Ln2
	}
	if x < 1 {
		rest = nan[T]()
	}
	return log1p(excess) + rest
}

func Atanh(x float64) float64   { return atanh(x, Log1p) }
func atanh32(x float32) float32 { return atanh(x, log1p32) }

func atanh[T float](x T, log1p func(T) T) T {
	size := abs(x)
	y := 0.5 * log1p(2*(size+x*x/(1-size)))
	if size == 1 {
		y = inf[T]()
	} else if size > 1 {
		y = nan[T]()
	}
	return copysign(y, x)
}

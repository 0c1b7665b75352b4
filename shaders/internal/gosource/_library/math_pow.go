package math

// Pow multiplies out the whole part of the exponent, as the host does, and so has the host's rounding errors.
func Pow(x, y float64) float64 {
	size := abs(x)
	whole := trunc(abs(y))
	fraction := abs(y) - whole
	if fraction > 0.5 {
		whole++
		fraction--
	}
	product, exponent := 1.0, int32(0)
	if fraction == 0.5 {
		product = Sqrt(size)
	} else if fraction != 0 {
		product = fractionalPow(size, fraction)
	}

	// The exponents are kept apart, so that only the result can overflow or underflow.
	f, baseExponent := reduceLog(size)
	logarithm := y * (baseExponent + f)
	inRange := abs(logarithm) < 4000 && size != 1
	square, squareExponent := 1+f, int32(baseExponent)
	for left := whole; inRange && left > 0; left = trunc(left / 2) {
		if isOdd(left) {
			product *= square
			exponent += squareExponent
		}
		square *= square
		squareExponent = 2*squareExponent + exponentOf(square)
		square = significandOf(square)
	}
	if y < 0 {
		product = 1 / product
		exponent = -exponent
	}
	return finishPow(x, y, 0, logarithm, ldexp(product, int(exponent)), inRange)
}

// fractionalPow takes a y in [-1/2, 1/2].
func fractionalPow(x, y float64) float64 {
	f, exponent := reduceLog(x)
	high, low := twoProduct(y, exponent)
	rest := y * smallLog1p64(f)
	whole, n := nearestProduct64(high+rest*Log2E, 1)
	return (1 + smallExpm164((high-whole+low)*Ln2+rest)) * pow2[float64](n)
}

func isOdd[T float](x T) bool { return abs(x-2*trunc(x*0.5)) == 1 }

// finishPow turns |x|^(y+yLow) into x^(y+yLow). That power need only be right if inRange; otherwise the sign of its logarithm decides.
func finishPow[T float](x, y, yLow, logarithm, power T, inRange bool) T {
	if !inRange {
		switch {
		case y == 0 || x == 1 || x == -1 && y == y:
			power = 1
		case logarithm > 0:
			power = inf[T]()
		case logarithm < 0:
			power = 0
		default:
			power = nan[T]()
		}
	}
	if isOdd(y) != isOdd(yLow) && y == trunc(y) && yLow == trunc(yLow) {
		power = copysign(power, x)
	}
	if x < 0 && isFinite(x) && (y != trunc(y) || yLow != trunc(yLow)) {
		power = nan[T]()
	}
	return power
}

func pow32(x, y float32) float32 { return powOfSum32(x, y, 0) }

// Beyond this, an exponent magnifies the error of splitLog2 too much.
const maxFastExponent = 64

// powOfSum32 returns x^(y+yLow), where yLow is what a float32 cannot hold of a constant exponent.
func powOfSum32(x, y, yLow float32) float32 {
	logHigh, logLow, isNormal := splitLog2(x)

	// The power is 2^(n+r), with r in [-1/2, 1/2]. The last bits of the sum are n.
	sum := y*(logHigh+logLow) + rounder32
	minusN := rounder32 - sum
	r := addLogProduct(minusN, y, logHigh) + y*logLow
	if yLow != 0 {
		r += yLow * logHigh
	}
	significand := smallExp2(r)
	if hasPreciseExp2() {
		significand = deviceExp2(r)
	}
	power := Float32frombits(Float32bits(significand) + Float32bits(sum)<<23)

	// A power can be exact if x has few bits, or if |y| is 1/2 or 1.
	mayBeExact := Float32bits(x)&0xfff == 0 || Float32bits(y)&0x7f7f_ffff == Float32bits(0.5)
	if mayBeExact || !isNormal || !(abs(y) <= maxFastExponent) || abs(minusN) > 125 {
		power = precisePow32(x, y, yLow)
	}
	return power
}

// splitLog2 returns the binary logarithm, to about 2^-29, as a multiple of 2^-8 and a remainder.
// They are right only for a positive x that is not near the ends of the range.
func splitLog2(x float32) (high, low float32, isNormal bool) {
	// x is m * 2^e, with m in [Sqrt2/2, Sqrt2]. The field holds e, in an exponent's place.
	field := (Float32bits(x) - highWord(float32(Sqrt2/2))) &^ (1<<23 - 1)
	m := Float32frombits(Float32bits(x) - field)
	scaledExponent := float32(int32(field))

	// The logarithm of m is an odd series in t = k*(m-1)/(m+1). With k close to 2*Log2E, it is t and a little more.
	const k, rounder = 739.0 / 256, rounder32 / 256
	inverse := 1 / (m + 1)
	sum := inverse*(-2*k) + (rounder + k)
	tHigh := sum - rounder
	tLow := float32(addProduct(rounder-k-sum, rounder+k-sum, m) * inverse)
	t := tHigh + tLow
	z := t * t
	low = tLow + t*(-0.0004602725+z*(0.03998266+z*(0.0028763385+z*0.0002599753)))
	return scaledExponent*0x1p-23 + tHigh, low, abs(scaledExponent) < 126<<23
}

// addLogProduct is addProduct for the high part of splitLog2, which has 15 bits.
func addLogProduct(sum, y, logHigh float32) float32 {
	if hasFusedFMA() {
		return deviceFMA(y, logHigh, sum)
	}
	yHigh := Float32frombits(Float32bits(y) &^ 0x7fff)
	return sum + yHigh*logHigh + (y-yHigh)*logHigh
}

func powHalf32(x float32) float32 { return unlessEither(-x, x, inf[float32](), abs(sqrt32(x))) }

// powOfConstant32 takes the binary logarithm of a positive base other than 1, as 12 bits and a remainder.
func powOfConstant32(y, logHigh, logLow float32) float32 {
	return finishPow(2, y, 0, y*logHigh, exp2OfProduct(y, 0, logHigh, logLow), abs(y*logHigh) < 200)
}

// precisePow32 carries about 30 bits, in pairs of a 12-bit float and a remainder.
func precisePow32(x, y, yLow float32) float32 {
	logHigh, logLow, logarithm := preciseLog2(abs(x))
	logarithm *= y
	return finishPow(x, y, yLow, logarithm, exp2OfProduct(y, yLow, logHigh, logLow), abs(logarithm) < 200 && abs(x) != 1)
}

func exp2OfProduct(y, yLow, logHigh, logLow float32) float32 {
	yHigh := first12Bits(y)
	high := yHigh * logHigh
	low := (y-yHigh+yLow)*logHigh + y*logLow

	// The power is 2^(n+r), where r is rHigh, a multiple of 2^-12, plus rLow.
	const rounder, ln2High = rounder32 / 0x1p12, 1420.0 / 2048
	coarse := high + low + rounder - rounder
	whole, n := nearestProduct32(coarse, 1)
	rHigh, rLow := coarse-whole, high-coarse+low
	r := rHigh + rLow
	p := 0.009618056 + r*(0.0013333869+r*(0.00015461599+r*1.5213694e-05))
	p = -0.0002121943 + r*(0.2402265+r*(0.055504106+r*p))
	return scale(1+rHigh*ln2High+(r*p+rLow*ln2High), n)
}

// preciseLog2 returns the binary logarithm as 12 bits and a remainder, and as their sum, which is also right where it is not finite.
func preciseLog2(x float32) (float32, float32, float32) {
	// The logarithm of 1+f is 2*Atanh(s), where s is f/(2+f).
	f, exponent := reduceLog(x)
	inverse := 1 / (2 + f)
	sHigh, fHigh := first12Bits(f*inverse), first12Bits(f)
	sLow := (f - 2*sHigh - sHigh*fHigh - sHigh*(f-fHigh)) * inverse
	s := sHigh + sLow
	z := s * s

	const factorHigh = 0x1.714p1
	head := sHigh * factorHigh
	tail := s*z*(0.9617967+z*(0.5770788+z*(0.41192502+z*0.33653644))) + (sLow*(2*Log2E) + sHigh*(2*Log2E-factorHigh))
	sum := exponent + (head + tail)
	high := first12Bits(sum)
	return high, exponent - high + head + tail, sum
}

// Pow10 is a power that is a multiple of 32, times or over a smaller one, which rounds as the host does.
func Pow10(n int) float64 {
	size := uint32(min(max(n, -n), 351)) // the least int stays negative, and is dealt with below
	// Both factors are exact, so their product is the nearest float64 to the power.
	small := [16]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}[size&15]
	if size&16 != 0 {
		small *= 1e16
	}
	switch {
	case n > 308:
		return inf[float64]()
	case n < -323:
		return 0
	case n < 0:
		return [16]float64{1, 1e-32, 1e-64, 1e-96, 1e-128, 1e-160, 1e-192, 1e-224, 1e-256, 1e-288, 1e-320}[size>>5&15] / small
	}
	return [16]float64{1, 1e32, 1e64, 1e96, 1e128, 1e160, 1e192, 1e224, 1e256, 1e288}[size>>5&15] * small
}

func pow1032(n int) float32 {
	if n > 38 {
		return inf[float32]()
	}
	return [...]float32{
		0, 1e-45, 1e-44, 1e-43, 1e-42, 1e-41, 1e-40, 1e-39, 1e-38, 1e-37, 1e-36, 1e-35, 1e-34, 1e-33, 1e-32, 1e-31,
		1e-30, 1e-29, 1e-28, 1e-27, 1e-26, 1e-25, 1e-24, 1e-23, 1e-22, 1e-21, 1e-20, 1e-19, 1e-18, 1e-17, 1e-16,
		1e-15, 1e-14, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1,
		1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
		1e20, 1e21, 1e22, 1e23, 1e24, 1e25, 1e26, 1e27, 1e28, 1e29, 1e30, 1e31, 1e32, 1e33, 1e34, 1e35, 1e36, 1e37, 1e38,
	}[min(uint32(max(n, -46)+46), 84)]
}

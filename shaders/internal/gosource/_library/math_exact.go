package math

// This file has the operations whose results are exact or rounded once: FMA and the remainders.

// twoSum returns x + y, and its rounding error.
func twoSum[T float](x, y T) (T, T) {
	sum := x + y
	part := sum - x
	return sum, (x - (sum - part)) + (y - part)
}

// split is Veltkamp's: it returns two terms with at most half of a float's bits, so that their products are exact.
func split[T float](x T) (T, T) {
	spread := T(x * (pow2[T]((precision(x)+1)>>1) + 1))
	high := spread - (spread - x)
	return high, x - high
}

// twoProduct is Dekker's: it returns x * y, and its rounding error. Nothing may be close to overflow or underflow.
func twoProduct[T float](x, y T) (T, T) {
	xHigh, xLow := split(x)
	yHigh, yLow := split(y)
	product := T(x * y)
	return product, xHigh*yHigh - product + xHigh*yLow + xLow*yHigh + xLow*yLow
}

// addProduct returns sum + short*x, where short has at most 12 bits. The product is not rounded, so the sum may cancel it.
func addProduct(sum, short, x float32) float32 {
	if hasFusedFMA() {
		return deviceFMA(short, x, sum)
	}
	high := first12Bits(x)
	return sum + short*high + short*(x-high)
}

// subtractSquare is the same for x - root*root.
func subtractSquare(x, root float32) float32 {
	if hasFusedFMA() {
		return deviceFMA(-root, root, x)
	}
	high := first12Bits(root)
	low := root - high
	return x - high*high - high*low - high*low - low*low
}

func FMA(x, y, z float64) float64   { return fma(x, y, z) }
func fMA32(x, y, z float32) float32 { return fma(x, y, z) }

func fma[T float](x, y, z T) T {
	// The square of this probe is inexact. It depends on the arguments because a driver may fold constants in another way than it runs.
	probe := withHighWord(T(4.0/3), highWord(T(4.0/3))^(highWord(x)^highWord(y)^highWord(z))&2)
	if deviceFMA(probe, probe, -T(probe*probe)) != 0 {
		return deviceFMA(x, y, z)
	}
	return emulatedFMA(x, y, z)
}

func emulatedFMA[T float](x, y, z T) T {
	a, xExponent := decompose(x)
	b, yExponent := decompose(y)
	c, zExponent := decompose(z)
	exponent := xExponent + yExponent
	gap := zExponent - exponent
	if a == 0 || b == 0 || !isFinite(x) || !isFinite(y) {
		return x*y + z
	}
	if !isFinite(z) || c != 0 && gap > precision(x)+3 {
		return z
	}

	// Far below the product, only the sign of z matters.
	c = copysign(c, z) * pow2[T](min(max(gap, -2*precision(x)-8), 64))
	product, productError := twoProduct(copysign(a, x), copysign(b, y))
	head, headError := twoSum(c, product)
	tail, tailError := twoSum(headError, productError)
	// A tail of few bits could make a false tie, so it moves toward its true value.
	if _, low := split(tail); low == 0 && tailError != 0 {
		tail += copysign(tail*pow2[T](1-precision(x)), tailError)
	}
	sum, sumError := twoSum(head, tail)
	result := scaleAny(sum, exponent)

	// A subnormal result is rounded a second time, which can also meet a false tie.
	lost := sum - scaleAny(result, -exponent)
	halfStep := scaleAny(T(1), 1-bias(x)-precision(x)-exponent)
	if abs(lost) == halfStep && lost*sumError > 0 {
		result = scaleAny(sum+lost, exponent)
	}
	return result
}

// nearRemainder subtracts from x a multiple of y that is close to it, exactly. The quotient must be under 2^(precision-4).
func nearRemainder[T float](x, y, quotient T) T {
	product, productError := twoProduct(nearest(quotient), y)
	return x - product - productError
}

func Mod(x, y float64) float64   { return mod(x, y) }
func mod32(x, y float32) float32 { return mod(x, y) }

func mod[T float](x, y T) T {
	size, step := abs(x), abs(y)
	quotient := size / step
	rest := nearRemainder(size, step, quotient)
	if rest < 0 {
		rest += step
	}
	if !(quotient < pow2[T](precision(x)-4) && step > 0x1p-70 && step < 0x1p100) {
		rest = longMod(size, step)
	}
	return copysign(rest, x)
}

// longMod is long division, with as many bits in a step as nearRemainder allows.
func longMod[T float](x, y T) T {
	rest, xExponent := decompose(x)
	step, yExponent := decompose(y)
	switch {
	case step == 0 || y != y || !isFinite(x):
		return nan[T]()
	case xExponent < yExponent:
		return x
	}
	for left := xExponent - yExponent; left >= 0; left -= precision(x) - 5 {
		rest *= pow2[T](min(left, precision(x)-5))
		rest = nearRemainder(rest, step, rest/step)
	}
	if rest < 0 {
		rest += step
	}
	return scale(rest, yExponent)
}

func Remainder(x, y float64) float64   { return remainder(x, y) }
func remainder32(x, y float32) float32 { return remainder(x, y) }

func remainder[T float](x, y T) T {
	// Dividing by twice the step leaves what a tie needs: whether the quotient is odd.
	step := abs(y)
	rest := mod(abs(x), step+step)
	if rest > step-rest {
		rest -= step
		if rest >= step-rest {
			rest -= step
		}
	}
	return flipSign(rest, highWord(x))
}

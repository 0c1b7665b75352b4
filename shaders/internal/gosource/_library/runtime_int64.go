package runtime

// These stand in for 64-bit instructions on a device without them, so they can have no int themselves.

// A pair is the low and the high word of a 64-bit integer.
type pair = [2]uint32

func wideProduct(x, y uint32) (high, low uint32)
func highestBit(x uint32) uint32

func carry(holds bool) (bit uint32) {
	if holds {
		bit = 1
	}
	return bit
}

func add(x, y pair) pair      { return pair{x[0] + y[0], x[1] + y[1] + carry(x[0]+y[0] < x[0])} }
func subtract(x, y pair) pair { return pair{x[0] - y[0], x[1] - y[1] - carry(x[0] < y[0])} }

func multiply(x, y pair) pair {
	high, low := wideProduct(x[0], y[0])
	return pair{low, high + x[0]*y[1] + x[1]*y[0]}
}

func equal(x, y pair) bool        { return x == y }
func lessUnsigned(x, y pair) bool { return x[1] < y[1] || x[1] == y[1] && x[0] < y[0] }
func less(x, y pair) bool         { return int32(x[1]) < int32(y[1]) || x[1] == y[1] && x[0] < y[0] }

func choose(first bool, x, y pair) pair {
	if first {
		y = x
	}
	return y
}

func least(x, y pair) pair            { return choose(less(x, y), x, y) }
func greatest(x, y pair) pair         { return choose(less(x, y), y, x) }
func leastUnsigned(x, y pair) pair    { return choose(lessUnsigned(x, y), x, y) }
func greatestUnsigned(x, y pair) pair { return choose(lessUnsigned(x, y), y, x) }

// The count of a shift is below 64. Where n-32 or 32-n wraps, Go's rule for large counts drops the term.

func shiftLeft(x pair, n uint32) pair {
	return pair{x[0] << n, x[1]<<n | x[0]>>(32-n) | x[0]<<(n-32)}
}

func shiftRightUnsigned(x pair, n uint32) pair {
	return pair{x[0]>>n | x[1]<<(32-n) | x[1]>>(n-32), x[1] >> n}
}

func shiftRight(x pair, n uint32) pair {
	sign := uint32(int32(x[1]) >> 31)
	shifted := shiftRightUnsigned(pair{x[0] ^ sign, x[1] ^ sign}, n)
	return pair{shifted[0] ^ sign, shifted[1] ^ sign}
}

func isNegative(x pair) bool           { return int32(x[1]) < 0 }
func negateIf(is bool, x pair) pair    { return choose(is, subtract(pair{}, x), x) }
func magnitude(x pair) pair            { return negateIf(isNegative(x), x) }
func remainder(x, y pair) pair         { return subtract(x, multiply(divide(x, y), y)) }
func remainderUnsigned(x, y pair) pair { return subtract(x, multiply(divideUnsigned(x, y), y)) }

func divide(x, y pair) pair {
	return negateIf(isNegative(x) != isNegative(y), divideUnsigned(magnitude(x), magnitude(y)))
}

// divideUnsigned takes off a float's estimate of the quotient, again and again. Each
// is a little too small and good to 19 bits, so after four what is left is below twice the divisor.
func divideUnsigned(x, y pair) (quotient pair) {
	if x[1]|y[1] == 0 {
		return pair{x[0] / y[0], 0}
	}
	reciprocal := (1 - 0x1p-20) / roughFloat(y)
	for range uint32(4) {
		estimate := unsignedFrom(roughFloat(x) * reciprocal)
		quotient = add(quotient, estimate)
		x = subtract(x, multiply(estimate, y))
	}
	return add(quotient, pair{carry(!lessUnsigned(x, y)), 0})
}

func roughFloat(x pair) float32 { return float32(x[1])*0x1p32 + float32(x[0]) }

// unsignedToFloat32 rounds once: it keeps the top 32 bits, and marks in the lowest of them whether any more were set.
func unsignedToFloat32(x pair) float32 {
	if x[1] == 0 {
		return float32(x[0])
	}
	dropped := highestBit(x[1]) + 1
	top := shiftRightUnsigned(x, dropped)[0] | carry(x[0]<<(32-dropped) != 0)
	return float32(top) * 2 * float32(uint32(1)<<(dropped-1))
}

func unsignedToFloat64(x pair) float64 { return float64(x[1])*0x1p32 + float64(x[0]) }
func signedToFloat64(x pair) float64   { return float64(int32(x[1]))*0x1p32 + float64(x[0]) }

func signedToFloat32(x pair) float32 {
	size := unsignedToFloat32(magnitude(x))
	if isNegative(x) {
		size = -size
	}
	return size
}

func unsignedFrom[T real](x T) pair {
	high := uint32(x * 0x1p-32)
	return pair{uint32(x - T(high)*0x1p32), high}
}

func integerFromFloat32(x float32) pair { return negateIf(x < 0, unsignedFrom(max(x, -x))) }
func integerFromFloat64(x float64) pair { return negateIf(x < 0, unsignedFrom(max(x, -x))) }

package math

func Sqrt(x float64) float64 {
	return roundedSqrt(x, func(x float64) float64 {
		root := deviceSqrt(x)
		return 0.5 * (root + x/root)
	})
}

func sqrt32(x float32) float32 {
	inverse := deviceInvSqrt(x)
	root := float32(x * inverse)
	residual := subtractSquare(x, root)

	// If a slightly smaller and a slightly larger step of Newton's method round alike, so does the true one.
	rounded := root + residual*(inverse*(0.5-0x1p-20))
	if rounded != root+residual*(inverse*(0.5+0x1p-20)) || !isModerate(x) {
		rounded = roundedSqrt(x, refinedSqrt)
	}
	return rounded
}

// isModerate reports a positive number that is far from overflow and underflow.
func isModerate(x float32) bool { return Float32bits(x)-55<<23 < 190<<23 }

// refinedSqrt takes a step of Newton's method from the device's estimate. It is within one ULP, and exact for a square.
func refinedSqrt(x float32) float32 {
	inverse := deviceInvSqrt(x)
	root := float32(x * inverse)
	return root + (x-root*root)*(0.5*inverse)
}

// first12Bits returns a number whose product with another such is exact.
func first12Bits(x float32) float32 { return Float32frombits(Float32bits(x) &^ 0xfff) }

// roundedSqrt takes an estimate that is within one ULP on [1, 4). Tuckerman's test picks the nearest of it and its neighbours.
func roundedSqrt[T float](x T, estimate func(T) T) T {
	significand, exponent := decompose(x)
	reduced := significand * pow2[T](exponent&1)
	root, ulp := estimate(reduced), pow2[T](1-precision(x))
	square, squareError := twoProduct(root, root)
	residual := reduced - square - squareError
	if residual > root*ulp {
		root += ulp
	} else if residual <= -root*ulp {
		root -= ulp
	}
	root *= pow2[T](exponent >> 1)
	switch {
	case significand == 0:
		root = x
	case signbit(x):
		root = nan[T]()
	case !isFinite(x):
		root = x
	}
	return root
}

func Hypot(x, y float64) float64 { return scaledHypot(x, y, Sqrt) }

func hypot32(x, y float32) float32 {
	if sum := x*x + y*y; isModerate(sum) {
		return refinedSqrt(sum)
	}
	return scaledHypot(x, y, refinedSqrt)
}

// scaledHypot brings the larger side close to 1, where its square cannot overflow or underflow.
func scaledHypot[T float](x, y T, sqrt func(T) T) T {
	exponent := min(max(exponentOf(x), exponentOf(y), 1-bias(x)), bias(x)-1)
	a, b := x*pow2[T](-exponent), y*pow2[T](-exponent)
	sum := a*a + b*b
	length := sqrt(sum) * pow2[T](exponent)
	if sum == 0 {
		length = 0
	}
	return unlessEither(abs(x), abs(y), inf[T](), length)
}

func Cbrt(x float64) float64   { return cbrt(x, 0x1.8p36) }
func cbrt32(x float32) float32 { return cbrt(x, 0x1.8p16) }

// cbrt rounds an estimate to a third of a float's bits, by adding and subtracting rounder.
// The estimate's cube is then exact, and the binomial series corrects it.
func cbrt[T float](x, rounder T) T {
	significand, exponent := decompose(x)
	third := int32(uint32(exponent+1200)/3) - 400
	reduced := significand * pow2[T](exponent-3*third)
	root := T(devicePow(float32(reduced), 1.0/3)) + rounder - rounder
	cube := root * root * root
	d := (reduced - cube) / cube
	root += root * d * (1.0/3 + d*(-1.0/9+d*(5.0/81)))
	root = copysign(root*pow2[T](third), x)
	if significand == 0 || !isFinite(x) {
		root = x
	}
	return root
}

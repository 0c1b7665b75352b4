// Package math is the standard library's, written for a GPU.
//
// A function such as sin32 is the float32 twin of Sin. The compiler calls it for float32(Sin(float64(x))), so it uses no doubles.
// Nothing here may depend on a quotient's last two bits or, without asking hasFusedFMA, on whether a product is fused into a sum.
// Each polynomial is a minimax fit on the interval that its comment gives.
package math

type float interface{ float32 | float64 }

// The device's approximations, for positive normal numbers.
func deviceInvSqrt(x float32) float32
func devicePow(x, y float32) float32

// deviceExp2 is within 3 + 2|x| ULP.
func deviceExp2(x float32) float32

// These are constants: whether deviceFMA is known to round once, and deviceExp2 to be within 2 ULP.
func hasFusedFMA() bool
func hasPreciseExp2() bool

// The rest are instructions too. Go requires a generic function to have a body, which the compiler ignores.

func abs[T float](x T) T        { panic(0) }
func trunc[T float](x T) T      { panic(0) }
func nearest[T float](x T) T    { panic(0) }
func deviceSqrt[T float](x T) T { panic(0) }

// deviceFMA is x*y + z, which some devices round once and others twice.
func deviceFMA[T float](x, y, z T) T { panic(0) }

// The high word holds a float's sign, its exponent and the start of its fraction. It is all of a float32.
func highWord[T float](x T) uint32             { panic(0) }
func withHighWord[T float](x T, word uint32) T { panic(0) }

// These are constants of the argument's type: 24 or 53 significant bits, a bias of 127 or 1023,
// and an exponent that starts at bit 23 or 20 of the high word.
func precision[T float](T) int32      { panic(0) }
func bias[T float](T) int32           { panic(0) }
func exponentShift[T float](T) uint32 { panic(0) }

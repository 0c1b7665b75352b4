package sl

import "math"

// Floats is a float32, or a vector of them such as an mgl32.Vec3. Functions work on each component.
// Where every argument of type T is a constant, name the type: Mix[float32](0, 5, t).
type Floats interface {
	~float32 | ~[2]float32 | ~[3]float32 | ~[4]float32
}

// Splat returns x in every component.
func Splat[T Floats](x float32) (v T) { return each(v, func(float64) float64 { return float64(x) }) }

// Add returns a + b.
func Add[T Floats](a, b T) T { return eachPair(a, b, func(x, y float64) float64 { return x + y }) }

// Sub returns a - b.
func Sub[T Floats](a, b T) T { return eachPair(a, b, func(x, y float64) float64 { return x - y }) }

// Mul returns a * b, component by component.
func Mul[T Floats](a, b T) T { return eachPair(a, b, func(x, y float64) float64 { return x * y }) }

// Div returns a / b, component by component.
func Div[T Floats](a, b T) T { return eachPair(a, b, func(x, y float64) float64 { return x / y }) }

// Scale returns x * factor.
func Scale[T Floats](x T, factor float32) T { return Mul(x, Splat[T](factor)) }

// Offset returns x + amount.
func Offset[T Floats](x T, amount float32) T { return Add(x, Splat[T](amount)) }

// Min returns the lesser of each pair of components.
func Min[T Floats](a, b T) T { return eachPair(a, b, math.Min) }

// Max returns the greater of each pair of components.
func Max[T Floats](a, b T) T { return eachPair(a, b, math.Max) }

// Clamp returns x, limited to the range from low to high.
func Clamp[T Floats](x T, low, high float32) T { return Min(Max(x, Splat[T](low)), Splat[T](high)) }

// Mix interpolates linearly (lerp): it returns a where t is 0, and b where it is 1. It does not clamp t.
func Mix[T Floats](a, b T, t float32) T { return Add(Scale(a, 1-t), Scale(b, t)) }

// Step returns 0 where x is less than edge, and 1 elsewhere.
func Step[T Floats](edge float32, x T) T {
	return each(x, func(x float64) float64 {
		if x < float64(edge) {
			return 0
		}
		return 1
	})
}

// Smoothstep eases from 0, where x is from, to 1, where it is to. From may be the greater.
func Smoothstep[T Floats](from, to float32, x T) T {
	t := Clamp(Scale(Offset(x, -from), 1/(to-from)), 0, 1)
	return Mul(Mul(t, t), Offset(Scale(t, -2), 3))
}

// Abs returns x without its sign.
func Abs[T Floats](x T) T { return each(x, math.Abs) }

// Sign returns -1, 0 or 1.
func Sign[T Floats](x T) T {
	return each(x, func(x float64) float64 {
		if x == 0 {
			return 0
		}
		return math.Copysign(1, x)
	})
}

// Floor rounds down.
func Floor[T Floats](x T) T { return each(x, math.Floor) }

// Ceil rounds up.
func Ceil[T Floats](x T) T { return each(x, math.Ceil) }

// Round rounds to the nearest whole number, and halves to the even one.
func Round[T Floats](x T) T { return each(x, math.RoundToEven) }

// Fract returns x - Floor(x).
func Fract[T Floats](x T) T { return Sub(x, Floor(x)) }

// Mod returns x - y*Floor(x/y). Unlike math.Mod it has the sign of y, so patterns repeat across zero.
func Mod[T Floats](x T, y float32) T { return Sub(x, Scale(Floor(Div(x, Splat[T](y))), y)) }

// Sqrt returns the square root.
func Sqrt[T Floats](x T) T { return each(x, math.Sqrt) }

// InvSqrt returns 1 / Sqrt(x).
func InvSqrt[T Floats](x T) T { return each(x, func(x float64) float64 { return 1 / math.Sqrt(x) }) }

// Pow returns x to the power y. On a GPU x must be above zero, or zero with y above it.
func Pow[T Floats](x T, y float32) T { return eachPair(x, Splat[T](y), math.Pow) }

// Exp returns e to the power x.
func Exp[T Floats](x T) T { return each(x, math.Exp) }

// Exp2 returns 2 to the power x.
func Exp2[T Floats](x T) T { return each(x, math.Exp2) }

// Log returns the natural logarithm.
func Log[T Floats](x T) T { return each(x, math.Log) }

// Log2 returns the binary logarithm.
func Log2[T Floats](x T) T { return each(x, math.Log2) }

// Sin returns the sine of an angle in radians.
func Sin[T Floats](x T) T { return each(x, math.Sin) }

// Cos returns the cosine of an angle in radians.
func Cos[T Floats](x T) T { return each(x, math.Cos) }

// Tan returns the tangent of an angle in radians.
func Tan[T Floats](x T) T { return each(x, math.Tan) }

// Asin returns the angle whose sine is x.
func Asin[T Floats](x T) T { return each(x, math.Asin) }

// Acos returns the angle whose cosine is x.
func Acos[T Floats](x T) T { return each(x, math.Acos) }

// Atan returns the angle whose tangent is x.
func Atan[T Floats](x T) T { return each(x, math.Atan) }

// Atan2 returns the angle of the point (x, y), which on a GPU must not be the origin.
func Atan2[T Floats](y, x T) T { return eachPair(y, x, math.Atan2) }

// Tanh returns the hyperbolic tangent.
func Tanh[T Floats](x T) T {
	e := Exp(Scale(Clamp(x, -10, 10), 2)) // past that it is 1, and e would overflow
	return Div(Offset(e, -1), Offset(e, 1))
}

// Dot returns the sum of the components' products.
func Dot[T Floats](a, b T) (sum float32) {
	for i, x := range components(&a) {
		sum += x * components(&b)[i]
	}
	return sum
}

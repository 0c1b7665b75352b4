package randomgo

import "fmt"

// float32Expr returns a float32 that is a whole number below 2048.
func (g *generator) float32Expr(depth int) string {
	of := func(typ string) string { return g.expression(typ, depth-1) }
	switch {
	case depth <= 0:
		return fmt.Sprintf("float32(%s %% 2048)", of("int32"))
	case g.IntN(3) == 0: // the compiler need not use doubles for these
		format := pick(g, "math.Floor(%s / 8)", "math.Ceil(%s * 0.25)", "math.Abs(%s)", "math.Max(%s, -3)", "math.Mod(%s, 7)", "math.Round(%s)")
		return "float32(" + fmt.Sprintf(format, "float64("+of("float32")+")") + ")"
	}
	return fmt.Sprintf(pick(g, "exact(%s + %s)", "exact(%s * %s)", "exact(%s - %s)", "min(%s, -%s)"), of("float32"), of("float32"))
}

// float64Expr returns a float64 that is a multiple of a quarter, and at most 2^24.
func (g *generator) float64Expr(depth int) string {
	of := func(typ string) string { return g.expression(typ, depth-1) }
	switch choice := g.IntN(6); {
	case depth <= 0 || choice == 0:
		return fmt.Sprintf("float64(%s %% 10000000)", of(pick(g, "int32", "int", "uint")))
	case choice == 1:
		return fmt.Sprintf("float64(%s)", of("float32"))
	case choice == 2:
		return fmt.Sprintf("math.%s(%s)", pick(g, "Floor", "Ceil", "Trunc", "Round", "RoundToEven", "Abs"), of("float64"))
	case choice == 3: // the offset keeps a last bit of error from mattering
		return fmt.Sprintf(pick(g, "math.Floor(math.Sqrt(math.Abs(%s)) + 0.01)", "math.Floor(%s/3 + 0.01)"), of("float64"))
	}
	return fmt.Sprintf(pick(g,
		"quarters(%s + %s)", "quarters(%s - %s)", "quarters(%s * %s)", "quarters(math.FMA(%s, %s, 0.5))",
		"math.Min(%s, %s)", "math.Max(%s, %s)", "max(%s, -%s)", "math.Copysign(%s, %s+0.125)", "math.Mod(%s, math.Abs(%s)+1)",
	), of("float64"), of("float64"))
}

// floatBits returns a uint32 that shows how an integer is rounded to a float.
func (g *generator) floatBits(depth int) string {
	x := g.expression(pick(g, "int", "uint"), depth-1)
	return fmt.Sprintf(pick(g, "math.Float32bits(float32(%s))", "mix(math.Float64bits(float64(%s)))"), x)
}

// inexactCall returns a call of a function that is right to within a few ULP of a float32, or better.
func (g *generator) inexactCall() string {
	format := pick(g,
		"math.Sin(%s)", "math.Cos(%s)", "math.Atan(%s)", "math.Cbrt(%s)", "math.Tanh(%s)", "math.Hypot(%s, 3)", "math.Sqrt(math.Abs(%s))",
		"math.Log1p(math.Abs(%s))", "math.Exp(math.Mod(%s, 64))", "math.Pow(math.Abs(%s), 1.5)",
	)
	if g.IntN(2) == 0 {
		return "float64(float32(" + fmt.Sprintf(format, "float64("+g.expression("float32", 1)+")") + "))"
	}
	return fmt.Sprintf(format, g.expression("float64", 1))
}

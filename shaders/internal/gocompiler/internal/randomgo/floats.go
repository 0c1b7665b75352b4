package randomgo

import "fmt"

// single returns a float32 that is a whole number below 2048.
func (w *writer) single(depth int) string {
	of := func(typ string) string { return w.expression(typ, depth-1) }
	switch {
	case depth <= 0:
		return fmt.Sprintf("float32(%s %% 2048)", of("int32"))
	case w.IntN(3) == 0: // the compiler need not use doubles for these
		format := pick(w, "math.Floor(%s / 8)", "math.Ceil(%s * 0.25)", "math.Abs(%s)", "math.Max(%s, -3)", "math.Mod(%s, 7)", "math.Round(%s)")
		return "float32(" + fmt.Sprintf(format, "float64("+of("float32")+")") + ")"
	}
	return fmt.Sprintf(pick(w, "exact(%s + %s)", "exact(%s * %s)", "exact(%s - %s)", "min(%s, -%s)"), of("float32"), of("float32"))
}

// double returns a float64 that is a multiple of a quarter, and at most 2^24.
func (w *writer) double(depth int) string {
	of := func(typ string) string { return w.expression(typ, depth-1) }
	switch choice := w.IntN(6); {
	case depth <= 0 || choice == 0:
		return fmt.Sprintf("float64(%s %% 10000000)", of(pick(w, "int32", "int", "uint")))
	case choice == 1:
		return fmt.Sprintf("float64(%s)", of("float32"))
	case choice == 2:
		return fmt.Sprintf("math.%s(%s)", pick(w, "Floor", "Ceil", "Trunc", "Round", "RoundToEven", "Abs"), of("float64"))
	case choice == 3: // the offset keeps a last bit of error from mattering
		return fmt.Sprintf(pick(w, "math.Floor(math.Sqrt(math.Abs(%s)) + 0.01)", "math.Floor(%s/3 + 0.01)"), of("float64"))
	}
	return fmt.Sprintf(pick(w,
		"quarters(%s + %s)", "quarters(%s - %s)", "quarters(%s * %s)", "quarters(math.FMA(%s, %s, 0.5))",
		"math.Min(%s, %s)", "math.Max(%s, %s)", "max(%s, -%s)", "math.Copysign(%s, %s+0.125)", "math.Mod(%s, math.Abs(%s)+1)",
	), of("float64"), of("float64"))
}

// floatBits returns a uint32 that shows how an integer is rounded to a float.
func (w *writer) floatBits(depth int) string {
	x := w.expression(pick(w, "int", "uint"), depth-1)
	return fmt.Sprintf(pick(w, "math.Float32bits(float32(%s))", "mix(math.Float64bits(float64(%s)))"), x)
}

// rough returns a call of a function that is right to within a few ULP of a float32, or better.
func (w *writer) rough() string {
	format := pick(w,
		"math.Sin(%s)", "math.Cos(%s)", "math.Atan(%s)", "math.Cbrt(%s)", "math.Tanh(%s)", "math.Hypot(%s, 3)", "math.Sqrt(math.Abs(%s))",
		"math.Log1p(math.Abs(%s))", "math.Exp(math.Mod(%s, 64))", "math.Pow(math.Abs(%s), 1.5)",
	)
	if w.IntN(2) == 0 {
		return "float64(float32(" + fmt.Sprintf(format, "float64("+w.expression("float32", 1)+")") + "))"
	}
	return fmt.Sprintf(format, w.expression("float64", 1))
}

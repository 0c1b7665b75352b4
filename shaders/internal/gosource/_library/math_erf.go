package math

func Erf(x float64) float64    { return erf(x, smallErf64, erfcTail64) }
func erf32(x float32) float32  { return erf(x, smallErf32, erfcTail32) }
func Erfc(x float64) float64   { return erfc(x, smallErf64, erfcTail64) }
func erfc32(x float32) float32 { return erfc(x, smallErf32, erfcTail32) }

func erf[T float](x T, smallErf, erfcTail func(T) T) T {
	if abs(x) < 1 {
		return x + x*smallErf(x*x)
	}
	return copysign(1-erfcTail(abs(x)), x)
}

func erfc[T float](x T, smallErf, erfcTail func(T) T) T {
	if x > -1 && x < 0.5 {
		return 1 - x - x*smallErf(x*x)
	}
	tail := erfcTail(abs(x))
	if x < 0 {
		tail = 2 - tail
	}
	return tail
}

// smallErf32 and smallErf64 return Erf(x)/x - 1, from the square of an x in [-1, 1].
func smallErf32(z float32) float32 {
	return 0.12837917 + z*(-0.3761263+z*(0.11283605+z*(-0.026854614+z*(0.005189819+z*(-0.00080231176+z*7.8961435e-05)))))
}

func smallErf64(z float64) float64 {
	p := 1.6443358702617569e-06 + z*(-1.6177396705177922e-07+z*(1.3586025855462458e-08+z*-7.54678602674505e-10))
	p = 0.005223977595383581 + z*(-0.0008548325407059042+z*(0.00012055277803703314+z*(-1.4924407462804254e-05+z*p)))
	return 0.12837916709551256 + z*(-0.3761263890318334+z*(0.11283791670936394+z*(-0.026866170641830618+z*p)))
}

// erfcTail32 and erfcTail64 take an x of at least 1/2. They fit (1+2x) * Exp(x*x) * Erfc(x) - 1, which is nearly flat, up to where Erfc underflows.
func erfcTail32(x float32) float32 {
	x = clamp(x, 10.1)
	t := (x - 2) / (x + 2)
	p := -0.054218594 + t*(-0.007951699+t*(0.0086952485+t*(0.00095441804+t*-0.0013201775)))
	return erfcFromFit(x, 0.27697837+t*(-0.09276365+t*(-0.16603032+t*(0.16404335+t*p))), exp32)
}

func erfcTail64(x float64) float64 {
	x = clamp(x, 27.3)
	t := (x - 4) / (x + 4)
	p := 3.1036268148406595e-07 + t*(-7.811979829505878e-07+t*(5.781925474424542e-08+t*(7.392476394266806e-08+t*-8.895241727755429e-09)))
	p = 0.00015062523976148163 + t*(-2.438538568039156e-05+t*(-1.12317433111028e-05+t*(5.678403407722568e-06+t*p)))
	p = -0.016197733940747607 + t*(0.0050319706706305305+t*(-0.000757774112421871+t*(-0.0001992605884828985+t*p)))
	p = -0.10103906603590314 + t*(0.09373283500280345+t*(-0.06633036582181925+t*(0.03716751546287731+t*p)))
	return erfcFromFit(x, 0.23299511862555253+t*(-0.13962111684056147+t*(0.015379652102613215+t*(0.06809705425456924+t*p))), Exp)
}

// erfcFromFit makes up for the rounding of x*x, which Exp would magnify, and for that of the division.
func erfcFromFit[T float](x, fit T, exp func(T) T) T {
	square, squareError := twoProduct(x, x)
	inverse := 1 / (1 + 2*x)
	ratio, _ := split((1 + fit) * inverse)
	xHigh, xLow := split(2 * x)
	residual := 1 - ratio*xHigh - ratio - ratio*xLow + fit
	return exp(-square) * (ratio + (residual-(1+fit)*squareError)*inverse)
}

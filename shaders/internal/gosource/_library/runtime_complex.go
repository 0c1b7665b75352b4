package runtime

type real interface{ float32 | float64 }

func isInf[T real](x T) bool

func divideComplex64(n, d [2]float32) [2]float32  { return divideComplex(n, d) }
func divideComplex128(n, d [2]float64) [2]float64 { return divideComplex(n, d) }

// divideComplex is Smith's method, which scales by the divisor's larger part so that no square overflows.
func divideComplex[T real](n, d [2]T) [2]T {
	if max(d[0], -d[0]) < max(d[1], -d[1]) { // multiplying both by -i swaps the parts
		n, d = [2]T{n[1], -n[0]}, [2]T{d[1], -d[0]}
	}
	if d[0] == 0 && d[1] == 0 || isInf(d[0]) && isInf(d[1]) { // whose ratio would be NaN
		return [2]T{n[0] / d[0], n[1] / d[0]}
	}
	ratio := d[1] / d[0]
	scale := d[0] + d[1]*ratio
	return [2]T{(n[0] + n[1]*ratio) / scale, (n[1] - n[0]*ratio) / scale}
}

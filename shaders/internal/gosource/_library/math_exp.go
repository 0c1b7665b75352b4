package math

// The exponentials write x as n*Ln2 + r, with r in [-Ln2/2, Ln2/2].

// Adding one of these leaves no fraction, and the whole number in the sum's last bits.
const (
	rounder32 = 0x1.8p23
	rounder64 = 0x1.8p52
)

// The high parts of Ln2 have few enough bits that their products with an exponent are exact.
const (
	ln2High32 = 0x1.62e4p-1
	ln2High64 = 0x1.62e42fefa2p-1
)

// nearestProduct32 returns the whole number that is nearest to x*y, as a float and as an integer.
func nearestProduct32(x, y float32) (float32, int32) {
	sum := x*y + rounder32
	return sum - rounder32, int32(Float32bits(sum) - Float32bits(rounder32))
}

func nearestProduct64(x, y float64) (float64, int32) {
	sum := x*y + rounder64
	return sum - rounder64, int32(Float64bits(sum))
}

// clamp lets NaN through. Once the limit is known, each test can become one instruction.
func clamp[T float](x, limit T) T {
	if x < -limit {
		x = -limit
	}
	if x > limit {
		x = limit
	}
	return x
}

func reduceExp32(x float32) (float32, int32) {
	x = clamp(x, 110)
	whole, n := nearestProduct32(x, Log2E)
	return x - whole*ln2High32 - whole*(Ln2-ln2High32), n
}

func reduceExp64(x float64) (float64, int32) {
	x = clamp(x, 750)
	whole, n := nearestProduct64(x, Log2E)
	return x - whole*ln2High64 - whole*(Ln2-ln2High64), n
}

// smallExpm132 and smallExpm164 return e^r - 1 on [-Ln2/2, Ln2/2].
func smallExpm132(r float32) float32 {
	return r + r*r*(0.49999997+r*(0.16666548+r*(0.041667327+r*(0.008366134+r*0.0013879869))))
}

func smallExpm164(r float64) float64 {
	p := 2.755724513464865e-06 + r*(2.7557386991847857e-07+r*(2.510874766723466e-08+r*2.087898043301049e-09))
	p = 0.008333333333322111 + r*(0.0013888888888942807+r*(0.00019841269885083646+r*(2.480158719809757e-05+r*p)))
	return r + r*r*(0.5+r*(0.16666666666666677+r*(0.041666666666666574+r*p)))
}

// smallExp2 returns 2^r on [-1/2, 1/2].
func smallExp2(r float32) float32 {
	return 1 + r*(0.6931472+r*(0.2402265+r*(0.05550367+r*(0.009618093+r*(0.0013387452+r*0.00015449534)))))
}

func Exp(x float64) float64 {
	r, n := reduceExp64(x)
	return scale(1+smallExpm164(r), n)
}

func exp32(x float32) float32 {
	r, n := reduceExp32(x)
	return scale(1+r*(1+r*(0.49999997+r*(0.16666548+r*(0.041667327+r*(0.008366134+r*0.0013879869))))), n)
}

func Exp2(x float64) float64 {
	x = clamp(x, 1080)
	whole, n := nearestProduct64(x, 1)
	return scale(1+smallExpm164((x-whole)*Ln2), n)
}

func exp232(x float32) float32 {
	x = clamp(x, 160)
	whole, n := nearestProduct32(x, 1)
	return scale(smallExp2(x-whole), n)
}

func Expm1(x float64) float64   { return expm1(x, reduceExp64, smallExpm164) }
func expm132(x float32) float32 { return expm1(x, reduceExp32, smallExpm132) }

func expm1[T float](x T, reduce func(T) (T, int32), smallExpm1 func(T) T) T {
	r, n := reduce(x)
	n = max(n, -64)
	return copysign(scale(1-pow2[T](-min(n, 64))+smallExpm1(r), n), x)
}

func Sinh(x float64) float64   { return copysign(halfSum(x, -1, reduceExp64, smallExpm164), x) }
func sinh32(x float32) float32 { return copysign(halfSum(x, -1, reduceExp32, smallExpm132), x) }
func Cosh(x float64) float64   { return halfSum(x, 1, reduceExp64, smallExpm164) }
func cosh32(x float32) float32 { return halfSum(x, 1, reduceExp32, smallExpm132) }

// halfSum returns (e^|x| + sign*e^-|x|) / 2. The leading terms are added apart, so that they cancel exactly.
func halfSum[T float](x, sign T, reduce func(T) (T, int32), smallExpm1 func(T) T) T {
	r, n := reduce(abs(x))
	ratio := sign * pow2[T](-2*min(n, 32))
	return scale(1+ratio+(smallExpm1(r)+ratio*smallExpm1(-r)), n-1)
}

func Tanh(x float64) float64 {
	grown := Expm1(2 * abs(clamp(x, 20)))
	return copysign(grown/(grown+2), x)
}

// tanh32 has a polynomial on [0, 1]. Above that, the quotient damps the error of the device's exponential.
func tanh32(x float32) float32 {
	size, z := abs(x), x*x
	p := 0.021487199 + z*(-0.0079468945+z*(0.0023019318+z*-0.00035861242))
	y := size + size*z*(-0.33333296+z*(0.13332348+z*(-0.05387999+z*p)))
	large := 1 - 2/(deviceExp2(min(size, 10)*(2*Log2E))+1)
	if size > 1 {
		y = large
	}
	return copysign(y, x)
}

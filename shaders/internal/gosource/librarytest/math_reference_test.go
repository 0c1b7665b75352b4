package librarytest

import (
	"math"
	"math/big"
	"sync"
)

// onHost returns a call with the results that Go gives.
func onHost[T float](c call[T]) call[T] {
	switch c := any(&c).(type) {
	case *call[float32]:
		evaluate32(c, c.Function)
	case *call[float64]:
		evaluate64(c, c.Function)
	}
	return c
}

// corrected is onHost, but goes round the places where the host's own function is far from the true value.
func corrected[T float](c call[T]) call[T] {
	c = onHost(c)
	x, y, result := float64(c.X), float64(c.Y), float64(c.First)
	if math.IsNaN(result) || math.IsInf(x, 0) || x == 0 {
		return c
	}
	switch c.Function {
	case fnSin:
		result, _ = accurateSincos(x)
	case fnCos:
		_, result = accurateSincos(x)
	case fnTan:
		sin, cos := accurateSincos(x)
		result = sin / cos
	case fnSincos:
		sin, cos := accurateSincos(x)
		result, c.Second = sin, T(cos)
	case fnAsin:
		result = math.Atan2(x, math.Sqrt((1-x)*(1+x)))
	case fnAcos:
		result = math.Atan2(math.Sqrt((1-x)*(1+x)), x)
	case fnAtan2: // which loses its sign if the quotient underflows
		result = math.Copysign(result, x)
	case fnLog:
		result = accurateLog(x)
	case fnLog2:
		result = accurateLog(x) * math.Log2E
	case fnLog10:
		result = accurateLog(x) * math.Log10E
	case fnExp: // which on amd64 overflows early
		result = math.Exp(x/2) * math.Exp(x/2)
	case fnSinh:
		result = 2 * math.Sinh(x/2) * math.Cosh(x/2)
	case fnCosh:
		result = 1 + 2*math.Sinh(x/2)*math.Sinh(x/2)
	case fnPow:
		result = accuratePow(x, y)
	default:
	}
	c.First = T(result)
	return c
}

// accurateLog is right for subnormal numbers, where amd64's is not.
func accurateLog(x float64) float64 {
	if x < 0x1p-1022 {
		return math.Log(x*0x1p60) - 60*math.Ln2
	}
	return math.Log(x)
}

// accuratePow keeps a large logarithm away from the exponent's fraction, whose error it would magnify.
func accuratePow(x, y float64) float64 {
	_, exponent := math.Frexp(x / math.Sqrt2)
	if x < 0 || !(math.Abs(y) < 1100) {
		return math.Pow(x, y)
	}
	product := float64(float64(exponent) * y)
	whole := math.Round(product)
	fraction := product - whole + math.FMA(float64(exponent), y, -product)
	return math.Ldexp(math.Pow(math.Ldexp(x, -exponent), y)*math.Exp2(fraction), int(whole))
}

// accurateSincos subtracts the nearest multiple of Pi/2 exactly. The host keeps too few bits when that is very near.
func accurateSincos(x float64) (sin, cos float64) {
	rest := new(big.Float).SetPrec(piBits).SetFloat64(math.Abs(x))
	quotient := new(big.Float).Mul(rest, twoOverPi())
	quadrants, _ := new(big.Float).Add(quotient, big.NewFloat(0.5)).Int(nil)
	quotient.Sub(quotient, new(big.Float).SetInt(quadrants))
	r, _ := quotient.SetPrec(128).Quo(quotient, twoOverPi()).Float64()
	sin, cos = math.Sincos(r)
	for range quadrants.Bit(0) + 2*quadrants.Bit(1) {
		sin, cos = cos, -sin
	}
	return sin * math.Copysign(1, x), cos
}

const piBits = 1200

// twoOverPi sums Euler's series: Pi/2 = 1 + 1/3 + (1*2)/(3*5) + ...
var twoOverPi = sync.OnceValue(func() *big.Float {
	sum, term := new(big.Float).SetPrec(piBits), big.NewFloat(1).SetPrec(piBits)
	for n := 1.0; n < piBits; n++ {
		sum.Add(sum, term)
		term.Mul(term, big.NewFloat(n)).Quo(term, big.NewFloat(2*n+1))
	}
	return sum.Quo(big.NewFloat(1), sum)
})

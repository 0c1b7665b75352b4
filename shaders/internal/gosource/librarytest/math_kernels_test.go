package librarytest

import (
	"math"

	"github.com/scoria/scoria/shaders/sl"
)

// A function is one of package math's.
type function int32

const (
	fnAbs function = iota
	fnFloor
	fnCeil
	fnTrunc
	fnRound
	fnRoundToEven
	fnLogb
	fnSqrt
	fnCbrt
	fnExp
	fnExp2
	fnExpm1
	fnLog
	fnLog2
	fnLog10
	fnLog1p
	fnSin
	fnCos
	fnTan
	fnAsin
	fnAcos
	fnAtan
	fnSinh
	fnCosh
	fnTanh
	fnAsinh
	fnAcosh
	fnAtanh
	fnErf
	fnErfc
	fnCopysign
	fnMin
	fnMax
	fnDim
	fnMod
	fnRemainder
	fnHypot
	fnPow
	fnAtan2
	fnFMA
	fnLdexp
	fnPow10
	fnModf
	fnFrexp
	fnSincos
	fnIlogb
	fnIsNaN
	fnIsInf
	fnSignbit
	fnInf
	fnNaN
	fnNextafter
)

var functionNames = [...]string{
	fnAbs: "Abs", fnFloor: "Floor", fnCeil: "Ceil", fnTrunc: "Trunc", fnRound: "Round", fnRoundToEven: "RoundToEven", fnLogb: "Logb",
	fnSqrt: "Sqrt", fnCbrt: "Cbrt", fnExp: "Exp", fnExp2: "Exp2", fnExpm1: "Expm1", fnLog: "Log", fnLog2: "Log2",
	fnLog10: "Log10", fnLog1p: "Log1p", fnSin: "Sin", fnCos: "Cos", fnTan: "Tan", fnAsin: "Asin", fnAcos: "Acos",
	fnAtan: "Atan", fnSinh: "Sinh", fnCosh: "Cosh", fnTanh: "Tanh", fnAsinh: "Asinh", fnAcosh: "Acosh", fnAtanh: "Atanh",
	fnErf: "Erf", fnErfc: "Erfc", fnCopysign: "Copysign", fnMin: "Min", fnMax: "Max", fnDim: "Dim", fnMod: "Mod",
	fnRemainder: "Remainder", fnHypot: "Hypot", fnPow: "Pow", fnAtan2: "Atan2", fnFMA: "FMA", fnLdexp: "Ldexp", fnPow10: "Pow10",
	fnModf: "Modf", fnFrexp: "Frexp", fnSincos: "Sincos", fnIlogb: "Ilogb", fnIsNaN: "IsNaN", fnIsInf: "IsInf", fnSignbit: "Signbit",
	fnInf: "Inf", fnNaN: "NaN", fnNextafter: "Nextafter",
}

func (f function) String() string { return functionNames[f] }

type float interface{ float32 | float64 }

// A call has the arguments of any function, and its results. An integer or bool result is held as a float.
type call[T float] struct {
	Function      function
	N             int32
	X, Y, Z       T
	First, Second T
}

type calls[T float] struct{ Calls []call[T] }

func number[T float](b bool) T {
	if b {
		return 1
	}
	return 0
}

// tested is given each function's number in turn. A driver compiles many small kernels much sooner than one with them all.
const tested = 0

func mathOfFloat32s(t sl.Thread, in calls[float32]) { evaluate32(&in.Calls[t.X], tested) }

//scoria:float64
func mathOfFloat64s(t sl.Thread, in calls[float64]) { evaluate64(&in.Calls[t.X], tested) }

// evaluate32 spells each call as the compiler must see it to leave out doubles.
//
//nolint:gocyclo // a case for each function
func evaluate32(c *call[float32], fn function) {
	x, y, z, n := c.X, c.Y, c.Z, int(c.N)
	switch fn {
	case fnAbs:
		c.First = float32(math.Abs(float64(x)))
	case fnFloor:
		c.First = float32(math.Floor(float64(x)))
	case fnCeil:
		c.First = float32(math.Ceil(float64(x)))
	case fnTrunc:
		c.First = float32(math.Trunc(float64(x)))
	case fnRound:
		c.First = float32(math.Round(float64(x)))
	case fnRoundToEven:
		c.First = float32(math.RoundToEven(float64(x)))
	case fnLogb:
		c.First = float32(math.Logb(float64(x)))
	case fnSqrt:
		c.First = float32(math.Sqrt(float64(x)))
	case fnCbrt:
		c.First = float32(math.Cbrt(float64(x)))
	case fnExp:
		c.First = float32(math.Exp(float64(x)))
	case fnExp2:
		c.First = float32(math.Exp2(float64(x)))
	case fnExpm1:
		c.First = float32(math.Expm1(float64(x)))
	case fnLog:
		c.First = float32(math.Log(float64(x)))
	case fnLog2:
		c.First = float32(math.Log2(float64(x)))
	case fnLog10:
		c.First = float32(math.Log10(float64(x)))
	case fnLog1p:
		c.First = float32(math.Log1p(float64(x)))
	case fnSin:
		c.First = float32(math.Sin(float64(x)))
	case fnCos:
		c.First = float32(math.Cos(float64(x)))
	case fnTan:
		c.First = float32(math.Tan(float64(x)))
	case fnAsin:
		c.First = float32(math.Asin(float64(x)))
	case fnAcos:
		c.First = float32(math.Acos(float64(x)))
	case fnAtan:
		c.First = float32(math.Atan(float64(x)))
	case fnSinh:
		c.First = float32(math.Sinh(float64(x)))
	case fnCosh:
		c.First = float32(math.Cosh(float64(x)))
	case fnTanh:
		c.First = float32(math.Tanh(float64(x)))
	case fnAsinh:
		c.First = float32(math.Asinh(float64(x)))
	case fnAcosh:
		c.First = float32(math.Acosh(float64(x)))
	case fnAtanh:
		c.First = float32(math.Atanh(float64(x)))
	case fnErf:
		c.First = float32(math.Erf(float64(x)))
	case fnErfc:
		c.First = float32(math.Erfc(float64(x)))
	case fnCopysign:
		c.First = float32(math.Copysign(float64(x), float64(y)))
	case fnMin:
		c.First = float32(math.Min(float64(x), float64(y)))
	case fnMax:
		c.First = float32(math.Max(float64(x), float64(y)))
	case fnDim:
		c.First = float32(math.Dim(float64(x), float64(y)))
	case fnMod:
		c.First = float32(math.Mod(float64(x), float64(y)))
	case fnRemainder:
		c.First = float32(math.Remainder(float64(x), float64(y)))
	case fnHypot:
		c.First = float32(math.Hypot(float64(x), float64(y)))
	case fnPow:
		c.First = float32(math.Pow(float64(x), float64(y)))
	case fnAtan2:
		c.First = float32(math.Atan2(float64(x), float64(y)))
	case fnFMA:
		c.First = float32(math.FMA(float64(x), float64(y), float64(z)))
	case fnLdexp:
		c.First = float32(math.Ldexp(float64(x), n))
	case fnPow10:
		c.First = float32(math.Pow10(n))
	case fnModf:
		whole, fraction := math.Modf(float64(x))
		c.First, c.Second = float32(whole), float32(fraction)
	case fnFrexp:
		fraction, exponent := math.Frexp(float64(x))
		c.First, c.Second = float32(fraction), float32(exponent)
	case fnSincos:
		sin, cos := math.Sincos(float64(x))
		c.First, c.Second = float32(sin), float32(cos)
	case fnIlogb:
		c.First = float32(math.Ilogb(float64(x)))
	case fnIsNaN:
		c.First = number[float32](math.IsNaN(float64(x)))
	case fnIsInf:
		c.First = number[float32](math.IsInf(float64(x), n%2))
	case fnSignbit:
		c.First = number[float32](x == x && math.Signbit(float64(x)))
	case fnInf:
		c.First = float32(math.Inf(n))
	case fnNaN:
		c.First = float32(math.NaN())
	case fnNextafter:
		c.First = math.Nextafter32(x, y)
	}
}

//scoria:float64
//nolint:gocyclo // a case for each function
func evaluate64(c *call[float64], fn function) {
	x, y, z, n := c.X, c.Y, c.Z, int(c.N)
	switch fn {
	case fnAbs:
		c.First = math.Abs(x)
	case fnFloor:
		c.First = math.Floor(x)
	case fnCeil:
		c.First = math.Ceil(x)
	case fnTrunc:
		c.First = math.Trunc(x)
	case fnRound:
		c.First = math.Round(x)
	case fnRoundToEven:
		c.First = math.RoundToEven(x)
	case fnLogb:
		c.First = math.Logb(x)
	case fnSqrt:
		c.First = math.Sqrt(x)
	case fnCbrt:
		c.First = math.Cbrt(x)
	case fnExp:
		c.First = math.Exp(x)
	case fnExp2:
		c.First = math.Exp2(x)
	case fnExpm1:
		c.First = math.Expm1(x)
	case fnLog:
		c.First = math.Log(x)
	case fnLog2:
		c.First = math.Log2(x)
	case fnLog10:
		c.First = math.Log10(x)
	case fnLog1p:
		c.First = math.Log1p(x)
	case fnSin:
		c.First = math.Sin(x)
	case fnCos:
		c.First = math.Cos(x)
	case fnTan:
		c.First = math.Tan(x)
	case fnAsin:
		c.First = math.Asin(x)
	case fnAcos:
		c.First = math.Acos(x)
	case fnAtan:
		c.First = math.Atan(x)
	case fnSinh:
		c.First = math.Sinh(x)
	case fnCosh:
		c.First = math.Cosh(x)
	case fnTanh:
		c.First = math.Tanh(x)
	case fnAsinh:
		c.First = math.Asinh(x)
	case fnAcosh:
		c.First = math.Acosh(x)
	case fnAtanh:
		c.First = math.Atanh(x)
	case fnErf:
		c.First = math.Erf(x)
	case fnErfc:
		c.First = math.Erfc(x)
	case fnCopysign:
		c.First = math.Copysign(x, y)
	case fnMin:
		c.First = math.Min(x, y)
	case fnMax:
		c.First = math.Max(x, y)
	case fnDim:
		c.First = math.Dim(x, y)
	case fnMod:
		c.First = math.Mod(x, y)
	case fnRemainder:
		c.First = math.Remainder(x, y)
	case fnHypot:
		c.First = math.Hypot(x, y)
	case fnPow:
		c.First = math.Pow(x, y)
	case fnAtan2:
		c.First = math.Atan2(x, y)
	case fnFMA:
		c.First = math.FMA(x, y, z)
	case fnLdexp:
		c.First = math.Ldexp(x, n)
	case fnPow10:
		c.First = math.Pow10(n)
	case fnModf:
		whole, fraction := math.Modf(x)
		c.First, c.Second = whole, fraction
	case fnFrexp:
		fraction, exponent := math.Frexp(x)
		c.First, c.Second = fraction, float64(exponent)
	case fnSincos:
		sin, cos := math.Sincos(x)
		c.First, c.Second = sin, cos
	case fnIlogb:
		c.First = float64(math.Ilogb(x))
	case fnIsNaN:
		c.First = number[float64](math.IsNaN(x))
	case fnIsInf:
		c.First = number[float64](math.IsInf(x, n%2))
	case fnSignbit:
		c.First = number[float64](x == x && math.Signbit(x))
	case fnInf:
		c.First = math.Inf(n)
	case fnNaN:
		c.First = math.NaN()
	case fnNextafter:
		c.First = math.Nextafter(x, y)
	}
}

package math

// This file is what shaders import. The bodies are in the other math_*.go, which are loaded when a shader first needs one.

func NaN() float64
func Inf(sign int) float64
func IsInf(x float64, sign int) bool
func Signbit(x float64) bool
func Copysign(x, sign float64) float64
func Max(x, y float64) float64
func Min(x, y float64) float64
func Dim(x, y float64) float64
func Round(x float64) float64
func Modf(x float64) (float64, float64)
func Frexp(x float64) (float64, int)
func Ldexp(x float64, n int) float64
func Logb(x float64) float64
func Ilogb(x float64) int
func Nextafter(x, y float64) float64
func Nextafter32(x, y float32) float32

func FMA(x, y, z float64) float64
func Mod(x, y float64) float64
func Remainder(x, y float64) float64

func Sqrt(x float64) float64
func Hypot(x, y float64) float64
func Cbrt(x float64) float64

func Exp(x float64) float64
func Exp2(x float64) float64
func Expm1(x float64) float64
func Sinh(x float64) float64
func Cosh(x float64) float64
func Tanh(x float64) float64

func Log(x float64) float64
func Log2(x float64) float64
func Log10(x float64) float64
func Log1p(x float64) float64
func Asinh(x float64) float64
func Acosh(x float64) float64
func Atanh(x float64) float64

func Pow(x, y float64) float64
func Pow10(n int) float64

func Sincos(x float64) (float64, float64)
func Sin(x float64) float64
func Cos(x float64) float64
func Tan(x float64) float64

func Asin(x float64) float64
func Acos(x float64) float64
func Atan(x float64) float64
func Atan2(y, x float64) float64

func Erf(x float64) float64
func Erfc(x float64) float64

package math

const (
	E       = 2.718281828459045235360287471352662497757
	Pi      = 3.141592653589793238462643383279502884197
	Phi     = 1.618033988749894848204586834365638117720
	Sqrt2   = 1.414213562373095048801688724209698078570
	SqrtE   = 1.648721270700128146848650787814163571654
	SqrtPi  = 1.772453850905516027298167483341145182798
	SqrtPhi = 1.272019649514068964252422461737491491716
	Ln2     = 0.693147180559945309417232121458176568076
	Ln10    = 2.302585092994045684017991454684364207601
	Log2E   = 1 / Ln2
	Log10E  = 1 / Ln10

	MaxFloat32, SmallestNonzeroFloat32 = 0x1.fffffep127, 0x1p-149
	MinInt8, MaxInt8, MaxUint8         = -0x80, 0x7f, 0xff
	MinInt16, MaxInt16, MaxUint16      = -0x8000, 0x7fff, 0xffff
	MinInt32, MaxInt32, MaxUint32      = -0x8000_0000, 0x7fff_ffff, 0xffff_ffff
	MinInt64, MaxInt64, MaxUint64      = -0x8000_0000_0000_0000, 0x7fff_ffff_ffff_ffff, 0xffff_ffff_ffff_ffff

	MaxFloat64, SmallestNonzeroFloat64 = 0x1.fffffffffffffp1023, 0x1p-1074
	MinInt, MaxInt, MaxUint            = MinInt64, MaxInt64, MaxUint64
)

func Abs(x float64) float64
func abs32(x float32) float32
func Floor(x float64) float64
func floor32(x float32) float32
func Ceil(x float64) float64
func ceil32(x float32) float32
func Trunc(x float64) float64
func trunc32(x float32) float32
func RoundToEven(x float64) float64
func roundToEven32(x float32) float32
func Sqrt(x float64) float64
func sqrt32(x float32) float32
func Exp(x float64) float64 { return float64(exp32(float32(x))) }
func exp32(x float32) float32
func Exp2(x float64) float64 { return float64(exp232(float32(x))) }
func exp232(x float32) float32
func Log(x float64) float64 { return float64(log32(float32(x))) }
func log32(x float32) float32
func Log2(x float64) float64 { return float64(log232(float32(x))) }
func log232(x float32) float32
func Sin(x float64) float64 { return float64(sin32(float32(x))) }
func sin32(x float32) float32
func Cos(x float64) float64 { return float64(cos32(float32(x))) }
func cos32(x float32) float32
func Tan(x float64) float64 { return float64(tan32(float32(x))) }
func tan32(x float32) float32
func Asin(x float64) float64 { return float64(asin32(float32(x))) }
func asin32(x float32) float32
func Acos(x float64) float64 { return float64(acos32(float32(x))) }
func acos32(x float32) float32
func Atan(x float64) float64 { return float64(atan32(float32(x))) }
func atan32(x float32) float32
func Min(x, y float64) float64 { return min(x, y) }
func Max(x, y float64) float64 { return max(x, y) }
func FMA(x, y, z float64) float64
func IsNaN(x float64) bool
func Float32bits(x float32) uint32
func Float32frombits(bits uint32) float32
func isInf(x float64) bool
func isNaN32(x float32) bool
func positivePow32(x, y float32) float32
func positivePow(x, y float64) float64 { return float64(positivePow32(float32(x), float32(y))) }
func angleOf32(y, x float32) float32
func angleOf(y, x float64) float64 { return float64(angleOf32(float32(y), float32(x))) }

const signBit = 1 << 31

func Signbit(x float64) bool { return Float32bits(float32(x)) >= signBit }
func NaN() float64           { return float64(Float32frombits(0x7fc0_0000)) }
func Inf(sign int) float64   { return float64(Float32frombits(0x7f80_0000 | uint32(sign)&signBit)) }

func IsInf(x float64, sign int) bool { return isInf(x) && (sign == 0 || sign < 0 == (x < 0)) }

func Copysign(x, sign float64) float64 {
	return float64(Float32frombits(Float32bits(float32(x))&^signBit | Float32bits(float32(sign))&signBit))
}

func Round(x float64) float64 {
	whole := Trunc(x)
	return whole + Trunc(2*(x-whole))
}

func Modf(x float64) (whole, fraction float64) { return Trunc(x), x - Trunc(x) }
func Sincos(x float64) (sin, cos float64)      { return Sin(x), Cos(x) }
func Dim(x, y float64) float64                 { return Max(x-y, 0) }
func Hypot(x, y float64) float64               { return Sqrt(x*x + y*y) }
func Log10(x float64) float64                  { return Log2(x) * (Ln2 / Ln10) }
func Pow10(n int) float64                      { return Exp2(float64(n) * (Ln10 / Ln2)) }
func Ldexp(x float64, n int) float64           { return x * Exp2(float64(n)) }
func Cbrt(x float64) float64                   { return Copysign(positivePow(Abs(x), 1.0/3), x) }
func Log1p(x float64) float64                  { return Log(1 + x) }
func Expm1(x float64) float64                  { return Exp(x) - 1 }
func Sinh(x float64) float64                   { return (Exp(x) - Exp(-x)) / 2 }
func Cosh(x float64) float64                   { return (Exp(x) + Exp(-x)) / 2 }

func Tanh(x float64) float64 {
	e := Exp(-2 * Abs(x))
	return Copysign((1-e)/(1+e), x)
}

// A GPU's quotient can be off in its last bits, and so the remainder by a whole y.
func Mod(x, y float64) float64 {
	size, step := Abs(x), Abs(y)
	rest := size - step*Floor(size/step)
	if rest < 0 {
		rest += step
	}
	if rest >= step {
		rest -= step
	}
	return Copysign(rest, x)
}

func Pow(x, y float64) float64 {
	result := positivePow(Abs(x), y)
	switch half := y / 2; {
	case y == 0:
		result = 1
	case y == 2:
		result = x * x
	case x < 0 && y != Floor(y):
		result = NaN()
	case x < 0 && half != Floor(half):
		result = -result
	}
	return result
}

func Atan2(y, x float64) float64 {
	if x == 0 && y == 0 {
		return 0
	}
	return angleOf(y, x)
}

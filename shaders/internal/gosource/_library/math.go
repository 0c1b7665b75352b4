package math

const (
	E       = 2.71828182845904523536028747135266249775724709369995957496696763
	Pi      = 3.14159265358979323846264338327950288419716939937510582097494459
	Phi     = 1.61803398874989484820458683436563811772030917980576286213544862
	Sqrt2   = 1.41421356237309504880168872420969807856967187537694807317667974
	SqrtE   = 1.64872127070012814684865078781416357165377610071014801157507931
	SqrtPi  = 1.77245385090551602729816748334114518279754945612238712821380779
	SqrtPhi = 1.27201964951406896425242246173749149171560804184009624861664038
	Ln2     = 0.693147180559945309417232121458176568075500134360255254120680009
	Ln10    = 2.30258509299404568401799145468436420760110148862877297603332790
	Log2E   = 1 / Ln2
	Log10E  = 1 / Ln10

	MaxFloat32, SmallestNonzeroFloat32 = 0x1.fffffep127, 0x1p-149
	MaxFloat64, SmallestNonzeroFloat64 = 0x1.fffffffffffffp1023, 0x1p-1074

	MinInt8, MaxInt8, MaxUint8    = -0x80, 0x7f, 0xff
	MinInt16, MaxInt16, MaxUint16 = -0x8000, 0x7fff, 0xffff
	MinInt32, MaxInt32, MaxUint32 = -0x8000_0000, 0x7fff_ffff, 0xffff_ffff
	MinInt64, MaxInt64, MaxUint64 = -0x8000_0000_0000_0000, 0x7fff_ffff_ffff_ffff, 0xffff_ffff_ffff_ffff
	MinInt, MaxInt, MaxUint       = MinInt64, MaxInt64, MaxUint64
)

// These are instructions.

func Abs(x float64) float64
func Floor(x float64) float64
func Ceil(x float64) float64
func Trunc(x float64) float64
func RoundToEven(x float64) float64
func IsNaN(x float64) bool

func abs32(x float32) float32
func floor32(x float32) float32
func ceil32(x float32) float32
func trunc32(x float32) float32
func roundToEven32(x float32) float32
func isNaN32(x float32) bool

func Float32bits(x float32) uint32
func Float32frombits(bits uint32) float32
func Float64bits(x float64) uint64
func Float64frombits(bits uint64) float64

package math

// The inverse trigonometric functions each find a number of eighths of a turn, and a small angle to add to it.

// plusEighths32 and plusEighths64 return angle + eighths*Pi/4. The first part of Pi/4 has exact products with 0 to 4.
func plusEighths32(angle, eighths float32) float32 {
	const high = 0x1.921fap-1
	return eighths*high + (angle + eighths*(Pi/4-high))
}

func plusEighths64(angle, eighths float64) float64 {
	const high = 0x1.921fb54442d18p-1
	return eighths*high + (angle + eighths*(Pi/4-high))
}

// smallAsin32, smallAsin64, smallAtan32 and smallAtan64 take an x in [-1/2, 1/2], and its square.
func smallAsin32(x, z float32) float32 {
	return x + x*z*(0.16666754+z*(0.07495252+z*(0.04547606+z*(0.024152007+z*0.042211924))))
}

func smallAsin64(x, z float64) float64 {
	p := 0.006510897764198474 + z*(0.019573793690381838+z*(-0.016293906231291816+z*0.03195885505547489))
	p = 0.022371753545704306 + z*(0.01735977085125283+z*(0.013884600516458383+z*(0.012173267817982133+z*p)))
	return x + x*z*(0.16666666666665383+z*(0.07500000000342953+z*(0.04464285682353086+z*(0.03038195932992638+z*p))))
}

func smallAtan32(x, z float32) float32 {
	return x + x*z*(-0.33333236+z*(0.19994287+z*(-0.14175673+z*(0.10162877+z*-0.0513682))))
}

func smallAtan64(x, z float64) float64 {
	p := -0.05122741970303253 + z*(0.04188468440853747+z*(-0.027465021860904038+z*0.010136975938397954))
	p = -0.09090896438705894 + z*(0.07692076757454432+z*(-0.06663837955748426+z*(0.05858473651609785+z*p)))
	return x + x*z*(-0.33333333333332993+z*(0.19999999999905682+z*(-0.14285714276593092+z*(0.11111110667953517+z*p))))
}

func Asin(x float64) float64   { return copysign(plusEighths64(asin(x, smallAsin64)), x) }
func asin32(x float32) float32 { return copysign(plusEighths32(asin(x, smallAsin32)), x) }

// asin works on |x|. Above a half, the arcsine is Pi/2 - 2*Asin(Sqrt((1-x)/2)).
func asin[T float](x T, smallAsin func(x, z T) T) (T, T) {
	sin, z, eighths := abs(x), x*x, T(0)
	if sin > 0.5 {
		z = 0.5 - 0.5*sin
		sin = -2 * deviceSqrt(z)
		eighths = 2
	}
	if z < 0 {
		sin = nan[T]()
	}
	return smallAsin(sin, z), eighths
}

func Acos(x float64) float64   { return plusEighths64(acos(x, smallAsin64)) }
func acos32(x float32) float32 { return plusEighths32(acos(x, smallAsin32)) }

func acos[T float](x T, smallAsin func(x, z T) T) (T, T) {
	angle, eighths := asin(x, smallAsin)
	return flipSign(angle, ^highWord(x)), 2 - copysign(eighths, x)
}

func Atan(x float64) float64 {
	return copysign(plusEighths64(slope(clamp(x, 0x1p60), 1, smallAtan64)), x)
}
func atan32(x float32) float32 {
	return copysign(plusEighths32(slope(clamp(x, 0x1p60), 1, smallAtan32)), x)
}

// slope returns the angle of the point (|x|, |y|). The larger coordinate must be one that the device can divide by.
func slope[T float](y, x T, smallAtan func(x, z T) T) (T, T) {
	y, x = abs(y), abs(x)
	// Near the diagonal or the y axis, the point is turned back by one or two eighths.
	rise, run, eighths := y, x, T(0)
	if 2*y > x {
		rise, run, eighths = y-x, y+x, 1
	}
	if y > 2*x {
		rise, run, eighths = -x, y, 2
	}
	tan := rise / run
	return smallAtan(tan, tan*tan), eighths
}

func Atan2(y, x float64) float64   { return copysign(plusEighths64(atan2(y, x, smallAtan64)), y) }
func atan232(y, x float32) float32 { return copysign(plusEighths32(atan2(y, x, smallAtan32)), y) }

func atan2[T float](y, x T, smallAtan func(x, z T) T) (T, T) {
	rise, run := abs(y), abs(x)
	if sum := rise + run; !(sum > 0x1p-100 && sum < 0x1p100) {
		rise, run = moderatePoint(rise, run)
	}
	angle, eighths := slope(rise, run, smallAtan)
	if signbit(x) {
		angle, eighths = -angle, 4-eighths
	}
	return angle, eighths
}

// moderatePoint moves a point that is very near or far to one at the same angle.
func moderatePoint[T float](y, x T) (T, T) {
	a, yExponent := decompose(y)
	b, xExponent := decompose(x)
	switch {
	case x != x || y != y:
		return nan[T](), 1
	case a == 0 || isFinite(y) && !isFinite(x):
		return 0, 1
	case b == 0 || isFinite(x) && !isFinite(y):
		return 1, 0
	}
	return scaleAny(a, min(yExponent-xExponent, 64)), b
}

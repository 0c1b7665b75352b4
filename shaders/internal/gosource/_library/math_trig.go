package math

import "math/bits"

// reduceAngle32 and reduceAngle64 write x as quadrant*Pi/2 + r, with r in [-Pi/4, Pi/4]. Only the quadrant's last two bits count.
// They subtract Pi/2 in pieces whose products with the quadrant are exact (Cody and Waite).
func reduceAngle32(x float32) (float32, uint32) {
	whole, quadrant := nearestProduct32(x, 2/Pi)
	if !(abs(x) < largeAngle32) {
		return reduceLargeAngle32(x)
	}
	return subtractQuadrants32(x, whole, 1), uint32(quadrant)
}

// Below this, the number of quadrants has 12 bits.
const largeAngle32 = 6400

// subtractQuadrants32 returns x - n*unit*Pi/2. The unit is a constant power of two, which folds into the pieces.
func subtractQuadrants32(x, n, unit float32) float32 {
	if hasFusedFMA() {
		const a, b = 0x1.921fb4p0, 0x1.4442dp-24
		return x + n*(unit*-a) + n*(unit*-b) + n*(unit*(a+b-Pi/2))
	}
	const a, b, c = 0x1.92p0, 0x1.fb4p-12, 0x1.444p-24
	return x + n*(unit*-a) + n*(unit*-b) + n*(unit*-c) + n*(unit*(a+b+c-Pi/2))
}

func reduceAngle64(x float64) (float64, uint32) {
	const a, b, c = 0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69
	whole, quadrant := nearestProduct64(x, 2/Pi)
	if !(abs(x) < 1.6e6) {
		return reduceLargeAngle64(x)
	}
	return x - whole*a - whole*b - whole*c - whole*(Pi/2-a-b-c), uint32(quadrant)
}

// reduceLargeAngle32 and reduceLargeAngle64 multiply the significand by the three words of 2/Pi
// that matter at its exponent (Payne and Hanek). The product is the number of quadrants, with two bits before the point.
//
// This one is kept short, since a driver compiles it for each call. Its table has the word that starts at each byte.
func reduceLargeAngle32(x float32) (float32, uint32) {
	twoOverPi := [25]uint32{
		0x00000000, 0x000000a2, 0x0000a2f9, 0x00a2f983, 0xa2f9836e, 0xf9836e4e, 0x836e4e44, 0x6e4e4415, 0x4e441529,
		0x441529fc, 0x1529fc27, 0x29fc2757, 0xfc2757d1, 0x2757d1f5, 0x57d1f534, 0xd1f534dd, 0xf534ddc0, 0x34ddc0db,
		0xddc0db62, 0xc0db6295, 0xdb629599, 0x6295993c, 0x95993c43, 0x993c4390, 0x3c439041,
	}
	start := Float32bits(x)>>23&255 - 120
	first := min(start>>3, 16)
	significand := (Float32bits(x)&(1<<23-1) | 1<<23) << (start & 7)
	high, low := bits.Mul32(significand, twoOverPi[first+4])
	below, _ := bits.Mul32(significand, twoOverPi[first+8])
	low, carry := bits.Add32(low, below, 0)
	high += significand*twoOverPi[first] + carry

	// The distance to the nearest quadrant is split into 24 bits, which a float32 holds exactly, and a signed rest.
	quadrant := (high + 1<<29 + 32) >> 30
	head := int32((high+32)<<2) &^ 255
	rest := float32(int32(high<<2)-head) + float32(low)*0x1p-30
	const radians, radiansHigh = Pi / 2 * 0x1p-32, 0x1.921fb6p-32
	r := float32(head)*radiansHigh + (float32(head)*(radians-radiansHigh) + rest*radians)
	if x < 0 {
		quadrant = -quadrant
	}
	return flipSign(r, Float32bits(x)) + (x - x), quadrant // x - x is NaN for an infinity
}

func reduceLargeAngle64(x float64) (float64, uint32) {
	twoOverPi := [...]uint64{
		0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c,
		0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
		0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
	}
	start := uint32(exponentOf(x) + 10)
	word := func(i uint32) uint64 {
		return shiftPair(twoOverPi[min(start>>6, 16)+i], twoOverPi[min(start>>6, 16)+i+1], start)
	}
	significand := Float64bits(x)&(1<<52-1) | 1<<52
	high, low := bits.Mul64(significand, word(1))
	below, _ := bits.Mul64(significand, word(2))
	low, carry := bits.Add64(low, below, 0)
	high += significand*word(0) + carry

	past := uint64(int64(high<<2) >> 63)
	quadrant := high>>62 - past
	high, low = shiftPair(high, low, 2)^past, low<<2^past
	zeros := uint32(bits.LeadingZeros64(high | 1))
	radians, _ := bits.Mul64(shiftPair(high, low, zeros), 0xc90fdaa22168c235) // Pi/4
	return signAngle(x, float64(radians)*pow2[float64](-63-int32(zeros)), uint32(quadrant), uint32(past))
}

// shiftPair shifts two words left as one number, by n modulo their width, and returns the upper.
func shiftPair(high, low uint64, n uint32) uint64 {
	return high<<(n&63) | low>>1>>(^n&63)
}

// signAngle gives the reduction of |x| its signs.
func signAngle(x, r float64, quadrant, past uint32) (float64, uint32) {
	if x < 0 {
		quadrant = -quadrant
	}
	if !isFinite(x) {
		r = nan[float64]()
	}
	return flipSign(r, highWord(x)^past), quadrant
}

// smallSincos32 and smallSincos64 take an r in [-Pi/4, Pi/4].
func smallSincos32(r float32) (float32, float32) {
	z := r * r
	sin := r * (1 + z*(-0.16666655+z*(0.008332188+z*-0.00019518106)))
	return sin, 1 + z*(-0.5+z*(0.041666646+z*(-0.0013887304+z*2.443167e-05)))
}

func smallSincos64(r float64) (float64, float64) {
	z := r * r
	p := 2.7557313667589976e-06 + z*(-2.505075310399478e-08+z*1.5896450045133228e-10)
	p = -0.16666666666666632 + z*(0.008333333333322418+z*(-0.0001984126982976749+z*p))
	q := 2.4801587288644523e-05 + z*(-2.755731411796162e-07+z*(2.0875692312715397e-09+z*-1.1358085391905345e-11))
	q = -0.5 + z*(0.04166666666666659+z*(-0.0013888888888872733+z*q))
	return copysign(r+r*z*p, r), 1 + z*q
}

// sinInQuadrant returns the sine of quadrant*Pi/2 + r, from the sine and cosine of r.
func sinInQuadrant[T float](sin, cos T, quadrant uint32) T {
	if quadrant&1 != 0 {
		sin = cos
	}
	return flipSign(sin, quadrant<<30)
}

func Sincos(x float64) (float64, float64) {
	r, quadrant := reduceAngle64(x)
	sin, cos := smallSincos64(r)
	return sinInQuadrant(sin, cos, quadrant), sinInQuadrant(sin, cos, quadrant+1)
}

func sincos32(x float32) (float32, float32) {
	r, quadrant := reduceAngle32(x)
	sin, cos := smallSincos32(r)
	return sinInQuadrant(sin, cos, quadrant), sinInQuadrant(sin, cos, quadrant+1)
}

func first[T float](x, _ T) T  { return x }
func second[T float](_, y T) T { return y }

func Sin(x float64) float64 { return first(Sincos(x)) }
func Cos(x float64) float64 { return second(Sincos(x)) }

// sin32 and cos32 subtract the function's nearest zero, a multiple of Pi/2, so that one polynomial serves every angle.
func sin32(x float32) float32 {
	whole, halfTurns := nearestProduct32(x, 1/Pi)
	return sinFromZero(x, whole, uint32(halfTurns), 0)
}

func cos32(x float32) float32 {
	sum := x*(1/Pi) + 0.5 + rounder32
	return sinFromZero(x, sum-rounder32-0.5, Float32bits(sum), 1)
}

// sinFromZero returns Sin(x + phase*Pi/2). Its nearest zero is at zero*Pi, where it falls if halfTurns is odd.
func sinFromZero(x, zero float32, halfTurns, phase uint32) float32 {
	r := subtractQuadrants32(x, zero, 2)
	if !(abs(x) < largeAngle32) {
		var quadrant uint32
		r, quadrant = reduceLargeAngle32(x)
		quadrant += phase
		halfTurns = quadrant >> 1
		if quadrant&1 != 0 {
			r = Pi/2 - abs(r)
		}
	}
	// The fit is on [-Pi/2, Pi/2], and its rounding errors could pass 1.
	z := r * r
	sin := clamp(r*(1+z*(-0.1666666+z*(0.008333069+z*(-0.00019809772+z*2.6060748e-06)))), 1)
	return Float32frombits(Float32bits(sin) + halfTurns<<31)
}

func Tan(x float64) float64 {
	sin, cos := Sincos(x)
	return sin / cos
}

func tan32(x float32) float32 {
	r, quadrant := reduceAngle32(x)
	z := r * r
	tan := r + r*z*(0.33333135+z*(0.13339332+z*(0.053370025+z*(0.024569072+z*(0.002908037+z*0.009505396)))))
	tan = copysign(tan, r)
	if quadrant&1 != 0 {
		tan = -1 / tan
	}
	return tan
}

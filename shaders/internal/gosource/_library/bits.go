package bits

const UintSize = 64

func Reverse32(x uint32) uint32
func Mul32(x, y uint32) (hi, lo uint32)
func onesCount(x uint32) int32

// These two give -1 for zero.
func lowestBit(x uint32) int32
func highestBit(x uint32) int32

// count tells the compiler how small a number of bits is, so that arithmetic on it needs no 64-bit integers.
func count(n int32) int { return int(n & 127) }

func OnesCount(x uint) int     { return OnesCount64(uint64(x)) }
func OnesCount8(x uint8) int   { return OnesCount32(uint32(x)) }
func OnesCount16(x uint16) int { return OnesCount32(uint32(x)) }
func OnesCount32(x uint32) int { return count(onesCount(x)) }
func OnesCount64(x uint64) int { return count(onesCount(uint32(x)) + onesCount(uint32(x>>32))) }

func Len(x uint) int     { return Len64(uint64(x)) }
func Len8(x uint8) int   { return Len32(uint32(x)) }
func Len16(x uint16) int { return Len32(uint32(x)) }
func Len32(x uint32) int { return count(highestBit(x) + 1) }
func Len64(x uint64) int { return count(highestBit64(x) + 1) }

func LeadingZeros(x uint) int     { return LeadingZeros64(uint64(x)) }
func LeadingZeros8(x uint8) int   { return count(7 - highestBit(uint32(x))) }
func LeadingZeros16(x uint16) int { return count(15 - highestBit(uint32(x))) }
func LeadingZeros32(x uint32) int { return count(31 - highestBit(x)) }
func LeadingZeros64(x uint64) int { return count(63 - highestBit64(x)) }

func highestBit64(x uint64) int32 {
	// Setting bit 5 adds 32 to a position, and leaves -1 as it is.
	return max(highestBit(uint32(x>>32))|32, highestBit(uint32(x)))
}

func TrailingZeros(x uint) int     { return TrailingZeros64(uint64(x)) }
func TrailingZeros8(x uint8) int   { return count(lowestBit(uint32(x) | 1<<8)) }
func TrailingZeros16(x uint16) int { return count(lowestBit(uint32(x) | 1<<16)) }
func TrailingZeros32(x uint32) int { return int(min(uint32(lowestBit(x)), 32)) }

func TrailingZeros64(x uint64) int {
	return int(min(uint32(lowestBit(uint32(x))), uint32(lowestBit(uint32(x>>32))|32), 64))
}

func RotateLeft(x uint, k int) uint       { return uint(RotateLeft64(uint64(x), k)) }
func RotateLeft8(x uint8, k int) uint8    { return x<<(uint32(k)&7) | x>>(-uint32(k)&7) }
func RotateLeft16(x uint16, k int) uint16 { return x<<(uint32(k)&15) | x>>(-uint32(k)&15) }
func RotateLeft32(x uint32, k int) uint32 { return x<<(uint32(k)&31) | x>>(-uint32(k)&31) }
func RotateLeft64(x uint64, k int) uint64 { return x<<(uint32(k)&63) | x>>(-uint32(k)&63) }

func Reverse(x uint) uint       { return uint(Reverse64(uint64(x))) }
func Reverse8(x uint8) uint8    { return uint8(Reverse32(uint32(x)) >> 24) }
func Reverse16(x uint16) uint16 { return uint16(Reverse32(uint32(x)) >> 16) }
func Reverse64(x uint64) uint64 { return join(Reverse32(uint32(x)), Reverse32(uint32(x>>32))) }

func ReverseBytes(x uint) uint       { return uint(ReverseBytes64(uint64(x))) }
func ReverseBytes16(x uint16) uint16 { return x<<8 | x>>8 }

func ReverseBytes32(x uint32) uint32 {
	return RotateLeft32(x&0xff00ff00, 8) | RotateLeft32(x&0x00ff00ff, 24)
}

func ReverseBytes64(x uint64) uint64 {
	return join(ReverseBytes32(uint32(x)), ReverseBytes32(uint32(x>>32)))
}

func join(high, low uint32) uint64 { return uint64(high)<<32 | uint64(low) }

func Add(x, y, carry uint) (sum, carryOut uint)          { return add(x, y, carry) }
func Add32(x, y, carry uint32) (sum, carryOut uint32)    { return add(x, y, carry) }
func Add64(x, y, carry uint64) (sum, carryOut uint64)    { return add(x, y, carry) }
func Sub(x, y, borrow uint) (diff, borrowOut uint)       { return sub(x, y, borrow) }
func Sub32(x, y, borrow uint32) (diff, borrowOut uint32) { return sub(x, y, borrow) }
func Sub64(x, y, borrow uint64) (diff, borrowOut uint64) { return sub(x, y, borrow) }

type word interface{ uint | uint32 | uint64 }

func add[T word](x, y, carry T) (sum, carryOut T) {
	sum = x + y + carry
	if sum < x || sum == x && carry == 1 {
		carryOut = 1
	}
	return sum, carryOut
}

func sub[T word](x, y, borrow T) (diff, borrowOut T) {
	diff, carry := add(x, ^y, 1-borrow)
	return diff, 1 - carry
}

func Mul(x, y uint) (hi, lo uint) { return asUints(Mul64(uint64(x), uint64(y))) }

func asUints(x, y uint64) (uint, uint) { return uint(x), uint(y) }

func Mul64(x, y uint64) (hi, lo uint64) {
	const half = 1<<32 - 1
	a, b := (x>>32)*(y&half), (x&half)*(y>>32)
	middle := a&half + b&half + (x&half)*(y&half)>>32
	return (x>>32)*(y>>32) + a>>32 + b>>32 + middle>>32, x * y
}

func Div(hi, lo, y uint) (quo, rem uint) { return asUints(Div64(uint64(hi), uint64(lo), uint64(y))) }

func Div32(hi, lo, y uint32) (quo, rem uint32) {
	return divide(hi, lo, y, 16, uint32(31-highestBit(y|1)))
}

func Div64(hi, lo, y uint64) (quo, rem uint64) {
	return divide(hi, lo, y, 32, uint32(63-highestBit64(y|1)))
}

// divide is long division in digits of half a word, once the divisor's leading zeros are shifted out.
func divide[T word](hi, lo, y T, half, zeros uint32) (quo, rem T) {
	if y == 0 {
		panic("integer divide by zero")
	}
	if hi >= y {
		panic("integer overflow")
	}
	hi = hi<<zeros | lo>>(2*half-zeros)
	lo <<= zeros
	y <<= zeros
	upper, rem := nextDigit(hi, lo>>half, y, half)
	lower, rem := nextDigit(rem, lo<<half>>half, y, half)
	return upper<<half | lower, rem >> zeros
}

// nextDigit divides rest, with a digit after it, by y. Dividing by y's first digit gives at most 2 too many.
func nextDigit[T word](rest, digit, y T, half uint32) (quo, rem T) {
	first := y >> half
	quo = rest / first
	have := (rest-quo*first)<<half | digit
	need := quo * (y - first<<half)
	rem = have - need
	if have < need {
		quo--
		rem += y
		if need-have > y {
			quo--
			rem += y
		}
	}
	return quo, rem
}

func Rem(hi, lo, y uint) uint { return uint(Rem64(uint64(hi), uint64(lo), uint64(y))) }

func Rem32(hi, lo, y uint32) uint32 {
	_, rem := Div32(hi%y, lo, y)
	return rem
}

func Rem64(hi, lo, y uint64) uint64 {
	_, rem := Div64(hi%y, lo, y)
	return rem
}

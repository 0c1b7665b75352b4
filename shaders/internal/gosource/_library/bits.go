package bits

const UintSize = 64

func OnesCount32(x uint32) int
func Reverse32(x uint32) uint32
func Mul32(x, y uint32) (hi, lo uint32)

// These two give -1 for zero.
func lowestBit(x uint32) int
func highestBit(x uint32) int

func OnesCount(x uint) int     { return OnesCount64(uint64(x)) }
func OnesCount8(x uint8) int   { return OnesCount32(uint32(x)) }
func OnesCount16(x uint16) int { return OnesCount32(uint32(x)) }
func OnesCount64(x uint64) int { return OnesCount32(uint32(x)) + OnesCount32(uint32(x>>32)) }

func Len(x uint) int     { return Len64(uint64(x)) }
func Len8(x uint8) int   { return Len32(uint32(x)) }
func Len16(x uint16) int { return Len32(uint32(x)) }
func Len32(x uint32) int { return highestBit(x) + 1 }

func Len64(x uint64) int {
	if high := uint32(x >> 32); high != 0 {
		return 32 + Len32(high)
	}
	return Len32(uint32(x))
}

func LeadingZeros8(x uint8) int   { return 8 - Len8(x) }
func LeadingZeros16(x uint16) int { return 16 - Len16(x) }
func LeadingZeros32(x uint32) int { return 32 - Len32(x) }
func LeadingZeros64(x uint64) int { return 64 - Len64(x) }

func TrailingZeros(x uint) int     { return TrailingZeros64(uint64(x)) }
func TrailingZeros8(x uint8) int   { return lowestBit(uint32(x) | 1<<8) }
func TrailingZeros16(x uint16) int { return lowestBit(uint32(x) | 1<<16) }
func TrailingZeros32(x uint32) int { return int(min(uint32(lowestBit(x)), 32)) }

func TrailingZeros64(x uint64) int {
	if low := uint32(x); low != 0 {
		return lowestBit(low)
	}
	return 32 + TrailingZeros32(uint32(x>>32))
}

func RotateLeft32(x uint32, k int) uint32 { return x<<(k&31) | x>>(-k&31) }
func RotateLeft64(x uint64, k int) uint64 { return x<<(k&63) | x>>(-k&63) }

func Reverse8(x uint8) uint8    { return uint8(Reverse32(uint32(x)) >> 24) }
func Reverse16(x uint16) uint16 { return uint16(Reverse32(uint32(x)) >> 16) }
func Reverse64(x uint64) uint64 { return join(Reverse32(uint32(x)), Reverse32(uint32(x>>32))) }

func ReverseBytes32(x uint32) uint32 {
	return RotateLeft32(x&0xff00ff00, 8) | RotateLeft32(x&0x00ff00ff, 24)
}
func ReverseBytes64(x uint64) uint64 {
	return join(ReverseBytes32(uint32(x)), ReverseBytes32(uint32(x>>32)))
}

func join(high, low uint32) uint64 { return uint64(high)<<32 | uint64(low) }

func Add32(x, y, carry uint32) (sum, carryOut uint32)    { return add(x, y, carry) }
func Add64(x, y, carry uint64) (sum, carryOut uint64)    { return add(x, y, carry) }
func Sub32(x, y, borrow uint32) (diff, borrowOut uint32) { return sub(x, y, borrow) }
func Sub64(x, y, borrow uint64) (diff, borrowOut uint64) { return sub(x, y, borrow) }

func add[T uint32 | uint64](x, y, carry T) (sum, carryOut T) {
	if sum = x + y + carry; sum < x || sum == x && carry == 1 {
		carryOut = 1
	}
	return sum, carryOut
}

func sub[T uint32 | uint64](x, y, borrow T) (diff, borrowOut T) {
	diff, carry := add(x, ^y, 1-borrow)
	return diff, 1 - carry
}

func Mul64(x, y uint64) (hi, lo uint64) {
	const half = 1<<32 - 1
	a, b := (x>>32)*(y&half), (x&half)*(y>>32)
	middle := a&half + b&half + (x&half)*(y&half)>>32
	return (x>>32)*(y>>32) + a>>32 + b>>32 + middle>>32, x * y
}

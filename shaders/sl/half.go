package sl

import "math"

// A Half is a 16-bit float, for buffers. It has no arithmetic of its own.
type Half struct{ bits uint16 }

// HalfOf returns the nearest Half, with ties to even, and an infinity past 65,504.
func HalfOf(x float32) Half {
	// Vulkan leaves the rounding of its own conversion to the device.
	const (
		infinity     = 0x7f80_0000
		leastNormal  = (127 - 14) << 23
		leastTooWide = (127 + 16) << 23
		droppedBits  = 13
	)
	bits := math.Float32bits(x)
	sign, size := bits>>16&0x8000, bits&0x7fff_ffff
	var half uint32
	switch {
	case size > infinity:
		half = 0x7e00
	case size >= leastTooWide:
		half = 0x7c00
	case size < leastNormal: // the sum rounds to a multiple of 2^-24, the least Half
		half = math.Float32bits(math.Float32frombits(size)+0.5) - math.Float32bits(0.5)
	default:
		isOdd := size >> droppedBits & 1
		half = (size - (127-15)<<23 + 1<<(droppedBits-1) - 1 + isOdd) >> droppedBits
	}
	return Half{bits: uint16(sign | half)}
}

// Float32 returns the number, exactly.
func (h Half) Float32() float32 {
	sign, size := uint32(h.bits&0x8000)<<16, uint32(h.bits&0x7fff)
	bits := size<<13 + (127-15)<<23
	switch {
	case size >= 0x7c00:
		bits |= 0x7f80_0000
	case size < 0x400:
		bits = math.Float32bits(float32(size) * 0x1p-24)
	}
	return math.Float32frombits(sign | bits)
}

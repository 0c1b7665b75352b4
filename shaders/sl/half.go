package sl

import "math"

// A Half is a 16-bit float, for buffers. It has no arithmetic of its own.
type Half struct{ bits uint16 }

// HalfOf returns the nearest Half, with ties to even, and an infinity past 65,504.
func HalfOf(x float32) Half {
	// Vulkan leaves the rounding of its own conversion to the device.
	const (
		infinity    = 0x7f80_0000
		minNormal   = (127 - 14) << 23
		minOverflow = (127 + 16) << 23
		droppedBits = 13
	)
	bits := math.Float32bits(x)
	sign := bits >> 16 & 0x8000
	magnitude := bits & 0x7fff_ffff
	var half uint32
	switch {
	case magnitude > infinity:
		half = 0x7e00
	case magnitude >= minOverflow:
		half = 0x7c00
	case magnitude < minNormal: // subnormal: the sum rounds to a multiple of 2^-24, the smallest Half
		half = math.Float32bits(math.Float32frombits(magnitude)+0.5) - math.Float32bits(0.5)
	default:
		isOdd := magnitude >> droppedBits & 1
		half = (magnitude - (127-15)<<23 + 1<<(droppedBits-1) - 1 + isOdd) >> droppedBits
	}
	return Half{bits: uint16(sign | half)}
}

// Float32 returns the number, exactly.
func (h Half) Float32() float32 {
	sign := uint32(h.bits&0x8000) << 16
	magnitude := uint32(h.bits & 0x7fff)
	bits := magnitude<<13 + (127-15)<<23
	switch {
	case magnitude >= 0x7c00:
		bits |= 0x7f80_0000
	case magnitude < 0x400:
		bits = math.Float32bits(float32(magnitude) * 0x1p-24)
	}
	return math.Float32frombits(sign | bits)
}

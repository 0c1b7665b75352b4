package bcn

import (
	"encoding/binary"
	"slices"

	"github.com/x448/float16"
)

// DecodeBC4 decodes 8 bytes to R8 texels.
func DecodeBC4(texels, block []byte) { decodeUnsignedChannel(texels, 1, block) }

// DecodeBC5 decodes 16 bytes to RG8 texels.
func DecodeBC5(texels, block []byte) {
	decodeUnsignedChannel(texels, 2, block)
	decodeUnsignedChannel(texels[1:], 2, block[8:])
}

// DecodeBC4Signed decodes 8 bytes to R16F texels.
func DecodeBC4Signed(texels, block []byte) { decodeSignedChannel(texels, 2, block) }

// DecodeBC5Signed decodes 16 bytes to RG16F texels.
func DecodeBC5Signed(texels, block []byte) {
	decodeSignedChannel(texels, 4, block)
	decodeSignedChannel(texels[2:], 4, block[8:])
}

func decodeUnsignedChannel(texels []byte, stride int, block []byte) {
	palette := channelPalette(float32(block[0]), float32(block[1]), 0, 255)
	indices := binary.LittleEndian.Uint64(block) >> 16
	for i := range 16 {
		texels[i*stride] = byte(palette[indices>>(3*i)&7] + 0.5)
	}
}

func decodeSignedChannel(texels []byte, stride int, block []byte) {
	endpoint := func(b byte) float32 { return max(float32(int8(b))/127, -1) }
	palette := channelPalette(endpoint(block[0]), endpoint(block[1]), -1, 1)
	indices := binary.LittleEndian.Uint64(block) >> 16
	for i := range 16 {
		binary.LittleEndian.PutUint16(texels[i*stride:], float16.Fromfloat32(palette[indices>>(3*i)&7]).Bits())
	}
}

// channelPalette returns the two endpoints, then six values between them, or else four and the ends of the format's range.
func channelPalette(first, second, least, greatest float32) [8]float32 {
	palette := [8]float32{0: first, 1: second, 6: least, 7: greatest}
	steps := 5
	if first > second {
		steps = 7
	}
	for i := 1; i < steps; i++ {
		palette[i+1] = first + (second-first)*float32(i)/float32(steps)
	}
	return palette
}

// EncodeBC4 writes the 8 bytes that approximate one channel of 4x4 texels. A block of BC5 is two of them.
func EncodeBC4(block []byte, values *[16]uint8) {
	least, greatest := int(slices.Min(values[:])), int(slices.Max(values[:]))
	span := max(greatest-least, 1)
	// The endpoints come first in the palette, and then the steps from the greater to the lesser.
	indexOfStep := [8]uint64{0, 2, 3, 4, 5, 6, 7, 1}
	packed := uint64(greatest) | uint64(least)<<8
	for i, value := range values {
		step := (7*(greatest-int(value)) + span/2) / span
		packed |= indexOfStep[step] << (16 + 3*i)
	}
	binary.LittleEndian.PutUint64(block, packed)
}

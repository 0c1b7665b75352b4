package bcn

import "encoding/binary"

// DecodeBC1 decodes 8 bytes to opaque RGBA8 texels.
func DecodeBC1(texels, block []byte) {
	palette := colorPalette(block, hasThreeColors(block))
	palette[3][3] = 255
	fillColors(texels, &palette, block)
}

// DecodeBC1A decodes 8 bytes to RGBA8 texels, which are opaque or transparent black.
func DecodeBC1A(texels, block []byte) {
	palette := colorPalette(block, hasThreeColors(block))
	fillColors(texels, &palette, block)
}

// DecodeBC2 decodes 16 bytes to RGBA8 texels.
func DecodeBC2(texels, block []byte) {
	palette := colorPalette(block[8:], false)
	fillColors(texels, &palette, block[8:])
	alphas := binary.LittleEndian.Uint64(block)
	for i := range 16 {
		texels[4*i+3] = Expand(uint8(alphas>>(4*i)&15), 4)
	}
}

// DecodeBC3 decodes 16 bytes to RGBA8 texels.
func DecodeBC3(texels, block []byte) {
	palette := colorPalette(block[8:], false)
	fillColors(texels, &palette, block[8:])
	decodeUnsignedChannel(texels[3:], 4, block)
}

func hasThreeColors(block []byte) bool {
	return binary.LittleEndian.Uint16(block) <= binary.LittleEndian.Uint16(block[2:])
}

// colorPalette returns the two endpoints and the colours between them. With three colours, the last entry is transparent black.
func colorPalette(block []byte, threeColors bool) (palette [4][4]byte) {
	for i := range 2 {
		packed := binary.LittleEndian.Uint16(block[2*i:])
		palette[i] = [4]byte{Expand(uint8(packed>>11), 5), Expand(uint8(packed>>5&63), 6), Expand(uint8(packed&31), 5), 255}
	}
	for channel := range 4 {
		first, second := int(palette[0][channel]), int(palette[1][channel])
		if threeColors {
			palette[2][channel] = byte((first + second + 1) / 2)
			continue
		}
		palette[2][channel] = byte((2*first + second + 1) / 3)
		palette[3][channel] = byte((first + 2*second + 1) / 3)
	}
	return palette
}

func fillColors(texels []byte, palette *[4][4]byte, block []byte) {
	indices := binary.LittleEndian.Uint32(block[4:])
	for i := range 16 {
		*(*[4]byte)(texels[4*i:]) = palette[indices>>(2*i)&3]
	}
}

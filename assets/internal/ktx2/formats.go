package ktx2

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/x448/float16"

	"github.com/scoria/scoria/assets/internal/bcn"
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/texture"
)

// A storedFormat is how the engine reads one VkFormat.
type storedFormat struct {
	texture.Codec
	srgb bool
}

func plain(name string) storedFormat {
	return storedFormat{Codec: texture.Codec{Block: format.Of(format.Named(name)).Block, Decoded: name}}
}

func converted(texelBytes int, decoded string, decode func(texel, stored []byte)) storedFormat {
	return storedFormat{Codec: texture.Codec{Block: format.Block{Width: 1, Height: 1, Bytes: texelBytes}, Decoded: decoded, Decode: decode}}
}

// reordered is for a format whose channels, given as a swizzle, are those of the decoded one, but fewer or in another order.
func reordered(texelBytes int, decoded, swizzle string) storedFormat {
	f := converted(texelBytes, decoded, nil)
	f.Codec = swizzled(f.Codec, swizzle)
	return f
}

func compressed(name, decoded string, decode func(texels, block []byte)) storedFormat {
	return storedFormat{Codec: texture.Codec{Block: format.Of(format.Named(name)).Block, Compressed: name, Decoded: decoded, Decode: decode}}
}

func (f storedFormat) asSRGB() storedFormat {
	f.srgb = true
	return f
}

// storedFormats is by VkFormat. It is not a variable, which would link every decoder into every program.
func storedFormats() map[uint32]storedFormat {
	return map[uint32]storedFormat{
		9:   plain("R8"),
		15:  reordered(1, "RGBA8", "r001").asSRGB(),
		16:  plain("RG8"),
		22:  reordered(2, "RGBA8", "rg01").asSRGB(),
		23:  reordered(3, "RGBA8", "rgb1"),
		29:  reordered(3, "RGBA8", "rgb1").asSRGB(),
		30:  reordered(3, "RGBA8", "bgr1"),
		36:  reordered(3, "RGBA8", "bgr1").asSRGB(),
		37:  plain("RGBA8"),
		43:  plain("RGBA8").asSRGB(),
		44:  reordered(4, "RGBA8", "bgra"),
		50:  reordered(4, "RGBA8", "bgra").asSRGB(),
		70:  converted(2, "R32F", decodeUnorm16),
		76:  plain("R16F"),
		77:  converted(4, "RG32F", decodeUnorm16),
		83:  plain("RG16F"),
		84:  converted(6, "RGBA32F", decodeOpaqueUnorm16),
		90:  reordered(6, "RGBA16F", "rgb1"),
		91:  converted(8, "RGBA32F", decodeUnorm16),
		97:  plain("RGBA16F"),
		100: plain("R32F"),
		103: plain("RG32F"),
		106: reordered(12, "RGBA32F", "rgb1"),
		109: plain("RGBA32F"),
		122: converted(4, "RGBA16F", decodeB10G11R11),
		123: converted(4, "RGBA16F", decodeSharedExponent),
		131: compressed("BC1", "RGBA8", bcn.DecodeBC1),
		132: compressed("BC1", "RGBA8", bcn.DecodeBC1).asSRGB(),
		133: compressed("BC1A", "RGBA8", bcn.DecodeBC1A),
		134: compressed("BC1A", "RGBA8", bcn.DecodeBC1A).asSRGB(),
		135: compressed("BC2", "RGBA8", bcn.DecodeBC2),
		136: compressed("BC2", "RGBA8", bcn.DecodeBC2).asSRGB(),
		137: compressed("BC3", "RGBA8", bcn.DecodeBC3),
		138: compressed("BC3", "RGBA8", bcn.DecodeBC3).asSRGB(),
		139: compressed("BC4", "R8", bcn.DecodeBC4),
		140: compressed("BC4Signed", "R16F", bcn.DecodeBC4Signed),
		141: compressed("BC5", "RG8", bcn.DecodeBC5),
		142: compressed("BC5Signed", "RG16F", bcn.DecodeBC5Signed),
		143: compressed("BC6H", "RGBA16F", bcn.DecodeBC6H),
		144: compressed("BC6HSigned", "RGBA16F", bcn.DecodeBC6HSigned),
		145: compressed("BC7", "RGBA8", bcn.DecodeBC7),
		146: compressed("BC7", "RGBA8", bcn.DecodeBC7).asSRGB(),
	}
}

func unsupportedFormat(vkFormat uint32) error {
	const advice = "encode it as UASTC, ETC1S or a BC format"
	switch {
	case 147 <= vkFormat && vkFormat <= 156:
		return fmt.Errorf("ETC2 and EAC data is not supported; %s", advice)
	case 157 <= vkFormat && vkFormat <= 184:
		return fmt.Errorf("ASTC data is not supported; %s", advice)
	}
	return fmt.Errorf("VkFormat %d is not supported; %s", vkFormat, advice)
}

const halfOne = 0x3c00

// decodeUnorm16 gives floats of 32 bits, since half floats would put steps in a height map.
func decodeUnorm16(texel, stored []byte) {
	for c := range len(stored) / 2 {
		value := float32(binary.LittleEndian.Uint16(stored[2*c:])) / math.MaxUint16
		binary.LittleEndian.PutUint32(texel[4*c:], math.Float32bits(value))
	}
}

func decodeOpaqueUnorm16(texel, stored []byte) {
	decodeUnorm16(texel, stored)
	binary.LittleEndian.PutUint32(texel[12:], math.Float32bits(1))
}

// decodeB10G11R11 pads each channel, which is a half float without its sign and its lowest bits.
func decodeB10G11R11(texel, stored []byte) {
	packed := uint64(binary.LittleEndian.Uint32(stored))
	red, green, blue := packed&0x7ff<<4, packed>>11&0x7ff<<4, packed>>22<<5
	binary.LittleEndian.PutUint64(texel, red|green<<16|blue<<32|halfOne<<48)
}

// decodeSharedExponent reads three mantissas of 9 bits, and an exponent that is biased by 15.
func decodeSharedExponent(texel, stored []byte) {
	packed := binary.LittleEndian.Uint32(stored)
	for c := range 3 {
		value := math.Ldexp(float64(packed>>(9*c)&511), int(packed>>27)-15-9)
		binary.LittleEndian.PutUint16(texel[2*c:], float16.Fromfloat32(float32(value)).Bits())
	}
	binary.LittleEndian.PutUint16(texel[6:], halfOne)
}

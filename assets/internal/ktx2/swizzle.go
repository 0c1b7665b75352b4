package ktx2

import (
	"cmp"
	"strings"

	"github.com/scoria/scoria/assets/internal/bcn"
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/texture"
)

// applySwizzle gives a shader the channels that the file means. Most swizzles that change anything leave the texture uncompressed.
func (f *File) applySwizzle(codec texture.Codec) texture.Codec {
	swizzle := f.swizzle()
	if isIdentity(swizzle, f.storedChannels(codec)) {
		return codec
	}
	// Neither BC4 nor BC5 has an sRGB form.
	if isBasis := codec.Transcode != nil; isBasis && f.descriptor.transferFunction != transferSRGB {
		switch swizzle {
		case "r001":
			return selected(codec, "R8", "BC4", 0)
		case "rg01":
			return selected(codec, "RG8", "BC5", 0, 1)
		case "ra01":
			return selected(codec, "RG8", "BC5", 0, 3)
		}
	}
	return swizzled(codec, swizzle)
}

// swizzle returns where each channel comes from: the file's KTXswizzle, such as rrr1 for grey, or else what its descriptor implies.
func (f *File) swizzle() string {
	d := &f.descriptor
	given := f.metadata("KTXswizzle")
	isGiven := len(given) == 4 && strings.Trim(given, "rgba01") == ""
	switch {
	case isGiven && d.hasGreenInAlpha():
		return strings.ReplaceAll(given, "g", "a") // tools write either letter
	case isGiven:
		return given
	case d.hasGreenInAlpha():
		return "ra01"
	case d.hasRedAlone() && d.transferFunction != transferSRGB: // one sRGB channel is a grey picture
		return "r001"
	}
	return "rgba"
}

// isIdentity reports whether each letter of a swizzle stands for what the channel holds anyway.
func isIdentity(swizzle, stored string) bool {
	for c, letter := range []byte(swizzle) {
		if source := strings.IndexByte("rgba", letter); source >= 0 {
			letter = stored[source]
		}
		if letter != stored[c] {
			return false
		}
	}
	return true
}

// storedChannels returns, as a swizzle, what the codec's four channels hold.
func (f *File) storedChannels(codec texture.Codec) string {
	switch d := &f.descriptor; {
	case d.hasGreenInAlpha():
		return "rrra"
	case d.hasRedAlone():
		return "rrr1"
	case d.hasRGBAlone():
		return "rgb1"
	}
	channels := format.Of(format.Named(cmp.Or(codec.Compressed, codec.Decoded))).Channels
	return [...]string{1: "r001", 2: "rg01", 3: "rgb1", 4: "rgba"}[channels]
}

// selected returns a codec for one or two of the channels that another decodes to RGBA8.
func selected(codec texture.Codec, decoded, compressed string, channels ...int) texture.Codec {
	decode := func(texels, block []byte) {
		var rgba [16 * 4]byte
		codec.Decode(rgba[:], block)
		for i := range 16 {
			for c, source := range channels {
				texels[i*len(channels)+c] = rgba[4*i+source]
			}
		}
	}
	transcode := func(dst, block []byte) {
		var rgba [16 * 4]byte
		codec.Decode(rgba[:], block)
		for c, source := range channels {
			var values [16]uint8
			for i := range values {
				values[i] = rgba[4*i+source]
			}
			bcn.EncodeBC4(dst[8*c:], &values)
		}
	}
	return texture.Codec{Block: codec.Block, Decoded: decoded, Decode: decode, Compressed: compressed, Transcode: transcode}
}

// fourChannels is by the bytes of a channel. It has the format with four of those, and the bytes of the number one.
var fourChannels = [...]struct{ name, one string }{
	1: {name: "RGBA8", one: "\xff"},
	2: {name: "RGBA16F", one: "\x00\x3c"},
	4: {name: "RGBA32F", one: "\x00\x00\x80\x3f"},
}

// swizzled returns a codec that decodes to four channels, each of which is one of the given codec's, or zero, or one.
func swizzled(codec texture.Codec, swizzle string) texture.Codec {
	const sources = "rgba01"
	from := format.Of(format.Named(codec.Decoded))
	size := from.ChannelBytes()
	to := fourChannels[size]
	// A texel is laid over these, so the channels that it lacks have their defaults.
	var defaults [len(sources) * 4]byte
	copy(defaults[strings.IndexByte(sources, 'a')*size:], to.one)
	copy(defaults[strings.IndexByte(sources, '1')*size:], to.one)
	var offsets [4]int
	for c := range offsets {
		offsets[c] = strings.IndexByte(sources, swizzle[c]) * size
	}

	decode := func(texels, block []byte) {
		if codec.Decode == nil {
			copy(texels, block)
		} else {
			codec.Decode(texels, block)
		}
		// Going backwards, no texel is overwritten before it has been read.
		for i := codec.Block.Width*codec.Block.Height - 1; i >= 0; i-- {
			texel := defaults
			copy(texel[:from.Block.Bytes], texels[i*from.Block.Bytes:])
			for c, offset := range offsets {
				copy(texels[(4*i+c)*size:][:size], texel[offset:])
			}
		}
	}
	return texture.Codec{Block: codec.Block, Decoded: to.name, Decode: decode}
}

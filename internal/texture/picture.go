package texture

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/x448/float16"

	"github.com/scoria/scoria/internal/format"
)

// ColorModel is that of [Texture.Picture].
func (t *Texture) ColorModel() color.Model { return color.NRGBAModel }

// Bounds is the size of the first level, from (0, 0).
func (t *Texture) Bounds() image.Rectangle {
	return image.Rect(0, 0, t.contents.Width, t.contents.Height)
}

// At returns a pixel of the first picture.
func (t *Texture) At(x, y int) color.Color {
	if !image.Pt(x, y).In(t.Bounds()) {
		return color.NRGBA{}
	}
	t.decodeFirst.Do(func() { t.first = t.Picture(0, 0) })
	return t.first.NRGBAAt(x, y)
}

// Picture decodes one layer, face or slice of a mip level, or returns nil if there is no such picture.
// Floats are clamped from 0 to 1, and stay linear. A missing colour channel is zero, and a missing alpha is opaque.
func (t *Texture) Picture(level, layer int) *image.NRGBA {
	c := &t.contents
	if level < 0 || level >= len(c.Levels) {
		return nil
	}
	width, height, pictures := c.Level(level)
	if layer < 0 || layer >= pictures {
		return nil
	}
	size := len(c.Levels[level]) / pictures
	texels := c.decode(c.Levels[level][layer*size:][:size], width, height)
	switch {
	case c.Decoded != "RGBA8":
		texels = toRGBA8(texels, format.Of(format.Named(c.Decoded)))
	case c.Decode == nil:
		texels = slices.Clone(texels)
	}
	return &image.NRGBA{Pix: texels, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
}

func toRGBA8(texels []byte, from *format.Info) []byte {
	channelBytes := from.ChannelBytes()
	out := make([]byte, len(texels)/from.Block.Bytes*4)
	for i := range len(out) / 4 {
		out[4*i+3] = 255
		for c := range from.Channels {
			out[4*i+c] = toUnorm8(texels[i*from.Block.Bytes+c*channelBytes:][:channelBytes])
		}
	}
	return out
}

// toUnorm8 converts a byte, a half float or a float.
func toUnorm8(channel []byte) byte {
	var value float32
	switch len(channel) {
	case 1:
		return channel[0]
	case 2:
		value = float16.Frombits(binary.LittleEndian.Uint16(channel)).Float32()
	case 4:
		value = math.Float32frombits(binary.LittleEndian.Uint32(channel))
	}
	if value > 0 { // which a NaN is not
		return byte(255*min(value, 1) + 0.5)
	}
	return 0
}

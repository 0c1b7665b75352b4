package images

import (
	"image"
	"image/color"
	"image/draw"
)

// sameAsNRGBA returns the image's own pixels, if they need no conversion.
func sameAsNRGBA(decoded image.Image) (*image.NRGBA, bool) {
	if m, ok := decoded.(*image.RGBA); ok && m.Opaque() {
		return (*image.NRGBA)(m), true
	}
	m, ok := decoded.(*image.NRGBA)
	return m, ok
}

// convertToNRGBA keeps the colour of transparent pixels, which package draw's premultiplied alpha would lose.
func convertToNRGBA(decoded image.Image) *image.NRGBA {
	out := image.NewNRGBA(decoded.Bounds())
	switch m := decoded.(type) {
	case *image.YCbCr, *image.Gray, *image.CMYK:
		// These are opaque, and package draw has fast paths only into RGBA.
		draw.Draw((*image.RGBA)(out), out.Rect, m, out.Rect.Min, draw.Src)
	case *image.NRGBA64:
		convertRows(out, m.Pix, m.Stride, rowTo8Bits)
	case *image.RGBA64:
		if m.Opaque() {
			convertRows(out, m.Pix, m.Stride, rowTo8Bits)
		} else { // TIFF's alpha can be premultiplied
			draw.Draw(out, out.Rect, m, out.Rect.Min, draw.Src)
		}
	case *image.Gray16:
		convertRows(out, m.Pix, m.Stride, func(to, from []byte) {
			for x := range len(to) / 4 {
				grey := sampleTo8Bits(from[2*x:])
				*(*[4]byte)(to[4*x:]) = [4]byte{grey, grey, grey, 255}
			}
		})
	case *image.Paletted:
		var palette [256][4]byte
		for i, entry := range m.Palette[:min(len(m.Palette), 256)] {
			c := color.NRGBAModel.Convert(entry).(color.NRGBA)
			palette[i] = [4]byte{c.R, c.G, c.B, c.A}
		}
		convertRows(out, m.Pix, m.Stride, func(to, from []byte) {
			for x := range len(to) / 4 {
				*(*[4]byte)(to[4*x:]) = palette[from[x]]
			}
		})
	case *HDR:
		for i, p := range m.Pix {
			*(*[4]byte)(out.Pix[4*i:]) = [4]byte{srgbByte(p[0]), srgbByte(p[1]), srgbByte(p[2]), 255}
		}
	default:
		draw.Draw(out, out.Rect, m, out.Rect.Min, draw.Src)
	}
	return out
}

func convertRows(out *image.NRGBA, pix []byte, stride int, convert func(to, from []byte)) {
	for y := range out.Rect.Dy() {
		convert(out.Pix[y*out.Stride:][:out.Stride], pix[y*stride:])
	}
}

func rowTo8Bits(to, from []byte) {
	for i := range to {
		to[i] = sampleTo8Bits(from[2*i:])
	}
}

// sampleTo8Bits rounds a big-endian sample of 16 bits to 8.
func sampleTo8Bits(b []byte) byte { return byte((uint32(b[0])<<8 + uint32(b[1]) + 128) / 257) }

package bmp

import (
	"image"
	"math/bits"
)

// Pixels decodes the image, top row first. The file's size must be positive.
func (f *File) Pixels() (*image.NRGBA, error) {
	if f.header.Compression == rle8 || f.header.Compression == rle4 {
		return f.decodeRuns()
	}
	// Rows are padded to whole words, though some programs leave the last one short.
	rowBytes := (f.Width*int(f.header.PixelBits) + 7) / 8
	stride := (rowBytes + 3) &^ 3
	if len(f.pixels) < (f.Height-1)*stride+rowBytes {
		return nil, errCutShort
	}
	out := image.NewNRGBA(image.Rect(0, 0, f.Width, f.Height))
	if f.header.PixelBits <= 8 {
		for y := range f.Height {
			f.lookUpColors(f.row(out, y), f.pixels[y*stride:])
		}
		return out, nil
	}
	f.unpackColors(out, stride)
	return out, nil
}

// row returns the pixels of the row that comes at a place in the file.
func (f *File) row(m *image.NRGBA, y int) []byte {
	if f.header.Height > 0 {
		y = f.Height - 1 - y
	}
	return m.Pix[y*m.Stride:][:m.Stride]
}

// lookUpColors fills pix from palette indices, of which a byte's first is in its top bits.
func (f *File) lookUpColors(pix, indices []byte) {
	depth := int(f.header.PixelBits)
	for x := range len(pix) / 4 {
		index := indices[x*depth/8] << (x * depth % 8) >> (8 - depth)
		*(*[4]byte)(pix[4*x:]) = f.palette[index]
	}
}

func (f *File) unpackColors(out *image.NRGBA, stride int) {
	var channels [4]channel
	for c, mask := range f.header.channelMasks() {
		channels[c] = newChannel(mask)
	}
	size := int(f.header.PixelBits) / 8
	hasAlpha := false
	for y := range f.Height {
		row, stored := f.row(out, y), f.pixels[y*stride:]
		for x := range f.Width {
			var packed uint32
			for i, b := range stored[x*size:][:size] {
				packed |= uint32(b) << (8 * i)
			}
			for c := range channels {
				row[4*x+c] = channels[c].value(packed)
			}
			hasAlpha = hasAlpha || row[4*x+3] > 0
		}
	}
	// Without a mask alpha is zero throughout, and so it is in the files of programs that take it for padding.
	for i := 3; !hasAlpha && i < len(out.Pix); i += 4 {
		out.Pix[i] = 255
	}
}

// A channel scales the bits of a mask to 8 bits.
type channel struct {
	mask   uint32
	shift  int
	scaled []byte
}

func newChannel(mask uint32) channel {
	const widest = 12 // lower bits hardly change the result
	c := channel{mask: mask, shift: max(bits.TrailingZeros32(mask), bits.Len32(mask)-widest)}
	greatest := int(mask >> c.shift)
	c.scaled = make([]byte, greatest+1)
	for value := 1; value <= greatest; value++ {
		c.scaled[value] = byte((255*value + greatest/2) / greatest)
	}
	return c
}

func (c *channel) value(packed uint32) byte { return c.scaled[packed&c.mask>>c.shift] }

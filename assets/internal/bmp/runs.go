package bmp

import "image"

// These follow a count of zero. Any greater number is that of some literal indices.
const (
	endOfRow   = 0
	endOfImage = 1
	skip       = 2
)

// decodeRuns decodes RLE8 and RLE4. Skipped pixels have the first colour, and those past the end of a row are dropped.
func (f *File) decodeRuns() (*image.NRGBA, error) {
	out := image.NewNRGBA(image.Rect(0, 0, f.Width, f.Height))
	for i := 0; i < len(out.Pix); i += 4 {
		*(*[4]byte)(out.Pix[i:]) = f.palette[0]
	}
	x, y := 0, 0
	put := func(count int, indices []byte) {
		f.lookUpColors(f.row(out, y)[4*min(x, f.Width):4*min(x+count, f.Width)], indices)
		x += count
	}
	var repeated [255]byte
	// The codes that follow the last pixel may be missing.
	for data := f.pixels; y < f.Height-1 || y == f.Height-1 && x < f.Width; {
		if len(data) < 2 {
			return nil, errCutShort
		}
		count, code := int(data[0]), data[1]
		data = data[2:]
		operands := f.operandBytes(count, code)
		if len(data) < operands {
			return nil, errCutShort
		}
		switch {
		case count > 0:
			for i := range count {
				repeated[i] = code
			}
			put(count, repeated[:])
		case code == endOfRow:
			x = 0
			y++
		case code == endOfImage:
			return out, nil
		case code == skip:
			x += int(data[0])
			y += int(data[1])
		default:
			put(int(code), data)
		}
		data = data[operands:]
	}
	return out, nil
}

// operandBytes returns how many bytes follow a code's own two.
func (f *File) operandBytes(count int, code byte) int {
	switch {
	case count > 0 || code < skip:
		return 0
	case code == skip:
		return 2
	}
	return (int(code)*int(f.header.PixelBits) + 15) / 16 * 2
}

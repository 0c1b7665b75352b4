package tga

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"
)

// longestRun is the most pixels that one run-length packet holds.
const longestRun = 128

// Pixels decodes the image, top row first and with straight alpha.
func (f *File) Pixels() (*image.NRGBA, error) {
	out := image.NewNRGBA(image.Rect(0, 0, f.Width, f.Height))
	if err := f.decode(out.Pix); err != nil {
		return nil, err
	}
	if f.header.Descriptor&topToBottom == 0 {
		flipRows(out)
	}
	if f.header.Descriptor&rightToLeft != 0 {
		flipColumns(out)
	}
	straightenAlpha(out.Pix, f.alpha)
	return out, nil
}

// decode fills pix in the file's order. Packets may run on from one row to the next, as older programs write them.
func (f *File) decode(pix []byte) error {
	data := f.pixels
	size := bytesFor(f.header.PixelBits)
	for len(pix) > 0 {
		count, repeats := len(pix)/4, false
		if f.header.ImageType&runLengthFlag != 0 {
			if len(data) == 0 {
				return errCutShort
			}
			count = min(count, int(data[0])%longestRun+1)
			repeats = data[0] >= longestRun
			data = data[1:]
		}
		var color [4]byte
		for i := range count {
			if i == 0 || !repeats {
				if len(data) < size {
					return errCutShort
				}
				var err error
				color, err = f.color(data[:size])
				if err != nil {
					return err
				}
				data = data[size:]
			}
			*(*[4]byte)(pix[4*i:]) = color
		}
		pix = pix[4*count:]
	}
	return nil
}

func (f *File) color(pixel []byte) ([4]byte, error) {
	h := &f.header
	switch {
	case h.kind() == trueColor:
		return unpackColor(pixel, h.PixelBits), nil
	case h.kind() == grey && len(pixel) == 1:
		return [4]byte{pixel[0], pixel[0], pixel[0], 255}, nil
	case h.kind() == grey:
		return [4]byte{pixel[0], pixel[0], pixel[0], pixel[1]}, nil
	}
	index := int(pixel[0])
	if len(pixel) == 2 {
		index = int(binary.LittleEndian.Uint16(pixel))
	}
	entry := index - int(h.FirstColor)
	if entry < 0 || entry >= int(h.ColorCount) {
		return [4]byte{}, fmt.Errorf("a pixel has colour %d, which is not in its colour map", index)
	}
	return unpackColor(f.colorMap[entry*bytesFor(h.ColorBits):], h.ColorBits), nil
}

func unpackColor(stored []byte, bits uint8) [4]byte {
	switch bits {
	case 24:
		return [4]byte{stored[2], stored[1], stored[0], 255}
	case 32:
		return [4]byte{stored[2], stored[1], stored[0], stored[3]}
	}
	packed := binary.LittleEndian.Uint16(stored)
	channel := func(shift int) byte { return byte((packed>>shift&31*255 + 15) / 31) }
	color := [4]byte{channel(10), channel(5), channel(0), 255}
	if bits == 16 && packed>>15 == 0 {
		color[3] = 0
	}
	return color
}

func flipRows(m *image.NRGBA) {
	spare := make([]byte, m.Stride)
	for top, bottom := 0, len(m.Pix)-m.Stride; top < bottom; top, bottom = top+m.Stride, bottom-m.Stride {
		copy(spare, m.Pix[top:])
		copy(m.Pix[top:top+m.Stride], m.Pix[bottom:])
		copy(m.Pix[bottom:], spare)
	}
}

func flipColumns(m *image.NRGBA) {
	for row := range slices.Chunk(m.Pix, m.Stride) {
		slices.Reverse(row)
		for pixel := range slices.Chunk(row, 4) {
			slices.Reverse(pixel)
		}
	}
}

func straightenAlpha(pix []byte, kind alphaKind) {
	isPadding := kind == ignored || kind == undeclared && isTransparent(pix)
	for pixel := range slices.Chunk(pix, 4) {
		switch alpha := int(pixel[3]); {
		case isPadding:
			pixel[3] = 255
		case kind == premultiplied && alpha > 0:
			for c, value := range pixel[:3] {
				pixel[c] = byte(min((255*int(value)+alpha/2)/alpha, 255))
			}
		}
	}
}

func isTransparent(pix []byte) bool {
	for i := 3; i < len(pix); i += 4 {
		if pix[i] != 0 {
			return false
		}
	}
	return true
}

// Package tga reads Truevision TGA files.
package tga

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// A header is the start of a file, field for field.
type header struct {
	IDLength, HasColorMap, ImageType uint8
	FirstColor, ColorCount           uint16
	ColorBits                        uint8
	X, Y, Width, Height              uint16
	PixelBits, Descriptor            uint8
}

const headerSize = 18

// The image types, to each of which runLengthFlag can be added.
const (
	colorMapped   = 1
	trueColor     = 2
	grey          = 3
	runLengthFlag = 8
)

// The fields of a header's Descriptor.
const (
	alphaBitsMask    = 0x0f
	rightToLeft      = 0x10
	topToBottom      = 0x20
	interleavingMask = 0xc0
)

func (h *header) kind() uint8 { return h.ImageType &^ runLengthFlag }

func (h *header) isValid() bool {
	colorDepths := []uint8{15, 16, 24, 32}
	if h.HasColorMap > 1 || h.Descriptor&interleavingMask != 0 || h.HasColorMap == 1 && !slices.Contains(colorDepths, h.ColorBits) {
		return false
	}
	switch h.kind() {
	case colorMapped:
		return h.HasColorMap == 1 && (h.PixelBits == 8 || h.PixelBits == 16)
	case trueColor:
		return slices.Contains(colorDepths, h.PixelBits)
	case grey:
		return h.PixelBits == 8 || h.PixelBits == 16
	}
	return false
}

func readHeader(data []byte) (h header, ok bool) {
	_, err := binary.Decode(data, binary.LittleEndian, &h)
	return h, err == nil && h.isValid()
}

// Is reports whether a file starts with a valid header. TGA has no signature.
func Is(data []byte) bool {
	_, ok := readHeader(data)
	return ok
}

// A File is a TGA file whose header has been read.
type File struct {
	Width, Height int

	header           header
	colorMap, pixels []byte
	alpha            alphaKind
}

var errCutShort = errors.New("it ends before its last pixel")

// Open reads a file's header, and checks that the file is long enough for its size.
func Open(data []byte) (*File, error) {
	h, ok := readHeader(data)
	if !ok {
		return nil, errors.New("its header is invalid")
	}
	f := &File{Width: int(h.Width), Height: int(h.Height), header: h, alpha: alphaKindOf(&h, data)}
	mapStart := headerSize + int(h.IDLength)
	pixelStart := mapStart + int(h.HasColorMap)*int(h.ColorCount)*bytesFor(h.ColorBits)
	needed := f.Width * f.Height * bytesFor(h.PixelBits)
	if h.ImageType&runLengthFlag != 0 {
		needed /= longestRun
	}
	if len(data) < pixelStart+needed {
		return nil, errCutShort
	}
	f.colorMap = data[mapStart:pixelStart]
	f.pixels = data[pixelStart:]
	return f, nil
}

func bytesFor(bits uint8) int { return (int(bits) + 7) / 8 }

// An alphaKind is what a pixel's attribute bits mean.
type alphaKind int

const (
	ignored alphaKind = iota
	straight
	premultiplied
	// undeclared bits are alpha in some programs' files, and zero padding in others'.
	undeclared
)

func alphaKindOf(h *header, data []byte) alphaKind {
	const usefulAlpha, premultipliedAlpha = 3, 4
	colorBits := h.PixelBits
	if h.kind() == colorMapped {
		colorBits = h.ColorBits
	}
	switch attributes, hasExtension := attributesType(data); {
	case hasExtension && attributes == usefulAlpha:
		return straight
	case hasExtension && attributes == premultipliedAlpha:
		return premultiplied
	case hasExtension && attributes < usefulAlpha:
		return ignored
	case h.Descriptor&alphaBitsMask > 0:
		return straight
	case h.kind() != grey && colorBits == 16:
		return ignored
	}
	return undeclared
}

// attributesType returns the last field of the extension area, which the footer of a file of version 2 may point to.
func attributesType(data []byte) (attributes uint8, found bool) {
	const signature, footerSize, extensionSize = "TRUEVISION-XFILE.\x00", 26, 495
	if len(data) < headerSize+footerSize || !bytes.HasSuffix(data, []byte(signature)) {
		return 0, false
	}
	start := int(binary.LittleEndian.Uint32(data[len(data)-footerSize:]))
	if start < headerSize || start > len(data)-extensionSize || binary.LittleEndian.Uint16(data[start:]) != extensionSize {
		return 0, false
	}
	return data[start+extensionSize-1], true
}

// Package bmp reads Windows and OS/2 bitmaps, with the run-length, 16-bit and masked kinds that x/image lacks.
package bmp

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// An infoHeader is the fields of a BITMAPINFOHEADER, and the channel masks that follow it or are part of a later version.
type infoHeader struct {
	Size                   uint32
	Width, Height          int32
	Planes, PixelBits      uint16
	Compression, ImageSize uint32
	Resolution             [2]int32
	ColorCount, Important  uint32
	Masks                  [4]uint32
}

// A coreHeader is OS/2's first, shorter header.
type coreHeader struct {
	Size                             uint32
	Width, Height, Planes, PixelBits uint16
}

// The sizes of the file's header, and of the versions of the one after it.
const (
	fileHeaderSize = 14
	coreSize       = 12
	infoSize       = 40
	alphaMaskSize  = 56
	os2Size        = 64
)

// The kinds of compression.
const (
	uncompressed   = 0
	rle8           = 1
	rle4           = 2
	bitFields      = 3
	alphaBitFields = 6
)

// Is reports whether a file starts as a bitmap does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte("BM")) }

// A File is a bitmap whose headers have been read.
type File struct {
	Width, Height int

	header  infoHeader
	palette [256][4]byte
	pixels  []byte
}

var (
	errNoHeader = errors.New("it ends within its header")
	errCutShort = errors.New("it ends before its last pixel")
)

// Open reads a file's headers and palette.
func Open(data []byte) (*File, error) {
	const pixelOffsetAt = 10
	if len(data) < fileHeaderSize+coreSize {
		return nil, errNoHeader
	}
	h, err := readInfoHeader(data[fileHeaderSize:])
	if err != nil {
		return nil, err
	}
	if err := h.check(); err != nil {
		return nil, err
	}
	// A negative height puts the top row first.
	f := &File{Width: int(h.Width), Height: max(int(h.Height), -int(h.Height)), header: h}
	paletteStart := fileHeaderSize + int(h.Size)
	pixelStart := int(binary.LittleEndian.Uint32(data[pixelOffsetAt:]))
	if pixelStart < paletteStart {
		return nil, errors.New("its pixels start within its header")
	}
	if pixelStart > len(data) {
		return nil, errCutShort
	}
	f.readPalette(data[paletteStart:pixelStart])
	f.pixels = data[pixelStart:]
	return f, nil
}

func readInfoHeader(data []byte) (h infoHeader, err error) {
	size := binary.LittleEndian.Uint32(data)
	switch {
	case size == coreSize:
		var core coreHeader
		_, err = binary.Decode(data, binary.LittleEndian, &core)
		return infoHeader{Size: size, Width: int32(core.Width), Height: int32(core.Height), PixelBits: core.PixelBits}, err
	case !slices.Contains([]uint32{infoSize, 52, alphaMaskSize, os2Size, 108, 124}, size):
		return h, fmt.Errorf("its header has %d bytes, as no known version does", size)
	case int(size) > len(data):
		return h, errNoHeader
	}
	// A small file may end before the place of the masks that it lacks.
	padded := make([]byte, binary.Size(h))
	copy(padded, data)
	_, err = binary.Decode(padded, binary.LittleEndian, &h)
	return h, err
}

func (h *infoHeader) check() error {
	depths := map[uint32][]uint16{
		uncompressed: {1, 2, 4, 8, 16, 24, 32}, rle8: {8}, rle4: {4}, bitFields: {16, 32}, alphaBitFields: {16, 32},
	}
	if !slices.Contains(depths[h.Compression], h.PixelBits) {
		return fmt.Errorf("compression %d with %d bits a pixel is not supported; save it as PNG", h.Compression, h.PixelBits)
	}
	return nil
}

// readPalette leaves the entries that the file lacks black.
func (f *File) readPalette(data []byte) {
	entrySize := 4
	if f.header.Size == coreSize {
		entrySize = 3
	}
	for i := range f.palette {
		f.palette[i][3] = 255
		if (i+1)*entrySize <= len(data) {
			entry := data[i*entrySize:]
			f.palette[i] = [4]byte{entry[2], entry[1], entry[0], 255}
		}
	}
}

// channelMasks returns the bits of a pixel that hold its red, green, blue and alpha.
func (h *infoHeader) channelMasks() [4]uint32 {
	masks := h.Masks
	hasAlpha := h.Compression == alphaBitFields || h.Size >= alphaMaskSize && h.Size != os2Size
	switch {
	case h.Compression == uncompressed && h.PixelBits == 16:
		return [4]uint32{0x7c00, 0x03e0, 0x001f}
	case h.Compression == uncompressed:
		masks = [4]uint32{0xff0000, 0xff00, 0xff, 0xff000000}
	}
	if !hasAlpha || h.PixelBits == 24 {
		masks[3] = 0
	}
	return masks
}

package ktx2

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"github.com/scoria/scoria/internal/texture"
)

const (
	identifier         = "\xabKTX 20\xbb\r\n\x1a\n"
	version1Identifier = "\xabKTX 11\xbb\r\n\x1a\n"
)

// Is reports whether a file starts as a KTX file of either version does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(identifier[:5])) }

// A header is the start of a file, field for field.
type header struct {
	Identifier                        [len(identifier)]byte
	VkFormat, TypeSize                uint32
	Width, Height, Depth              uint32
	LayerCount, FaceCount, LevelCount uint32
	Supercompression                  uint32
	DFDOffset, DFDLength              uint32
	KeyValueOffset, KeyValueLength    uint32
	GlobalOffset, GlobalLength        uint64
}

// A levelIndex says where a mip level is.
type levelIndex struct{ Offset, Length, UncompressedLength uint64 }

// The supercompression schemes.
const (
	schemeNone = iota
	schemeBasisLZ
	schemeZstandard
	schemeZlib
)

// A File is a KTX2 file whose header has been read.
type File struct {
	texture.Shape

	data       []byte
	header     header
	descriptor descriptor
	// levels has each level's bytes, as the file holds them.
	levels [][]byte
}

// Open reads and checks a file's header. What it allocates does not depend on the sizes that the file declares.
func Open(data []byte) (*File, error) {
	if bytes.HasPrefix(data, []byte(version1Identifier)) {
		return nil, errors.New("it is of version 1; convert it with KTX-Software")
	}
	f := &File{data: data}
	headerSize, err := binary.Decode(data, binary.LittleEndian, &f.header)
	if err != nil {
		return nil, errors.New("it ends within its header")
	}
	if string(f.header.Identifier[:]) != identifier {
		return nil, errors.New("its identifier is wrong, as if it had been copied as text")
	}
	if err := f.readShape(); err != nil {
		return nil, err
	}
	index := make([]levelIndex, max(f.header.LevelCount, 1))
	if _, err := binary.Decode(data[headerSize:], binary.LittleEndian, index); err != nil {
		return nil, errors.New("it ends within its index of levels")
	}
	for i, at := range index {
		level, err := section(data, fmt.Sprint("level ", i), at.Offset, at.Length)
		if err != nil {
			return nil, err
		}
		f.levels = append(f.levels, level)
	}
	if err := f.readDescriptor(); err != nil {
		return nil, err
	}
	return f, nil
}

// section returns a part of a file, or of another part.
func section(data []byte, name string, offset, length uint64) ([]byte, error) {
	if size := uint64(len(data)); offset > size || length > size-offset {
		return nil, fmt.Errorf("it is cut short: %s has %d bytes at offset %d, in a total of %d", name, length, offset, size)
	}
	return data[offset : offset+length], nil
}

func (f *File) readShape() error {
	h := &f.header
	f.Shape = texture.Shape{
		Width:  int(h.Width),
		Height: int(max(h.Height, 1)), // it is zero for a 1D texture
		Depth:  int(h.Depth),
		Layers: int(max(h.LayerCount, 1)) * int(h.FaceCount),
		Cube:   h.FaceCount == 6,
	}
	fullChain := bits.Len32(max(h.Width, h.Height, h.Depth))
	switch {
	case h.Width == 0:
		return errors.New("its width is zero")
	case h.FaceCount != 1 && h.FaceCount != 6:
		return fmt.Errorf("it has %d faces, and a texture has 1 or 6", h.FaceCount)
	case f.Cube && h.Width != h.Height:
		return fmt.Errorf("it is a cube map with faces of %dx%d, which are not square", h.Width, h.Height)
	case f.Depth > 0 && f.Layers > 1:
		return errors.New("it is 3D and has layers or faces too, which no GPU allows")
	case int(h.LevelCount) > fullChain:
		return fmt.Errorf("it has %d levels, and its size leaves room for %d", h.LevelCount, fullChain)
	}
	return nil
}

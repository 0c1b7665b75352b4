// Package ktx2test writes KTX2 files for tests, with no help from the code that reads them.
package ktx2test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"math/rand/v2"

	"github.com/klauspost/compress/zstd"
)

// The supercompression schemes.
const (
	BasisLZ = 1 + iota
	Zstandard
	Zlib
)

// Some VkFormats.
const (
	RGBA8   = 37
	SRGB8   = 43
	BC1SRGB = 132
	BC7     = 145
)

// The colour models of Basis Universal.
const (
	ModelETC1S = 163
	ModelUASTC = 166
)

// A File is what goes in a KTX2 file. The header's counts are written as they are, except as noted.
type File struct {
	VkFormat, Width, Height, Depth, Layers int
	Cube                                   bool
	Scheme                                 int
	// Levels are not yet compressed by Zstandard or Zlib. NeedsMips writes a count of zero.
	Levels    [][]byte
	NeedsMips bool

	Model byte
	SRGB  bool
	// Channels has the identifier of each sample, and defaults to one of zero.
	Channels []byte
	Swizzle  string
	Global   []byte
}

// LevelSize returns the size of a level, and how many pictures it has.
func (f *File) LevelSize(level int) (width, height, pictures int) {
	pictures = max(f.Depth>>level, 1) * max(f.Layers, 1) * f.faces()
	return max(f.Width>>level, 1), max(f.Height>>level, 1), pictures
}

func (f *File) faces() int {
	if f.Cube {
		return 6
	}
	return 1
}

// Fill gives the file levels of random blocks.
func (f *File) Fill(random *rand.Rand, levels, blockSide, blockBytes int) {
	f.Levels = make([][]byte, levels)
	for level := range f.Levels {
		width, height, pictures := f.LevelSize(level)
		blocks := (width + blockSide - 1) / blockSide * ((height + blockSide - 1) / blockSide) * pictures
		for range blocks * blockBytes {
			f.Levels[level] = append(f.Levels[level], byte(random.Uint32()))
		}
	}
}

func appendWords(data []byte, words ...int) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, uint32(word))
	}
	return data
}

// String returns the file's bytes.
func (f *File) String() string {
	levelCount := len(f.Levels)
	if f.NeedsMips {
		levelCount = 0
	}
	head := []byte("\xabKTX 20\xbb\r\n\x1a\n")
	head = appendWords(head, f.VkFormat, 1, f.Width, f.Height, f.Depth, f.Layers, f.faces(), levelCount, f.Scheme)

	bodyStart := 80 + 24*len(f.Levels)
	var body []byte
	place := func(part []byte) (offset, length int) {
		body = append(body, make([]byte, -len(body)&7)...)
		body = append(body, part...)
		return bodyStart + len(body) - len(part), len(part)
	}
	for _, part := range [][]byte{f.descriptor(), f.keysAndValues()} {
		offset, length := place(part)
		head = appendWords(head, offset, length)
	}
	offset, length := place(f.Global)
	head = appendWords(head, offset, 0, length, 0)
	// The smallest level comes first in the file, and last in the index.
	var index []byte
	for level := len(f.Levels) - 1; level >= 0; level-- {
		offset, length := place(f.compress(f.Levels[level]))
		index = append(appendWords(nil, offset, 0, length, 0, len(f.Levels[level]), 0), index...)
	}
	return string(head) + string(index) + string(body)
}

func (f *File) descriptor() []byte {
	channels := f.Channels
	if channels == nil {
		channels = []byte{0}
	}
	transfer := byte(1)
	if f.SRGB {
		transfer = 2
	}
	blockSize := 24 + 16*len(channels)
	data := appendWords(nil, 4+blockSize, 0, 2|blockSize<<16)
	data = append(data, f.Model, 1, transfer, 0)
	data = appendWords(data, 0, 0, 0)
	for _, channel := range channels {
		data = appendWords(data, int(channel)<<24, 0, 0, 0)
	}
	return data
}

func (f *File) keysAndValues() (data []byte) {
	entries := []string{"KTXorientation\x00rd\x00"}
	if f.Swizzle != "" {
		entries = append(entries, "KTXswizzle\x00"+f.Swizzle+"\x00")
	}
	for _, entry := range entries {
		data = append(appendWords(data, len(entry)), entry...)
		data = append(data, make([]byte, -len(data)&3)...)
	}
	return data
}

func (f *File) compress(level []byte) []byte {
	switch f.Scheme {
	case Zstandard:
		return zstd.EncodeTo(nil, level)
	case Zlib:
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		_, _ = w.Write(level) // a buffer cannot fail
		_ = w.Close()
		return packed.Bytes()
	}
	return level
}

// Package texture holds textures as a file stores them, until a device's formats are known.
//
// A file's reader supplies the functions that decode its blocks, so a program that reads no file links none of them.
// What only the engine needs is in functions, since a Texture's methods are public, as those of assets.Texture.
package texture

import (
	"image"
	"sync"

	"github.com/scoria/scoria/internal/format"
)

// A Shape is the size of a texture.
type Shape struct {
	// Depth is zero unless the texture is 3D.
	Width, Height, Depth int
	// Layers counts each face of a cube.
	Layers int
	Cube   bool
}

// Level returns the size of a mip level, and how many pictures it has: its layers, or its slices.
func (s Shape) Level(level int) (width, height, pictures int) {
	return max(s.Width>>level, 1), max(s.Height>>level, 1), max(s.Depth>>level, 1) * s.Layers
}

// A Codec says how a texture's blocks become those of a device's format.
type Codec struct {
	Block format.Block
	// Decoded names an uncompressed format, and Decode writes a block's texels in it. Decode is nil if that would only copy them.
	Decoded string
	Decode  func(texels, block []byte)
	// Compressed, unless empty, names a BC format, and Transcode writes a block in it. Transcode is nil if that would only copy it.
	Compressed string
	Transcode  func(dst, block []byte)
}

// Contents is what a file's reader finds.
type Contents struct {
	Shape
	Codec
	// Levels has each mip level's blocks, from the largest: row by row, and then picture by picture.
	Levels [][]byte
	// SRGB marks colour that is sRGB-encoded, and NeedsMips a file that leaves its other levels to the loader.
	SRGB, NeedsMips bool
	// TableBytes is the memory that the codec holds.
	TableBytes int
}

// A Texture is the contents of a KTX2 file, still compressed: its mip levels, and its layers, faces or slices.
// As an [image.Image] it is its first picture, which is decoded on first use. It is safe for concurrent use.
type Texture struct {
	contents Contents

	decodeFirst sync.Once
	first       *image.NRGBA
}

// New makes a texture. Each level must have all of its blocks.
func New(contents Contents) *Texture { return &Texture{contents: contents} }

// ContentsOf returns what a texture holds, which must not be changed.
func ContentsOf(t *Texture) *Contents { return &t.contents }

// Mips returns the number of levels that the file holds.
func (t *Texture) Mips() int { return len(t.contents.Levels) }

// Layers returns the number of layers, with six for each cube.
func (t *Texture) Layers() int { return t.contents.Layers }

// IsCube reports a cube map, or an array of them.
func (t *Texture) IsCube() bool { return t.contents.Cube }

// Depth returns the number of slices of a 3D texture, and zero for any other.
func (t *Texture) Depth() int { return t.contents.Depth }

// HostBytes returns the memory that the contents hold.
func (c *Contents) HostBytes() int {
	total := c.TableBytes
	for _, level := range c.Levels {
		total += len(level)
	}
	return total
}

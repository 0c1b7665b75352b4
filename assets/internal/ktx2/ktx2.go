// Package ktx2 reads KTX 2.0 files. It undoes their supercompression, and leaves their blocks as they are for package texture to convert.
package ktx2

import (
	"fmt"
	"math"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/uastc"
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/texture"
)

// Read returns the file's contents, which share no memory with it, and counts them against the loader's limit.
func (f *File) Read(l *loader.Loader) (texture.Contents, error) {
	contents := texture.Contents{
		Shape:     f.Shape,
		SRGB:      f.descriptor.transferFunction == transferSRGB,
		NeedsMips: f.header.LevelCount == 0,
	}
	read := f.readBlocks
	if f.header.Supercompression == schemeBasisLZ {
		read = f.readBasisLZ
	}
	if err := read(l, &contents); err != nil {
		return texture.Contents{}, err
	}
	contents.Codec = f.applySwizzle(contents.Codec)
	return contents, nil
}

func (f *File) readBlocks(l *loader.Loader, contents *texture.Contents) error {
	stored, known := storedFormats()[f.header.VkFormat]
	switch {
	case known:
		contents.Codec = stored.Codec
		contents.SRGB = stored.srgb
	case f.header.VkFormat != 0:
		return unsupportedFormat(f.header.VkFormat)
	case f.descriptor.colorModel == modelUASTC:
		contents.Codec = basisCodec(16, uastc.Decode, uastc.TranscodeToBC7)
	default:
		return f.unsupportedModel()
	}
	sizes, err := f.reserveLevels(l, contents.Block)
	if err != nil {
		return err
	}
	contents.Levels, err = f.inflateLevels(sizes)
	return err
}

func basisCodec(blockBytes int, decode, transcode func(dst, block []byte)) texture.Codec {
	return texture.Codec{
		Block:   format.Block{Width: 4, Height: 4, Bytes: blockBytes},
		Decoded: "RGBA8", Decode: decode,
		Compressed: "BC7", Transcode: transcode,
	}
}

func (f *File) unsupportedModel() error {
	return fmt.Errorf("colour model %d with supercompression scheme %d is not supported; encode it as UASTC LDR 4x4, ETC1S or a BC format",
		f.descriptor.colorModel, f.header.Supercompression)
}

// reserveLevels counts the levels' blocks against the limit, and returns the size of each level.
func (f *File) reserveLevels(l *loader.Loader, block format.Block) (sizes []int, err error) {
	for level := range f.levels {
		width, height, pictures := f.Level(level)
		across, down := block.Grid(width, height)
		// The header's numbers can multiply past any integer.
		size := min(float64(across)*float64(down)*float64(pictures)*float64(block.Bytes), math.MaxInt64/2)
		if err := l.Reserve(int64(size), 1); err != nil {
			return nil, err
		}
		sizes = append(sizes, int(size))
	}
	return sizes, nil
}

package images

import (
	"bytes"
	"fmt"
	"image"

	"golang.org/x/image/tiff"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/metadata"
	"github.com/scoria/scoria/assets/internal/quote"
)

// Some of TIFF's tags, each with some of its values.
const (
	compressionTag = 259
	ccittGroup3    = 3
	ccittGroup4    = 4

	photometricTag = 262
	blackIsZero    = 1

	samplesPerPixelTag = 277

	planarTag      = 284
	separatePlanes = 2

	extraSamplesTag     = 338
	unspecifiedSample   = 0
	straightAlphaSample = 2
)

// decodeTIFF gives the decoder random access. Through image.Decode it would buffer up to any offset that the file names.
func decodeTIFF(l *loader.Loader, name string, data []byte) (image.Image, error) {
	if metadata.FindShort(data, planarTag).Value == separatePlanes && metadata.FindShort(data, samplesPerPixelTag).Value > 1 {
		// The decoder would call it too short.
		return nil, fmt.Errorf("%s is a TIFF file with a plane for each channel, which is not supported; save it interleaved", quote.Name(name))
	}
	if extra := metadata.FindShort(data, extraSamplesTag); extra.LowByte > 0 && extra.Value == unspecifiedSample {
		// An image editor saves its first extra channel so, and artists keep alpha there. The decoder would refuse it.
		if err := l.Reserve(int64(len(data)), 1); err != nil {
			return nil, fmt.Errorf("%s: %w", quote.Name(name), err)
		}
		defer l.Release(int64(len(data)))
		data = bytes.Clone(data)
		data[extra.LowByte] = straightAlphaSample
	}
	header, err := tiff.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, decodeError(name, "TIFF", err)
	}
	// One strip can be the whole image, and is inflated to at most 8 bytes a pixel, in a buffer that doubles.
	const stripCost = 16
	if err := reserveImage(l, name, header.Width, header.Height, decodingCost("tiff", header.ColorModel)+stripCost); err != nil {
		return nil, err
	}
	defer l.Release(stripCost * int64(header.Width) * int64(header.Height))
	decoded, err := tiff.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, decodeError(name, "TIFF", err)
	}
	if grey, ok := decoded.(*image.Gray); ok && isInvertedFax(data) {
		for i, value := range grey.Pix {
			grey.Pix[i] = 255 - value
		}
	}
	return decoded, nil
}

// isInvertedFax reports CCITT data in which zero is black. The decoder takes zero for white, as a fax has it.
func isInvertedFax(data []byte) bool {
	compression := metadata.FindShort(data, compressionTag).Value
	return (compression == ccittGroup3 || compression == ccittGroup4) && metadata.FindShort(data, photometricTag).Value == blackIsZero
}

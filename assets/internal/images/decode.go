// Package images decodes image files within a loader's limits, and converts them for use as textures.
package images

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format

	_ "golang.org/x/image/webp" // registers the format

	"github.com/scoria/scoria/assets/internal/bmp"
	"github.com/scoria/scoria/assets/internal/ktx2"
	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/metadata"
	"github.com/scoria/scoria/assets/internal/quote"
	"github.com/scoria/scoria/assets/internal/restart"
	"github.com/scoria/scoria/assets/internal/tga"
	"github.com/scoria/scoria/internal/texture"
)

// DecodeTexture is Decode with the result as 8-bit RGBA with straight alpha.
func DecodeTexture(l *loader.Loader, name string, data []byte) (*image.NRGBA, error) {
	decoded, err := Decode(l, name, data)
	if err != nil {
		return nil, err
	}
	return toNRGBA(l, name, decoded)
}

// toNRGBA converts what Decode has returned. The result may share its pixels.
func toNRGBA(l *loader.Loader, name string, decoded image.Image) (*image.NRGBA, error) {
	if stored, ok := decoded.(*texture.Texture); ok {
		return stored.Picture(0, 0), nil // which Decode has counted
	}
	if img, ok := sameAsNRGBA(decoded); ok {
		return img, nil
	}
	if err := reserveImage(l, name, decoded.Bounds().Dx(), decoded.Bounds().Dy(), 4); err != nil {
		return nil, err
	}
	return convertToNRGBA(decoded), nil
}

// Decode decodes a PNG, JPEG, WebP, BMP, TGA, TIFF, KTX2 or Radiance HDR file. The name is for error messages.
func Decode(l *loader.Loader, name string, data []byte) (image.Image, error) {
	switch {
	case bytes.HasPrefix(data, []byte("#?")):
		return decodeHDR(l, name, data)
	case ktx2.Is(data):
		return decodeKTX2(l, name, data)
	case bmp.Is(data):
		return decodeBMP(l, name, data)
	case metadata.IsTIFF(data):
		return decodeTIFF(l, name, data)
	case tga.Is(data): // no other format's signature is a valid header of TGA
		return decodeTGA(l, name, data)
	}
	return decodeRegistered(l, name, data)
}

// decodeRegistered decodes the formats that package image knows of.
func decodeRegistered(l *loader.Loader, name string, data []byte) (image.Image, error) {
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, fmt.Errorf("%s is not a PNG, JPEG, WebP, BMP, TGA, TIFF, KTX2 or Radiance HDR image", quote.Name(name))
	}
	if err != nil {
		return nil, decodeError(name, format, err)
	}
	if err := reserveImage(l, name, header.Width, header.Height, decodingCost(format, header.ColorModel)); err != nil {
		return nil, err
	}
	if format == "jpeg" && restart.Affects(data) {
		return decodeRestartJPEG(l, name, data, header)
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, decodeError(name, format, err)
	}
	if format == "webp" {
		return correctWebP(img), nil
	}
	return img, nil
}

// decodingCost is the bytes that a decoder may need for a pixel. A header does not tell
// whether a grey PNG has a transparent colour, or a JPEG is progressive, so it assumes both.
func decodingCost(format string, model color.Model) int64 {
	switch {
	case format == "jpeg" && model == color.CMYKModel:
		return 24
	case format == "jpeg":
		return 15
	case format == "webp":
		return 11
	case model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model:
		return 8
	}
	return 4
}

// reserveImage checks an image's size against the limits. Call it before allocating the image.
func reserveImage(l *loader.Loader, name string, width, height int, pixelSize int64) error {
	if err := checkSize(l, name, width, height); err != nil {
		return err
	}
	if err := l.Reserve(int64(height), int64(width)*pixelSize); err != nil {
		return fmt.Errorf("%s is %dx%d: %w", quote.Name(name), width, height, err)
	}
	return nil
}

func checkSize(l *loader.Loader, name string, width, height int) error {
	if limit := l.Limits.ImageSize; min(width, height) < 1 || max(width, height) > limit {
		return fmt.Errorf("%s is %dx%d, and each side must be from 1 to the limit of %d", quote.Name(name), width, height, limit)
	}
	return nil
}

func decodeError(name, format string, err error) error {
	return fmt.Errorf("%s is a damaged or unsupported %s file: %w", quote.Name(name), format, err)
}

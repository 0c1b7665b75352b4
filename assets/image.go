// Package assets reads files into plain Go data. It needs no cgo and never touches a GPU.
//
// [LoadModel] reads glTF and OBJ, [LoadImage] pictures, and [Box] and its like make shapes. All are safe from
// any goroutine, and what they return can be shared so long as nobody changes it. The data is as files have it,
// so unlike elsewhere in the engine a zero field means zero, unless it says otherwise. docs/assets.md is the manual.
package assets

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io/fs"

	_ "golang.org/x/image/bmp"  // registers the format
	_ "golang.org/x/image/webp" // registers the format

	"github.com/scoria/scoria/assets/internal/quote"
)

// LoadImage reads a PNG, JPEG, WebP, BMP or Radiance HDR file, told apart by content.
// The last comes back as an [*HDR].
func LoadImage(fsys fs.FS, name string, limits Limits) (image.Image, error) {
	l := newLoading(fsys, limits)
	data, err := l.read(name)
	if err != nil {
		return nil, fmt.Errorf("image: %w", err)
	}
	return l.decodeImage(name, data)
}

// decodePicture decodes a model's texture.
func (l *loading) decodePicture(name string, data []byte) (*image.NRGBA, error) {
	decoded, err := l.decodeImage(name, data)
	if err != nil {
		return nil, err
	}
	if picture, ok := sameAsNRGBA(decoded); ok {
		return picture, nil
	}
	if err := l.reserveImage(name, decoded.Bounds().Dx(), decoded.Bounds().Dy(), 4); err != nil {
		return nil, err
	}
	return convertToNRGBA(decoded), nil
}

func (l *loading) decodeImage(name string, data []byte) (image.Image, error) {
	if bytes.HasPrefix(data, []byte("#?")) {
		return l.decodeHDR(name, data)
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, fmt.Errorf("%s is not a PNG, JPEG, WebP, BMP or Radiance HDR image", quote.Name(name))
	} else if err != nil {
		return nil, damaged(name, format, err)
	}
	if err := l.reserveImage(name, header.Width, header.Height, decodingCost(format, header.ColorModel)); err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(name, format, err)
	}
	if format == "webp" {
		return correctWebP(picture), nil
	}
	return picture, nil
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

// reserveImage comes before allocating an image.
func (l *loading) reserveImage(name string, width, height int, pixelSize int64) error {
	if most := l.limits.ImageSize; min(width, height) < 1 || max(width, height) > most {
		return fmt.Errorf("%s is %dx%d, and each side must be from 1 to the limit of %d", quote.Name(name), width, height, most)
	}
	if err := l.reserve(int64(height), int64(width)*pixelSize); err != nil {
		return fmt.Errorf("%s is %dx%d: %w", quote.Name(name), width, height, err)
	}
	return nil
}

func damaged(name, format string, err error) error {
	return fmt.Errorf("%s is a damaged or unsupported %s file: %w", quote.Name(name), format, err)
}

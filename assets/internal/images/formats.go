package images

import (
	"fmt"
	"image"
	"image/color"

	"github.com/scoria/scoria/assets/internal/bmp"
	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/quote"
	"github.com/scoria/scoria/assets/internal/restart"
	"github.com/scoria/scoria/assets/internal/tga"
)

func decodeBMP(l *loader.Loader, name string, data []byte) (image.Image, error) {
	file, err := bmp.Open(data)
	if err != nil {
		return nil, decodeError(name, "BMP", err)
	}
	return decodePixels(l, name, "BMP", image.Pt(file.Width, file.Height), file.Pixels)
}

func decodeTGA(l *loader.Loader, name string, data []byte) (image.Image, error) {
	file, err := tga.Open(data)
	if err != nil {
		return nil, decodeError(name, "TGA", err)
	}
	return decodePixels(l, name, "TGA", image.Pt(file.Width, file.Height), file.Pixels)
}

// decodePixels runs a decoder that needs no memory but that of its result.
func decodePixels(l *loader.Loader, name, format string, size image.Point, pixels func() (*image.NRGBA, error)) (image.Image, error) {
	if err := reserveImage(l, name, size.X, size.Y, 4); err != nil {
		return nil, err
	}
	decoded, err := pixels()
	if err != nil {
		return nil, decodeError(name, format, err)
	}
	return decoded, nil
}

func decodeRestartJPEG(l *loader.Loader, name string, data []byte, header image.Config) (image.Image, error) {
	if header.ColorModel != color.YCbCrModel {
		return nil, fmt.Errorf("%s is a progressive, subsampled JPEG with restart markers, which is read only if it is YCbCr; save it as a baseline JPEG", quote.Name(name))
	}
	// Each component may get a copy of nearly all the file, and then another with its headers.
	copies := 6 * int64(len(data))
	if err := l.Reserve(copies, 1); err != nil {
		return nil, fmt.Errorf("%s: %w", quote.Name(name), err)
	}
	defer l.Release(copies)
	decoded, err := restart.Decode(data, image.Pt(header.Width, header.Height))
	if err != nil {
		return nil, decodeError(name, "jpeg", err)
	}
	return decoded, nil
}

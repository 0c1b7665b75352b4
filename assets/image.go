// Package assets reads files into plain Go data. It needs no cgo and never touches a GPU.
package assets

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io/fs"
)

// LoadImage reads a PNG or JPEG file, told apart by content.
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
	picture := image.NewNRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, picture.Rect.Min, draw.Src)
	return picture, nil
}

func (l *loading) decodeImage(name string, data []byte) (image.Image, error) {
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	most := l.limits.ImageSize
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, fmt.Errorf("%s is not a PNG or JPEG image", name)
	case err != nil:
		return nil, damaged(name, format, err)
	case min(header.Width, header.Height) < 1 || max(header.Width, header.Height) > most:
		return nil, fmt.Errorf("%s is %dx%d, and each side must be from 1 to the limit of %d", name, header.Width, header.Height, most)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(name, format, err)
	}
	return picture, nil
}

func damaged(name, format string, err error) error {
	return fmt.Errorf("%s is a damaged or unsupported %s file: %w", name, format, err)
}

// Package assets reads files into plain Go data. It needs no cgo and never touches a GPU.
package assets

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io/fs"
)

// Limits bounds what a file may ask for. Sizes are checked before anything is allocated for them.
type Limits struct {
	// ImageSize bounds each side of an image, in pixels. It defaults to 16384.
	ImageSize int
}

// LoadImage reads a PNG or JPEG file, told apart by content.
func LoadImage(fsys fs.FS, name string, limits Limits) (image.Image, error) {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, fmt.Errorf("image: %w", err)
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	most := cmp.Or(limits.ImageSize, 16384)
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

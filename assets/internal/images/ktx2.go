package images

import (
	"errors"
	"fmt"
	"image"

	"github.com/scoria/scoria/assets/internal/ktx2"
	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/quote"
	"github.com/scoria/scoria/internal/texture"
)

// DecodeMap is DecodeTexture, except that a KTX2 file stays compressed, as a *texture.Texture.
// The map's use says whether that is sRGB, whatever the file says.
func DecodeMap(l *loader.Loader, name string, data []byte) (image.Image, error) {
	if !ktx2.Is(data) {
		return DecodeTexture(l, name, data)
	}
	contents, err := readKTX2(l, name, data)
	if err != nil {
		return nil, err
	}
	if contents.Layers > 1 || contents.Depth > 0 {
		return nil, fmt.Errorf("%s is an array, a cube map or 3D, and a material needs a 2D texture", quote.Name(name))
	}
	contents.SRGB = true // which a map of data overrides
	return texture.New(contents), nil
}

func decodeKTX2(l *loader.Loader, name string, data []byte) (image.Image, error) {
	contents, err := readKTX2(l, name, data)
	if err != nil {
		return nil, err
	}
	// As an image.Image, it decodes its first picture.
	if err := reserveImage(l, name, contents.Width, contents.Height, 4); err != nil {
		return nil, err
	}
	return texture.New(contents), nil
}

func readKTX2(l *loader.Loader, name string, data []byte) (texture.Contents, error) {
	file, err := ktx2.Open(data)
	if err != nil {
		return texture.Contents{}, decodeError(name, "KTX2", err)
	}
	if err := checkSize(l, name, file.Width, file.Height); err != nil {
		return texture.Contents{}, err
	}
	contents, err := file.Read(l)
	switch {
	case errors.Is(err, loader.ErrLimit):
		err = fmt.Errorf("%s is %dx%d: %w", quote.Name(name), file.Width, file.Height, err)
	case err != nil:
		err = decodeError(name, "KTX2", err)
	}
	return contents, err
}

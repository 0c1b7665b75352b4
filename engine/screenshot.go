package engine

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/atomicfile"
)

// Picture reads back the last submitted frame. It waits for the device.
func (a *App) Picture() (*image.NRGBA, error) {
	if a.screen.Image() == (gpu.Image{}) {
		return nil, errors.New("no frame has been drawn")
	}
	picture, err := gpu.ReadImage(a.Device, a.screen.Image())
	if err != nil || a.config.KeepAlpha {
		return picture, err
	}
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 0xff
	}
	return picture, nil
}

// Screenshot saves the Picture with [SavePNG].
func (a *App) Screenshot(path string) error {
	picture, err := a.Picture()
	if err != nil {
		return fmt.Errorf("%s was not written: %w", path, err)
	}
	return SavePNG(path, picture)
}

// SavePNG writes a picture to a file. If that fails, an earlier file of that name is left as it was.
func SavePNG(path string, picture image.Image) error {
	if picture == nil {
		return fmt.Errorf("%s was not written: the picture is nil", path)
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return fmt.Errorf("%s was not written: %w", path, err)
	}
	return atomicfile.Write(path, encoded.Bytes())
}

package assets

import (
	"fmt"
	"image"
	"io/fs"

	"github.com/scoria/scoria/assets/internal/images"
	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/obj"
)

// OBJLoad reads a file as OBJ, whatever it looks like.
func OBJLoad(fsys fs.FS, name string, limits Limits) (*Model, error) {
	l := loader.New(fsys, limits)
	data, err := l.Read(name)
	if err != nil {
		return nil, err
	}
	data, err = l.Text(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	loaded, err := obj.Load(l, name, data)
	if err == nil {
		loaded.Warnings = l.Warnings()
	}
	return loaded, err
}

// ImageAsTexture decodes a file as a model's texture.
func ImageAsTexture(data string) (*image.NRGBA, error) {
	return images.DecodeTexture(loader.New(nil, Limits{}), "texture", []byte(data))
}

package assets

import (
	"image"
	"io/fs"
)

// OBJLoad reads a file as OBJ, whatever it looks like.
func OBJLoad(fsys fs.FS, name string, limits Limits) (*Model, error) {
	l := newLoading(fsys, limits)
	data, err := l.read(name)
	if err != nil {
		return nil, err
	}
	model, err := l.loadOBJ(name, data)
	if err == nil {
		model.Warnings = l.warnings
	}
	return model, err
}

// ImageAsTexture decodes a file as a model's texture.
func ImageAsTexture(data string) (*image.NRGBA, error) {
	return newLoading(nil, Limits{}).decodePicture("texture", []byte(data))
}

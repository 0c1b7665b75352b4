// Package assets reads files into plain Go data. It needs no cgo and never touches a GPU.
//
// [LoadModel] reads glTF and OBJ, [LoadImage] reads images, and [Box] and similar functions generate shapes. All are
// safe from any goroutine, and what they return can be shared so long as nobody changes it. The data is as files have it,
// so unlike elsewhere in the engine a zero field means zero, unless it says otherwise. docs/assets.md is the manual.
package assets

import (
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	"github.com/scoria/scoria/assets/internal/gltf"
	"github.com/scoria/scoria/assets/internal/images"
	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/obj"
	"github.com/scoria/scoria/assets/internal/quote"
	"github.com/scoria/scoria/assets/internal/tangent"
	"github.com/scoria/scoria/internal/texture"
)

// Limits bounds the memory (Bytes) and the size of images (ImageSize) that a file may ask for. The zero value has defaults.
type Limits = loader.Limits

// A Reporter is told how far the loading of a model has come, if it is in Limits.Progress. An *engine.Loader is one.
// It is called from one goroutine at a time, with a fraction that rises from 0 to 1.
type Reporter = loader.Reporter

// DefaultBytes is what a Limits.Bytes of zero stands for: 4 GiB.
const DefaultBytes = loader.DefaultBytes

// An HDR is a high dynamic range image: Width, Height, and linear colours in Pix. As an [image.Image] it is clamped to sRGB.
type HDR = images.HDR

// A Texture is the contents of a KTX2 file, still compressed: its mip levels, and its layers, faces or slices.
// compute.NewTexture uploads all of it. As an [image.Image] it is its first picture, and its method Picture decodes any other.
type Texture = texture.Texture

// LoadModel reads a glTF, GLB or OBJ file, and the files that it refers to. The format is detected from the content.
// It reads nothing outside fsys. Its parts may share slices, so copy one before changing it.
func LoadModel(fsys fs.FS, name string, limits Limits) (*Model, error) {
	l := loader.New(fsys, limits)
	l.BeginStage("Reading "+quote.Name(path.Base(name)), 1, 0.05)
	data, err := l.Read(name)
	if err != nil {
		return nil, fmt.Errorf("model: %w", err)
	}
	if !gltf.IsBinary(data) {
		data, err = l.Text(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", quote.Name(name), err)
		}
	}
	var loaded *Model
	switch extension := strings.ToLower(path.Ext(name)); {
	case gltf.Is(data):
		loaded, err = gltf.Load(l, name, data)
	case extension == ".obj" || obj.Is(data):
		loaded, err = obj.Load(l, name, data)
	case extension == ".gltf" || extension == ".glb":
		loaded, err = gltf.Load(l, name, data) // for its account of what is wrong
	default:
		err = fmt.Errorf("%s is not a glTF, GLB or OBJ model; export it as one of those", quote.Name(name))
	}
	if err != nil {
		return nil, err
	}
	if err := tangent.Generate(l, loaded); err != nil {
		return nil, fmt.Errorf("%s: its tangents: %w", quote.Name(name), err)
	}
	l.BeginStage("Decoded", 1, 1)
	l.Advance(1)
	loaded.Warnings = l.Warnings()
	loaded.ByteLimit = limits.Bytes
	return loaded, nil
}

// LoadImage reads a PNG, JPEG, WebP, BMP, TGA, TIFF, KTX2 or Radiance HDR file. The format is detected from the content.
// A photograph is turned as its EXIF orientation says. A Radiance file comes back as an [*HDR], and a KTX2 file as a [*Texture].
func LoadImage(fsys fs.FS, name string, limits Limits) (image.Image, error) {
	return loadImage(fsys, name, limits, images.DecodeUpright)
}

// LoadSRGBImage is [LoadImage] for a picture of colours, such as a sprite or a photograph. If an ICC profile, or PNG's
// gAMA and cHRM, give it another colour space, it comes back converted to sRGB, as an *image.NRGBA. That would spoil normals, heights or other data.
func LoadSRGBImage(fsys fs.FS, name string, limits Limits) (image.Image, error) {
	return loadImage(fsys, name, limits, images.DecodeSRGB)
}

func loadImage(fsys fs.FS, name string, limits Limits, decode func(*loader.Loader, string, []byte) (image.Image, error)) (image.Image, error) {
	l := loader.New(fsys, limits)
	data, err := l.Read(name)
	if err != nil {
		return nil, fmt.Errorf("image: %w", err)
	}
	return decode(l, name, data)
}

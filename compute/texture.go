package compute

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"log/slog"

	"golang.org/x/image/draw"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/termtext"
)

// TextureConfig configures a texture. The zero value suits colour.
type TextureConfig struct {
	// Name shows in errors and debuggers. LoadTexture defaults it to the file's.
	Name string
	// Data marks normals, roughness and the like: the texture is RGBA8, not SRGB8, and alpha is just a channel.
	Data bool
	// IgnoreAlpha keeps alpha from weighting the colour of the mips, for a picture that is drawn opaque.
	IgnoreAlpha bool
	Sampler     gpu.Sampler
}

// LoadTexture is [NewTexture] for any file that [assets.LoadImage] reads. It reloads when the file
// is saved, by the same rules as shaders, and keeps the size and format that it started with.
// Unless it is Data, its colours are converted from the file's colour space, as by [assets.LoadSRGBImage].
func LoadTexture(d *gpu.Device, fsys fs.FS, name string, config TextureConfig) (gpu.Image, error) {
	config.Name = cmp.Or(config.Name, name)
	load := assets.LoadSRGBImage
	if config.Data {
		load = assets.LoadImage
	}
	// Only the first call sets these.
	var texture gpu.Image
	var wasStored bool
	stop, err := assets.WatchFiles(fsys, name, func(files fs.FS) error {
		picture, err := load(files, name, assets.Limits{ImageSize: d.Info().Limits.ImageSize})
		if err != nil {
			return err
		}
		stored, isStored := picture.(*assets.Texture)
		switch {
		case texture.Mips() == 0:
			wasStored = isStored
			texture, err = NewTexture(d, picture, config)
			return err
		case isStored:
			return config.reloadStored(d, texture, stored)
		case wasStored:
			return config.needsRestart()
		}
		return config.reload(d, texture, picture)
	})
	if err == nil {
		resource.SubresourceOf(texture).AfterDestroy(func() { go stop() }) // not at once: a reload may be what destroys it
	}
	return texture, err
}

// NewTexture makes a texture of a picture, with all of its mips.
//
// An [*assets.Texture] keeps the levels, layers and faces of its KTX2 file, and is sRGB only if the file is.
// Compressed data takes a BC format, or is decoded if the device has none.
func NewTexture(d *gpu.Device, picture image.Image, config TextureConfig) (gpu.Image, error) {
	if stored, ok := picture.(*assets.Texture); ok {
		return config.newStoredTexture(d, stored)
	}
	format := gpu.SRGB8
	if config.Data {
		format = gpu.RGBA8
	}
	texture, err := gpu.NewImageFrom(d, picture, gpu.ImageConfig{Name: config.Name, Format: format, Mips: gpu.AllMips, Sampler: config.Sampler})
	if err != nil {
		return gpu.Image{}, err
	}
	if err := config.submitMips(uploadCommands(d, texture), texture); err != nil {
		return gpu.Image{}, errors.Join(err, texture.Close())
	}
	return texture, nil
}

// uploadCommands returns a list for filling a texture, which frames do not wait for if the texture is large.
func uploadCommands(d *gpu.Device, texture gpu.Image) *gpu.Commands {
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	unwrap.Commands(c).MarkAsUpload(resource.SubresourceOf(texture).ByteSize())
	return c
}

func (config *TextureConfig) submitMips(c *gpu.Commands, texture gpu.Image) error {
	reduction := Average
	if config.Data || config.IgnoreAlpha {
		reduction = AverageChannels
	}
	GenerateMips(c, texture, reduction)
	return c.Submit()
}

func (config *TextureConfig) reload(d *gpu.Device, texture gpu.Image, picture image.Image) error {
	if width, height := texture.Size(); picture.Bounds().Size() != image.Pt(width, height) {
		slog.Warn(termtext.Line(fmt.Sprintf("%s has changed size, and is scaled to %dx%d until a restart", config.Name, width, height)))
		scaled := image.NewNRGBA(image.Rect(0, 0, width, height))
		draw.BiLinear.Scale(scaled, scaled.Rect, picture, picture.Bounds(), draw.Src, nil)
		picture = scaled
	}
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	gpu.WriteImage(c, texture, picture)
	return config.submitMips(c, texture)
}

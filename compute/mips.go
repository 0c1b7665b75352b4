package compute

import (
	"errors"
	"image"
	"io/fs"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute/internal/mips"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
)

// Reduction is the way that texels combine into a mip level.
type Reduction int

const (
	// Average weights colour by alpha, so that transparent texels do not bleed into a cut-out.
	Average Reduction = mips.Average
	// AverageChannels treats each channel alone: for premultiplied colour, or alpha that holds other data.
	AverageChannels Reduction = mips.AverageChannels
	// Min takes each channel's least value among all texels that the smaller one touches.
	Min Reduction = mips.Min
	// Max takes the greatest.
	Max Reduction = mips.Max
)

// GenerateMips records filling an image's levels from its first, in every layer. It works in
// linear colour, weights by area at odd sizes, and does not round between levels. The image is
// 2D, an array or a cube, of SRGB8, RGBA8, RGBA16F, RGBA32F or R32F.
//
// The first use of each format and kind of size builds a kernel, so make it while loading.
func GenerateMips(c *gpu.Commands, m gpu.Image, reduction Reduction) {
	mips.Generate((*command.List)(c), resource.PartOf(m), int(reduction))
}

// TextureConfig configures a texture. The zero value suits colour.
type TextureConfig struct {
	// Name shows in errors and debuggers. LoadTexture defaults it to the file's.
	Name string
	// Data marks normals, roughness and the like: the texture is RGBA8, not SRGB8, and alpha is just a channel.
	Data    bool
	Sampler gpu.Sampler
}

// LoadTexture reads a PNG or JPEG file into a texture with all of its mips.
func LoadTexture(d *gpu.Device, fsys fs.FS, name string, config TextureConfig) (gpu.Image, error) {
	picture, err := assets.LoadImage(fsys, name, assets.Limits{ImageSize: d.Info().Limits.ImageSize})
	if err != nil {
		return gpu.Image{}, err
	}
	if config.Name == "" {
		config.Name = name
	}
	return NewTexture(d, picture, config)
}

// NewTexture makes a texture of a picture, with all of its mips.
func NewTexture(d *gpu.Device, picture image.Image, config TextureConfig) (gpu.Image, error) {
	format, reduction := gpu.SRGB8, Average
	if config.Data {
		format, reduction = gpu.RGBA8, AverageChannels
	}
	texture, err := gpu.NewImageFrom(d, picture, gpu.ImageConfig{Name: config.Name, Format: format, Mips: gpu.AllMips, Sampler: config.Sampler})
	if err != nil {
		return gpu.Image{}, err
	}
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	GenerateMips(c, texture, reduction)
	if err := c.Submit(); err != nil {
		return gpu.Image{}, errors.Join(err, texture.Close())
	}
	return texture, nil
}

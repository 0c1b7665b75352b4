package compute

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute/internal/mips"
	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/texture"
)

// newStoredTexture makes an image with the levels and layers that a KTX2 file stores.
func (config *TextureConfig) newStoredTexture(d *gpu.Device, stored *assets.Texture) (gpu.Image, error) {
	if stored == nil || stored.Mips() == 0 {
		return gpu.Image{}, errors.New("the assets.Texture is nil or a zero value; read one with assets.LoadImage")
	}
	// gpu.NewImage would first upload a whole compressed image of zeros.
	made, err := unwrap.Device(d).Store().NewImage(cmp.Or(config.Name, "a KTX2 texture"), config.storedSpec(d, stored))
	if err != nil {
		return gpu.Image{}, err
	}
	if err := device.AddToScope(unwrap.Device(d), &made.Object); err != nil {
		return gpu.Image{}, err
	}
	m := resource.ImageHandle(made.All()).WithSampler(config.Sampler)
	if err := config.uploadStored(d, m, stored); err != nil {
		return gpu.Image{}, errors.Join(err, m.Close())
	}
	return m, nil
}

func (config *TextureConfig) storedSpec(d *gpu.Device, stored *assets.Texture) resource.ImageSpec {
	contents := texture.ContentsOf(stored)
	spec := resource.ImageSpec{
		Format:     gpu.Format(contents.Format(d.HasBCFormats(), config.Data)),
		Width:      contents.Width,
		Height:     contents.Height,
		Depth:      max(contents.Depth, 1),
		Volume:     contents.Depth > 0,
		LayerCount: contents.Layers,
		Cube:       contents.Cube,
		MipCount:   stored.Mips(),
		Samples:    1,
	}
	if contents.NeedsMips && !spec.Volume && mips.Supports(spec.Format) {
		spec.MipCount = resource.FullMips(spec.Width, spec.Height, 1)
	}
	return spec
}

func (config *TextureConfig) uploadStored(d *gpu.Device, m gpu.Image, stored *assets.Texture) error {
	c := uploadCommands(d, m)
	for level := range stored.Mips() {
		gpu.WritePixels(c, m.Mip(level), texture.ContentsOf(stored).DeviceLevel(level, d.HasBCFormats()))
	}
	if m.Mips() > stored.Mips() {
		return config.submitMips(c, m)
	}
	return c.Submit()
}

// reloadStored refuses a file that no longer fits its image, since blocks cannot be scaled as a picture can.
func (config *TextureConfig) reloadStored(d *gpu.Device, m gpu.Image, stored *assets.Texture) error {
	if config.storedSpec(d, stored) != resource.SubresourceOf(m).ImageSpec {
		return config.needsRestart()
	}
	return config.uploadStored(d, m, stored)
}

func (config *TextureConfig) needsRestart() error {
	return fmt.Errorf("%s has changed its size, format, levels or layers; restart to see it", config.Name)
}

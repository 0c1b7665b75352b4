package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/resource"
)

// AllMips is the ImageConfig.Mips that asks for every level down to one pixel.
const AllMips = -1

// ImageConfig describes an image.
type ImageConfig struct {
	// Name shows in errors and debuggers.
	Name          string
	Width, Height int
	// Depth, if not zero, makes a 3D image.
	Depth int
	// Layers makes an array. It defaults to 1, or to 6 for a Cube; a multiple of 6 makes a cube array.
	Layers int
	Cube   bool
	// Format defaults to SRGB8.
	Format Format
	// Mips is the number of levels, or AllMips. It defaults to 1.
	Mips int
	// Samples above 1 make a target for MSAA. Every device has 4.
	Samples int
	// Sampler is how shaders read the image, unless WithSampler says otherwise.
	Sampler Sampler
}

func (config *ImageConfig) spec() resource.ImageSpec {
	spec := resource.ImageSpec{
		Format:     config.Format,
		Width:      config.Width,
		Height:     config.Height,
		Depth:      cmp.Or(config.Depth, 1),
		Volume:     config.Depth != 0,
		LayerCount: cmp.Or(config.Layers, 1),
		Cube:       config.Cube,
		MipCount:   cmp.Or(config.Mips, 1),
		Samples:    cmp.Or(config.Samples, 1),
	}
	if config.Cube && config.Layers == 0 {
		spec.LayerCount = 6
	}
	if config.Mips == AllMips {
		spec.MipCount = resource.FullMips(spec.Width, spec.Height, spec.Depth)
	}
	return spec
}

// NewImage makes an image whose pixels are all zero.
func NewImage(d *Device, config ImageConfig) (Image, error) {
	return newImage(d, config, config.spec(), clearToZero)
}

func clearToZero(c *Commands, m Image) {
	if !format.Of(m.Format()).IsCompressed() {
		ClearImage(c, m, mgl32.Vec4{})
		return
	}
	// Vulkan cannot clear a compressed image.
	zeros := make([]byte, resource.SubresourceOf(m).ByteSize())
	for level := range m.Mips() {
		part := resource.SubresourceOf(m.Mip(level))
		c.list().WriteImage(part, zeros[:part.ByteSize()])
	}
}

func newImage(d *Device, config ImageConfig, spec resource.ImageSpec, fill func(*Commands, Image)) (Image, error) {
	name := cmp.Or(config.Name, fmt.Sprintf("%v %dx%d", spec.Format, spec.Width, spec.Height))
	m, err := d.store().NewImage(name, spec)
	if err != nil {
		return Image{}, err
	}
	if err := device.AddToScope(d.inner(), &m.Object); err != nil {
		return Image{}, err
	}
	return initialize(d, resource.ImageHandle(m.All()).WithSampler(config.Sampler), fill)
}

// NewImageFrom makes an SRGB8 or RGBA8 image of src's size and pixels; levels after the first are zero.
// To have them filled in, use compute.NewTexture.
func NewImageFrom(d *Device, src image.Image, config ImageConfig) (Image, error) {
	if src == nil {
		return Image{}, errors.New("the picture for a new image is nil")
	}
	config.Width, config.Height = src.Bounds().Dx(), src.Bounds().Dy()
	return newImage(d, config, config.spec(), func(c *Commands, m Image) {
		if part := resource.SubresourceOf(m); checkPicture(part) == nil {
			c.list().MarkAsUpload(part.ByteSize())
		}
		for level := 1; level < m.Mips(); level++ {
			clearToZero(c, m.Mip(level))
		}
		WriteImage(c, m, src)
	})
}

// WriteImage records copying a picture to the first level of an SRGB8 or RGBA8 image, or one
// layer of it, of the same size. Alpha ends up straight, not premultiplied.
func WriteImage(c *Commands, dst Image, src image.Image) {
	if src == nil {
		c.Fail("write", errors.New("the picture is nil"))
		return
	}
	part := resource.SubresourceOf(dst)
	err := checkPicture(part)
	if w, h := dst.Size(); err == nil && src.Bounds().Size() != image.Pt(w, h) {
		err = fmt.Errorf("%s is %dx%d, but the picture is %dx%d", part.Name, w, h, src.Bounds().Dx(), src.Bounds().Dy())
	}
	if err != nil {
		c.Fail("write", err)
		return
	}
	c.list().WriteImage(part, straightAlphaPixels(src))
}

// checkPicture returns an error unless p can be copied to or from an image.Image.
func checkPicture(p resource.Subresource) error {
	if p.Image != nil && (p.Format != SRGB8 && p.Format != RGBA8 || p.Layers > 1 || p.Volume) {
		return fmt.Errorf("%s is not one layer of SRGB8 or RGBA8, so use a slice of pixels rather than an image.Image", p.Name)
	}
	return command.CheckImage(p)
}

// straightAlphaPixels returns tightly packed RGBA bytes that are not premultiplied.
func straightAlphaPixels(src image.Image) []byte {
	bounds := src.Bounds()
	if m, ok := src.(*image.NRGBA); ok && m.Stride == 4*bounds.Dx() {
		return m.Pix[:m.Stride*bounds.Dy()]
	}
	if m, ok := src.(interface{ Opaque() bool }); ok && m.Opaque() {
		opaque := image.NewRGBA(bounds) // which package draw has fast paths for
		draw.Draw(opaque, bounds, src, bounds.Min, draw.Src)
		return opaque.Pix
	}
	straight := image.NewNRGBA(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			pixel := src.At(x, y)
			if deep, ok := pixel.(color.NRGBA64); ok { // Set would premultiply it first, and lose the colour where alpha is low
				pixel = color.NRGBA{R: uint8(deep.R >> 8), G: uint8(deep.G >> 8), B: uint8(deep.B >> 8), A: uint8(deep.A >> 8)}
			}
			straight.Set(x, y, pixel)
		}
	}
	return straight.Pix
}

// WritePixels records copying pixels, in the image's format, to its first level: row by row
// from the top, then by slice or layer. T is a pixel or a channel; a half float is a uint16.
// A BC format takes whole blocks, in the same order.
func WritePixels[T any](c *Commands, dst Image, pixels []T) {
	c.Fail("write", checkElement[T]())
	c.list().WriteImage(resource.SubresourceOf(dst), bytesOf(pixels))
}

// CopyImage records copying between the first levels of two images of one size and format.
func CopyImage(c *Commands, dst, src Image) {
	c.list().CopyImage(resource.SubresourceOf(dst), resource.SubresourceOf(src))
}

// ClearImage records filling all of dst's levels and layers with a linear colour. A depth image takes the red,
// and its stencil, if it has one, takes the green as a whole number from 0 to 255. A BC format cannot be cleared.
func ClearImage(c *Commands, dst Image, color mgl32.Vec4) {
	c.list().ClearImage(resource.SubresourceOf(dst), color)
}

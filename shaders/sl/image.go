package sl

import (
	"fmt"

	"github.com/scoria/scoria/internal/handle"
)

// An Image is a texture, storage image or render target; its use decides which. It is
// a small value that refers to some levels and layers of the pixels, on a device or in
// the host's memory, so copies share them. The zero value refers to nothing.
type Image handle.Image[Format, Sampler]

type imageView = handle.ImageView[Format, Sampler]

func (m Image) view() imageView { return handle.Image[Format, Sampler](m).View() }

// Size returns the width and height of the first level, in pixels.
func (m Image) Size() (width, height int) {
	view := m.view()
	return mipSide(view.Width, view.FirstMip), mipSide(view.Height, view.FirstMip)
}

// Depth returns the number of slices of a 3D image's first level, and 1 for other images.
func (m Image) Depth() int { return mipSide(m.view().Depth, m.view().FirstMip) }

// mipSide returns the length of a side at a mip level. That is at least 1, except for a zero handle.
func mipSide(side, level int32) int { return int(max(side>>level, min(side, 1))) }

// Format returns the format of the pixels.
func (m Image) Format() Format { return m.view().Format }

// Mips returns the number of mip levels.
func (m Image) Mips() int { return int(m.view().Mips) }

// Layers returns the number of array layers. Each face of a cube is one.
func (m Image) Layers() int { return int(m.view().Layers) }

// Mip returns one level alone. It panics if the level is out of range.
func (m Image) Mip(level int) Image {
	view := m.view()
	checkIndex("mip level", level, view.Mips)
	view.FirstMip += int32(level)
	view.Mips = 1
	return Image(handle.NewImage(view))
}

// Layer returns one layer alone. It panics if the layer is out of range.
// A cube's faces come in the order +X, -X, +Y, -Y, +Z, -Z.
func (m Image) Layer(layer int) Image {
	view := m.view()
	checkIndex("layer", layer, view.Layers)
	view.FirstLayer += int32(layer)
	view.Layers = 1
	return Image(handle.NewImage(view))
}

func checkIndex(what string, i int, count int32) {
	if i < 0 || i >= int(count) {
		panic(fmt.Sprintf("sl: %s %d out of range for an image with %d", what, i, count))
	}
}

// Sampler returns the way in which the image is sampled. Only the host can call it.
func (m Image) Sampler() Sampler { return m.view().Sampler }

// WithSampler returns the same pixels, sampled through s.
func (m Image) WithSampler(s Sampler) Image {
	view := m.view()
	view.Sampler = s
	return Image(handle.NewImage(view))
}

// Close frees the whole image once no recorded or running work uses it. It is safe
// from any goroutine, twice, or never.
func (m Image) Close() error { return closeMemory(m.view().Memory) }

// Format is the layout of a pixel.
type Format uint8

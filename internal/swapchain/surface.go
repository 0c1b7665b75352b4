package swapchain

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// A surfaceFormat holds sRGB-encoded colour. A blit encodes into an sRGB one; into the
// others, the frame's bytes are blitted as they are.
type surfaceFormat struct {
	format vk.Format
	srgb   bool
}

// surfaceFormats is in order of preference: passing bytes through is the cheapest, and exact.
var surfaceFormats = []surfaceFormat{
	{format: vk.FormatR8g8b8a8Unorm},
	{format: vk.FormatB8g8r8a8Unorm},
	{format: vk.FormatR8g8b8a8Srgb, srgb: true},
	{format: vk.FormatB8g8r8a8Srgb, srgb: true},
	{format: vk.FormatA2b10g10r10UnormPack32},
	{format: vk.FormatA2r10g10b10UnormPack32},
}

func chooseFormat(store *resource.Store) (surfaceFormat, error) {
	offered, err := vk.Enumerate("listing the window's formats", func(n *uint32, p *vk.SurfaceFormat) vk.Result {
		return store.VK.GetPhysicalDeviceSurfaceFormats(store.Physical, store.Surface, n, p)
	})
	for _, f := range surfaceFormats {
		if f.srgb && store.SRGBAsUnorm { // the blit would encode the frame a second time
			continue
		}
		if slices.Contains(offered, vk.SurfaceFormat{Format: f.format, ColorSpace: vk.ColorSpaceSrgbNonlinear}) && isBlitDestination(store, f.format) {
			return f, err
		}
	}
	return surfaceFormat{}, cmp.Or(err, errors.New("the window offers no 8- or 10-bit sRGB format that can be copied to"))
}

func isBlitDestination(store *resource.Store, format vk.Format) bool {
	var properties vk.FormatProperties
	store.VK.GetPhysicalDeviceFormatProperties(store.Physical, format, &properties)
	return properties.OptimalTilingFeatures&vk.FormatFeatureBlitDstBit != 0
}

func choosePresentMode(store *resource.Store, vsync bool) (vk.PresentMode, error) {
	offered, err := vk.Enumerate("listing the window's present modes", func(n *uint32, p *vk.PresentMode) vk.Result {
		return store.VK.GetPhysicalDeviceSurfacePresentModes(store.Physical, store.Surface, n, p)
	})
	for _, mode := range []vk.PresentMode{vk.PresentModeImmediate, vk.PresentModeMailbox} {
		if !vsync && slices.Contains(offered, mode) {
			return mode, err
		}
	}
	return vk.PresentModeFifo, err
}

// chooseExtent takes the surface's size or, where it has none (Wayland), the window's.
func chooseExtent(c *vk.SurfaceCapabilities, width, height int) vk.Extent2D {
	if c.CurrentExtent.Width != math.MaxUint32 {
		return c.CurrentExtent
	}
	return vk.Extent2D{
		Width:  min(max(uint32(width), c.MinImageExtent.Width), c.MaxImageExtent.Width),
		Height: min(max(uint32(height), c.MinImageExtent.Height), c.MaxImageExtent.Height),
	}
}

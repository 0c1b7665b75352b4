package resource

import (
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

// VulkanFormat converts a valid format.
func (s *Store) VulkanFormat(f sl.Format) vk.Format { return s.formats[f].vulkan }

// A deviceFormat is what stands for a format on one device.
type deviceFormat struct {
	vulkan   vk.Format
	features vk.FormatFeatureFlags
}

func (s *Store) chooseFormats() {
	for _, f := range format.Table {
		s.formats = append(s.formats, s.describeFormat(vk.Format(f.Vulkan)))
	}
	// Vulkan promises only one of its two formats of depth with stencil.
	const needed = vk.FormatFeatureDepthStencilAttachmentBit | vk.FormatFeatureSampledImageBit
	if s.formats[sl.DepthStencil].features&needed != needed {
		s.formats[sl.DepthStencil] = s.describeFormat(vk.FormatD24UnormS8Uint)
	}
}

func (s *Store) describeFormat(f vk.Format) deviceFormat {
	var properties vk.FormatProperties
	s.VK.GetPhysicalDeviceFormatProperties(s.Physical, f, &properties)
	return deviceFormat{vulkan: f, features: properties.OptimalTilingFeatures}
}

// storageFormat is the format that shaders store through; few devices store to sRGB.
func storageFormat(f sl.Format) sl.Format {
	if f == sl.SRGB8 {
		return sl.RGBA8
	}
	return f
}

// refusesSRGBStorage is true of MoltenVK on Intel's and AMD's GPUs, which overlooks the extended usage flag.
func (s *Store) refusesSRGBStorage() bool {
	const flags = vk.ImageCreateMutableFormatBit | vk.ImageCreateExtendedUsageBit
	var limits vk.ImageFormatProperties
	r := s.VK.GetPhysicalDeviceImageFormatProperties(
		s.Physical, s.VulkanFormat(sl.SRGB8), vk.ImageType2d, vk.ImageTilingOptimal, vk.ImageUsageStorageBit, flags, &limits)
	return r == vk.ErrorFormatNotSupported
}

// HasBCFormats reports whether images can have the block-compressed formats.
func (s *Store) HasBCFormats() bool { return s.Features.TextureCompressionBC == vk.True }

// Supports reports whether the device has a feature for a format.
func (s *Store) Supports(f sl.Format, feature vk.FormatFeatureFlags) bool {
	return s.formats[f].features&feature != 0
}

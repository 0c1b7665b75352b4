package resource

import (
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

// VulkanFormat converts a valid format.
func VulkanFormat(f sl.Format) vk.Format { return vk.Format(format.Of(f).Vulkan) }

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
		s.Physical, VulkanFormat(sl.SRGB8), vk.ImageType2d, vk.ImageTilingOptimal, vk.ImageUsageStorageBit, flags, &limits)
	return r == vk.ErrorFormatNotSupported
}

// Supports reports whether the device has a feature for a format.
func (s *Store) Supports(f sl.Format, feature vk.FormatFeatureFlags) bool {
	return s.formatFeatures[f]&feature != 0
}

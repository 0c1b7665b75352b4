package resource

import (
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

// A Format is what the engine knows of an sl.Format.
type Format struct {
	Vulkan vk.Format
	// Bytes is the size of a pixel.
	Bytes int
	// GLSL is the qualifier of a storage image.
	GLSL string
}

var formats = [...]Format{
	sl.SRGB8:    {vk.FormatR8g8b8a8Srgb, 4, "rgba8"},
	sl.RGBA8:    {vk.FormatR8g8b8a8Unorm, 4, "rgba8"},
	sl.RG8:      {vk.FormatR8g8Unorm, 2, "rg8"},
	sl.R8:       {vk.FormatR8Unorm, 1, "r8"},
	sl.RGBA16F:  {vk.FormatR16g16b16a16Sfloat, 8, "rgba16f"},
	sl.RG16F:    {vk.FormatR16g16Sfloat, 4, "rg16f"},
	sl.R16F:     {vk.FormatR16Sfloat, 2, "r16f"},
	sl.RGBA32F:  {vk.FormatR32g32b32a32Sfloat, 16, "rgba32f"},
	sl.RG32F:    {vk.FormatR32g32Sfloat, 8, "rg32f"},
	sl.R32F:     {vk.FormatR32Sfloat, 4, "r32f"},
	sl.R32U:     {vk.FormatR32Uint, 4, "r32ui"},
	sl.Depth32F: {vk.FormatD32Sfloat, 4, ""},
}

// FormatOf describes a valid format.
func FormatOf(f sl.Format) Format { return formats[f] }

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
		s.Physical, formats[sl.SRGB8].Vulkan, vk.ImageType2d, vk.ImageTilingOptimal, vk.ImageUsageStorageBit, flags, &limits)
	return r == vk.ErrorFormatNotSupported
}

// Supports reports whether the device has a feature for a format.
func (s *Store) Supports(f sl.Format, feature vk.FormatFeatureFlags) bool {
	return s.formats[f]&feature != 0
}

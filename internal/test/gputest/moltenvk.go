package gputest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unsafe"

	"github.com/scoria/scoria/internal/atomicfile"
	"github.com/scoria/scoria/internal/vk"
)

// applyMoltenVKSetting heeds SCORIA_MOLTENVK=folder, which makes every device answer as MoltenVK's would, and keeps its shaders in the folder.
func applyMoltenVKSetting(table *vk.Table) {
	if folder := os.Getenv("SCORIA_MOLTENVK"); folder != "" {
		pretendMoltenVK(table, folder)
	}
}

// PretendMoltenVK has the devices that the test opens from now on answer as MoltenVK does on a Mac with an Intel GPU.
// It returns a folder that receives a .spv file for each shader module.
func PretendMoltenVK(t testing.TB) (folder string) {
	folder = t.TempDir()
	pretendMoltenVK(Vulkan(t), folder)
	return folder
}

const (
	portabilitySubset    = "VK_KHR_portability_subset"
	subsetFeaturesType   = 1000163000
	subsetPropertiesType = 1000163001
	// metalAlignment is that of vertex strides and offsets.
	metalAlignment = 4
)

func pretendMoltenVK(table *vk.Table, folder string) {
	describeMoltenVK(table)
	refuseSRGBStorage(table)
	refuseUnalignedVertices(table)
	saveShaders(table, folder)
}

// A ChainLink is the start of each struct in a pNext chain.
type ChainLink struct {
	Type vk.StructureType
	Next *ChainLink
}

// Unlink takes a struct out of the chain that follows head, so that the real driver does not see it. It returns nil if there is none.
func Unlink(head unsafe.Pointer, sType vk.StructureType) unsafe.Pointer {
	for link := (*ChainLink)(head); link.Next != nil; link = link.Next {
		if found := link.Next; found.Type == sType {
			link.Next = found.Next
			return unsafe.Pointer(found)
		}
	}
	return nil
}

// ListExtension lists an extension in place of one that the engine never asks for.
func ListExtension(table *vk.Table, name string) {
	list := table.EnumerateDeviceExtensionProperties
	table.EnumerateDeviceExtensionProperties = func(d vk.PhysicalDevice, layer *byte, n *uint32, p *vk.ExtensionProperties) vk.Result {
		r := list(d, layer, n, p)
		for i := 0; p != nil && i < int(*n); i++ {
			listed := unsafe.Slice(p, *n)[i].ExtensionName[:]
			if vk.GoString(listed) == "VK_KHR_maintenance1" {
				copy(listed, name+"\x00")
			}
		}
		return r
	}
}

// DropExtension takes an extension from those that a device is to be made with, and reports whether it was there.
func DropExtension(info *vk.DeviceCreateInfo, name string) bool {
	names := unsafe.Slice(info.PpEnabledExtensionNames, info.EnabledExtensionCount)
	kept := slices.DeleteFunc(names, func(text *byte) bool { return vk.StringAt(text) == name })
	info.EnabledExtensionCount = uint32(len(kept))
	return len(kept) < len(names)
}

func describeMoltenVK(table *vk.Table) {
	properties, features, create := table.GetPhysicalDeviceProperties2, table.GetPhysicalDeviceFeatures2, table.CreateDevice
	ListExtension(table, portabilitySubset)
	table.GetPhysicalDeviceProperties2 = func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties2) {
		if subset := Unlink(unsafe.Pointer(p), subsetPropertiesType); subset != nil {
			*(*uint32)(unsafe.Add(subset, unsafe.Sizeof(ChainLink{}))) = metalAlignment
		}
		properties(d, p)
		_, v12, v13 := VersionedProperties(p)
		v12.DriverID = vk.DriverIdMoltenvk
		v13.MinSubgroupSize, v13.RequiredSubgroupSizeStages = min(v13.MinSubgroupSize, 4), 0
	}
	table.GetPhysicalDeviceFeatures2 = func(d vk.PhysicalDevice, p *vk.PhysicalDeviceFeatures2) {
		if first := (*ChainLink)(p.PNext); first != nil && first.Type == subsetFeaturesType { // which is asked for alone
			return
		}
		features(d, p)
		p.Features.ShaderFloat64, p.Features.GeometryShader = vk.False, vk.False
		if v11 := (*ChainLink)(p.PNext); v11 != nil && v11.Next != nil {
			v12 := (*vk.PhysicalDeviceVulkan12Features)(unsafe.Pointer(v11.Next))
			v12.DrawIndirectCount = vk.False
			v12.ShaderBufferInt64Atomics, v12.ShaderSharedInt64Atomics = vk.False, vk.False
		}
	}
	table.CreateDevice = func(d vk.PhysicalDevice, info *vk.DeviceCreateInfo, out *vk.Device) vk.Result {
		Unlink(unsafe.Pointer(info), subsetFeaturesType)
		DropExtension(info, portabilitySubset)
		return create(d, info, out)
	}
}

// VersionedProperties takes the chain as the engine links it.
func VersionedProperties(p *vk.PhysicalDeviceProperties2) (
	*vk.PhysicalDeviceVulkan11Properties, *vk.PhysicalDeviceVulkan12Properties, *vk.PhysicalDeviceVulkan13Properties,
) {
	v11 := (*vk.PhysicalDeviceVulkan11Properties)(p.PNext)
	v12 := (*vk.PhysicalDeviceVulkan12Properties)(v11.PNext)
	return v11, v12, (*vk.PhysicalDeviceVulkan13Properties)(v12.PNext)
}

// refuseSRGBStorage does so whatever the flags say.
func refuseSRGBStorage(table *vk.Table) {
	limits := table.GetPhysicalDeviceImageFormatProperties
	table.GetPhysicalDeviceImageFormatProperties = func(d vk.PhysicalDevice, format vk.Format, kind vk.ImageType, tiling vk.ImageTiling,
		usage vk.ImageUsageFlags, flags vk.ImageCreateFlags, p *vk.ImageFormatProperties,
	) vk.Result {
		if format == vk.FormatR8g8b8a8Srgb && usage&vk.ImageUsageStorageBit != 0 {
			return vk.ErrorFormatNotSupported
		}
		return limits(d, format, kind, tiling, usage, flags, p)
	}
}

func refuseUnalignedVertices(table *vk.Table) {
	create := table.CreateGraphicsPipelines
	table.CreateGraphicsPipelines = func(d vk.Device, cache vk.PipelineCache, n uint32, info *vk.GraphicsPipelineCreateInfo, out *vk.Pipeline) vk.Result {
		input := info.PVertexInputState
		for _, binding := range unsafe.Slice(input.PVertexBindingDescriptions, input.VertexBindingDescriptionCount) {
			if binding.Stride%metalAlignment != 0 {
				return vk.ErrorInitializationFailed
			}
		}
		for _, attribute := range unsafe.Slice(input.PVertexAttributeDescriptions, input.VertexAttributeDescriptionCount) {
			if attribute.Offset%metalAlignment != 0 {
				return vk.ErrorInitializationFailed
			}
		}
		return create(d, cache, n, info, out)
	}
}

// saveShaders writes atomically, since a scene compiles in the background while a test reads the folder.
func saveShaders(table *vk.Table, folder string) {
	create := table.CreateShaderModule
	table.CreateShaderModule = func(d vk.Device, info *vk.ShaderModuleCreateInfo, out *vk.ShaderModule) vk.Result {
		code := unsafe.Slice((*byte)(unsafe.Pointer(info.PCode)), info.CodeSize)
		name := fmt.Sprintf("%.8x.spv", sha256.Sum256(code))
		if err := atomicfile.Write(filepath.Join(folder, name), code); err != nil {
			panic(err)
		}
		return create(d, info, out)
	}
}

package gputest

import (
	"os"
	"strconv"
	"testing"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/vk"
)

// minStorageBuffers is how many storage buffers the specification promises a shader.
const minStorageBuffers = 4

// applyMinimalSetting heeds SCORIA_MINIMAL=n, which makes every device minimal, with n storage buffers and only basic subgroup operations.
func applyMinimalSetting(table *vk.Table) {
	if buffers, err := strconv.ParseUint(os.Getenv("SCORIA_MINIMAL"), 10, 32); err == nil {
		pretendMinimal(table, uint32(buffers))
		hideSubgroupOperations(table)
	}
}

// OpenMinimal opens a device that claims no optional extensions, features or queues, and the
// specification's lowest limits, so that the engine takes its fallbacks.
func OpenMinimal(t testing.TB) *gpu.Device {
	t.Helper()
	return OpenEdited(t, func(table *vk.Table) { pretendMinimal(table, minStorageBuffers) })
}

func pretendMinimal(table *vk.Table, buffers uint32) {
	HideQueues(table)
	extensions, features, properties := table.EnumerateDeviceExtensionProperties, table.GetPhysicalDeviceFeatures2, table.GetPhysicalDeviceProperties
	table.EnumerateDeviceExtensionProperties = func(d vk.PhysicalDevice, layer *byte, n *uint32, p *vk.ExtensionProperties) vk.Result {
		r := extensions(d, layer, n, p)
		for i := 0; p != nil && i < int(*n); i++ {
			name := unsafe.Slice(p, *n)[i].ExtensionName[:]
			switch vk.GoString(name) {
			case "VK_KHR_push_descriptor", "VK_EXT_shader_atomic_float", "VK_EXT_memory_budget", "VK_KHR_shader_subgroup_uniform_control_flow":
				clear(name)
			}
		}
		return r
	}
	table.GetPhysicalDeviceFeatures2 = func(d vk.PhysicalDevice, p *vk.PhysicalDeviceFeatures2) {
		features(d, p)
		dropOptionalFeatures(p)
	}
	table.GetPhysicalDeviceProperties = func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties) {
		properties(d, p)
		lowerLimits(&p.Limits, buffers)
	}
}

func hideSubgroupOperations(table *vk.Table) {
	properties := table.GetPhysicalDeviceProperties2
	table.GetPhysicalDeviceProperties2 = func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties2) {
		const basic = 1
		properties(d, p)
		(*vk.PhysicalDeviceVulkan11Properties)(p.PNext).SubgroupSupportedOperations = basic
	}
}

// dropOptionalFeatures takes the chain as the engine links it. All that it wants of Vulkan 1.3 is required there.
func dropOptionalFeatures(p *vk.PhysicalDeviceFeatures2) {
	p.Features = vk.PhysicalDeviceFeatures{RobustBufferAccess: vk.True}
	v11 := (*vk.PhysicalDeviceVulkan11Features)(p.PNext)
	if v11.PNext == nil { // the portability subset is asked for alone
		return
	}
	v11.ShaderDrawParameters, v11.StorageBuffer16BitAccess = vk.False, vk.False
	v12 := (*vk.PhysicalDeviceVulkan12Features)(v11.PNext)
	v12.DrawIndirectCount = vk.False
	v12.ShaderFloat16, v12.ShaderInt8, v12.StorageBuffer8BitAccess = vk.False, vk.False, vk.False
	v12.ShaderBufferInt64Atomics, v12.ShaderSharedInt64Atomics, v12.ShaderSampledImageArrayNonUniformIndexing = vk.False, vk.False, vk.False
}

func lowerLimits(l *vk.PhysicalDeviceLimits, buffers uint32) {
	l.MaxPushConstantsSize, l.MaxUniformBufferRange, l.MaxStorageBufferRange = 128, 16<<10, 128<<20
	l.MinStorageBufferOffsetAlignment, l.MinUniformBufferOffsetAlignment = 256, 256
	l.MaxPerStageDescriptorStorageImages, l.MaxPerStageDescriptorStorageBuffers, l.MaxPerStageDescriptorUniformBuffers = 4, buffers, 12
	l.MaxPerStageDescriptorSampledImages, l.MaxPerStageDescriptorSamplers = 16, 16
	l.MaxComputeSharedMemorySize, l.MaxComputeWorkGroupInvocations = 16<<10, 128
	l.MaxComputeWorkGroupSize, l.MaxComputeWorkGroupCount = [3]uint32{128, 128, 64}, [3]uint32{65535, 65535, 65535}
	l.MaxImageDimension2D, l.MaxImageDimensionCube, l.MaxImageDimension3D, l.MaxImageArrayLayers = 4096, 4096, 256, 256
	l.MaxFramebufferWidth, l.MaxFramebufferHeight, l.MaxColorAttachments, l.MaxDrawIndirectCount = 4096, 4096, 4, 1
	l.MaxVertexInputAttributes, l.MaxVertexInputBindings, l.MaxVertexOutputComponents, l.MaxFragmentInputComponents = 16, 16, 64, 64
	l.MaxSamplerAnisotropy = 1
}

// OnBothDevices runs a test on the device as it is, and as OpenMinimal shows it.
func OnBothDevices(t *testing.T, test func(*testing.T, *gpu.Device)) {
	t.Run("full", func(t *testing.T) { test(t, Open(t)) })
	t.Run("minimal", func(t *testing.T) { test(t, OpenMinimal(t)) })
}

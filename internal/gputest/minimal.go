package gputest

import (
	"testing"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/vk"
)

// OpenMinimal opens a device that claims no push descriptors, none of Vulkan 1.0's optional
// features, and the specification's lowest limits, so that the engine takes its fallbacks.
func OpenMinimal(t testing.TB) *gpu.Device {
	t.Helper()
	extensions, features, properties := vk.EnumerateDeviceExtensionProperties, vk.GetPhysicalDeviceFeatures2, vk.GetPhysicalDeviceProperties
	Replace(t, &vk.EnumerateDeviceExtensionProperties, func(d vk.PhysicalDevice, layer *byte, n *uint32, p *vk.ExtensionProperties) vk.Result {
		r := extensions(d, layer, n, p)
		for i := 0; p != nil && i < int(*n); i++ {
			if name := unsafe.Slice(p, *n)[i].ExtensionName[:]; vk.GoString(name) == "VK_KHR_push_descriptor" {
				clear(name)
			}
		}
		return r
	})
	Replace(t, &vk.GetPhysicalDeviceFeatures2, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceFeatures2) {
		features(d, p)
		p.Features = vk.PhysicalDeviceFeatures{RobustBufferAccess: vk.True}
	})
	Replace(t, &vk.GetPhysicalDeviceProperties, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties) {
		properties(d, p)
		l := &p.Limits
		l.MaxPushConstantsSize, l.MaxUniformBufferRange, l.MaxStorageBufferRange = 128, 16<<10, 128<<20
		l.MinStorageBufferOffsetAlignment, l.MaxPerStageDescriptorStorageImages, l.MaxPerStageDescriptorStorageBuffers = 256, 4, 4
		l.MaxComputeSharedMemorySize, l.MaxComputeWorkGroupInvocations = 16<<10, 128
		l.MaxComputeWorkGroupSize, l.MaxComputeWorkGroupCount = [3]uint32{128, 128, 64}, [3]uint32{65535, 65535, 65535}
	})
	return Open(t)
}

// OnBothDevices runs a test on the device as it is, and as OpenMinimal shows it.
func OnBothDevices(t *testing.T, test func(*testing.T, *gpu.Device)) {
	t.Run("full", func(t *testing.T) { test(t, Open(t)) })
	t.Run("minimal", func(t *testing.T) { test(t, OpenMinimal(t)) })
}

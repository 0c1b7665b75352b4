package gpu

import (
	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/vk"
)

// DeviceInfo describes a device.
type DeviceInfo struct {
	Name, Driver string
	// Vulkan is the version of the API, such as 1.3.230.
	Vulkan string
	// Software reports a driver that runs on the CPU, such as lavapipe.
	Software bool
	// Integrated reports a GPU that is part of the CPU's package, and shares its memory.
	Integrated bool
	// Unusable says why the engine cannot open the device, or is empty.
	Unusable string
	Limits   Limits
}

// Limits holds the device limits that programs run into.
type Limits struct {
	// MemoryBytes is the size of the device's memory. An integrated GPU's includes what it can use of the host's.
	MemoryBytes int
	// BufferBytes bounds one buffer or image, and ShaderBufferBytes the part of a buffer that a shader can be given.
	BufferBytes, ShaderBufferBytes int
	// ImageSize bounds the sides of a 2D image, and ImageLayers its layers.
	ImageSize, ImageLayers int
	// GroupThreads bounds the threads of a workgroup, and SharedBytes its shared memory.
	GroupThreads, SharedBytes int
	// Groups bounds the workgroups of an indirect dispatch. Other dispatches are split to fit.
	Groups [3]int
	// SubgroupSize is the number of a kernel's threads that run in lockstep (a warp or wave). MinSubgroupSize is the same, unless the driver
	// cannot be held to one size, as on a Mac. Then each kernel has a size between the two, which it can ask for itself.
	SubgroupSize, MinSubgroupSize int
}

// Devices lists the machine's devices, best first.
func Devices() ([]DeviceInfo, error) {
	adapters, err := driver.Adapters()
	if err != nil {
		return nil, err
	}
	infos := make([]DeviceInfo, len(adapters))
	for i := range adapters {
		infos[i] = describe(&adapters[i])
	}
	return infos, nil
}

func describe(adapter *driver.Adapter) DeviceInfo {
	limits := &adapter.Limits
	groups := limits.MaxComputeWorkGroupCount
	return DeviceInfo{
		Name:       adapter.Name,
		Driver:     adapter.Driver,
		Vulkan:     adapter.Version(),
		Software:   adapter.DeviceType == vk.PhysicalDeviceTypeCpu,
		Integrated: adapter.DeviceType == vk.PhysicalDeviceTypeIntegratedGpu,
		Unusable:   adapter.Unusable,
		Limits: Limits{
			MemoryBytes:       int(adapter.LocalMemory()),
			BufferBytes:       int(adapter.MaxAllocation),
			ShaderBufferBytes: int(limits.MaxStorageBufferRange),
			ImageSize:         int(limits.MaxImageDimension2D),
			ImageLayers:       int(limits.MaxImageArrayLayers),
			GroupThreads:      int(limits.MaxComputeWorkGroupInvocations),
			SharedBytes:       int(limits.MaxComputeSharedMemorySize),
			Groups:            [3]int{int(groups[0]), int(groups[1]), int(groups[2])},
			SubgroupSize:      adapter.MaxSubgroupSize,
			MinSubgroupSize:   adapter.MinSubgroupSize,
		},
	}
}

package driver

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/vk"
)

// featureChain is a pNext chain of Vulkan's feature structs.
type featureChain struct {
	head *vk.PhysicalDeviceFeatures2
	v11  *vk.PhysicalDeviceVulkan11Features
	v12  *vk.PhysicalDeviceVulkan12Features
	v13  *vk.PhysicalDeviceVulkan13Features
}

func newFeatureChain(a *vk.Arena) (c featureChain) {
	c.v13 = vk.New(a, vk.PhysicalDeviceVulkan13Features{})
	c.v12 = vk.New(a, vk.PhysicalDeviceVulkan12Features{PNext: unsafe.Pointer(c.v13)})
	c.v11 = vk.New(a, vk.PhysicalDeviceVulkan11Features{PNext: unsafe.Pointer(c.v12)})
	c.head = vk.New(a, vk.PhysicalDeviceFeatures2{PNext: unsafe.Pointer(c.v11)})
	return c
}

func (in *Instance) queryFeatures(a *vk.Arena, physical vk.PhysicalDevice) featureChain {
	c := newFeatureChain(a)
	in.VK.GetPhysicalDeviceFeatures2(physical, c.head)
	return c
}

type feature struct {
	flag     *vk.Bool32
	name     string
	required bool
	// capabilities are the SPIR-V capabilities that the feature allows.
	capabilities []uint32
}

// requested lists the features that are turned on where a device has them.
func (c featureChain) requested() []feature {
	required := func(flag *vk.Bool32, name string) feature { return feature{flag: flag, name: name, required: true} }
	optional := func(flag *vk.Bool32) feature { return feature{flag: flag} }
	forShaders := func(flag *vk.Bool32, name string, capabilities ...uint32) feature {
		return feature{flag: flag, name: name, capabilities: capabilities}
	}
	core := &c.head.Features
	return []feature{
		required(&c.v13.DynamicRendering, "dynamic rendering"),
		required(&c.v13.Synchronization2, "synchronization2"),
		required(&c.v12.TimelineSemaphore, "timeline semaphores"),
		required(&c.v12.HostQueryReset, "host query reset"),
		required(&c.v12.ScalarBlockLayout, "scalar block layout"),

		// A shader that runs off the end of a buffer or image must not cause device loss.
		optional(&core.RobustBufferAccess),
		optional(&c.v13.RobustImageAccess),

		optional(&core.SamplerAnisotropy),
		optional(&core.TextureCompressionBC),
		optional(&core.MultiDrawIndirect),
		optional(&core.DrawIndirectFirstInstance),
		optional(&c.v12.DrawIndirectCount),
		optional(&core.FullDrawIndexUint32),
		optional(&core.LargePoints),
		optional(&core.IndependentBlend),
		optional(&core.DepthBiasClamp),
		optional(&core.VertexPipelineStoresAndAtomics),
		optional(&core.FragmentStoresAndAtomics),
		optional(&c.v12.UniformBufferStandardLayout),
		optional(&c.v12.ShaderSubgroupExtendedTypes),
		optional(&c.v12.ShaderSharedInt64Atomics),
		optional(&c.v13.Maintenance4),
		optional(&c.v13.SubgroupSizeControl),
		optional(&c.v13.ComputeFullSubgroups),
		optional(&c.v13.ShaderTerminateInvocation),
		optional(&c.v13.ShaderZeroInitializeWorkgroupMemory),

		forShaders(&core.GeometryShader, "gl_PrimitiveID", 2),
		forShaders(&c.v12.ShaderFloat16, "16-bit floats", 9),
		forShaders(&core.ShaderFloat64, "64-bit floats", 10),
		forShaders(&core.ShaderInt64, "64-bit integers", 11),
		forShaders(&c.v12.ShaderBufferInt64Atomics, "64-bit atomics", 12),
		forShaders(&core.ShaderInt16, "16-bit integers", 22),
		forShaders(&core.ShaderImageGatherExtended, "gathers with offsets", 25),
		forShaders(&core.ShaderUniformBufferArrayDynamicIndexing, "variable indices into arrays of uniform blocks", 28),
		forShaders(&core.ShaderSampledImageArrayDynamicIndexing, "variable indices into texture arrays", 29),
		forShaders(&core.ShaderStorageBufferArrayDynamicIndexing, "variable indices into arrays of buffers", 30),
		forShaders(&core.ShaderStorageImageArrayDynamicIndexing, "variable indices into arrays of images", 31),
		forShaders(&core.ShaderClipDistance, "clip distances", 32),
		forShaders(&core.ShaderCullDistance, "cull distances", 33),
		forShaders(&core.ImageCubeArray, "cube arrays", 34, 45),
		forShaders(&core.SampleRateShading, "sample-rate shading", 35, 52),
		forShaders(&c.v12.ShaderInt8, "8-bit integers", 39),
		forShaders(&core.ShaderStorageImageReadWithoutFormat, "reading images without a declared format", 55),
		forShaders(&core.ShaderStorageImageWriteWithoutFormat, "writing images without a declared format", 56),
		forShaders(&c.v11.ShaderDrawParameters, "gl_DrawID and gl_BaseInstance", 4427),
		forShaders(&c.v11.StorageBuffer16BitAccess, "16-bit values in buffers", 4433),
		forShaders(&c.v12.StorageBuffer8BitAccess, "8-bit values in buffers", 4448),
		forShaders(&c.v12.ShaderSampledImageArrayNonUniformIndexing, "nonuniformEXT texture indices", 5301, 5307),
		forShaders(&c.v12.VulkanMemoryModel, "the Vulkan memory model", 5345),
		forShaders(&c.v12.VulkanMemoryModelDeviceScope, "device scope in the Vulkan memory model", 5346),
		forShaders(&c.v13.ShaderDemoteToHelperInvocation, "demote", 5379),
	}
}

// basicCapabilities come with every device: Matrix, Shader, StorageImageExtendedFormats,
// ImageQuery and DerivativeControl.
var basicCapabilities = []uint32{0, 1, 49, 50, 51}

// subgroupCapabilities start at number 61, in the order of Vulkan's subgroup feature bits.
var subgroupCapabilities = []string{"basic", "vote", "arithmetic", "ballot", "shuffle", "relative shuffle", "clustered", "quad"}

type capability struct {
	name    string
	enabled bool
}

// chooseFeatures returns the chain to create the device with, and notes what it allows.
func (d *Device) chooseFeatures(a *vk.Arena) featureChain {
	d.capabilities = map[uint32]capability{}
	for i, name := range subgroupCapabilities {
		d.capabilities[61+uint32(i)] = capability{name: name + " subgroup operations", enabled: d.SubgroupOps>>i&1 == 1}
	}
	offered := d.queryFeatures(a, d.Physical).requested()
	chosen := newFeatureChain(a)
	for i, f := range chosen.requested() {
		*f.flag = *offered[i].flag
		for _, number := range f.capabilities {
			d.capabilities[number] = capability{name: f.name, enabled: *f.flag == vk.True}
		}
	}
	d.Features = chosen.head.Features
	// Vulkan forbids a stored count that is past the limit, and the host never sees the count.
	d.DrawIndirectCount = chosen.v12.DrawIndirectCount&d.Features.MultiDrawIndirect == vk.True && d.Limits.MaxDrawIndirectCount == math.MaxUint32
	extensionChain := d.portableFeatures(a)
	extensionChain = d.enableReconvergence(a, extensionChain)
	chosen.v13.PNext = d.enableAtomicFloats(a, extensionChain)
	d.capabilities[capabilityAtomicFloatAdd] = capability{name: "atomic addition of floats", enabled: d.AtomicFloatAdd}
	d.capabilities[capabilityKeepSpecialFloats] = capability{name: "SignedZeroInfNanPreserve", enabled: d.KeepsSpecialFloats}
	return chosen
}

const (
	atomicFloatExtension        = "VK_EXT_shader_atomic_float"
	capabilityAtomicFloatAdd    = 6033
	capabilityKeepSpecialFloats = 4466
)

// enableAtomicFloats adds them to a chain of features, if the device has them.
func (d *Device) enableAtomicFloats(a *vk.Arena, chain unsafe.Pointer) unsafe.Pointer {
	if !slices.Contains(d.extensions, atomicFloatExtension) {
		return chain
	}
	offered := vk.New(a, vk.PhysicalDeviceShaderAtomicFloatFeatures{})
	d.VK.GetPhysicalDeviceFeatures2(d.Physical, vk.New(a, vk.PhysicalDeviceFeatures2{PNext: unsafe.Pointer(offered)}))
	d.AtomicFloatAdd = offered.ShaderBufferFloat32AtomicAdd&offered.ShaderSharedFloat32AtomicAdd == vk.True
	offered.PNext = chain
	return unsafe.Pointer(offered)
}

// HasDrawIndirectFirstInstance reports that an indirect draw's first instance can be other than zero.
func (d *Device) HasDrawIndirectFirstInstance() bool {
	return d.Features.DrawIndirectFirstInstance == vk.True
}

// MaxStorageBuffers returns how many storage buffers one shader stage can bind.
func (d *Device) MaxStorageBuffers() int { return int(d.Limits.MaxPerStageDescriptorStorageBuffers) }

// CheckCapability returns an error if shaders on this device may not use a SPIR-V capability.
func (d *Device) CheckCapability(number uint32) error {
	c, known := d.capabilities[number]
	switch {
	case c.enabled || slices.Contains(basicCapabilities, number):
		return nil
	case known:
		return fmt.Errorf("the shader uses %s, which %s lacks", c.name, d.Name)
	}
	return fmt.Errorf("the shader uses SPIR-V capability %d, which the engine does not turn on", number)
}

package driver

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/vk"
)

const reconvergenceExtension = "VK_KHR_shader_subgroup_uniform_control_flow"

// Subgroups describes the subgroups of a device's compute shaders.
type Subgroups struct {
	SubgroupOps vk.SubgroupFeatureFlags
	// A kernel's subgroups have from MinSubgroupSize to MaxSubgroupSize threads. The two differ only if the driver cannot be made to use one size.
	MinSubgroupSize, MaxSubgroupSize int

	// sizeRequired reports that the driver would choose among several sizes, but lets a kernel require one.
	sizeRequired bool
}

func describeSubgroups(v11 *vk.PhysicalDeviceVulkan11Properties, v13 *vk.PhysicalDeviceVulkan13Properties, limits *vk.PhysicalDeviceLimits) Subgroups {
	defaultSize := v11.SubgroupSize
	s := Subgroups{
		SubgroupOps:     v11.SubgroupSupportedOperations,
		MinSubgroupSize: int(cmp.Or(v13.MinSubgroupSize, defaultSize)),
		MaxSubgroupSize: int(cmp.Or(v13.MaxSubgroupSize, defaultSize)),
	}
	canRequire := v13.RequiredSubgroupSizeStages&vk.ShaderStageComputeBit != 0
	fitsEveryWorkgroup := uint64(defaultSize)*uint64(v13.MaxComputeWorkgroupSubgroups) >= uint64(limits.MaxComputeWorkGroupInvocations)
	if s.MinSubgroupSize < s.MaxSubgroupSize && canRequire && fitsEveryWorkgroup {
		s.MinSubgroupSize, s.MaxSubgroupSize = int(defaultSize), int(defaultSize)
		s.sizeRequired = true
	}
	return s
}

// ControlSubgroupSize requires the subgroup size that the device reports. Where that is impossible it allows
// a varying size, so that the shader's SubgroupSize is the true one. Width is the workgroup's size along x.
func (s *Subgroups) ControlSubgroupSize(a *vk.Arena, stage *vk.PipelineShaderStageCreateInfo, width int) {
	switch {
	case s.sizeRequired:
		stage.PNext = unsafe.Pointer(vk.New(a, vk.PipelineShaderStageRequiredSubgroupSizeCreateInfo{RequiredSubgroupSize: uint32(s.MaxSubgroupSize)}))
	case s.MinSubgroupSize < s.MaxSubgroupSize:
		// SPIR-V 1.6 implies this flag, but without it MoltenVK tells a kernel the greatest size, whichever it has.
		stage.Flags |= vk.PipelineShaderStageCreateAllowVaryingSubgroupSizeBit
	default:
		return
	}
	if width%s.MaxSubgroupSize == 0 {
		stage.Flags |= vk.PipelineShaderStageCreateRequireFullSubgroupsBit
	}
}

// enableReconvergence adds subgroup-uniform control flow to a chain of features, if the device has it.
func (d *Device) enableReconvergence(a *vk.Arena, chain unsafe.Pointer) unsafe.Pointer {
	if !slices.Contains(d.extensions, reconvergenceExtension) {
		return chain
	}
	offered := vk.New(a, vk.PhysicalDeviceShaderSubgroupUniformControlFlowFeatures{})
	d.VK.GetPhysicalDeviceFeatures2(d.Physical, vk.New(a, vk.PhysicalDeviceFeatures2{PNext: unsafe.Pointer(offered)}))
	d.SubgroupsReconverge = offered.ShaderSubgroupUniformControlFlow == vk.True
	offered.PNext = chain
	return unsafe.Pointer(offered)
}

// Code generated from vk.xml by internal/gen. DO NOT EDIT.

package vk

import (
	"reflect"
	"unsafe"
)

const (
	Access2ColorAttachmentReadBit                        AccessFlags2                   = 1 << 7
	Access2ColorAttachmentWriteBit                       AccessFlags2                   = 1 << 8
	Access2DepthStencilAttachmentReadBit                 AccessFlags2                   = 1 << 9
	Access2DepthStencilAttachmentWriteBit                AccessFlags2                   = 1 << 10
	Access2HostReadBit                                   AccessFlags2                   = 1 << 13
	Access2IndexReadBit                                  AccessFlags2                   = 1 << 1
	Access2IndirectCommandReadBit                        AccessFlags2                   = 1 << 0
	Access2MemoryReadBit                                 AccessFlags2                   = 1 << 15
	Access2MemoryWriteBit                                AccessFlags2                   = 1 << 16
	Access2ShaderSampledReadBit                          AccessFlags2                   = 1 << 32
	Access2ShaderStorageReadBit                          AccessFlags2                   = 1 << 33
	Access2ShaderStorageWriteBit                         AccessFlags2                   = 1 << 34
	Access2TransferReadBit                               AccessFlags2                   = 1 << 11
	Access2TransferWriteBit                              AccessFlags2                   = 1 << 12
	Access2VertexAttributeReadBit                        AccessFlags2                   = 1 << 2
	AttachmentLoadOpClear                                AttachmentLoadOp               = 1
	AttachmentLoadOpLoad                                 AttachmentLoadOp               = 0
	AttachmentStoreOpStore                               AttachmentStoreOp              = 0
	BlendFactorDstAlpha                                  BlendFactor                    = 8
	BlendFactorDstColor                                  BlendFactor                    = 4
	BlendFactorOne                                       BlendFactor                    = 1
	BlendFactorOneMinusDstAlpha                          BlendFactor                    = 9
	BlendFactorOneMinusDstColor                          BlendFactor                    = 5
	BlendFactorOneMinusSrcAlpha                          BlendFactor                    = 7
	BlendFactorOneMinusSrcColor                          BlendFactor                    = 3
	BlendFactorSrcAlpha                                  BlendFactor                    = 6
	BlendFactorSrcAlphaSaturate                          BlendFactor                    = 14
	BlendFactorSrcColor                                  BlendFactor                    = 2
	BlendFactorZero                                      BlendFactor                    = 0
	BlendOpAdd                                           BlendOp                        = 0
	BlendOpMax                                           BlendOp                        = 4
	BlendOpMin                                           BlendOp                        = 3
	BlendOpReverseSubtract                               BlendOp                        = 2
	BlendOpSubtract                                      BlendOp                        = 1
	BufferUsageIndexBufferBit                            BufferUsageFlags               = 1 << 6
	BufferUsageIndirectBufferBit                         BufferUsageFlags               = 1 << 8
	BufferUsageStorageBufferBit                          BufferUsageFlags               = 1 << 5
	BufferUsageTransferDstBit                            BufferUsageFlags               = 1 << 1
	BufferUsageTransferSrcBit                            BufferUsageFlags               = 1 << 0
	BufferUsageUniformBufferBit                          BufferUsageFlags               = 1 << 4
	BufferUsageVertexBufferBit                           BufferUsageFlags               = 1 << 7
	ColorComponentABit                                   ColorComponentFlags            = 1 << 3
	ColorSpaceSrgbNonlinear                              ColorSpace                     = 0
	CommandBufferUsageOneTimeSubmitBit                   CommandBufferUsageFlags        = 1 << 0
	CommandPoolCreateTransientBit                        CommandPoolCreateFlags         = 1 << 0
	CompareOpAlways                                      CompareOp                      = 7
	CompareOpEqual                                       CompareOp                      = 2
	CompareOpGreater                                     CompareOp                      = 4
	CompareOpGreaterOrEqual                              CompareOp                      = 6
	CompareOpLess                                        CompareOp                      = 1
	CompareOpLessOrEqual                                 CompareOp                      = 3
	CompareOpNotEqual                                    CompareOp                      = 5
	CullModeBackBit                                      CullModeFlags                  = 1 << 1
	CullModeFrontBit                                     CullModeFlags                  = 1 << 0
	DebugUtilsMessageSeverityErrorBit                    DebugUtilsMessageSeverityFlags = 1 << 12
	DebugUtilsMessageSeverityWarningBit                  DebugUtilsMessageSeverityFlags = 1 << 8
	DebugUtilsMessageTypePerformanceBit                  DebugUtilsMessageTypeFlags     = 1 << 2
	DebugUtilsMessageTypeValidationBit                   DebugUtilsMessageTypeFlags     = 1 << 1
	DescriptorSetLayoutCreatePushDescriptorBit           DescriptorSetLayoutCreateFlags = 1 << 0
	DescriptorTypeCombinedImageSampler                   DescriptorType                 = 1
	DescriptorTypeSampledImage                           DescriptorType                 = 2
	DescriptorTypeSampler                                DescriptorType                 = 0
	DescriptorTypeStorageBuffer                          DescriptorType                 = 7
	DescriptorTypeStorageImage                           DescriptorType                 = 3
	DescriptorTypeUniformBuffer                          DescriptorType                 = 6
	DriverIdMesaLlvmpipe                                 DriverId                       = 13
	DriverIdMoltenvk                                     DriverId                       = 14
	DriverIdNvidiaProprietary                            DriverId                       = 4
	DynamicStateScissor                                  DynamicState                   = 1
	DynamicStateStencilReference                         DynamicState                   = 8
	DynamicStateViewport                                 DynamicState                   = 0
	ErrorDeviceLost                                      Result                         = -4
	ErrorExtensionNotPresent                             Result                         = -7
	ErrorFormatNotSupported                              Result                         = -11
	ErrorFragmentedPool                                  Result                         = -12
	ErrorIncompatibleDriver                              Result                         = -9
	ErrorInitializationFailed                            Result                         = -3
	ErrorLayerNotPresent                                 Result                         = -6
	ErrorMemoryMapFailed                                 Result                         = -5
	ErrorOutOfDate                                       Result                         = -1000001004
	ErrorOutOfDeviceMemory                               Result                         = -2
	ErrorOutOfHostMemory                                 Result                         = -1
	ErrorOutOfPoolMemory                                 Result                         = -1000069000
	ErrorSurfaceLost                                     Result                         = -1000000000
	ErrorTooManyObjects                                  Result                         = -10
	ErrorUnknown                                         Result                         = -13
	False                                                                               = 0
	FilterLinear                                         Filter                         = 1
	FilterNearest                                        Filter                         = 0
	FormatA2b10g10r10UnormPack32                         Format                         = 64
	FormatA2r10g10b10UnormPack32                         Format                         = 58
	FormatB8g8r8a8Srgb                                   Format                         = 50
	FormatB8g8r8a8Unorm                                  Format                         = 44
	FormatD24UnormS8Uint                                 Format                         = 129
	FormatD32Sfloat                                      Format                         = 126
	FormatD32SfloatS8Uint                                Format                         = 130
	FormatFeatureBlitDstBit                              FormatFeatureFlags             = 1 << 11
	FormatFeatureColorAttachmentBit                      FormatFeatureFlags             = 1 << 7
	FormatFeatureColorAttachmentBlendBit                 FormatFeatureFlags             = 1 << 8
	FormatFeatureDepthStencilAttachmentBit               FormatFeatureFlags             = 1 << 9
	FormatFeatureSampledImageBit                         FormatFeatureFlags             = 1 << 0
	FormatFeatureSampledImageFilterLinearBit             FormatFeatureFlags             = 1 << 12
	FormatFeatureStorageImageBit                         FormatFeatureFlags             = 1 << 1
	FormatR16Sfloat                                      Format                         = 76
	FormatR16Unorm                                       Format                         = 70
	FormatR16g16Sfloat                                   Format                         = 83
	FormatR16g16Unorm                                    Format                         = 77
	FormatR16g16b16a16Unorm                              Format                         = 91
	FormatR32Sfloat                                      Format                         = 100
	FormatR32Sint                                        Format                         = 99
	FormatR32Uint                                        Format                         = 98
	FormatR32g32Sfloat                                   Format                         = 103
	FormatR32g32Uint                                     Format                         = 101
	FormatR32g32b32Uint                                  Format                         = 104
	FormatR32g32b32a32Sfloat                             Format                         = 109
	FormatR32g32b32a32Uint                               Format                         = 107
	FormatR8Sint                                         Format                         = 14
	FormatR8Snorm                                        Format                         = 10
	FormatR8Uint                                         Format                         = 13
	FormatR8Unorm                                        Format                         = 9
	FormatR8g8Unorm                                      Format                         = 16
	FormatR8g8b8a8Srgb                                   Format                         = 43
	FormatR8g8b8a8Unorm                                  Format                         = 37
	FrontFaceCounterClockwise                            FrontFace                      = 0
	ImageAspectColorBit                                  ImageAspectFlags               = 1 << 0
	ImageAspectStencilBit                                ImageAspectFlags               = 1 << 2
	ImageCreateCubeCompatibleBit                         ImageCreateFlags               = 1 << 4
	ImageCreateExtendedUsageBit                          ImageCreateFlags               = 1 << 8
	ImageCreateMutableFormatBit                          ImageCreateFlags               = 1 << 3
	ImageLayoutColorAttachmentOptimal                    ImageLayout                    = 2
	ImageLayoutDepthStencilAttachmentOptimal             ImageLayout                    = 3
	ImageLayoutGeneral                                   ImageLayout                    = 1
	ImageLayoutPresentSrc                                ImageLayout                    = 1000001002
	ImageLayoutShaderReadOnlyOptimal                     ImageLayout                    = 5
	ImageLayoutTransferDstOptimal                        ImageLayout                    = 7
	ImageLayoutTransferSrcOptimal                        ImageLayout                    = 6
	ImageLayoutUndefined                                 ImageLayout                    = 0
	ImageTilingOptimal                                   ImageTiling                    = 0
	ImageType2d                                          ImageType                      = 1
	ImageType3d                                          ImageType                      = 2
	ImageUsageColorAttachmentBit                         ImageUsageFlags                = 1 << 4
	ImageUsageDepthStencilAttachmentBit                  ImageUsageFlags                = 1 << 5
	ImageUsageSampledBit                                 ImageUsageFlags                = 1 << 2
	ImageUsageStorageBit                                 ImageUsageFlags                = 1 << 3
	ImageUsageTransferDstBit                             ImageUsageFlags                = 1 << 1
	ImageUsageTransferSrcBit                             ImageUsageFlags                = 1 << 0
	ImageViewType2d                                      ImageViewType                  = 1
	ImageViewType2dArray                                 ImageViewType                  = 5
	ImageViewType3d                                      ImageViewType                  = 2
	ImageViewTypeCube                                    ImageViewType                  = 3
	ImageViewTypeCubeArray                               ImageViewType                  = 6
	Incomplete                                           Result                         = 5
	IndexTypeUint16                                      IndexType                      = 0
	IndexTypeUint32                                      IndexType                      = 1
	InstanceCreateEnumeratePortabilityBit                InstanceCreateFlags            = 1 << 0
	LodClampNone                                                                        = 1000.0
	MemoryHeapDeviceLocalBit                             MemoryHeapFlags                = 1 << 0
	MemoryPropertyDeviceLocalBit                         MemoryPropertyFlags            = 1 << 0
	MemoryPropertyHostCachedBit                          MemoryPropertyFlags            = 1 << 3
	MemoryPropertyHostCoherentBit                        MemoryPropertyFlags            = 1 << 2
	MemoryPropertyHostVisibleBit                         MemoryPropertyFlags            = 1 << 1
	MemoryPropertyProtectedBit                           MemoryPropertyFlags            = 1 << 5
	ObjectTypeBuffer                                     ObjectType                     = 9
	ObjectTypeImage                                      ObjectType                     = 10
	ObjectTypePipeline                                   ObjectType                     = 19
	ObjectTypeShaderModule                               ObjectType                     = 15
	PhysicalDeviceTypeCpu                                PhysicalDeviceType             = 4
	PhysicalDeviceTypeDiscreteGpu                        PhysicalDeviceType             = 2
	PhysicalDeviceTypeIntegratedGpu                      PhysicalDeviceType             = 1
	PhysicalDeviceTypeVirtualGpu                         PhysicalDeviceType             = 3
	PipelineBindPointCompute                             PipelineBindPoint              = 1
	PipelineBindPointGraphics                            PipelineBindPoint              = 0
	PipelineShaderStageCreateAllowVaryingSubgroupSizeBit PipelineShaderStageCreateFlags = 1 << 0
	PipelineShaderStageCreateRequireFullSubgroupsBit     PipelineShaderStageCreateFlags = 1 << 1
	PipelineStage2AllCommandsBit                         PipelineStageFlags2            = 1 << 16
	PipelineStage2AllTransferBit                         PipelineStageFlags2            = 1 << 12
	PipelineStage2ColorAttachmentOutputBit               PipelineStageFlags2            = 1 << 10
	PipelineStage2ComputeShaderBit                       PipelineStageFlags2            = 1 << 11
	PipelineStage2DrawIndirectBit                        PipelineStageFlags2            = 1 << 1
	PipelineStage2EarlyFragmentTestsBit                  PipelineStageFlags2            = 1 << 8
	PipelineStage2FragmentShaderBit                      PipelineStageFlags2            = 1 << 7
	PipelineStage2HostBit                                PipelineStageFlags2            = 1 << 14
	PipelineStage2IndexInputBit                          PipelineStageFlags2            = 1 << 36
	PipelineStage2LateFragmentTestsBit                   PipelineStageFlags2            = 1 << 9
	PipelineStage2VertexAttributeInputBit                PipelineStageFlags2            = 1 << 37
	PipelineStage2VertexShaderBit                        PipelineStageFlags2            = 1 << 3
	PresentModeFifo                                      PresentMode                    = 2
	PresentModeImmediate                                 PresentMode                    = 0
	PresentModeMailbox                                   PresentMode                    = 1
	PrimitiveTopologyLineList                            PrimitiveTopology              = 1
	PrimitiveTopologyLineStrip                           PrimitiveTopology              = 2
	PrimitiveTopologyPointList                           PrimitiveTopology              = 0
	PrimitiveTopologyTriangleList                        PrimitiveTopology              = 3
	PrimitiveTopologyTriangleStrip                       PrimitiveTopology              = 4
	QueryResult64Bit                                     QueryResultFlags               = 1 << 0
	QueryResultWaitBit                                   QueryResultFlags               = 1 << 1
	QueryTypeTimestamp                                   QueryType                      = 2
	QueueComputeBit                                      QueueFlags                     = 1 << 1
	QueueFamilyIgnored                                                                  = 1<<32 - 1 - 0
	QueueGraphicsBit                                     QueueFlags                     = 1 << 0
	QueueProtectedBit                                    QueueFlags                     = 1 << 4
	QueueSparseBindingBit                                QueueFlags                     = 1 << 3
	QueueTransferBit                                     QueueFlags                     = 1 << 2
	ResolveModeAverageBit                                ResolveModeFlags               = 1 << 1
	ResolveModeSampleZeroBit                             ResolveModeFlags               = 1 << 0
	SamplerAddressModeClampToBorder                      SamplerAddressMode             = 3
	SamplerAddressModeClampToEdge                        SamplerAddressMode             = 2
	SamplerAddressModeMirroredRepeat                     SamplerAddressMode             = 1
	SamplerAddressModeRepeat                             SamplerAddressMode             = 0
	SamplerMipmapModeLinear                              SamplerMipmapMode              = 1
	SamplerMipmapModeNearest                             SamplerMipmapMode              = 0
	SemaphoreTypeTimeline                                SemaphoreType                  = 1
	ShaderStageComputeBit                                ShaderStageFlags               = 1 << 5
	ShaderStageFragmentBit                               ShaderStageFlags               = 1 << 4
	ShaderStageVertexBit                                 ShaderStageFlags               = 1 << 0
	SharingModeConcurrent                                SharingMode                    = 1
	SharingModeExclusive                                 SharingMode                    = 0
	StencilFaceFrontAndBack                              StencilFaceFlags               = 0x00000003
	StencilOpDecrementAndClamp                           StencilOp                      = 4
	StencilOpDecrementAndWrap                            StencilOp                      = 7
	StencilOpIncrementAndClamp                           StencilOp                      = 3
	StencilOpIncrementAndWrap                            StencilOp                      = 6
	StencilOpInvert                                      StencilOp                      = 5
	StencilOpKeep                                        StencilOp                      = 0
	StencilOpReplace                                     StencilOp                      = 2
	StencilOpZero                                        StencilOp                      = 1
	StructureTypeBufferCreateInfo                        StructureType                  = 12
	SubgroupFeatureArithmeticBit                         SubgroupFeatureFlags           = 1 << 2
	SubgroupFeatureBallotBit                             SubgroupFeatureFlags           = 1 << 3
	SubgroupFeatureShuffleBit                            SubgroupFeatureFlags           = 1 << 4
	Suboptimal                                           Result                         = 1000001003
	Success                                              Result                         = 0
	SurfaceTransformIdentityBit                          SurfaceTransformFlags          = 1 << 0
	SurfaceTransformRotate90Bit                          SurfaceTransformFlags          = 1 << 1
	Timeout                                              Result                         = 2
	True                                                                                = 1
	ValidationFeatureEnableSynchronizationValidation     ValidationFeatureEnable        = 4
	VertexInputRateInstance                              VertexInputRate                = 1
	WholeSize                                                                           = 1<<64 - 1 - 0
)

type AccessFlags2 uint64

type ApplicationInfo struct {
	sType              StructureType
	PNext              unsafe.Pointer
	PApplicationName   *byte
	ApplicationVersion uint32
	PEngineName        *byte
	EngineVersion      uint32
	ApiVersion         uint32
}

type AttachmentLoadOp int32

type AttachmentStoreOp int32

type BlendFactor int32

type BlendOp int32

type Bool32 uint32

type BorderColor int32

type Buffer uint64

type BufferCopy struct {
	SrcOffset uint64
	DstOffset uint64
	Size      uint64
}

type BufferCreateFlags uint32

type BufferCreateInfo struct {
	sType                 StructureType
	PNext                 unsafe.Pointer
	Flags                 BufferCreateFlags
	Size                  uint64
	Usage                 BufferUsageFlags
	SharingMode           SharingMode
	QueueFamilyIndexCount uint32
	PQueueFamilyIndices   *uint32
}

type BufferImageCopy struct {
	BufferOffset      uint64
	BufferRowLength   uint32
	BufferImageHeight uint32
	ImageSubresource  ImageSubresourceLayers
	ImageOffset       Offset3D
	ImageExtent       Extent3D
}

type BufferMemoryBarrier2 struct {
	sType               StructureType
	PNext               unsafe.Pointer
	SrcStageMask        PipelineStageFlags2
	SrcAccessMask       AccessFlags2
	DstStageMask        PipelineStageFlags2
	DstAccessMask       AccessFlags2
	SrcQueueFamilyIndex uint32
	DstQueueFamilyIndex uint32
	Buffer              Buffer
	Offset              uint64
	Size                uint64
}

type BufferUsageFlags uint32

type BufferView uint64

type ClearColorValue [4]uint32

type ClearDepthStencilValue struct {
	Depth   float32
	Stencil uint32
}

type ClearValue [4]uint32

type ColorComponentFlags uint32

type ColorSpace int32

type CommandBuffer uintptr

type CommandBufferAllocateInfo struct {
	sType              StructureType
	PNext              unsafe.Pointer
	CommandPool        CommandPool
	Level              CommandBufferLevel
	CommandBufferCount uint32
}

type CommandBufferBeginInfo struct {
	sType            StructureType
	PNext            unsafe.Pointer
	Flags            CommandBufferUsageFlags
	PInheritanceInfo *CommandBufferInheritanceInfo
}

type CommandBufferInheritanceInfo struct {
	sType                StructureType
	PNext                unsafe.Pointer
	RenderPass           RenderPass
	Subpass              uint32
	Framebuffer          Framebuffer
	OcclusionQueryEnable Bool32
	QueryFlags           QueryControlFlags
	PipelineStatistics   QueryPipelineStatisticFlags
}

type CommandBufferLevel int32

type CommandBufferSubmitInfo struct {
	sType         StructureType
	PNext         unsafe.Pointer
	CommandBuffer CommandBuffer
	DeviceMask    uint32
}

type CommandBufferUsageFlags uint32

type CommandPool uint64

type CommandPoolCreateFlags uint32

type CommandPoolCreateInfo struct {
	sType            StructureType
	PNext            unsafe.Pointer
	Flags            CommandPoolCreateFlags
	QueueFamilyIndex uint32
}

type CommandPoolResetFlags uint32

type CompareOp int32

type ComponentMapping struct {
	R ComponentSwizzle
	G ComponentSwizzle
	B ComponentSwizzle
	A ComponentSwizzle
}

type ComponentSwizzle int32

type CompositeAlphaFlags uint32

type ComputePipelineCreateInfo struct {
	sType              StructureType
	PNext              unsafe.Pointer
	Flags              PipelineCreateFlags
	Stage              PipelineShaderStageCreateInfo
	Layout             PipelineLayout
	BasePipelineHandle Pipeline
	BasePipelineIndex  int32
}

type ConformanceVersion struct {
	Major    uint8
	Minor    uint8
	Subminor uint8
	Patch    uint8
}

type CopyDescriptorSet struct {
	sType           StructureType
	PNext           unsafe.Pointer
	SrcSet          DescriptorSet
	SrcBinding      uint32
	SrcArrayElement uint32
	DstSet          DescriptorSet
	DstBinding      uint32
	DstArrayElement uint32
	DescriptorCount uint32
}

type CullModeFlags uint32

type DebugUtilsLabel struct {
	sType      StructureType
	PNext      unsafe.Pointer
	PLabelName *byte
	Color      [4]float32
}

type DebugUtilsMessageSeverityFlags uint32

type DebugUtilsMessageTypeFlags uint32

type DebugUtilsMessenger uint64

type DebugUtilsMessengerCallbackData struct {
	sType            StructureType
	PNext            unsafe.Pointer
	Flags            DebugUtilsMessengerCallbackDataFlags
	PMessageIdName   *byte
	MessageIdNumber  int32
	PMessage         *byte
	QueueLabelCount  uint32
	PQueueLabels     *DebugUtilsLabel
	CmdBufLabelCount uint32
	PCmdBufLabels    *DebugUtilsLabel
	ObjectCount      uint32
	PObjects         *DebugUtilsObjectNameInfo
}

type DebugUtilsMessengerCallbackDataFlags uint32

type DebugUtilsMessengerCreateFlags uint32

type DebugUtilsMessengerCreateInfo struct {
	sType           StructureType
	PNext           unsafe.Pointer
	Flags           DebugUtilsMessengerCreateFlags
	MessageSeverity DebugUtilsMessageSeverityFlags
	MessageType     DebugUtilsMessageTypeFlags
	PfnUserCallback uintptr
	PUserData       unsafe.Pointer
}

type DebugUtilsObjectNameInfo struct {
	sType        StructureType
	PNext        unsafe.Pointer
	ObjectType   ObjectType
	ObjectHandle uint64
	PObjectName  *byte
}

type DependencyFlags uint32

type DependencyInfo struct {
	sType                    StructureType
	PNext                    unsafe.Pointer
	DependencyFlags          DependencyFlags
	MemoryBarrierCount       uint32
	PMemoryBarriers          *MemoryBarrier2
	BufferMemoryBarrierCount uint32
	PBufferMemoryBarriers    *BufferMemoryBarrier2
	ImageMemoryBarrierCount  uint32
	PImageMemoryBarriers     *ImageMemoryBarrier2
}

type DescriptorBufferInfo struct {
	Buffer Buffer
	Offset uint64
	Range  uint64
}

type DescriptorImageInfo struct {
	Sampler     Sampler
	ImageView   ImageView
	ImageLayout ImageLayout
}

type DescriptorPool uint64

type DescriptorPoolCreateFlags uint32

type DescriptorPoolCreateInfo struct {
	sType         StructureType
	PNext         unsafe.Pointer
	Flags         DescriptorPoolCreateFlags
	MaxSets       uint32
	PoolSizeCount uint32
	PPoolSizes    *DescriptorPoolSize
}

type DescriptorPoolResetFlags uint32

type DescriptorPoolSize struct {
	Type            DescriptorType
	DescriptorCount uint32
}

type DescriptorSet uint64

type DescriptorSetAllocateInfo struct {
	sType              StructureType
	PNext              unsafe.Pointer
	DescriptorPool     DescriptorPool
	DescriptorSetCount uint32
	PSetLayouts        *DescriptorSetLayout
}

type DescriptorSetLayout uint64

type DescriptorSetLayoutBinding struct {
	Binding            uint32
	DescriptorType     DescriptorType
	DescriptorCount    uint32
	StageFlags         ShaderStageFlags
	PImmutableSamplers *Sampler
}

type DescriptorSetLayoutCreateFlags uint32

type DescriptorSetLayoutCreateInfo struct {
	sType        StructureType
	PNext        unsafe.Pointer
	Flags        DescriptorSetLayoutCreateFlags
	BindingCount uint32
	PBindings    *DescriptorSetLayoutBinding
}

type DescriptorType int32

type Device uintptr

type DeviceCreateFlags uint32

type DeviceCreateInfo struct {
	sType                   StructureType
	PNext                   unsafe.Pointer
	Flags                   DeviceCreateFlags
	QueueCreateInfoCount    uint32
	PQueueCreateInfos       *DeviceQueueCreateInfo
	EnabledLayerCount       uint32
	PpEnabledLayerNames     **byte
	EnabledExtensionCount   uint32
	PpEnabledExtensionNames **byte
	PEnabledFeatures        *PhysicalDeviceFeatures
}

type DeviceMemory uint64

type DeviceQueueCreateFlags uint32

type DeviceQueueCreateInfo struct {
	sType            StructureType
	PNext            unsafe.Pointer
	Flags            DeviceQueueCreateFlags
	QueueFamilyIndex uint32
	QueueCount       uint32
	PQueuePriorities *float32
}

type DriverId int32

type DynamicState int32

type ExtensionProperties struct {
	ExtensionName [256]byte
	SpecVersion   uint32
}

type Extent2D struct {
	Width  uint32
	Height uint32
}

type Extent3D struct {
	Width  uint32
	Height uint32
	Depth  uint32
}

type Fence uint64

type Filter int32

type Format int32

type FormatFeatureFlags uint32

type FormatProperties struct {
	LinearTilingFeatures  FormatFeatureFlags
	OptimalTilingFeatures FormatFeatureFlags
	BufferFeatures        FormatFeatureFlags
}

type Framebuffer uint64

type FrontFace int32

type GraphicsPipelineCreateInfo struct {
	sType               StructureType
	PNext               unsafe.Pointer
	Flags               PipelineCreateFlags
	StageCount          uint32
	PStages             *PipelineShaderStageCreateInfo
	PVertexInputState   *PipelineVertexInputStateCreateInfo
	PInputAssemblyState *PipelineInputAssemblyStateCreateInfo
	PTessellationState  *PipelineTessellationStateCreateInfo
	PViewportState      *PipelineViewportStateCreateInfo
	PRasterizationState *PipelineRasterizationStateCreateInfo
	PMultisampleState   *PipelineMultisampleStateCreateInfo
	PDepthStencilState  *PipelineDepthStencilStateCreateInfo
	PColorBlendState    *PipelineColorBlendStateCreateInfo
	PDynamicState       *PipelineDynamicStateCreateInfo
	Layout              PipelineLayout
	RenderPass          RenderPass
	Subpass             uint32
	BasePipelineHandle  Pipeline
	BasePipelineIndex   int32
}

type Image uint64

type ImageAspectFlags uint32

type ImageBlit struct {
	SrcSubresource ImageSubresourceLayers
	SrcOffsets     [2]Offset3D
	DstSubresource ImageSubresourceLayers
	DstOffsets     [2]Offset3D
}

type ImageCopy struct {
	SrcSubresource ImageSubresourceLayers
	SrcOffset      Offset3D
	DstSubresource ImageSubresourceLayers
	DstOffset      Offset3D
	Extent         Extent3D
}

type ImageCreateFlags uint32

type ImageCreateInfo struct {
	sType                 StructureType
	PNext                 unsafe.Pointer
	Flags                 ImageCreateFlags
	ImageType             ImageType
	Format                Format
	Extent                Extent3D
	MipLevels             uint32
	ArrayLayers           uint32
	Samples               SampleCountFlags
	Tiling                ImageTiling
	Usage                 ImageUsageFlags
	SharingMode           SharingMode
	QueueFamilyIndexCount uint32
	PQueueFamilyIndices   *uint32
	InitialLayout         ImageLayout
}

type ImageFormatListCreateInfo struct {
	sType           StructureType
	PNext           unsafe.Pointer
	ViewFormatCount uint32
	PViewFormats    *Format
}

type ImageFormatProperties struct {
	MaxExtent       Extent3D
	MaxMipLevels    uint32
	MaxArrayLayers  uint32
	SampleCounts    SampleCountFlags
	MaxResourceSize uint64
}

type ImageLayout int32

type ImageMemoryBarrier2 struct {
	sType               StructureType
	PNext               unsafe.Pointer
	SrcStageMask        PipelineStageFlags2
	SrcAccessMask       AccessFlags2
	DstStageMask        PipelineStageFlags2
	DstAccessMask       AccessFlags2
	OldLayout           ImageLayout
	NewLayout           ImageLayout
	SrcQueueFamilyIndex uint32
	DstQueueFamilyIndex uint32
	Image               Image
	SubresourceRange    ImageSubresourceRange
}

type ImageSubresourceLayers struct {
	AspectMask     ImageAspectFlags
	MipLevel       uint32
	BaseArrayLayer uint32
	LayerCount     uint32
}

type ImageSubresourceRange struct {
	AspectMask     ImageAspectFlags
	BaseMipLevel   uint32
	LevelCount     uint32
	BaseArrayLayer uint32
	LayerCount     uint32
}

type ImageTiling int32

type ImageType int32

type ImageUsageFlags uint32

type ImageView uint64

type ImageViewCreateFlags uint32

type ImageViewCreateInfo struct {
	sType            StructureType
	PNext            unsafe.Pointer
	Flags            ImageViewCreateFlags
	Image            Image
	ViewType         ImageViewType
	Format           Format
	Components       ComponentMapping
	SubresourceRange ImageSubresourceRange
}

type ImageViewType int32

type ImageViewUsageCreateInfo struct {
	sType StructureType
	PNext unsafe.Pointer
	Usage ImageUsageFlags
}

type IndexType int32

type Instance uintptr

type InstanceCreateFlags uint32

type InstanceCreateInfo struct {
	sType                   StructureType
	PNext                   unsafe.Pointer
	Flags                   InstanceCreateFlags
	PApplicationInfo        *ApplicationInfo
	EnabledLayerCount       uint32
	PpEnabledLayerNames     **byte
	EnabledExtensionCount   uint32
	PpEnabledExtensionNames **byte
}

type LogicOp int32

type MemoryAllocateInfo struct {
	sType           StructureType
	PNext           unsafe.Pointer
	AllocationSize  uint64
	MemoryTypeIndex uint32
}

type MemoryBarrier2 struct {
	sType         StructureType
	PNext         unsafe.Pointer
	SrcStageMask  PipelineStageFlags2
	SrcAccessMask AccessFlags2
	DstStageMask  PipelineStageFlags2
	DstAccessMask AccessFlags2
}

type MemoryHeap struct {
	Size  uint64
	Flags MemoryHeapFlags
}

type MemoryHeapFlags uint32

type MemoryMapFlags uint32

type MemoryPropertyFlags uint32

type MemoryRequirements struct {
	Size           uint64
	Alignment      uint64
	MemoryTypeBits uint32
}

type MemoryType struct {
	PropertyFlags MemoryPropertyFlags
	HeapIndex     uint32
}

type ObjectType int32

type Offset2D struct {
	X int32
	Y int32
}

type Offset3D struct {
	X int32
	Y int32
	Z int32
}

type PhysicalDevice uintptr

type PhysicalDeviceFeatures struct {
	RobustBufferAccess                      Bool32
	FullDrawIndexUint32                     Bool32
	ImageCubeArray                          Bool32
	IndependentBlend                        Bool32
	GeometryShader                          Bool32
	TessellationShader                      Bool32
	SampleRateShading                       Bool32
	DualSrcBlend                            Bool32
	LogicOp                                 Bool32
	MultiDrawIndirect                       Bool32
	DrawIndirectFirstInstance               Bool32
	DepthClamp                              Bool32
	DepthBiasClamp                          Bool32
	FillModeNonSolid                        Bool32
	DepthBounds                             Bool32
	WideLines                               Bool32
	LargePoints                             Bool32
	AlphaToOne                              Bool32
	MultiViewport                           Bool32
	SamplerAnisotropy                       Bool32
	TextureCompressionETC2                  Bool32
	TextureCompressionASTC_LDR              Bool32
	TextureCompressionBC                    Bool32
	OcclusionQueryPrecise                   Bool32
	PipelineStatisticsQuery                 Bool32
	VertexPipelineStoresAndAtomics          Bool32
	FragmentStoresAndAtomics                Bool32
	ShaderTessellationAndGeometryPointSize  Bool32
	ShaderImageGatherExtended               Bool32
	ShaderStorageImageExtendedFormats       Bool32
	ShaderStorageImageMultisample           Bool32
	ShaderStorageImageReadWithoutFormat     Bool32
	ShaderStorageImageWriteWithoutFormat    Bool32
	ShaderUniformBufferArrayDynamicIndexing Bool32
	ShaderSampledImageArrayDynamicIndexing  Bool32
	ShaderStorageBufferArrayDynamicIndexing Bool32
	ShaderStorageImageArrayDynamicIndexing  Bool32
	ShaderClipDistance                      Bool32
	ShaderCullDistance                      Bool32
	ShaderFloat64                           Bool32
	ShaderInt64                             Bool32
	ShaderInt16                             Bool32
	ShaderResourceResidency                 Bool32
	ShaderResourceMinLod                    Bool32
	SparseBinding                           Bool32
	SparseResidencyBuffer                   Bool32
	SparseResidencyImage2D                  Bool32
	SparseResidencyImage3D                  Bool32
	SparseResidency2Samples                 Bool32
	SparseResidency4Samples                 Bool32
	SparseResidency8Samples                 Bool32
	SparseResidency16Samples                Bool32
	SparseResidencyAliased                  Bool32
	VariableMultisampleRate                 Bool32
	InheritedQueries                        Bool32
}

type PhysicalDeviceFeatures2 struct {
	sType    StructureType
	PNext    unsafe.Pointer
	Features PhysicalDeviceFeatures
}

type PhysicalDeviceLimits struct {
	MaxImageDimension1D                             uint32
	MaxImageDimension2D                             uint32
	MaxImageDimension3D                             uint32
	MaxImageDimensionCube                           uint32
	MaxImageArrayLayers                             uint32
	MaxTexelBufferElements                          uint32
	MaxUniformBufferRange                           uint32
	MaxStorageBufferRange                           uint32
	MaxPushConstantsSize                            uint32
	MaxMemoryAllocationCount                        uint32
	MaxSamplerAllocationCount                       uint32
	BufferImageGranularity                          uint64
	SparseAddressSpaceSize                          uint64
	MaxBoundDescriptorSets                          uint32
	MaxPerStageDescriptorSamplers                   uint32
	MaxPerStageDescriptorUniformBuffers             uint32
	MaxPerStageDescriptorStorageBuffers             uint32
	MaxPerStageDescriptorSampledImages              uint32
	MaxPerStageDescriptorStorageImages              uint32
	MaxPerStageDescriptorInputAttachments           uint32
	MaxPerStageResources                            uint32
	MaxDescriptorSetSamplers                        uint32
	MaxDescriptorSetUniformBuffers                  uint32
	MaxDescriptorSetUniformBuffersDynamic           uint32
	MaxDescriptorSetStorageBuffers                  uint32
	MaxDescriptorSetStorageBuffersDynamic           uint32
	MaxDescriptorSetSampledImages                   uint32
	MaxDescriptorSetStorageImages                   uint32
	MaxDescriptorSetInputAttachments                uint32
	MaxVertexInputAttributes                        uint32
	MaxVertexInputBindings                          uint32
	MaxVertexInputAttributeOffset                   uint32
	MaxVertexInputBindingStride                     uint32
	MaxVertexOutputComponents                       uint32
	MaxTessellationGenerationLevel                  uint32
	MaxTessellationPatchSize                        uint32
	MaxTessellationControlPerVertexInputComponents  uint32
	MaxTessellationControlPerVertexOutputComponents uint32
	MaxTessellationControlPerPatchOutputComponents  uint32
	MaxTessellationControlTotalOutputComponents     uint32
	MaxTessellationEvaluationInputComponents        uint32
	MaxTessellationEvaluationOutputComponents       uint32
	MaxGeometryShaderInvocations                    uint32
	MaxGeometryInputComponents                      uint32
	MaxGeometryOutputComponents                     uint32
	MaxGeometryOutputVertices                       uint32
	MaxGeometryTotalOutputComponents                uint32
	MaxFragmentInputComponents                      uint32
	MaxFragmentOutputAttachments                    uint32
	MaxFragmentDualSrcAttachments                   uint32
	MaxFragmentCombinedOutputResources              uint32
	MaxComputeSharedMemorySize                      uint32
	MaxComputeWorkGroupCount                        [3]uint32
	MaxComputeWorkGroupInvocations                  uint32
	MaxComputeWorkGroupSize                         [3]uint32
	SubPixelPrecisionBits                           uint32
	SubTexelPrecisionBits                           uint32
	MipmapPrecisionBits                             uint32
	MaxDrawIndexedIndexValue                        uint32
	MaxDrawIndirectCount                            uint32
	MaxSamplerLodBias                               float32
	MaxSamplerAnisotropy                            float32
	MaxViewports                                    uint32
	MaxViewportDimensions                           [2]uint32
	ViewportBoundsRange                             [2]float32
	ViewportSubPixelBits                            uint32
	MinMemoryMapAlignment                           uintptr
	MinTexelBufferOffsetAlignment                   uint64
	MinUniformBufferOffsetAlignment                 uint64
	MinStorageBufferOffsetAlignment                 uint64
	MinTexelOffset                                  int32
	MaxTexelOffset                                  uint32
	MinTexelGatherOffset                            int32
	MaxTexelGatherOffset                            uint32
	MinInterpolationOffset                          float32
	MaxInterpolationOffset                          float32
	SubPixelInterpolationOffsetBits                 uint32
	MaxFramebufferWidth                             uint32
	MaxFramebufferHeight                            uint32
	MaxFramebufferLayers                            uint32
	FramebufferColorSampleCounts                    SampleCountFlags
	FramebufferDepthSampleCounts                    SampleCountFlags
	FramebufferStencilSampleCounts                  SampleCountFlags
	FramebufferNoAttachmentsSampleCounts            SampleCountFlags
	MaxColorAttachments                             uint32
	SampledImageColorSampleCounts                   SampleCountFlags
	SampledImageIntegerSampleCounts                 SampleCountFlags
	SampledImageDepthSampleCounts                   SampleCountFlags
	SampledImageStencilSampleCounts                 SampleCountFlags
	StorageImageSampleCounts                        SampleCountFlags
	MaxSampleMaskWords                              uint32
	TimestampComputeAndGraphics                     Bool32
	TimestampPeriod                                 float32
	MaxClipDistances                                uint32
	MaxCullDistances                                uint32
	MaxCombinedClipAndCullDistances                 uint32
	DiscreteQueuePriorities                         uint32
	PointSizeRange                                  [2]float32
	LineWidthRange                                  [2]float32
	PointSizeGranularity                            float32
	LineWidthGranularity                            float32
	StrictLines                                     Bool32
	StandardSampleLocations                         Bool32
	OptimalBufferCopyOffsetAlignment                uint64
	OptimalBufferCopyRowPitchAlignment              uint64
	NonCoherentAtomSize                             uint64
}

type PhysicalDeviceMemoryBudgetProperties struct {
	sType      StructureType
	PNext      unsafe.Pointer
	HeapBudget [16]uint64
	HeapUsage  [16]uint64
}

type PhysicalDeviceMemoryProperties struct {
	MemoryTypeCount uint32
	MemoryTypes     [32]MemoryType
	MemoryHeapCount uint32
	MemoryHeaps     [16]MemoryHeap
}

type PhysicalDeviceMemoryProperties2 struct {
	sType            StructureType
	PNext            unsafe.Pointer
	MemoryProperties PhysicalDeviceMemoryProperties
}

type PhysicalDeviceProperties struct {
	ApiVersion        uint32
	DriverVersion     uint32
	VendorID          uint32
	DeviceID          uint32
	DeviceType        PhysicalDeviceType
	DeviceName        [256]byte
	PipelineCacheUUID [16]uint8
	Limits            PhysicalDeviceLimits
	SparseProperties  PhysicalDeviceSparseProperties
}

type PhysicalDeviceProperties2 struct {
	sType      StructureType
	PNext      unsafe.Pointer
	Properties PhysicalDeviceProperties
}

type PhysicalDeviceShaderAtomicFloatFeatures struct {
	sType                        StructureType
	PNext                        unsafe.Pointer
	ShaderBufferFloat32Atomics   Bool32
	ShaderBufferFloat32AtomicAdd Bool32
	ShaderBufferFloat64Atomics   Bool32
	ShaderBufferFloat64AtomicAdd Bool32
	ShaderSharedFloat32Atomics   Bool32
	ShaderSharedFloat32AtomicAdd Bool32
	ShaderSharedFloat64Atomics   Bool32
	ShaderSharedFloat64AtomicAdd Bool32
	ShaderImageFloat32Atomics    Bool32
	ShaderImageFloat32AtomicAdd  Bool32
	SparseImageFloat32Atomics    Bool32
	SparseImageFloat32AtomicAdd  Bool32
}

type PhysicalDeviceShaderSubgroupUniformControlFlowFeatures struct {
	sType                            StructureType
	PNext                            unsafe.Pointer
	ShaderSubgroupUniformControlFlow Bool32
}

type PhysicalDeviceSparseProperties struct {
	ResidencyStandard2DBlockShape            Bool32
	ResidencyStandard2DMultisampleBlockShape Bool32
	ResidencyStandard3DBlockShape            Bool32
	ResidencyAlignedMipSize                  Bool32
	ResidencyNonResidentStrict               Bool32
}

type PhysicalDeviceToolProperties struct {
	sType       StructureType
	PNext       unsafe.Pointer
	Name        [256]byte
	Version     [256]byte
	Purposes    ToolPurposeFlags
	Description [256]byte
	Layer       [256]byte
}

type PhysicalDeviceType int32

type PhysicalDeviceVulkan11Features struct {
	sType                              StructureType
	PNext                              unsafe.Pointer
	StorageBuffer16BitAccess           Bool32
	UniformAndStorageBuffer16BitAccess Bool32
	StoragePushConstant16              Bool32
	StorageInputOutput16               Bool32
	Multiview                          Bool32
	MultiviewGeometryShader            Bool32
	MultiviewTessellationShader        Bool32
	VariablePointersStorageBuffer      Bool32
	VariablePointers                   Bool32
	ProtectedMemory                    Bool32
	SamplerYcbcrConversion             Bool32
	ShaderDrawParameters               Bool32
}

type PhysicalDeviceVulkan11Properties struct {
	sType                             StructureType
	PNext                             unsafe.Pointer
	DeviceUUID                        [16]uint8
	DriverUUID                        [16]uint8
	DeviceLUID                        [8]uint8
	DeviceNodeMask                    uint32
	DeviceLUIDValid                   Bool32
	SubgroupSize                      uint32
	SubgroupSupportedStages           ShaderStageFlags
	SubgroupSupportedOperations       SubgroupFeatureFlags
	SubgroupQuadOperationsInAllStages Bool32
	PointClippingBehavior             PointClippingBehavior
	MaxMultiviewViewCount             uint32
	MaxMultiviewInstanceIndex         uint32
	ProtectedNoFault                  Bool32
	MaxPerSetDescriptors              uint32
	MaxMemoryAllocationSize           uint64
}

type PhysicalDeviceVulkan12Features struct {
	sType                                              StructureType
	PNext                                              unsafe.Pointer
	SamplerMirrorClampToEdge                           Bool32
	DrawIndirectCount                                  Bool32
	StorageBuffer8BitAccess                            Bool32
	UniformAndStorageBuffer8BitAccess                  Bool32
	StoragePushConstant8                               Bool32
	ShaderBufferInt64Atomics                           Bool32
	ShaderSharedInt64Atomics                           Bool32
	ShaderFloat16                                      Bool32
	ShaderInt8                                         Bool32
	DescriptorIndexing                                 Bool32
	ShaderInputAttachmentArrayDynamicIndexing          Bool32
	ShaderUniformTexelBufferArrayDynamicIndexing       Bool32
	ShaderStorageTexelBufferArrayDynamicIndexing       Bool32
	ShaderUniformBufferArrayNonUniformIndexing         Bool32
	ShaderSampledImageArrayNonUniformIndexing          Bool32
	ShaderStorageBufferArrayNonUniformIndexing         Bool32
	ShaderStorageImageArrayNonUniformIndexing          Bool32
	ShaderInputAttachmentArrayNonUniformIndexing       Bool32
	ShaderUniformTexelBufferArrayNonUniformIndexing    Bool32
	ShaderStorageTexelBufferArrayNonUniformIndexing    Bool32
	DescriptorBindingUniformBufferUpdateAfterBind      Bool32
	DescriptorBindingSampledImageUpdateAfterBind       Bool32
	DescriptorBindingStorageImageUpdateAfterBind       Bool32
	DescriptorBindingStorageBufferUpdateAfterBind      Bool32
	DescriptorBindingUniformTexelBufferUpdateAfterBind Bool32
	DescriptorBindingStorageTexelBufferUpdateAfterBind Bool32
	DescriptorBindingUpdateUnusedWhilePending          Bool32
	DescriptorBindingPartiallyBound                    Bool32
	DescriptorBindingVariableDescriptorCount           Bool32
	RuntimeDescriptorArray                             Bool32
	SamplerFilterMinmax                                Bool32
	ScalarBlockLayout                                  Bool32
	ImagelessFramebuffer                               Bool32
	UniformBufferStandardLayout                        Bool32
	ShaderSubgroupExtendedTypes                        Bool32
	SeparateDepthStencilLayouts                        Bool32
	HostQueryReset                                     Bool32
	TimelineSemaphore                                  Bool32
	BufferDeviceAddress                                Bool32
	BufferDeviceAddressCaptureReplay                   Bool32
	BufferDeviceAddressMultiDevice                     Bool32
	VulkanMemoryModel                                  Bool32
	VulkanMemoryModelDeviceScope                       Bool32
	VulkanMemoryModelAvailabilityVisibilityChains      Bool32
	ShaderOutputViewportIndex                          Bool32
	ShaderOutputLayer                                  Bool32
	SubgroupBroadcastDynamicId                         Bool32
}

type PhysicalDeviceVulkan12Properties struct {
	sType                                                StructureType
	PNext                                                unsafe.Pointer
	DriverID                                             DriverId
	DriverName                                           [256]byte
	DriverInfo                                           [256]byte
	ConformanceVersion                                   ConformanceVersion
	DenormBehaviorIndependence                           ShaderFloatControlsIndependence
	RoundingModeIndependence                             ShaderFloatControlsIndependence
	ShaderSignedZeroInfNanPreserveFloat16                Bool32
	ShaderSignedZeroInfNanPreserveFloat32                Bool32
	ShaderSignedZeroInfNanPreserveFloat64                Bool32
	ShaderDenormPreserveFloat16                          Bool32
	ShaderDenormPreserveFloat32                          Bool32
	ShaderDenormPreserveFloat64                          Bool32
	ShaderDenormFlushToZeroFloat16                       Bool32
	ShaderDenormFlushToZeroFloat32                       Bool32
	ShaderDenormFlushToZeroFloat64                       Bool32
	ShaderRoundingModeRTEFloat16                         Bool32
	ShaderRoundingModeRTEFloat32                         Bool32
	ShaderRoundingModeRTEFloat64                         Bool32
	ShaderRoundingModeRTZFloat16                         Bool32
	ShaderRoundingModeRTZFloat32                         Bool32
	ShaderRoundingModeRTZFloat64                         Bool32
	MaxUpdateAfterBindDescriptorsInAllPools              uint32
	ShaderUniformBufferArrayNonUniformIndexingNative     Bool32
	ShaderSampledImageArrayNonUniformIndexingNative      Bool32
	ShaderStorageBufferArrayNonUniformIndexingNative     Bool32
	ShaderStorageImageArrayNonUniformIndexingNative      Bool32
	ShaderInputAttachmentArrayNonUniformIndexingNative   Bool32
	RobustBufferAccessUpdateAfterBind                    Bool32
	QuadDivergentImplicitLod                             Bool32
	MaxPerStageDescriptorUpdateAfterBindSamplers         uint32
	MaxPerStageDescriptorUpdateAfterBindUniformBuffers   uint32
	MaxPerStageDescriptorUpdateAfterBindStorageBuffers   uint32
	MaxPerStageDescriptorUpdateAfterBindSampledImages    uint32
	MaxPerStageDescriptorUpdateAfterBindStorageImages    uint32
	MaxPerStageDescriptorUpdateAfterBindInputAttachments uint32
	MaxPerStageUpdateAfterBindResources                  uint32
	MaxDescriptorSetUpdateAfterBindSamplers              uint32
	MaxDescriptorSetUpdateAfterBindUniformBuffers        uint32
	MaxDescriptorSetUpdateAfterBindUniformBuffersDynamic uint32
	MaxDescriptorSetUpdateAfterBindStorageBuffers        uint32
	MaxDescriptorSetUpdateAfterBindStorageBuffersDynamic uint32
	MaxDescriptorSetUpdateAfterBindSampledImages         uint32
	MaxDescriptorSetUpdateAfterBindStorageImages         uint32
	MaxDescriptorSetUpdateAfterBindInputAttachments      uint32
	SupportedDepthResolveModes                           ResolveModeFlags
	SupportedStencilResolveModes                         ResolveModeFlags
	IndependentResolveNone                               Bool32
	IndependentResolve                                   Bool32
	FilterMinmaxSingleComponentFormats                   Bool32
	FilterMinmaxImageComponentMapping                    Bool32
	MaxTimelineSemaphoreValueDifference                  uint64
	FramebufferIntegerColorSampleCounts                  SampleCountFlags
}

type PhysicalDeviceVulkan13Features struct {
	sType                                              StructureType
	PNext                                              unsafe.Pointer
	RobustImageAccess                                  Bool32
	InlineUniformBlock                                 Bool32
	DescriptorBindingInlineUniformBlockUpdateAfterBind Bool32
	PipelineCreationCacheControl                       Bool32
	PrivateData                                        Bool32
	ShaderDemoteToHelperInvocation                     Bool32
	ShaderTerminateInvocation                          Bool32
	SubgroupSizeControl                                Bool32
	ComputeFullSubgroups                               Bool32
	Synchronization2                                   Bool32
	TextureCompressionASTC_HDR                         Bool32
	ShaderZeroInitializeWorkgroupMemory                Bool32
	DynamicRendering                                   Bool32
	ShaderIntegerDotProduct                            Bool32
	Maintenance4                                       Bool32
}

type PhysicalDeviceVulkan13Properties struct {
	sType                                                                         StructureType
	PNext                                                                         unsafe.Pointer
	MinSubgroupSize                                                               uint32
	MaxSubgroupSize                                                               uint32
	MaxComputeWorkgroupSubgroups                                                  uint32
	RequiredSubgroupSizeStages                                                    ShaderStageFlags
	MaxInlineUniformBlockSize                                                     uint32
	MaxPerStageDescriptorInlineUniformBlocks                                      uint32
	MaxPerStageDescriptorUpdateAfterBindInlineUniformBlocks                       uint32
	MaxDescriptorSetInlineUniformBlocks                                           uint32
	MaxDescriptorSetUpdateAfterBindInlineUniformBlocks                            uint32
	MaxInlineUniformTotalSize                                                     uint32
	IntegerDotProduct8BitUnsignedAccelerated                                      Bool32
	IntegerDotProduct8BitSignedAccelerated                                        Bool32
	IntegerDotProduct8BitMixedSignednessAccelerated                               Bool32
	IntegerDotProduct4x8BitPackedUnsignedAccelerated                              Bool32
	IntegerDotProduct4x8BitPackedSignedAccelerated                                Bool32
	IntegerDotProduct4x8BitPackedMixedSignednessAccelerated                       Bool32
	IntegerDotProduct16BitUnsignedAccelerated                                     Bool32
	IntegerDotProduct16BitSignedAccelerated                                       Bool32
	IntegerDotProduct16BitMixedSignednessAccelerated                              Bool32
	IntegerDotProduct32BitUnsignedAccelerated                                     Bool32
	IntegerDotProduct32BitSignedAccelerated                                       Bool32
	IntegerDotProduct32BitMixedSignednessAccelerated                              Bool32
	IntegerDotProduct64BitUnsignedAccelerated                                     Bool32
	IntegerDotProduct64BitSignedAccelerated                                       Bool32
	IntegerDotProduct64BitMixedSignednessAccelerated                              Bool32
	IntegerDotProductAccumulatingSaturating8BitUnsignedAccelerated                Bool32
	IntegerDotProductAccumulatingSaturating8BitSignedAccelerated                  Bool32
	IntegerDotProductAccumulatingSaturating8BitMixedSignednessAccelerated         Bool32
	IntegerDotProductAccumulatingSaturating4x8BitPackedUnsignedAccelerated        Bool32
	IntegerDotProductAccumulatingSaturating4x8BitPackedSignedAccelerated          Bool32
	IntegerDotProductAccumulatingSaturating4x8BitPackedMixedSignednessAccelerated Bool32
	IntegerDotProductAccumulatingSaturating16BitUnsignedAccelerated               Bool32
	IntegerDotProductAccumulatingSaturating16BitSignedAccelerated                 Bool32
	IntegerDotProductAccumulatingSaturating16BitMixedSignednessAccelerated        Bool32
	IntegerDotProductAccumulatingSaturating32BitUnsignedAccelerated               Bool32
	IntegerDotProductAccumulatingSaturating32BitSignedAccelerated                 Bool32
	IntegerDotProductAccumulatingSaturating32BitMixedSignednessAccelerated        Bool32
	IntegerDotProductAccumulatingSaturating64BitUnsignedAccelerated               Bool32
	IntegerDotProductAccumulatingSaturating64BitSignedAccelerated                 Bool32
	IntegerDotProductAccumulatingSaturating64BitMixedSignednessAccelerated        Bool32
	StorageTexelBufferOffsetAlignmentBytes                                        uint64
	StorageTexelBufferOffsetSingleTexelAlignment                                  Bool32
	UniformTexelBufferOffsetAlignmentBytes                                        uint64
	UniformTexelBufferOffsetSingleTexelAlignment                                  Bool32
	MaxBufferSize                                                                 uint64
}

type Pipeline uint64

type PipelineBindPoint int32

type PipelineCache uint64

type PipelineCacheCreateFlags uint32

type PipelineCacheCreateInfo struct {
	sType           StructureType
	PNext           unsafe.Pointer
	Flags           PipelineCacheCreateFlags
	InitialDataSize uintptr
	PInitialData    unsafe.Pointer
}

type PipelineColorBlendAttachmentState struct {
	BlendEnable         Bool32
	SrcColorBlendFactor BlendFactor
	DstColorBlendFactor BlendFactor
	ColorBlendOp        BlendOp
	SrcAlphaBlendFactor BlendFactor
	DstAlphaBlendFactor BlendFactor
	AlphaBlendOp        BlendOp
	ColorWriteMask      ColorComponentFlags
}

type PipelineColorBlendStateCreateFlags uint32

type PipelineColorBlendStateCreateInfo struct {
	sType           StructureType
	PNext           unsafe.Pointer
	Flags           PipelineColorBlendStateCreateFlags
	LogicOpEnable   Bool32
	LogicOp         LogicOp
	AttachmentCount uint32
	PAttachments    *PipelineColorBlendAttachmentState
	BlendConstants  [4]float32
}

type PipelineCreateFlags uint32

type PipelineDepthStencilStateCreateFlags uint32

type PipelineDepthStencilStateCreateInfo struct {
	sType                 StructureType
	PNext                 unsafe.Pointer
	Flags                 PipelineDepthStencilStateCreateFlags
	DepthTestEnable       Bool32
	DepthWriteEnable      Bool32
	DepthCompareOp        CompareOp
	DepthBoundsTestEnable Bool32
	StencilTestEnable     Bool32
	Front                 StencilOpState
	Back                  StencilOpState
	MinDepthBounds        float32
	MaxDepthBounds        float32
}

type PipelineDynamicStateCreateFlags uint32

type PipelineDynamicStateCreateInfo struct {
	sType             StructureType
	PNext             unsafe.Pointer
	Flags             PipelineDynamicStateCreateFlags
	DynamicStateCount uint32
	PDynamicStates    *DynamicState
}

type PipelineInputAssemblyStateCreateFlags uint32

type PipelineInputAssemblyStateCreateInfo struct {
	sType                  StructureType
	PNext                  unsafe.Pointer
	Flags                  PipelineInputAssemblyStateCreateFlags
	Topology               PrimitiveTopology
	PrimitiveRestartEnable Bool32
}

type PipelineLayout uint64

type PipelineLayoutCreateFlags uint32

type PipelineLayoutCreateInfo struct {
	sType                  StructureType
	PNext                  unsafe.Pointer
	Flags                  PipelineLayoutCreateFlags
	SetLayoutCount         uint32
	PSetLayouts            *DescriptorSetLayout
	PushConstantRangeCount uint32
	PPushConstantRanges    *PushConstantRange
}

type PipelineMultisampleStateCreateFlags uint32

type PipelineMultisampleStateCreateInfo struct {
	sType                 StructureType
	PNext                 unsafe.Pointer
	Flags                 PipelineMultisampleStateCreateFlags
	RasterizationSamples  SampleCountFlags
	SampleShadingEnable   Bool32
	MinSampleShading      float32
	PSampleMask           *uint32
	AlphaToCoverageEnable Bool32
	AlphaToOneEnable      Bool32
}

type PipelineRasterizationStateCreateFlags uint32

type PipelineRasterizationStateCreateInfo struct {
	sType                   StructureType
	PNext                   unsafe.Pointer
	Flags                   PipelineRasterizationStateCreateFlags
	DepthClampEnable        Bool32
	RasterizerDiscardEnable Bool32
	PolygonMode             PolygonMode
	CullMode                CullModeFlags
	FrontFace               FrontFace
	DepthBiasEnable         Bool32
	DepthBiasConstantFactor float32
	DepthBiasClamp          float32
	DepthBiasSlopeFactor    float32
	LineWidth               float32
}

type PipelineRenderingCreateInfo struct {
	sType                   StructureType
	PNext                   unsafe.Pointer
	ViewMask                uint32
	ColorAttachmentCount    uint32
	PColorAttachmentFormats *Format
	DepthAttachmentFormat   Format
	StencilAttachmentFormat Format
}

type PipelineShaderStageCreateFlags uint32

type PipelineShaderStageCreateInfo struct {
	sType               StructureType
	PNext               unsafe.Pointer
	Flags               PipelineShaderStageCreateFlags
	Stage               ShaderStageFlags
	Module              ShaderModule
	PName               *byte
	PSpecializationInfo *SpecializationInfo
}

type PipelineShaderStageRequiredSubgroupSizeCreateInfo struct {
	sType                StructureType
	PNext                unsafe.Pointer
	RequiredSubgroupSize uint32
}

type PipelineStageFlags2 uint64

type PipelineTessellationStateCreateFlags uint32

type PipelineTessellationStateCreateInfo struct {
	sType              StructureType
	PNext              unsafe.Pointer
	Flags              PipelineTessellationStateCreateFlags
	PatchControlPoints uint32
}

type PipelineVertexInputStateCreateFlags uint32

type PipelineVertexInputStateCreateInfo struct {
	sType                           StructureType
	PNext                           unsafe.Pointer
	Flags                           PipelineVertexInputStateCreateFlags
	VertexBindingDescriptionCount   uint32
	PVertexBindingDescriptions      *VertexInputBindingDescription
	VertexAttributeDescriptionCount uint32
	PVertexAttributeDescriptions    *VertexInputAttributeDescription
}

type PipelineViewportStateCreateFlags uint32

type PipelineViewportStateCreateInfo struct {
	sType         StructureType
	PNext         unsafe.Pointer
	Flags         PipelineViewportStateCreateFlags
	ViewportCount uint32
	PViewports    *Viewport
	ScissorCount  uint32
	PScissors     *Rect2D
}

type PointClippingBehavior int32

type PolygonMode int32

type PresentInfo struct {
	sType              StructureType
	PNext              unsafe.Pointer
	WaitSemaphoreCount uint32
	PWaitSemaphores    *Semaphore
	SwapchainCount     uint32
	PSwapchains        *Swapchain
	PImageIndices      *uint32
	PResults           *Result
}

type PresentMode int32

type PrimitiveTopology int32

type PushConstantRange struct {
	StageFlags ShaderStageFlags
	Offset     uint32
	Size       uint32
}

type QueryControlFlags uint32

type QueryPipelineStatisticFlags uint32

type QueryPool uint64

type QueryPoolCreateFlags uint32

type QueryPoolCreateInfo struct {
	sType              StructureType
	PNext              unsafe.Pointer
	Flags              QueryPoolCreateFlags
	QueryType          QueryType
	QueryCount         uint32
	PipelineStatistics QueryPipelineStatisticFlags
}

type QueryResultFlags uint32

type QueryType int32

type Queue uintptr

type QueueFamilyProperties struct {
	QueueFlags                  QueueFlags
	QueueCount                  uint32
	TimestampValidBits          uint32
	MinImageTransferGranularity Extent3D
}

type QueueFlags uint32

type Rect2D struct {
	Offset Offset2D
	Extent Extent2D
}

type RenderPass uint64

type RenderingAttachmentInfo struct {
	sType              StructureType
	PNext              unsafe.Pointer
	ImageView          ImageView
	ImageLayout        ImageLayout
	ResolveMode        ResolveModeFlags
	ResolveImageView   ImageView
	ResolveImageLayout ImageLayout
	LoadOp             AttachmentLoadOp
	StoreOp            AttachmentStoreOp
	ClearValue         ClearValue
}

type RenderingFlags uint32

type RenderingInfo struct {
	sType                StructureType
	PNext                unsafe.Pointer
	Flags                RenderingFlags
	RenderArea           Rect2D
	LayerCount           uint32
	ViewMask             uint32
	ColorAttachmentCount uint32
	PColorAttachments    *RenderingAttachmentInfo
	PDepthAttachment     *RenderingAttachmentInfo
	PStencilAttachment   *RenderingAttachmentInfo
}

type ResolveModeFlags uint32

type Result int32

type SampleCountFlags uint32

type Sampler uint64

type SamplerAddressMode int32

type SamplerCreateFlags uint32

type SamplerCreateInfo struct {
	sType                   StructureType
	PNext                   unsafe.Pointer
	Flags                   SamplerCreateFlags
	MagFilter               Filter
	MinFilter               Filter
	MipmapMode              SamplerMipmapMode
	AddressModeU            SamplerAddressMode
	AddressModeV            SamplerAddressMode
	AddressModeW            SamplerAddressMode
	MipLodBias              float32
	AnisotropyEnable        Bool32
	MaxAnisotropy           float32
	CompareEnable           Bool32
	CompareOp               CompareOp
	MinLod                  float32
	MaxLod                  float32
	BorderColor             BorderColor
	UnnormalizedCoordinates Bool32
}

type SamplerMipmapMode int32

type Semaphore uint64

type SemaphoreCreateFlags uint32

type SemaphoreCreateInfo struct {
	sType StructureType
	PNext unsafe.Pointer
	Flags SemaphoreCreateFlags
}

type SemaphoreSubmitInfo struct {
	sType       StructureType
	PNext       unsafe.Pointer
	Semaphore   Semaphore
	Value       uint64
	StageMask   PipelineStageFlags2
	DeviceIndex uint32
}

type SemaphoreType int32

type SemaphoreTypeCreateInfo struct {
	sType         StructureType
	PNext         unsafe.Pointer
	SemaphoreType SemaphoreType
	InitialValue  uint64
}

type SemaphoreWaitFlags uint32

type SemaphoreWaitInfo struct {
	sType          StructureType
	PNext          unsafe.Pointer
	Flags          SemaphoreWaitFlags
	SemaphoreCount uint32
	PSemaphores    *Semaphore
	PValues        *uint64
}

type ShaderFloatControlsIndependence int32

type ShaderModule uint64

type ShaderModuleCreateFlags uint32

type ShaderModuleCreateInfo struct {
	sType    StructureType
	PNext    unsafe.Pointer
	Flags    ShaderModuleCreateFlags
	CodeSize uintptr
	PCode    *uint32
}

type ShaderStageFlags uint32

type SharingMode int32

type SpecializationInfo struct {
	MapEntryCount uint32
	PMapEntries   *SpecializationMapEntry
	DataSize      uintptr
	PData         unsafe.Pointer
}

type SpecializationMapEntry struct {
	ConstantID uint32
	Offset     uint32
	Size       uintptr
}

type StencilFaceFlags uint32

type StencilOp int32

type StencilOpState struct {
	FailOp      StencilOp
	PassOp      StencilOp
	DepthFailOp StencilOp
	CompareOp   CompareOp
	CompareMask uint32
	WriteMask   uint32
	Reference   uint32
}

type StructureType int32

type SubgroupFeatureFlags uint32

type SubmitFlags uint32

type SubmitInfo2 struct {
	sType                    StructureType
	PNext                    unsafe.Pointer
	Flags                    SubmitFlags
	WaitSemaphoreInfoCount   uint32
	PWaitSemaphoreInfos      *SemaphoreSubmitInfo
	CommandBufferInfoCount   uint32
	PCommandBufferInfos      *CommandBufferSubmitInfo
	SignalSemaphoreInfoCount uint32
	PSignalSemaphoreInfos    *SemaphoreSubmitInfo
}

type Surface uint64

type SurfaceCapabilities struct {
	MinImageCount           uint32
	MaxImageCount           uint32
	CurrentExtent           Extent2D
	MinImageExtent          Extent2D
	MaxImageExtent          Extent2D
	MaxImageArrayLayers     uint32
	SupportedTransforms     SurfaceTransformFlags
	CurrentTransform        SurfaceTransformFlags
	SupportedCompositeAlpha CompositeAlphaFlags
	SupportedUsageFlags     ImageUsageFlags
}

type SurfaceFormat struct {
	Format     Format
	ColorSpace ColorSpace
}

type SurfaceTransformFlags uint32

type Swapchain uint64

type SwapchainCreateFlags uint32

type SwapchainCreateInfo struct {
	sType                 StructureType
	PNext                 unsafe.Pointer
	Flags                 SwapchainCreateFlags
	Surface               Surface
	MinImageCount         uint32
	ImageFormat           Format
	ImageColorSpace       ColorSpace
	ImageExtent           Extent2D
	ImageArrayLayers      uint32
	ImageUsage            ImageUsageFlags
	ImageSharingMode      SharingMode
	QueueFamilyIndexCount uint32
	PQueueFamilyIndices   *uint32
	PreTransform          SurfaceTransformFlags
	CompositeAlpha        CompositeAlphaFlags
	PresentMode           PresentMode
	Clipped               Bool32
	OldSwapchain          Swapchain
}

type ToolPurposeFlags uint32

type ValidationFeatureDisable int32

type ValidationFeatureEnable int32

type ValidationFeatures struct {
	sType                          StructureType
	PNext                          unsafe.Pointer
	EnabledValidationFeatureCount  uint32
	PEnabledValidationFeatures     *ValidationFeatureEnable
	DisabledValidationFeatureCount uint32
	PDisabledValidationFeatures    *ValidationFeatureDisable
}

type VertexInputAttributeDescription struct {
	Location uint32
	Binding  uint32
	Format   Format
	Offset   uint32
}

type VertexInputBindingDescription struct {
	Binding   uint32
	Stride    uint32
	InputRate VertexInputRate
}

type VertexInputRate int32

type Viewport struct {
	X        float32
	Y        float32
	Width    float32
	Height   float32
	MinDepth float32
	MaxDepth float32
}

type WriteDescriptorSet struct {
	sType            StructureType
	PNext            unsafe.Pointer
	DstSet           DescriptorSet
	DstBinding       uint32
	DstArrayElement  uint32
	DescriptorCount  uint32
	DescriptorType   DescriptorType
	PImageInfo       *DescriptorImageInfo
	PBufferInfo      *DescriptorBufferInfo
	PTexelBufferView *BufferView
}

var structureTypes = map[reflect.Type]StructureType{
	reflect.TypeFor[ApplicationInfo]():                                        0,
	reflect.TypeFor[BufferCreateInfo]():                                       12,
	reflect.TypeFor[BufferMemoryBarrier2]():                                   1000314001,
	reflect.TypeFor[CommandBufferAllocateInfo]():                              40,
	reflect.TypeFor[CommandBufferBeginInfo]():                                 42,
	reflect.TypeFor[CommandBufferInheritanceInfo]():                           41,
	reflect.TypeFor[CommandBufferSubmitInfo]():                                1000314006,
	reflect.TypeFor[CommandPoolCreateInfo]():                                  39,
	reflect.TypeFor[ComputePipelineCreateInfo]():                              29,
	reflect.TypeFor[CopyDescriptorSet]():                                      36,
	reflect.TypeFor[DebugUtilsLabel]():                                        1000128002,
	reflect.TypeFor[DebugUtilsMessengerCallbackData]():                        1000128003,
	reflect.TypeFor[DebugUtilsMessengerCreateInfo]():                          1000128004,
	reflect.TypeFor[DebugUtilsObjectNameInfo]():                               1000128000,
	reflect.TypeFor[DependencyInfo]():                                         1000314003,
	reflect.TypeFor[DescriptorPoolCreateInfo]():                               33,
	reflect.TypeFor[DescriptorSetAllocateInfo]():                              34,
	reflect.TypeFor[DescriptorSetLayoutCreateInfo]():                          32,
	reflect.TypeFor[DeviceCreateInfo]():                                       3,
	reflect.TypeFor[DeviceQueueCreateInfo]():                                  2,
	reflect.TypeFor[GraphicsPipelineCreateInfo]():                             28,
	reflect.TypeFor[ImageCreateInfo]():                                        14,
	reflect.TypeFor[ImageFormatListCreateInfo]():                              1000147000,
	reflect.TypeFor[ImageMemoryBarrier2]():                                    1000314002,
	reflect.TypeFor[ImageViewCreateInfo]():                                    15,
	reflect.TypeFor[ImageViewUsageCreateInfo]():                               1000117002,
	reflect.TypeFor[InstanceCreateInfo]():                                     1,
	reflect.TypeFor[MemoryAllocateInfo]():                                     5,
	reflect.TypeFor[MemoryBarrier2]():                                         1000314000,
	reflect.TypeFor[PhysicalDeviceFeatures2]():                                1000059000,
	reflect.TypeFor[PhysicalDeviceMemoryBudgetProperties]():                   1000237000,
	reflect.TypeFor[PhysicalDeviceMemoryProperties2]():                        1000059006,
	reflect.TypeFor[PhysicalDeviceProperties2]():                              1000059001,
	reflect.TypeFor[PhysicalDeviceShaderAtomicFloatFeatures]():                1000260000,
	reflect.TypeFor[PhysicalDeviceShaderSubgroupUniformControlFlowFeatures](): 1000323000,
	reflect.TypeFor[PhysicalDeviceToolProperties]():                           1000245000,
	reflect.TypeFor[PhysicalDeviceVulkan11Features]():                         49,
	reflect.TypeFor[PhysicalDeviceVulkan11Properties]():                       50,
	reflect.TypeFor[PhysicalDeviceVulkan12Features]():                         51,
	reflect.TypeFor[PhysicalDeviceVulkan12Properties]():                       52,
	reflect.TypeFor[PhysicalDeviceVulkan13Features]():                         53,
	reflect.TypeFor[PhysicalDeviceVulkan13Properties]():                       54,
	reflect.TypeFor[PipelineCacheCreateInfo]():                                17,
	reflect.TypeFor[PipelineColorBlendStateCreateInfo]():                      26,
	reflect.TypeFor[PipelineDepthStencilStateCreateInfo]():                    25,
	reflect.TypeFor[PipelineDynamicStateCreateInfo]():                         27,
	reflect.TypeFor[PipelineInputAssemblyStateCreateInfo]():                   20,
	reflect.TypeFor[PipelineLayoutCreateInfo]():                               30,
	reflect.TypeFor[PipelineMultisampleStateCreateInfo]():                     24,
	reflect.TypeFor[PipelineRasterizationStateCreateInfo]():                   23,
	reflect.TypeFor[PipelineRenderingCreateInfo]():                            1000044002,
	reflect.TypeFor[PipelineShaderStageCreateInfo]():                          18,
	reflect.TypeFor[PipelineShaderStageRequiredSubgroupSizeCreateInfo]():      1000225001,
	reflect.TypeFor[PipelineTessellationStateCreateInfo]():                    21,
	reflect.TypeFor[PipelineVertexInputStateCreateInfo]():                     19,
	reflect.TypeFor[PipelineViewportStateCreateInfo]():                        22,
	reflect.TypeFor[PresentInfo]():                                            1000001001,
	reflect.TypeFor[QueryPoolCreateInfo]():                                    11,
	reflect.TypeFor[RenderingAttachmentInfo]():                                1000044001,
	reflect.TypeFor[RenderingInfo]():                                          1000044000,
	reflect.TypeFor[SamplerCreateInfo]():                                      31,
	reflect.TypeFor[SemaphoreCreateInfo]():                                    9,
	reflect.TypeFor[SemaphoreSubmitInfo]():                                    1000314005,
	reflect.TypeFor[SemaphoreTypeCreateInfo]():                                1000207002,
	reflect.TypeFor[SemaphoreWaitInfo]():                                      1000207004,
	reflect.TypeFor[ShaderModuleCreateInfo]():                                 16,
	reflect.TypeFor[SubmitInfo2]():                                            1000314004,
	reflect.TypeFor[SwapchainCreateInfo]():                                    1000001000,
	reflect.TypeFor[ValidationFeatures]():                                     1000247000,
	reflect.TypeFor[WriteDescriptorSet]():                                     35,
}

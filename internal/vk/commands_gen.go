// Code generated from vk.xml by internal/gen. DO NOT EDIT.

package vk

import "unsafe"

// A Table holds the commands of one instance and its device. Tests replace entries to watch calls and inject faults.
type Table struct {
	AcquireNextImage                       func(device Device, swapchain Swapchain, timeout uint64, semaphore Semaphore, fence Fence, pImageIndex *uint32) Result
	AllocateCommandBuffers                 func(device Device, pAllocateInfo *CommandBufferAllocateInfo, pCommandBuffers *CommandBuffer) Result
	AllocateDescriptorSets                 func(device Device, pAllocateInfo *DescriptorSetAllocateInfo, pDescriptorSets *DescriptorSet) Result
	AllocateMemory                         func(device Device, pAllocateInfo *MemoryAllocateInfo, pMemory *DeviceMemory) Result
	BeginCommandBuffer                     func(commandBuffer CommandBuffer, pBeginInfo *CommandBufferBeginInfo) Result
	BindBufferMemory                       func(device Device, buffer Buffer, memory DeviceMemory, memoryOffset uint64) Result
	BindImageMemory                        func(device Device, image Image, memory DeviceMemory, memoryOffset uint64) Result
	CmdBeginDebugUtilsLabel                func(commandBuffer CommandBuffer, pLabelInfo *DebugUtilsLabel)
	CmdBeginRendering                      func(commandBuffer CommandBuffer, pRenderingInfo *RenderingInfo)
	CmdBindDescriptorSets                  func(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, layout PipelineLayout, firstSet uint32, descriptorSetCount uint32, pDescriptorSets *DescriptorSet, dynamicOffsetCount uint32, pDynamicOffsets *uint32)
	CmdBindIndexBuffer                     func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, indexType IndexType)
	CmdBindPipeline                        func(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, pipeline Pipeline)
	CmdBindVertexBuffers                   func(commandBuffer CommandBuffer, firstBinding uint32, bindingCount uint32, pBuffers *Buffer, pOffsets *uint64)
	CmdBlitImage                           func(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, pRegions *ImageBlit, filter Filter)
	CmdClearColorImage                     func(commandBuffer CommandBuffer, image Image, imageLayout ImageLayout, pColor *ClearColorValue, rangeCount uint32, pRanges *ImageSubresourceRange)
	CmdClearDepthStencilImage              func(commandBuffer CommandBuffer, image Image, imageLayout ImageLayout, pDepthStencil *ClearDepthStencilValue, rangeCount uint32, pRanges *ImageSubresourceRange)
	CmdCopyBuffer                          func(commandBuffer CommandBuffer, srcBuffer Buffer, dstBuffer Buffer, regionCount uint32, pRegions *BufferCopy)
	CmdCopyBufferToImage                   func(commandBuffer CommandBuffer, srcBuffer Buffer, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, pRegions *BufferImageCopy)
	CmdCopyImage                           func(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, pRegions *ImageCopy)
	CmdCopyImageToBuffer                   func(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstBuffer Buffer, regionCount uint32, pRegions *BufferImageCopy)
	CmdDispatch                            func(commandBuffer CommandBuffer, groupCountX uint32, groupCountY uint32, groupCountZ uint32)
	CmdDispatchIndirect                    func(commandBuffer CommandBuffer, buffer Buffer, offset uint64)
	CmdDraw                                func(commandBuffer CommandBuffer, vertexCount uint32, instanceCount uint32, firstVertex uint32, firstInstance uint32)
	CmdDrawIndexed                         func(commandBuffer CommandBuffer, indexCount uint32, instanceCount uint32, firstIndex uint32, vertexOffset int32, firstInstance uint32)
	CmdDrawIndexedIndirect                 func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, drawCount uint32, stride uint32)
	CmdDrawIndexedIndirectCount            func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, countBuffer Buffer, countBufferOffset uint64, maxDrawCount uint32, stride uint32)
	CmdDrawIndirect                        func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, drawCount uint32, stride uint32)
	CmdDrawIndirectCount                   func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, countBuffer Buffer, countBufferOffset uint64, maxDrawCount uint32, stride uint32)
	CmdEndDebugUtilsLabel                  func(commandBuffer CommandBuffer)
	CmdEndRendering                        func(commandBuffer CommandBuffer)
	CmdFillBuffer                          func(commandBuffer CommandBuffer, dstBuffer Buffer, dstOffset uint64, size uint64, data uint32)
	CmdPipelineBarrier2                    func(commandBuffer CommandBuffer, pDependencyInfo *DependencyInfo)
	CmdPushConstants                       func(commandBuffer CommandBuffer, layout PipelineLayout, stageFlags ShaderStageFlags, offset uint32, size uint32, pValues unsafe.Pointer)
	CmdPushDescriptorSet                   func(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, layout PipelineLayout, set uint32, descriptorWriteCount uint32, pDescriptorWrites *WriteDescriptorSet)
	CmdResetQueryPool                      func(commandBuffer CommandBuffer, queryPool QueryPool, firstQuery uint32, queryCount uint32)
	CmdSetScissor                          func(commandBuffer CommandBuffer, firstScissor uint32, scissorCount uint32, pScissors *Rect2D)
	CmdSetStencilReference                 func(commandBuffer CommandBuffer, faceMask StencilFaceFlags, reference uint32)
	CmdSetViewport                         func(commandBuffer CommandBuffer, firstViewport uint32, viewportCount uint32, pViewports *Viewport)
	CmdWriteTimestamp2                     func(commandBuffer CommandBuffer, stage PipelineStageFlags2, queryPool QueryPool, query uint32)
	CreateBuffer                           func(device Device, pCreateInfo *BufferCreateInfo, pBuffer *Buffer) Result
	CreateCommandPool                      func(device Device, pCreateInfo *CommandPoolCreateInfo, pCommandPool *CommandPool) Result
	CreateComputePipelines                 func(device Device, pipelineCache PipelineCache, createInfoCount uint32, pCreateInfos *ComputePipelineCreateInfo, pPipelines *Pipeline) Result
	CreateDebugUtilsMessenger              func(instance Instance, pCreateInfo *DebugUtilsMessengerCreateInfo, pMessenger *DebugUtilsMessenger) Result
	CreateDescriptorPool                   func(device Device, pCreateInfo *DescriptorPoolCreateInfo, pDescriptorPool *DescriptorPool) Result
	CreateDescriptorSetLayout              func(device Device, pCreateInfo *DescriptorSetLayoutCreateInfo, pSetLayout *DescriptorSetLayout) Result
	CreateDevice                           func(physicalDevice PhysicalDevice, pCreateInfo *DeviceCreateInfo, pDevice *Device) Result
	CreateGraphicsPipelines                func(device Device, pipelineCache PipelineCache, createInfoCount uint32, pCreateInfos *GraphicsPipelineCreateInfo, pPipelines *Pipeline) Result
	CreateImage                            func(device Device, pCreateInfo *ImageCreateInfo, pImage *Image) Result
	CreateImageView                        func(device Device, pCreateInfo *ImageViewCreateInfo, pView *ImageView) Result
	CreateInstance                         func(pCreateInfo *InstanceCreateInfo, pInstance *Instance) Result
	CreatePipelineCache                    func(device Device, pCreateInfo *PipelineCacheCreateInfo, pPipelineCache *PipelineCache) Result
	CreatePipelineLayout                   func(device Device, pCreateInfo *PipelineLayoutCreateInfo, pPipelineLayout *PipelineLayout) Result
	CreateQueryPool                        func(device Device, pCreateInfo *QueryPoolCreateInfo, pQueryPool *QueryPool) Result
	CreateSampler                          func(device Device, pCreateInfo *SamplerCreateInfo, pSampler *Sampler) Result
	CreateSemaphore                        func(device Device, pCreateInfo *SemaphoreCreateInfo, pSemaphore *Semaphore) Result
	CreateShaderModule                     func(device Device, pCreateInfo *ShaderModuleCreateInfo, pShaderModule *ShaderModule) Result
	CreateSwapchain                        func(device Device, pCreateInfo *SwapchainCreateInfo, pSwapchain *Swapchain) Result
	DestroyBuffer                          func(device Device, buffer Buffer)
	DestroyCommandPool                     func(device Device, commandPool CommandPool)
	DestroyDebugUtilsMessenger             func(instance Instance, messenger DebugUtilsMessenger)
	DestroyDescriptorPool                  func(device Device, descriptorPool DescriptorPool)
	DestroyDescriptorSetLayout             func(device Device, descriptorSetLayout DescriptorSetLayout)
	DestroyDevice                          func(device Device)
	DestroyImage                           func(device Device, image Image)
	DestroyImageView                       func(device Device, imageView ImageView)
	DestroyInstance                        func(instance Instance)
	DestroyPipeline                        func(device Device, pipeline Pipeline)
	DestroyPipelineCache                   func(device Device, pipelineCache PipelineCache)
	DestroyPipelineLayout                  func(device Device, pipelineLayout PipelineLayout)
	DestroyQueryPool                       func(device Device, queryPool QueryPool)
	DestroySampler                         func(device Device, sampler Sampler)
	DestroySemaphore                       func(device Device, semaphore Semaphore)
	DestroyShaderModule                    func(device Device, shaderModule ShaderModule)
	DestroySurface                         func(instance Instance, surface Surface)
	DestroySwapchain                       func(device Device, swapchain Swapchain)
	DeviceWaitIdle                         func(device Device) Result
	EndCommandBuffer                       func(commandBuffer CommandBuffer) Result
	EnumerateDeviceExtensionProperties     func(physicalDevice PhysicalDevice, pLayerName *byte, pPropertyCount *uint32, pProperties *ExtensionProperties) Result
	EnumerateInstanceExtensionProperties   func(pLayerName *byte, pPropertyCount *uint32, pProperties *ExtensionProperties) Result
	EnumeratePhysicalDevices               func(instance Instance, pPhysicalDeviceCount *uint32, pPhysicalDevices *PhysicalDevice) Result
	FreeMemory                             func(device Device, memory DeviceMemory)
	GetBufferMemoryRequirements            func(device Device, buffer Buffer, pMemoryRequirements *MemoryRequirements)
	GetDeviceQueue                         func(device Device, queueFamilyIndex uint32, queueIndex uint32, pQueue *Queue)
	GetImageMemoryRequirements             func(device Device, image Image, pMemoryRequirements *MemoryRequirements)
	GetPhysicalDeviceFeatures2             func(physicalDevice PhysicalDevice, pFeatures *PhysicalDeviceFeatures2)
	GetPhysicalDeviceFormatProperties      func(physicalDevice PhysicalDevice, format Format, pFormatProperties *FormatProperties)
	GetPhysicalDeviceImageFormatProperties func(physicalDevice PhysicalDevice, format Format, kind ImageType, tiling ImageTiling, usage ImageUsageFlags, flags ImageCreateFlags, pImageFormatProperties *ImageFormatProperties) Result
	GetPhysicalDeviceMemoryProperties      func(physicalDevice PhysicalDevice, pMemoryProperties *PhysicalDeviceMemoryProperties)
	GetPhysicalDeviceMemoryProperties2     func(physicalDevice PhysicalDevice, pMemoryProperties *PhysicalDeviceMemoryProperties2)
	GetPhysicalDeviceProperties            func(physicalDevice PhysicalDevice, pProperties *PhysicalDeviceProperties)
	GetPhysicalDeviceProperties2           func(physicalDevice PhysicalDevice, pProperties *PhysicalDeviceProperties2)
	GetPhysicalDeviceQueueFamilyProperties func(physicalDevice PhysicalDevice, pQueueFamilyPropertyCount *uint32, pQueueFamilyProperties *QueueFamilyProperties)
	GetPhysicalDeviceSurfaceCapabilities   func(physicalDevice PhysicalDevice, surface Surface, pSurfaceCapabilities *SurfaceCapabilities) Result
	GetPhysicalDeviceSurfaceFormats        func(physicalDevice PhysicalDevice, surface Surface, pSurfaceFormatCount *uint32, pSurfaceFormats *SurfaceFormat) Result
	GetPhysicalDeviceSurfacePresentModes   func(physicalDevice PhysicalDevice, surface Surface, pPresentModeCount *uint32, pPresentModes *PresentMode) Result
	GetPhysicalDeviceSurfaceSupport        func(physicalDevice PhysicalDevice, queueFamilyIndex uint32, surface Surface, pSupported *Bool32) Result
	GetPhysicalDeviceToolProperties        func(physicalDevice PhysicalDevice, pToolCount *uint32, pToolProperties *PhysicalDeviceToolProperties) Result
	GetPipelineCacheData                   func(device Device, pipelineCache PipelineCache, pDataSize *uintptr, pData unsafe.Pointer) Result
	GetQueryPoolResults                    func(device Device, queryPool QueryPool, firstQuery uint32, queryCount uint32, dataSize uintptr, pData unsafe.Pointer, stride uint64, flags QueryResultFlags) Result
	GetSemaphoreCounterValue               func(device Device, semaphore Semaphore, pValue *uint64) Result
	GetSwapchainImages                     func(device Device, swapchain Swapchain, pSwapchainImageCount *uint32, pSwapchainImages *Image) Result
	MapMemory                              func(device Device, memory DeviceMemory, offset uint64, size uint64, flags MemoryMapFlags, ppData *unsafe.Pointer) Result
	QueuePresent                           func(queue Queue, pPresentInfo *PresentInfo) Result
	QueueSubmit2                           func(queue Queue, submitCount uint32, pSubmits *SubmitInfo2, fence Fence) Result
	QueueWaitIdle                          func(queue Queue) Result
	ResetCommandPool                       func(device Device, commandPool CommandPool, flags CommandPoolResetFlags) Result
	ResetDescriptorPool                    func(device Device, descriptorPool DescriptorPool, flags DescriptorPoolResetFlags) Result
	ResetQueryPool                         func(device Device, queryPool QueryPool, firstQuery uint32, queryCount uint32)
	SetDebugUtilsObjectName                func(device Device, pNameInfo *DebugUtilsObjectNameInfo) Result
	UpdateDescriptorSets                   func(device Device, descriptorWriteCount uint32, pDescriptorWrites *WriteDescriptorSet, descriptorCopyCount uint32, pDescriptorCopies *CopyDescriptorSet)
	WaitSemaphores                         func(device Device, pWaitInfo *SemaphoreWaitInfo, timeout uint64) Result

	addresses *addresses
}

var commandNames = [...]string{
	"vkAcquireNextImageKHR",
	"vkAllocateCommandBuffers",
	"vkAllocateDescriptorSets",
	"vkAllocateMemory",
	"vkBeginCommandBuffer",
	"vkBindBufferMemory",
	"vkBindImageMemory",
	"vkCmdBeginDebugUtilsLabelEXT",
	"vkCmdBeginRendering",
	"vkCmdBindDescriptorSets",
	"vkCmdBindIndexBuffer",
	"vkCmdBindPipeline",
	"vkCmdBindVertexBuffers",
	"vkCmdBlitImage",
	"vkCmdClearColorImage",
	"vkCmdClearDepthStencilImage",
	"vkCmdCopyBuffer",
	"vkCmdCopyBufferToImage",
	"vkCmdCopyImage",
	"vkCmdCopyImageToBuffer",
	"vkCmdDispatch",
	"vkCmdDispatchIndirect",
	"vkCmdDraw",
	"vkCmdDrawIndexed",
	"vkCmdDrawIndexedIndirect",
	"vkCmdDrawIndexedIndirectCount",
	"vkCmdDrawIndirect",
	"vkCmdDrawIndirectCount",
	"vkCmdEndDebugUtilsLabelEXT",
	"vkCmdEndRendering",
	"vkCmdFillBuffer",
	"vkCmdPipelineBarrier2",
	"vkCmdPushConstants",
	"vkCmdPushDescriptorSetKHR",
	"vkCmdResetQueryPool",
	"vkCmdSetScissor",
	"vkCmdSetStencilReference",
	"vkCmdSetViewport",
	"vkCmdWriteTimestamp2",
	"vkCreateBuffer",
	"vkCreateCommandPool",
	"vkCreateComputePipelines",
	"vkCreateDebugUtilsMessengerEXT",
	"vkCreateDescriptorPool",
	"vkCreateDescriptorSetLayout",
	"vkCreateDevice",
	"vkCreateGraphicsPipelines",
	"vkCreateImage",
	"vkCreateImageView",
	"vkCreateInstance",
	"vkCreatePipelineCache",
	"vkCreatePipelineLayout",
	"vkCreateQueryPool",
	"vkCreateSampler",
	"vkCreateSemaphore",
	"vkCreateShaderModule",
	"vkCreateSwapchainKHR",
	"vkDestroyBuffer",
	"vkDestroyCommandPool",
	"vkDestroyDebugUtilsMessengerEXT",
	"vkDestroyDescriptorPool",
	"vkDestroyDescriptorSetLayout",
	"vkDestroyDevice",
	"vkDestroyImage",
	"vkDestroyImageView",
	"vkDestroyInstance",
	"vkDestroyPipeline",
	"vkDestroyPipelineCache",
	"vkDestroyPipelineLayout",
	"vkDestroyQueryPool",
	"vkDestroySampler",
	"vkDestroySemaphore",
	"vkDestroyShaderModule",
	"vkDestroySurfaceKHR",
	"vkDestroySwapchainKHR",
	"vkDeviceWaitIdle",
	"vkEndCommandBuffer",
	"vkEnumerateDeviceExtensionProperties",
	"vkEnumerateInstanceExtensionProperties",
	"vkEnumeratePhysicalDevices",
	"vkFreeMemory",
	"vkGetBufferMemoryRequirements",
	"vkGetDeviceQueue",
	"vkGetImageMemoryRequirements",
	"vkGetPhysicalDeviceFeatures2",
	"vkGetPhysicalDeviceFormatProperties",
	"vkGetPhysicalDeviceImageFormatProperties",
	"vkGetPhysicalDeviceMemoryProperties",
	"vkGetPhysicalDeviceMemoryProperties2",
	"vkGetPhysicalDeviceProperties",
	"vkGetPhysicalDeviceProperties2",
	"vkGetPhysicalDeviceQueueFamilyProperties",
	"vkGetPhysicalDeviceSurfaceCapabilitiesKHR",
	"vkGetPhysicalDeviceSurfaceFormatsKHR",
	"vkGetPhysicalDeviceSurfacePresentModesKHR",
	"vkGetPhysicalDeviceSurfaceSupportKHR",
	"vkGetPhysicalDeviceToolProperties",
	"vkGetPipelineCacheData",
	"vkGetQueryPoolResults",
	"vkGetSemaphoreCounterValue",
	"vkGetSwapchainImagesKHR",
	"vkMapMemory",
	"vkQueuePresentKHR",
	"vkQueueSubmit2",
	"vkQueueWaitIdle",
	"vkResetCommandPool",
	"vkResetDescriptorPool",
	"vkResetQueryPool",
	"vkSetDebugUtilsObjectNameEXT",
	"vkUpdateDescriptorSets",
	"vkWaitSemaphores",
}

func newTable(at *addresses) *Table {
	return &Table{
		AcquireNextImage: func(device Device, swapchain Swapchain, timeout uint64, semaphore Semaphore, fence Fence, pImageIndex *uint32) Result {
			return Result(call(at[0], uintptr(device), uintptr(swapchain), uintptr(timeout), uintptr(semaphore), uintptr(fence), uintptr(unsafe.Pointer(pImageIndex)), 0, 0))
		},
		AllocateCommandBuffers: func(device Device, pAllocateInfo *CommandBufferAllocateInfo, pCommandBuffers *CommandBuffer) Result {
			return Result(call(at[1], uintptr(device), uintptr(unsafe.Pointer(pAllocateInfo)), uintptr(unsafe.Pointer(pCommandBuffers)), 0, 0, 0, 0, 0))
		},
		AllocateDescriptorSets: func(device Device, pAllocateInfo *DescriptorSetAllocateInfo, pDescriptorSets *DescriptorSet) Result {
			return Result(call(at[2], uintptr(device), uintptr(unsafe.Pointer(pAllocateInfo)), uintptr(unsafe.Pointer(pDescriptorSets)), 0, 0, 0, 0, 0))
		},
		AllocateMemory: func(device Device, pAllocateInfo *MemoryAllocateInfo, pMemory *DeviceMemory) Result {
			return Result(call(at[3], uintptr(device), uintptr(unsafe.Pointer(pAllocateInfo)), 0, uintptr(unsafe.Pointer(pMemory)), 0, 0, 0, 0))
		},
		BeginCommandBuffer: func(commandBuffer CommandBuffer, pBeginInfo *CommandBufferBeginInfo) Result {
			return Result(call(at[4], uintptr(commandBuffer), uintptr(unsafe.Pointer(pBeginInfo)), 0, 0, 0, 0, 0, 0))
		},
		BindBufferMemory: func(device Device, buffer Buffer, memory DeviceMemory, memoryOffset uint64) Result {
			return Result(call(at[5], uintptr(device), uintptr(buffer), uintptr(memory), uintptr(memoryOffset), 0, 0, 0, 0))
		},
		BindImageMemory: func(device Device, image Image, memory DeviceMemory, memoryOffset uint64) Result {
			return Result(call(at[6], uintptr(device), uintptr(image), uintptr(memory), uintptr(memoryOffset), 0, 0, 0, 0))
		},
		CmdBeginDebugUtilsLabel: func(commandBuffer CommandBuffer, pLabelInfo *DebugUtilsLabel) {
			call(at[7], uintptr(commandBuffer), uintptr(unsafe.Pointer(pLabelInfo)), 0, 0, 0, 0, 0, 0)
		},
		CmdBeginRendering: func(commandBuffer CommandBuffer, pRenderingInfo *RenderingInfo) {
			call(at[8], uintptr(commandBuffer), uintptr(unsafe.Pointer(pRenderingInfo)), 0, 0, 0, 0, 0, 0)
		},
		CmdBindDescriptorSets: func(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, layout PipelineLayout, firstSet uint32, descriptorSetCount uint32, pDescriptorSets *DescriptorSet, dynamicOffsetCount uint32, pDynamicOffsets *uint32) {
			call(at[9], uintptr(commandBuffer), uintptr(pipelineBindPoint), uintptr(layout), uintptr(firstSet), uintptr(descriptorSetCount), uintptr(unsafe.Pointer(pDescriptorSets)), uintptr(dynamicOffsetCount), uintptr(unsafe.Pointer(pDynamicOffsets)))
		},
		CmdBindIndexBuffer: func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, indexType IndexType) {
			call(at[10], uintptr(commandBuffer), uintptr(buffer), uintptr(offset), uintptr(indexType), 0, 0, 0, 0)
		},
		CmdBindPipeline: func(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, pipeline Pipeline) {
			call(at[11], uintptr(commandBuffer), uintptr(pipelineBindPoint), uintptr(pipeline), 0, 0, 0, 0, 0)
		},
		CmdBindVertexBuffers: func(commandBuffer CommandBuffer, firstBinding uint32, bindingCount uint32, pBuffers *Buffer, pOffsets *uint64) {
			call(at[12], uintptr(commandBuffer), uintptr(firstBinding), uintptr(bindingCount), uintptr(unsafe.Pointer(pBuffers)), uintptr(unsafe.Pointer(pOffsets)), 0, 0, 0)
		},
		CmdBlitImage: func(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, pRegions *ImageBlit, filter Filter) {
			call(at[13], uintptr(commandBuffer), uintptr(srcImage), uintptr(srcImageLayout), uintptr(dstImage), uintptr(dstImageLayout), uintptr(regionCount), uintptr(unsafe.Pointer(pRegions)), uintptr(filter))
		},
		CmdClearColorImage: func(commandBuffer CommandBuffer, image Image, imageLayout ImageLayout, pColor *ClearColorValue, rangeCount uint32, pRanges *ImageSubresourceRange) {
			call(at[14], uintptr(commandBuffer), uintptr(image), uintptr(imageLayout), uintptr(unsafe.Pointer(pColor)), uintptr(rangeCount), uintptr(unsafe.Pointer(pRanges)), 0, 0)
		},
		CmdClearDepthStencilImage: func(commandBuffer CommandBuffer, image Image, imageLayout ImageLayout, pDepthStencil *ClearDepthStencilValue, rangeCount uint32, pRanges *ImageSubresourceRange) {
			call(at[15], uintptr(commandBuffer), uintptr(image), uintptr(imageLayout), uintptr(unsafe.Pointer(pDepthStencil)), uintptr(rangeCount), uintptr(unsafe.Pointer(pRanges)), 0, 0)
		},
		CmdCopyBuffer: func(commandBuffer CommandBuffer, srcBuffer Buffer, dstBuffer Buffer, regionCount uint32, pRegions *BufferCopy) {
			call(at[16], uintptr(commandBuffer), uintptr(srcBuffer), uintptr(dstBuffer), uintptr(regionCount), uintptr(unsafe.Pointer(pRegions)), 0, 0, 0)
		},
		CmdCopyBufferToImage: func(commandBuffer CommandBuffer, srcBuffer Buffer, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, pRegions *BufferImageCopy) {
			call(at[17], uintptr(commandBuffer), uintptr(srcBuffer), uintptr(dstImage), uintptr(dstImageLayout), uintptr(regionCount), uintptr(unsafe.Pointer(pRegions)), 0, 0)
		},
		CmdCopyImage: func(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, pRegions *ImageCopy) {
			call(at[18], uintptr(commandBuffer), uintptr(srcImage), uintptr(srcImageLayout), uintptr(dstImage), uintptr(dstImageLayout), uintptr(regionCount), uintptr(unsafe.Pointer(pRegions)), 0)
		},
		CmdCopyImageToBuffer: func(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstBuffer Buffer, regionCount uint32, pRegions *BufferImageCopy) {
			call(at[19], uintptr(commandBuffer), uintptr(srcImage), uintptr(srcImageLayout), uintptr(dstBuffer), uintptr(regionCount), uintptr(unsafe.Pointer(pRegions)), 0, 0)
		},
		CmdDispatch: func(commandBuffer CommandBuffer, groupCountX uint32, groupCountY uint32, groupCountZ uint32) {
			call(at[20], uintptr(commandBuffer), uintptr(groupCountX), uintptr(groupCountY), uintptr(groupCountZ), 0, 0, 0, 0)
		},
		CmdDispatchIndirect: func(commandBuffer CommandBuffer, buffer Buffer, offset uint64) {
			call(at[21], uintptr(commandBuffer), uintptr(buffer), uintptr(offset), 0, 0, 0, 0, 0)
		},
		CmdDraw: func(commandBuffer CommandBuffer, vertexCount uint32, instanceCount uint32, firstVertex uint32, firstInstance uint32) {
			call(at[22], uintptr(commandBuffer), uintptr(vertexCount), uintptr(instanceCount), uintptr(firstVertex), uintptr(firstInstance), 0, 0, 0)
		},
		CmdDrawIndexed: func(commandBuffer CommandBuffer, indexCount uint32, instanceCount uint32, firstIndex uint32, vertexOffset int32, firstInstance uint32) {
			call(at[23], uintptr(commandBuffer), uintptr(indexCount), uintptr(instanceCount), uintptr(firstIndex), uintptr(vertexOffset), uintptr(firstInstance), 0, 0)
		},
		CmdDrawIndexedIndirect: func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, drawCount uint32, stride uint32) {
			call(at[24], uintptr(commandBuffer), uintptr(buffer), uintptr(offset), uintptr(drawCount), uintptr(stride), 0, 0, 0)
		},
		CmdDrawIndexedIndirectCount: func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, countBuffer Buffer, countBufferOffset uint64, maxDrawCount uint32, stride uint32) {
			call(at[25], uintptr(commandBuffer), uintptr(buffer), uintptr(offset), uintptr(countBuffer), uintptr(countBufferOffset), uintptr(maxDrawCount), uintptr(stride), 0)
		},
		CmdDrawIndirect: func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, drawCount uint32, stride uint32) {
			call(at[26], uintptr(commandBuffer), uintptr(buffer), uintptr(offset), uintptr(drawCount), uintptr(stride), 0, 0, 0)
		},
		CmdDrawIndirectCount: func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, countBuffer Buffer, countBufferOffset uint64, maxDrawCount uint32, stride uint32) {
			call(at[27], uintptr(commandBuffer), uintptr(buffer), uintptr(offset), uintptr(countBuffer), uintptr(countBufferOffset), uintptr(maxDrawCount), uintptr(stride), 0)
		},
		CmdEndDebugUtilsLabel: func(commandBuffer CommandBuffer) {
			call(at[28], uintptr(commandBuffer), 0, 0, 0, 0, 0, 0, 0)
		},
		CmdEndRendering: func(commandBuffer CommandBuffer) {
			call(at[29], uintptr(commandBuffer), 0, 0, 0, 0, 0, 0, 0)
		},
		CmdFillBuffer: func(commandBuffer CommandBuffer, dstBuffer Buffer, dstOffset uint64, size uint64, data uint32) {
			call(at[30], uintptr(commandBuffer), uintptr(dstBuffer), uintptr(dstOffset), uintptr(size), uintptr(data), 0, 0, 0)
		},
		CmdPipelineBarrier2: func(commandBuffer CommandBuffer, pDependencyInfo *DependencyInfo) {
			call(at[31], uintptr(commandBuffer), uintptr(unsafe.Pointer(pDependencyInfo)), 0, 0, 0, 0, 0, 0)
		},
		CmdPushConstants: func(commandBuffer CommandBuffer, layout PipelineLayout, stageFlags ShaderStageFlags, offset uint32, size uint32, pValues unsafe.Pointer) {
			call(at[32], uintptr(commandBuffer), uintptr(layout), uintptr(stageFlags), uintptr(offset), uintptr(size), uintptr(pValues), 0, 0)
		},
		CmdPushDescriptorSet: func(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, layout PipelineLayout, set uint32, descriptorWriteCount uint32, pDescriptorWrites *WriteDescriptorSet) {
			call(at[33], uintptr(commandBuffer), uintptr(pipelineBindPoint), uintptr(layout), uintptr(set), uintptr(descriptorWriteCount), uintptr(unsafe.Pointer(pDescriptorWrites)), 0, 0)
		},
		CmdResetQueryPool: func(commandBuffer CommandBuffer, queryPool QueryPool, firstQuery uint32, queryCount uint32) {
			call(at[34], uintptr(commandBuffer), uintptr(queryPool), uintptr(firstQuery), uintptr(queryCount), 0, 0, 0, 0)
		},
		CmdSetScissor: func(commandBuffer CommandBuffer, firstScissor uint32, scissorCount uint32, pScissors *Rect2D) {
			call(at[35], uintptr(commandBuffer), uintptr(firstScissor), uintptr(scissorCount), uintptr(unsafe.Pointer(pScissors)), 0, 0, 0, 0)
		},
		CmdSetStencilReference: func(commandBuffer CommandBuffer, faceMask StencilFaceFlags, reference uint32) {
			call(at[36], uintptr(commandBuffer), uintptr(faceMask), uintptr(reference), 0, 0, 0, 0, 0)
		},
		CmdSetViewport: func(commandBuffer CommandBuffer, firstViewport uint32, viewportCount uint32, pViewports *Viewport) {
			call(at[37], uintptr(commandBuffer), uintptr(firstViewport), uintptr(viewportCount), uintptr(unsafe.Pointer(pViewports)), 0, 0, 0, 0)
		},
		CmdWriteTimestamp2: func(commandBuffer CommandBuffer, stage PipelineStageFlags2, queryPool QueryPool, query uint32) {
			call(at[38], uintptr(commandBuffer), uintptr(stage), uintptr(queryPool), uintptr(query), 0, 0, 0, 0)
		},
		CreateBuffer: func(device Device, pCreateInfo *BufferCreateInfo, pBuffer *Buffer) Result {
			return Result(call(at[39], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pBuffer)), 0, 0, 0, 0))
		},
		CreateCommandPool: func(device Device, pCreateInfo *CommandPoolCreateInfo, pCommandPool *CommandPool) Result {
			return Result(call(at[40], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pCommandPool)), 0, 0, 0, 0))
		},
		CreateComputePipelines: func(device Device, pipelineCache PipelineCache, createInfoCount uint32, pCreateInfos *ComputePipelineCreateInfo, pPipelines *Pipeline) Result {
			return Result(call(at[41], uintptr(device), uintptr(pipelineCache), uintptr(createInfoCount), uintptr(unsafe.Pointer(pCreateInfos)), 0, uintptr(unsafe.Pointer(pPipelines)), 0, 0))
		},
		CreateDebugUtilsMessenger: func(instance Instance, pCreateInfo *DebugUtilsMessengerCreateInfo, pMessenger *DebugUtilsMessenger) Result {
			return Result(call(at[42], uintptr(instance), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pMessenger)), 0, 0, 0, 0))
		},
		CreateDescriptorPool: func(device Device, pCreateInfo *DescriptorPoolCreateInfo, pDescriptorPool *DescriptorPool) Result {
			return Result(call(at[43], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pDescriptorPool)), 0, 0, 0, 0))
		},
		CreateDescriptorSetLayout: func(device Device, pCreateInfo *DescriptorSetLayoutCreateInfo, pSetLayout *DescriptorSetLayout) Result {
			return Result(call(at[44], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pSetLayout)), 0, 0, 0, 0))
		},
		CreateDevice: func(physicalDevice PhysicalDevice, pCreateInfo *DeviceCreateInfo, pDevice *Device) Result {
			return Result(call(at[45], uintptr(physicalDevice), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pDevice)), 0, 0, 0, 0))
		},
		CreateGraphicsPipelines: func(device Device, pipelineCache PipelineCache, createInfoCount uint32, pCreateInfos *GraphicsPipelineCreateInfo, pPipelines *Pipeline) Result {
			return Result(call(at[46], uintptr(device), uintptr(pipelineCache), uintptr(createInfoCount), uintptr(unsafe.Pointer(pCreateInfos)), 0, uintptr(unsafe.Pointer(pPipelines)), 0, 0))
		},
		CreateImage: func(device Device, pCreateInfo *ImageCreateInfo, pImage *Image) Result {
			return Result(call(at[47], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pImage)), 0, 0, 0, 0))
		},
		CreateImageView: func(device Device, pCreateInfo *ImageViewCreateInfo, pView *ImageView) Result {
			return Result(call(at[48], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pView)), 0, 0, 0, 0))
		},
		CreateInstance: func(pCreateInfo *InstanceCreateInfo, pInstance *Instance) Result {
			return Result(call(at[49], uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pInstance)), 0, 0, 0, 0, 0))
		},
		CreatePipelineCache: func(device Device, pCreateInfo *PipelineCacheCreateInfo, pPipelineCache *PipelineCache) Result {
			return Result(call(at[50], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pPipelineCache)), 0, 0, 0, 0))
		},
		CreatePipelineLayout: func(device Device, pCreateInfo *PipelineLayoutCreateInfo, pPipelineLayout *PipelineLayout) Result {
			return Result(call(at[51], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pPipelineLayout)), 0, 0, 0, 0))
		},
		CreateQueryPool: func(device Device, pCreateInfo *QueryPoolCreateInfo, pQueryPool *QueryPool) Result {
			return Result(call(at[52], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pQueryPool)), 0, 0, 0, 0))
		},
		CreateSampler: func(device Device, pCreateInfo *SamplerCreateInfo, pSampler *Sampler) Result {
			return Result(call(at[53], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pSampler)), 0, 0, 0, 0))
		},
		CreateSemaphore: func(device Device, pCreateInfo *SemaphoreCreateInfo, pSemaphore *Semaphore) Result {
			return Result(call(at[54], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pSemaphore)), 0, 0, 0, 0))
		},
		CreateShaderModule: func(device Device, pCreateInfo *ShaderModuleCreateInfo, pShaderModule *ShaderModule) Result {
			return Result(call(at[55], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pShaderModule)), 0, 0, 0, 0))
		},
		CreateSwapchain: func(device Device, pCreateInfo *SwapchainCreateInfo, pSwapchain *Swapchain) Result {
			return Result(call(at[56], uintptr(device), uintptr(unsafe.Pointer(pCreateInfo)), 0, uintptr(unsafe.Pointer(pSwapchain)), 0, 0, 0, 0))
		},
		DestroyBuffer: func(device Device, buffer Buffer) {
			call(at[57], uintptr(device), uintptr(buffer), 0, 0, 0, 0, 0, 0)
		},
		DestroyCommandPool: func(device Device, commandPool CommandPool) {
			call(at[58], uintptr(device), uintptr(commandPool), 0, 0, 0, 0, 0, 0)
		},
		DestroyDebugUtilsMessenger: func(instance Instance, messenger DebugUtilsMessenger) {
			call(at[59], uintptr(instance), uintptr(messenger), 0, 0, 0, 0, 0, 0)
		},
		DestroyDescriptorPool: func(device Device, descriptorPool DescriptorPool) {
			call(at[60], uintptr(device), uintptr(descriptorPool), 0, 0, 0, 0, 0, 0)
		},
		DestroyDescriptorSetLayout: func(device Device, descriptorSetLayout DescriptorSetLayout) {
			call(at[61], uintptr(device), uintptr(descriptorSetLayout), 0, 0, 0, 0, 0, 0)
		},
		DestroyDevice: func(device Device) {
			call(at[62], uintptr(device), 0, 0, 0, 0, 0, 0, 0)
		},
		DestroyImage: func(device Device, image Image) {
			call(at[63], uintptr(device), uintptr(image), 0, 0, 0, 0, 0, 0)
		},
		DestroyImageView: func(device Device, imageView ImageView) {
			call(at[64], uintptr(device), uintptr(imageView), 0, 0, 0, 0, 0, 0)
		},
		DestroyInstance: func(instance Instance) {
			call(at[65], uintptr(instance), 0, 0, 0, 0, 0, 0, 0)
		},
		DestroyPipeline: func(device Device, pipeline Pipeline) {
			call(at[66], uintptr(device), uintptr(pipeline), 0, 0, 0, 0, 0, 0)
		},
		DestroyPipelineCache: func(device Device, pipelineCache PipelineCache) {
			call(at[67], uintptr(device), uintptr(pipelineCache), 0, 0, 0, 0, 0, 0)
		},
		DestroyPipelineLayout: func(device Device, pipelineLayout PipelineLayout) {
			call(at[68], uintptr(device), uintptr(pipelineLayout), 0, 0, 0, 0, 0, 0)
		},
		DestroyQueryPool: func(device Device, queryPool QueryPool) {
			call(at[69], uintptr(device), uintptr(queryPool), 0, 0, 0, 0, 0, 0)
		},
		DestroySampler: func(device Device, sampler Sampler) {
			call(at[70], uintptr(device), uintptr(sampler), 0, 0, 0, 0, 0, 0)
		},
		DestroySemaphore: func(device Device, semaphore Semaphore) {
			call(at[71], uintptr(device), uintptr(semaphore), 0, 0, 0, 0, 0, 0)
		},
		DestroyShaderModule: func(device Device, shaderModule ShaderModule) {
			call(at[72], uintptr(device), uintptr(shaderModule), 0, 0, 0, 0, 0, 0)
		},
		DestroySurface: func(instance Instance, surface Surface) {
			call(at[73], uintptr(instance), uintptr(surface), 0, 0, 0, 0, 0, 0)
		},
		DestroySwapchain: func(device Device, swapchain Swapchain) {
			call(at[74], uintptr(device), uintptr(swapchain), 0, 0, 0, 0, 0, 0)
		},
		DeviceWaitIdle: func(device Device) Result {
			return Result(call(at[75], uintptr(device), 0, 0, 0, 0, 0, 0, 0))
		},
		EndCommandBuffer: func(commandBuffer CommandBuffer) Result {
			return Result(call(at[76], uintptr(commandBuffer), 0, 0, 0, 0, 0, 0, 0))
		},
		EnumerateDeviceExtensionProperties: func(physicalDevice PhysicalDevice, pLayerName *byte, pPropertyCount *uint32, pProperties *ExtensionProperties) Result {
			return Result(call(at[77], uintptr(physicalDevice), uintptr(unsafe.Pointer(pLayerName)), uintptr(unsafe.Pointer(pPropertyCount)), uintptr(unsafe.Pointer(pProperties)), 0, 0, 0, 0))
		},
		EnumerateInstanceExtensionProperties: func(pLayerName *byte, pPropertyCount *uint32, pProperties *ExtensionProperties) Result {
			return Result(call(at[78], uintptr(unsafe.Pointer(pLayerName)), uintptr(unsafe.Pointer(pPropertyCount)), uintptr(unsafe.Pointer(pProperties)), 0, 0, 0, 0, 0))
		},
		EnumeratePhysicalDevices: func(instance Instance, pPhysicalDeviceCount *uint32, pPhysicalDevices *PhysicalDevice) Result {
			return Result(call(at[79], uintptr(instance), uintptr(unsafe.Pointer(pPhysicalDeviceCount)), uintptr(unsafe.Pointer(pPhysicalDevices)), 0, 0, 0, 0, 0))
		},
		FreeMemory: func(device Device, memory DeviceMemory) {
			call(at[80], uintptr(device), uintptr(memory), 0, 0, 0, 0, 0, 0)
		},
		GetBufferMemoryRequirements: func(device Device, buffer Buffer, pMemoryRequirements *MemoryRequirements) {
			call(at[81], uintptr(device), uintptr(buffer), uintptr(unsafe.Pointer(pMemoryRequirements)), 0, 0, 0, 0, 0)
		},
		GetDeviceQueue: func(device Device, queueFamilyIndex uint32, queueIndex uint32, pQueue *Queue) {
			call(at[82], uintptr(device), uintptr(queueFamilyIndex), uintptr(queueIndex), uintptr(unsafe.Pointer(pQueue)), 0, 0, 0, 0)
		},
		GetImageMemoryRequirements: func(device Device, image Image, pMemoryRequirements *MemoryRequirements) {
			call(at[83], uintptr(device), uintptr(image), uintptr(unsafe.Pointer(pMemoryRequirements)), 0, 0, 0, 0, 0)
		},
		GetPhysicalDeviceFeatures2: func(physicalDevice PhysicalDevice, pFeatures *PhysicalDeviceFeatures2) {
			call(at[84], uintptr(physicalDevice), uintptr(unsafe.Pointer(pFeatures)), 0, 0, 0, 0, 0, 0)
		},
		GetPhysicalDeviceFormatProperties: func(physicalDevice PhysicalDevice, format Format, pFormatProperties *FormatProperties) {
			call(at[85], uintptr(physicalDevice), uintptr(format), uintptr(unsafe.Pointer(pFormatProperties)), 0, 0, 0, 0, 0)
		},
		GetPhysicalDeviceImageFormatProperties: func(physicalDevice PhysicalDevice, format Format, kind ImageType, tiling ImageTiling, usage ImageUsageFlags, flags ImageCreateFlags, pImageFormatProperties *ImageFormatProperties) Result {
			return Result(call(at[86], uintptr(physicalDevice), uintptr(format), uintptr(kind), uintptr(tiling), uintptr(usage), uintptr(flags), uintptr(unsafe.Pointer(pImageFormatProperties)), 0))
		},
		GetPhysicalDeviceMemoryProperties: func(physicalDevice PhysicalDevice, pMemoryProperties *PhysicalDeviceMemoryProperties) {
			call(at[87], uintptr(physicalDevice), uintptr(unsafe.Pointer(pMemoryProperties)), 0, 0, 0, 0, 0, 0)
		},
		GetPhysicalDeviceMemoryProperties2: func(physicalDevice PhysicalDevice, pMemoryProperties *PhysicalDeviceMemoryProperties2) {
			call(at[88], uintptr(physicalDevice), uintptr(unsafe.Pointer(pMemoryProperties)), 0, 0, 0, 0, 0, 0)
		},
		GetPhysicalDeviceProperties: func(physicalDevice PhysicalDevice, pProperties *PhysicalDeviceProperties) {
			call(at[89], uintptr(physicalDevice), uintptr(unsafe.Pointer(pProperties)), 0, 0, 0, 0, 0, 0)
		},
		GetPhysicalDeviceProperties2: func(physicalDevice PhysicalDevice, pProperties *PhysicalDeviceProperties2) {
			call(at[90], uintptr(physicalDevice), uintptr(unsafe.Pointer(pProperties)), 0, 0, 0, 0, 0, 0)
		},
		GetPhysicalDeviceQueueFamilyProperties: func(physicalDevice PhysicalDevice, pQueueFamilyPropertyCount *uint32, pQueueFamilyProperties *QueueFamilyProperties) {
			call(at[91], uintptr(physicalDevice), uintptr(unsafe.Pointer(pQueueFamilyPropertyCount)), uintptr(unsafe.Pointer(pQueueFamilyProperties)), 0, 0, 0, 0, 0)
		},
		GetPhysicalDeviceSurfaceCapabilities: func(physicalDevice PhysicalDevice, surface Surface, pSurfaceCapabilities *SurfaceCapabilities) Result {
			return Result(call(at[92], uintptr(physicalDevice), uintptr(surface), uintptr(unsafe.Pointer(pSurfaceCapabilities)), 0, 0, 0, 0, 0))
		},
		GetPhysicalDeviceSurfaceFormats: func(physicalDevice PhysicalDevice, surface Surface, pSurfaceFormatCount *uint32, pSurfaceFormats *SurfaceFormat) Result {
			return Result(call(at[93], uintptr(physicalDevice), uintptr(surface), uintptr(unsafe.Pointer(pSurfaceFormatCount)), uintptr(unsafe.Pointer(pSurfaceFormats)), 0, 0, 0, 0))
		},
		GetPhysicalDeviceSurfacePresentModes: func(physicalDevice PhysicalDevice, surface Surface, pPresentModeCount *uint32, pPresentModes *PresentMode) Result {
			return Result(call(at[94], uintptr(physicalDevice), uintptr(surface), uintptr(unsafe.Pointer(pPresentModeCount)), uintptr(unsafe.Pointer(pPresentModes)), 0, 0, 0, 0))
		},
		GetPhysicalDeviceSurfaceSupport: func(physicalDevice PhysicalDevice, queueFamilyIndex uint32, surface Surface, pSupported *Bool32) Result {
			return Result(call(at[95], uintptr(physicalDevice), uintptr(queueFamilyIndex), uintptr(surface), uintptr(unsafe.Pointer(pSupported)), 0, 0, 0, 0))
		},
		GetPhysicalDeviceToolProperties: func(physicalDevice PhysicalDevice, pToolCount *uint32, pToolProperties *PhysicalDeviceToolProperties) Result {
			return Result(call(at[96], uintptr(physicalDevice), uintptr(unsafe.Pointer(pToolCount)), uintptr(unsafe.Pointer(pToolProperties)), 0, 0, 0, 0, 0))
		},
		GetPipelineCacheData: func(device Device, pipelineCache PipelineCache, pDataSize *uintptr, pData unsafe.Pointer) Result {
			return Result(call(at[97], uintptr(device), uintptr(pipelineCache), uintptr(unsafe.Pointer(pDataSize)), uintptr(pData), 0, 0, 0, 0))
		},
		GetQueryPoolResults: func(device Device, queryPool QueryPool, firstQuery uint32, queryCount uint32, dataSize uintptr, pData unsafe.Pointer, stride uint64, flags QueryResultFlags) Result {
			return Result(call(at[98], uintptr(device), uintptr(queryPool), uintptr(firstQuery), uintptr(queryCount), uintptr(dataSize), uintptr(pData), uintptr(stride), uintptr(flags)))
		},
		GetSemaphoreCounterValue: func(device Device, semaphore Semaphore, pValue *uint64) Result {
			return Result(call(at[99], uintptr(device), uintptr(semaphore), uintptr(unsafe.Pointer(pValue)), 0, 0, 0, 0, 0))
		},
		GetSwapchainImages: func(device Device, swapchain Swapchain, pSwapchainImageCount *uint32, pSwapchainImages *Image) Result {
			return Result(call(at[100], uintptr(device), uintptr(swapchain), uintptr(unsafe.Pointer(pSwapchainImageCount)), uintptr(unsafe.Pointer(pSwapchainImages)), 0, 0, 0, 0))
		},
		MapMemory: func(device Device, memory DeviceMemory, offset uint64, size uint64, flags MemoryMapFlags, ppData *unsafe.Pointer) Result {
			return Result(call(at[101], uintptr(device), uintptr(memory), uintptr(offset), uintptr(size), uintptr(flags), uintptr(unsafe.Pointer(ppData)), 0, 0))
		},
		QueuePresent: func(queue Queue, pPresentInfo *PresentInfo) Result {
			return Result(call(at[102], uintptr(queue), uintptr(unsafe.Pointer(pPresentInfo)), 0, 0, 0, 0, 0, 0))
		},
		QueueSubmit2: func(queue Queue, submitCount uint32, pSubmits *SubmitInfo2, fence Fence) Result {
			return Result(call(at[103], uintptr(queue), uintptr(submitCount), uintptr(unsafe.Pointer(pSubmits)), uintptr(fence), 0, 0, 0, 0))
		},
		QueueWaitIdle: func(queue Queue) Result {
			return Result(call(at[104], uintptr(queue), 0, 0, 0, 0, 0, 0, 0))
		},
		ResetCommandPool: func(device Device, commandPool CommandPool, flags CommandPoolResetFlags) Result {
			return Result(call(at[105], uintptr(device), uintptr(commandPool), uintptr(flags), 0, 0, 0, 0, 0))
		},
		ResetDescriptorPool: func(device Device, descriptorPool DescriptorPool, flags DescriptorPoolResetFlags) Result {
			return Result(call(at[106], uintptr(device), uintptr(descriptorPool), uintptr(flags), 0, 0, 0, 0, 0))
		},
		ResetQueryPool: func(device Device, queryPool QueryPool, firstQuery uint32, queryCount uint32) {
			call(at[107], uintptr(device), uintptr(queryPool), uintptr(firstQuery), uintptr(queryCount), 0, 0, 0, 0)
		},
		SetDebugUtilsObjectName: func(device Device, pNameInfo *DebugUtilsObjectNameInfo) Result {
			return Result(call(at[108], uintptr(device), uintptr(unsafe.Pointer(pNameInfo)), 0, 0, 0, 0, 0, 0))
		},
		UpdateDescriptorSets: func(device Device, descriptorWriteCount uint32, pDescriptorWrites *WriteDescriptorSet, descriptorCopyCount uint32, pDescriptorCopies *CopyDescriptorSet) {
			call(at[109], uintptr(device), uintptr(descriptorWriteCount), uintptr(unsafe.Pointer(pDescriptorWrites)), uintptr(descriptorCopyCount), uintptr(unsafe.Pointer(pDescriptorCopies)), 0, 0, 0)
		},
		WaitSemaphores: func(device Device, pWaitInfo *SemaphoreWaitInfo, timeout uint64) Result {
			return Result(call(at[110], uintptr(device), uintptr(unsafe.Pointer(pWaitInfo)), uintptr(timeout), 0, 0, 0, 0, 0))
		},

		addresses: at,
	}
}

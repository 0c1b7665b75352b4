// Code generated from vk.xml by internal/gen. DO NOT EDIT.

package vk

/*
#include <stdint.h>

static int32_t callAcquireNextImage(void *f, uintptr_t a1, uint64_t a2, uint64_t a3, uint64_t a4, uint64_t a5, void * a6) { return ((int32_t (*)(uintptr_t, uint64_t, uint64_t, uint64_t, uint64_t, void *))f)(a1, a2, a3, a4, a5, a6); }
static int32_t callAllocateCommandBuffers(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *))f)(a1, a2, a3); }
static int32_t callAllocateDescriptorSets(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *))f)(a1, a2, a3); }
static int32_t callAllocateMemory(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callBeginCommandBuffer(void *f, uintptr_t a1, void * a2) { return ((int32_t (*)(uintptr_t, void *))f)(a1, a2); }
static int32_t callBindBufferMemory(void *f, uintptr_t a1, uint64_t a2, uint64_t a3, uint64_t a4) { return ((int32_t (*)(uintptr_t, uint64_t, uint64_t, uint64_t))f)(a1, a2, a3, a4); }
static int32_t callBindImageMemory(void *f, uintptr_t a1, uint64_t a2, uint64_t a3, uint64_t a4) { return ((int32_t (*)(uintptr_t, uint64_t, uint64_t, uint64_t))f)(a1, a2, a3, a4); }
static void callCmdBeginDebugUtilsLabel(void *f, uintptr_t a1, void * a2) { ((void (*)(uintptr_t, void *))f)(a1, a2); }
static void callCmdBeginRendering(void *f, uintptr_t a1, void * a2) { ((void (*)(uintptr_t, void *))f)(a1, a2); }
static void callCmdBindDescriptorSets(void *f, uintptr_t a1, int32_t a2, uint64_t a3, uint32_t a4, uint32_t a5, void * a6, uint32_t a7, void * a8) { ((void (*)(uintptr_t, int32_t, uint64_t, uint32_t, uint32_t, void *, uint32_t, void *))f)(a1, a2, a3, a4, a5, a6, a7, a8); }
static void callCmdBindIndexBuffer(void *f, uintptr_t a1, uint64_t a2, uint64_t a3, int32_t a4) { ((void (*)(uintptr_t, uint64_t, uint64_t, int32_t))f)(a1, a2, a3, a4); }
static void callCmdBindPipeline(void *f, uintptr_t a1, int32_t a2, uint64_t a3) { ((void (*)(uintptr_t, int32_t, uint64_t))f)(a1, a2, a3); }
static void callCmdBindVertexBuffers(void *f, uintptr_t a1, uint32_t a2, uint32_t a3, void * a4, void * a5) { ((void (*)(uintptr_t, uint32_t, uint32_t, void *, void *))f)(a1, a2, a3, a4, a5); }
static void callCmdBlitImage(void *f, uintptr_t a1, uint64_t a2, int32_t a3, uint64_t a4, int32_t a5, uint32_t a6, void * a7, int32_t a8) { ((void (*)(uintptr_t, uint64_t, int32_t, uint64_t, int32_t, uint32_t, void *, int32_t))f)(a1, a2, a3, a4, a5, a6, a7, a8); }
static void callCmdClearColorImage(void *f, uintptr_t a1, uint64_t a2, int32_t a3, void * a4, uint32_t a5, void * a6) { ((void (*)(uintptr_t, uint64_t, int32_t, void *, uint32_t, void *))f)(a1, a2, a3, a4, a5, a6); }
static void callCmdClearDepthStencilImage(void *f, uintptr_t a1, uint64_t a2, int32_t a3, void * a4, uint32_t a5, void * a6) { ((void (*)(uintptr_t, uint64_t, int32_t, void *, uint32_t, void *))f)(a1, a2, a3, a4, a5, a6); }
static void callCmdCopyBuffer(void *f, uintptr_t a1, uint64_t a2, uint64_t a3, uint32_t a4, void * a5) { ((void (*)(uintptr_t, uint64_t, uint64_t, uint32_t, void *))f)(a1, a2, a3, a4, a5); }
static void callCmdCopyBufferToImage(void *f, uintptr_t a1, uint64_t a2, uint64_t a3, int32_t a4, uint32_t a5, void * a6) { ((void (*)(uintptr_t, uint64_t, uint64_t, int32_t, uint32_t, void *))f)(a1, a2, a3, a4, a5, a6); }
static void callCmdCopyImage(void *f, uintptr_t a1, uint64_t a2, int32_t a3, uint64_t a4, int32_t a5, uint32_t a6, void * a7) { ((void (*)(uintptr_t, uint64_t, int32_t, uint64_t, int32_t, uint32_t, void *))f)(a1, a2, a3, a4, a5, a6, a7); }
static void callCmdCopyImageToBuffer(void *f, uintptr_t a1, uint64_t a2, int32_t a3, uint64_t a4, uint32_t a5, void * a6) { ((void (*)(uintptr_t, uint64_t, int32_t, uint64_t, uint32_t, void *))f)(a1, a2, a3, a4, a5, a6); }
static void callCmdDispatch(void *f, uintptr_t a1, uint32_t a2, uint32_t a3, uint32_t a4) { ((void (*)(uintptr_t, uint32_t, uint32_t, uint32_t))f)(a1, a2, a3, a4); }
static void callCmdDispatchIndirect(void *f, uintptr_t a1, uint64_t a2, uint64_t a3) { ((void (*)(uintptr_t, uint64_t, uint64_t))f)(a1, a2, a3); }
static void callCmdDraw(void *f, uintptr_t a1, uint32_t a2, uint32_t a3, uint32_t a4, uint32_t a5) { ((void (*)(uintptr_t, uint32_t, uint32_t, uint32_t, uint32_t))f)(a1, a2, a3, a4, a5); }
static void callCmdDrawIndexed(void *f, uintptr_t a1, uint32_t a2, uint32_t a3, uint32_t a4, int32_t a5, uint32_t a6) { ((void (*)(uintptr_t, uint32_t, uint32_t, uint32_t, int32_t, uint32_t))f)(a1, a2, a3, a4, a5, a6); }
static void callCmdDrawIndexedIndirect(void *f, uintptr_t a1, uint64_t a2, uint64_t a3, uint32_t a4, uint32_t a5) { ((void (*)(uintptr_t, uint64_t, uint64_t, uint32_t, uint32_t))f)(a1, a2, a3, a4, a5); }
static void callCmdDrawIndirect(void *f, uintptr_t a1, uint64_t a2, uint64_t a3, uint32_t a4, uint32_t a5) { ((void (*)(uintptr_t, uint64_t, uint64_t, uint32_t, uint32_t))f)(a1, a2, a3, a4, a5); }
static void callCmdEndDebugUtilsLabel(void *f, uintptr_t a1) { ((void (*)(uintptr_t))f)(a1); }
static void callCmdEndRendering(void *f, uintptr_t a1) { ((void (*)(uintptr_t))f)(a1); }
static void callCmdFillBuffer(void *f, uintptr_t a1, uint64_t a2, uint64_t a3, uint64_t a4, uint32_t a5) { ((void (*)(uintptr_t, uint64_t, uint64_t, uint64_t, uint32_t))f)(a1, a2, a3, a4, a5); }
static void callCmdPipelineBarrier2(void *f, uintptr_t a1, void * a2) { ((void (*)(uintptr_t, void *))f)(a1, a2); }
static void callCmdPushConstants(void *f, uintptr_t a1, uint64_t a2, uint32_t a3, uint32_t a4, uint32_t a5, void * a6) { ((void (*)(uintptr_t, uint64_t, uint32_t, uint32_t, uint32_t, void *))f)(a1, a2, a3, a4, a5, a6); }
static void callCmdPushDescriptorSet(void *f, uintptr_t a1, int32_t a2, uint64_t a3, uint32_t a4, uint32_t a5, void * a6) { ((void (*)(uintptr_t, int32_t, uint64_t, uint32_t, uint32_t, void *))f)(a1, a2, a3, a4, a5, a6); }
static void callCmdResetQueryPool(void *f, uintptr_t a1, uint64_t a2, uint32_t a3, uint32_t a4) { ((void (*)(uintptr_t, uint64_t, uint32_t, uint32_t))f)(a1, a2, a3, a4); }
static void callCmdSetScissor(void *f, uintptr_t a1, uint32_t a2, uint32_t a3, void * a4) { ((void (*)(uintptr_t, uint32_t, uint32_t, void *))f)(a1, a2, a3, a4); }
static void callCmdSetViewport(void *f, uintptr_t a1, uint32_t a2, uint32_t a3, void * a4) { ((void (*)(uintptr_t, uint32_t, uint32_t, void *))f)(a1, a2, a3, a4); }
static void callCmdWriteTimestamp2(void *f, uintptr_t a1, uint64_t a2, uint64_t a3, uint32_t a4) { ((void (*)(uintptr_t, uint64_t, uint64_t, uint32_t))f)(a1, a2, a3, a4); }
static int32_t callCreateBuffer(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateCommandPool(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateComputePipelines(void *f, uintptr_t a1, uint64_t a2, uint32_t a3, void * a4, void * a5) { return ((int32_t (*)(uintptr_t, uint64_t, uint32_t, void *, void *, void *))f)(a1, a2, a3, a4, 0, a5); }
static int32_t callCreateDebugUtilsMessenger(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateDescriptorPool(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateDescriptorSetLayout(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateDevice(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateGraphicsPipelines(void *f, uintptr_t a1, uint64_t a2, uint32_t a3, void * a4, void * a5) { return ((int32_t (*)(uintptr_t, uint64_t, uint32_t, void *, void *, void *))f)(a1, a2, a3, a4, 0, a5); }
static int32_t callCreateImage(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateImageView(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateInstance(void *f, void * a1, void * a2) { return ((int32_t (*)(void *, void *, void *))f)(a1, 0, a2); }
static int32_t callCreatePipelineCache(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreatePipelineLayout(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateQueryPool(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateSampler(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateSemaphore(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateShaderModule(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static int32_t callCreateSwapchain(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, 0, a3); }
static void callDestroyBuffer(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroyCommandPool(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroyDebugUtilsMessenger(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroyDescriptorPool(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroyDescriptorSetLayout(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroyDevice(void *f, uintptr_t a1) { ((void (*)(uintptr_t, void *))f)(a1, 0); }
static void callDestroyImage(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroyImageView(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroyInstance(void *f, uintptr_t a1) { ((void (*)(uintptr_t, void *))f)(a1, 0); }
static void callDestroyPipeline(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroyPipelineCache(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroyPipelineLayout(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroyQueryPool(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroySampler(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroySemaphore(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroyShaderModule(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroySurface(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callDestroySwapchain(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static int32_t callDeviceWaitIdle(void *f, uintptr_t a1) { return ((int32_t (*)(uintptr_t))f)(a1); }
static int32_t callEndCommandBuffer(void *f, uintptr_t a1) { return ((int32_t (*)(uintptr_t))f)(a1); }
static int32_t callEnumerateDeviceExtensionProperties(void *f, uintptr_t a1, void * a2, void * a3, void * a4) { return ((int32_t (*)(uintptr_t, void *, void *, void *))f)(a1, a2, a3, a4); }
static int32_t callEnumerateInstanceExtensionProperties(void *f, void * a1, void * a2, void * a3) { return ((int32_t (*)(void *, void *, void *))f)(a1, a2, a3); }
static int32_t callEnumeratePhysicalDevices(void *f, uintptr_t a1, void * a2, void * a3) { return ((int32_t (*)(uintptr_t, void *, void *))f)(a1, a2, a3); }
static void callFreeMemory(void *f, uintptr_t a1, uint64_t a2) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, 0); }
static void callGetBufferMemoryRequirements(void *f, uintptr_t a1, uint64_t a2, void * a3) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, a3); }
static void callGetDeviceQueue(void *f, uintptr_t a1, uint32_t a2, uint32_t a3, void * a4) { ((void (*)(uintptr_t, uint32_t, uint32_t, void *))f)(a1, a2, a3, a4); }
static void callGetImageMemoryRequirements(void *f, uintptr_t a1, uint64_t a2, void * a3) { ((void (*)(uintptr_t, uint64_t, void *))f)(a1, a2, a3); }
static void callGetPhysicalDeviceFeatures2(void *f, uintptr_t a1, void * a2) { ((void (*)(uintptr_t, void *))f)(a1, a2); }
static void callGetPhysicalDeviceFormatProperties(void *f, uintptr_t a1, int32_t a2, void * a3) { ((void (*)(uintptr_t, int32_t, void *))f)(a1, a2, a3); }
static int32_t callGetPhysicalDeviceImageFormatProperties(void *f, uintptr_t a1, int32_t a2, int32_t a3, int32_t a4, uint32_t a5, uint32_t a6, void * a7) { return ((int32_t (*)(uintptr_t, int32_t, int32_t, int32_t, uint32_t, uint32_t, void *))f)(a1, a2, a3, a4, a5, a6, a7); }
static void callGetPhysicalDeviceMemoryProperties(void *f, uintptr_t a1, void * a2) { ((void (*)(uintptr_t, void *))f)(a1, a2); }
static void callGetPhysicalDeviceMemoryProperties2(void *f, uintptr_t a1, void * a2) { ((void (*)(uintptr_t, void *))f)(a1, a2); }
static void callGetPhysicalDeviceProperties(void *f, uintptr_t a1, void * a2) { ((void (*)(uintptr_t, void *))f)(a1, a2); }
static void callGetPhysicalDeviceProperties2(void *f, uintptr_t a1, void * a2) { ((void (*)(uintptr_t, void *))f)(a1, a2); }
static void callGetPhysicalDeviceQueueFamilyProperties(void *f, uintptr_t a1, void * a2, void * a3) { ((void (*)(uintptr_t, void *, void *))f)(a1, a2, a3); }
static int32_t callGetPhysicalDeviceSurfaceCapabilities(void *f, uintptr_t a1, uint64_t a2, void * a3) { return ((int32_t (*)(uintptr_t, uint64_t, void *))f)(a1, a2, a3); }
static int32_t callGetPhysicalDeviceSurfaceFormats(void *f, uintptr_t a1, uint64_t a2, void * a3, void * a4) { return ((int32_t (*)(uintptr_t, uint64_t, void *, void *))f)(a1, a2, a3, a4); }
static int32_t callGetPhysicalDeviceSurfacePresentModes(void *f, uintptr_t a1, uint64_t a2, void * a3, void * a4) { return ((int32_t (*)(uintptr_t, uint64_t, void *, void *))f)(a1, a2, a3, a4); }
static int32_t callGetPhysicalDeviceSurfaceSupport(void *f, uintptr_t a1, uint32_t a2, uint64_t a3, void * a4) { return ((int32_t (*)(uintptr_t, uint32_t, uint64_t, void *))f)(a1, a2, a3, a4); }
static int32_t callGetPipelineCacheData(void *f, uintptr_t a1, uint64_t a2, void * a3, void * a4) { return ((int32_t (*)(uintptr_t, uint64_t, void *, void *))f)(a1, a2, a3, a4); }
static int32_t callGetQueryPoolResults(void *f, uintptr_t a1, uint64_t a2, uint32_t a3, uint32_t a4, uintptr_t a5, void * a6, uint64_t a7, uint32_t a8) { return ((int32_t (*)(uintptr_t, uint64_t, uint32_t, uint32_t, uintptr_t, void *, uint64_t, uint32_t))f)(a1, a2, a3, a4, a5, a6, a7, a8); }
static int32_t callGetSemaphoreCounterValue(void *f, uintptr_t a1, uint64_t a2, void * a3) { return ((int32_t (*)(uintptr_t, uint64_t, void *))f)(a1, a2, a3); }
static int32_t callGetSwapchainImages(void *f, uintptr_t a1, uint64_t a2, void * a3, void * a4) { return ((int32_t (*)(uintptr_t, uint64_t, void *, void *))f)(a1, a2, a3, a4); }
static int32_t callMapMemory(void *f, uintptr_t a1, uint64_t a2, uint64_t a3, uint64_t a4, uint32_t a5, void * a6) { return ((int32_t (*)(uintptr_t, uint64_t, uint64_t, uint64_t, uint32_t, void *))f)(a1, a2, a3, a4, a5, a6); }
static int32_t callQueuePresent(void *f, uintptr_t a1, void * a2) { return ((int32_t (*)(uintptr_t, void *))f)(a1, a2); }
static int32_t callQueueSubmit2(void *f, uintptr_t a1, uint32_t a2, void * a3, uint64_t a4) { return ((int32_t (*)(uintptr_t, uint32_t, void *, uint64_t))f)(a1, a2, a3, a4); }
static int32_t callQueueWaitIdle(void *f, uintptr_t a1) { return ((int32_t (*)(uintptr_t))f)(a1); }
static int32_t callResetCommandPool(void *f, uintptr_t a1, uint64_t a2, uint32_t a3) { return ((int32_t (*)(uintptr_t, uint64_t, uint32_t))f)(a1, a2, a3); }
static int32_t callResetDescriptorPool(void *f, uintptr_t a1, uint64_t a2, uint32_t a3) { return ((int32_t (*)(uintptr_t, uint64_t, uint32_t))f)(a1, a2, a3); }
static int32_t callSetDebugUtilsObjectName(void *f, uintptr_t a1, void * a2) { return ((int32_t (*)(uintptr_t, void *))f)(a1, a2); }
static void callUpdateDescriptorSets(void *f, uintptr_t a1, uint32_t a2, void * a3, uint32_t a4, void * a5) { ((void (*)(uintptr_t, uint32_t, void *, uint32_t, void *))f)(a1, a2, a3, a4, a5); }
static int32_t callWaitSemaphores(void *f, uintptr_t a1, void * a2, uint64_t a3) { return ((int32_t (*)(uintptr_t, void *, uint64_t))f)(a1, a2, a3); }
*/
import "C"

import "unsafe"

var procNames = [...]string{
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
	"vkCmdDrawIndirect",
	"vkCmdEndDebugUtilsLabelEXT",
	"vkCmdEndRendering",
	"vkCmdFillBuffer",
	"vkCmdPipelineBarrier2",
	"vkCmdPushConstants",
	"vkCmdPushDescriptorSetKHR",
	"vkCmdResetQueryPool",
	"vkCmdSetScissor",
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
	"vkSetDebugUtilsObjectNameEXT",
	"vkUpdateDescriptorSets",
	"vkWaitSemaphores",
}

var AcquireNextImage = func(device Device, swapchain Swapchain, timeout uint64, semaphore Semaphore, fence Fence, pImageIndex *uint32) Result {
	return Result(C.callAcquireNextImage(procs[0], C.uintptr_t(device), C.uint64_t(swapchain), C.uint64_t(timeout), C.uint64_t(semaphore), C.uint64_t(fence), unsafe.Pointer(pImageIndex)))
}

var AllocateCommandBuffers = func(device Device, pAllocateInfo *CommandBufferAllocateInfo, pCommandBuffers *CommandBuffer) Result {
	return Result(C.callAllocateCommandBuffers(procs[1], C.uintptr_t(device), unsafe.Pointer(pAllocateInfo), unsafe.Pointer(pCommandBuffers)))
}

var AllocateDescriptorSets = func(device Device, pAllocateInfo *DescriptorSetAllocateInfo, pDescriptorSets *DescriptorSet) Result {
	return Result(C.callAllocateDescriptorSets(procs[2], C.uintptr_t(device), unsafe.Pointer(pAllocateInfo), unsafe.Pointer(pDescriptorSets)))
}

var AllocateMemory = func(device Device, pAllocateInfo *MemoryAllocateInfo, pMemory *DeviceMemory) Result {
	return Result(C.callAllocateMemory(procs[3], C.uintptr_t(device), unsafe.Pointer(pAllocateInfo), unsafe.Pointer(pMemory)))
}

var BeginCommandBuffer = func(commandBuffer CommandBuffer, pBeginInfo *CommandBufferBeginInfo) Result {
	return Result(C.callBeginCommandBuffer(procs[4], C.uintptr_t(commandBuffer), unsafe.Pointer(pBeginInfo)))
}

var BindBufferMemory = func(device Device, buffer Buffer, memory DeviceMemory, memoryOffset uint64) Result {
	return Result(C.callBindBufferMemory(procs[5], C.uintptr_t(device), C.uint64_t(buffer), C.uint64_t(memory), C.uint64_t(memoryOffset)))
}

var BindImageMemory = func(device Device, image Image, memory DeviceMemory, memoryOffset uint64) Result {
	return Result(C.callBindImageMemory(procs[6], C.uintptr_t(device), C.uint64_t(image), C.uint64_t(memory), C.uint64_t(memoryOffset)))
}

var CmdBeginDebugUtilsLabel = func(commandBuffer CommandBuffer, pLabelInfo *DebugUtilsLabel) {
	C.callCmdBeginDebugUtilsLabel(procs[7], C.uintptr_t(commandBuffer), unsafe.Pointer(pLabelInfo))
}

var CmdBeginRendering = func(commandBuffer CommandBuffer, pRenderingInfo *RenderingInfo) {
	C.callCmdBeginRendering(procs[8], C.uintptr_t(commandBuffer), unsafe.Pointer(pRenderingInfo))
}

var CmdBindDescriptorSets = func(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, layout PipelineLayout, firstSet uint32, descriptorSetCount uint32, pDescriptorSets *DescriptorSet, dynamicOffsetCount uint32, pDynamicOffsets *uint32) {
	C.callCmdBindDescriptorSets(procs[9], C.uintptr_t(commandBuffer), C.int32_t(pipelineBindPoint), C.uint64_t(layout), C.uint32_t(firstSet), C.uint32_t(descriptorSetCount), unsafe.Pointer(pDescriptorSets), C.uint32_t(dynamicOffsetCount), unsafe.Pointer(pDynamicOffsets))
}

var CmdBindIndexBuffer = func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, indexType IndexType) {
	C.callCmdBindIndexBuffer(procs[10], C.uintptr_t(commandBuffer), C.uint64_t(buffer), C.uint64_t(offset), C.int32_t(indexType))
}

var CmdBindPipeline = func(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, pipeline Pipeline) {
	C.callCmdBindPipeline(procs[11], C.uintptr_t(commandBuffer), C.int32_t(pipelineBindPoint), C.uint64_t(pipeline))
}

var CmdBindVertexBuffers = func(commandBuffer CommandBuffer, firstBinding uint32, bindingCount uint32, pBuffers *Buffer, pOffsets *uint64) {
	C.callCmdBindVertexBuffers(procs[12], C.uintptr_t(commandBuffer), C.uint32_t(firstBinding), C.uint32_t(bindingCount), unsafe.Pointer(pBuffers), unsafe.Pointer(pOffsets))
}

var CmdBlitImage = func(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, pRegions *ImageBlit, filter Filter) {
	C.callCmdBlitImage(procs[13], C.uintptr_t(commandBuffer), C.uint64_t(srcImage), C.int32_t(srcImageLayout), C.uint64_t(dstImage), C.int32_t(dstImageLayout), C.uint32_t(regionCount), unsafe.Pointer(pRegions), C.int32_t(filter))
}

var CmdClearColorImage = func(commandBuffer CommandBuffer, image Image, imageLayout ImageLayout, pColor *ClearColorValue, rangeCount uint32, pRanges *ImageSubresourceRange) {
	C.callCmdClearColorImage(procs[14], C.uintptr_t(commandBuffer), C.uint64_t(image), C.int32_t(imageLayout), unsafe.Pointer(pColor), C.uint32_t(rangeCount), unsafe.Pointer(pRanges))
}

var CmdClearDepthStencilImage = func(commandBuffer CommandBuffer, image Image, imageLayout ImageLayout, pDepthStencil *ClearDepthStencilValue, rangeCount uint32, pRanges *ImageSubresourceRange) {
	C.callCmdClearDepthStencilImage(procs[15], C.uintptr_t(commandBuffer), C.uint64_t(image), C.int32_t(imageLayout), unsafe.Pointer(pDepthStencil), C.uint32_t(rangeCount), unsafe.Pointer(pRanges))
}

var CmdCopyBuffer = func(commandBuffer CommandBuffer, srcBuffer Buffer, dstBuffer Buffer, regionCount uint32, pRegions *BufferCopy) {
	C.callCmdCopyBuffer(procs[16], C.uintptr_t(commandBuffer), C.uint64_t(srcBuffer), C.uint64_t(dstBuffer), C.uint32_t(regionCount), unsafe.Pointer(pRegions))
}

var CmdCopyBufferToImage = func(commandBuffer CommandBuffer, srcBuffer Buffer, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, pRegions *BufferImageCopy) {
	C.callCmdCopyBufferToImage(procs[17], C.uintptr_t(commandBuffer), C.uint64_t(srcBuffer), C.uint64_t(dstImage), C.int32_t(dstImageLayout), C.uint32_t(regionCount), unsafe.Pointer(pRegions))
}

var CmdCopyImage = func(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, pRegions *ImageCopy) {
	C.callCmdCopyImage(procs[18], C.uintptr_t(commandBuffer), C.uint64_t(srcImage), C.int32_t(srcImageLayout), C.uint64_t(dstImage), C.int32_t(dstImageLayout), C.uint32_t(regionCount), unsafe.Pointer(pRegions))
}

var CmdCopyImageToBuffer = func(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstBuffer Buffer, regionCount uint32, pRegions *BufferImageCopy) {
	C.callCmdCopyImageToBuffer(procs[19], C.uintptr_t(commandBuffer), C.uint64_t(srcImage), C.int32_t(srcImageLayout), C.uint64_t(dstBuffer), C.uint32_t(regionCount), unsafe.Pointer(pRegions))
}

var CmdDispatch = func(commandBuffer CommandBuffer, groupCountX uint32, groupCountY uint32, groupCountZ uint32) {
	C.callCmdDispatch(procs[20], C.uintptr_t(commandBuffer), C.uint32_t(groupCountX), C.uint32_t(groupCountY), C.uint32_t(groupCountZ))
}

var CmdDispatchIndirect = func(commandBuffer CommandBuffer, buffer Buffer, offset uint64) {
	C.callCmdDispatchIndirect(procs[21], C.uintptr_t(commandBuffer), C.uint64_t(buffer), C.uint64_t(offset))
}

var CmdDraw = func(commandBuffer CommandBuffer, vertexCount uint32, instanceCount uint32, firstVertex uint32, firstInstance uint32) {
	C.callCmdDraw(procs[22], C.uintptr_t(commandBuffer), C.uint32_t(vertexCount), C.uint32_t(instanceCount), C.uint32_t(firstVertex), C.uint32_t(firstInstance))
}

var CmdDrawIndexed = func(commandBuffer CommandBuffer, indexCount uint32, instanceCount uint32, firstIndex uint32, vertexOffset int32, firstInstance uint32) {
	C.callCmdDrawIndexed(procs[23], C.uintptr_t(commandBuffer), C.uint32_t(indexCount), C.uint32_t(instanceCount), C.uint32_t(firstIndex), C.int32_t(vertexOffset), C.uint32_t(firstInstance))
}

var CmdDrawIndexedIndirect = func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, drawCount uint32, stride uint32) {
	C.callCmdDrawIndexedIndirect(procs[24], C.uintptr_t(commandBuffer), C.uint64_t(buffer), C.uint64_t(offset), C.uint32_t(drawCount), C.uint32_t(stride))
}

var CmdDrawIndirect = func(commandBuffer CommandBuffer, buffer Buffer, offset uint64, drawCount uint32, stride uint32) {
	C.callCmdDrawIndirect(procs[25], C.uintptr_t(commandBuffer), C.uint64_t(buffer), C.uint64_t(offset), C.uint32_t(drawCount), C.uint32_t(stride))
}

var CmdEndDebugUtilsLabel = func(commandBuffer CommandBuffer) {
	C.callCmdEndDebugUtilsLabel(procs[26], C.uintptr_t(commandBuffer))
}

var CmdEndRendering = func(commandBuffer CommandBuffer) {
	C.callCmdEndRendering(procs[27], C.uintptr_t(commandBuffer))
}

var CmdFillBuffer = func(commandBuffer CommandBuffer, dstBuffer Buffer, dstOffset uint64, size uint64, data uint32) {
	C.callCmdFillBuffer(procs[28], C.uintptr_t(commandBuffer), C.uint64_t(dstBuffer), C.uint64_t(dstOffset), C.uint64_t(size), C.uint32_t(data))
}

var CmdPipelineBarrier2 = func(commandBuffer CommandBuffer, pDependencyInfo *DependencyInfo) {
	C.callCmdPipelineBarrier2(procs[29], C.uintptr_t(commandBuffer), unsafe.Pointer(pDependencyInfo))
}

var CmdPushConstants = func(commandBuffer CommandBuffer, layout PipelineLayout, stageFlags ShaderStageFlags, offset uint32, size uint32, pValues unsafe.Pointer) {
	C.callCmdPushConstants(procs[30], C.uintptr_t(commandBuffer), C.uint64_t(layout), C.uint32_t(stageFlags), C.uint32_t(offset), C.uint32_t(size), unsafe.Pointer(pValues))
}

var CmdPushDescriptorSet = func(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, layout PipelineLayout, set uint32, descriptorWriteCount uint32, pDescriptorWrites *WriteDescriptorSet) {
	C.callCmdPushDescriptorSet(procs[31], C.uintptr_t(commandBuffer), C.int32_t(pipelineBindPoint), C.uint64_t(layout), C.uint32_t(set), C.uint32_t(descriptorWriteCount), unsafe.Pointer(pDescriptorWrites))
}

var CmdResetQueryPool = func(commandBuffer CommandBuffer, queryPool QueryPool, firstQuery uint32, queryCount uint32) {
	C.callCmdResetQueryPool(procs[32], C.uintptr_t(commandBuffer), C.uint64_t(queryPool), C.uint32_t(firstQuery), C.uint32_t(queryCount))
}

var CmdSetScissor = func(commandBuffer CommandBuffer, firstScissor uint32, scissorCount uint32, pScissors *Rect2D) {
	C.callCmdSetScissor(procs[33], C.uintptr_t(commandBuffer), C.uint32_t(firstScissor), C.uint32_t(scissorCount), unsafe.Pointer(pScissors))
}

var CmdSetViewport = func(commandBuffer CommandBuffer, firstViewport uint32, viewportCount uint32, pViewports *Viewport) {
	C.callCmdSetViewport(procs[34], C.uintptr_t(commandBuffer), C.uint32_t(firstViewport), C.uint32_t(viewportCount), unsafe.Pointer(pViewports))
}

var CmdWriteTimestamp2 = func(commandBuffer CommandBuffer, stage PipelineStageFlags2, queryPool QueryPool, query uint32) {
	C.callCmdWriteTimestamp2(procs[35], C.uintptr_t(commandBuffer), C.uint64_t(stage), C.uint64_t(queryPool), C.uint32_t(query))
}

var CreateBuffer = func(device Device, pCreateInfo *BufferCreateInfo, pBuffer *Buffer) Result {
	return Result(C.callCreateBuffer(procs[36], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pBuffer)))
}

var CreateCommandPool = func(device Device, pCreateInfo *CommandPoolCreateInfo, pCommandPool *CommandPool) Result {
	return Result(C.callCreateCommandPool(procs[37], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pCommandPool)))
}

var CreateComputePipelines = func(device Device, pipelineCache PipelineCache, createInfoCount uint32, pCreateInfos *ComputePipelineCreateInfo, pPipelines *Pipeline) Result {
	return Result(C.callCreateComputePipelines(procs[38], C.uintptr_t(device), C.uint64_t(pipelineCache), C.uint32_t(createInfoCount), unsafe.Pointer(pCreateInfos), unsafe.Pointer(pPipelines)))
}

var CreateDebugUtilsMessenger = func(instance Instance, pCreateInfo *DebugUtilsMessengerCreateInfo, pMessenger *DebugUtilsMessenger) Result {
	return Result(C.callCreateDebugUtilsMessenger(procs[39], C.uintptr_t(instance), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pMessenger)))
}

var CreateDescriptorPool = func(device Device, pCreateInfo *DescriptorPoolCreateInfo, pDescriptorPool *DescriptorPool) Result {
	return Result(C.callCreateDescriptorPool(procs[40], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pDescriptorPool)))
}

var CreateDescriptorSetLayout = func(device Device, pCreateInfo *DescriptorSetLayoutCreateInfo, pSetLayout *DescriptorSetLayout) Result {
	return Result(C.callCreateDescriptorSetLayout(procs[41], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pSetLayout)))
}

var CreateDevice = func(physicalDevice PhysicalDevice, pCreateInfo *DeviceCreateInfo, pDevice *Device) Result {
	return Result(C.callCreateDevice(procs[42], C.uintptr_t(physicalDevice), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pDevice)))
}

var CreateGraphicsPipelines = func(device Device, pipelineCache PipelineCache, createInfoCount uint32, pCreateInfos *GraphicsPipelineCreateInfo, pPipelines *Pipeline) Result {
	return Result(C.callCreateGraphicsPipelines(procs[43], C.uintptr_t(device), C.uint64_t(pipelineCache), C.uint32_t(createInfoCount), unsafe.Pointer(pCreateInfos), unsafe.Pointer(pPipelines)))
}

var CreateImage = func(device Device, pCreateInfo *ImageCreateInfo, pImage *Image) Result {
	return Result(C.callCreateImage(procs[44], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pImage)))
}

var CreateImageView = func(device Device, pCreateInfo *ImageViewCreateInfo, pView *ImageView) Result {
	return Result(C.callCreateImageView(procs[45], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pView)))
}

var CreateInstance = func(pCreateInfo *InstanceCreateInfo, pInstance *Instance) Result {
	return Result(C.callCreateInstance(procs[46], unsafe.Pointer(pCreateInfo), unsafe.Pointer(pInstance)))
}

var CreatePipelineCache = func(device Device, pCreateInfo *PipelineCacheCreateInfo, pPipelineCache *PipelineCache) Result {
	return Result(C.callCreatePipelineCache(procs[47], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pPipelineCache)))
}

var CreatePipelineLayout = func(device Device, pCreateInfo *PipelineLayoutCreateInfo, pPipelineLayout *PipelineLayout) Result {
	return Result(C.callCreatePipelineLayout(procs[48], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pPipelineLayout)))
}

var CreateQueryPool = func(device Device, pCreateInfo *QueryPoolCreateInfo, pQueryPool *QueryPool) Result {
	return Result(C.callCreateQueryPool(procs[49], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pQueryPool)))
}

var CreateSampler = func(device Device, pCreateInfo *SamplerCreateInfo, pSampler *Sampler) Result {
	return Result(C.callCreateSampler(procs[50], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pSampler)))
}

var CreateSemaphore = func(device Device, pCreateInfo *SemaphoreCreateInfo, pSemaphore *Semaphore) Result {
	return Result(C.callCreateSemaphore(procs[51], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pSemaphore)))
}

var CreateShaderModule = func(device Device, pCreateInfo *ShaderModuleCreateInfo, pShaderModule *ShaderModule) Result {
	return Result(C.callCreateShaderModule(procs[52], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pShaderModule)))
}

var CreateSwapchain = func(device Device, pCreateInfo *SwapchainCreateInfo, pSwapchain *Swapchain) Result {
	return Result(C.callCreateSwapchain(procs[53], C.uintptr_t(device), unsafe.Pointer(pCreateInfo), unsafe.Pointer(pSwapchain)))
}

var DestroyBuffer = func(device Device, buffer Buffer) {
	C.callDestroyBuffer(procs[54], C.uintptr_t(device), C.uint64_t(buffer))
}

var DestroyCommandPool = func(device Device, commandPool CommandPool) {
	C.callDestroyCommandPool(procs[55], C.uintptr_t(device), C.uint64_t(commandPool))
}

var DestroyDebugUtilsMessenger = func(instance Instance, messenger DebugUtilsMessenger) {
	C.callDestroyDebugUtilsMessenger(procs[56], C.uintptr_t(instance), C.uint64_t(messenger))
}

var DestroyDescriptorPool = func(device Device, descriptorPool DescriptorPool) {
	C.callDestroyDescriptorPool(procs[57], C.uintptr_t(device), C.uint64_t(descriptorPool))
}

var DestroyDescriptorSetLayout = func(device Device, descriptorSetLayout DescriptorSetLayout) {
	C.callDestroyDescriptorSetLayout(procs[58], C.uintptr_t(device), C.uint64_t(descriptorSetLayout))
}

var DestroyDevice = func(device Device) {
	C.callDestroyDevice(procs[59], C.uintptr_t(device))
}

var DestroyImage = func(device Device, image Image) {
	C.callDestroyImage(procs[60], C.uintptr_t(device), C.uint64_t(image))
}

var DestroyImageView = func(device Device, imageView ImageView) {
	C.callDestroyImageView(procs[61], C.uintptr_t(device), C.uint64_t(imageView))
}

var DestroyInstance = func(instance Instance) {
	C.callDestroyInstance(procs[62], C.uintptr_t(instance))
}

var DestroyPipeline = func(device Device, pipeline Pipeline) {
	C.callDestroyPipeline(procs[63], C.uintptr_t(device), C.uint64_t(pipeline))
}

var DestroyPipelineCache = func(device Device, pipelineCache PipelineCache) {
	C.callDestroyPipelineCache(procs[64], C.uintptr_t(device), C.uint64_t(pipelineCache))
}

var DestroyPipelineLayout = func(device Device, pipelineLayout PipelineLayout) {
	C.callDestroyPipelineLayout(procs[65], C.uintptr_t(device), C.uint64_t(pipelineLayout))
}

var DestroyQueryPool = func(device Device, queryPool QueryPool) {
	C.callDestroyQueryPool(procs[66], C.uintptr_t(device), C.uint64_t(queryPool))
}

var DestroySampler = func(device Device, sampler Sampler) {
	C.callDestroySampler(procs[67], C.uintptr_t(device), C.uint64_t(sampler))
}

var DestroySemaphore = func(device Device, semaphore Semaphore) {
	C.callDestroySemaphore(procs[68], C.uintptr_t(device), C.uint64_t(semaphore))
}

var DestroyShaderModule = func(device Device, shaderModule ShaderModule) {
	C.callDestroyShaderModule(procs[69], C.uintptr_t(device), C.uint64_t(shaderModule))
}

var DestroySurface = func(instance Instance, surface Surface) {
	C.callDestroySurface(procs[70], C.uintptr_t(instance), C.uint64_t(surface))
}

var DestroySwapchain = func(device Device, swapchain Swapchain) {
	C.callDestroySwapchain(procs[71], C.uintptr_t(device), C.uint64_t(swapchain))
}

var DeviceWaitIdle = func(device Device) Result {
	return Result(C.callDeviceWaitIdle(procs[72], C.uintptr_t(device)))
}

var EndCommandBuffer = func(commandBuffer CommandBuffer) Result {
	return Result(C.callEndCommandBuffer(procs[73], C.uintptr_t(commandBuffer)))
}

var EnumerateDeviceExtensionProperties = func(physicalDevice PhysicalDevice, pLayerName *byte, pPropertyCount *uint32, pProperties *ExtensionProperties) Result {
	return Result(C.callEnumerateDeviceExtensionProperties(procs[74], C.uintptr_t(physicalDevice), unsafe.Pointer(pLayerName), unsafe.Pointer(pPropertyCount), unsafe.Pointer(pProperties)))
}

var EnumerateInstanceExtensionProperties = func(pLayerName *byte, pPropertyCount *uint32, pProperties *ExtensionProperties) Result {
	return Result(C.callEnumerateInstanceExtensionProperties(procs[75], unsafe.Pointer(pLayerName), unsafe.Pointer(pPropertyCount), unsafe.Pointer(pProperties)))
}

var EnumeratePhysicalDevices = func(instance Instance, pPhysicalDeviceCount *uint32, pPhysicalDevices *PhysicalDevice) Result {
	return Result(C.callEnumeratePhysicalDevices(procs[76], C.uintptr_t(instance), unsafe.Pointer(pPhysicalDeviceCount), unsafe.Pointer(pPhysicalDevices)))
}

var FreeMemory = func(device Device, memory DeviceMemory) {
	C.callFreeMemory(procs[77], C.uintptr_t(device), C.uint64_t(memory))
}

var GetBufferMemoryRequirements = func(device Device, buffer Buffer, pMemoryRequirements *MemoryRequirements) {
	C.callGetBufferMemoryRequirements(procs[78], C.uintptr_t(device), C.uint64_t(buffer), unsafe.Pointer(pMemoryRequirements))
}

var GetDeviceQueue = func(device Device, queueFamilyIndex uint32, queueIndex uint32, pQueue *Queue) {
	C.callGetDeviceQueue(procs[79], C.uintptr_t(device), C.uint32_t(queueFamilyIndex), C.uint32_t(queueIndex), unsafe.Pointer(pQueue))
}

var GetImageMemoryRequirements = func(device Device, image Image, pMemoryRequirements *MemoryRequirements) {
	C.callGetImageMemoryRequirements(procs[80], C.uintptr_t(device), C.uint64_t(image), unsafe.Pointer(pMemoryRequirements))
}

var GetPhysicalDeviceFeatures2 = func(physicalDevice PhysicalDevice, pFeatures *PhysicalDeviceFeatures2) {
	C.callGetPhysicalDeviceFeatures2(procs[81], C.uintptr_t(physicalDevice), unsafe.Pointer(pFeatures))
}

var GetPhysicalDeviceFormatProperties = func(physicalDevice PhysicalDevice, format Format, pFormatProperties *FormatProperties) {
	C.callGetPhysicalDeviceFormatProperties(procs[82], C.uintptr_t(physicalDevice), C.int32_t(format), unsafe.Pointer(pFormatProperties))
}

var GetPhysicalDeviceImageFormatProperties = func(physicalDevice PhysicalDevice, format Format, kind ImageType, tiling ImageTiling, usage ImageUsageFlags, flags ImageCreateFlags, pImageFormatProperties *ImageFormatProperties) Result {
	return Result(C.callGetPhysicalDeviceImageFormatProperties(procs[83], C.uintptr_t(physicalDevice), C.int32_t(format), C.int32_t(kind), C.int32_t(tiling), C.uint32_t(usage), C.uint32_t(flags), unsafe.Pointer(pImageFormatProperties)))
}

var GetPhysicalDeviceMemoryProperties = func(physicalDevice PhysicalDevice, pMemoryProperties *PhysicalDeviceMemoryProperties) {
	C.callGetPhysicalDeviceMemoryProperties(procs[84], C.uintptr_t(physicalDevice), unsafe.Pointer(pMemoryProperties))
}

var GetPhysicalDeviceMemoryProperties2 = func(physicalDevice PhysicalDevice, pMemoryProperties *PhysicalDeviceMemoryProperties2) {
	C.callGetPhysicalDeviceMemoryProperties2(procs[85], C.uintptr_t(physicalDevice), unsafe.Pointer(pMemoryProperties))
}

var GetPhysicalDeviceProperties = func(physicalDevice PhysicalDevice, pProperties *PhysicalDeviceProperties) {
	C.callGetPhysicalDeviceProperties(procs[86], C.uintptr_t(physicalDevice), unsafe.Pointer(pProperties))
}

var GetPhysicalDeviceProperties2 = func(physicalDevice PhysicalDevice, pProperties *PhysicalDeviceProperties2) {
	C.callGetPhysicalDeviceProperties2(procs[87], C.uintptr_t(physicalDevice), unsafe.Pointer(pProperties))
}

var GetPhysicalDeviceQueueFamilyProperties = func(physicalDevice PhysicalDevice, pQueueFamilyPropertyCount *uint32, pQueueFamilyProperties *QueueFamilyProperties) {
	C.callGetPhysicalDeviceQueueFamilyProperties(procs[88], C.uintptr_t(physicalDevice), unsafe.Pointer(pQueueFamilyPropertyCount), unsafe.Pointer(pQueueFamilyProperties))
}

var GetPhysicalDeviceSurfaceCapabilities = func(physicalDevice PhysicalDevice, surface Surface, pSurfaceCapabilities *SurfaceCapabilities) Result {
	return Result(C.callGetPhysicalDeviceSurfaceCapabilities(procs[89], C.uintptr_t(physicalDevice), C.uint64_t(surface), unsafe.Pointer(pSurfaceCapabilities)))
}

var GetPhysicalDeviceSurfaceFormats = func(physicalDevice PhysicalDevice, surface Surface, pSurfaceFormatCount *uint32, pSurfaceFormats *SurfaceFormat) Result {
	return Result(C.callGetPhysicalDeviceSurfaceFormats(procs[90], C.uintptr_t(physicalDevice), C.uint64_t(surface), unsafe.Pointer(pSurfaceFormatCount), unsafe.Pointer(pSurfaceFormats)))
}

var GetPhysicalDeviceSurfacePresentModes = func(physicalDevice PhysicalDevice, surface Surface, pPresentModeCount *uint32, pPresentModes *PresentMode) Result {
	return Result(C.callGetPhysicalDeviceSurfacePresentModes(procs[91], C.uintptr_t(physicalDevice), C.uint64_t(surface), unsafe.Pointer(pPresentModeCount), unsafe.Pointer(pPresentModes)))
}

var GetPhysicalDeviceSurfaceSupport = func(physicalDevice PhysicalDevice, queueFamilyIndex uint32, surface Surface, pSupported *Bool32) Result {
	return Result(C.callGetPhysicalDeviceSurfaceSupport(procs[92], C.uintptr_t(physicalDevice), C.uint32_t(queueFamilyIndex), C.uint64_t(surface), unsafe.Pointer(pSupported)))
}

var GetPipelineCacheData = func(device Device, pipelineCache PipelineCache, pDataSize *uintptr, pData unsafe.Pointer) Result {
	return Result(C.callGetPipelineCacheData(procs[93], C.uintptr_t(device), C.uint64_t(pipelineCache), unsafe.Pointer(pDataSize), unsafe.Pointer(pData)))
}

var GetQueryPoolResults = func(device Device, queryPool QueryPool, firstQuery uint32, queryCount uint32, dataSize uintptr, pData unsafe.Pointer, stride uint64, flags QueryResultFlags) Result {
	return Result(C.callGetQueryPoolResults(procs[94], C.uintptr_t(device), C.uint64_t(queryPool), C.uint32_t(firstQuery), C.uint32_t(queryCount), C.uintptr_t(dataSize), unsafe.Pointer(pData), C.uint64_t(stride), C.uint32_t(flags)))
}

var GetSemaphoreCounterValue = func(device Device, semaphore Semaphore, pValue *uint64) Result {
	return Result(C.callGetSemaphoreCounterValue(procs[95], C.uintptr_t(device), C.uint64_t(semaphore), unsafe.Pointer(pValue)))
}

var GetSwapchainImages = func(device Device, swapchain Swapchain, pSwapchainImageCount *uint32, pSwapchainImages *Image) Result {
	return Result(C.callGetSwapchainImages(procs[96], C.uintptr_t(device), C.uint64_t(swapchain), unsafe.Pointer(pSwapchainImageCount), unsafe.Pointer(pSwapchainImages)))
}

var MapMemory = func(device Device, memory DeviceMemory, offset uint64, size uint64, flags MemoryMapFlags, ppData *unsafe.Pointer) Result {
	return Result(C.callMapMemory(procs[97], C.uintptr_t(device), C.uint64_t(memory), C.uint64_t(offset), C.uint64_t(size), C.uint32_t(flags), unsafe.Pointer(ppData)))
}

var QueuePresent = func(queue Queue, pPresentInfo *PresentInfo) Result {
	return Result(C.callQueuePresent(procs[98], C.uintptr_t(queue), unsafe.Pointer(pPresentInfo)))
}

var QueueSubmit2 = func(queue Queue, submitCount uint32, pSubmits *SubmitInfo2, fence Fence) Result {
	return Result(C.callQueueSubmit2(procs[99], C.uintptr_t(queue), C.uint32_t(submitCount), unsafe.Pointer(pSubmits), C.uint64_t(fence)))
}

var QueueWaitIdle = func(queue Queue) Result {
	return Result(C.callQueueWaitIdle(procs[100], C.uintptr_t(queue)))
}

var ResetCommandPool = func(device Device, commandPool CommandPool, flags CommandPoolResetFlags) Result {
	return Result(C.callResetCommandPool(procs[101], C.uintptr_t(device), C.uint64_t(commandPool), C.uint32_t(flags)))
}

var ResetDescriptorPool = func(device Device, descriptorPool DescriptorPool, flags DescriptorPoolResetFlags) Result {
	return Result(C.callResetDescriptorPool(procs[102], C.uintptr_t(device), C.uint64_t(descriptorPool), C.uint32_t(flags)))
}

var SetDebugUtilsObjectName = func(device Device, pNameInfo *DebugUtilsObjectNameInfo) Result {
	return Result(C.callSetDebugUtilsObjectName(procs[103], C.uintptr_t(device), unsafe.Pointer(pNameInfo)))
}

var UpdateDescriptorSets = func(device Device, descriptorWriteCount uint32, pDescriptorWrites *WriteDescriptorSet, descriptorCopyCount uint32, pDescriptorCopies *CopyDescriptorSet) {
	C.callUpdateDescriptorSets(procs[104], C.uintptr_t(device), C.uint32_t(descriptorWriteCount), unsafe.Pointer(pDescriptorWrites), C.uint32_t(descriptorCopyCount), unsafe.Pointer(pDescriptorCopies))
}

var WaitSemaphores = func(device Device, pWaitInfo *SemaphoreWaitInfo, timeout uint64) Result {
	return Result(C.callWaitSemaphores(procs[105], C.uintptr_t(device), unsafe.Pointer(pWaitInfo), C.uint64_t(timeout)))
}

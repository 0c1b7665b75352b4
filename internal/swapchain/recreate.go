package swapchain

import (
	"cmp"
	"errors"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/vk"
)

// SetVSync takes effect at the next Acquire.
func (s *Swapchain) SetVSync(on bool) {
	s.outdated = s.outdated || on != s.vsync
	s.vsync = on
}

func (s *Swapchain) recreateSurface() error {
	if err := s.destroyImages(); err != nil {
		return err
	}
	s.Store.VK.DestroySwapchain(s.Store.Handle, s.handle)
	s.handle = 0
	s.surfaceIsNew = true
	err := s.Store.RenewSurface()
	if err == nil {
		s.format, err = chooseFormat(s.Store)
	}
	s.surfaceLost = err != nil
	return err
}

// recreate replaces the Vulkan swapchain, or leaves it outdated while the window has no area.
func (s *Swapchain) recreate(width, height int) error {
	store, a := s.Store, &s.arena
	s.outdated = true
	if s.surfaceLost {
		if err := s.recreateSurface(); err != nil {
			return err
		}
	}
	a.Reset()
	c := vk.New(a, vk.SurfaceCapabilities{})
	if err := store.VK.GetPhysicalDeviceSurfaceCapabilities(store.Physical, store.Surface, c).Err("querying the window"); err != nil {
		return err
	}
	extent := chooseExtent(c, width, height)
	if min(width, height, int(extent.Width), int(extent.Height)) <= 0 {
		return nil
	}
	if c.SupportedUsageFlags&vk.ImageUsageTransferDstBit == 0 {
		return errors.New("the window's images cannot be copied to")
	}
	mode, err := choosePresentMode(store, s.vsync)
	if err != nil {
		return err
	}
	if err := s.destroyImages(); err != nil {
		return err
	}
	info := s.createInfo(c, extent, mode)
	handle := vk.New[vk.Swapchain](a, 0)
	err = store.Check(store.VK.CreateSwapchain(store.Handle, info, handle), "making the swapchain")
	store.VK.DestroySwapchain(store.Handle, s.handle) // which even a failure has retired
	s.handle = 0
	if err == nil {
		s.handle = *handle
		err = s.wrapImages(extent)
	}
	s.requested = [2]int{width, height}
	s.outdated = err != nil
	return err
}

func (s *Swapchain) createInfo(c *vk.SurfaceCapabilities, extent vk.Extent2D, mode vk.PresentMode) *vk.SwapchainCreateInfo {
	store, a := s.Store, &s.arena
	info := vk.New(a, vk.SwapchainCreateInfo{
		Surface: store.Surface, OldSwapchain: s.handle, PresentMode: mode, Clipped: vk.True,
		MinImageCount: min(max(c.MinImageCount, 3), cmp.Or(c.MaxImageCount, c.MinImageCount+2)),
		ImageFormat:   s.format.format, ImageColorSpace: vk.ColorSpaceSrgbNonlinear,
		ImageExtent: extent, ImageArrayLayers: 1, ImageUsage: vk.ImageUsageTransferDstBit,
		// Naming a rotated screen's transform would promise frames that are pre-rotated.
		PreTransform:   cmp.Or(c.SupportedTransforms&vk.SurfaceTransformIdentityBit, c.CurrentTransform),
		CompositeAlpha: c.SupportedCompositeAlpha & -c.SupportedCompositeAlpha, // the lowest bit, which is opaque if offered
	})
	if store.PresentFamily != store.Families[driver.MainQueue] { // sharing spares each frame a queue family ownership transfer
		info.ImageSharingMode = vk.SharingModeConcurrent
		info.QueueFamilyIndexCount, info.PQueueFamilyIndices = 2, vk.Slice(a, store.Families[driver.MainQueue], store.PresentFamily)
	}
	return info
}

func (s *Swapchain) wrapImages(extent vk.Extent2D) error {
	handles, err := vk.Enumerate("listing the window's images", func(n *uint32, p *vk.Image) vk.Result {
		return s.Store.VK.GetSwapchainImages(s.Store.Handle, s.handle, n, p)
	})
	if err != nil {
		return err
	}
	for _, handle := range handles {
		rendered, err := command.NewSemaphore(s.Store, nil)
		if err != nil {
			return err
		}
		wrapped := s.Store.WrapImage(handle, int(extent.Width), int(extent.Height))
		s.images = append(s.images, image{Image: wrapped, rendered: rendered})
	}
	return nil
}

// destroyImages first waits until nothing uses the window's images.
func (s *Swapchain) destroyImages() error {
	store := s.Store
	err := s.retryOnOOM(func() vk.Result { return store.VK.QueueWaitIdle(store.Queues[driver.MainQueue]) })
	if err == nil && store.PresentQueue != store.Queues[driver.MainQueue] {
		err = s.retryOnOOM(func() vk.Result { return store.VK.QueueWaitIdle(store.PresentQueue) })
	}
	for _, m := range s.images {
		_ = m.Close()
		store.VK.DestroySemaphore(store.Handle, m.rendered)
	}
	s.images = nil
	return err
}

func (s *Swapchain) retryOnOOM(call func() vk.Result) (err error) {
	s.queue.WithLock(func() { err = s.Store.RetryOnOOM("waiting for the window", call) })
	return err
}

func (s *Swapchain) destroy() {
	// A failure here is a lost device, which closing it reports.
	if s.imageAcquired { // the semaphore has a pending signal, which something must wait for
		a := &s.arena
		wait := vk.New(a, vk.SemaphoreSubmitInfo{Semaphore: s.acquireSemaphore, StageMask: command.AcquireStage})
		info := vk.New(a, vk.SubmitInfo2{WaitSemaphoreInfoCount: 1, PWaitSemaphoreInfos: wait})
		_ = s.retryOnOOM(func() vk.Result { return s.Store.VK.QueueSubmit2(s.Store.Queues[driver.MainQueue], 1, info, 0) })
	}
	_ = s.destroyImages()
	s.Store.VK.DestroySwapchain(s.Store.Handle, s.handle)
	for _, semaphore := range s.acquireSemaphores {
		s.Store.VK.DestroySemaphore(s.Store.Handle, semaphore)
	}
	s.arena.Free()
}

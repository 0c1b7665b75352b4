// Package swapchain shows finished frames in a window.
//
// Frames are drawn to an ordinary image and blitted to the window's as their last step. So a
// frame has the same format and uses, compute included, in every window and without one.
package swapchain

import (
	"cmp"
	"errors"
	"time"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// acquireTimeout keeps the loop polling input while a hidden window yields no images.
const acquireTimeout = 250 * time.Millisecond

// MaxFrames is the most frames in flight.
const MaxFrames = 2

// A Swapchain is used by one goroutine.
type Swapchain struct {
	resource.Object
	queue  *command.Queue
	format surfaceFormat
	mode   vk.PresentMode
	arena  vk.Arena

	handle    vk.Swapchain
	requested [2]int // the window's size when handle was made
	outdated  bool
	images    []image
	acquired  [MaxFrames]vk.Semaphore

	// Between Acquire and Present:
	held    bool
	index   uint32
	waitFor vk.Semaphore
}

// An image has a semaphore of its own, as only getting the image back shows that presenting is done with it.
type image struct {
	*resource.Image
	rendered vk.Semaphore
}

// New readies the device's surface. The Vulkan swapchain is made by Acquire.
func New(q *command.Queue, vsync bool) (s *Swapchain, err error) {
	store := q.Store()
	if err := store.Enter(); err != nil {
		return nil, err
	}
	defer store.Leave()
	s = &Swapchain{queue: q, outdated: true}
	if s.format, err = chooseFormat(store); err != nil {
		return nil, err
	}
	if s.mode, err = choosePresentMode(store, vsync); err != nil {
		return nil, err
	}
	store.Adopt(&s.Object, "the swapchain", s.destroy)
	for i := range s.acquired {
		if s.acquired[i], err = command.NewSemaphore(store, nil); err != nil {
			_ = s.Close()
			return nil, err
		}
	}
	return s, nil
}

// TakesBytes reports that the frame's image must be made with BlitsBytes.
func (s *Swapchain) TakesBytes() bool { return !s.format.srgb }

// Acquire waits for one of the window's images and returns its size, or zeros if there is
// none to draw to for now. The submission that last used this frame number must have finished.
func (s *Swapchain) Acquire(frame, width, height int) (w, h int, err error) {
	if err := s.Store.Enter(); err != nil {
		return 0, 0, err
	}
	defer s.Store.Leave()
	for tries := 0; !s.held && tries < 2; tries++ {
		if s.outdated || s.requested != [2]int{width, height} {
			if err := s.remake(width, height); err != nil || s.outdated {
				return 0, 0, err
			}
		}
		s.arena.Reset()
		index := vk.New[uint32](&s.arena, 0)
		switch r := vk.AcquireNextImage(s.Store.Handle, s.handle, uint64(acquireTimeout), s.acquired[frame], 0, index); r {
		case vk.Success, vk.Suboptimal:
			s.held, s.index, s.waitFor, s.outdated = true, *index, s.acquired[frame], r == vk.Suboptimal
			s.queue.Exclusively(func() { s.images[s.index].History.Acquired(command.AcquireStage) })
		case vk.ErrorOutOfDate:
			s.outdated = true
		default:
			return 0, 0, r.Err("getting the window's next image")
		}
	}
	if !s.held {
		return 0, 0, nil
	}
	return s.images[s.index].Width, s.images[s.index].Height, nil
}

// Submit ends a list with copying the frame to the acquired image, and submits it.
// If that fails, the image stays acquired for the next frame.
func (s *Swapchain) Submit(l *command.List, frame resource.Part) error {
	const name = "present"
	if err := s.Retain(); err != nil {
		l.Discard()
		return err
	}
	defer s.Release()
	target := s.images[s.index]
	l.Blit(name, target.All(), frame)
	l.ShowDisplay(name, target.All())
	err := l.Submit(command.Semaphores{Acquired: s.waitFor, Rendered: target.rendered})
	s.held = err != nil
	return err
}

// Present shows what Submit drew.
func (s *Swapchain) Present() error {
	if err := s.Store.Enter(); err != nil {
		return err
	}
	defer s.Store.Leave()
	a := &s.arena
	info := vk.New(a, vk.PresentInfo{
		WaitSemaphoreCount: 1, PWaitSemaphores: vk.New(a, s.images[s.index].rendered),
		SwapchainCount: 1, PSwapchains: vk.New(a, s.handle), PImageIndices: vk.New(a, s.index),
	})
	var r vk.Result
	s.queue.Exclusively(func() { r = vk.QueuePresent(s.Store.Queue, info) })
	if r == vk.Suboptimal || r == vk.ErrorOutOfDate {
		s.outdated = true
		return nil
	}
	return r.Err("presenting")
}

// remake replaces the Vulkan swapchain, or leaves it outdated while the window has no area.
func (s *Swapchain) remake(width, height int) error {
	store, a := s.Store, &s.arena
	s.outdated = true
	a.Reset()
	c := vk.New(a, vk.SurfaceCapabilities{})
	if err := vk.GetPhysicalDeviceSurfaceCapabilities(store.Physical, store.Surface, c).Err("querying the window"); err != nil {
		return err
	}
	extent := chooseExtent(c, width, height)
	if min(width, height, int(extent.Width), int(extent.Height)) == 0 {
		return nil
	}
	if c.SupportedUsageFlags&vk.ImageUsageTransferDstBit == 0 {
		return errors.New("the window's images cannot be copied to")
	}
	if err := s.dropImages(); err != nil {
		return err
	}
	info := vk.New(a, vk.SwapchainCreateInfo{
		Surface: store.Surface, OldSwapchain: s.handle, PresentMode: s.mode, Clipped: vk.True,
		MinImageCount: min(max(c.MinImageCount, 3), cmp.Or(c.MaxImageCount, c.MinImageCount+2)),
		ImageFormat:   s.format.format, ImageColorSpace: vk.ColorSpaceSrgbNonlinear,
		ImageExtent: extent, ImageArrayLayers: 1, ImageUsage: vk.ImageUsageTransferDstBit,
		PreTransform:   c.CurrentTransform,
		CompositeAlpha: c.SupportedCompositeAlpha & -c.SupportedCompositeAlpha, // the lowest bit, which is opaque if offered
	})
	var err error
	s.handle, err = vk.Create("making the swapchain", func(out *vk.Swapchain) vk.Result { return vk.CreateSwapchain(store.Handle, info, out) })
	vk.DestroySwapchain(store.Handle, info.OldSwapchain)
	if err == nil {
		err = s.wrapImages(extent)
	}
	s.requested, s.outdated = [2]int{width, height}, err != nil
	return err
}

func (s *Swapchain) wrapImages(extent vk.Extent2D) error {
	handles, err := vk.Enumerate("listing the window's images", func(n *uint32, p *vk.Image) vk.Result {
		return vk.GetSwapchainImages(s.Store.Handle, s.handle, n, p)
	})
	if err != nil {
		return err
	}
	for _, handle := range handles {
		rendered, err := command.NewSemaphore(s.Store, nil)
		if err != nil {
			return err
		}
		s.images = append(s.images, image{s.Store.WrapImage(handle, int(extent.Width), int(extent.Height)), rendered})
	}
	return nil
}

// dropImages waits until nothing uses the window's images.
func (s *Swapchain) dropImages() (err error) {
	s.queue.Exclusively(func() { err = vk.QueueWaitIdle(s.Store.Queue).Err("waiting for the window") })
	for _, m := range s.images {
		_ = m.Close()
		vk.DestroySemaphore(s.Store.Handle, m.rendered)
	}
	s.images = nil
	return err
}

func (s *Swapchain) destroy() {
	// A failure here is a lost device, which closing it reports.
	if a := &s.arena; s.held { // the semaphore has a signal on its way, which something must wait for
		wait := vk.New(a, vk.SemaphoreSubmitInfo{Semaphore: s.waitFor, StageMask: command.AcquireStage})
		s.queue.Exclusively(func() {
			vk.QueueSubmit2(s.Store.Queue, 1, vk.New(a, vk.SubmitInfo2{WaitSemaphoreInfoCount: 1, PWaitSemaphoreInfos: wait}), 0)
		})
	}
	_ = s.dropImages()
	vk.DestroySwapchain(s.Store.Handle, s.handle)
	for _, semaphore := range s.acquired {
		vk.DestroySemaphore(s.Store.Handle, semaphore)
	}
	s.arena.Free()
}

// Package swapchain shows finished frames in a window.
//
// Frames are drawn to an ordinary image and blitted to the window's as their last step. So a
// frame has the same format and uses, compute included, in every window and without one.
package swapchain

import (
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
	vsync  bool
	format surfaceFormat
	mode   vk.PresentMode
	arena  vk.Arena

	handle    vk.Swapchain
	requested [2]int // the window's size when handle was made
	outdated  bool
	images    []image
	acquired  [MaxFrames]vk.Semaphore
	// lost reports that the surface must be replaced, and renewed that it has been and has shown nothing yet.
	lost, renewed bool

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
	s = &Swapchain{queue: q, vsync: vsync, outdated: true}
	if err := s.fitSurface(store); err != nil {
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

// NeedsRawBlits reports that the frame's image must be made with RawBlits. Acquire can change that.
func (s *Swapchain) NeedsRawBlits() bool { return !s.format.srgb }

// Acquire waits for one of the window's images and returns its size, or zeros if there is
// none to draw to for now. The submission that last used this frame number must have finished.
func (s *Swapchain) Acquire(frame, width, height int) (w, h int, err error) {
	if err := s.Store.Enter(); err != nil {
		return 0, 0, err
	}
	defer s.Store.Leave()
	for tries := 0; !s.held && tries < 2; tries++ {
		if s.outdated || s.requested != [2]int{width, height} {
			if err := s.Store.ReclaimOnOOM(func() error { return s.remake(width, height) }); err != nil || s.outdated {
				return 0, 0, s.forgive(err)
			}
		}
		s.arena.Reset()
		index := vk.New[uint32](&s.arena, 0)
		switch r := s.Store.VK.AcquireNextImage(s.Store.Handle, s.handle, uint64(acquireTimeout), s.acquired[frame], 0, index); r {
		case vk.Success, vk.Suboptimal:
			s.held, s.index, s.waitFor, s.outdated = true, *index, s.acquired[frame], r == vk.Suboptimal
			s.queue.WithLock(func() { s.images[s.index].History.Acquired(command.AcquireStage) })
		default:
			if err := s.forgive(s.Store.Check(r, "getting the window's next image")); err != nil || !s.outdated {
				return 0, 0, err
			}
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
	l.TransitionForPresent(name, target.All())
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
	s.queue.WithLock(func() { r = s.Store.VK.QueuePresent(s.Store.PresentQueue, info) })
	// A failure may leave the image acquired and its semaphore signalled, which only a new swapchain undoes.
	s.outdated, s.renewed = s.outdated || r != vk.Success, s.renewed && r < vk.Success
	return s.forgive(s.Store.Check(r, "presenting"))
}

// forgive drops the errors that the next Acquire mends. A new surface that is lost before it shows a frame is past mending.
func (s *Swapchain) forgive(err error) error {
	switch {
	case errors.Is(err, vk.ErrOutOfDate):
		s.outdated = true
		return nil
	case errors.Is(err, vk.ErrSurfaceLost):
		again := s.renewed
		if s.outdated, s.lost, s.renewed = true, true, false; !again {
			return nil
		}
	}
	return err
}

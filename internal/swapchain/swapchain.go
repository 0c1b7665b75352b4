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
	arena  vk.Arena

	handle            vk.Swapchain
	requested         [2]int // the window's size when handle was made
	outdated          bool
	images            []image
	acquireSemaphores [MaxFrames]vk.Semaphore
	// surfaceLost reports that the surface must be replaced, and surfaceIsNew that it has been and has presented nothing yet.
	surfaceLost, surfaceIsNew bool

	// Between Acquire and Present:
	imageAcquired    bool
	index            uint32
	acquireSemaphore vk.Semaphore
}

// An image has a semaphore of its own, since only acquiring the image again proves that presentation has finished with it.
type image struct {
	*resource.Image
	rendered vk.Semaphore
}

// New prepares the device's surface. The Vulkan swapchain is made by Acquire.
func New(q *command.Queue, vsync bool) (s *Swapchain, err error) {
	store := q.Store()
	if err := store.Enter(); err != nil {
		return nil, err
	}
	defer store.Leave()
	s = &Swapchain{queue: q, vsync: vsync, outdated: true}
	s.format, err = chooseFormat(store)
	if err != nil {
		return nil, err
	}
	store.Adopt(&s.Object, "the swapchain", s.destroy)
	for i := range s.acquireSemaphores {
		s.acquireSemaphores[i], err = command.NewSemaphore(store, nil)
		if err != nil {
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
	for tries := 0; !s.imageAcquired && tries < 2; tries++ {
		if s.outdated || s.requested != [2]int{width, height} {
			err := s.Store.ReclaimOnOOM(func() error { return s.recreate(width, height) })
			if err != nil || s.outdated {
				return 0, 0, s.recoverFrom(err)
			}
		}
		s.arena.Reset()
		index := vk.New[uint32](&s.arena, 0)
		switch r := s.Store.VK.AcquireNextImage(s.Store.Handle, s.handle, uint64(acquireTimeout), s.acquireSemaphores[frame], 0, index); r {
		case vk.Success, vk.Suboptimal:
			s.imageAcquired = true
			s.index = *index
			s.acquireSemaphore = s.acquireSemaphores[frame]
			s.outdated = r == vk.Suboptimal
			s.queue.WithLock(func() { s.images[s.index].History.Acquired(command.AcquireStage) })
		default:
			err := s.recoverFrom(s.Store.Check(r, "getting the window's next image"))
			if err != nil || !s.outdated {
				return 0, 0, err
			}
		}
	}
	if !s.imageAcquired {
		return 0, 0, nil
	}
	return s.images[s.index].Width, s.images[s.index].Height, nil
}

// PassName is the name in timings of the copy to the window, which may wait for the display.
const PassName = "present"

// Submit ends a list with copying the frame to the acquired image, and submits it.
// If that fails, the image stays acquired for the next frame.
func (s *Swapchain) Submit(l *command.List, frame resource.Subresource) error {
	if err := s.Retain(); err != nil {
		l.Discard()
		return err
	}
	defer s.Release()
	target := s.images[s.index]
	l.Blit(PassName, target.All(), frame)
	l.TransitionForPresent(PassName, target.All())
	err := l.Submit(command.Semaphores{Acquired: s.acquireSemaphore, Rendered: target.rendered})
	s.imageAcquired = err != nil
	return err
}

// Present presents what Submit drew.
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
	s.outdated = s.outdated || r != vk.Success
	s.surfaceIsNew = s.surfaceIsNew && r < vk.Success
	return s.recoverFrom(s.Store.Check(r, "presenting"))
}

// recoverFrom drops the errors that the next Acquire can recover from. It gives up on a new surface that is lost before it presents a frame.
func (s *Swapchain) recoverFrom(err error) error {
	switch {
	case errors.Is(err, vk.ErrOutOfDate):
		s.outdated = true
		return nil
	case errors.Is(err, vk.ErrSurfaceLost):
		lostAgain := s.surfaceIsNew
		s.outdated = true
		s.surfaceLost = true
		s.surfaceIsNew = false
		if !lostAgain {
			return nil
		}
	}
	return err
}

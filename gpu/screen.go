package gpu

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/swapchain"
)

// A Screen paces frames and, if the device has a Window, shows them there through a
// swapchain. Package engine drives one; use it directly only for a loop of your own.
// One goroutine calls Begin, records, and then calls Submit and Present.
type Screen struct {
	device    *Device
	swapchain *swapchain.Swapchain // nil without a window
	lists     []*Commands          // one for each frame in flight
	frame     int
	image     Image
	state     screenState
}

type screenState int

const (
	idle screenState = iota
	begun
	submitted
	closed
)

// ScreenConfig configures a screen.
type ScreenConfig struct {
	// NoVSync shows frames as soon as they are done, where the window allows it.
	NoVSync bool
	// FramesInFlight is 2 by default, so that the CPU records while the GPU draws; 1 has less input lag.
	FramesInFlight int
	// Timed measures the GPU time of each pass.
	Timed bool
}

// NewScreen makes a screen. A window can have one at a time.
func NewScreen(d *Device, config ScreenConfig) (s *Screen, err error) {
	frames := cmp.Or(config.FramesInFlight, swapchain.MaxFrames)
	if frames < 1 || frames > swapchain.MaxFrames {
		return nil, fmt.Errorf("FramesInFlight is %d, and must be 1 or 2", frames)
	}
	s = &Screen{device: d}
	for range frames {
		c := NewCommands(d, CommandsConfig{Timed: config.Timed})
		c.list().MarkAsFrame()
		s.lists = append(s.lists, c)
	}
	if d.store().Surface != 0 {
		s.swapchain, err = swapchain.New(d.inner().Queue(), !config.NoVSync)
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Begin waits for a free frame of the window's size in pixels, and returns its empty list,
// whose Timings are those of its last use. The list is nil while there is nothing to draw to,
// as when the window is minimised.
func (s *Screen) Begin(width, height int) (*Commands, error) {
	if s.state == closed {
		return nil, fmt.Errorf("the screen was %w", ErrClosed)
	}
	err := s.Present() // a frame that was submitted but not shown still holds its image
	c := s.lists[s.frame]
	c.Discard()
	s.state = idle
	err = cmp.Or(err, c.Wait())
	if err != nil {
		return nil, err
	}
	if s.swapchain != nil {
		width, height, err = s.swapchain.Acquire(s.frame, width, height)
		if err != nil || width == 0 {
			return nil, err
		}
	}
	if !s.imageMatches(width, height) {
		if err := s.resize(width, height); err != nil {
			return nil, err
		}
	}
	s.state = begun
	return c, nil
}

func (s *Screen) imageMatches(width, height int) bool {
	w, h := s.image.Size()
	return w == width && h == height && w > 0 && resource.SubresourceOf(s.image).RawBlits == s.blitsBytes()
}

// blitsBytes reports a UNORM swapchain, to which the image must be blitted without decoding its sRGB.
func (s *Screen) blitsBytes() bool { return s.swapchain != nil && s.swapchain.NeedsRawBlits() }

func (s *Screen) resize(width, height int) (err error) {
	config := ImageConfig{Name: "screen", Width: width, Height: height, Sampler: Sampler{WrapU: ClampToEdge, WrapV: ClampToEdge}}
	spec := config.spec()
	spec.RawBlits = s.blitsBytes()
	_ = s.image.Close()
	s.image, err = newImage(s.device, config, spec, clearToZero)
	return err
}

// SetVSync changes ScreenConfig.NoVSync, from the next Begin on.
func (s *Screen) SetVSync(on bool) {
	if s.swapchain != nil {
		s.swapchain.SetVSync(on)
	}
}

// Image returns the SRGB8 image that frames are drawn to. It keeps its pixels from frame to
// frame, until Begin replaces it for a new size.
func (s *Screen) Image() Image { return s.image }

// Submit submits the list that Begin returned.
func (s *Screen) Submit() (err error) {
	if s.state != begun {
		return errors.New("the screen has no frame to submit; call Begin first")
	}
	s.state = idle
	l := s.lists[s.frame].list()
	if s.swapchain == nil {
		err = l.Submit(command.Semaphores{})
	} else {
		err = s.swapchain.Submit(l, resource.SubresourceOf(s.image))
	}
	if err != nil {
		return err
	}
	s.state = submitted
	s.frame = (s.frame + 1) % len(s.lists)
	return s.device.store().ValidationError()
}

// Present shows the submitted frame. It may wait for the display.
func (s *Screen) Present() error {
	if s.state != submitted {
		return nil
	}
	s.state = idle
	if s.swapchain == nil {
		return nil
	}
	return s.swapchain.Present()
}

// Close frees the screen's image and swapchain.
func (s *Screen) Close() error {
	err := s.Present()
	s.state = closed
	s.lists[s.frame].Discard()
	if s.swapchain != nil {
		_ = s.swapchain.Close()
	}
	return errors.Join(err, s.image.Close())
}

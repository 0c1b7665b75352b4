//go:build cgo

package faults_test

import (
	"errors"
	"image/color"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

func startDisplay(t *testing.T) *Display {
	runtime.LockOSThread() // GLFW on X11 needs one thread, though not the main one
	return StartDisplay(t, 1)
}

func openWindow(t *testing.T) (*Display, *engine.App) {
	display, app := startDisplay(t), openApp(t, engine.Config{NoVSync: true})
	display.Focus(app.Config.Title)
	return display, app
}

// until runs frames until one reports true. The deadline only ends a hang.
func until(app *engine.App, what string, frame func(*engine.Frame) bool) error {
	deadline := time.Now().Add(time.Minute)
	return app.Run(func(f *engine.Frame) error {
		switch {
		case frame(f):
			return engine.Quit
		case time.Now().After(deadline):
			return errors.New("gave up waiting for " + what)
		}
		return nil
	})
}

// shown returns what the X server has where windows open, beside the cursor.
func shown(display *Display) color.NRGBA {
	return display.Picture().NRGBAAt(DisplayWidth/2-20, DisplayHeight/2)
}

// untilShown fills frames with a pure colour until the X server has it.
func untilShown(display *Display, app *engine.App, c color.NRGBA) error {
	return until(app, "the frame to show", func(f *engine.Frame) bool {
		gpu.ClearImage(f.Commands, f.Screen, mgl32.Vec4{float32(c.R / 255), float32(c.G / 255), float32(c.B / 255), 1})
		return shown(display) == c
	})
}

// losableSurface returns a function that makes the next acquire find the surface lost.
func losableSurface(t *testing.T) (lose func()) {
	table := Vulkan(t)
	acquire, isLost := table.AcquireNextImage, false
	Replace(t, &table.AcquireNextImage, func(d vk.Device, s vk.Swapchain, timeout uint64, semaphore vk.Semaphore, fence vk.Fence, index *uint32) vk.Result {
		if isLost {
			isLost = false
			return surfaceLost
		}
		return acquire(d, s, timeout, semaphore, fence, index)
	})
	return func() { isLost = true }
}

func TestFaultsInAWindow(t *testing.T) {
	NeedFull(t)
	t.Setenv("SCORIA_CACHE", t.TempDir())
	display := startDisplay(t)
	loseSurface := losableSurface(t)
	ofTheWindow := func(_ string, f fault) bool {
		return Long() || strings.Contains(f.command, "Surface") || strings.Contains(f.site, "recreate.go") || strings.Contains(f.site, "swapchain.go") || strings.Contains(f.site, "screen.go")
	}
	s := sweep{T: t, config: engine.Config{NoVSync: true}, level: &plainLevel{}, wanted: ofTheWindow, more: func(s *sweep) bool {
		s.app.SetFullscreen(true)
		return s.step("resize", func() error {
			return until(s.app, "the new size", func(f *engine.Frame) bool { return f.Width == DisplayWidth })
		}, nothing) && s.step("new surface", func() error {
			return s.app.Run(func(f *engine.Frame) error {
				if f.Index == 1 {
					return engine.Quit
				}
				loseSurface()
				return nil
			})
		}, nothing) && s.step("show", func() error { return untilShown(display, s.app, blue) }, nothing)
	}}
	s.run()
}

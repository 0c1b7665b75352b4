package engine

import (
	"fmt"
	"image"

	"github.com/scoria/scoria/engine/internal/window"
)

// SetTitle changes the window's title.
func (a *App) SetTitle(title string) {
	if a.window != nil {
		a.window.SetTitle(title)
	}
}

// SetIcon gives the window a picture, in one size or several. With none it has the system's. Wayland and macOS take it from the installed program.
func (a *App) SetIcon(sizes ...image.Image) error {
	for _, icon := range sizes {
		if icon == nil || icon.Bounds().Empty() || max(icon.Bounds().Dx(), icon.Bounds().Dy()) > maxIconSize {
			return fmt.Errorf("an icon must be a picture with sides of 1 to %d pixels", maxIconSize)
		}
	}
	if a.window != nil {
		a.window.SetIcon(sizes)
	}
	return nil
}

// maxIconSize keeps an icon within one request to an X server, which would otherwise end the process.
const maxIconSize = 512

// SetSize resizes the window, or the headless image, in the units of Config.Width. The window system may take
// some frames, or choose another size. A fullscreen window takes the size when it is restored.
func (a *App) SetSize(width, height int) error {
	if err := a.config.checkSize(width, height); err != nil {
		return err
	}
	if limit := a.Device.Info().Limits.ImageSize; max(width, height) > limit {
		return fmt.Errorf("the size is %dx%d, and the device's images have sides of at most %d", width, height, limit)
	}
	a.config.Width, a.config.Height = width, height
	if a.window != nil {
		a.window.SetSize(window.Size{Width: width, Height: height})
	}
	return nil
}

// VSync reports whether frames are to wait for the display.
func (a *App) VSync() bool { return !a.config.NoVSync }

// SetVSync changes that from the next frame on.
func (a *App) SetVSync(on bool) {
	a.config.NoVSync = !on
	a.screen.SetVSync(on)
}

// Fullscreen reports whether the window fills a monitor.
func (a *App) Fullscreen() bool { return a.window != nil && a.window.Fullscreen() }

// SetFullscreen makes the window fill its monitor, or restores it.
func (a *App) SetFullscreen(on bool) {
	if a.window != nil {
		a.window.SetFullscreen(on)
	}
}

// A Monitor is a display, in its present mode.
type Monitor struct {
	Name string
	// RefreshRate is in Hz.
	Width, Height, RefreshRate int
	// HasWindow is set for the one that the middle of the window is on.
	HasWindow bool
}

// Monitors lists those that are connected, the primary one first. A headless App has none.
func (a *App) Monitors() (monitors []Monitor) {
	if a.window != nil {
		for _, m := range a.window.Monitors() {
			monitors = append(monitors, Monitor(m))
		}
	}
	return monitors
}

// SetMonitor moves the window to one of [App.Monitors], by its index. Wayland moves only a fullscreen window.
func (a *App) SetMonitor(index int) error {
	if a.window == nil || !a.window.SetMonitor(index) {
		return fmt.Errorf("there is no monitor %d; %d are connected, counted from 0", index, len(a.Monitors()))
	}
	return nil
}

// CaptureMouse hides the cursor and keeps it in the window, so that Input.MouseDelta is unbounded, or releases it.
func (a *App) CaptureMouse(on bool) {
	if a.window != nil && on != a.captured {
		a.window.CaptureMouse(on)
	}
	a.captured = on
}

// MouseCaptured reports what CaptureMouse was last given.
func (a *App) MouseCaptured() bool { return a.captured }

// Clipboard returns the text on the system's clipboard, or "" if it holds none. A headless App has a clipboard of its own.
func (a *App) Clipboard() string {
	if a.window == nil {
		return a.headlessClipboard
	}
	return a.window.Clipboard()
}

// SetClipboard puts text on it.
func (a *App) SetClipboard(text string) {
	if a.window == nil {
		a.headlessClipboard = text
		return
	}
	a.window.SetClipboard(text)
}

package engine_test

import (
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/scoria/scoria/engine"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A display has a window on it.
type display struct {
	*Display
	*engine.App
}

func openWindow(t *testing.T, scale float32, config engine.Config) *display {
	runtime.LockOSThread() // GLFW on X11 needs one thread, though not the main one
	d := &display{Display: StartDisplay(t, scale)}
	t.Setenv("SCORIA_VALIDATE", "1")
	t.Setenv("SCORIA_CACHE", "off")
	config.Title, config.Width, config.Height = "under test", 200, 150
	d.App = Must(engine.New(config))(t)
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	d.Focus(config.Title)
	return d
}

// until runs frames until one reports true.
func (d *display) until(what string, frame func(*engine.Frame) bool) {
	d.Helper()
	deadline := time.Now().Add(time.Minute)
	Check(d, d.Run(func(f *engine.Frame) error {
		switch {
		case frame(f):
			return engine.Quit
		case time.Now().After(deadline):
			return errors.New("gave up waiting for " + what)
		}
		return nil
	}))
}

// shown returns the red, green and blue that the X server has near the middle of the display, where the window opens.
func (d *display) shown() [3]byte {
	pixel := d.Display.Picture().NRGBAAt(DisplayWidth/2-20, DisplayHeight/2) // beside the cursor
	return [3]byte{pixel.R, pixel.G, pixel.B}
}

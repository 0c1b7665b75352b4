// Package engine runs a game's loop, in a window or headless, with keyboard and mouse.
//
// It owns the main thread: call Main, or New and then the App's methods, from the main goroutine.
package engine

import (
	"errors"
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"runtime"

	"github.com/scoria/scoria/engine/internal/window"
	"github.com/scoria/scoria/gpu"
)

// Window systems insist on the main thread, and only during init is the main goroutine sure to be on it.
func init() { runtime.LockOSThread() }

// unattendedFrames ends a headless run that was asked for a file but given no length.
const unattendedFrames = 60

// Main is a whole program: it parses the command line with the flags of [Config.AddFlags],
// opens an App, and calls game with it. On an error it prints the error and exits with status 1.
// With -headless and -screenshot or -stats, -frames defaults to 60.
func Main(config Config, game func(*App) error) {
	config.AddFlags(flag.CommandLine)
	flag.Parse()
	if config.Headless && config.Frames == 0 && config.Screenshot+config.Stats != "" {
		config.Frames = unattendedFrames
	}
	app, err := New(config)
	if err == nil {
		err = game(app)
		if closeErr := app.Close(); err == nil {
			err = closeErr
		}
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", filepath.Base(os.Args[0]), err)
		os.Exit(1)
	}
}

// An App is a device with a window, or a headless image, to draw to.
type App struct {
	Device *gpu.Device
	// Config is what the App was opened with, defaults filled in. Changing it has no effect.
	Config Config

	config    Config
	window    *window.Window // nil when headless or closed
	screen    *gpu.Screen
	followers []follower
	frame     Frame
}

// New opens the window and the device.
func New(config Config) (*App, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	app := &App{Config: config, config: config}
	if err := app.open(); err != nil {
		_ = app.Close()
		return nil, err
	}
	return app, nil
}

func (a *App) open() (err error) {
	var device gpu.DeviceConfig
	if c := &a.config; !c.Headless {
		if a.window, err = window.Open(c.Title, window.Size{Width: c.Width, Height: c.Height}, (*events)(&a.frame.Input)); err != nil {
			return err
		}
		a.window.SetFullscreen(c.Fullscreen)
		device.Window = a.window
	}
	if a.Device, err = gpu.Open(device); err != nil {
		return err
	}
	a.screen, err = gpu.NewScreen(a.Device, gpu.ScreenConfig{NoVSync: a.config.NoVSync, FramesInFlight: a.config.FramesInFlight, Timed: a.config.Stats != ""})
	return err
}

// Close closes the device, with everything on it, and the window.
func (a *App) Close() (err error) {
	if a.screen != nil {
		err = a.screen.Close()
	}
	if a.Device != nil {
		err = errors.Join(err, a.Device.Close())
	}
	if a.window != nil {
		a.window.Close()
		a.window = nil
	}
	return err
}

// SetTitle changes the window's title.
func (a *App) SetTitle(title string) {
	if a.window != nil {
		a.window.SetTitle(title)
	}
}

// Fullscreen reports whether the window fills a monitor.
func (a *App) Fullscreen() bool { return a.window != nil && a.window.Fullscreen() }

// SetFullscreen makes the window fill its monitor, or puts it back.
func (a *App) SetFullscreen(on bool) {
	if a.window != nil {
		a.window.SetFullscreen(on)
	}
}

// A follower is an image that keeps the screen's size.
type follower struct {
	config gpu.ImageConfig
	image  *gpu.Image
}

// ScreenSized returns an image, such as a depth or HDR target, that has the screen's size in each
// frame after the call. When that changes, the image is replaced with an empty one.
func (a *App) ScreenSized(config gpu.ImageConfig) *gpu.Image {
	a.followers = append(a.followers, follower{config, new(gpu.Image)})
	return a.followers[len(a.followers)-1].image
}

func (f *follower) follow(d *gpu.Device, width, height int) (err error) {
	if w, h := f.image.Size(); w == width && h == height {
		return nil
	}
	_ = f.image.Close()
	f.config.Width, f.config.Height = width, height
	*f.image, err = gpu.NewImage(d, f.config)
	return err
}

// Screenshot saves the last submitted frame as a PNG file. It waits for the device.
func (a *App) Screenshot(path string) error {
	if a.screen.Image() == (gpu.Image{}) {
		return fmt.Errorf("%s was not saved: no frame has been drawn", path)
	}
	picture, err := gpu.ReadImage(a.Device, a.screen.Image())
	if err != nil {
		return err
	}
	for i := 3; i < len(picture.Pix) && !a.config.KeepAlpha; i += 4 {
		picture.Pix[i] = 0xff
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}

// Package engine runs a game's loop, in a window or headless, with keyboard, mouse and gamepads. docs/games.md is the manual.
//
// It owns the main thread: call Main, or New and then the App's methods, from the main goroutine.
// Frames and their input belong to that goroutine too; [Load] is the way to work on another.
// The zero [Config] and [Smooth] are ready to use. The other types come from the App.
package engine

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/scoria/scoria/engine/internal/window"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/termtext"
)

// Window systems insist on the main thread, and only during init is the main goroutine sure to be on it.
func init() { runtime.LockOSThread() }

// unattendedFrames ends a headless run that was asked for a file but given no length.
const unattendedFrames = 60

// Main is a whole program: it parses the command line with the flags of [Config.AddFlags], opens an App, and calls
// game with it. On an error it prints the error and exits with status 1, and after a signal it exits with [ExitStatus].
// With -headless and -screenshot or -stats, -frames defaults to 60.
func Main(config Config, game func(*App) error) {
	config.AddFlags(flag.CommandLine)
	flag.Parse()
	if config.Headless && config.Frames == 0 && config.Screenshot+config.Stats != "" {
		config.Frames = unattendedFrames
	}
	if err := config.checkOutputsAreNot(flag.Args()); err != nil {
		fail(&config, err)
	}
	app, err := newApp(config)
	if err != nil {
		fail(&config, err)
	}
	err = game(app)
	closeErr := app.Close()
	if err == nil || errors.Is(err, Quit) {
		err = closeErr
	}
	if err != nil {
		fail(&config, err)
	}
	if status := ExitStatus(); status != 0 {
		os.Exit(status)
	}
}

// fail reports an error and exits.
func fail(config *Config, err error) {
	program := filepath.Base(os.Args[0])
	err = termtext.BlockError(err, flag.Args()...)
	_, printErr := fmt.Fprintln(os.Stderr, termtext.Block(program+": "+err.Error()))
	if printErr != nil && !config.Headless {
		window.Alert(program, err.Error())
	}
	os.Exit(1)
}

// An App is a device with a window, or a headless image, to draw to.
type App struct {
	Device *gpu.Device
	// Config is what the App was opened with, defaults filled in. Changing it has no effect.
	Config Config

	config  Config
	window  *window.Window // nil when headless or closed
	screen  *gpu.Screen
	targets []*screenTarget
	frame   Frame

	windowClosed bool
	// emptyRuns counts the calls of Run since the App began quitting.
	emptyRuns int

	clock    clock
	events   events
	captured bool
	script   *Script
	profiler profiler
	overlay  overlay

	// open ends when the App closes, which then waits for the loads.
	open   context.Context
	cancel func()
	loads  sync.WaitGroup
}

// New opens the window and the device.
func New(config Config) (*App, error) { return newApp(config) }

// newApp is two calls below the program's own code.
func newApp(config Config) (*App, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	_, mainFile, _, _ := runtime.Caller(2)
	posts, err := wantsNotice(&config, mainFile)
	if err != nil {
		return nil, err
	}
	app := &App{Config: config, config: config}
	app.clock, app.events.deadZone = clock{rate: float64(config.StepRate), scale: 1}, config.DeadZone
	app.open, app.cancel = context.WithCancel(context.Background())
	if err := app.openScreen(); err != nil {
		_ = app.Close()
		return nil, err
	}
	app.overlay.device = app.Device
	app.profiler.init(app.Device, config.Title)
	if posts {
		app.profiler.notice = newNotice()
	}
	return app, nil
}

func (a *App) openScreen() (err error) {
	var device gpu.DeviceConfig
	if c := &a.config; !c.Headless {
		if a.window, err = window.Open(c.Title, window.Size{Width: c.Width, Height: c.Height}, &a.events); err != nil {
			return err
		}
		a.window.SetFullscreen(c.Fullscreen)
		device.Window = a.window
	}
	if a.Device, err = gpu.Open(device); err != nil {
		return err
	}
	a.screen, err = gpu.NewScreen(a.Device, gpu.ScreenConfig{NoVSync: a.config.NoVSync, FramesInFlight: a.config.FramesInFlight})
	return err
}

// Close closes the device, with everything on it, and the window.
func (a *App) Close() (err error) {
	a.cancel()
	a.loads.Wait()
	a.stopScript()
	a.profiler.notice.remove()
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

// CaptureMouse hides the cursor and keeps it in the window, so that Input.MouseDelta never meets an edge, or gives it back.
func (a *App) CaptureMouse(on bool) {
	if a.window != nil && on != a.captured {
		a.captured = on
		a.window.CaptureMouse(on)
	}
}

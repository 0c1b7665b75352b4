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

	"github.com/scoria/scoria/engine/internal/overlay"
	"github.com/scoria/scoria/engine/internal/profiler"
	"github.com/scoria/scoria/engine/internal/window"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/internal/top"
)

// Window systems require the main thread, and only during init is the main goroutine sure to be on it.
func init() { runtime.LockOSThread() }

// defaultHeadlessFrames is the length of a headless run that writes a screenshot or stats, if -frames is not given.
const defaultHeadlessFrames = 60

// Main is a whole program: it parses the command line with the flags of [Config.AddFlags], opens an App, and calls
// game with it. On an error it prints the error and exits with status 1, and after a signal it exits with [ExitStatus].
// With -headless and -screenshot or -stats, -frames defaults to 60.
func Main(config Config, game func(*App) error) {
	config.AddFlags(flag.CommandLine)
	flag.Parse()
	if config.Headless && config.Frames == 0 && config.Screenshot+config.Stats != "" {
		config.Frames = defaultHeadlessFrames
	}
	if err := config.checkNoOverwrite(flag.Args()); err != nil {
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
	profiler *profiler.Profiler
	overlay  overlay.Overlay

	// headlessScale and headlessClipboard stand in for the window system's.
	headlessScale     float32
	headlessClipboard string

	// ctx is cancelled when the App closes, which then waits for the loads.
	ctx    context.Context
	cancel func()
	loads  sync.WaitGroup
}

// New opens the window and the device.
func New(config Config) (*App, error) { return newApp(config) }

// newApp must be called directly from New or Main, so that it can find their caller's source file.
func newApp(config Config) (*App, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	_, mainFile, _, _ := runtime.Caller(2)
	publish, err := top.ShouldPublish(config.Top, mainFile)
	if err != nil {
		return nil, err
	}
	app := &App{
		Config: config,
		config: config,
		clock:  clock{rate: float64(config.StepRate), scale: 1},
		events: events{deadZone: config.DeadZone},
	}
	app.ctx, app.cancel = context.WithCancel(context.Background())
	if err := app.openScreen(); err != nil {
		_ = app.Close()
		return nil, err
	}
	app.overlay.Device = app.Device
	app.profiler = profiler.New(app.Device, config.Title, publish)
	return app, nil
}

func (a *App) openScreen() (err error) {
	var device gpu.DeviceConfig
	if !a.config.Headless {
		size := window.Size{Width: a.config.Width, Height: a.config.Height}
		a.window, err = window.Open(a.config.Title, size, &a.events)
		if err != nil {
			return err
		}
		for _, in := range a.events.all() {
			in.discard(allChanges) // a window that opens without the focus has not lost it
		}
		a.window.SetFullscreen(a.config.Fullscreen)
		device.Window = a.window
	}
	a.Device, err = gpu.Open(device)
	if err != nil {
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
	if a.profiler != nil {
		a.profiler.Close()
	}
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

// ShowOverlay shows or hides the profiler overlay, as Config.OverlayKey does.
func (a *App) ShowOverlay(shown bool) { a.overlay.ShowProfile = shown }

// Package window is the engine's GLFW window. All of it runs on the main thread.
package window

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/scoria/scoria/internal/vk"
)

// Events receives input during Poll and Wait. Keys and buttons have GLFW's numbers.
type Events interface {
	Drop(paths []string)
	Key(key int, down bool)
	Repeat(key int)
	Type(r rune)
	Gamepad(index int, state Gamepad)
	Button(button int, down bool)
	Cursor(x, y float32) // in pixels
	Scroll(x, y float32)
}

// A Window caches what GLFW would allocate to report.
type Window struct {
	glfw   *glfw.Window
	pixels Size
	// units is the size in the cursor's units, which on macOS and Wayland are not pixels.
	units     Size
	scale     float32
	minimised bool

	events   Events
	gamepads places

	fullscreen bool
	restored   struct{ x, y, width, height int }
}

// Size is a width and height.
type Size struct{ Width, Height int }

// ErrNoDisplay reports that there is nowhere to open a window.
var ErrNoDisplay = errors.New("no display to open a window on; use -headless, with -screenshot to see the picture")

// Open opens a window of a size at scale 1; on a HiDPI screen it has more pixels.
func Open(title string, size Size, events Events) (w *Window, err error) {
	if err := start(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	w = &Window{events: events}
	if w.glfw, err = glfw.CreateWindow(size.Width, size.Height, title, nil, nil); err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("opening the window: %w", err)
	}
	w.pixels.Width, w.pixels.Height = w.glfw.GetFramebufferSize()
	w.units.Width, w.units.Height = w.glfw.GetSize()
	w.scale, _ = w.glfw.GetContentScale()
	w.listen(events)
	events.Cursor(toPixels(w.units, w.pixels)(w.glfw.GetCursorPos()))
	return w, nil
}

// start makes up for the binding, whose Init only logs that there is no display and lets the next call panic.
func start() (err error) {
	defer func() {
		if recover() != nil {
			err = ErrNoDisplay
		}
	}()
	if err := glfw.Init(); err != nil {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	glfw.DefaultWindowHints()
	return nil
}

// toPixels returns the conversion from the cursor's units in a window of the given sizes.
func toPixels(units, pixels Size) func(x, y float64) (float32, float32) {
	return func(x, y float64) (float32, float32) {
		return float32(x * float64(pixels.Width) / float64(max(units.Width, 1))), float32(y * float64(pixels.Height) / float64(max(units.Height, 1)))
	}
}

func (w *Window) listen(events Events) {
	g := w.glfw
	g.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) { w.pixels = Size{width, height} })
	g.SetSizeCallback(func(_ *glfw.Window, width, height int) { w.units = Size{width, height} })
	g.SetContentScaleCallback(func(_ *glfw.Window, x, _ float32) { w.scale = x })
	g.SetIconifyCallback(func(_ *glfw.Window, minimised bool) { w.minimised = minimised })
	g.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { events.Cursor(toPixels(w.units, w.pixels)(x, y)) })
	g.SetDropCallback(func(_ *glfw.Window, paths []string) { events.Drop(paths) })
	g.SetScrollCallback(func(_ *glfw.Window, x, y float64) { events.Scroll(float32(x), float32(y)) })
	g.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		events.Button(int(button), action == glfw.Press)
	})
	g.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if key != glfw.KeyUnknown && action == glfw.Repeat {
			events.Repeat(int(key))
		} else if key != glfw.KeyUnknown {
			events.Key(int(key), action == glfw.Press)
		}
	})
	g.SetCharCallback(func(_ *glfw.Window, r rune) { events.Type(r) })
}

// Extensions is part of gpu.Window.
func (w *Window) Extensions() []string {
	if !glfw.VulkanSupported() {
		return nil // and opening the device says what to install
	}
	return w.glfw.GetRequiredInstanceExtensions()
}

// CreateSurface is part of gpu.Window.
func (w *Window) CreateSurface(instance uintptr) (uint64, error) {
	// The binding wants the instance as a pointer, and returns the address of the surface.
	address, err := w.glfw.CreateWindowSurface(*(**byte)(unsafe.Pointer(&instance)), nil)
	if err != nil {
		return 0, withResult(err)
	}
	return **(**uint64)(unsafe.Pointer(&address)), nil
}

// withResult recovers Vulkan's result, which the binding gives only as the last word of its message.
func withResult(err error) error {
	text := err.Error()
	result, _ := strconv.Atoi(text[strings.LastIndexByte(text, ' ')+1:])
	return cmp.Or(vk.Result(result).Err("GLFW"), err)
}

// Pixels returns the size of the picture, which is zero while the window is minimised.
func (w *Window) Pixels() Size {
	if w.minimised {
		return Size{}
	}
	return w.pixels
}

// Scale returns how much larger than usual the screen wants things drawn.
func (w *Window) Scale() float32 { return w.scale }

// Poll delivers the input that has arrived, and reports whether the user has asked to close the window.
func (w *Window) Poll() (closing bool) {
	glfw.PollEvents()
	w.gamepads.poll(readGamepad, glfw.Joystick.GetGamepadName, w.events.Gamepad)
	return w.glfw.ShouldClose()
}

// Wait sleeps until there is input, or for the timeout.
func (w *Window) Wait(timeout time.Duration) { glfw.WaitEventsTimeout(timeout.Seconds()) }

// CaptureMouse hides the cursor and lets it move without end, or gives it back. Either way it may jump, so its place is reported.
func (w *Window) CaptureMouse(on bool) {
	mode, raw := glfw.CursorNormal, glfw.False
	if on {
		mode, raw = glfw.CursorDisabled, glfw.True
	}
	if w.glfw.SetInputMode(glfw.CursorMode, mode); glfw.RawMouseMotionSupported() {
		w.glfw.SetInputMode(glfw.RawMouseMotion, raw)
	}
	w.events.Cursor(toPixels(w.units, w.pixels)(w.glfw.GetCursorPos()))
}

// SetTitle changes the title.
func (w *Window) SetTitle(title string) { w.glfw.SetTitle(title) }

// Fullscreen reports whether the window fills a monitor.
func (w *Window) Fullscreen() bool { return w.fullscreen }

// SetFullscreen fills the monitor that the window is on, in its present mode, or goes back.
func (w *Window) SetFullscreen(on bool) {
	r := &w.restored
	switch {
	case on == w.fullscreen:
	case !on:
		w.glfw.SetMonitor(nil, r.x, r.y, r.width, r.height, glfw.DontCare)
		w.fullscreen = false
	default:
		if hasPosition {
			r.x, r.y = w.glfw.GetPos()
		}
		r.width, r.height = w.glfw.GetSize()
		if monitor := monitorAt(r.x+r.width/2, r.y+r.height/2); monitor != nil {
			mode := monitor.GetVideoMode()
			w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
			w.fullscreen = true
		}
	}
}

func monitorAt(x, y int) *glfw.Monitor {
	for _, monitor := range glfw.GetMonitors() {
		left, top := monitor.GetPos()
		if mode := monitor.GetVideoMode(); x >= left && x < left+mode.Width && y >= top && y < top+mode.Height {
			return monitor
		}
	}
	return glfw.GetPrimaryMonitor()
}

// Close closes the window.
func (w *Window) Close() { glfw.Terminate() }

//go:build cgo

package window

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/scoria/scoria/internal/vk"
)

// A Window caches what GLFW would allocate to report.
type Window struct {
	thread thread
	glfw   *glfw.Window
	events Events

	gamepads gamepadSlots
	// pollGamepads is made once, since making it allocates.
	pollGamepads func()

	fullscreen bool
	restored   struct{ x, y, width, height int }

	// mu guards what GLFW's callbacks write, since on Windows they run while the game does.
	mu      sync.Mutex
	state   state
	pending []event
}

// A state is what GLFW last said of the window.
type state struct {
	pixels Size
	// units is the size in the cursor's units, which on macOS and Wayland are not pixels.
	units              Size
	scale              float32
	minimised, closing bool
}

func (w *Window) current() state {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.state
}

func (w *Window) update(change func(*state)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.state)
}

// ErrNoDisplay reports that there is nowhere to open a window.
var ErrNoDisplay = errors.New("no display to open a window on; use -headless, with -screenshot to see the picture")

// Open opens a window of a size at scale 1; on a HiDPI screen it has more pixels.
func Open(title string, size Size, events Events) (*Window, error) {
	w := &Window{events: events, pending: make([]event, 0, 64)}
	w.pollGamepads = func() { w.gamepads.poll(readGamepad, glfw.Joystick.GetGamepadName, events.Gamepad) }
	if err := w.thread.start(func() (*glfw.Window, error) { return w.open(title, size) }); err != nil {
		return nil, err
	}
	w.deliverPending()
	return w, nil
}

func (w *Window) open(title string, size Size) (*glfw.Window, error) {
	if err := initGLFW(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	g, err := glfw.CreateWindow(size.Width, size.Height, validTitle(title), nil, nil)
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("opening the window: %w", err)
	}
	w.glfw = g
	w.state.pixels.Width, w.state.pixels.Height = g.GetFramebufferSize()
	w.state.units.Width, w.state.units.Height = g.GetSize()
	w.state.scale, _ = g.GetContentScale()
	w.listen()
	w.queueWarp()
	return g, nil
}

func (w *Window) queueWarp() {
	x, y := w.glfw.GetCursorPos()
	w.queueCursor(warpEvent, x, y)
}

// validTitle is for titles made of files' names, since GLFW takes only UTF-8.
func validTitle(title string) string { return strings.ToValidUTF8(title, "\ufffd") }

// initGLFW works around the binding, whose Init only logs that there is no display and lets the next call panic.
func initGLFW() (err error) {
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
	state := w.current()
	if state.minimised {
		return Size{}
	}
	return state.pixels
}

// Scale returns how much larger than usual the screen wants things drawn.
func (w *Window) Scale() float32 { return w.current().scale }

// Poll delivers the input that has arrived, and reports whether the user has asked to close the window.
func (w *Window) Poll() (closing bool) {
	w.thread.poll()
	w.thread.call(w.pollGamepads)
	w.deliverPending()
	return w.current().closing
}

// Wait sleeps until there is input, or for at most the timeout.
func (w *Window) Wait(timeout time.Duration) { w.thread.wait(timeout) }

// CaptureMouse hides the cursor and lets it move without end, or gives it back. Either way it may jump, so its position is reported.
func (w *Window) CaptureMouse(on bool) {
	mode, raw := glfw.CursorNormal, glfw.False
	if on {
		mode, raw = glfw.CursorDisabled, glfw.True
	}
	w.thread.call(func() {
		w.glfw.SetInputMode(glfw.CursorMode, mode)
		if glfw.RawMouseMotionSupported() {
			w.glfw.SetInputMode(glfw.RawMouseMotion, raw)
		}
		w.queueWarp()
	})
	w.deliverPending()
}

// SetTitle changes the title.
func (w *Window) SetTitle(title string) {
	w.thread.call(func() { w.glfw.SetTitle(validTitle(title)) })
}

// Fullscreen reports whether the window fills a monitor.
func (w *Window) Fullscreen() bool { return w.fullscreen }

// SetFullscreen fills the monitor that the window is on, in its present mode, or goes back.
func (w *Window) SetFullscreen(on bool) {
	switch {
	case on == w.fullscreen:
	case on:
		w.thread.call(w.enterFullscreen)
	default:
		w.thread.call(w.leaveFullscreen)
	}
}

func (w *Window) enterFullscreen() {
	r := &w.restored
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

func (w *Window) leaveFullscreen() {
	r := &w.restored
	w.glfw.SetMonitor(nil, r.x, r.y, r.width, r.height, glfw.DontCare)
	w.fullscreen = false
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
func (w *Window) Close() { w.thread.stop() }

//go:build cgo

package window

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"runtime"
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
	restored   image.Rectangle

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
	g, err := glfw.CreateWindow(size.Width, size.Height, validText(title), nil, nil)
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("opening the window: %w", err)
	}
	w.glfw = g
	w.state.pixels.Width, w.state.pixels.Height = g.GetFramebufferSize()
	w.state.units.Width, w.state.units.Height = g.GetSize()
	w.state.scale, _ = g.GetContentScale()
	w.listen()
	w.queue(event{kind: focusEvent, down: g.GetAttrib(glfw.Focused) == glfw.True})
	w.queueWarp()
	return g, nil
}

func (w *Window) queueWarp() {
	x, y := w.glfw.GetCursorPos()
	w.queueCursor(warpEvent, x, y)
}

// validText is for text such as files' names, since GLFW takes only UTF-8.
func validText(text string) string { return strings.ToValidUTF8(text, "\ufffd") }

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
	w.thread.call(func() { w.glfw.SetTitle(validText(title)) })
}

// SetIcon does nothing where GLFW would only complain.
func (w *Window) SetIcon(sizes []image.Image) {
	if runtime.GOOS == "darwin" || !hasPosition {
		return
	}
	// The binding takes an NRGBA's bytes as they lie, which is wrong for part of a larger picture.
	packed := make([]image.Image, len(sizes))
	for i, icon := range sizes {
		whole := image.NewNRGBA(image.Rectangle{Max: icon.Bounds().Size()})
		draw.Draw(whole, whole.Rect, icon, icon.Bounds().Min, draw.Src)
		packed[i] = whole
	}
	w.thread.call(func() { w.glfw.SetIcon(packed) })
}

// KeyLabel returns the character that a key types in the user's layout, or "".
func (w *Window) KeyLabel(key int) (label string) {
	w.thread.call(func() {
		if scancode := glfw.GetKeyScancode(glfw.Key(key)); scancode >= 0 {
			label = glfw.GetKeyName(glfw.KeyUnknown, scancode)
		}
	})
	return label
}

// Clipboard returns the clipboard's text, or "".
func (w *Window) Clipboard() (text string) {
	w.thread.call(func() { text = glfw.GetClipboardString() })
	return text
}

// SetClipboard replaces it.
func (w *Window) SetClipboard(text string) {
	w.thread.call(func() { glfw.SetClipboardString(validText(text)) })
}

// Close closes the window.
func (w *Window) Close() { w.thread.stop() }

//go:build cgo

package window

import (
	"syscall"
	"testing"
	"time"
	"unsafe"
)

// keyCounter ignores all that a window might report but keys.
type keyCounter struct{ presses int }

func (k *keyCounter) Key(_ int, down bool) {
	if down {
		k.presses++
	}
}

func (*keyCounter) Drop([]string)        {}
func (*keyCounter) Repeat(int)           {}
func (*keyCounter) Type(rune)            {}
func (*keyCounter) Gamepad(int, Gamepad) {}
func (*keyCounter) Button(int, bool)     {}
func (*keyCounter) Cursor(_, _ float32)  {}
func (*keyCounter) Warp(_, _ float32)    {}
func (*keyCounter) Scroll(_, _ float32)  {}
func (*keyCounter) Focus(bool)           {}

// Under Wine, turn off the X11 driver's Managed setting, or the X window manager does the moving.
func TestPollReturnsWhileTheWindowIsMoved(t *testing.T) {
	const wmSysCommand, scMove, scanCodeOfA = 0x112, 0xf010, 0x1e
	keys := new(keyCounter)
	w, err := Open("under test", Size{Width: 200, Height: 150}, keys)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close() // in the middle of the move
	hwnd := uintptr(unsafe.Pointer(w.glfw.GetWin32Window()))
	// The system's loop holds the mouse for as long as it runs.
	moving := func() bool {
		var captured uintptr
		w.thread.call(func() { captured, _, _ = user32.NewProc("GetCapture").Call() })
		return captured == hwnd
	}
	pollUntil := func(what string, happened func() bool) {
		for deadline := time.Now().Add(time.Minute); !happened(); w.Wait(time.Millisecond) {
			w.Poll()
			if time.Now().After(deadline) {
				t.Fatal("gave up waiting for " + what)
			}
		}
	}

	w.thread.post(wmKeyDown, 'A', scanCodeOfA<<16)
	pollUntil("the key", func() bool { return keys.presses == 1 })
	w.thread.post(wmSysCommand, scMove, 0)
	pollUntil("the move to start", moving)

	if allocations := testing.AllocsPerRun(100, func() { w.Poll() }); allocations != 0 {
		t.Errorf("Poll allocates %v times", allocations)
	}
	w.SetTitle("moving")
	var title [16]uint16
	_, _, _ = user32.NewProc("GetWindowTextW").Call(hwnd, uintptr(unsafe.Pointer(&title)), uintptr(len(title)))
	if got := syscall.UTF16ToString(title[:]); got != "moving" || !moving() {
		t.Errorf("the title is %q, and the move goes on: %v", got, moving())
	}
}

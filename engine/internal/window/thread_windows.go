//go:build cgo

package window

import (
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// A thread is where GLFW is called. While a window is dragged or resized, Windows keeps the thread that
// owns it in a loop of its own. So that thread only handles messages, and the game runs on another.
//
// Frames are not run from a timer within that loop instead: a game's iter.Pull
// coroutines cannot be resumed inside a callback, and a click on the title bar holds up timers.
type thread struct {
	hwnd     uintptr
	glfwProc uintptr
	calls    chan func()
	stopping bool
	stopped  chan struct{}
}

const (
	wmCancelMode = 0x001f
	wmKeyDown    = 0x0100
	vkEscape     = 0x1b
	// wmCall, which is WM_APP, has the window's thread run a function from thread.calls.
	wmCall = 0x8000
	// gwlpWndProc is -4.
	gwlpWndProc = ^uintptr(3)
)

var (
	user32           = syscall.NewLazyDLL("user32.dll")
	callWindowProc   = user32.NewProc("CallWindowProcW").Addr()
	postMessage      = user32.NewProc("PostMessageW").Addr()
	sendMessage      = user32.NewProc("SendMessageW").Addr()
	setWindowLongPtr = user32.NewProc("SetWindowLongPtrW").Addr()
)

func (t *thread) start(open func() (*glfw.Window, error)) error {
	t.calls = make(chan func(), 1)
	t.stopped = make(chan struct{})
	opened := make(chan error)
	go func() {
		runtime.LockOSThread() // and it ends with the goroutine
		defer close(t.stopped)
		window, err := open()
		if err != nil {
			opened <- err
			return
		}
		t.hwnd = uintptr(unsafe.Pointer(window.GetWin32Window()))
		t.glfwProc, _, _ = syscall.SyscallN(setWindowLongPtr, t.hwnd, gwlpWndProc, syscall.NewCallback(t.windowProc))
		opened <- nil
		for !t.stopping {
			glfw.WaitEvents()
		}
		glfw.Terminate()
	}()
	return <-opened
}

func (t *thread) windowProc(hwnd, message, wParam, lParam uintptr) uintptr {
	if message != wmCall {
		result, _, _ := syscall.SyscallN(callWindowProc, t.glfwProc, hwnd, message, wParam, lParam)
		return result
	}
	select {
	case f := <-t.calls:
		f()
	default: // another program sent it
	}
	return 0
}

// call runs f on the window's thread, and waits for it. Windows handles sent messages even during a drag.
func (t *thread) call(f func()) {
	t.calls <- f
	_, _, _ = syscall.SyscallN(sendMessage, t.hwnd, wmCall, 0, 0)
}

func (t *thread) post(message, wParam, lParam uintptr) {
	_, _, _ = syscall.SyscallN(postMessage, t.hwnd, message, wParam, lParam)
}

// poll has nothing to do, since messages are handled as they come.
func (*thread) poll() {}

// wait cannot tell when input comes, so it sleeps for about a frame.
func (*thread) wait(timeout time.Duration) { time.Sleep(min(timeout, 15*time.Millisecond)) }

func (t *thread) stop() {
	t.call(func() {
		t.stopping = true
		// These end a drag or a menu; Wine heeds only the key. They also end the wait for events.
		t.post(wmCancelMode, 0, 0)
		t.post(wmKeyDown, vkEscape, 0)
	})
	<-t.stopped
}

//go:build cgo && !windows

package window

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// A thread is where GLFW is called. Here that is the caller's own, the main thread.
type thread struct{}

func (*thread) start(open func() (*glfw.Window, error)) error {
	_, err := open()
	return err
}

func (*thread) call(f func())              { f() }
func (*thread) poll()                      { glfw.PollEvents() }
func (*thread) wait(timeout time.Duration) { glfw.WaitEventsTimeout(timeout.Seconds()) }
func (*thread) stop()                      { glfw.Terminate() }

//go:build !cgo

package window

import (
	"fmt"
	"image"
	"runtime"
	"time"
)

// Open fails, since the program was built without GLFW.
func Open(string, Size, Events) (*Window, error) {
	return nil, fmt.Errorf("a window needs cgo, and this program was built without it; run it with -headless, "+
		"or install %s and build it with CGO_ENABLED=1", toolchain())
}

func toolchain() string {
	switch runtime.GOOS {
	case "windows":
		return "MinGW's gcc (MSYS2's mingw-w64-ucrt-x86_64-gcc)"
	case "darwin":
		return "Xcode's command line tools (xcode-select --install)"
	}
	return "a C compiler and X11's headers (gcc, xorg-dev and libgl1-mesa-dev on Debian and Ubuntu)"
}

// A Window is never made in this build. The interface only declares the methods that package engine calls.
type Window struct{ windowMethods }

type windowMethods interface {
	Extensions() []string
	CreateSurface(instance uintptr) (uint64, error)
	Pixels() Size
	Scale() float32
	Poll() (closing bool)
	Wait(timeout time.Duration)
	CaptureMouse(on bool)
	SetTitle(title string)
	Fullscreen() bool
	SetFullscreen(on bool)
	SetSize(size Size)
	SetIcon(sizes []image.Image)
	Monitors() []Monitor
	SetMonitor(index int) (exists bool)
	KeyLabel(key int) string
	Clipboard() string
	SetClipboard(text string)
	Close()
}

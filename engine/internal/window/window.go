// Package window is the engine's GLFW window. Call all of it from the main thread.
// GLFW is the engine's only C code. Without cgo the package still builds, and Open says what to install.
package window

// Size is a width and height.
type Size struct{ Width, Height int }

// Events receives input during Open, Poll and CaptureMouse. Keys and buttons have GLFW's numbers.
type Events interface {
	Drop(paths []string)
	Key(key int, down bool)
	Repeat(key int)
	Type(r rune)
	Gamepad(index int, state Gamepad)
	Button(button int, down bool)
	// Cursor is a move to a position in pixels, and Warp a jump that the user did not make.
	Cursor(x, y float32)
	Warp(x, y float32)
	Scroll(x, y float32)
	Focus(focused bool)
}

// A Monitor is an engine.Monitor.
type Monitor struct {
	Name                       string
	Width, Height, RefreshRate int
	HasWindow                  bool
}

// MaxGamepads is how many can be in use at once.
const MaxGamepads = 4

// A Gamepad is as its hardware reports it. The zero value is an unplugged one.
type Gamepad struct {
	Connected bool
	Name      string
	Buttons   [15]bool
	// Sticks have +Y up, and Triggers run from 0 to 1.
	Sticks   [2][2]float32
	Triggers [2]float32
}

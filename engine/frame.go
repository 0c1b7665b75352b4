package engine

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
)

// A Frame holds what the game needs to update and draw once. It is valid until the game's function returns.
type Frame struct {
	// Commands is submitted, once, when the function returns.
	Commands *gpu.Commands
	// Screen is the SRGB8 image that will be shown. Passes draw to it, and kernels can store to it.
	Screen gpu.Image
	// Width and Height are Screen's, in pixels.
	Width, Height int
	// Scale is the content scale, by which to multiply the size of text and UI: 2 on most HiDPI screens.
	Scale float32
	// Index counts frames from 0.
	Index int

	// Time is the game time since the first frame, in seconds, and Dt the time since the last frame.
	// Both follow [App.SetTimeScale] and [App.SetPaused].
	Time float64
	Dt   float32
	// RealDt is Dt without scaling or pausing, as for menus. It is clamped to 0.1, and the rest of a stall is dropped.
	RealDt float32
	// Steps are the fixed timesteps that are due: none, one or several. Run the game's rules for each, and then draw.
	Steps []*Step
	// Blend is the interpolation factor between the last step and the next, from 0 to 1. [Smooth] uses it.
	Blend float32

	Input
	// Raw is the input with nothing taken out by [Frame.Consume].
	Raw Input
	// Keystrokes is the keyboard's raw input in the order in which it came, as editing text needs it. It is reused.
	Keystrokes []Keystroke

	stepCount int
	events    *events
}

// Aspect returns the screen's width over its height.
func (f *Frame) Aspect() float32 { return float32(f.Width) / float32(f.Height) }

// Steering returns the usual controls of a camera, as scene.Orbit and scene.Fly take them. Turn is a drag
// with the left button and pan one with another, in units of the screen's height. Zoom is the wheel. Move is
// W, A, S, D, and Q and E for down and up, along the camera's own axes and times RealDt; Shift makes it four times as far.
func (f *Frame) Steering() (turn, pan mgl32.Vec2, zoom float32, move mgl32.Vec3) {
	drag := f.MouseDelta.Mul(1 / float32(f.Height))
	if f.Held(MouseLeft) {
		turn = drag
	} else if f.Held(MouseRight) || f.Held(MouseMiddle) {
		pan = drag
	}
	step := f.RealDt
	if f.Held(KeyLeftShift) || f.Held(KeyRightShift) {
		step *= 4
	}
	move = mgl32.Vec3{
		axis(f.Held(KeyA), f.Held(KeyD)),
		axis(f.Held(KeyQ), f.Held(KeyE)),
		axis(f.Held(KeyW), f.Held(KeyS)),
	}.Mul(step)
	return turn, pan, f.Wheel[1], move
}

package engine

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
)

// A Frame is what the game gets to make one picture. It is valid until the game's function returns.
type Frame struct {
	// Commands is submitted, once, when the function returns.
	Commands *gpu.Commands
	// Screen is the SRGB8 image that will be shown. Passes draw to it, and kernels can store to it.
	Screen gpu.Image
	// Width and Height are Screen's, in pixels.
	Width, Height int
	// Scale is how much larger than usual text and the like should be drawn: 2 on most HiDPI screens.
	Scale float32
	// Index counts frames from 0.
	Index int

	// Time is the game's seconds since the first frame, and Dt those since the last. Both follow [App.SetTimeScale] and [App.SetPaused].
	Time float64
	Dt   float32
	// RealDt does not, and so suits menus. After a stall it is 0.1, and the rest of the time is dropped.
	RealDt float32
	// Steps are the fixed steps that have come due: none, one or several. Run the game's rules for each, and then draw.
	Steps []*Step
	// Blend is how far the frame is from the last step to the next, from 0 to 1. [Smooth] uses it.
	Blend float32

	Input
	stepsSoFar int
}

// Aspect returns the screen's width over its height.
func (f *Frame) Aspect() float32 { return float32(f.Width) / float32(f.Height) }

// Steering returns the usual controls of a camera, as scene.Orbit and scene.Fly take them. Turn is a drag
// with the left button and pan one with another, in heights of the screen. Zoom is the wheel. Move is
// W, A, S, D, and Q and E for down and up, along the camera's own axes and times RealDt; Shift makes it four times as far.
func (f *Frame) Steering() (turn, pan mgl32.Vec2, zoom float32, move mgl32.Vec3) {
	if drag := f.MouseDelta.Mul(1 / float32(f.Height)); f.Held(MouseLeft) {
		turn = drag
	} else if f.Held(MouseRight) || f.Held(MouseMiddle) {
		pan = drag
	}
	step := f.RealDt
	if f.Held(KeyLeftShift) || f.Held(KeyRightShift) {
		step *= 4
	}
	for i, key := range [...]Key{KeyD, KeyE, KeyS, KeyA, KeyQ, KeyW} {
		if f.Held(key) {
			move[i%3] += step * float32(1-i/3*2)
		}
	}
	return turn, pan, f.Wheel[1], move
}

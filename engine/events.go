package engine

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/internal/window"
)

// events accumulates the input from the window and from a script, separately for the next frame and the next step.
type events struct {
	forFrame, forStep Input
	deadZone          float32
	// hasCursor is false until the cursor's position is known, and after it has been warped.
	hasCursor bool
}

const allChanges = math.MaxUint8

func (e *events) both() [2]*Input { return [2]*Input{&e.forFrame, &e.forStep} }

func (e *events) Key(key int, down bool) {
	for _, in := range e.both() {
		if key >= 0 && key < keyCount {
			in.keys[key].set(down)
		}
	}
}

func (e *events) Repeat(key int) {
	for _, in := range e.both() {
		in.keys[key].repeats = 1
	}
}

func (e *events) Button(button int, down bool) { e.Key(int(MouseLeft)+button, down) }

func (e *events) Type(r rune) {
	for _, in := range e.both() {
		in.Typed = append(in.Typed, r)
	}
}

func (e *events) Drop(paths []string) {
	for _, in := range e.both() {
		in.Dropped = append(in.Dropped, paths...)
	}
}

func (e *events) Scroll(x, y float32) {
	for _, in := range e.both() {
		in.Wheel = in.Wheel.Add(mgl32.Vec2{x, y})
	}
}

func (e *events) Cursor(x, y float32) {
	for _, in := range e.both() {
		if e.hasCursor {
			in.MouseDelta = in.MouseDelta.Add(mgl32.Vec2{x, y}.Sub(in.Mouse))
		}
		in.Mouse = mgl32.Vec2{x, y}
	}
	e.hasCursor = true
}

func (e *events) Warp(x, y float32) {
	e.hasCursor = false
	e.Cursor(x, y)
}

func (e *events) Focus(focused bool) {
	for _, in := range e.both() {
		in.unfocused.set(!focused)
	}
}

func (e *events) Gamepad(index int, state window.Gamepad) {
	for _, in := range e.both() {
		in.Gamepads[index].set(&state, e.deadZone)
	}
}

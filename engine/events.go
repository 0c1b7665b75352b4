package engine

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/internal/window"
)

// events accumulates the input from the window and from a script, separately for the next frame and the next step.
type events struct {
	forFrame, forStep Input
	raw               Input // for Frame.Raw
	keystrokes        []Keystroke
	deadZone          float32
	// hasCursor is false until the cursor's position is known, and after it has been warped.
	hasCursor bool
}

const allChanges = math.MaxUint8

func (e *events) all() [3]*Input { return [3]*Input{&e.forFrame, &e.forStep, &e.raw} }

func (e *events) Key(key int, down bool) {
	if key < 0 || key >= keyCount {
		return
	}
	if down && Key(key) > MouseForward {
		e.addKeystroke(Keystroke{Key: Key(key)})
	}
	for _, in := range e.all() {
		in.keys[key].set(down)
	}
}

func (e *events) Repeat(key int) {
	e.addKeystroke(Keystroke{Key: Key(key), Repeat: true})
	for _, in := range e.all() {
		if !in.keys[key].consumed {
			in.keys[key].repeats = 1
		}
	}
}

func (e *events) addKeystroke(k Keystroke) {
	k.Shift = e.raw.Held(KeyLeftShift) || e.raw.Held(KeyRightShift)
	k.Control = e.raw.Held(KeyLeftControl) || e.raw.Held(KeyRightControl)
	k.Alt = e.raw.Held(KeyLeftAlt) || e.raw.Held(KeyRightAlt)
	k.Super = e.raw.Held(KeyLeftSuper) || e.raw.Held(KeyRightSuper)
	e.keystrokes = append(e.keystrokes, k)
}

// deliver gives a frame what has happened since the last.
func (e *events) deliver(f *Frame) {
	e.forFrame.moveTo(&f.Input, allChanges)
	e.raw.moveTo(&f.Raw, allChanges)
	f.Keystrokes = append(f.Keystrokes[:0], e.keystrokes...)
	e.keystrokes = e.keystrokes[:0]
	f.events = e
}

func (e *events) Button(button int, down bool) { e.Key(int(MouseLeft)+button, down) }

func (e *events) Type(r rune) {
	e.addKeystroke(Keystroke{Key: NoKey, Rune: r})
	for _, in := range e.all() {
		in.Typed = append(in.Typed, r)
	}
}

func (e *events) Drop(paths []string) {
	for _, in := range e.all() {
		in.Dropped = append(in.Dropped, paths...)
	}
}

func (e *events) Scroll(x, y float32) {
	for _, in := range e.all() {
		in.Wheel = in.Wheel.Add(mgl32.Vec2{x, y})
	}
}

func (e *events) Cursor(x, y float32) {
	for _, in := range e.all() {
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
	for _, in := range e.all() {
		in.unfocused.set(!focused)
	}
}

func (e *events) Gamepad(index int, state window.Gamepad) {
	for _, in := range e.all() {
		in.Gamepads[index].set(&state, e.deadZone)
	}
}

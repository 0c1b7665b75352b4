package engine

import "github.com/go-gl/mathgl/mgl32"

// Input is the keyboard, mouse and gamepads. A [Frame]'s has what has happened since the last frame, and a [Step]'s since the last step.
type Input struct {
	// Mouse is the cursor's place in the screen's pixels, from the top left, whatever the scale.
	Mouse mgl32.Vec2
	// MouseDelta is how far it has moved.
	MouseDelta mgl32.Vec2
	// Wheel is how many steps the wheel has turned: right, and away from the user.
	Wheel mgl32.Vec2
	// Typed is the text that has been typed, in the user's own layout. It is reused.
	Typed []rune
	// Dropped holds the paths of the files that have been dropped on the window.
	Dropped []string
	// Gamepads keep their places while they are plugged in.
	Gamepads [mostGamepads]Gamepad

	keys [keyCount]button
}

// A button counts its changes, so that a step can leave those after the first to the next steps.
type button struct {
	held                       bool
	presses, releases, repeats uint8
}

func (b *button) set(down bool) {
	switch {
	case down && !b.held:
		b.presses = min(b.presses, mostWaiting) + 1
	case !down && b.held:
		b.releases = min(b.releases, mostWaiting) + 1
	}
	b.held = down
}

const mostWaiting = 100

// state joins the buttons of all gamepads.
func (in *Input) state(k Key) (b button) {
	if k >= 0 && k < keyCount {
		b = in.keys[k]
	}
	for i := range in.Gamepads {
		each := in.Gamepads[i].state(k)
		b = button{b.held || each.held, b.presses | each.presses, b.releases | each.releases, b.repeats}
	}
	return b
}

// Held reports whether a key, a mouse button, or a button of any gamepad is down.
func (in *Input) Held(k Key) bool { return in.state(k).held }

// Pressed reports whether it has gone down. After a quick tap it is pressed and released, and not held.
func (in *Input) Pressed(k Key) bool { return in.state(k).presses > 0 }

// Released reports whether it has come up.
func (in *Input) Released(k Key) bool { return in.state(k).releases > 0 }

// Repeated is Pressed, and again at the keyboard's rate while the key is held, as for deleting text.
func (in *Input) Repeated(k Key) bool { return in.Pressed(k) || in.state(k).repeats > 0 }

// Direction returns where W, A, S and D, the arrows, and any gamepad's left stick or cross point.
// Right is +X and up is +Y, and its length is at most 1.
func (in *Input) Direction() (sum mgl32.Vec2) {
	for i, keys := range [...][3]Key{{KeyD, KeyRight, GamepadRight}, {KeyW, KeyUp, GamepadUp}, {KeyA, KeyLeft, GamepadLeft}, {KeyS, KeyDown, GamepadDown}} {
		if in.Held(keys[0]) || in.Held(keys[1]) || in.Held(keys[2]) {
			sum[i%2] += float32(1 - i/2*2)
		}
	}
	for i := range in.Gamepads {
		sum = sum.Add(in.Gamepads[i].LeftStick)
	}
	return sum.Mul(1 / max(sum.Len(), 1))
}

func (in *Input) eachButton(visit func(*button)) {
	for k := range in.keys {
		visit(&in.keys[k])
	}
	for i := range in.Gamepads {
		for k := range in.Gamepads[i].buttons {
			visit(&in.Gamepads[i].buttons[k])
		}
	}
}

// take hands over what has happened, to reuse the other's memory. Of each button's changes it forgets at most some.
func (in *Input) take(to *Input, changes uint8) {
	typed := to.Typed[:0]
	typed = append(typed, in.Typed...)
	*to = *in
	to.Typed = typed
	in.forget(changes)
}

func (in *Input) forget(changes uint8) {
	in.MouseDelta, in.Wheel, in.Typed, in.Dropped = mgl32.Vec2{}, mgl32.Vec2{}, in.Typed[:0], nil
	in.eachButton(func(b *button) {
		b.presses, b.releases, b.repeats = b.presses-min(b.presses, changes), b.releases-min(b.releases, changes), 0
	})
}

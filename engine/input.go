package engine

import "github.com/go-gl/mathgl/mgl32"

// Input is the state of the keyboard, mouse and gamepads.
// A [Frame]'s has what has happened since the last frame, and a [Step]'s since the last step.
type Input struct {
	// Mouse is the cursor's position in the screen's pixels, from the top left, whatever the scale.
	Mouse mgl32.Vec2
	// MouseDelta is how far it has moved.
	MouseDelta mgl32.Vec2
	// Wheel is how many steps the wheel has turned: right, and away from the user.
	Wheel mgl32.Vec2
	// Typed is the text that has been typed, in the user's own layout. It is reused.
	Typed []rune
	// Dropped holds the paths of the files that have been dropped on the window.
	Dropped []string
	// Gamepads keep their indices while they are plugged in.
	Gamepads [maxGamepads]Gamepad

	keys [keyCount]button
	// unfocused is held while another window has the focus.
	unfocused button
}

// A Keystroke is a key that has gone down or repeated, or else, with NoKey, a character that has been typed.
type Keystroke struct {
	Key  Key
	Rune rune
	// Repeat is set where the key was already down.
	Repeat bool
	// The modifiers that were down.
	Shift, Control, Alt, Super bool
}

// A button counts its presses and releases, so that a step can take one and leave the rest queued for later steps.
type button struct {
	held                       bool
	presses, releases, repeats uint8
	// wasHeld is what the frame or step before was told, and consumed hides the button until it comes up.
	wasHeld, consumed bool
}

func (b *button) set(down bool) {
	switch {
	case b.consumed:
		b.consumed = down
		return
	case down && !b.held:
		b.presses = min(b.presses, maxQueued) + 1
	case !down && b.held:
		b.releases = min(b.releases, maxQueued) + 1
	}
	b.held = down
}

const maxQueued = 100

// state merges the buttons of all gamepads.
func (in *Input) state(k Key) (b button) {
	if k >= 0 && k < keyCount {
		b = in.keys[k]
	}
	for i := range in.Gamepads {
		pad := in.Gamepads[i].state(k)
		b.held = b.held || pad.held
		b.presses |= pad.presses
		b.releases |= pad.releases
	}
	return b
}

// Held reports whether a key, a mouse button, or a button of any gamepad is down.
func (in *Input) Held(k Key) bool { return in.state(k).held }

// Pressed reports whether it has gone down. After a quick tap it is pressed and released, and not held.
func (in *Input) Pressed(k Key) bool { return in.state(k).presses > 0 }

// Released reports whether it has come up.
func (in *Input) Released(k Key) bool { return in.state(k).releases > 0 }

// Repeated is Pressed, and again at the keyboard's repeat rate while the key is held, as for deleting text.
func (in *Input) Repeated(k Key) bool { return in.Pressed(k) || in.state(k).repeats > 0 }

// Value returns how far it is pressed, from 0 to 1. Only triggers and the ways of sticks lie between.
func (in *Input) Value(k Key) (most float32) {
	if !k.IsGamepad() {
		return axis(false, in.Held(k))
	}
	for i := range in.Gamepads {
		most = max(most, in.Gamepads[i].Value(k))
	}
	return most
}

// AnyPressed returns a key that has gone down, or NoKey. It is for a menu that waits for a new binding.
func (in *Input) AnyPressed() Key {
	for k := range Key(keyCount) {
		if in.Pressed(k) {
			return k
		}
	}
	return NoKey
}

// Focused reports whether the window has the keyboard's focus. Losing it releases every key.
func (in *Input) Focused() bool { return !in.unfocused.held }

// LostFocus reports whether it has been lost, even if it has come back: no frames run while the window is minimised. Games pause then.
func (in *Input) LostFocus() bool { return in.unfocused.presses > 0 }

// Direction returns where W, A, S and D, the arrows, and any gamepad's left stick or D-pad point.
// Right is +X and up is +Y, and its length is at most 1.
func (in *Input) Direction() mgl32.Vec2 {
	left := in.Held(KeyA) || in.Held(KeyLeft) || in.Held(GamepadLeft)
	right := in.Held(KeyD) || in.Held(KeyRight) || in.Held(GamepadRight)
	down := in.Held(KeyS) || in.Held(KeyDown) || in.Held(GamepadDown)
	up := in.Held(KeyW) || in.Held(KeyUp) || in.Held(GamepadUp)
	sum := mgl32.Vec2{axis(left, right), axis(down, up)}
	for i := range in.Gamepads {
		sum = sum.Add(in.Gamepads[i].LeftStick)
	}
	return sum.Mul(1 / max(sum.Len(), 1))
}

// axis returns -1, 0 or 1 for a pair of opposite buttons.
func axis(negative, positive bool) float32 {
	switch {
	case negative == positive:
		return 0
	case positive:
		return 1
	}
	return -1
}

func (in *Input) eachButton(visit func(*button)) {
	visit(&in.unfocused)
	for k := range in.keys {
		visit(&in.keys[k])
	}
	for i := range in.Gamepads {
		for k := range in.Gamepads[i].buttons {
			visit(&in.Gamepads[i].buttons[k])
		}
		for k := range in.Gamepads[i].sticks {
			visit(&in.Gamepads[i].sticks[k])
		}
	}
}

// moveTo copies the accumulated input, reusing the destination's memory, and then discards it.
func (in *Input) moveTo(to *Input, maxChanges uint8) {
	typed := to.Typed[:0]
	typed = append(typed, in.Typed...)
	*to = *in
	to.Typed = typed
	for i := range to.Gamepads {
		to.Gamepads[i].centreConsumed()
	}
	in.eachButton(func(b *button) { b.wasHeld = b.held })
	in.discard(maxChanges)
}

// discard clears the accumulated input, and removes up to maxChanges presses and releases from each button.
func (in *Input) discard(maxChanges uint8) {
	in.MouseDelta = mgl32.Vec2{}
	in.Wheel = mgl32.Vec2{}
	in.Typed = in.Typed[:0]
	in.Dropped = nil
	in.eachButton(func(b *button) {
		b.presses -= min(b.presses, maxChanges)
		b.releases -= min(b.releases, maxChanges)
		b.repeats = 0
	})
}

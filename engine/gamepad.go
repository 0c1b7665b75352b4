package engine

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/internal/window"
)

const maxGamepads = window.MaxGamepads

// A gamepad's buttons are named as on an Xbox controller. A trigger counts as down from half way.
const (
	GamepadA Key = iota + 10
	GamepadB
	GamepadX
	GamepadY
	GamepadLeftBumper
	GamepadRightBumper
	GamepadBack
	GamepadStart
	GamepadGuide
	GamepadLeftStick
	GamepadRightStick
	GamepadUp
	GamepadRight
	GamepadDown
	GamepadLeft
	GamepadLeftTrigger
	GamepadRightTrigger
)

// Each way that a stick can be pushed is a button too, which is down from half way. Their numbers are some that no key has.
const (
	LeftStickLeft Key = iota + 100
	LeftStickRight
	LeftStickDown
	LeftStickUp
	RightStickLeft
	RightStickRight
	RightStickDown
	RightStickUp
)

// IsGamepad reports whether it is a gamepad's, and not the keyboard's or the mouse's.
func (k Key) IsGamepad() bool { return k.isGamepadButton() || k.isStick() }

func (k Key) isGamepadButton() bool { return k >= GamepadA && k <= GamepadRightTrigger }
func (k Key) isStick() bool         { return k >= LeftStickLeft && k <= RightStickUp }

// stickAxis returns the stick and the axis of one of those ways, and its sign along that.
func (k Key) stickAxis() (stick, axis int, sign float32) {
	way := int(k - LeftStickLeft)
	return way / 4, way / 2 % 2, float32(way%2*2 - 1)
}

// A Gamepad is the state of one controller. While it is not Connected it is at rest, and unplugging it releases its buttons.
type Gamepad struct {
	Connected bool
	Name      string
	// A stick's right is +X and its up +Y. It is zero within Config.DeadZone, and from there its length runs smoothly to 1.
	LeftStick, RightStick mgl32.Vec2
	// A trigger runs from 0 to 1.
	LeftTrigger, RightTrigger float32

	buttons [GamepadRightTrigger - GamepadA + 1]button
	sticks  [RightStickUp - LeftStickLeft + 1]button
}

// button takes a gamepad's key.
func (g *Gamepad) button(k Key) *button {
	if k.isStick() {
		return &g.sticks[k-LeftStickLeft]
	}
	return &g.buttons[k-GamepadA]
}

func (g *Gamepad) state(k Key) button {
	if !k.IsGamepad() {
		return button{}
	}
	return *g.button(k)
}

// Held is [Input.Held] for this gamepad alone.
func (g *Gamepad) Held(k Key) bool { return g.state(k).held }

// Pressed is [Input.Pressed] for this gamepad alone.
func (g *Gamepad) Pressed(k Key) bool { return g.state(k).presses > 0 }

// Released is [Input.Released] for this gamepad alone.
func (g *Gamepad) Released(k Key) bool { return g.state(k).releases > 0 }

// Value is [Input.Value] for this gamepad alone.
func (g *Gamepad) Value(k Key) float32 {
	switch {
	case k == GamepadLeftTrigger:
		return g.LeftTrigger
	case k == GamepadRightTrigger:
		return g.RightTrigger
	case k.isStick():
		stick, axis, sign := k.stickAxis()
		return max(sign*[...]mgl32.Vec2{g.LeftStick, g.RightStick}[stick][axis], 0)
	}
	return axis(false, g.Held(k))
}

func (g *Gamepad) set(state *window.Gamepad, deadZone float32) {
	g.Connected = state.Connected
	g.Name = state.Name
	g.LeftStick = applyDeadZone(deadZone, state.Sticks[0])
	g.RightStick = applyDeadZone(deadZone, state.Sticks[1])
	g.LeftTrigger = applyDeadZone(deadZone/2, mgl32.Vec2{state.Triggers[0]})[0]
	g.RightTrigger = applyDeadZone(deadZone/2, mgl32.Vec2{state.Triggers[1]})[0]
	for i, down := range state.Buttons {
		g.buttons[i].set(down)
	}
	for i, pull := range state.Triggers {
		g.buttons[len(state.Buttons)+i].setAnalog(pull)
	}
	for i := range g.sticks {
		g.sticks[i].setAnalog(g.Value(LeftStickLeft + Key(i)))
	}
}

// setAnalog has hysteresis, which keeps a trigger or stick that jitters at half way from being pressed many times.
func (b *button) setAnalog(value float32) {
	b.set(value >= 0.5 || (b.held || b.consumed) && value > 0.4)
}

// applyDeadZone applies a scaled radial dead zone, which keeps the stick's direction.
func applyDeadZone(deadZone float32, stick mgl32.Vec2) mgl32.Vec2 {
	length := stick.Len()
	if !(length > deadZone) {
		return mgl32.Vec2{}
	}
	return stick.Mul(min((length-deadZone)/(1-deadZone), 1) / length)
}

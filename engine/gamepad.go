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

// A Gamepad is the state of one controller. While it is not Connected it is at rest, and unplugging it releases its buttons.
type Gamepad struct {
	Connected bool
	Name      string
	// A stick's right is +X and its up +Y. It is zero within Config.DeadZone, and from there its length runs smoothly to 1.
	LeftStick, RightStick mgl32.Vec2
	// A trigger runs from 0 to 1.
	LeftTrigger, RightTrigger float32

	buttons [GamepadRightTrigger - GamepadA + 1]button
}

func (g *Gamepad) state(k Key) button {
	if k < GamepadA || k > GamepadRightTrigger {
		return button{}
	}
	return g.buttons[k-GamepadA]
}

// Held is [Input.Held] for this gamepad alone.
func (g *Gamepad) Held(k Key) bool { return g.state(k).held }

// Pressed is [Input.Pressed] for this gamepad alone.
func (g *Gamepad) Pressed(k Key) bool { return g.state(k).presses > 0 }

// Released is [Input.Released] for this gamepad alone.
func (g *Gamepad) Released(k Key) bool { return g.state(k).releases > 0 }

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
		b := &g.buttons[len(state.Buttons)+i]
		// Hysteresis keeps a trigger that jitters at half way from being pressed many times.
		b.set(pull >= 0.5 || b.held && pull > 0.4)
	}
}

// applyDeadZone applies a scaled radial dead zone, which keeps the stick's direction.
func applyDeadZone(deadZone float32, stick mgl32.Vec2) mgl32.Vec2 {
	length := stick.Len()
	if !(length > deadZone) {
		return mgl32.Vec2{}
	}
	return stick.Mul(min((length-deadZone)/(1-deadZone), 1) / length)
}

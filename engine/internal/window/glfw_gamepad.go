//go:build cgo

package window

// #include "gamepad.h"
import "C"

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func readGamepad(joystick glfw.Joystick) Gamepad {
	pad := C.readPad(C.int(joystick))
	if pad.connected == 0 {
		return Gamepad{}
	}
	g := Gamepad{Connected: true}
	for i, b := range pad.state.buttons {
		g.Buttons[i] = b != 0
	}
	axes := &pad.state.axes
	for i := range 2 {
		g.Sticks[i] = [2]float32{float32(axes[2*i]), -float32(axes[2*i+1])}
		g.Triggers[i] = (float32(axes[4+i]) + 1) / 2
	}
	return g
}

// A gamepadSlot keeps a gamepad's index fixed while it is plugged in. GLFW's own numbers also count joysticks of other kinds.
type gamepadSlot struct {
	taken    bool
	joystick glfw.Joystick
	name     string
}

type gamepadSlots [MaxGamepads]gamepadSlot

func (slots *gamepadSlots) poll(read func(glfw.Joystick) Gamepad, nameOf func(glfw.Joystick) string, report func(index int, state Gamepad)) {
	for joystick := range glfw.JoystickLast + 1 {
		state := read(joystick)
		i := slices.IndexFunc(slots[:], func(s gamepadSlot) bool { return s.taken && s.joystick == joystick })
		if i < 0 && state.Connected {
			i = slices.IndexFunc(slots[:], func(s gamepadSlot) bool { return !s.taken })
		}
		if i < 0 {
			continue
		}
		slot := &slots[i]
		if state.Connected {
			if !slot.taken {
				*slot = gamepadSlot{joystick: joystick, name: nameOf(joystick)}
			}
			state.Name = slot.name
		}
		slot.taken = state.Connected
		report(i, state)
	}
}

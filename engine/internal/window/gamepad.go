package window

// #include "gamepad.h"
import "C"

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// MostGamepads is how many can be in use at once.
const MostGamepads = 4

// A Gamepad is as its hardware reports it. The zero value is an unplugged one.
type Gamepad struct {
	Connected bool
	Name      string
	Buttons   [15]bool
	// Sticks have +Y up, and Triggers run from 0 to 1.
	Sticks   [2][2]float32
	Triggers [2]float32
}

func readGamepad(joystick glfw.Joystick) (g Gamepad) {
	pad := C.readPad(C.int(joystick))
	if g.Connected = pad.connected != 0; !g.Connected {
		return g
	}
	for i, b := range pad.state.buttons {
		g.Buttons[i] = b != 0
	}
	axes := &pad.state.axes
	for i := range 2 {
		g.Sticks[i], g.Triggers[i] = [2]float32{float32(axes[2*i]), -float32(axes[2*i+1])}, (float32(axes[4+i])+1)/2
	}
	return g
}

// A place is where a gamepad stays while it is plugged in. GLFW's own numbers also count joysticks of other kinds.
type place struct {
	taken    bool
	joystick glfw.Joystick
	name     string
}

type places [MostGamepads]place

func (all *places) poll(read func(glfw.Joystick) Gamepad, nameOf func(glfw.Joystick) string, report func(index int, state Gamepad)) {
	for joystick := range glfw.JoystickLast + 1 {
		state, i := read(joystick), slices.IndexFunc(all[:], func(p place) bool { return p.taken && p.joystick == joystick })
		if i < 0 && state.Connected {
			if i = slices.IndexFunc(all[:], func(p place) bool { return !p.taken }); i >= 0 {
				all[i] = place{true, joystick, nameOf(joystick)}
			}
		}
		if i < 0 {
			continue
		}
		if all[i].taken = state.Connected; state.Connected {
			state.Name = all[i].name
		}
		report(i, state)
	}
}

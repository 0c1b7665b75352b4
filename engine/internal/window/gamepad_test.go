//go:build cgo

package window

import (
	"fmt"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func TestGamepadsKeepTheirSlots(t *testing.T) {
	var all gamepadSlots
	var names [MaxGamepads]string
	for _, k := range []struct {
		pluggedIn []glfw.Joystick
		want      [MaxGamepads]string
	}{
		{[]glfw.Joystick{7}, [...]string{"7", "", "", ""}},
		{[]glfw.Joystick{2, 7}, [...]string{"7", "2", "", ""}},
		{[]glfw.Joystick{2}, [...]string{"", "2", "", ""}},
		{[]glfw.Joystick{0, 1, 2, 3, 15}, [...]string{"0", "2", "1", "3"}},
		{[]glfw.Joystick{0, 2, 3, 15}, [...]string{"0", "2", "15", "3"}},
	} {
		states := map[glfw.Joystick]Gamepad{}
		for _, j := range k.pluggedIn {
			states[j] = Gamepad{Connected: true}
		}
		all.poll(func(j glfw.Joystick) Gamepad { return states[j] }, func(j glfw.Joystick) string { return fmt.Sprint(int(j)) }, func(i int, g Gamepad) { names[i] = g.Name })
		if names != k.want {
			t.Errorf("with %v the slots are %q, want %q", k.pluggedIn, names, k.want)
		}
	}
}

package engine_test

import (
	"fmt"
	"testing"

	"github.com/scoria/scoria/engine"
)

func TestKeysPrintTheirNames(t *testing.T) {
	got := fmt.Sprintf("%v", []engine.Key{
		engine.KeyW, engine.Key7, engine.KeyBackslash, engine.KeyF11, engine.KeyPad3, engine.KeyRightControl,
		engine.MouseLeft, engine.GamepadY, engine.RightStickDown, engine.NoKey, 302,
	})
	if want := `[W 7 \ F11 Keypad 3 Right Ctrl Left mouse Gamepad Y Right stick down No key Key 302]`; got != want {
		t.Errorf("they print as %s, want %s", got, want)
	}
	for k := engine.NoKey; k <= engine.KeyMenu; k++ {
		if parsed, err := engine.ParseKey(k.String()); parsed != k || err != nil {
			t.Errorf("key %d is named %q, which is read as %d, %v", int(k), k, int(parsed), err)
		}
	}
}

package engine

import (
	"fmt"
	"strings"
)

// keyNames are in players' saved settings, so none can change.
var keyNames = map[Key]string{
	NoKey: "No key",

	MouseLeft: "Left mouse", MouseRight: "Right mouse", MouseMiddle: "Middle mouse", MouseBack: "Mouse back", MouseForward: "Mouse forward",

	GamepadA: "Gamepad A", GamepadB: "Gamepad B", GamepadX: "Gamepad X", GamepadY: "Gamepad Y",
	GamepadBack: "Gamepad back", GamepadStart: "Gamepad start", GamepadGuide: "Gamepad guide",
	GamepadLeftBumper: "Left bumper", GamepadRightBumper: "Right bumper", GamepadLeftTrigger: "Left trigger", GamepadRightTrigger: "Right trigger",
	GamepadLeftStick: "Left stick click", GamepadRightStick: "Right stick click",
	GamepadUp: "D-pad up", GamepadRight: "D-pad right", GamepadDown: "D-pad down", GamepadLeft: "D-pad left",
	LeftStickLeft: "Left stick left", LeftStickRight: "Left stick right", LeftStickDown: "Left stick down", LeftStickUp: "Left stick up",
	RightStickLeft: "Right stick left", RightStickRight: "Right stick right", RightStickDown: "Right stick down", RightStickUp: "Right stick up",

	KeySpace: "Space", KeyEscape: "Escape", KeyEnter: "Enter", KeyTab: "Tab", KeyBackspace: "Backspace", KeyInsert: "Insert", KeyDelete: "Delete",
	KeyRight: "Right", KeyLeft: "Left", KeyDown: "Down", KeyUp: "Up", KeyPageUp: "Page Up", KeyPageDown: "Page Down", KeyHome: "Home", KeyEnd: "End",
	KeyCapsLock: "Caps Lock", KeyScrollLock: "Scroll Lock", KeyNumLock: "Num Lock", KeyPrintScreen: "Print Screen", KeyPause: "Pause", KeyMenu: "Menu",
	KeyPadDecimal: "Keypad .", KeyPadDivide: "Keypad /", KeyPadMultiply: "Keypad *", KeyPadSubtract: "Keypad -", KeyPadAdd: "Keypad +", KeyPadEnter: "Keypad Enter",
	KeyLeftShift: "Left Shift", KeyLeftControl: "Left Ctrl", KeyLeftAlt: "Left Alt", KeyLeftSuper: "Left Super",
	KeyRightShift: "Right Shift", KeyRightControl: "Right Ctrl", KeyRightAlt: "Right Alt", KeyRightSuper: "Right Super",
}

// String returns its name, such as "W", "Left Shift" or "Gamepad A". To show a player, [App.KeyLabel] follows their keyboard's layout.
func (k Key) String() string {
	name, isListed := keyNames[k]
	switch {
	case isListed:
		return name
	case k.isCharacter():
		return string(rune(k))
	case k >= KeyF1 && k <= KeyF12:
		return fmt.Sprint("F", int(k-KeyF1)+1)
	case k >= KeyPad0 && k <= KeyPad9:
		return fmt.Sprint("Keypad ", int(k-KeyPad0))
	}
	return fmt.Sprint("Key ", int(k))
}

// isCharacter reports that its number is the character that it types on a US keyboard.
func (k Key) isCharacter() bool {
	return k >= KeyA && k <= KeyZ || k >= Key0 && k <= Key9 || k > 0 && k < keyCount && strings.ContainsRune("',-./;=[\\]`", rune(k))
}

// ParseKey is the reverse of [Key.String]. It ignores case.
func ParseKey(name string) (Key, error) {
	for k := NoKey; k < keyCount; k++ {
		if strings.EqualFold(k.String(), name) {
			return k, nil
		}
	}
	return NoKey, fmt.Errorf(`no key or button is named %q; names are like "W", "Left Shift" and "Gamepad A"`, name)
}

// KeyLabel returns what is printed on a key of the player's keyboard: on a French one, KeyW has "Z".
func (a *App) KeyLabel(k Key) string {
	if a.window != nil && k.isCharacter() {
		if label := a.window.KeyLabel(int(k)); label != "" {
			return strings.ToUpper(label)
		}
	}
	return k.String()
}

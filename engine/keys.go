package engine

// A Key is a button of the mouse or of a gamepad, or a key named for its position on a US keyboard. Keys have GLFW's numbers.
type Key int

const keyCount = 349

// NoKey is never pressed.
const NoKey Key = -1

// The mouse buttons.
const (
	MouseLeft Key = iota + 1
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward
)

// The letters.
const (
	KeyA Key = iota + 'A'
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
)

// The digits above the letters.
const (
	Key0 Key = iota + '0'
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
)

// The other keys that type something.
const (
	KeySpace        Key = ' '
	KeyApostrophe   Key = '\''
	KeyComma        Key = ','
	KeyMinus        Key = '-'
	KeyPeriod       Key = '.'
	KeySlash        Key = '/'
	KeySemicolon    Key = ';'
	KeyEqual        Key = '='
	KeyLeftBracket  Key = '['
	KeyBackslash    Key = '\\'
	KeyRightBracket Key = ']'
	KeyGrave        Key = '`'
)

// The keys that edit and move.
const (
	KeyEscape Key = iota + 256
	KeyEnter
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyRight
	KeyLeft
	KeyDown
	KeyUp
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
)

// The lock keys, Print Screen and Pause.
const (
	KeyCapsLock Key = iota + 280
	KeyScrollLock
	KeyNumLock
	KeyPrintScreen
	KeyPause
)

// The function keys.
const (
	KeyF1 Key = iota + 290
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
)

// The keypad.
const (
	KeyPad0 Key = iota + 320
	KeyPad1
	KeyPad2
	KeyPad3
	KeyPad4
	KeyPad5
	KeyPad6
	KeyPad7
	KeyPad8
	KeyPad9
	KeyPadDecimal
	KeyPadDivide
	KeyPadMultiply
	KeyPadSubtract
	KeyPadAdd
	KeyPadEnter
)

// The modifiers.
const (
	KeyLeftShift Key = iota + 340
	KeyLeftControl
	KeyLeftAlt
	KeyLeftSuper
	KeyRightShift
	KeyRightControl
	KeyRightAlt
	KeyRightSuper
	KeyMenu
)

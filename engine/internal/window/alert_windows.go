package window

import (
	"syscall"
	"unicode/utf16"
	"unsafe"
)

var messageBox = syscall.NewLazyDLL("user32.dll").NewProc("MessageBoxW")

// Alert shows an error to the player of a game that has no console, and waits for them to dismiss it.
func Alert(title, text string) {
	const iconError = 0x10
	wide := func(s string) *uint16 { return &utf16.Encode([]rune(s + "\x00"))[0] }
	_, _, _ = messageBox.Call(0, uintptr(unsafe.Pointer(wide(text))), uintptr(unsafe.Pointer(wide(title))), iconError)
}

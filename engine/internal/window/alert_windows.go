package window

/*
#include <windows.h>
static void alert(void *title, void *text) { MessageBoxW(NULL, text, title, MB_ICONERROR); }
*/
import "C"

import (
	"unicode/utf16"
	"unsafe"
)

// Alert shows an error to the player of a game that has no console, and waits for them to dismiss it.
func Alert(title, text string) {
	wide := func(s string) unsafe.Pointer { return unsafe.Pointer(&utf16.Encode([]rune(s + "\x00"))[0]) }
	C.alert(wide(title), wide(text))
}

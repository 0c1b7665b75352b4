package vk

import "syscall"

// findSymbol loads a DLL and returns the address of one of its functions.
func findSymbol(library, symbol string) (uintptr, error) {
	handle, err := syscall.LoadLibrary(library)
	if err != nil {
		return 0, err
	}
	return syscall.GetProcAddress(handle, symbol)
}

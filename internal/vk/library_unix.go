//go:build !windows

package vk

import "github.com/ebitengine/purego"

// findSymbol loads a shared library and returns the address of one of its functions.
func findSymbol(library, symbol string) (uintptr, error) {
	handle, err := purego.Dlopen(library, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(handle, symbol)
}

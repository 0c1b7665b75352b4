package vk

import (
	"fmt"
	"runtime"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Each argument is passed as one uintptr, so this refuses to compile where a 64-bit handle would not fit.
const _ = uintptr(1<<64 - 1)

// addresses holds the C function behind each of commandNames, or zero if it has not been found.
type addresses [len(commandNames)]uintptr

// Load opens the system's Vulkan loader and returns a new table, in which the commands that need no instance work.
func Load() (*Table, error) {
	if _, err := getInstanceProcAddr(); err != nil {
		return nil, err
	}
	t := newTable(new(addresses))
	t.LoadInstance(0)
	return t, nil
}

// LoadInstance makes the remaining commands work, for an instance and its device.
func (t *Table) LoadInstance(instance Instance) {
	lookUp, _ := getInstanceProcAddr() // Load has reported any error
	var a Arena
	defer a.Free()
	for i, name := range commandNames {
		if t.addresses[i] != 0 {
			continue
		}
		address := call(lookUp, uintptr(instance), uintptr(unsafe.Pointer(a.String(name))), 0, 0, 0, 0, 0, 0)
		if address != 0 {
			t.addresses[i] = address
		}
	}
}

// getInstanceProcAddr opens the loader, which is never closed, and returns the address of its entry point.
var getInstanceProcAddr = sync.OnceValues(func() (uintptr, error) {
	return openLoader(loaderNames(runtime.GOOS))
})

func loaderNames(system string) []string {
	switch system {
	case "windows":
		return []string{"vulkan-1.dll"}
	case "darwin":
		// The first two are GLFW's choices, in its order: it makes the surface, and must have the same loader.
		// A program without GLFW has no rpath, so it also needs the full paths of Homebrew's loader and the SDK's.
		return []string{
			"libvulkan.1.dylib", "@executable_path/../Frameworks/libvulkan.1.dylib",
			"/opt/homebrew/lib/libvulkan.1.dylib", "/usr/local/lib/libvulkan.1.dylib",
		}
	}
	// The unversioned name comes only with an SDK, so it is the last resort.
	return []string{"libvulkan.so.1", "libvulkan.so"}
}

func openLoader(names []string) (uintptr, error) {
	for _, name := range names {
		if address, err := findSymbol(name, "vkGetInstanceProcAddr"); err == nil {
			return address, nil
		}
	}
	return 0, fmt.Errorf("%w: %s was not found", ErrNoDriver, names[0])
}

// argumentLists saves an allocation for each call: SyscallN's slice always escapes to the heap.
var argumentLists = sync.Pool{New: func() any { return new([8]uintptr) }}

// call calls a C function. One with fewer than eight parameters ignores the rest, in every 64-bit calling convention.
//
// The directive applies to each pointer that is converted to uintptr in the argument list itself. What it points
// to is put on the heap, where nothing moves, and is kept alive until the call returns.
//
//go:uintptrescapes
func call(function, a1, a2, a3, a4, a5, a6, a7, a8 uintptr) uintptr {
	arguments := argumentLists.Get().(*[8]uintptr)
	*arguments = [8]uintptr{a1, a2, a3, a4, a5, a6, a7, a8}
	result, _, _ := purego.SyscallN(function, arguments[:]...)
	argumentLists.Put(arguments)
	return result
}

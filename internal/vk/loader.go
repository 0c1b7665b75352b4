package vk

/*
#cgo linux LDFLAGS: -ldl
// GLFW opens the loader by its bare name too, for which macOS looks in neither Homebrew's folder nor the SDK's.
#cgo darwin LDFLAGS: -Wl,-rpath,/opt/homebrew/lib -Wl,-rpath,/usr/local/lib
#include <stdint.h>

#ifdef _WIN32
#include <windows.h>
static void *openLoader(const char *name) {
	HMODULE library = LoadLibraryA(name);
	return library ? (void *)GetProcAddress(library, "vkGetInstanceProcAddr") : 0;
}
#else
#include <dlfcn.h>
static void *openLoader(const char *name) {
	void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
	return library ? dlsym(library, "vkGetInstanceProcAddr") : 0;
}
#endif

static void *findProc(void *f, uintptr_t instance, const char *name) {
	return ((void *(*)(uintptr_t, const char *))f)(instance, name);
}
*/
import "C"

import (
	"fmt"
	"runtime"
	"sync"
	"unsafe"
)

var (
	loaderMu    sync.Mutex
	getProcAddr unsafe.Pointer
	procs       [len(procNames)]unsafe.Pointer
)

// The unversioned libvulkan.so comes only with an SDK, so it is the last resort.
var loaderNames = []string{"libvulkan.so.1", "libvulkan.so"}

func init() {
	switch runtime.GOOS {
	case "windows":
		loaderNames = []string{"vulkan-1.dll"}
	case "darwin":
		// These are GLFW's choices, in its order: it makes the surface, and must have the same loader.
		loaderNames = []string{"libvulkan.1.dylib", "@executable_path/../Frameworks/libvulkan.1.dylib"}
	}
}

// Load opens the system's Vulkan loader, after which the commands that need no instance work.
func Load() error {
	loaderMu.Lock()
	defer loaderMu.Unlock()
	if getProcAddr != nil {
		return nil
	}
	var a Arena
	defer a.Free()
	for _, name := range loaderNames {
		if getProcAddr = C.openLoader(cString(&a, name)); getProcAddr != nil {
			findProcs(0)
			return nil
		}
	}
	return fmt.Errorf("%w: %s was not found", ErrNoDriver, loaderNames[0])
}

// LoadInstance makes the remaining commands work. One table serves every instance
// and device, because the loader answers with stubs that dispatch on their first argument.
func LoadInstance(instance Instance) {
	loaderMu.Lock()
	defer loaderMu.Unlock()
	findProcs(instance)
}

func findProcs(instance Instance) {
	var a Arena
	defer a.Free()
	for i, name := range procNames {
		if procs[i] != nil {
			continue
		}
		if proc := C.findProc(getProcAddr, C.uintptr_t(instance), cString(&a, name)); proc != nil {
			procs[i] = proc
		}
	}
}

func cString(a *Arena, s string) *C.char { return (*C.char)(unsafe.Pointer(a.String(s))) }

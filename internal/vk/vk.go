// Package vk binds the Vulkan commands and structs that the engine uses, and no
// others. To use another, mention it and run go generate: a type or constant as vk.Name,
// and a command as VK.Name, after the field that holds a device's [Table].
//
// Names are the C names without their Vk and KHR or EXT. Structs are built in an
// [Arena], which fills in their sType. Commands take no host allocator. They are
// called through purego, so the package needs no C compiler.
package vk

import (
	"bytes"
	"errors"
	"fmt"
	"unsafe"
)

//go:generate go run ./internal/gen

// APIVersion is Vulkan 1.3.
const APIVersion = 1<<22 | 3<<12

// Failures that callers tell apart with errors.Is.
var (
	ErrNoDriver    = errors.New("no Vulkan driver")
	ErrOutOfMemory = errors.New("out of memory")
	ErrDeviceLost  = errors.New("the device was lost")
	ErrSurfaceLost = errors.New("the window's surface was lost")
	ErrOutOfDate   = errors.New("the window has changed")
)

var failures = map[Result]error{
	ErrorOutOfHostMemory:      fmt.Errorf("%w on the host", ErrOutOfMemory),
	ErrorOutOfDeviceMemory:    fmt.Errorf("%w on the device", ErrOutOfMemory),
	ErrorDeviceLost:           ErrDeviceLost,
	ErrorIncompatibleDriver:   ErrNoDriver,
	ErrorInitializationFailed: errors.New("the driver failed to initialise"),
	ErrorLayerNotPresent:      errors.New("a Vulkan layer could not be loaded"),
	ErrorExtensionNotPresent:  errors.New("a Vulkan extension is missing"),
	ErrorSurfaceLost:          ErrSurfaceLost,
	ErrorOutOfDate:            ErrOutOfDate,
	ErrorMemoryMapFailed:      fmt.Errorf("%w: the host has no address space to map it", ErrOutOfMemory),
	ErrorOutOfPoolMemory:      fmt.Errorf("%w for descriptors", ErrOutOfMemory),
	ErrorFragmentedPool:       fmt.Errorf("%w for descriptors", ErrOutOfMemory),
	ErrorUnknown:              errors.New("the driver refused, without giving a reason"),
	ErrorTooManyObjects:       fmt.Errorf("%w: the driver has too many objects", ErrOutOfMemory),
}

// Err returns nil for a success, and otherwise an error that says what was being done.
func (r Result) Err(doing string) error {
	if r >= Success {
		return nil
	}
	if cause, known := failures[r]; known {
		return fmt.Errorf("%s: %w", doing, cause)
	}
	return fmt.Errorf("%s: Vulkan error %d", doing, r)
}

// Create makes a call that yields a handle. It returns zero on failure, when Vulkan leaves it undefined.
func Create[H ~uint64 | ~uintptr](doing string, call func(out *H) Result) (H, error) {
	var handle H
	if err := call(&handle).Err(doing); err != nil {
		return 0, err
	}
	return handle, nil
}

// Enumerate makes the two calls, one to count and one to fill, that Vulkan lists things with.
func Enumerate[T any](doing string, list func(count *uint32, items *T) Result) ([]T, error) {
	for {
		var count uint32
		if err := list(&count, nil).Err(doing); err != nil || count == 0 {
			return nil, err
		}
		items := make([]T, count)
		r := list(&count, &items[0])
		if r != Incomplete {
			return items[:min(int(count), len(items))], r.Err(doing)
		}
	}
}

// GoString returns the text of a NUL-terminated array.
func GoString(text []byte) string {
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(text)
}

// StringAt copies a NUL-terminated C string.
func StringAt(text *byte) string {
	n := 0
	for text != nil && *(*byte)(unsafe.Add(unsafe.Pointer(text), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(text, n))
}

// Bool converts to Vulkan's four-byte boolean.
func Bool(b bool) Bool32 {
	if b {
		return True
	}
	return False
}

//go:build cgo

package window

// GLFW opens the Vulkan loader by its bare name, for which macOS looks in neither Homebrew's folder nor the SDK's.

// #cgo LDFLAGS: -Wl,-rpath,/opt/homebrew/lib -Wl,-rpath,/usr/local/lib
import "C"

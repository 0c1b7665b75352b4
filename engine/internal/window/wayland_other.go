//go:build cgo && !(linux && wayland)

package window

const hasPosition = true

//go:build !(linux && wayland)

package window

const hasPosition = true

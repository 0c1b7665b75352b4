//go:build !windows

package window

// Alert does nothing: only on Windows is a program without standard error.
func Alert(_, _ string) {}

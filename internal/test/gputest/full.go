package gputest

import (
	"os"
	"testing"
)

// Full reports whether to run the sweeps, soaks and largest cases too. CI sets SCORIA_FULL=1 to ask for them.
func Full() bool { return os.Getenv("SCORIA_FULL") == "1" || Long() }

// Long reports whether to run those in their exhaustive form, which takes too long even for CI.
func Long() bool { return os.Getenv("SCORIA_LONG") == "1" }

// NeedFull skips a test unless Full.
func NeedFull(t testing.TB) {
	t.Helper()
	if !Full() {
		t.Skip("this is a sweep, a soak or one of the largest cases; make test-full runs it")
	}
}

// Slow leaves a test out of "make test". It is for those that take a software driver seconds, mostly in compiling shaders.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("this is slow on a software driver; make test-full runs it")
	}
}

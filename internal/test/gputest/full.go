package gputest

import (
	"os"
	"testing"
)

// Full reports whether to run the sweeps, soaks and largest cases too. CI sets SCORIA_FULL=1 to ask for them.
func Full() bool { return os.Getenv("SCORIA_FULL") == "1" }

// Slow leaves a test out of "make test". It is for those that take a software driver seconds, mostly in compiling shaders.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("this is slow on a software driver; make test-full runs it")
	}
}

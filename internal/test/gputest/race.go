package gputest

import (
	"runtime/debug"
	"slices"
)

// RaceDetector reports whether the test was built with -race. A sync.Pool then drops items
// at random, so each call to Vulkan may allocate inside purego, and counts of allocations mean nothing.
func RaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

package gputest

import (
	"fmt"
	"os"
	"runtime/debug"
)

// Resident returns the bytes of memory that the process holds, a software driver's included, once Go has returned what it can.
// It is zero except on Linux.
func Resident() int {
	debug.FreeOSMemory()
	var mapped, resident int
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &mapped, &resident)
	return resident * os.Getpagesize()
}

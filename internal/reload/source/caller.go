package source

import (
	"reflect"
	"runtime"
	"strings"
)

type marker struct{}

var engine = strings.TrimSuffix(reflect.TypeFor[marker]().PkgPath(), "internal/reload/source")

// Caller returns the file from which the engine was called. Its own samples and tests count as callers.
func Caller() string {
	var stack [16]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(2, stack[:])])
	for {
		frame, more := frames.Next()
		name, ours := strings.CutPrefix(frame.Function, engine)
		if !ours || !more || strings.HasPrefix(name, "samples/") || strings.HasSuffix(frame.File, "_test.go") {
			return frame.File
		}
	}
}

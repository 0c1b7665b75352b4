// Package registry holds the source of the Go packages whose functions may run as shaders.
package registry

import (
	"io/fs"
	"net/url"
	"runtime"
	"strings"
	"sync"
)

// A Mode says whether the folder behind a package's files may be read in their place.
type Mode int

const (
	// Editable files are read from their folder while it exists, and reload when saved.
	Editable Mode = iota
	// Embedded files are used as they were given.
	Embedded
)

// An Entry is the files that one call registered.
type Entry struct {
	Files fs.FS
	Mode  Mode
	// Caller is the path of the Go file that made the call, as it was when the program was built.
	Caller string
}

var (
	mu       sync.Mutex
	packages = map[string][]Entry{}
)

// Add registers files for the package of a function on the stack: Add's caller, if skip is zero.
func Add(files fs.FS, mode Mode, skip int) {
	var pc [1]uintptr
	runtime.Callers(skip+2, pc[:])
	caller, _ := runtime.CallersFrames(pc[:]).Next()
	path, _ := SplitName(caller.Function)
	mu.Lock()
	defer mu.Unlock()
	packages[path] = append(packages[path], Entry{Files: files, Mode: mode, Caller: caller.File})
}

// Lookup returns what has been registered for an import path.
func Lookup(path string) []Entry {
	mu.Lock()
	defer mu.Unlock()
	return packages[path]
}

// SplitName splits the runtime's name for a function into its import path and its own name.
func SplitName(symbol string) (path, name string) {
	// The linker escapes dots in a path's last element, so the first dot there ends the path.
	last := strings.LastIndexByte(symbol, '/') + 1
	base, name, _ := strings.Cut(symbol[last:], ".")
	path = symbol[:last] + base
	if plain, err := url.PathUnescape(path); err == nil {
		path = plain
	}
	return path, name
}

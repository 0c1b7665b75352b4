package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
)

// Limits bounds what a file may ask for. Sizes are checked before anything is allocated for them.
type Limits struct {
	// ImageSize bounds each side of an image, in pixels. It defaults to 16384.
	ImageSize int
	// Bytes bounds the memory for one image or model: its files, pixels, vertices and keys together. It defaults to 4 GiB.
	Bytes int64
}

// A loading is one call's files, and what is left of its limits. It is safe for concurrent use.
type loading struct {
	fsys   fs.FS
	limits Limits

	mu       sync.Mutex
	used     int64
	warnings []string
}

func newLoading(fsys fs.FS, limits Limits) *loading {
	return &loading{fsys: fsys, limits: Limits{cmp.Or(limits.ImageSize, 16384), cmp.Or(limits.Bytes, 4<<30)}}
}

// errLimit marks what a model cannot shrug off with a warning.
var errLimit = errors.New("raise Limits.Bytes if the file is to be trusted")

// reserve comes before allocating count things of a size.
func (l *loading) reserve(count, size int64) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if count < 0 || count > (l.limits.Bytes-l.used)/max(size, 1) {
		return fmt.Errorf("it needs more than the limit of %d bytes; %w", l.limits.Bytes, errLimit)
	}
	l.used += count * size
	return nil
}

func (l *loading) warn(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.warnings = append(l.warnings, fmt.Sprintf(format, args...))
}

func (l *loading) read(name string) ([]byte, error) {
	info, err := fs.Stat(l.fsys, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	if err := l.reserve(info.Size(), 1); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return fs.ReadFile(l.fsys, name)
}

// locate returns the name of the file that another refers to. It forgives backslashes and
// letter case, as Windows does, and never leads out of the file system.
func (l *loading) locate(from, reference string) (string, error) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	name := path.Join(path.Dir(from), reference)
	if first, _, _ := strings.Cut(reference, "/"); first == "" || strings.HasSuffix(first, ":") || !fs.ValidPath(name) {
		return "", fmt.Errorf("%s lies outside the files that the loader was given", reference)
	}
	if _, err := fs.Stat(l.fsys, name); err == nil {
		return name, nil
	}
	found := "."
	for element := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(l.fsys, found)
		match := ""
		for _, entry := range entries {
			if entry.Name() == element || match == "" && strings.EqualFold(entry.Name(), element) {
				match = entry.Name()
			}
		}
		if match == "" {
			return "", fmt.Errorf("%s: %w", name, fs.ErrNotExist)
		}
		found = path.Join(found, match)
	}
	return found, nil
}

package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/scoria/scoria/assets/internal/quote"
)

// Limits bounds what a file may ask for. Sizes are checked before anything is allocated for them.
type Limits struct {
	// ImageSize bounds each side of an image, in pixels. It defaults to 16384.
	ImageSize int
	// Bytes bounds the memory for one image or model: its files, pixels, vertices and keys together. It defaults to 4 GiB.
	// Package scene holds what a model takes on the device and in a scene to it too.
	Bytes int64
	// BytesPerVertex and BytesPerInstance are what the caller will go on to need for each. A glTF file
	// that declares too many for Bytes is then refused before it is decoded. Package scene adds its own.
	BytesPerVertex, BytesPerInstance int64
}

// DefaultBytes is what a Limits.Bytes of zero stands for.
const DefaultBytes int64 = 4 << 30

// A loading is one call's files, and what is left of its limits. It is safe for concurrent use.
type loading struct {
	fsys   fs.FS
	limits Limits

	mu       sync.Mutex
	used     int64
	warnings []string
	folders  map[string]folderIndex
}

func newLoading(fsys fs.FS, limits Limits) *loading {
	limits.ImageSize = cmp.Or(limits.ImageSize, 16384)
	limits.Bytes = cmp.Or(limits.Bytes, DefaultBytes)
	return &loading{fsys: fsys, limits: limits, folders: map[string]folderIndex{}}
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
		return nil, quote.Error(err)
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", quote.Name(name))
	}
	if err := l.reserve(info.Size(), 1); err != nil {
		return nil, fmt.Errorf("%s: %w", quote.Name(name), err)
	}
	data, err := fs.ReadFile(l.fsys, name)
	return data, quote.Error(err)
}

// locate returns the name of the file that another refers to. It forgives backslashes and
// letter case, as Windows does, and never leads out of the file system.
func (l *loading) locate(from, reference string) (string, error) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	name := path.Join(path.Dir(from), reference)
	if first, _, _ := strings.Cut(reference, "/"); first == "" || strings.HasSuffix(first, ":") || !fs.ValidPath(name) {
		return "", fmt.Errorf("%s lies outside the files that the loader was given", quote.Name(reference))
	}
	if _, err := fs.Stat(l.fsys, name); err == nil {
		return name, nil
	}
	found := "."
	for element := range strings.SplitSeq(name, "/") {
		folder := l.indexFolder(found)
		match := cmp.Or(folder.exact[element], folder.folded[foldCase(element)])
		if match == "" {
			return "", fmt.Errorf("%s: %w", quote.Name(name), fs.ErrNotExist)
		}
		found = path.Join(found, match)
	}
	return found, nil
}

// A folderIndex has a folder's names, by themselves and without their letter case.
type folderIndex struct{ exact, folded map[string]string }

func foldCase(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// indexFolder lists a folder once, however many files are sought in it.
func (l *loading) indexFolder(name string) folderIndex {
	l.mu.Lock()
	defer l.mu.Unlock()
	folder, known := l.folders[name]
	if known {
		return folder
	}
	folder = folderIndex{exact: map[string]string{}, folded: map[string]string{}}
	entries, _ := fs.ReadDir(l.fsys, name) // a folder that cannot be listed has no match
	for _, entry := range entries {
		folded := foldCase(entry.Name())
		folder.exact[entry.Name()] = entry.Name()
		folder.folded[folded] = cmp.Or(folder.folded[folded], entry.Name())
	}
	l.folders[name] = folder
	return folder
}

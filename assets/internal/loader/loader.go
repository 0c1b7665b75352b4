// Package loader gives the file readers what they share during one load: files, a memory budget, and a list of warnings.
package loader

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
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
	// Progress, if it is not nil, follows the loading of a model. An *engine.Loader is one.
	Progress Reporter
}

// DefaultBytes is what a Limits.Bytes of zero stands for.
const DefaultBytes int64 = 4 << 30

// A Loader holds the state of one call of LoadModel or LoadImage. It is safe for concurrent use.
type Loader struct {
	fsys fs.FS
	// Limits has its defaults filled in.
	Limits           Limits
	hasOuterPictures func() bool
	progress         progress

	mu       sync.Mutex
	used     int64
	warnings []string
	folders  map[string]folderIndex
}

// New starts a load.
func New(fsys fs.FS, limits Limits) *Loader {
	limits.ImageSize = cmp.Or(limits.ImageSize, 16384)
	limits.Bytes = cmp.Or(limits.Bytes, DefaultBytes)
	return &Loader{
		fsys:             fsys,
		Limits:           limits,
		hasOuterPictures: sync.OnceValue(func() bool { return offersOuterPictures(fsys) }),
		folders:          map[string]folderIndex{},
	}
}

// ErrLimit is wrapped by every error for exceeding Limits.Bytes. It fails the whole load, even
// where another error, such as a damaged texture, would only be a warning.
var ErrLimit = errors.New("raise Limits.Bytes if the file is to be trusted")

// Reserve counts count elements of size bytes against the limit. Call it before allocating them.
func (l *Loader) Reserve(count, size int64) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if count < 0 || count > (l.Limits.Bytes-l.used)/max(size, 1) {
		return fmt.Errorf("it needs more than the limit of %d bytes; %w", l.Limits.Bytes, ErrLimit)
	}
	l.used += count * size
	return nil
}

// Release returns reserved bytes to the budget, once a decoder has finished with its working memory.
func (l *Loader) Release(bytes int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.used -= bytes
}

// Warn records something that was missing or skipped.
func (l *Loader) Warn(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.warnings = append(l.warnings, fmt.Sprintf(format, args...))
}

// Warnings returns the warnings, sorted and without duplicates, since parallel work warns in any order.
func (l *Loader) Warnings() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(l.warnings)))
}

// Read returns a file's contents, and counts them against the limit.
func (l *Loader) Read(name string) ([]byte, error) {
	info, err := fs.Stat(l.fsys, name)
	if err != nil {
		return nil, quote.Error(err)
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", quote.Name(name))
	}
	if err := l.Reserve(info.Size(), 1); err != nil {
		return nil, fmt.Errorf("%s: %w", quote.Name(name), err)
	}
	data, err := fs.ReadFile(l.fsys, name)
	return data, quote.Error(err)
}

// Package save keeps a game's settings and progress in JSON files. A crash or a full disk leaves the last save whole,
// and a file that cannot be read is never overwritten unasked. docs/games.md is the manual.
package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/scoria/scoria/internal/atomicfile"
	"github.com/scoria/scoria/internal/termtext"
)

// A File holds one value of a type that encoding/json takes.
type File[T any] struct {
	// Path is relative to the user's configuration folder, unless it is absolute.
	// With none, nothing is read or written, as suits a test or a demo.
	Path string
	// Defaults, if it is set, makes a new value for the file to be read into. So a field that the file lacks keeps its default.
	Defaults func() T
	// Check, if it is set, refuses a value that the game cannot use.
	Check func(T) error
}

// Load returns what the file holds. If there is none yet, or with an error, it returns the defaults.
func (f File[T]) Load() (T, error) {
	value := f.defaults()
	if f.Path == "" {
		return value, nil
	}
	path, err := f.locate()
	if err != nil {
		return value, err
	}
	if err := f.read(path, &value); err != nil {
		return f.defaults(), termtext.Error(fmt.Errorf("%s cannot be read: %w", path, err))
	}
	return value, nil
}

// Store saves a value. It refuses to overwrite a file that Load would refuse, which the player may want to repair.
func (f File[T]) Store(value T) error {
	if _, err := f.Load(); err != nil {
		return fmt.Errorf("nothing was saved, since %w", err)
	}
	return f.Replace(value)
}

// Replace is Store whatever the file holds, for when the player has agreed to lose that.
func (f File[T]) Replace(value T) error {
	if f.Path == "" {
		return nil
	}
	path, err := f.locate()
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(value, "", "\t")
	if err == nil {
		err = f.check(value)
	}
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err != nil {
		return termtext.Error(fmt.Errorf("%s was not written: %w", path, err))
	}
	return termtext.Error(atomicfile.Write(path, append(data, '\n')))
}

func (f File[T]) defaults() (value T) {
	if f.Defaults != nil {
		value = f.Defaults()
	}
	return value
}

func (f File[T]) check(value T) error {
	if f.Check == nil {
		return nil
	}
	return f.Check(value)
}

func (f File[T]) locate() (string, error) {
	if filepath.IsAbs(f.Path) {
		return f.Path, nil
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no configuration folder for %q: %w", f.Path, err)
	}
	return filepath.Join(folder, f.Path), nil
}

func (f File[T]) read(path string, value *T) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return errors.Unwrap(err) // without the path, which the caller gives
	}
	// An editor may have added a byte order mark, or saved it as UTF-16.
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return err
	}
	err = json.Unmarshal(data, value)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return fmt.Errorf("line %d: %w", line, err)
	}
	if err != nil {
		return err
	}
	return f.check(*value)
}

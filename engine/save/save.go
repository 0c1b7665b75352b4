// Package save keeps a game's settings and progress in JSON files. A crash or a full disk leaves the last save whole,
// and a file that cannot be read is never overwritten unasked. docs/games.md is the manual.
package save

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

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
	value, _, err := f.load()
	return value, err
}

// load also returns the file's JSON, which is empty if there is none.
func (f File[T]) load() (T, json.RawMessage, error) {
	value := f.defaults()
	if f.Path == "" {
		return value, nil, nil
	}
	path, err := f.locate()
	if err != nil {
		return value, nil, err
	}
	text, err := readText(path)
	stored := bytes.TrimSpace(text)
	if err == nil && len(stored) > 0 {
		err = f.decode(text, &value) // whole, so that an error's line is the file's
	}
	if err != nil {
		return f.defaults(), nil, termtext.Error(fmt.Errorf("%s cannot be read: %w", path, err))
	}
	return value, stored, nil
}

// Store saves a value, and keeps the file's fields that T lacks, which another version of the game may need.
// It refuses to overwrite a file that Load would refuse, which the player may want to repair.
func (f File[T]) Store(value T) error {
	_, stored, err := f.load()
	if err != nil {
		return fmt.Errorf("nothing was saved, since %w", err)
	}
	return f.write(value, stored)
}

// Replace is Store whatever the file holds, for when the player has agreed to lose that.
func (f File[T]) Replace(value T) error { return f.write(value, nil) }

// write keeps the unknown fields of some stored JSON.
func (f File[T]) write(value T, stored json.RawMessage) error {
	if f.Path == "" {
		return nil
	}
	path, err := f.locate()
	if err != nil {
		return err
	}
	var text bytes.Buffer
	data, err := json.Marshal(value)
	if err == nil {
		data = keepUnknown(reflect.TypeFor[T](), stored, data)
		err = cmp.Or(f.check(value), json.Indent(&text, data, "", "\t"))
	}
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err != nil {
		return termtext.Error(fmt.Errorf("%s was not written: %w", path, err))
	}
	return termtext.Error(atomicfile.Write(path, append(text.Bytes(), '\n')))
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

// readText returns nothing for a file that is missing.
func readText(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, errors.Unwrap(err) // without the path, which the caller gives
	}
	// An editor may have added a byte order mark, or saved it as UTF-16.
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

func (f File[T]) decode(data []byte, value *T) error {
	err := json.Unmarshal(data, value)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return fmt.Errorf("line %d: %w", line, err)
	}
	if err != nil {
		return err
	}
	return f.check(*value)
}

// Package atomicfile replaces files atomically, so that a failed write leaves the old contents, and no reader sees half of the new.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write is os.WriteFile by way of a temporary file and a rename. Like os.WriteFile, it follows
// symbolic links, keeps an existing file's permissions, and refuses a read-only file.
func Write(path string, data []byte) error {
	err := write(path, data)
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // its path may be the temporary file's
	}
	return fmt.Errorf("%s was not written: %w", path, err)
}

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(Target(path), data, nil)
	case err != nil:
		return err
	case !old.Mode().IsRegular(): // a device or a pipe must stay what it is
		return os.WriteFile(path, data, 0o666)
	}
	// A rename asks only for the folder's permission, so check the file's.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_ = file.Close() // nothing was written
	return replace(Target(path), data, old)
}

// Target returns the file that writing to path would replace or create: the end of its chain of symbolic links.
func Target(path string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			// Not filepath.Join, which would cancel ".." against a folder that is itself a link.
			dir, _ := filepath.Split(path)
			target = dir + target
		}
		path = target
	}
	return path
}

func replace(path string, data []byte, old fs.FileInfo) error {
	dir, _ := filepath.Split(path)
	temporary := dir + "." + rand.Text() + ".tmp"
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(temporary)
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

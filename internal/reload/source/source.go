// Package source finds the folder on disk behind an fs.FS.
package source

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
)

// Variable names the environment variable that overrides the folder, or is Off.
const (
	Variable = "SCORIA_SOURCE"
	Off      = "off"
)

// Folder returns the absolute folder in which the named file of fsys can be edited, or "".
// For embedded files that is the folder of callerFile, the Go file that embeds them, unless there is an override.
func Folder(fsys fs.FS, name, callerFile, override string) string {
	if override == Off {
		return ""
	}
	folders := []string{openedFolder(fsys)}
	if sub, embedded := embeddedAt(reflect.ValueOf(fsys)); embedded {
		if override != "" {
			folders = append(folders, filepath.Join(override, sub))
		}
		// With -trimpath the caller's path is an import path, which names no folder.
		if filepath.IsAbs(callerFile) {
			folders = append(folders, filepath.Join(filepath.Dir(callerFile), sub))
		}
	}
	for _, folder := range folders {
		if folder != "" && isWritable(LocatorFor(fsys, folder).DiskPath(name)) {
			return absolute(folder)
		}
	}
	return ""
}

// isWritable is false for files that are not being edited, such as those in the module cache.
func isWritable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o200 != 0
}

// A Locator gives the path to watch for each file of a file system. A file system whose folder can change, as that
// of assets.Open does, implements it on the file that it returns for ".", where a wrapper cannot hide it.
type Locator interface {
	DiskPath(name string) string
}

// LocatorFor returns the file system's own locator, or else one for a fixed folder.
func LocatorFor(fsys fs.FS, folder string) Locator {
	root, err := fsys.Open(".")
	if err != nil {
		return fixedFolder(folder)
	}
	defer root.Close()
	if locator, ok := root.(Locator); ok {
		return locator
	}
	return fixedFolder(folder)
}

type fixedFolder string

func (f fixedFolder) DiskPath(name string) string { return filepath.Join(string(f), name) }

// absolute is filepath.Abs, but right for "../x" when the working folder was entered through a link.
func absolute(folder string) string {
	working, err := os.Getwd()
	if err == nil && strings.HasPrefix(filepath.Clean(folder), "..") {
		if resolved, err := filepath.EvalSymlinks(working); err == nil {
			return filepath.Join(resolved, folder)
		}
	}
	folder, _ = filepath.Abs(folder)
	return folder
}

// IsEmbedded reports an embed.FS, or a folder of one.
func IsEmbedded(fsys fs.FS) bool {
	_, embedded := embeddedAt(reflect.ValueOf(fsys))
	return embedded
}

// An osFile is an *os.File, or a type that embeds one.
type osFile interface {
	Name() string
	Fd() uintptr
}

// openedFolder returns the folder behind os.DirFS, or behind any other file system that returns real files.
func openedFolder(fsys fs.FS) string {
	root, err := fsys.Open(".")
	if err != nil {
		return ""
	}
	defer root.Close()
	if file, onDisk := root.(osFile); onDisk {
		return file.Name()
	}
	return ""
}

// embeddedAt recognises an embed.FS, or a folder of one from fs.Sub, which only
// reflection can see into.
func embeddedAt(fsys reflect.Value) (sub string, embedded bool) {
	fsys = reflect.Indirect(fsys)
	if fsys.Kind() != reflect.Struct {
		return "", false
	}
	if fsys.Type() == reflect.TypeFor[embed.FS]() {
		return ".", true
	}
	inner, dir := fsys.FieldByName("fsys"), fsys.FieldByName("dir")
	if fsys.Type().PkgPath() != "io/fs" || inner.Kind() != reflect.Interface || dir.Kind() != reflect.String {
		return "", false
	}
	sub, embedded = embeddedAt(inner.Elem())
	return filepath.Join(sub, dir.String()), embedded
}

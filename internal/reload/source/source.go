// Package source finds the folder on disk that stands behind an fs.FS.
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
		// Read-only files, such as the module cache's, are not being edited.
		if info, err := os.Stat(filepath.Join(folder, name)); folder != "" && err == nil && info.Mode()&0o200 != 0 {
			return absolute(folder)
		}
	}
	return ""
}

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

// openedFolder sees through os.DirFS and whatever else hands out real files.
func openedFolder(fsys fs.FS) string {
	root, err := fsys.Open(".")
	if err != nil {
		return ""
	}
	defer root.Close()
	if file, onDisk := root.(*os.File); onDisk {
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

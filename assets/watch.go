package assets

import (
	"io/fs"

	"github.com/scoria/scoria/internal/reload"
)

// WatchFiles lets a program's own files, such as its levels, reload as shaders, textures and models do.
//
// It calls load, and returns its error. If the named file can be edited, because fsys is a folder on disk or is
// embedded from one that still exists, it calls load again on a background goroutine whenever a file that load has
// opened is saved. An error then goes to [ReloadErrors]. Stop waits for a call in progress.
func WatchFiles(fsys fs.FS, name string, load func(fs.FS) error) (stop func(), err error) {
	return reload.Files(fsys, name, load)
}

// ReloadErrors appends a message for each shader, texture or model that was saved and cannot be used, until it is
// fixed, and for each shader that has panicked in the last few seconds of frames. Package engine shows them on the screen.
func ReloadErrors(dst []string) []string { return reload.Errors(dst) }

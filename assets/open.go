package assets

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Open returns the folder of a file on disk, and the file's name in it, for LoadModel or LoadImage.
// Neither ".." nor a symbolic link leads out of the folder. If the path itself is a link, the folder is
// its target's. There is nothing to close.
func Open(path string) (fsys fs.FS, name string, err error) {
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, "", err
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, "", err
	}
	return confinedFolder(filepath.Dir(path)), filepath.Base(path), nil
}

// A confinedFolder is an os.Root that is open only during each call.
type confinedFolder string

func (f confinedFolder) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return root.FS().Open(name)
}

// Stat spares fs.Stat from opening the file, which would block on a named pipe.
func (f confinedFolder) Stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return fs.Stat(root.FS(), name)
}

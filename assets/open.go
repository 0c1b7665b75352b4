package assets

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Open returns the folder of a file on disk, and the file's name in it, for LoadModel or LoadImage.
// Neither ".." nor a symbolic link leads out of the folder. If the path itself is a link, the folder is
// its target's, and follows the link when it is repointed. There is nothing to close.
func Open(path string) (fsys fs.FS, name string, err error) {
	if _, err := filepath.EvalSymlinks(path); err != nil {
		return nil, "", err
	}
	path, err = absolutePath(path)
	if err != nil {
		return nil, "", err
	}
	return fileFolder{path: path}, filepath.Base(path), nil
}

// absolutePath is filepath.Abs, except that it does not cancel ".." against a folder that may be a link.
func absolutePath(path string) (string, error) {
	if runtime.GOOS == "windows" { // where the system itself cancels them
		return filepath.Abs(path)
	}
	if filepath.IsAbs(path) {
		return path, nil
	}
	working, err := os.Getwd()
	return working + "/" + path, err
}

// A fileFolder is the folder that holds a file. It resolves the links in the file's path again for
// each call, and opens an os.Root for that call alone.
type fileFolder struct{ path string }

// resolve returns where a file is now: its folder on disk, and its name there.
func (f fileFolder) resolve(name string) (folder, nameOnDisk string, err error) {
	target, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		return "", "", err
	}
	if name == filepath.Base(f.path) {
		name = filepath.Base(target)
	}
	return filepath.Dir(target), name, nil
}

func inRoot[T any](f fileFolder, name string, do func(fs.FS, string) (T, error)) (result T, err error) {
	folder, name, err := f.resolve(name)
	if err != nil {
		return result, err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return result, err
	}
	defer func() { _ = root.Close() }()
	return do(root.FS(), name)
}

func (f fileFolder) Open(name string) (fs.File, error) {
	file, err := inRoot(f, name, fs.FS.Open)
	if dir, ok := file.(*os.File); ok && name == "." {
		return folderHandle{File: dir, folder: f}, nil
	}
	return file, err
}

// Stat spares fs.Stat from opening the file, which would block on a named pipe.
func (f fileFolder) Stat(name string) (fs.FileInfo, error) { return inRoot(f, name, fs.Stat) }

// A folderHandle is the open "." of a fileFolder. It implements source.Locator, for hot reloading.
type folderHandle struct {
	*os.File
	folder fileFolder
}

// DiskPath keeps the links in the main file's path, so that they are watched too.
func (h folderHandle) DiskPath(name string) string {
	folder, _, err := h.folder.resolve(name)
	if err != nil || name == filepath.Base(h.folder.path) {
		return h.folder.path
	}
	return filepath.Join(folder, name)
}

package assets

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Open returns the folder of a file on disk, and the file's name in it, for LoadModel or LoadImage.
// Neither ".." nor a symbolic link leads out of the folder. If the path itself is a link, the folder is
// its target's, and follows the link when it is repointed. There is nothing to close.
func Open(path string) (fsys fs.FS, name string, err error) { return open(fileFolder{path: path}) }

// OpenWithPictures is [Open], except that a model can also have textures from outside its folder, such as
// ../textures/wood.png. Only files that are named as pictures can be read there.
func OpenWithPictures(path string) (fsys fs.FS, name string, err error) {
	return open(fileFolder{path: path, hasOuterPictures: true})
}

func open(f fileFolder) (fsys fs.FS, name string, err error) {
	if _, err := filepath.EvalSymlinks(f.path); err != nil {
		return nil, "", err
	}
	f.path, err = absolutePath(f.path)
	if err != nil {
		return nil, "", err
	}
	return f, filepath.Base(f.path), nil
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
type fileFolder struct {
	path             string
	hasOuterPictures bool
}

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

// resolveOuter accepts a picture, or a folder, which is listed to find names in another letter case. It goes by what a link leads to.
func resolveOuter(path string) (folder, name string, err error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", "", err
	}
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		return target, ".", nil
	}
	switch strings.ToLower(filepath.Ext(target)) {
	case ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".tif", ".tiff", ".ktx2", ".hdr":
		return filepath.Dir(target), filepath.Base(target), nil
	}
	return "", "", fmt.Errorf("%s lies outside the model's folder, and is not a picture: %w", filepath.Base(path), fs.ErrPermission)
}

func inRoot[T any](f fileFolder, name string, do func(fs.FS, string) (T, error)) (result T, err error) {
	folder, name, err := f.resolve(name)
	if err != nil {
		return result, err
	}
	if f.hasOuterPictures && (name == ".." || strings.HasPrefix(name, "../")) {
		folder, name, err = resolveOuter(filepath.Join(folder, name))
		if err != nil {
			return result, err
		}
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

// A folderHandle is the open "." of a fileFolder. It implements source.Locator, for hot reloading, and loader.OuterPictures.
type folderHandle struct {
	*os.File
	folder fileFolder
}

func (h folderHandle) HasOuterPictures() bool { return h.folder.hasOuterPictures }

// DiskPath keeps the links in the main file's path, so that they are watched too.
func (h folderHandle) DiskPath(name string) string {
	folder, _, err := h.folder.resolve(name)
	if err != nil || name == filepath.Base(h.folder.path) {
		return h.folder.path
	}
	return filepath.Join(folder, name)
}

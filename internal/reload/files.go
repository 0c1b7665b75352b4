package reload

import (
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/internal/reload/source"
	"github.com/scoria/scoria/internal/reload/watch"
)

// Files calls load now, and again whenever a file that it has opened is saved. It is behind assets.WatchFiles.
func Files(fsys fs.FS, name string, load func(fs.FS) error) (stop func(), err error) {
	folder := source.Folder(fsys, name, source.Caller(), os.Getenv(source.Variable))
	if folder == "" {
		return func() {}, load(fsys)
	}
	if source.IsEmbedded(fsys) {
		fsys = os.DirFS(folder)
	}
	first := make(chan error, 1)
	again := false
	var failure Error
	subscription, unwatched := watch.Subscribe(func(s *watch.Subscription) {
		err := load(followed{FS: fsys, folder: folder, subscription: s})
		switch {
		case !again:
			first <- err
		case err != nil:
			failure.Failed(name, err)
		default:
			failure.Succeeded(name)
		}
		again = true
	}, false)
	if unwatched != nil {
		slog.Warn(termtext.Line(fmt.Sprintf("%s will not reload: %v", name, unwatched)))
		return func() {}, load(fsys)
	}
	if err := <-first; err != nil {
		subscription.Stop()
		return func() {}, err
	}
	Announce(folder)
	return func() {
		subscription.Stop()
		failure.Clear()
	}, nil
}

// followed has a subscription follow each file that is asked for, whether or not it exists yet.
type followed struct {
	fs.FS
	folder       string
	subscription *watch.Subscription
}

func (f followed) Open(name string) (fs.File, error) {
	Follow(f.subscription, filepath.Join(f.folder, name))
	return f.FS.Open(name)
}

func (f followed) Stat(name string) (fs.FileInfo, error) {
	Follow(f.subscription, filepath.Join(f.folder, name))
	return fs.Stat(f.FS, name)
}

func (f followed) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.FS, name) }

package reload

import (
	"fmt"
	"io/fs"
	"log/slog"
	"os"

	"github.com/scoria/scoria/internal/reload/source"
	"github.com/scoria/scoria/internal/reload/watch"
	"github.com/scoria/scoria/internal/termtext"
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
	locator := source.LocatorFor(fsys, folder)
	first := make(chan error, 1)
	isReload := false
	var failure Error
	subscription, watchErr := watch.Subscribe(func(s *watch.Subscription) {
		err := load(watchedFS{FS: fsys, locator: locator, subscription: s})
		switch {
		case !isReload:
			first <- err
		case err != nil:
			failure.Failed(name, err)
		default:
			failure.Succeeded(name)
		}
		isReload = true
	}, false)
	if watchErr != nil {
		slog.Warn(termtext.Line(fmt.Sprintf("%s will not reload: %v", name, watchErr)))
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

// A watchedFS adds each file that is opened to a subscription, whether or not it exists yet.
type watchedFS struct {
	fs.FS
	locator      source.Locator
	subscription *watch.Subscription
}

func (f watchedFS) Open(name string) (fs.File, error) {
	Follow(f.subscription, f.locator.DiskPath(name))
	return f.FS.Open(name)
}

func (f watchedFS) Stat(name string) (fs.FileInfo, error) {
	Follow(f.subscription, f.locator.DiskPath(name))
	return fs.Stat(f.FS, name)
}

func (f watchedFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.FS, name) }

package shaders

import (
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/shaders/internal/source"
	"github.com/scoria/scoria/shaders/internal/watch"
)

// WatchFiles lets a program's own files, such as its levels, reload as shaders, textures and models do.
//
// It calls load, and returns its error. If the named file can be edited, by the rules of [GLSL], it calls
// load again on a background goroutine whenever a file that load has opened is saved. Then an error
// goes to [ReloadErrors]. Stop waits for a call in progress.
func WatchFiles(fsys fs.FS, name string, load func(fs.FS) error) (stop func(), err error) {
	folder := source.Folder(fsys, name, source.Caller(), os.Getenv(source.Variable))
	if folder == "" {
		return func() {}, load(fsys)
	}
	if source.IsEmbedded(fsys) {
		fsys = os.DirFS(folder)
	}
	first := make(chan error, 1)
	again := false
	subscription, unwatched := watch.Subscribe(func(s *watch.Subscription) {
		switch err := load(followed{fsys, folder, s}); {
		case !again:
			first <- err
		case err != nil:
			keepOld(s, termtext.Line(name), termtext.BlockError(err, name))
		default:
			unmended.Delete(s)
			slog.Info(termtext.Line("reloaded " + name))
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
	announce(folder)
	return stopper(subscription), nil
}

// followed has a subscription follow each file that is asked for, whether or not it exists yet.
type followed struct {
	fs.FS
	folder       string
	subscription *watch.Subscription
}

func (f followed) Open(name string) (fs.File, error) {
	follow(f.subscription, filepath.Join(f.folder, name))
	return f.FS.Open(name)
}

func (f followed) Stat(name string) (fs.FileInfo, error) {
	follow(f.subscription, filepath.Join(f.folder, name))
	return fs.Stat(f.FS, name)
}

func (f followed) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.FS, name) }

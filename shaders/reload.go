package shaders

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/scoria/scoria/shaders/internal/watch"
)

// announced holds the folders whose log line has been written.
var announced sync.Map

// Watch calls use, on a background goroutine, with each new version of the program after
// the one that Load returned. If a version does not compile, or use returns an error, that
// is logged. Stop waits for a call in progress. Kernels and pipelines call Watch for you.
func (p Program[In]) Watch(loaded []Stage, use func([]Stage) error) (stop func()) {
	if p.files.folder == "" {
		return func() {}
	}
	r := &reloader{files: p.files, constants: p.constants, stages: loaded, use: use}
	subscription, err := watch.Subscribe(r.reload)
	if err != nil {
		slog.Warn("shaders will not reload: " + err.Error())
		return func() {}
	}
	if _, before := announced.LoadOrStore(p.files.folder, true); !before {
		slog.Info("shaders in " + p.files.folder + " reload when saved")
	}
	return subscription.Stop
}

type reloader struct {
	files     fileSet
	constants []Constant
	use       func([]Stage) error
	stages    []Stage // in use
	fault     string  // last logged, and not mended since
}

func (r *reloader) reload(subscription *watch.Subscription) {
	name := strings.Join(r.files.names, ", ")
	changed, err := r.swap(func(file string) ([]byte, error) {
		if err := subscription.Follow(filepath.Join(r.files.folder, file)); err != nil {
			slog.Warn(fmt.Sprintf("%s will not reload: %v", file, err))
		}
		return r.files.read(file)
	})
	switch {
	case err != nil && err.Error() != r.fault:
		r.fault = err.Error()
		slog.Error(fmt.Sprintf("keeping the old %s:\n%v", name, err))
	case err == nil && (changed || r.fault != ""):
		r.fault = ""
		slog.Info("reloaded " + name)
	}
}

func (r *reloader) swap(read readFunc) (changed bool, err error) {
	stages, err := r.files.load(read, r.stages)
	if err != nil || slices.EqualFunc(stages, r.stages, func(a, b Stage) bool { return a.hash == b.hash }) {
		return false, err
	}
	// Reused modules have their constants already; setting them again changes nothing.
	if stages, err = specialize(stages, r.constants); err != nil {
		return false, err
	}
	if err := r.use(stages); err != nil {
		return false, err
	}
	r.stages = stages
	return true, nil
}

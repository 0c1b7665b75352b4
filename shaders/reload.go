package shaders

import (
	"fmt"
	"log/slog"
	"slices"
	"sync"

	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/internal/vk/spirv"
	"github.com/scoria/scoria/shaders/internal/watch"
)

// announced holds the folders whose log line has been written.
var announced sync.Map

func (r *recipe[In]) Watch(loaded []spirv.Shader, use func([]spirv.Shader) error) (stop func()) {
	if r.origin.editedIn() == "" || len(loaded) == 0 {
		return func() {}
	}
	again := &reloader{r.origin, request{constants: r.constants, target: loaded[0].Target, previous: loaded}, use, ""}
	again.target.Loops = spirv.LimitedLoops // a save may hold an endless one
	_, compilesFast := r.origin.(goOrigin)
	subscription, err := watch.Subscribe(again.reload, compilesFast)
	if err != nil {
		slog.Warn(termtext.Line("shaders will not reload: " + err.Error()))
		return func() {}
	}
	announce(r.origin.editedIn())
	return stopper(subscription)
}

func announce(folder string) {
	if _, before := announced.LoadOrStore(folder, true); !before {
		slog.Info(termtext.Line("files in " + folder + " reload when saved"))
	}
}

func follow(subscription *watch.Subscription, path string) {
	if err := subscription.Follow(path); err != nil {
		slog.Warn(termtext.Line(fmt.Sprintf("%s will not reload: %v", path, err)))
	}
}

type reloader struct {
	origin
	request
	use   func([]spirv.Shader) error
	fault string // last logged, and not mended since
}

func (r *reloader) reload(subscription *watch.Subscription) {
	r.follow = func(path string) { follow(subscription, path) }
	switch changed, err := r.swap(); {
	case err != nil && subscription.Unsettled():
	case err != nil && err.Error() != r.fault:
		r.fault = err.Error()
		keepOld(subscription, termtext.Line(r.String()), termtext.BlockError(err, r.String()))
	case err == nil && (changed || r.fault != ""):
		r.fault = ""
		unmended.Delete(subscription)
		slog.Info(termtext.Line(fmt.Sprintf("reloaded %v", r.origin)))
	}
}

func (r *reloader) swap() (changed bool, err error) {
	stages, err := r.load(r.request)
	if err != nil || slices.EqualFunc(stages, r.previous, sameSource) {
		return false, err
	}
	if err := r.use(stages); err != nil {
		return false, err
	}
	r.previous = stages
	return true, nil
}

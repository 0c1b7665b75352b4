package shaders

import (
	"log/slog"
	"slices"

	"github.com/scoria/scoria/internal/reload"
	"github.com/scoria/scoria/internal/reload/watch"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/termtext"
)

func (r *description[In]) Watch(loaded []spirv.Shader, use func([]spirv.Shader) error) (stop func()) {
	if r.origin.editedIn() == "" || len(loaded) == 0 {
		return func() {}
	}
	watcher := &reloader{
		origin:  r.origin,
		request: request{constants: r.constants, target: loaded[0].Target, previous: loaded},
		use:     use,
	}
	watcher.target.Loops = spirv.LimitedLoops // an edit may add an infinite loop
	_, compilesFast := r.origin.(goOrigin)
	subscription, err := watch.Subscribe(watcher.reload, compilesFast)
	if err != nil {
		slog.Warn(termtext.Line("shaders will not reload: " + err.Error()))
		return func() {}
	}
	reload.Announce(r.origin.editedIn())
	return func() {
		subscription.Stop()
		watcher.failure.Clear()
	}
}

// A reloader recompiles a program when its files change.
type reloader struct {
	origin
	request
	use     func([]spirv.Shader) error
	failure reload.Error
	// lastError is the text of the error last logged, until it is fixed.
	lastError string
}

func (r *reloader) reload(subscription *watch.Subscription) {
	r.follow = func(path string) { reload.Follow(subscription, path) }
	changed, err := r.swap()
	switch {
	case err != nil && subscription.Unsettled():
	case err != nil && err.Error() != r.lastError:
		r.lastError = err.Error()
		r.failure.Failed(r.String(), err)
	case err == nil && (changed || r.lastError != ""):
		r.lastError = ""
		r.failure.Succeeded(r.String())
	}
}

// swap recompiles, and hands the stages to the pipeline if they differ from those in use.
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

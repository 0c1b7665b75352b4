package shaders

import (
	"log/slog"
	"slices"

	"github.com/scoria/scoria/internal/reload"
	"github.com/scoria/scoria/internal/reload/watch"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/termtext"
)

func (r *recipe[In]) Watch(loaded []spirv.Shader, use func([]spirv.Shader) error) (stop func()) {
	if r.origin.editedIn() == "" || len(loaded) == 0 {
		return func() {}
	}
	again := &reloader{
		origin:  r.origin,
		request: request{constants: r.constants, target: loaded[0].Target, previous: loaded},
		use:     use,
	}
	again.target.Loops = spirv.LimitedLoops // a save may hold an endless one
	_, compilesFast := r.origin.(goOrigin)
	subscription, err := watch.Subscribe(again.reload, compilesFast)
	if err != nil {
		slog.Warn(termtext.Line("shaders will not reload: " + err.Error()))
		return func() {}
	}
	reload.Announce(r.origin.editedIn())
	return func() {
		subscription.Stop()
		again.failure.Clear()
	}
}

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

package shaders

import (
	"github.com/scoria/scoria/internal/reload"
	"github.com/scoria/scoria/internal/reload/watch"
	"github.com/scoria/scoria/internal/spirv"
)

func (r *description[In]) WatchTraits(target spirv.Target, api spirv.MaterialAPI, use func(spirv.Traits)) (stop func(), err error) {
	o, isGo := r.origin.(goOrigin)
	if !isGo || o.wrapper != nil {
		use(spirv.Traits{})
		return func() {}, nil
	}
	inspection := request{constants: r.constants, target: target, inspect: &api}
	first, err := o.load(inspection)
	if err != nil {
		return nil, err
	}
	use(traitsOf(first))
	if o.editedIn() == "" {
		return func() {}, nil
	}
	// The program's pipelines log what goes wrong from here on, so this does not.
	inspection.previous = first
	subscription, err := watch.Subscribe(func(s *watch.Subscription) {
		inspection.follow = func(path string) { reload.Follow(s, path) }
		if stages, err := o.load(inspection); err == nil {
			use(traitsOf(stages))
		}
	}, true)
	if err != nil {
		return func() {}, nil //nolint:nilerr // the pipelines will not reload either, so the traits stay true
	}
	return subscription.Stop, nil
}

// traitsOf joins the traits of a Go program's stages. The vertex shader is first.
func traitsOf(stages []spirv.Shader) spirv.Traits {
	var fragment spirv.Traits
	if len(stages) > 1 {
		fragment = stages[1].Traits
	}
	return spirv.Traits{
		Wrappable:   stages[0].Traits.Wrappable && fragment.Wrappable,
		Discards:    fragment.Discards,
		PlainVertex: stages[0].Traits.PlainVertex,
	}
}

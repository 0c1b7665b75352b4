package pipeline

import (
	"sync/atomic"

	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
)

// WatchTraits returns the traits of a material's program, which follow its source until stop is called. They are never
// nil. A save that does not compile leaves them as they were, and is logged only by the program's pipelines.
//
// Pipelines reload on their own, so for a moment after a save the traits can be older or newer than one of them.
func WatchTraits(
	store *resource.Store, source spirv.Source, api spirv.MaterialAPI,
) (traits *atomic.Pointer[spirv.Traits], stop func(), err error) {
	traits = new(atomic.Pointer[spirv.Traits])
	stop, err = source.WatchTraits(targetOf(store, &State{}), api, func(t spirv.Traits) { traits.Store(&t) })
	if err != nil {
		return nil, nil, err
	}
	return traits, stop, nil
}

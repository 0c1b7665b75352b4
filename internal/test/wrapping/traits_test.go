package wrapping_test

import (
	"sync/atomic"
	"testing"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

var api = spirv.MaterialAPI{Package: rendererPath, Attributes: "Attributes", Place: "Place"}

func watchTraits[In any](t *testing.T, d *gpu.Device, program shaders.Program[In]) *atomic.Pointer[spirv.Traits] {
	traits, stop, err := pipeline.WatchTraits((*device.Device)(d).Store(), spirv.SourceOf(program), api)
	Check(t, err)
	t.Cleanup(stop)
	return traits
}

func wantTraits[In any](t *testing.T, d *gpu.Device, program shaders.Program[In], want spirv.Traits) {
	t.Helper()
	if got := *watchTraits(t, d, program).Load(); got != want {
		t.Errorf("the traits are %+v, want %+v", got, want)
	}
}

func TestTraits(t *testing.T) {
	d := Open(t)
	wrappable := spirv.Traits{Wrappable: true}
	plain := spirv.Traits{PlainVertex: true}
	both := spirv.Traits{Wrappable: true, PlainVertex: true}

	wantTraits(t, d, shaders.Stages(forwards, reads), both)
	wantTraits(t, d, shaders.Stages(changesVaryings, reads), both)
	wantTraits(t, d, shaders.Stages(moves, reads), wrappable)
	wantTraits(t, d, shaders.Stages(movesBefore, reads), wrappable)
	wantTraits(t, d, shaders.Stages(movesAfter, reads), wrappable)
	wantTraits(t, d, shaders.Stages(movesNamedResult, reads), wrappable)
	wantTraits(t, d, shaders.Stages(movesSometimes, reads), wrappable)
	wantTraits(t, d, shaders.Stages(placesByOther, reads), wrappable)

	alphaTested := shaders.Stages(moves, reads).With(shaders.Switch("alphaTest", true))
	wantTraits(t, d, alphaTested, spirv.Traits{Wrappable: true, Discards: true})

	wantTraits(t, d, shaders.Vertex(forwardsInputs), plain)
	wantTraits(t, d, shaders.Stages(forwards, storesByte), plain)
	wantTraits(t, d, shaders.Stages(forwards, storesPixel), plain)
	wantTraits(t, d, shaders.Stages(forwards, returnsFloat), plain)
	wantTraits(t, d, shaders.Stages(countsVertices, reads), spirv.Traits{})
	wantTraits(t, d, shaders.Stages(fullScreen, reads), spirv.Traits{})
	wantTraits(t, d, shaders.Stages(place, printing), spirv.Traits{})
	wantTraits(t, d, shaders.Stages(place, queriesLevel), spirv.Traits{})
	wantTraits(t, d, shaders.GLSL[spare](Files("a.vert", ""), "a.vert"), spirv.Traits{})
}

func TestTraitsOfABrokenProgramAreAnError(t *testing.T) {
	store := (*device.Device)(Open(t)).Store()
	_, _, err := pipeline.WatchTraits(store, spirv.SourceOf(shaders.Stages(place, usesSubgroup)), api)
	WantError(t, err, "only a func(sl.Thread, In) can do this")
}

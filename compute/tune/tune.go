// Package tune is an autotuner: it finds the values of a kernel's constants, or the layouts of arrays, that are fastest on a device, and caches them.
//
// Tuning takes seconds, and happens only in a call to this package, so do it while loading, on any goroutine.
// Other work on the device disturbs its timings.
// docs/tuning.md is the manual.
package tune

import (
	"fmt"
	"hash/crc32"
	"reflect"
	"time"
	"unsafe"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders"
)

// Config says what to try, and for how long.
type Config struct {
	// Knobs' first values, or else the first setting that is allowed, give the result that the others must match.
	Knobs []Knob
	// Allow, if it is set, leaves out the settings that make no sense.
	Allow func(Setting) bool

	// Budget defaults to ten seconds. No trial starts after it.
	Budget time.Duration
	// Trials is the most settings to try, or All. It defaults to a quarter of them, or to 16 if that is more.
	Trials int
	// Progress is called after each trial. By default a line is logged each second.
	Progress func(Progress)

	// Tolerance is how far floats may differ, relative to their own magnitude and to the mean magnitude in their buffer or image. It defaults to 1e-4.
	Tolerance float64
	// Ignore names the inputs whose results need not match, such as an append buffer's "Found.Items".
	Ignore []string

	// Case keeps separate results for one shader, as for small and large arguments.
	Case string
	// Again searches even if a result is cached.
	Again bool

	// first, if it is set, takes the place of the knobs' first values.
	first Setting
}

// All is the Config.Trials that leaves no setting untried, if the budget allows.
const All = -1

// A Trial is one setting's outcome.
type Trial struct {
	Setting Setting
	// Time is the device's, for one run.
	Time time.Duration
	// Err says why the setting was rejected: it cannot be built or run, or its result differs.
	Err error
}

// Progress is how far a search has got.
type Progress struct {
	Tried, Planned int
	Last, Best     Trial
}

// A Result is the outcome of a search.
type Result struct {
	Best Setting
	// Trials runs from the rejected, through the slowest, to the best. It is empty if Best came from the cache.
	Trials []Trial
	// Settings is how many there were to choose from.
	Settings int
}

// Kernel returns the program's fastest kernel for some inputs. It times what run records, which
// uses the inputs that it is given: in those, each buffer and image that is written is a copy.
func Kernel[In any](
	d *gpu.Device, program shaders.Program[In], in In, run func(*gpu.Commands, *compute.Kernel[In], Setting, In), config Config,
) (*compute.Kernel[In], Result, error) {
	stages, err := spirv.SourceOf(program).Load(spirv.Target{})
	if err != nil {
		return nil, Result{}, err
	}
	if run == nil {
		return nil, Result{}, fmt.Errorf("tuning %s: the run function is nil", stages[0].File)
	}
	build := func(s Setting) (*compute.Kernel[In], error) {
		return compute.NewKernel(d, program.With(s.constants()...))
	}
	result, err := tune(d, workload{
		name: stages[0].File,
		// The hash of GLSL leaves out the constants that the program has been given, but its code has them.
		cacheKey: fmt.Sprintf("%s %s %x %q %v %v %q", stages[0].File, stages[0].Hash, stages[0].Code, config.Case, config.Knobs, config.Tolerance, config.Ignore),
		sourceHash: func(s Setting) int {
			stages, err := spirv.SourceOf(program.With(s.constants()...)).Load(spirv.Target{})
			if err != nil {
				return -1
			}
			return int(crc32.ChecksumIEEE([]byte(stages[0].Hash)))
		},
		inputs:     unsafe.Pointer(&in),
		inputsType: reflect.TypeFor[In](),
		build: func(s Setting) (candidate, error) {
			k, err := build(s)
			return candidate{record: func(c *gpu.Commands) { run(c, k, s, in) }, close: k.Close}, err
		},
	}, config)
	if err != nil {
		return nil, result, err
	}
	k, err := build(result.Best)
	return k, result, err
}

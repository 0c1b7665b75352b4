package layouts_test

import (
	"slices"
	"testing"

	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestTheTunerMovesAnArrayToItsFastestLayout(t *testing.T) {
	d := OpenWith(t, gpu.DeviceConfig{Validate: true, CacheDir: t.TempDir()})
	const n = 700
	type halves struct{ Low, High gpu.Array[compactParticle] }
	start := make([]compactParticle, n)
	for i := range start {
		start[i].Velocity[0] = float32(i)
	}
	k := arrayKernel(t, d, stepCompact)
	run := func(c *gpu.Commands, in halves) {
		k.Dispatch(c, in.High.Len(), onArray[compactParticle]{Items: in.High, Dt: 0.01})
	}
	// Which is fastest depends on the device, so the one that the array starts with is ruled out.
	config := tune.Config{Allow: func(s tune.Setting) bool { return s["Low"] != int(gpu.Columns) }, Progress: func(tune.Progress) {}}
	for _, wantTrials := range []int{2, 0} { // the second time, from the cache
		old := arrayOf(t, d, gpu.Columns, start)
		in := halves{Low: old.Slice(0, 300), High: old.Slice(300, n)}
		result := Must(tune.Layouts(d, &in, run, config))(t)
		if len(result.Trials) != wantTrials || slices.ContainsFunc(result.Trials, func(trial tune.Trial) bool { return trial.Err != nil }) {
			t.Errorf("the trials are %v, want %d without errors", result.Trials, wantTrials)
		}
		if best := gpu.Layout(result.Best["Low"]); in.Low.Layout() != best || in.High.Layout() != best {
			t.Errorf("the layouts are %v and %v, but the best is %v", in.Low.Layout(), in.High.Layout(), best)
		}
		WantEqual(t, append(Must(gpu.ReadArray(d, in.Low))(t), Must(gpu.ReadArray(d, in.High))(t)...), start)
		WantError(t, Err(gpu.ReadArray(d, old)), "after Close")
	}
	WantError(t, Err(tune.Layouts(d, &halves{}, run, config)), "no gpu.Array")
}

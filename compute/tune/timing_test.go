package tune_test

import (
	"math"
	"testing"
	"time"
	"unsafe"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

const across, down, deep = 0, 0, 0

type mark struct{ Out gpu.Buffer[int32] }

func leaveMark(t sl.Thread, in mark) { *in.Out.At(t.X) = min(across+down+deep, 0) }

// The clock is made up, so the best is known: 700 µs, at 4, 1 and 3.
func TestASlowFirstRunDoesNotMisleadTheSearch(t *testing.T) {
	cost := func(s tune.Setting) time.Duration {
		distance := math.Hypot(math.Hypot(float64(s["across"]-4), float64(s["down"]-1)), float64(s["deep"]-3))
		return time.Duration(700e3 * math.Exp(distance/2))
	}
	d := Open(t)
	tick := float64((*device.Device)(d).Store().Limits.TimestampPeriod)
	var running tune.Setting
	loaded := map[string]bool{}
	Replace(t, &vk.GetQueryPoolResults, func(_ vk.Device, _ vk.QueryPool, _, n uint32, _ uintptr, data unsafe.Pointer, _ uint64, _ vk.QueryResultFlags) vk.Result {
		took := cost(running)
		if !loaded[running.String()] {
			took += time.Duration(2+len(loaded)*7%11) * time.Millisecond
			loaded[running.String()] = true
		}
		for i := range n {
			unsafe.Slice((*uint64)(data), n)[i] = uint64(float64(i) * float64(took) / tick)
		}
		return vk.Success
	})

	values := []int{0, 1, 2, 3, 4, 5}
	_, result, err := tune.Kernel(d, shaders.Compute(leaveMark), mark{Zeros[int32](t, d, 1)},
		func(c *gpu.Commands, k *compute.Kernel[mark], s tune.Setting, in mark) {
			running = s
			k.Dispatch(c, 1, in)
		},
		tune.Config{Knobs: []tune.Knob{{"across", values}, {"down", values}, {"deep", values}}, Budget: time.Hour, Progress: func(tune.Progress) {}})
	Check(t, err)
	if result.Settings != 216 || len(result.Trials) != 54 || cost(result.Best) != 700*time.Microsecond {
		t.Errorf("after %d of %d settings, the best is %v", len(result.Trials), result.Settings, result.Best)
	}
	for _, trial := range result.Trials {
		if want := cost(trial.Setting); (trial.Time - want).Abs() > want/100 {
			t.Errorf("%v takes %v, want %v", trial.Setting, trial.Time, want)
		}
	}
}

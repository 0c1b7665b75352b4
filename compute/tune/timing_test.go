package tune_test

import (
	"math"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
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
	tick := float64(unwrap.Device(d).Store().Limits.TimestampPeriod)
	var running tune.Setting
	loaded := map[string]bool{}
	table := VulkanOf(d)
	Replace(t, &table.GetQueryPoolResults, func(_ vk.Device, _ vk.QueryPool, _, n uint32, _ uintptr, data unsafe.Pointer, _ uint64, _ vk.QueryResultFlags) vk.Result {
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

func TestAGPUIsKeptBusyBetweenTrialsOnly(t *testing.T) {
	d := Open(t)
	unwrap.Device(d).Store().DeviceType = vk.PhysicalDeviceTypeDiscreteGpu
	var submissions, whenRecorded atomic.Int64
	table := VulkanOf(d)
	submit, readTimes := table.QueueSubmit2, table.GetQueryPoolResults
	Replace(t, &table.QueueSubmit2, func(q vk.Queue, n uint32, info *vk.SubmitInfo2, fence vk.Fence) vk.Result {
		submissions.Add(1)
		return submit(q, n, info, fence)
	})
	Replace(t, &table.GetQueryPoolResults, func(d vk.Device, pool vk.QueryPool, first, n uint32, size uintptr, data unsafe.Pointer, stride uint64, flags vk.QueryResultFlags) vk.Result {
		if during := submissions.Load() - whenRecorded.Load(); during != 1 {
			t.Errorf("there were %d submissions during a trial, want its own alone", during)
		}
		return readTimes(d, pool, first, n, size, data, stride, flags)
	})

	_, result, err := tune.Kernel(d, shaders.Compute(leaveMark), mark{Zeros[int32](t, d, 1)},
		func(c *gpu.Commands, k *compute.Kernel[mark], _ tune.Setting, in mark) {
			whenRecorded.Store(submissions.Load())
			k.Dispatch(c, 1, in)
		},
		tune.Config{Knobs: []tune.Knob{{"across", []int{0, 1, 2}}}, Budget: time.Hour, Progress: func(tune.Progress) {
			before := submissions.Load()
			Eventually(t, "work while the host is busy", func() bool { return submissions.Load() > before+2 })
		}})
	Check(t, err)
	if len(result.Trials) != 3 {
		t.Fatalf("the trials are %v", result.Trials)
	}
	after := submissions.Load()
	time.Sleep(50 * time.Millisecond)
	if submissions.Load() != after {
		t.Error("the device is still given work after the search")
	}
}

package engine_test

import (
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

func pacingOf(d *gpu.Device) *device.Pacing { return device.PacingOf((*device.Device)(d)) }

func TestOnlyARealTimeLoopIsLive(t *testing.T) {
	for name, test := range map[string]struct {
		frames         int
		scripted, want bool
	}{
		"real time":      {want: true},
		"counted frames": {frames: 1},
		"a script":       {scripted: true},
	} {
		app := headless(t, engine.Config{Frames: test.frames})
		if test.scripted {
			app.Script(func(s *engine.Script) { s.Wait(1) })
		}
		pacing := pacingOf(app.Device.Scope())
		before, during := pacing.Live(), !test.want
		Check(t, app.Run(func(*engine.Frame) error {
			during = pacing.Live()
			return engine.Quit
		}))
		if before || during != test.want || pacing.Live() {
			t.Errorf("%s: Live is %v before the loop, %v in it and %v after it", name, before, during, pacing.Live())
		}
	}
}

func TestTheLoopReportsASlowGPU(t *testing.T) {
	NeedFull(t)
	t.Setenv("SCORIA_TOP", "off") // which would have the frames timed anyway
	app := headless(t, engine.Config{FrameCap: 100})
	// Each pass seems to take 2^40 ticks, which is minutes.
	Replace(t, &VulkanOf(app.Device).GetQueryPoolResults,
		func(_ vk.Device, _ vk.QueryPool, _, n uint32, _ uintptr, data unsafe.Pointer, _ uint64, _ vk.QueryResultFlags) vk.Result {
			for i := range n {
				unsafe.Slice((*uint64)(data), n)[i] = uint64(i) << 40
			}
			return vk.Success
		})
	pacing := pacingOf(app.Device)
	Check(t, app.Run(func(f *engine.Frame) error {
		gpu.ClearImage(f.Commands, f.Screen, mgl32.Vec4{})
		if pacing.Slow() > 0 || f.Index == 1000 {
			return engine.Quit
		}
		return nil
	}))
	if pacing.Slow() != 1 {
		t.Errorf("the GPU was found too slow %d times, want 1", pacing.Slow())
	}
}

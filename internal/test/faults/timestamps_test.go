package faults_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"
	"unsafe"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

// fakeTimestamps gives the device timestamps with some valid bits, and a period of 40 ns.
func fakeTimestamps(t *testing.T, bits uint32) {
	table := Vulkan(t)
	families, properties := table.GetPhysicalDeviceQueueFamilyProperties, table.GetPhysicalDeviceProperties
	Replace(t, &table.GetPhysicalDeviceQueueFamilyProperties, func(d vk.PhysicalDevice, n *uint32, p *vk.QueueFamilyProperties) {
		families(d, n, p)
		for i := 0; p != nil && i < int(*n); i++ {
			unsafe.Slice(p, *n)[i].TimestampValidBits = bits
		}
	})
	Replace(t, &table.GetPhysicalDeviceProperties, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties) {
		properties(d, p)
		p.Limits.TimestampPeriod = 40
	})
}

func TestTimestampsThatWrapOrGoBack(t *testing.T) {
	t.Parallel()
	for bits, start := range map[uint32]uint64{36: 1<<36 - 10, 64: 1<<64 - 10} {
		fakeTimestamps(t, bits)
		table := Vulkan(t)
		Replace(t, &table.GetQueryPoolResults, func(_ vk.Device, _ vk.QueryPool, _, n uint32, _ uintptr, data unsafe.Pointer, _ uint64, _ vk.QueryResultFlags) vk.Result {
			copy(unsafe.Slice((*uint64)(data), n), []uint64{start, start + 4, 15, 12})
			return vk.Success
		})
		d := Open(t)
		b, c := Zeros[uint32](t, d, 1), gpu.NewCommands(d, gpu.CommandsConfig{Timed: true})
		want := []gpu.Timing{{Name: "before", Time: 160 * time.Nanosecond}, {Name: "across", Time: 840 * time.Nanosecond}, {Name: "back"}}
		for _, pass := range want {
			c.BeginGroup(pass.Name)
			gpu.Clear(c, b)
			c.EndGroup()
		}
		Check(t, c.Run())
		WantEqual(t, c.Timings(nil), want)
	}
}

func TestADeviceWithoutTimestamps(t *testing.T) {
	t.Parallel()
	fakeTimestamps(t, 0)
	table := Vulkan(t)
	Replace(t, &table.CmdWriteTimestamp2, func(vk.CommandBuffer, vk.PipelineStageFlags2, vk.QueryPool, uint32) {
		t.Error("a timestamp was written")
	})
	path := filepath.Join(t.TempDir(), "stats.json")
	app := openApp(t, engine.Config{Headless: true, Frames: 5, Stats: path})
	app.ShowOverlay(true)
	Check(t, app.Run(func(*engine.Frame) error { return nil }))
	var stats struct {
		Frames int
		Passes []json.RawMessage
	}
	Check(t, json.Unmarshal(Must(os.ReadFile(path))(t), &stats))
	if stats.Frames != 5 || len(stats.Passes) > 0 {
		t.Errorf("the stats are %+v", stats)
	}
}

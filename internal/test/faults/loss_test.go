package faults_test

import (
	"errors"
	"math"
	"testing"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

// The specification lets later calls succeed, with results that mean nothing.
func TestALostDeviceStaysLost(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(*testing.T, *vk.Table){
		"a submission says so": func(t *testing.T, table *vk.Table) {
			Replace(t, &table.QueueSubmit2, func(vk.Queue, uint32, *vk.SubmitInfo2, vk.Fence) vk.Result { return lost })
		},
		"the timeline jumps to its end": func(t *testing.T, table *vk.Table) {
			Replace(t, &table.GetSemaphoreCounterValue, func(_ vk.Device, _ vk.Semaphore, value *uint64) vk.Result {
				*value = math.MaxUint64
				return vk.Success
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := Must(gpu.Open(gpu.DeviceConfig{Validate: true, CacheDir: "off"}))(t)
			b, c := BufferOf[uint32](t, d, 7), Commands(d)
			var readback gpu.Readback[uint32]
			readback.Request(c, b)
			Check(t, c.Submit())
			table := VulkanOf(d)
			counter, submit := table.GetSemaphoreCounterValue, table.QueueSubmit2
			lose(t, table)
			wantIs(t, c.Submit(), gpu.ErrDeviceLost)
			table.GetSemaphoreCounterValue, table.QueueSubmit2 = counter, submit
			if result, ok := readback.Poll(); ok {
				t.Errorf("%v came from a lost device", result)
			}
			for _, err := range []error{Err(readback.Wait()), Err(gpu.Read(d, b)), c.Run(), d.Wait(), d.Close()} {
				wantIs(t, err, gpu.ErrDeviceLost)
			}
			again := Open(t)
			WantEqual(t, Must(gpu.Read(again, BufferOf[uint32](t, again, 8)))(t), []uint32{8})
		})
	}
}

func TestDeviceLossWhileLoading(t *testing.T) {
	t.Parallel()
	objects, lose := countObjects(t), make(chan bool)
	table := Vulkan(t)
	submit := table.QueueSubmit2
	Replace(t, &table.QueueSubmit2, func(q vk.Queue, n uint32, info *vk.SubmitInfo2, fence vk.Fence) vk.Result {
		select {
		case <-lose:
			return lost
		default:
			return submit(q, n, info, fence)
		}
	})
	app := Must(engine.New(engine.Config{Headless: true, Width: side, Height: side}))(t)
	loading := engine.Load(app, func(l *engine.Loader) (_ bool, err error) {
		for err == nil {
			b, failure := newBytes(l.Device, 1000)
			err = errors.Join(failure, b.Close())
		}
		return false, err
	})
	score := 0
	wantIs(t, app.Run(func(f *engine.Frame) error {
		score++
		if score == 5 {
			close(lose)
		}
		return loading.Draw(f)
	}), gpu.ErrDeviceLost)
	if score != 5 {
		t.Errorf("Run came back after frame %d, and the device was lost in the fifth", score)
	}
	wantIs(t, app.Close(), gpu.ErrDeviceLost)
	_, _, err := loading.Result()
	wantIs(t, err, gpu.ErrDeviceLost)
	wantCounts(t, objects.all(), nil)
}

func TestAFaultStaysOnItsDevice(t *testing.T) {
	t.Parallel()
	faulty, healthy := Open(t), Open(t)
	Replace(t, &VulkanOf(faulty).CreateBuffer, func(vk.Device, *vk.BufferCreateInfo, *vk.Buffer) vk.Result { return vk.ErrorOutOfDeviceMemory })
	wantIs(t, Err(newBytes(faulty, 1)), gpu.ErrOutOfMemory)
	WantEqual(t, Must(gpu.Read(healthy, BufferOf[uint32](t, healthy, 8)))(t), []uint32{8})
}

package gpu_test

import (
	"math"
	"slices"
	"testing"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

func TestBuffersActLikeSlices(t *testing.T) {
	d := Open(t)
	model := []byte("a buffer of odd length.")
	b, c := BufferOf(t, d, model...), Commands(d)
	data := []byte("XYZ")
	gpu.Write(c, b.Slice(3, 9), data)
	copy(model[3:9], data)
	data[0] = '!' // after the call, so it changes nothing
	gpu.Copy(c, b.Slice(10, 23).Slice(1, 13), b.Slice(0, 7))
	copy(model[11:], model[:7])
	gpu.Clear(c, b.Slice(4, 8))
	gpu.Clear(c, b.Slice(13, 15))
	clear(model[4:8])
	clear(model[13:15])
	WantEqual(t, Result(t, d, c, b), model)
	WantEqual(t, Must(gpu.Read(d, b.Slice(5, 5)))(t), nil)
}

func TestNewBuffersAreZeroEvenInUsedMemory(t *testing.T) {
	d := Open(t)
	Check(t, BufferOf(t, d, slices.Repeat([]byte{0xff}, 1001)...).Close())
	Check(t, d.Wait())
	WantEqual(t, Must(gpu.Read(d, Zeros[byte](t, d, 1001)))(t), make([]byte, 1001))
}

func TestEmptyBuffers(t *testing.T) {
	d := Open(t)
	empty, full := BufferOf[float32](t, d), BufferOf[float32](t, d, 1, 2)
	c := Commands(d)
	gpu.Write(c, empty, nil)
	gpu.Clear(c, empty)
	gpu.Copy(c, full, empty)
	WantEqual(t, Result(t, d, c, empty), nil)
	WantEqual(t, Result(t, d, c, full), []float32{1, 2})
	gpu.Write(c, empty, []float32{1})
	WantError(t, c.Submit(), "4 bytes do not fit the 0")
}

func TestBuffersOfIntAndBool(t *testing.T) {
	d := Open(t)
	ints, bools := []int{math.MinInt64, -1, math.MaxInt64}, []bool{true, false, true}
	WantEqual(t, Must(gpu.Read(d, BufferOf(t, d, ints...)))(t), ints)
	WantEqual(t, Must(gpu.Read(d, BufferOf(t, d, bools...)))(t), bools)
}

func TestBadBuffers(t *testing.T) {
	d, config := Open(t), gpu.BufferConfig{Name: "crowd"}
	type walker struct {
		Speed float32
		Name  string
	}
	for want, err := range map[string]error{
		"its length is -1":            Err(gpu.NewBuffer[float32](d, -1, config)),
		"the device's limit of":       Err(gpu.NewBuffer[[4]float32](d, math.MaxInt, config)),
		"walker.Name is a string":     Err(gpu.NewBuffer[walker](d, 1, config)),
		"which a device cannot share": Err(gpu.NewBuffer[*int](d, 1, config)),
		"has no size":                 Err(gpu.NewBuffer[struct{}](d, 1, config)),
	} {
		WantError(t, err, `buffer "crowd"`, want)
	}
	b, c := Zeros[uint32](t, d, 4), Commands(d)
	gpu.Write(c, b, make([]uint32, 5))
	WantError(t, c.Submit(), "20 bytes do not fit the 16")
	gpu.Copy(c, b.Slice(1, 4), b.Slice(0, 2))
	WantError(t, c.Submit(), "overlap")
	WantError(t, Err(gpu.Read(d, gpu.Buffer[uint32]{})), "zero value")
}

func TestReadbackNeverWaitsAndKeepsOrder(t *testing.T) {
	d := Open(t)
	k, in, c := Kernel[values](t, d, increment), values{Zeros[uint32](t, d, 1)}, Commands(d)
	var readback gpu.Readback[uint32]
	table := VulkanOf(d)
	wait := Replace(t, &table.WaitSemaphores, func(vk.Device, *vk.SemaphoreWaitInfo, uint64) vk.Result {
		t.Error("the host waited for the device")
		return vk.ErrorDeviceLost
	})
	for frame := range 6 {
		k.Dispatch(c, 1, in)
		readback.Request(c, in.Values)
		if frame == 0 {
			WantError(t, Err(readback.Wait()), "not been submitted")
		}
		if frame == 2 {
			c.Discard()
		}
		Check(t, c.Submit())
	}
	var got []uint32
	Eventually(t, "the results", func() bool {
		result, _ := readback.Poll()
		got = append(got, result...)
		return len(got) == 5
	})
	WantEqual(t, got, []uint32{1, 2, 3, 4, 5})
	table.WaitSemaphores = wait

	for range 65 {
		readback.Request(c, in.Values)
	}
	WantError(t, c.Submit(), "call Poll")
}

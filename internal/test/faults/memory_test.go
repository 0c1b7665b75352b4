package faults_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

func wantIs(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %q", err, want)
	}
}

func newBytes(d *gpu.Device, n int) (gpu.Buffer[byte], error) {
	return gpu.NewBuffer[byte](d, n, gpu.BufferConfig{})
}

// exhaustMemory takes all of the device's memory that is left, until its scope is closed.
func exhaustMemory(t *testing.T, d *gpu.Device) (scope *gpu.Device) {
	t.Helper()
	scope = d.Scope()
	for size := 16 * mebibyte; size >= 16; {
		if _, err := newBytes(scope, size); err != nil {
			wantIs(t, err, gpu.ErrOutOfMemory)
			size /= 4
		}
	}
	return scope
}

func TestOutOfMemoryReclaimsClosedResources(t *testing.T) {
	t.Parallel()
	fakeDiscreteGPU(t, 100*mebibyte)
	d := Open(t)
	large := Must(newBytes(d, 80*mebibyte))(t)
	wantIs(t, Err(newBytes(d, 80*mebibyte)), gpu.ErrOutOfMemory)
	c := Commands(d)
	gpu.Clear(c, large)
	Check(t, errors.Join(c.Submit(), large.Close())) // so the submission has the last reference
	Check(t, Err(gpu.NewImage(d, gpu.ImageConfig{Width: 4096, Height: 4096})))
}

func TestOutOfMemoryReclaimsPooledMemory(t *testing.T) {
	t.Parallel()
	const size = 32 * mebibyte
	fakeHeaps(t, size, 0, vk.MemoryType{PropertyFlags: local}, vk.MemoryType{PropertyFlags: local | visible | coherent})
	d := Open(t)
	// These leave an idle staging buffer, and an empty block for images and another for buffers.
	Check(t, errors.Join(BufferOf[byte](t, d, 1).Close(), Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1, Height: 1}))(t).Close(), d.Wait()))
	Check(t, Err(newBytes(d, size)))
}

func TestSmallBuffersShareBlocksWhenMemoryIsLow(t *testing.T) {
	t.Parallel()
	h := fakeDiscreteGPU(t, 13*mebibyte)
	d := Open(t)
	Must(newBytes(d, 8*mebibyte))(t)
	for range 50 {
		Must(newBytes(d, 16))(t)
	}
	if len(h.blocks) != 2 {
		t.Errorf("%d allocations, want one for the large buffer and one for the rest", len(h.blocks))
	}
}

func TestAGameRecoversAfterFreeingMemory(t *testing.T) {
	Slow(t)
	t.Parallel()
	for name, l := range map[string]level{"canvas": &plainLevel{}, "scene": &sceneLevel{}} {
		t.Run(name, func(t *testing.T) {
			fakeDiscreteGPU(t, 48*mebibyte)
			app := openApp(t, engine.Config{Headless: true})
			Check(t, errors.Join(l.load(app.Device), oneFrame(app, func(*engine.Frame) {})))
			taken := exhaustMemory(t, app.Device)
			for range 2 {
				wantIs(t, oneFrame(app, l.draw), gpu.ErrOutOfMemory)
			}
			Check(t, errors.Join(taken.Close(), oneFrame(app, l.draw)))
			Check(t, l.check(Must(app.Picture())(t)))
		})
	}
}

func TestAFailedFrameHoldsNothing(t *testing.T) {
	t.Parallel()
	fakeDiscreteGPU(t, 100*mebibyte)
	app := openApp(t, engine.Config{Headless: true})
	large := Must(newBytes(app.Device, 80*mebibyte))(t)
	wantIs(t, app.Run(func(f *engine.Frame) error {
		gpu.Clear(f.Commands, large)
		return Err(newBytes(app.Device, 80*mebibyte))
	}), gpu.ErrOutOfMemory)
	Check(t, errors.Join(large.Close(), Err(newBytes(app.Device, 80*mebibyte))))
}

// A window that is being resized passes through many sizes, of which a scene keeps a few.
func TestASceneGivesUpOtherSizesWhenMemoryIsShort(t *testing.T) {
	Slow(t)
	t.Parallel()
	fakeDiscreteGPU(t, 120*mebibyte)
	d, l := Open(t), &sceneLevel{}
	Check(t, l.load(d))
	c, target := Commands(d), func(side int) gpu.Image { return Must(gpu.NewImage(d, gpu.ImageConfig{Width: side, Height: side}))(t) }
	first, second := target(256), target(side)
	l.draw(&engine.Frame{Commands: c, Screen: first})
	Check(t, c.Submit())
	for err := error(nil); err == nil; {
		_, err = gpu.NewImage(d, gpu.ImageConfig{Width: 128, Height: 128})
	}
	l.draw(&engine.Frame{Commands: c, Screen: second})
	Check(t, c.Submit())
	Check(t, l.check(Must(gpu.ReadImage(d, second))(t)))
}

// Nothing is ever flushed, so all that is mapped must be coherent.
func TestMemoryTypes(t *testing.T) {
	t.Parallel()
	type kinds = []vk.MemoryPropertyFlags
	const host, protected = visible | coherent, vk.MemoryPropertyProtectedBit
	for name, device := range map[string]struct {
		localSize         uint64
		inLocal, inHost   kinds
		allocated, mapped kinds
	}{
		"the host sees none of the device's": {64 * mebibyte, kinds{local}, kinds{0, host, host | cached}, kinds{local, host, host | cached}, kinds{host, host | cached}},
		"cached memory is not coherent": {
			64 * mebibyte, kinds{local, local | visible | cached, local | host}, nil, kinds{local, local | host}, kinds{local | host},
		},
		"the first kinds are of no use": {
			64 * mebibyte, kinds{local | protected, local | visible, local | host}, nil, kinds{local | visible, local | host}, kinds{local | host},
		},
		"the first that the host sees is small": {
			5 * mebibyte, kinds{local, local | host}, kinds{host | cached}, kinds{local, host | cached}, kinds{host | cached},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var types []vk.MemoryType
			for heap, each := range []kinds{device.inLocal, device.inHost} {
				for _, properties := range each {
					types = append(types, vk.MemoryType{PropertyFlags: properties, HeapIndex: uint32(heap)})
				}
			}
			h := fakeHeaps(t, device.localSize, 64*mebibyte, types...)
			d, data := Open(t), make([]mgl32.Vec4, 4*mebibyte/16)
			for i := range data {
				data[i][i%4] = float32(i)
			}
			WantEqual(t, Must(gpu.Read(d, BufferOf(t, d, data...)))(t), data)
			WantEqual(t, slices.Sorted(maps.Keys(h.allocated)), device.allocated)
			WantEqual(t, slices.Sorted(maps.Keys(h.mapped)), device.mapped)
		})
	}
}

// Some Ryzen laptops set 256 MiB aside for the GPU, which reaches the rest of the same memory through the host's heap.
func TestAnIntegratedGPUUsesTheHostsHeap(t *testing.T) {
	t.Parallel()
	const localSize, hostSize = 16 * mebibyte, 128 * mebibyte
	table := Vulkan(t)
	properties := table.GetPhysicalDeviceProperties
	Replace(t, &table.GetPhysicalDeviceProperties, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties) {
		properties(d, p)
		p.DeviceType = vk.PhysicalDeviceTypeIntegratedGpu
	})
	fakeHeaps(t, localSize, hostSize, vk.MemoryType{PropertyFlags: local}, vk.MemoryType{PropertyFlags: visible | coherent, HeapIndex: 1})
	allocate, calls := table.AllocateMemory, 0
	Replace(t, &table.AllocateMemory, func(d vk.Device, info *vk.MemoryAllocateInfo, out *vk.DeviceMemory) vk.Result {
		calls++
		return allocate(d, info, out)
	})
	d := OpenMinimal(t) // which has no budgets of the real device's heaps
	if size, budget := d.Info().Limits.MemoryBytes, d.MemoryBudget(); size != localSize+hostSize || budget != size {
		t.Errorf("the device has %d bytes and a budget of %d, want both heaps", size, budget)
	}

	Must(newBytes(d, localSize))(t)
	Must(newBytes(d, 2*localSize))(t)
	Must(gpu.NewImage(d, gpu.ImageConfig{Width: 2048, Height: 2048}))(t)
	WantEqual(t, Must(gpu.Read(d, BufferOf[uint32](t, d, 1, 2, 3)))(t), []uint32{1, 2, 3})
	calls = 0
	for range 50 {
		Must(newBytes(d, 16))(t)
	}
	if calls > 0 {
		t.Errorf("%d calls for memory, though a block has room", calls)
	}
	wantIs(t, Err(newBytes(d, hostSize)), gpu.ErrOutOfMemory)
}

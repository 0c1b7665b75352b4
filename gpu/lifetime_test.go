package gpu_test

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

func wantClosed(t *testing.T, err error) {
	t.Helper()
	if !errors.Is(err, gpu.ErrClosed) {
		t.Errorf("got %v, want ErrClosed", err)
	}
}

func TestClosingWhatAFrameStillUses(t *testing.T) {
	d := Open(t)
	type inputs struct {
		Picture gpu.Image
		Out     gpu.Buffer[float32]
	}
	k := Kernel[inputs](t, d, `layout(local_size_x = 64) in; uniform sampler2D picture; buffer Out { float results[]; };
		void main() { results[gl_GlobalInvocationID.x] = texelFetch(picture, ivec2(0), 0).x; }`)
	out, c := Zeros[float32](t, d, 1<<18), Commands(d)
	Check(t, d.Wait())
	before := d.Stats().UsedBytes
	for frame := range 20 {
		m := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 512, Height: 512, Format: gpu.R32F}))(t)
		gpu.ClearImage(c, m, [4]float32{float32(frame)})
		k.Dispatch(c, out.Len(), inputs{m, out})
		if frame%2 == 0 {
			Check(t, m.Close()) // before the submission, as well as during it
		}
		Check(t, errors.Join(c.Submit(), m.Close()))
		k.Dispatch(c, 1, inputs{m, out})
		wantClosed(t, c.Submit())
	}
	Check(t, d.Wait())
	if after := d.Stats().UsedBytes; after != before {
		t.Errorf("%d bytes are in use, and %d were before", after, before)
	}
	WantEqual(t, Must(gpu.Read(d, out.Slice(0, 2)))(t), []float32{19, 19})
}

func TestClosingTheDeviceFirst(t *testing.T) {
	d := Open(t)
	k, in, c := Kernel[values](t, d, increment), values{Zeros[uint32](t, d, 1<<20)}, Commands(d)
	var readback gpu.Readback[uint32]
	gpu.Write(c, in.Values, make([]uint32, 1<<20))
	k.Dispatch(c, 1<<20, in)
	readback.Request(c, in.Values)
	Check(t, c.Submit())
	gpu.Write(c, in.Values, []uint32{1}) // never submitted
	Check(t, errors.Join(d.Close(), d.Close()))

	gpu.Write(c, in.Values, []uint32{2})
	wantClosed(t, c.Submit())
	wantClosed(t, Err(readback.Wait()))
	wantClosed(t, Err(gpu.Read(d, in.Values)))
	wantClosed(t, Err(gpu.NewBuffer[uint32](d, 1, gpu.BufferConfig{})))
	wantClosed(t, Err(gpu.NewImage(d, gpu.ImageConfig{Width: 1, Height: 1})))
	wantClosed(t, d.Wait())
	Check(t, errors.Join(k.Close(), in.Values.Close(), readback.Close()))
}

func TestClosingTheDeviceUnderLoaders(t *testing.T) {
	// Lingering here has Close come while buffers are half made.
	table := Vulkan(t)
	bind := table.BindBufferMemory
	Replace(t, &table.BindBufferMemory, func(d vk.Device, b vk.Buffer, memory vk.DeviceMemory, offset uint64) vk.Result {
		time.Sleep(5 * time.Millisecond)
		return bind(d, b, memory, offset)
	})
	d := Open(t)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for {
				b, err := gpu.NewBufferFrom(d, make([]float32, 1000), gpu.BufferConfig{})
				if err != nil {
					wantClosed(t, err)
					return
				}
				_ = b.Close()
			}
		})
	}
	Eventually(t, "the loaders to get going", func() bool { return d.Stats().Submits > 100 })
	Check(t, d.Close())
	wg.Wait()
}

func TestSmallBuffersShareAllocations(t *testing.T) {
	table := Vulkan(t)
	allocate, free, live := table.AllocateMemory, table.FreeMemory, 0
	Replace(t, &table.AllocateMemory, func(d vk.Device, info *vk.MemoryAllocateInfo, out *vk.DeviceMemory) vk.Result {
		live++
		return allocate(d, info, out)
	})
	Replace(t, &table.FreeMemory, func(d vk.Device, memory vk.DeviceMemory) {
		live--
		free(d, memory)
	})
	d := Open(t)
	buffers := make([]gpu.Buffer[uint32], 400)
	for i := range buffers {
		buffers[i] = Zeros[uint32](t, d, 100*i+1)
	}
	if live > 4 {
		t.Errorf("%d allocations for 32 MB of small buffers", live)
	}
	for _, b := range buffers {
		Check(t, b.Close())
	}
	Check(t, d.Wait())
	if live != 1 || d.Stats().UsedBytes != 0 {
		t.Errorf("%d allocations and %+v are left", live, d.Stats())
	}
}

func TestLittleReservedMemoryLiesIdle(t *testing.T) {
	const each, smallestBlock = 1 << 20, 8 << 20
	d := Open(t)
	before := d.Stats().ReservedBytes
	for used := each; used <= 140<<20; used += each {
		Zeros[byte](t, d, each)
		if reserved := d.Stats().ReservedBytes - before; reserved > used+used/4+smallestBlock {
			t.Fatalf("%d MiB are reserved for %d", reserved>>20, used>>20)
		}
	}
}

func TestRunningOutOfMemory(t *testing.T) {
	d := Open(t)
	table := VulkanOf(d)
	allocate := Replace(t, &table.AllocateMemory, func(vk.Device, *vk.MemoryAllocateInfo, *vk.DeviceMemory) vk.Result { return vk.ErrorOutOfDeviceMemory })
	_, err := gpu.NewBuffer[byte](d, 1, gpu.BufferConfig{Name: "level"})
	if WantError(t, err, `buffer "level"`); !errors.Is(err, gpu.ErrOutOfMemory) {
		t.Errorf("got %v", err)
	}
	table.AllocateMemory = allocate
	WantEqual(t, Must(gpu.Read(d, BufferOf[byte](t, d, 7)))(t), []byte{7})
}

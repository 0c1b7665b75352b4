package compute_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
)

type values struct{ Values gpu.Buffer[uint32] }

func TestExactlyTheThreadsAskedForRun(t *testing.T) {
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		k := Kernel[values](t, d, `layout(local_size_x = 8, local_size_y = 4, local_size_z = 2) in;
			buffer Values { uint values[]; };
			void main() { uvec3 p = gl_GlobalInvocationID; atomicAdd(values[(p.z * 20 + p.y) * 20 + p.x], 1); }`)
		for _, size := range [][3]int{{0, 1, 1}, {1, 1, 1}, {13, 1, 1}, {16, 1, 1}, {9, 7, 1}, {17, 5, 3}} {
			in, c := values{Zeros[uint32](t, d, 20*20*20)}, Commands(d)
			switch {
			case size[1] == 1:
				k.Dispatch(c, size[0], in)
			case size[2] == 1:
				k.Dispatch2D(c, size[0], size[1], in)
			default:
				k.Dispatch3D(c, size[0], size[1], size[2], in)
			}
			want := make([]uint32, in.Values.Len())
			for i := range want {
				if i%20 < size[0] && i/20%20 < size[1] && i/400 < size[2] {
					want[i] = 1
				}
			}
			WantEqual(t, Result(t, d, c, in.Values), want)
		}
	})
}

func TestRangesPastTheDispatchLimit(t *testing.T) {
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		type inputs struct {
			Seen gpu.Buffer[[3]uint32]
			Axis int
		}
		k := Kernel[inputs](t, d, `layout(local_size_x = 2, local_size_y = 2, local_size_z = 2) in;
			layout(scalar) buffer Seen { uvec3 seen[]; };
			layout(push_constant) uniform P { int axis; };
			void main() { seen[gl_GlobalInvocationID[axis]] += uvec3(1, gl_WorkGroupID[axis], gl_NumWorkGroups[axis]); }`)
		const groups = 2*65535 + 2
		want := make([][3]uint32, 2*groups)
		for i := range 2*groups - 1 {
			want[i] = [3]uint32{1, uint32(i / 2), groups}
		}
		for axis := range 3 {
			size, in, c := [3]int{1, 1, 1}, inputs{Zeros[[3]uint32](t, d, len(want)), axis}, Commands(d)
			size[axis] = 2*groups - 1
			k.Dispatch3D(c, size[0], size[1], size[2], in)
			WantEqual(t, Result(t, d, c, in.Seen), want)
		}
	})
}

func TestSharedMemoryAtomicsAndConstants(t *testing.T) {
	d := Open(t)
	type inputs struct {
		Values, Total gpu.Buffer[uint32]
		Count         int
	}
	const source = `layout(local_size_x_id = 0) in;
		layout(constant_id = 1) const float SCALE = 1;
		layout(constant_id = 2) const bool DOUBLE = false;
		buffer Values { uint values[]; };
		buffer Total { uint total; };
		layout(push_constant) uniform P { uint count; };
		shared uint partial[gl_WorkGroupSize.x];
		void main() {
			uint i = gl_LocalInvocationID.x;
			partial[i] = gl_GlobalInvocationID.x < count ? values[gl_GlobalInvocationID.x] : 0;
			for (uint span = gl_WorkGroupSize.x / 2; span > 0; span /= 2) {
				barrier();
				if (i < span) partial[i] += partial[i + span];
			}
			if (i == 0) atomicAdd(total, partial[0] * uint(SCALE) * (DOUBLE ? 2 : 1));
		}`
	data, sum := make([]uint32, 10007), uint32(0)
	for i := range data {
		data[i] = rand.Uint32N(1000)
		sum += data[i]
	}
	for _, group := range []int{16, 256} {
		k := Kernel[inputs](t, d, source, shaders.Const("local_size_x", group), shaders.Const("SCALE", 3.0), shaders.Switch("DOUBLE", true))
		in, c := inputs{Must(gpu.NewBufferFrom(d, data, gpu.BufferConfig{}))(t), Zeros[uint32](t, d, 1), len(data)}, Commands(d)
		k.Dispatch(c, len(data), in)
		k.DispatchGroups(c, (len(data)+group-1)/group, 1, 1, in)
		WantEqual(t, Result(t, d, c, in.Total), []uint32{2 * 6 * sum})
	}
	for want, constant := range map[string]shaders.Constant{
		"no constant TILE; the shader has [DOUBLE SCALE local_size_x]": shaders.Const("TILE", 1),
		"test.comp:3: constant DOUBLE cannot hold 2":                   shaders.Const("DOUBLE", 2),
		"is past the device's limit":                                   shaders.Const("local_size_x", 1<<16),
		"workgroup size is [0 1 1]":                                    shaders.Const("local_size_x", 0),
	} {
		WantError(t, Err(compute.NewKernel(d, Program[inputs](source).With(constant))), want)
	}
}

func TestIndirectDispatchFollowsAKernel(t *testing.T) {
	d := Open(t)
	type inputs struct {
		Groups gpu.Buffer[compute.Groups]
		Values gpu.Buffer[uint32]
	}
	choose := Kernel[inputs](t, d, `buffer Groups { uint x, y, z; }; void main() { x = 5; y = z = 1; }`)
	fill := Kernel[inputs](t, d, `layout(local_size_x = 2) in; buffer Values { uint values[]; };
		void main() { values[gl_GlobalInvocationID.x] = gl_NumWorkGroups.x; }`)
	in, c := inputs{Zeros[compute.Groups](t, d, 1), Zeros[uint32](t, d, 12)}, Commands(d)
	choose.Dispatch(c, 1, in)
	fill.DispatchIndirect(c, in.Groups, in)
	WantEqual(t, Result(t, d, c, in.Values), append(slices.Repeat([]uint32{5}, 10), 0, 0))
}

func TestStorageImages(t *testing.T) {
	d := Open(t)
	type inputs struct{ Volume, Counts gpu.Image }
	k := Kernel[inputs](t, d, `layout(local_size_x = 4, local_size_y = 4) in;
		layout(r32f) uniform image3D volume;
		layout(r32ui) uniform uimage2D counts;
		void main() {
			ivec3 p = ivec3(gl_GlobalInvocationID);
			imageStore(volume, p, imageLoad(volume, p) + float(p.x + 10 * p.y + 100 * p.z));
			imageAtomicAdd(counts, ivec2(p.z, 0), 1);
		}`)
	in, c := inputs{
		Must(gpu.NewImage(d, gpu.ImageConfig{Width: 5, Height: 3, Depth: 2, Format: gpu.R32F}))(t),
		Must(gpu.NewImage(d, gpu.ImageConfig{Width: 2, Height: 1, Format: gpu.R32U}))(t),
	}, Commands(d)
	k.Dispatch3D(c, 5, 3, 2, in)
	k.Dispatch3D(c, 5, 3, 2, in)
	Check(t, c.Submit())
	want := make([]float32, 30)
	for i := range want {
		want[i] = float32(2 * (i%5 + 10*(i/5%3) + 100*(i/15)))
	}
	WantEqual(t, Must(gpu.ReadPixels[float32](d, in.Volume))(t), want)
	WantEqual(t, Must(gpu.ReadPixels[uint32](d, in.Counts))(t), []uint32{30, 30})

	k.Dispatch(c, 1, inputs{in.Counts, in.Counts})
	WantError(t, c.Submit(), "inputs.Volume", "cannot be the shader's 3D image")
	k.Dispatch(c, 1, inputs{in.Volume, Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1, Height: 1}))(t)})
	WantError(t, c.Submit(), "inputs.Counts", "is SRGB8, but the shader declares r32ui")
}

func TestOneImageSampledAndStoredAtOnce(t *testing.T) {
	d := Open(t)
	type inputs struct{ Read, Write gpu.Image }
	k := Kernel[inputs](t, d, `uniform sampler2D read; layout(r32f) uniform image2D write;
		void main() { imageStore(write, ivec2(0), 2 * texelFetch(read, ivec2(1), 0)); }`)
	m, c := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 2, Height: 2, Mips: 2, Format: gpu.R32F}))(t), Commands(d)
	gpu.WritePixels(c, m, []float32{1, 2, 3, 4})
	k.Dispatch(c, 1, inputs{m, m.Mip(1)})
	Check(t, c.Submit())
	WantEqual(t, Must(gpu.ReadPixels[float32](d, m.Mip(1)))(t), []float32{8})
}

func TestWritesPastABufferStayInside(t *testing.T) {
	d := Open(t)
	k := Kernel[values](t, d, `layout(local_size_x = 64) in; buffer Values { uint values[]; }; void main() { values[gl_GlobalInvocationID.x] = 1; }`)
	small, neighbour, c := Zeros[uint32](t, d, 64), Zeros[uint32](t, d, 4096), Commands(d)
	k.Dispatch(c, 1<<20, values{small})
	WantEqual(t, Result(t, d, c, neighbour), make([]uint32, 4096))
}

func TestGLSLSeesAnEmptyBufferAsEmpty(t *testing.T) {
	type inputs struct{ Values, Length gpu.Buffer[uint32] }
	check := func(t *testing.T, d *gpu.Device) {
		k := Kernel[inputs](t, d, `buffer Values { uint values[]; }; buffer Length { uint length[]; };
			void main() { values[gl_GlobalInvocationID.x] = 7; length[0] = values.length(); }`)
		whole, c := Zeros[uint32](t, d, 100), Commands(d)
		for _, empty := range []gpu.Buffer[uint32]{Zeros[uint32](t, d, 0), whole.Slice(0, 0), whole.Slice(3, 3), whole.Slice(100, 100)} {
			length := BufferOf[uint32](t, d, 99)
			k.Dispatch(c, 1000, inputs{Values: empty, Length: length})
			WantEqual(t, Result(t, d, c, length), []uint32{0})
			WantEqual(t, Result(t, d, c, whole), make([]uint32, 100))
		}
	}
	OnBothDevices(t, check)
	t.Run("MoltenVK", func(t *testing.T) {
		PretendMoltenVK(t)
		check(t, Open(t))
	})
}

func TestBadDispatches(t *testing.T) {
	d, other := OpenMinimal(t), Open(t)
	k := Kernel[values](t, d, `buffer Values { uint values[]; }; void main() { values[0] = 1; }`)
	good, closed, c := Zeros[uint32](t, d, 100), Zeros[uint32](t, d, 1), Commands(d)
	Check(t, closed.Close())
	for want, buffer := range map[string]gpu.Buffer[uint32]{
		"the buffer is a zero value":      {},
		"was used after Close":            closed,
		"belongs to another device":       Zeros[uint32](t, other, 1),
		"starts at byte 4":                good.Slice(1, 5),
		"this device lets a shader see; ": Zeros[uint32](t, d, 32<<20+1),
	} {
		k.Dispatch(c, 1, values{buffer})
		k.Dispatch(c, 1, values{good})
		WantError(t, c.Submit(), "test.comp: values.Values: ", want)
	}
	fixedLength := Kernel[values](t, d, `buffer Values { uint values[2]; }; void main() { values[1] = 1; }`)
	fixedLength.Dispatch(c, 1, values{good.Slice(0, 0)})
	WantError(t, c.Submit(), "needs at least 8 bytes")
	k.DispatchIndirect(c, Zeros[compute.Groups](t, d, 0), values{good})
	WantError(t, c.Submit(), "empty")
	k.Dispatch(c, -1, values{good})
	WantError(t, c.Submit(), "negative")
	k.Dispatch(c, 1<<32, values{good})
	WantError(t, c.Submit(), "32 bits")
	k.DispatchIndirect(c, gpu.Buffer[compute.Groups]{}, values{good})
	WantError(t, c.Submit(), "zero value")
	WantEqual(t, Result(t, d, c, good), make([]uint32, 100)) // a failed list runs nothing

	k.Dispatch(c, 1, values{good})
	Check(t, errors.Join(k.Close(), k.Close()))
	WantEqual(t, Result(t, d, c, good)[:1], []uint32{1})
	k.Dispatch(c, 1, values{good})
	if !errors.Is(c.Submit(), gpu.ErrClosed) {
		t.Error("a closed kernel was dispatched")
	}
}

func TestShadersPastTheDevice(t *testing.T) {
	d := OpenMinimal(t)
	for want, source := range map[string]string{
		"test.comp:1: 40000 bytes of shared memory": `shared float s[10000]; void main() { s[gl_LocalInvocationIndex] = 1; }`,
		"uses 64-bit floats, which":                 `buffer Values { uint values[]; }; void main() { values[0] = uint(double(values[1]) / 3); }`,
	} {
		WantError(t, Err(compute.NewKernel(d, Program[values](source))), want)
	}
	WantError(t, Err(compute.NewKernel(d, shaders.GLSL[values](Files("a.frag", "void main() {}"), "a.frag"))), "a kernel takes one compute shader")
}

func TestFailedSubmissionLeavesLayoutsTrue(t *testing.T) {
	d := Open(t)
	m, c := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 2, Height: 2, Mips: 2, Format: gpu.R32F}))(t), Commands(d)
	table := VulkanOf(d)
	submit := Replace(t, &table.QueueSubmit2, func(vk.Queue, uint32, *vk.SubmitInfo2, vk.Fence) vk.Result { return vk.ErrorOutOfDeviceMemory })
	compute.GenerateMips(c, m, compute.Max)
	if err := c.Submit(); !errors.Is(err, gpu.ErrOutOfMemory) {
		t.Fatalf("got %v", err)
	}
	table.QueueSubmit2 = submit
	gpu.WritePixels(c, m, []float32{1, 9, 3, 4})
	compute.GenerateMips(c, m, compute.Max)
	Check(t, c.Submit())
	WantEqual(t, Must(gpu.ReadPixels[float32](d, m.Mip(1)))(t), []float32{9})
}

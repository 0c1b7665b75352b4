package compute_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// cacheBuster is how many bytes of images take turns, so that none stays in the GPU's cache.
const cacheBuster = 512 << 20

func randomFloats(n int) [][4]float32 {
	data := make([][4]float32, n)
	for i := range data {
		data[i] = [4]float32{rand.Float32(), rand.Float32(), rand.Float32(), rand.Float32()}
	}
	return data
}

// copyRate returns the bytes read and written in a microsecond by the faster of a copy kernel and a copy command.
func copyRate(b *testing.B, d *gpu.Device) float64 {
	type inputs struct{ Src, Dst gpu.Buffer[[4]float32] }
	n := min(1<<30, d.Info().Limits.ShaderBufferBytes) / 16
	in := inputs{Must(gpu.NewBufferFrom(d, randomFloats(n), gpu.BufferConfig{}))(b), Must(gpu.NewBuffer[[4]float32](d, n, gpu.BufferConfig{}))(b)}
	defer in.Src.Close()
	defer in.Dst.Close()
	k := Kernel[inputs](b, d, `layout(local_size_x = 256) in;
		buffer Src { vec4 src[]; }; buffer Dst { vec4 dst[]; };
		void main() { dst[gl_GlobalInvocationID.x] = src[gl_GlobalInvocationID.x]; }`)
	return float64(2*16*n) / min(
		GPUMicros(b, d, 4, func(c *gpu.Commands, _ int) { k.Dispatch(c, n, in) }),
		GPUMicros(b, d, 4, func(c *gpu.Commands, _ int) { gpu.Copy(c, in.Dst, in.Src) }))
}

var mipSizes = [][2]int{{1920, 1080}, {2048, 2048}, {3840, 2160}, {4095, 4095}, {4096, 4096}, {8192, 8192}, {16384, 16384}}

func eachMipSize(b *testing.B, d *gpu.Device, run func(b *testing.B, width, height int)) {
	for _, size := range mipSizes {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			run(b, size[0], size[1])
			Check(b, d.Wait())
		})
	}
}

func BenchmarkMips(b *testing.B) {
	d := OpenForBench(b)
	SeparateJobs(b, d)
	rate := copyRate(b, d)
	eachMipSize(b, d, func(b *testing.B, width, height int) {
		if d.Info().Software && width > 4096 {
			b.Skip("timing this size takes minutes on a software driver")
		}
		noise := make([]uint32, width*height) // alpha included
		for i := range noise {
			noise[i] = rand.Uint32()
		}
		images, c := make([]gpu.Image, max(cacheBuster/(4*len(noise)), 2)), Commands(d)
		if d.Info().Software {
			images = images[:2]
		}
		for i := range images {
			images[i] = Must(gpu.NewImage(d, gpu.ImageConfig{Width: width, Height: height, Mips: gpu.AllMips}))(b)
			defer images[i].Close()
			gpu.WritePixels(c, images[i], noise)
			Check(b, c.Run())
		}
		moved := 0
		for mip := range images[0].Mips() {
			moved += resource.SubresourceOf(images[0].Mip(mip)).ByteSize()
		}
		b.ReportMetric(float64(moved)/rate, "floor-µs")
		b.ReportMetric(GPUMicros(b, d, len(images), func(c *gpu.Commands, i int) {
			compute.GenerateMips(c, images[i], compute.Average)
		}), "compute-µs")
		b.ReportMetric(GPUMicros(b, d, len(images), func(c *gpu.Commands, i int) {
			compute.GenerateMips(c, images[i], compute.AverageChannels)
		}), "unweighted-µs")
		b.ReportMetric(GPUMicros(b, d, len(images), func(c *gpu.Commands, i int) {
			for mip := 1; mip < images[i].Mips(); mip++ {
				(*command.List)(c).Blit("blit", resource.SubresourceOf(images[i].Mip(mip)), resource.SubresourceOf(images[i].Mip(mip-1)))
			}
		}), "blit-µs")
	})
}

// BenchmarkMipError holds the timed sizes against the reference, which is too slow for make test.
func BenchmarkMipError(b *testing.B) {
	d := OpenForBench(b)
	eachMipSize(b, d, func(b *testing.B, width, height int) {
		b.ReportMetric(255*checkChain(b, d, gpu.ImageConfig{Width: width, Height: height}, compute.Average), "worst/255")
	})
}

// BenchmarkParticleStep steps 32-byte particles that are kept as two arrays, and as one array of structs.
func BenchmarkParticleStep(b *testing.B) {
	const count = 1 << 24
	type inputs struct {
		Positions, Velocities gpu.Buffer[[4]float32]
		Particles             gpu.Buffer[[2][4]float32]
		Dt                    float32
	}
	const source = `layout(local_size_x = 256) in;
		buffer Positions { vec4 positions[]; }; // with age
		buffer Velocities { vec4 velocities[]; }; // with size
		buffer Particles { vec4 particles[][2]; };
		layout(push_constant) uniform Step { float dt; };
		void advance(inout vec4 position, inout vec4 velocity) {
			velocity += dt * vec4(0, -9.8, 0, 0.1) - 0.1 * dt * velocity;
			position += dt * vec4(velocity.xyz, 1);
		}
		void main() { uint i = gl_GlobalInvocationID.x; advance(%s); }`
	d := OpenForBench(b)
	SeparateJobs(b, d)
	floor := 2 * 32 * count / copyRate(b, d)
	random, config := randomFloats(2*count), gpu.BufferConfig{}
	all := inputs{
		Positions: Must(gpu.NewBufferFrom(d, random[:count], config))(b), Velocities: Must(gpu.NewBufferFrom(d, random[count:], config))(b),
		Particles: Must(gpu.NewBufferFrom(d, unsafe.Slice((*[2][4]float32)(unsafe.Pointer(&random[0])), count), config))(b),
	}
	atOnce := min(count, d.Info().Limits.ShaderBufferBytes/32)
	for _, layout := range [][2]string{{"two_arrays", "positions[i], velocities[i]"}, {"array_of_structs", "particles[i][0], particles[i][1]"}} {
		b.Run(layout[0], func(b *testing.B) {
			step := Kernel[inputs](b, d, fmt.Sprintf(source, layout[1]))
			took := GPUMicros(b, d, 4, func(c *gpu.Commands, _ int) {
				for i, j := 0, atOnce; i < count; i, j = j, j+atOnce {
					step.Dispatch(c, atOnce, inputs{all.Positions.Slice(i, j), all.Velocities.Slice(i, j), all.Particles.Slice(i, j), 1.0 / 60})
				}
			})
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took, "step-µs")
			b.ReportMetric(floor, "floor-µs")
			b.ReportMetric(took/floor, "x-floor")
		})
	}
}

func BenchmarkDispatchAndWait(b *testing.B) {
	d := OpenForBench(b)
	in := values{Must(gpu.NewBuffer[uint32](d, 1, gpu.BufferConfig{}))(b)}
	k, c := Kernel[values](b, d, `buffer Values { uint values[]; }; void main() { values[0]++; }`), Commands(d)
	once := func() time.Duration {
		start := time.Now()
		k.Dispatch(c, 1, in)
		Check(b, c.Run())
		return time.Since(start)
	}
	for warm := time.Duration(0); warm < WarmUp; {
		warm += once()
	}
	gpu.Clear(c, in.Values)
	times := make([]time.Duration, 5000)
	for i := range times {
		times[i] = once()
	}
	if ran := Must(gpu.Read(d, in.Values))(b)[0]; int(ran) != len(times) {
		b.Fatalf("%d dispatches ran", ran)
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[len(times)/2])/1e3, "median-µs")
}

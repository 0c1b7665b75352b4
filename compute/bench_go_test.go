package compute_test

import (
	"embed"
	"math"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed bench_go_test.go bench_int_test.go example_test.go operator_test.go
var source embed.FS

func init() { shaders.Register(source) }

type (
	spark struct {
		Position mgl32.Vec3
		Age      float32
		Velocity mgl32.Vec3
		Size     float32
	}
	sparks struct {
		Positions, Velocities gpu.Buffer[mgl32.Vec4]
		Sparks                gpu.Buffer[spark]
		Dt                    float32
	}
)

//scoria:group 256
func stepArrays(t sl.Thread, a sparks) {
	position, velocity := a.Positions.At(t.X), a.Velocities.At(t.X)
	p, v := *position, *velocity
	v = v.Add(mgl32.Vec4{0, -9.8, 0, 0.1}.Sub(v.Mul(0.1)).Mul(a.Dt))
	*position, *velocity = p.Add(v.Vec3().Vec4(1).Mul(a.Dt)), v
}

const stepArraysGLSL = `layout(local_size_x = 256) in;
	buffer Positions { vec4 positions[]; }; buffer Velocities { vec4 velocities[]; };
	layout(push_constant) uniform Step { float dt; };
	void main() {
		uint i = gl_GlobalInvocationID.x;
		vec4 p = positions[i], v = velocities[i];
		v += (vec4(0, -9.8, 0, 0.1) - 0.1 * v) * dt;
		positions[i] = p + vec4(v.xyz, 1) * dt;
		velocities[i] = v;
	}`

// stepStructs changes the fields where they lie, as one would in Go.
//
//scoria:group 256
func stepStructs(t sl.Thread, a sparks) {
	s := a.Sparks.At(t.X)
	s.Velocity[1] -= 9.8 * a.Dt
	s.Position = s.Position.Add(s.Velocity.Mul(a.Dt))
	s.Age += a.Dt
}

const stepStructsGLSL = `layout(local_size_x = 256) in;
	struct Spark { vec3 position; float age; vec3 velocity; float size; };
	buffer Sparks { Spark sparks[]; };
	layout(push_constant) uniform Step { float dt; };
	void main() {
		uint i = gl_GlobalInvocationID.x;
		sparks[i].velocity.y -= 9.8 * dt;
		sparks[i].position += sparks[i].velocity * dt;
		sparks[i].age += dt;
	}`

const tile = 256

//scoria:group tile
func attract(t sl.Thread, a sparks) {
	bodies, own := sl.Shared[[tile]mgl32.Vec4](t), a.Positions.At(t.X).Vec3()
	var pull mgl32.Vec3
	for first := 0; first < a.Positions.Len(); first += tile {
		bodies[t.Index] = *a.Positions.At(first + t.Index)
		t.Barrier()
		for j := 0; j < tile; j++ {
			towards := bodies[j].Vec3().Sub(own)
			nearness := sl.InvSqrt(towards.LenSqr() + 0.01)
			pull = pull.Add(towards.Mul(bodies[j][3] * nearness * nearness * nearness))
		}
		t.Barrier()
	}
	velocity := a.Velocities.At(t.X)
	*velocity = velocity.Add(pull.Mul(a.Dt).Vec4(0))
}

const attractGLSL = `layout(local_size_x = 256) in;
	buffer Positions { vec4 positions[]; }; buffer Velocities { vec4 velocities[]; };
	layout(push_constant) uniform Step { float dt; };
	shared vec4 bodies[256];
	void main() {
		vec3 own = positions[gl_GlobalInvocationID.x].xyz, pull = vec3(0);
		for (int first = 0; first < positions.length(); first += 256) {
			bodies[gl_LocalInvocationIndex] = positions[first + gl_LocalInvocationIndex];
			barrier();
			for (int j = 0; j < 256; j++) {
				vec3 towards = bodies[j].xyz - own;
				float nearness = inversesqrt(dot(towards, towards) + 0.01);
				pull += towards * (bodies[j].w * nearness * nearness * nearness);
			}
			barrier();
		}
		velocities[gl_GlobalInvocationID.x] += vec4(pull * dt, 0);
	}`

type levels struct{ Source, First, Second gpu.Image }

// reduce makes two levels of an sRGB image, the second through workgroup memory.
//
//scoria:group 16, 16
func reduce(t sl.Thread, a levels) {
	x, y, kept := t.Local.X, t.Local.Y, sl.Shared[[16][16]mgl32.Vec4](t)
	at := func(dx, dy int) mgl32.Vec4 { return a.Source.Load(2*t.X+dx, 2*t.Y+dy) }
	mean := at(0, 0).Add(at(1, 0)).Add(at(0, 1)).Add(at(1, 1)).Mul(0.25)
	a.First.Store(t.X, t.Y, mean)
	kept[y][x] = mean
	t.Barrier()
	if t.Index < 64 {
		x, y = t.Index&7, t.Index>>3
		mean = kept[2*y][2*x].Add(kept[2*y][2*x+1]).Add(kept[2*y+1][2*x]).Add(kept[2*y+1][2*x+1]).Mul(0.25)
		a.Second.Store(8*t.Group.X+x, 8*t.Group.Y+y, mean)
	}
}

const reduceGLSL = `layout(local_size_x = 16, local_size_y = 16) in;
	uniform sampler2D source;
	layout(rgba8) uniform writeonly image2D first, second;
	shared vec4 kept[16][16];
	vec4 at(int dx, int dy) { return texelFetch(source, 2 * ivec2(gl_GlobalInvocationID.xy) + ivec2(dx, dy), 0); }
	vec4 encode(vec4 c) { return vec4(mix(1.055 * pow(c.rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * c.rgb, lessThan(c.rgb, vec3(0.0031308))), c.a); }
	void main() {
		vec4 mean = (at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1)) * 0.25;
		imageStore(first, ivec2(gl_GlobalInvocationID.xy), encode(mean));
		kept[gl_LocalInvocationID.y][gl_LocalInvocationID.x] = mean;
		barrier();
		if (gl_LocalInvocationIndex < 64) {
			uint x = gl_LocalInvocationIndex & 7, y = gl_LocalInvocationIndex >> 3;
			mean = (kept[2 * y][2 * x] + kept[2 * y][2 * x + 1] + kept[2 * y + 1][2 * x] + kept[2 * y + 1][2 * x + 1]) * 0.25;
			imageStore(second, ivec2(8 * gl_WorkGroupID.xy + uvec2(x, y)), encode(mean));
		}
	}`

// A contest is one kernel in both languages. Prepare returns fresh inputs, and a way to read their results.
type contest[In any] struct {
	kernel        func(sl.Thread, In)
	glsl          string
	width, height int
	prepare       func() (In, func() []float32)
	// tolerance is how far the two may differ.
	tolerance float64
}

func (c contest[In]) run(b *testing.B, d *gpu.Device, name string) {
	b.Run(name, func(b *testing.B) {
		kernels := [2]*compute.Kernel[In]{Must(compute.NewKernel(d, shaders.Compute(c.kernel)))(b), Kernel[In](b, d, c.glsl)}
		var results [2][]float32
		var in In
		for i, k := range kernels {
			var read func() []float32
			in, read = c.prepare()
			Check(b, k.Run(in, c.width, c.height))
			results[i] = read()
		}
		for i, x := range results[0] {
			if want := float64(results[1][i]); math.Abs(float64(x)-want) > c.tolerance*max(1, math.Abs(want)) {
				b.Fatalf("number %d is %v from Go and %v from GLSL", i, x, want)
			}
		}
		best := [2]float64{math.Inf(1), math.Inf(1)}
		for turn := range 4 { // in turns, so that the card's temperature favours neither
			best[turn%2] = min(best[turn%2], GPUMicros(b, d, 4, func(list *gpu.Commands, _ int) { kernels[turn%2].Dispatch2D(list, c.width, c.height, in) }))
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(best[0], "go-µs")
		b.ReportMetric(best[1], "glsl-µs")
		b.ReportMetric(best[0]/best[1], "ratio")
	})
}

func sameBytes[To, From any](from []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(&from[0])), len(from)*int(unsafe.Sizeof(from[0]))/int(unsafe.Sizeof(*new(To))))
}

// BenchmarkGoAgainstGLSL first checks that both kernels give the same answer. A software driver gets a 64th of the work.
func BenchmarkGoAgainstGLSL(b *testing.B) {
	d := OpenForBench(b)
	SeparateJobs(b, d)
	particles, bodies, side := 1<<24, 1<<17, 8192
	if d.Info().Software {
		particles, bodies, side = particles/64, bodies/8, side/8
	}
	random := randomFloats(2 * particles)
	vectors := func(n int) func() (sparks, func() []float32) {
		return func() (sparks, func() []float32) {
			all := sameBytes[mgl32.Vec4](random)
			in := sparks{Positions: BufferOf(b, d, all[:n]...), Velocities: BufferOf(b, d, all[n:2*n]...), Dt: 1e-3}
			return in, func() []float32 {
				return sameBytes[float32](append(Must(gpu.Read(d, in.Positions))(b), Must(gpu.Read(d, in.Velocities))(b)...))
			}
		}
	}
	contest[sparks]{stepArrays, stepArraysGLSL, particles, 1, vectors(particles), 1e-5}.run(b, d, "step_two_arrays")
	contest[sparks]{stepStructs, stepStructsGLSL, particles, 1, func() (sparks, func() []float32) {
		in := sparks{Sparks: BufferOf(b, d, sameBytes[spark](random)...), Dt: 1e-3}
		return in, func() []float32 { return sameBytes[float32](Must(gpu.Read(d, in.Sparks))(b)) }
	}, 1e-5}.run(b, d, "step_structs")
	contest[sparks]{attract, attractGLSL, bodies, 1, vectors(bodies), 1e-2}.run(b, d, "n_body")
	contest[levels]{reduce, reduceGLSL, side / 2, side / 2, func() (levels, func() []float32) {
		m, c := Must(gpu.NewImage(d, gpu.ImageConfig{Width: side, Height: side, Mips: 3}))(b), Commands(d)
		gpu.WritePixels(c, m, sameBytes[uint32](random)[:side*side])
		Check(b, c.Run())
		return levels{m.Mip(0), m.Mip(1), m.Mip(2)}, func() (numbers []float32) {
			for _, x := range Must(gpu.ReadPixels[uint8](d, m.Mip(2)))(b) {
				numbers = append(numbers, float32(x)/255)
			}
			return numbers
		}
	}, 1.1 / 255}.run(b, d, "mip_reduction")
}

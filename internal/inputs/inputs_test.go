package inputs_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

type light struct {
	Direction mgl32.Vec3
	Power     float32
}

type clock struct{ Time float64 }

type everything struct {
	Unused string
	On     bool
	clock
	Out          gpu.Buffer[float32]
	Count, Delta int
	Normal       mgl32.Mat3
	Flipped      mgl32.Mat2x3 // two rows and three columns
	Lights       [2]light
	Weights      [3]float32
	CellSize     struct{ X, Y int32 }
}

func TestValuesArePackedInAnyLayout(t *testing.T) {
	const source = `struct Light { float power; vec3 direction; };
		%s uniform Values {
			bool on; vec3 spare; float time; uint count; int delta; mat3 normal; layout(row_major) mat3x2 flipped;
			Light lights[2]; float weights[3]; ivec2 cell_size;
		};
		buffer Out { float results[]; };
		void main() {
			float all[] = { float(on), time, count, delta, normal[1][2], normal[2][0], flipped[2][1], flipped[1][0],
				lights[1].power, lights[1].direction.z, weights[2], cell_size.y };
			for (int i = 0; i < all.length(); i++) results[i] = all[i];
		}`
	type inputs struct {
		everything
		Spare mgl32.Vec3
	}
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		for _, layout := range []string{"", "layout(scalar)", "layout(push_constant)", "layout(push_constant, scalar)"} {
			in := everything{
				On: true, clock: clock{2.5}, Out: Zeros[float32](t, d, 12), Count: 7, Delta: -3,
				Normal: mgl32.Mat3{1, 2, 3, 4, 5, 6, 7, 8, 9}, Flipped: mgl32.Mat2x3{11, 12, 13, 14, 15, 16},
				Lights: [2]light{1: {mgl32.Vec3{21, 22, 23}, 24}}, Weights: [3]float32{31, 32, 33},
			}
			in.CellSize.Y = -41
			k, c := Kernel[inputs](t, d, fmt.Sprintf(source, layout)), Commands(d)
			k.Dispatch(c, 1, inputs{everything: in})
			WantEqual(t, Result(t, d, c, in.Out), []float32{1, 2.5, 7, -3, 6, 7, 16, 13, 24, 23, 33, -41})

			in.Count = -1
			k.Dispatch(c, 1, inputs{everything: in})
			WantError(t, c.Submit(), "inputs.Count is -1")
		}
	})
}

func TestBlocksAndArraysFindTheirFields(t *testing.T) {
	d := Open(t)
	type list struct {
		Count uint32
		Items [4]float32
	}
	type inputs struct {
		Sun, Moon light
		Parts     [2]gpu.Buffer[float32]
		List      gpu.Buffer[list]
	}
	k := Kernel[inputs](t, d, `layout(set = 3, binding = 7) uniform A { vec3 direction; float power; } sun;
		layout(set = 1, binding = 7) uniform Moon { float power; } other;
		buffer Part { float value; } parts[2];
		buffer List { uint count; float items[]; };
		uniform sampler2D neverUsed;
		void main() { items[count++] = sun.power; items[count++] = other.power; items[count++] = parts[1].value - parts[0].value; }`)
	in, c := inputs{light{Power: 5}, light{Power: 6}, [2]gpu.Buffer[float32]{BufferOf[float32](t, d, 1), BufferOf[float32](t, d, 10)}, Zeros[list](t, d, 1)}, Commands(d)
	k.Dispatch(c, 1, in)
	WantEqual(t, Result(t, d, c, in.List), []list{{3, [4]float32{5, 6, 9}}})
}

type spark struct{ Pos, Vel mgl32.Vec3 }

type sparks struct{ Sparks gpu.Buffer[spark] }

const fall = `struct Spark { vec3 pos;
	vec3 vel; };
	layout(%s) buffer Sparks { Spark sparks[]; };
	void main() { sparks[gl_GlobalInvocationID.x].pos += sparks[gl_GlobalInvocationID.x].vel; }`

func TestThreeVectorsInBuffers(t *testing.T) {
	d := Open(t)
	in, c := sparks{BufferOf(t, d, spark{}, spark{mgl32.Vec3{1, 2, 3}, mgl32.Vec3{10, 20, 30}})}, Commands(d)
	Kernel[sparks](t, d, fmt.Sprintf(fall, "scalar")).Dispatch(c, 2, in)
	WantEqual(t, Result(t, d, c, in.Sparks), []spark{{}, {mgl32.Vec3{11, 22, 33}, mgl32.Vec3{10, 20, 30}}})

	WantError(t, kernelError[sparks](d, fmt.Sprintf(fall, "std430")),
		"test.comp:2: sparks.Sparks[0].Vel is at offset 12 in Go, but at offset 16 in the shader", "layout(scalar)")

	type padded struct {
		Pos mgl32.Vec3
		_   float32
		Vel mgl32.Vec3
		_   float32
	}
	Check(t, kernelError[struct{ Sparks gpu.Buffer[padded] }](d, fmt.Sprintf(fall, "std430")))
}

func kernelError[In any](d *gpu.Device, source string) error {
	return Err(compute.NewKernel(d, Program[In](source)))
}

func TestStructsThatDoNotFit(t *testing.T) {
	d := Open(t)
	scalar := fmt.Sprintf(fall, "scalar")
	const value = "uniform P {\nfloat dt; };\nshared float s; void main() { s = dt; }"
	type swapped struct{ Vel, Pos mgl32.Vec3 }
	type longer struct {
		Pos, Vel mgl32.Vec3
		Age      float32
	}
	for want, err := range map[string]error{
		"has no field Sparks for the shader's buffer":           kernelError[struct{}](d, scalar),
		"needs a gpu.Buffer":                                    kernelError[struct{ Sparks [4]spark }](d, scalar),
		"Pos is at offset 12 in Go, but at offset 0":            kernelError[struct{ Sparks gpu.Buffer[swapped] }](d, scalar),
		"Sparks[1].Pos is at offset 28 in Go, but at offset 24": kernelError[struct{ Sparks gpu.Buffer[longer] }](d, scalar),
		"is float32 in Go, but Spark in the shader":             kernelError[struct{ Sparks gpu.Buffer[float32] }](d, scalar),
		"Vel is int32 in Go, but float in the shader": kernelError[struct {
			Sparks gpu.Buffer[struct {
				Pos mgl32.Vec3
				Vel [3]int32
			}]
		}](d, scalar),
		"test.comp:2: struct {} has no field Dt for the shader's float dt": kernelError[struct{}](d, value),
		"Dt is int in Go, but float in the shader":                         kernelError[struct{ Dt int }](d, value),
		"Dt is mgl32.Vec2 in Go, but float in the shader":                  kernelError[struct{ Dt mgl32.Vec2 }](d, value),
		"List[1] is at offset 4 in Go, but at offset 16":                   kernelError[struct{ List gpu.Buffer[float32] }](d, "buffer List { float n; vec3 p[]; }; void main() { n = p[0].x; }"),
		"declare it with buffer":                                           kernelError[struct{ P gpu.Buffer[light] }](d, value),
		"w overlaps after": Err(compute.NewKernel(d, Program[struct{}](`layout(constant_id = 0) const int N = 2;
			uniform P { float w[N]; float after; }; shared float s; void main() { s = after; }`).With(shaders.Const("N", 4)))),
		"the inputs must be a struct": kernelError[*sparks](d, scalar),
		"needs a gpu.Image":           kernelError[struct{ M float32 }](d, "layout(r32f) uniform image2D m; void main() { imageStore(m, ivec2(0), vec4(0)); }"),
	} {
		WantError(t, err, want)
	}
}

func TestNamesThatCouldMeanTwoFields(t *testing.T) {
	d := Open(t)
	type inputs struct {
		Power, R, r float32
		Sun         light
		Basis       mgl32.Mat3
		Out         gpu.Buffer[mgl32.Vec4]
	}
	k := Kernel[inputs](t, d, `uniform Sun { float power; } sun; buffer Out { vec4 result; };
		layout(push_constant) uniform P { float R, r; mat3 basis; };
		void main() { result = vec4(sun.power, R, r, basis[2][2]); }`)
	in, c := inputs{1, 2, 3, light{Power: 4}, mgl32.Mat3{8: 5}, Zeros[mgl32.Vec4](t, d, 1)}, Commands(d)
	k.Dispatch(c, 1, in)
	WantEqual(t, Result(t, d, c, in.Out), []mgl32.Vec4{{4, 2, 3, 5}})
}

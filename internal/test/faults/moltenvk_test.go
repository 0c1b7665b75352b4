package faults_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"regexp"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// editShaders changes the assembly of each shader on its way to the driver. New ids can have names.
func editShaders(t *testing.T, edit func(assembly string) string) {
	table := Vulkan(t)
	create := table.CreateShaderModule
	Replace(t, &table.CreateShaderModule, func(d vk.Device, info *vk.ShaderModuleCreateInfo, out *vk.ShaderModule) vk.Result {
		assembly := pipe(t, spirv.Bytes(unsafe.Slice(info.PCode, info.CodeSize/4)), "spirv-dis", "--raw-id", "--no-indent", "-")
		edited := pipe(t, []byte(edit(string(assembly))), "spirv-as", "--target-env", "vulkan1.3", "-o", "-", "-")
		var a vk.Arena
		defer a.Free()
		code := vk.Slice(&a, Must(spirv.Words(edited))(t)...)
		return create(d, vk.New(&a, vk.ShaderModuleCreateInfo{CodeSize: uintptr(len(edited)), PCode: code}), out)
	})
}

func TestSRGBImagesWhereExtendedUsageIsIgnored(t *testing.T) {
	t.Parallel()
	PretendMoltenVK(t)
	d := Open(t)
	c := Commands(d)
	wantGrey := func(m gpu.Image, want uint8) {
		t.Helper()
		Check(t, c.Submit())
		if got := Must(gpu.ReadImage(d, m))(t).NRGBAAt(0, 0); math.Abs(float64(got.G)-float64(want)) > 1 {
			t.Errorf("got %v, want a green of %d", got, want)
		}
	}
	const half = 188 // 0.5, encoded

	board := image.NewGray(image.Rect(0, 0, 2, 2))
	board.Pix[0], board.Pix[3] = 255, 255
	m := Must(gpu.NewImageFrom(d, board, gpu.ImageConfig{Mips: gpu.AllMips}))(t)
	compute.GenerateMips(c, m, compute.Average)
	wantGrey(m.Mip(1), half)

	gpu.ClearImage(c, m, mgl32.Vec4{0.5, 0.5, 0.5, 1})
	wantGrey(m, half)
	in := backdrop{Values: Zeros[float32](t, d, 1), Texture: m}
	Check(t, compute.Run(d, shaders.Compute(sampleNearMiddle), in, 1))
	if got := Must(gpu.Read(d, in.Values))(t)[0]; math.Abs(float64(got)-0.5) > 0.01 {
		t.Errorf("sampled %v, want 0.5", got)
	}
	Check(t, compute.Run(d, shaders.Compute(blacken), in, 1))
	wantGrey(m, 0)

	multisampled := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 2, Height: 2, Samples: 4}))(t)
	render.Begin(c, multisampled, render.PassConfig{Clear: mgl32.Vec4{0.5, 0.5, 0.5, 1}, Resolve: m.Mip(0)}).End()
	wantGrey(m, half)
}

var sizeQuery = regexp.MustCompile(`(?m)^%(\d+) = (OpArrayLength|OpImageQuerySize|OpImageQuerySizeLod) (%\d+) (.*)$`)

// openUnprotected opens a device that tells shaders half the length of each buffer and of each side of an image.
// The real driver does not protect the rest, which stands for the other resources of a Mac.
func openUnprotected(t *testing.T) (d *gpu.Device, folder string) {
	editShaders(t, func(assembly string) string {
		return sizeQuery.ReplaceAllString(assembly,
			"%size$1 = $2 $3 $4\n%one$1 = OpUDiv $3 %size$1 %size$1\n%$1 = OpShiftRightLogical $3 %size$1 %one$1")
	})
	folder = PretendMoltenVK(t)
	return Open(t), folder
}

func TestGLSLStaysInItsBuffersWithoutRobustAccess(t *testing.T) {
	t.Parallel()
	type inputs struct{ Values, Seen gpu.Buffer[uint32] }
	// Each of 4 threads has one of 4 values, of which the shader is told of two.
	for name, test := range map[string]struct {
		code         string
		values, seen []uint32
	}{
		"store":  {"values[i] = 9;", []uint32{9, 9, 3, 4}, []uint32{0, 0, 0, 0}},
		"load":   {"x = values[i];", []uint32{1, 2, 3, 4}, []uint32{1, 2, 0, 0}},
		"atomic": {"x = atomicAdd(values[i], 4);", []uint32{5, 6, 3, 4}, []uint32{1, 2, 0, 0}},
		"signed": {"x = values[int(i) - 1];", []uint32{1, 2, 3, 4}, []uint32{0, 1, 2, 0}},
		"loop": {
			"for (uint k = 0; k <= i && values[k] > 0; k++) x += values[k] + values[3];",
			[]uint32{1, 2, 3, 4}, []uint32{1, 3, 3, 3},
		},
	} {
		t.Run(name, func(t *testing.T) {
			d, folder := openUnprotected(t)
			in := inputs{Values: BufferOf[uint32](t, d, 1, 2, 3, 4), Seen: Zeros[uint32](t, d, 8)}
			Check(t, compute.Run(d, Program[inputs](fmt.Sprintf(`buffer Values { uint values[]; }; buffer Seen { uint seen[]; };
				void main() { uint i = gl_GlobalInvocationID.x, x = 0; %s seen[i] = x; }`, test.code)), in, 4))
			WantEqual(t, Must(gpu.Read(d, in.Values))(t), test.values)
			WantEqual(t, Must(gpu.Read(d, in.Seen.Slice(0, 4)))(t), test.seen)
			translateToMetal(t, folder)
		})
	}
}

func TestGLSLStaysInItsArraysWithoutRobustAccess(t *testing.T) {
	t.Parallel()
	type record struct{ Own, Other [2]uint32 }
	type inputs struct{ Records gpu.Buffer[record] }
	d, _ := openUnprotected(t)
	in := inputs{Records: Zeros[record](t, d, 2)}
	Check(t, compute.Run(d, Program[inputs](`struct Record { uint own[2], other[2]; }; buffer Records { Record records[]; };
		void main() { records[0].own[gl_GlobalInvocationID.x] = 1; }`), in, 8))
	WantEqual(t, Must(gpu.Read(d, in.Records))(t), []record{{Own: [2]uint32{1, 1}}, {}})
}

func TestShadersStayInTheirImagesWithoutRobustAccess(t *testing.T) {
	t.Parallel()
	type inputs struct {
		Picture gpu.Image
		Seen    gpu.Buffer[uint32]
	}
	const stored = "layout(r32ui) uniform uimage2D picture;"
	// Each of 4 threads has a texel of a 2x2 image, of which the shader is told of one.
	for name, test := range map[string]struct {
		declaration, code string
		texels, seen      []uint32
	}{
		"store":  {stored, "imageStore(picture, p, uvec4(9));", []uint32{9, 2, 3, 4}, []uint32{0, 0, 0, 0}},
		"load":   {stored, "x = imageLoad(picture, p).x;", []uint32{1, 2, 3, 4}, []uint32{1, 0, 0, 0}},
		"atomic": {stored, "x = imageAtomicAdd(picture, p, 4);", []uint32{5, 2, 3, 4}, []uint32{1, 0, 0, 0}},
		"fetch":  {"uniform usampler2D picture;", "x = texelFetch(picture, p, 0).x;", []uint32{1, 2, 3, 4}, []uint32{1, 0, 0, 0}},
		"offset": {"uniform usampler2D picture;", "x = texelFetchOffset(picture, p, 0, ivec2(-1, 0)).x;", []uint32{1, 2, 3, 4}, []uint32{0, 1, 0, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			d, folder := openUnprotected(t)
			c := Commands(d)
			in := inputs{Picture: Must(gpu.NewImage(d, gpu.ImageConfig{Width: 2, Height: 2, Format: gpu.R32U}))(t), Seen: Zeros[uint32](t, d, 8)}
			gpu.WritePixels(c, in.Picture, []uint32{1, 2, 3, 4})
			Kernel[inputs](t, d, fmt.Sprintf(`%s buffer Seen { uint seen[]; };
				void main() { uint i = gl_GlobalInvocationID.x, x = 0; ivec2 p = ivec2(i & 1, i >> 1); %s seen[i] = x; }`,
				test.declaration, test.code)).Dispatch(c, 4, in)
			WantEqual(t, Result(t, d, c, in.Seen.Slice(0, 4)), test.seen)
			WantEqual(t, Must(gpu.ReadPixels[uint32](d, in.Picture))(t), test.texels)
			translateToMetal(t, folder)
		})
	}

	t.Run("Go", func(t *testing.T) {
		d, _ := openUnprotected(t)
		in := backdrop{Texture: Must(gpu.NewImageFrom(d, solid(2, green), gpu.ImageConfig{}))(t)}
		Check(t, compute.Run(d, shaders.Compute(blackenEach), in, 2, 2))
		WantEqual(t, Must(gpu.ReadPixels[color.NRGBA](d, in.Texture))(t), []color.NRGBA{{}, green, green, green})
	})
}

type (
	sixBytes struct {
		Position [2]int16
		Shade    [2]uint8
	}
	offCentre struct {
		Tag   uint16
		Tint  [4]int8
		Spare uint16
		Turn  [2][2]uint8
		Scale float32
	}
	unalignedMesh struct {
		Vertices  gpu.Buffer[sixBytes]
		Height    gpu.Buffer[uint16]
		Kind      gpu.Buffer[int8]      `gpu:"instance"`
		Instances gpu.Buffer[offCentre] `gpu:"instance"`
		Indices   gpu.Buffer[uint16]    `gpu:"index"`
		Seen      gpu.Buffer[[5]mgl32.Vec4]
	}
)

const echoAttributes = `layout(location = 0) in vec4 position; layout(location = 1) in uvec2 shade; layout(location = 2) in float height;
	layout(location = 3) in int kind; layout(location = 4) in vec4 tint; layout(location = 5) in float scale; layout(location = 6) in mat2 turn;
	buffer Seen { vec4 seen[][5]; };
	void main() {
		seen[gl_InstanceIndex * 3 + gl_VertexIndex] = vec4[](position, vec4(shade, height, kind), tint, vec4(turn[0], turn[1]), vec4(scale));
		gl_Position = vec4(0, 0, 0, 1);
	}`

func TestVerticesOfAnyStride(t *testing.T) {
	t.Parallel()
	vertices := []sixBytes{{}, {[2]int16{-32768, 32767}, [2]uint8{1, 255}}, {[2]int16{-100, 7}, [2]uint8{2, 3}}, {[2]int16{5, -5}, [2]uint8{200, 0}}}
	heights, kinds := []uint16{1, 65535, 2, 40000}, []int8{0, 0, 0, -128, 7}
	instances := []offCentre{
		{Tint: [4]int8{-126, -127, 0, 127}, Turn: [2][2]uint8{{1, 2}, {3, 255}}, Scale: 2},
		{Tint: [4]int8{1, 2, 3, -4}, Turn: [2][2]uint8{{9, 8}, {7, 6}}, Scale: 3},
	}
	signed := func(n int, greatest float32) float32 { return max(float32(n)/greatest, -1) }
	var want [][5]mgl32.Vec4
	for i, instance := range instances {
		for v, vertex := range vertices[1:] {
			seen := [5]mgl32.Vec4{
				0: {signed(int(vertex.Position[0]), 32767), signed(int(vertex.Position[1]), 32767), 0, 1},
				1: {float32(vertex.Shade[0]), float32(vertex.Shade[1]), float32(heights[1+v]) / 65535, float32(kinds[3+i])},
			}
			for c := range 4 {
				seen[2][c], seen[3][c], seen[4][c] = signed(int(instance.Tint[c]), 127), float32(instance.Turn[c/2][c%2])/255, instance.Scale
			}
			want = append(want, seen)
		}
	}

	check := func(t *testing.T, d *gpu.Device) {
		in := unalignedMesh{
			Vertices:  BufferOf(t, d, vertices...).Slice(1, 4),
			Height:    BufferOf(t, d, append(make([]uint16, 300), heights...)...).Slice(301, 304),
			Kind:      BufferOf(t, d, kinds...).Slice(3, 5),
			Instances: BufferOf(t, d, instances...),
			Indices:   BufferOf[uint16](t, d, 2, 0, 1),
			Seen:      Zeros[[5]mgl32.Vec4](t, d, len(want)),
		}
		c := Commands(d)
		pass := render.Begin(c, Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1, Height: 1}))(t), render.PassConfig{})
		Pipeline[unalignedMesh](t, d, echoAttributes, "void main() {}", render.PipelineConfig{}).DrawInstanced(pass, 3, 2, in)
		pass.End()
		near := func(a, b mgl32.Vec4) bool { return a.Sub(b).Len() < 1e-6 }
		for i, got := range Result(t, d, c, in.Seen) {
			if !slices.EqualFunc(got[:], want[i][:], near) {
				t.Errorf("vertex %d has %v, want %v", i, got, want[i])
			}
		}
	}
	t.Run("fetched", func(t *testing.T) { check(t, Open(t)) })
	t.Run("pulled", func(t *testing.T) {
		folder := PretendMoltenVK(t)
		check(t, Open(t))
		translateToMetal(t, folder)
	})
}

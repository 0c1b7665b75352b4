package render_test

import (
	"image"
	"image/color"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

type vertex struct {
	Position mgl32.Vec3
	Tint     color.NRGBA
}

type mesh struct {
	Vertices gpu.Buffer[vertex]
	Indices  gpu.Buffer[uint16] `gpu:"index"`
}

const (
	meshVertex = `layout(location = 0) in vec3 position; layout(location = 1) in vec4 tint; layout(location = 0) out vec4 color;
		void main() { gl_Position = vec4(position, 1); gl_PointSize = 1; color = tint; }`
	plainFragment = `layout(location = 0) in vec4 color; layout(location = 0) out vec4 pixel; void main() { pixel = color; }`
)

var (
	red, green = color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}
	letters    = map[color.NRGBA]string{{}: ".", red: "R", green: "G"}
)

func target(t *testing.T, d *gpu.Device, format gpu.Format, samples int) gpu.Image {
	return Must(gpu.NewImage(d, gpu.ImageConfig{Width: 4, Height: 4, Format: format, Samples: samples}))(t)
}

// quad covers columns x0 to x1 of a 4x4 target, counter-clockwise.
func quad(x0, x1, depth float32, tint color.NRGBA) (vertices []vertex) {
	for _, corner := range [][2]float32{{x0, -1}, {x1, -1}, {x1, 1}, {x0, -1}, {x1, 1}, {x0, 1}} {
		vertices = append(vertices, vertex{mgl32.Vec3{corner[0]/2 - 1, corner[1], depth}, tint})
	}
	return vertices
}

// wantPicture submits the list and compares the target with rows of letters. One row stands for four.
func wantPicture(t *testing.T, d *gpu.Device, c *gpu.Commands, m gpu.Image, rows ...string) {
	t.Helper()
	Check(t, c.Submit())
	var got strings.Builder
	for _, p := range Must(gpu.ReadPixels[color.NRGBA](d, m))(t) {
		if letters[p] == "" {
			t.Fatalf("unexpected colour %v", p)
		}
		got.WriteString(letters[p])
	}
	if want := strings.Repeat(strings.Join(rows, ""), 4/len(rows)); got.String() != want {
		t.Errorf("got %s, want %s", &got, want)
	}
}

// meshFiles has the SPIR-V of meshVertex and plainFragment, since running the GLSL compiler takes longer than most tests.
var meshFiles fs.FS

func meshProgram(t *testing.T) shaders.Program[mesh] {
	if meshFiles == nil {
		dir := t.TempDir()
		Check(t, os.CopyFS(dir, Files("mesh.vert", meshVertex, "mesh.frag", plainFragment)))
		Check(t, shaders.Generate("", dir))
		spirv := func(name string) string { return string(Must(os.ReadFile(filepath.Join(dir, name)))(t)) }
		meshFiles = Files("mesh.vert.spv", spirv("mesh.vert.spv"), "mesh.frag.spv", spirv("mesh.frag.spv"))
	}
	return shaders.GLSL[mesh](meshFiles, "mesh.vert", "mesh.frag")
}

func drawMesh(t *testing.T, d *gpu.Device, c *gpu.Commands, m gpu.Image, pass render.PassConfig, config render.PipelineConfig, vertices ...vertex) {
	p := render.Begin(c, m, pass)
	Must(render.NewPipeline(d, meshProgram(t), config))(t).Draw(p, len(vertices), mesh{Vertices: BufferOf(t, d, vertices...)})
	p.End()
}

func TestTriangleAgainstBarycentrics(t *testing.T) {
	d, size := Open(t), 64
	corners := []vertex{{mgl32.Vec3{-0.9, -0.7}, red}, {mgl32.Vec3{0.8, -0.4}, green}, {mgl32.Vec3{0.1, 0.9}, color.NRGBA{B: 255, A: 255}}}
	m, c := Must(gpu.NewImage(d, gpu.ImageConfig{Width: size, Height: size}))(t), Commands(d)
	drawMesh(t, d, c, m, render.PassConfig{}, render.PipelineConfig{Cull: render.CullBack}, corners...)
	Check(t, c.Submit())
	area := func(a, b, c mgl32.Vec3) float64 { return float64(b.Sub(a).Cross(c.Sub(a))[2]) }
	for i, got := range Must(gpu.ReadPixels[[4]uint8](d, m))(t) {
		p := mgl32.Vec3{(float32(i%size)+0.5)/32 - 1, 1 - (float32(i/size)+0.5)/32} // +Y is up
		var weights [3]float64
		for k := range weights {
			weights[k] = area(p, corners[(k+1)%3].Position, corners[(k+2)%3].Position) / area(corners[0].Position, corners[1].Position, corners[2].Position)
		}
		nearest := slices.Min(weights[:])
		for k, w := range weights {
			if nearest > 0.002 && math.Abs(float64(got[k])-255*Encode(w)) > 1.5 || nearest < -0.002 && got[3] != 0 {
				t.Fatalf("pixel %d,%d is %v, with weights %.3f", i%size, i/size, got, weights)
			}
		}
	}
}

func TestCullingAndPrimitives(t *testing.T) {
	d := Open(t)
	m, c, back := target(t, d, gpu.RGBA8, 1), Commands(d), quad(2, 4, 0, green)
	slices.Reverse(back)
	for cull, want := range map[render.Cull]string{render.CullNone: "RRGG", render.CullBack: "RR..", render.CullFront: "..GG"} {
		drawMesh(t, d, c, m, render.PassConfig{}, render.PipelineConfig{Cull: cull}, append(quad(0, 2, 0, red), back...)...)
		wantPicture(t, d, c, m, want)
	}
	at := func(x, y float32) vertex { return vertex{mgl32.Vec3{x/2 - 1, 1 - y/2}, red} }
	for primitive, test := range map[render.Primitive]struct {
		vertices []vertex
		want     []string
	}{
		render.Points:        {[]vertex{at(0.5, 0.5), at(2.5, 3.5)}, []string{"R...", "....", "....", "..R."}},
		render.Lines:         {[]vertex{at(-1, 0.5), at(5, 0.5), at(1.5, 5), at(1.5, -1)}, []string{"RRRR", ".R..", ".R..", ".R.."}},
		render.LineStrip:     {[]vertex{at(-1, 0.5), at(5, 0.5), at(5, 2.5), at(-1, 2.5)}, []string{"RRRR", "....", "RRRR", "...."}},
		render.TriangleStrip: {[]vertex{at(1, 0), at(1, 4), at(3, 0), at(3, 4)}, []string{".RR."}},
	} {
		drawMesh(t, d, c, m, render.PassConfig{}, render.PipelineConfig{Primitive: primitive}, test.vertices...)
		wantPicture(t, d, c, m, test.want...)
	}
}

func TestDepth(t *testing.T) {
	d := Open(t)
	m, depth, c := target(t, d, gpu.RGBA8, 1), target(t, d, gpu.Depth32F, 1), Commands(d)
	depthOnly := Must(render.NewPipeline(d, shaders.GLSL[mesh](Files("a.vert", `layout(location = 0) in vec3 position; void main() { gl_Position = vec4(position, 1); }`), "a.vert"), render.PipelineConfig{}))(t)
	for config, want := range map[render.PipelineConfig]struct {
		row   string
		depth [4]float32
	}{
		{}:                            {"..GG", [4]float32{0.75, 0.75, 0.25, 0.25}},
		{Depth: render.DepthReadOnly}: {"..GG", [4]float32{0.75, 0.75, 0, 0}},
		{Depth: render.DepthOff}:      {".GGG", [4]float32{0.75, 0.75, 0, 0}},
		{DepthCompare: gpu.Less}:      {".G..", [4]float32{0.75, 0.25, 0, 0}},
	} {
		pass := render.Begin(c, gpu.Image{}, render.PassConfig{Depth: depth})
		depthOnly.Draw(pass, 6, mesh{Vertices: BufferOf(t, d, quad(0, 2, 0.75, red)...)})
		pass.End()
		drawMesh(t, d, c, m, render.PassConfig{Depth: depth, KeepDepth: true}, config, quad(1, 4, 0.25, green)...)
		wantPicture(t, d, c, m, want.row)
		WantEqual(t, Must(gpu.ReadPixels[float32](d, depth))(t)[:4], want.depth[:])
	}
}

func TestBlending(t *testing.T) {
	d := Open(t)
	m, c := target(t, d, gpu.RGBA8, 1), Commands(d)
	const source, alpha, under, underAlpha = 0.2, 0.4, 0.6, 0.5
	for blend, want := range map[render.Blend][2]float64{
		render.Opaque:        {source, alpha},
		render.Alpha:         {source*alpha + under*(1-alpha), alpha + underAlpha*(1-alpha)},
		render.Premultiplied: {source + under*(1-alpha), alpha + underAlpha*(1-alpha)},
		render.Additive:      {source + under, alpha + underAlpha},
		render.Multiply:      {source * under, alpha * underAlpha},
	} {
		gpu.ClearImage(c, m, mgl32.Vec4{under, 0, 0, underAlpha})
		drawMesh(t, d, c, m, render.PassConfig{Keep: true}, render.PipelineConfig{Blend: blend}, quad(0, 4, 0, color.NRGBA{R: 255 * source, A: 255 * alpha})...)
		Check(t, c.Submit())
		if got := Must(gpu.ReadPixels[uint8](d, m))(t); math.Abs(float64(got[0])-255*want[0]) > 1.5 || math.Abs(float64(got[3])-255*want[1]) > 1.5 {
			t.Errorf("blend %d: got %v, want %.3f of 255", blend, got[:4], want)
		}
	}
}

func TestMultisampling(t *testing.T) {
	d := Open(t)
	resolved, depth, c := target(t, d, gpu.SRGB8, 1), target(t, d, gpu.Depth32F, 1), Commands(d)
	pass := render.PassConfig{Resolve: resolved, Depth: target(t, d, gpu.Depth32F, 4), ResolveDepth: depth}
	drawMesh(t, d, c, target(t, d, gpu.SRGB8, 4), pass, render.PipelineConfig{}, quad(0, 1.5, 0.5, red)...)
	Check(t, c.Submit())
	// Half of the second column's samples are covered, and they are averaged in linear light.
	if row := Must(gpu.ReadPixels[color.NRGBA](d, resolved))(t)[:3]; row[0] != red || row[1].R < 187 || row[1].R > 188 || row[2].A != 0 {
		t.Errorf("got %v", row)
	}
	WantEqual(t, Must(gpu.ReadPixels[float32](d, depth))(t)[:3], []float32{0.5, 0.5, 0})
}

func TestSeveralTargets(t *testing.T) {
	d := Open(t)
	type inputs struct {
		Scale float32
		ID    uint32
	}
	// The two stages push different blocks.
	p := Pipeline[inputs](t, d, `layout(push_constant) uniform P { float scale; }; layout(location = 0) out float v;
		void main() { v = scale; gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1); }`,
		`layout(push_constant) uniform P { uint id; }; layout(location = 0) in float v;
		layout(location = 0) out float light; layout(location = 1) out uint object; void main() { light = v; object = id; }`, render.PipelineConfig{})
	cube := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 8, Height: 8, Cube: true, Mips: 2, Format: gpu.R32F}))(t)
	ids, untouched, c := target(t, d, gpu.R32U, 1), target(t, d, gpu.RGBA8, 1), Commands(d)
	config := render.PassConfig{More: []render.Target{{Image: ids}, {Image: untouched, Clear: mgl32.Vec4{0, 1, 0, 1}}}}
	Check(t, p.Prepare(cube.Mip(1).Layer(4), config))
	pass := render.Begin(c, cube.Mip(1).Layer(4), config)
	p.Draw(pass, 3, inputs{16, 77})
	pass.End()
	wantPicture(t, d, c, untouched, "GGGG")
	WantEqual(t, Must(gpu.ReadPixels[uint32](d, ids))(t), slices.Repeat([]uint32{77}, 16))
	WantEqual(t, Must(gpu.ReadPixels[float32](d, cube.Mip(1)))(t), slices.Concat(make([]float32, 64), slices.Repeat([]float32{16}, 16), make([]float32, 16)))
}

func TestIndicesInstancesAndIndirectDraws(t *testing.T) {
	type instance struct{ Place mgl32.Mat4 }
	type inputs struct {
		mesh
		Instances gpu.Buffer[instance] `gpu:"instance"`
	}
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		p := Pipeline[inputs](t, d, `layout(location = 0) in vec3 position; layout(location = 1) in vec4 tint; layout(location = 2) in mat4 place;
			layout(location = 0) out vec4 color; void main() { gl_Position = place * vec4(position, 1); color = tint; }`, plainFragment, render.PipelineConfig{})
		plain := inputs{
			mesh{Vertices: BufferOf(t, d, append(quad(0, 1, 0, red), quad(1, 2, 0, green)...)...)},
			BufferOf(t, d, instance{mgl32.Ident4()}, instance{mgl32.Translate3D(1, 0, 0)}),
		}
		indexed := plain
		indexed.Indices = BufferOf[uint16](t, d, 6, 7, 8, 6, 8, 11, 0, 1, 2, 0, 2, 5)
		m, c := target(t, d, gpu.RGBA8, 1), Commands(d)
		for want, draw := range map[string]func(render.Pass){
			"R.R.": func(pass render.Pass) { p.DrawInstanced(pass, 6, 2, plain) },
			".G..": func(pass render.Pass) { p.Draw(pass, 6, indexed) },
			"R...": func(pass render.Pass) {
				p.Draw(pass, 6, inputs{mesh{plain.Vertices, indexed.Indices.Slice(6, 12)}, plain.Instances})
			},
			"RG.G": func(pass render.Pass) {
				p.DrawIndirect(pass, BufferOf(t, d, render.DrawArgs{Vertices: 6, Instances: 1}, render.DrawArgs{Vertices: 6, Instances: 2, FirstVertex: 6}), plain)
			},
			".G.G": func(pass render.Pass) {
				p.DrawIndexedIndirect(pass, BufferOf(t, d, render.IndexedDrawArgs{Indices: 6, Instances: 2, FirstIndex: 6, BaseVertex: 6}), indexed)
			},
		} {
			pass := render.Begin(c, m, render.PassConfig{})
			draw(pass)
			pass.End()
			wantPicture(t, d, c, m, want)
		}
	})
}

func TestAKernelFeedsADrawInOneSubmission(t *testing.T) {
	d := Open(t)
	type inputs struct {
		Spots gpu.Buffer[mgl32.Vec2]
		Args  gpu.Buffer[render.DrawArgs]
		Row   float32
	}
	const spots = "buffer Spots { vec2 spots[]; };\n"
	place := Kernel[inputs](t, d, spots+`layout(local_size_x = 4) in; buffer Args { uint vertices, instances, firstVertex, firstInstance; };
		uniform P { float row; }; void main() { instances = 1; spots[atomicAdd(vertices, 1)] = vec2(gl_GlobalInvocationID.x, row); }`)
	pull := Pipeline[inputs](t, d, spots+`layout(location = 0) out vec4 color;
		void main() { gl_Position = vec4(((spots[gl_VertexIndex] + 0.5) / 2 - 1) * vec2(1, -1), 0, 1); gl_PointSize = 1; color = vec4(1, 0, 0, 1); }`,
		plainFragment, render.PipelineConfig{Primitive: render.Points})
	in, m, c := inputs{Spots: Zeros[mgl32.Vec2](t, d, 4), Args: Zeros[render.DrawArgs](t, d, 1)}, target(t, d, gpu.RGBA8, 1), Commands(d)
	before := d.Stats().Submits
	for frame := range 4 {
		in.Row = float32(frame)
		gpu.Clear(c, in.Args)
		place.Dispatch(c, frame+1, in)
		pass := render.Begin(c, m, render.PassConfig{Keep: true})
		pull.DrawIndirect(pass, in.Args, in)
		pass.End()
		Check(t, c.Submit())
	}
	if submits := d.Stats().Submits - before; submits != 4 {
		t.Errorf("%d submissions for 4 frames", submits)
	}
	wantPicture(t, d, c, m, "R...", "RR..", "RRR.", "RRRR")
}

func TestViewportAndClip(t *testing.T) {
	d := Open(t)
	p, m, c := Must(render.NewPipeline(d, meshProgram(t), render.PipelineConfig{}))(t), target(t, d, gpu.RGBA8, 1), Commands(d)
	pass := render.Begin(c, m, render.PassConfig{})
	pass.SetViewport(image.Rect(2, 0, 4, 3))
	p.Draw(pass, 6, mesh{Vertices: BufferOf(t, d, quad(0, 2, 0, red)...)})
	pass.SetViewport(image.Rect(0, 0, 4, 4))
	pass.SetClip(image.Rect(-5, 3, 2, 9))
	p.Draw(pass, 6, mesh{Vertices: BufferOf(t, d, quad(0, 4, 0, green)...)})
	pass.End()
	wantPicture(t, d, c, m, "..R.", "..R.", "..R.", "GG..")
}

func TestProjections(t *testing.T) {
	perspective, orthographic := render.Perspective(math.Pi/2, 2, 0.5), render.Orthographic(1, 5, -1, 1, 2, 10)
	for _, test := range []struct {
		projection  mgl32.Mat4
		point, want mgl32.Vec3
	}{
		{perspective, mgl32.Vec3{1, 0.5, -0.5}, mgl32.Vec3{1, 1, 1}},
		{perspective, mgl32.Vec3{-100, 0, -100}, mgl32.Vec3{-0.5, 0, 0.005}},
		{orthographic, mgl32.Vec3{1, 1, -2}, mgl32.Vec3{-1, 1, 1}},
		{orthographic, mgl32.Vec3{5, -1, -10}, mgl32.Vec3{1, -1, 0}},
	} {
		if got := mgl32.TransformCoordinate(test.point, test.projection); got.Sub(test.want).Len() > 1e-6 {
			t.Errorf("%v goes to %v, want %v", test.point, got, test.want)
		}
	}
}

func TestStagesNeedNotMatchToTheLetter(t *testing.T) {
	d := Open(t)
	p := Pipeline[mesh](t, d, `layout(location = 0) in vec4 position; layout(location = 1) in vec4 tint; layout(location = 2) in vec3 neverRead;
		layout(location = 0) out vec4 color; layout(location = 1) out Block { float gain; }; layout(location = 5) out vec2 neverPassedOn;
		void main() { gl_Position = position; color = tint; gain = 1; neverPassedOn.x = 1; }`,
		`layout(location = 0) in vec3 color; layout(location = 1) in Block { float gain; }; layout(location = 7) in vec2 neverMade;
		layout(location = 0) out vec3 pixel; layout(location = 1) out vec4 neverWritten;
		void main() { if (gl_FragCoord.x < 1) discard; pixel = gain * color; }`, render.PipelineConfig{})
	m, second, depth, c := target(t, d, gpu.RGBA8, 1), target(t, d, gpu.RGBA8, 1), target(t, d, gpu.Depth32F, 1), Commands(d)
	for target, config := range map[gpu.Image]render.PassConfig{
		m:  {Clear: mgl32.Vec4{0, 1, 0, 1}, More: []render.Target{{Image: second, Clear: mgl32.Vec4{0, 1, 0, 1}}}},
		{}: {Depth: depth},
	} {
		pass := render.Begin(c, target, config)
		p.Draw(pass, 6, mesh{Vertices: BufferOf(t, d, quad(0, 3, 0.5, red)...)})
		pass.End()
	}
	wantPicture(t, d, c, m, "GRRG")
	wantPicture(t, d, c, second, "GGGG")
	WantEqual(t, Must(gpu.ReadPixels[float32](d, depth))(t)[:4], []float32{0, 0.5, 0.5, 0})
}

package intrinsic_test

import (
	"embed"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed intrinsic_test.go
var source embed.FS

func init() { shaders.Register(source) }

type varyings struct {
	weighted mgl32.Vec2
	held     mgl32.Vec2 `gpu:"flat"`
	id       int64
	_        int32
	inner    [2]struct {
		on     bool
		weight float32
	}
	double float64
	phase  complex64
}

type triangle struct{ Corners []varyings }

//scoria:float64
func blend(_ sl.Thread, in triangle) {
	in.Corners[3] = intrinsic.Interpolate(in.Corners[0], in.Corners[1], in.Corners[2], mgl32.Vec3{0.5, 0.375, 0.125})
}

func TestInterpolate(t *testing.T) {
	corner := func(x float32, id int64) varyings {
		v := varyings{weighted: mgl32.Vec2{x, 0.1}, held: mgl32.Vec2{float32(id)}, id: id, double: float64(x), phase: complex(1, x)}
		v.inner[1].on = id == 1
		v.inner[1].weight = -x
		return v
	}
	newTriangle := func() triangle { return triangle{Corners: []varyings{corner(2, 1), corner(8, 2), corner(16, 3), {}}} }
	onHost, onDevice := newTriangle(), newTriangle()
	blend(sl.Thread{}, onHost)
	Check(t, compute.Run(Open(t), shaders.Compute(blend), onDevice, 1))
	want := corner(6, 1)
	WantEqual(t, []varyings{onHost.Corners[3], onDevice.Corners[3]}, []varyings{want, want})
}

type (
	numbers struct{ In, Out []int32 }
	total   int32
)

// accumulate is long and takes plain data, so it becomes a function of its own.
func accumulate(x int32) {
	sum := intrinsic.Private[total]()
	for i := int32(0); i < x; i++ {
		*sum += total(i)
		*intrinsic.Private[int32]() += 1000
	}
}

func usePrivate(t sl.Thread, in numbers) {
	accumulate(int32(t.X))
	accumulate(2)
	in.Out[t.X] = int32(*intrinsic.Private[total]()) + *intrinsic.Private[int32]()
}

func neverRead(t sl.Thread, in numbers) {
	*intrinsic.Private[int]() = len(in.In)
	in.Out[t.X] = 1
}

func TestPrivate(t *testing.T) {
	in := numbers{Out: make([]int32, 4)}
	Check(t, compute.Run(Open(t), shaders.Compute(usePrivate), in, 4))
	WantEqual(t, in.Out, []int32{2001, 3001, 4002, 5004})

	kernel := Must(spirv.SourceOf(shaders.Compute(neverRead)).Load(spirv.Target{}))(t)[0]
	if slices.ContainsFunc(kernel.Resources, func(r spirv.Resource) bool { return r.Name == "In" }) {
		t.Error("a store that nothing reads keeps its operand alive")
	}
}

//scoria:group 4
func reverse(t sl.Thread, in numbers) {
	passed := intrinsic.UninitializedShared[[4]int32](t)
	passed[3-t.Index] = in.In[t.X]
	t.Barrier()
	in.Out[t.X] = passed[t.Index] + 100*sl.Shared[[4]int32](t)[t.Index]
}

func TestUninitializedSharedIsAVariableOfItsOwn(t *testing.T) {
	onHost := numbers{In: []int32{1, 2, 3, 4}, Out: make([]int32, 4)}
	onDevice := numbers{In: onHost.In, Out: make([]int32, 4)}
	Check(t, shaders.Compute(reverse).RunOnCPU(onHost, 4))
	Check(t, compute.Run(Open(t), shaders.Compute(reverse), onDevice, 4))
	WantEqual(t, slices.Concat(onHost.Out, onDevice.Out), []int32{4, 3, 2, 1, 4, 3, 2, 1})
}

// helpForAWhile indexes by In[0] before it is a helper, by In[1] while it is one, and by In[2] afterwards.
func helpForAWhile(_ sl.Thread, in numbers) {
	before := in.Out[in.In[0]]
	intrinsic.Helper(true)
	during := in.Out[in.In[1]]
	intrinsic.Helper(in.In[0] >= 0)
	intrinsic.Helper(false)
	in.Out[in.In[2]] = 1 + before + during
}

func helpAtBarriers(t sl.Thread, in numbers) {
	intrinsic.Helper(t.X > 0)
	for in.In[0] > 0 {
		t.Barrier()
	}
}

func TestOnlyAHelpersOwnPanicsAreForgotten(t *testing.T) {
	d := Open(t)
	out := make([]int32, 1)
	run := func(indices ...int32) error {
		return compute.Run(d, shaders.Compute(helpForAWhile), numbers{In: indices, Out: out}, 1)
	}
	Check(t, run(0, 6, 0))
	WantEqual(t, out, []int32{1})
	WantError(t, run(5, 6, 0), "index 5 is out of range")
	WantError(t, run(0, 6, 7), "index 7 is out of range")
	WantError(t, Err(compute.NewKernel(d, shaders.Compute(helpAtBarriers))), "can have barriers only in loops that count")
}

type multisampled struct {
	Image gpu.Image
	Out   gpu.Buffer[mgl32.Vec4]
}

type sampleTargets struct {
	Color mgl32.Vec4
	Depth float32 `gpu:"depth"`
}

func cover(v sl.Vertex, _ multisampled) (mgl32.Vec4, mgl32.Vec2) { return v.FullScreen() }

func markSamples(f sl.Fragment, _ mgl32.Vec2, _ multisampled) sampleTargets {
	shade := float32(1+intrinsic.SampleIndex()) / 5
	return sampleTargets{Color: mgl32.Vec4{shade, sl.Floor(f.Pixel[0]), sl.Floor(f.Pixel[1]), 1}, Depth: shade}
}

// readSamples reads the samples from -1 to 4 of pixel (1, 0), and then four places outside the image.
func readSamples(t sl.Thread, in multisampled) {
	places := [...][3]int{{1, 0, -1}, {1, 0, 0}, {1, 0, 1}, {1, 0, 2}, {1, 0, 3}, {1, 0, 4}, {-1, 0, 0}, {2, 0, 0}, {0, 2, 0}, {1 << 32, 0, 0}}
	at := places[t.X]
	*in.Out.At(t.X) = intrinsic.LoadSample(in.Image, at[0], at[1], at[2])
}

func showThirdSample(f sl.Fragment, _ mgl32.Vec2, in multisampled) mgl32.Vec4 {
	return intrinsic.LoadSample(in.Image, int(f.Pixel[0]), int(f.Pixel[1]), 2)
}

func readPixel(_ sl.Thread, in multisampled) { *in.Out.At(0) = in.Image.Load(0, 0) }

func newTarget(t *testing.T, d *gpu.Device, format gpu.Format, samples int) gpu.Image {
	return Must(gpu.NewImage(d, gpu.ImageConfig{Name: "target", Width: 2, Height: 2, Format: format, Samples: samples}))(t)
}

func draw(t *testing.T, d *gpu.Device, program shaders.Program[multisampled], color, depth gpu.Image, in multisampled) {
	p := Must(render.NewPipeline(d, program, render.PipelineConfig{}))(t)
	c := Commands(d)
	pass := render.Begin(c, color, render.PassConfig{Depth: depth})
	p.Draw(pass, 3, in)
	pass.End()
	Check(t, c.Run())
}

func wantColors(t *testing.T, got, want []mgl32.Vec4) {
	t.Helper()
	isNear := func(a, b mgl32.Vec4) bool { return a.Sub(b).Len() < 1e-3 }
	if !slices.EqualFunc(got, want, isNear) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func testSamples(t *testing.T, d *gpu.Device) {
	out := Zeros[mgl32.Vec4](t, d, 10)
	read := func(m gpu.Image) []mgl32.Vec4 {
		Check(t, compute.Run(d, shaders.Compute(readSamples), multisampled{Image: m, Out: out}, out.Len()))
		return Must(gpu.Read(d, out))(t)
	}
	for _, format := range []gpu.Format{gpu.RGBA8, gpu.RGBA16F} {
		color, depth := newTarget(t, d, format, 4), newTarget(t, d, gpu.Depth32F, 4)
		draw(t, d, shaders.Stages(cover, markSamples), color, depth, multisampled{})
		wantColors(t, read(color), []mgl32.Vec4{1: {0.2, 1, 0, 1}, {0.4, 1, 0, 1}, {0.6, 1, 0, 1}, {0.8, 1, 0, 1}, 9: {}})
		depths := read(depth)
		for i := range depths { // only the first channel of a depth is defined
			depths[i] = mgl32.Vec4{depths[i][0]}
		}
		wantColors(t, depths, []mgl32.Vec4{1: {0.2}, {0.4}, {0.6}, {0.8}, 9: {}})

		shown := newTarget(t, d, gpu.RGBA32F, 1)
		draw(t, d, shaders.Stages(cover, showThirdSample), shown, gpu.Image{}, multisampled{Image: color})
		wantColors(t, Must(gpu.ReadPixels[mgl32.Vec4](d, shown))(t), []mgl32.Vec4{{0.6, 0, 0, 1}, {0.6, 1, 0, 1}, {0.6, 0, 1, 1}, {0.6, 1, 1, 1}})
	}
}

func TestEachSampleIsShadedAndRead(t *testing.T) { testSamples(t, Open(t)) }

func TestSampleCountsMustMatch(t *testing.T) {
	d := Open(t)
	in := multisampled{Image: newTarget(t, d, gpu.RGBA8, 1), Out: Zeros[mgl32.Vec4](t, d, 1)}
	WantError(t, compute.Run(d, shaders.Compute(readSamples), in, 1), "Image", "target", "is not multisampled")
	in.Image = newTarget(t, d, gpu.RGBA8, 4)
	WantError(t, compute.Run(d, shaders.Compute(readPixel), in, 1), "Image", "target", "has 4 samples", "resolve it")
}

func TestLoadSampleOnTheCPU(t *testing.T) {
	white := mgl32.Vec4{1, 1, 1, 1}
	m := Must(sl.ImageOf([]mgl32.Vec4{white}, sl.RGBA32F, 1, 1))(t)
	got := []mgl32.Vec4{intrinsic.LoadSample(m, 0, 0, 0), intrinsic.LoadSample(m, 0, 0, 1), intrinsic.LoadSample(m, -1, 0, 0)}
	wantColors(t, got, []mgl32.Vec4{white, {}, {}})
}

func numberTriangles(sl.Fragment, mgl32.Vec2, multisampled) uint32 { return intrinsic.PrimitiveIndex() }

func TestMoltenVKHasSamplesButNoPrimitiveIndex(t *testing.T) {
	PretendMoltenVK(t)
	d := Open(t)
	store := (*device.Device)(d).Store()
	Check(t, store.CheckCapability(spirv.CapabilitySampleRateShading))
	Check(t, store.CheckCapability(spirv.CapabilityGroupNonUniformShuffle))
	WantError(t, store.CheckCapability(spirv.CapabilityGeometry), "gl_PrimitiveID")
	WantError(t, Err(render.NewPipeline(d, shaders.Stages(cover, numberTriangles), render.PipelineConfig{})), "gl_PrimitiveID")
	testSamples(t, d)
}

// coverFirstPixel is for a target of 2x2.
func coverFirstPixel(v sl.Vertex, _ multisampled) (mgl32.Vec4, struct{}) {
	return mgl32.Vec4{1.5*float32(v.Index&1) - 1, 1 - 1.5*float32(v.Index>>1), 0, 1}, struct{}{}
}

func showHelpers(sl.Fragment, struct{}, multisampled) mgl32.Vec4 {
	var isHelper float32
	if intrinsic.IsHelper() {
		isHelper = 1
	}
	return mgl32.Vec4{isHelper, sl.Abs(sl.Dx(isHelper)), sl.Abs(sl.Dy(isHelper)), 1}
}

func TestPixelsBesideATriangleAreHelpers(t *testing.T) {
	d := Open(t)
	shown := newTarget(t, d, gpu.RGBA32F, 1)
	draw(t, d, shaders.Stages(coverFirstPixel, showHelpers), shown, gpu.Image{}, multisampled{})
	wantColors(t, Must(gpu.ReadPixels[mgl32.Vec4](d, shown))(t)[:1], []mgl32.Vec4{{0, 1, 1, 1}})
}

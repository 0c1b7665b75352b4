package wrapping_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/test/wrapping/testdata/waves"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

func TestKernelsShadeAsTheHardwareDoes(t *testing.T) {
	const (
		exact = 1e-4
		// The hardware may take one derivative for a whole quad, and approximate its level of detail. A level is 1/8.
		sameSlope = 0.02
		sameLevel = 0.03
	)
	d := Open(t)
	in := newInputs(t, d)
	for _, test := range []struct {
		name       string
		fragment   func(sl.Fragment, varyings, inputs) mgl32.Vec4
		visibility spirv.Wrapper
		tolerance  float32
	}{
		{name: "interpolation", fragment: interpolated, visibility: opaque, tolerance: exact},
		{name: "flat varyings", fragment: flat, visibility: opaque},
		{name: "derivatives", fragment: derivatives, visibility: opaque, tolerance: sameSlope},
		{name: "mipmaps", fragment: mipmapped, visibility: opaque, tolerance: sameLevel},
		{name: "cubes and volumes", fragment: cubeAndVolume, visibility: opaque, tolerance: sameLevel},
		{name: "a dependent read", fragment: dependentRead, visibility: opaque, tolerance: sameLevel},
		{name: "derivatives in loops", fragment: derivativeInLoop, visibility: opaque, tolerance: sameLevel},
		{name: "discarding", fragment: stripes, visibility: cutout, tolerance: sameSlope},
	} {
		t.Run(test.name, func(t *testing.T) {
			program := shaders.Stages(place, test.fragment)
			want := rasterize[mgl32.Vec4](t, d, program, gpu.RGBA32F, in)
			wantSamePicture(t, Must(shadeByKernel(t, d, program, test.visibility, in))(t), want, test.tolerance)
		})
	}
}

func wantSamePicture(t *testing.T, got, want []mgl32.Vec4, tolerance float32) {
	t.Helper()
	if want[middle] == (mgl32.Vec4{}) {
		t.Fatal("the hardware drew nothing")
	}
	var worst float32
	for i := range want {
		for _, difference := range sl.Abs(got[i].Sub(want[i])) {
			if !(difference <= tolerance) { // which a NaN fails too
				t.Fatalf("pixel (%d, %d) is %v, and the hardware's %v", i%size, i/size, got[i], want[i])
			}
			worst = max(worst, difference)
		}
	}
	t.Logf("the greatest difference is %.5f", worst)
}

// Lavapipe's rasteriser is no reference for this, since it rounds a constant varying differently from pixel to pixel.
func TestConstantsHaveNoSlope(t *testing.T) {
	d := Open(t)
	got := Must(shadeByKernel(t, d, shaders.Stages(place, constantSlope), opaque, newInputs(t, d)))(t)
	if got[middle][3] != 1 {
		t.Fatal("nothing was shaded")
	}
	for i, color := range got {
		if color.Vec2() != (mgl32.Vec2{}) {
			t.Fatalf("pixel %d has slopes of %v", i, color.Vec2())
		}
	}
}

func TestLanesOfAQuadCanSampleDifferentImages(t *testing.T) {
	d := Open(t)
	got := Must(shadeByKernel(t, d, shaders.Stages(place, chosenImage), opaque, newInputs(t, d)))(t)
	left, right := got[middle], got[middle+1]
	// About 7 texels to a pixel is nearly the third level.
	if left[2] != 0 || right[2] != 0.125 || sl.Abs(left[1]-0.36) > 0.05 || sl.Abs(right[1]-0.36) > 0.05 {
		t.Errorf("two neighbours are %v and %v", left, right)
	}
}

func TestPanicsOfHelpersAreNotReported(t *testing.T) {
	d := Open(t)
	in := newInputs(t, d)
	program := shaders.Stages(place, helpersPanic)
	got := Must(shadeByKernel(t, d, program, opaque, in))(t)
	if !slices.ContainsFunc(got, func(color mgl32.Vec4) bool { return color[2] > 0 }) {
		t.Fatal("no pixel has a neighbour that panicked")
	}
	want := rasterize[mgl32.Vec4](t, d, program, gpu.RGBA32F, in)
	for i := range want { // that channel is a step, whose coarse and fine derivatives differ
		want[i][2] = got[i][2]
	}
	wantSamePicture(t, got, want, 0.02)
}

func TestAPanicOfARealPixelIsReportedAndSparesItsQuad(t *testing.T) {
	d := Open(t)
	got, err := shadeByKernel(t, d, shaders.Stages(place, onePixelPanics), opaque, newInputs(t, d))
	WantError(t, err, "place+onePixelPanics: gpu_materials_test.go:", "panic: this pixel")
	if got[middle] != (mgl32.Vec4{}) {
		t.Errorf("the pixel that panicked is %v", got[middle])
	}
	if neighbor, further := got[middle+1], got[middle+2]; neighbor[3] != 1 || sl.Abs(neighbor[0]-further[0]) > 0.02 {
		t.Errorf("its neighbour is %v, and the next pixel %v", neighbor, further)
	}
}

func TestHelpersDoNotPrint(t *testing.T) {
	d := Open(t)
	file := Must(os.Create(filepath.Join(t.TempDir(), "out")))(t)
	defer file.Close()
	Replace(t, &os.Stderr, file)
	got := Must(shadeByKernel(t, d, shaders.Stages(place, printing), opaque, newInputs(t, d)))(t)
	covered := len(slices.DeleteFunc(got, func(color mgl32.Vec4) bool { return color[3] == 0 }))
	if lines := strings.Count(string(Must(os.ReadFile(file.Name()))(t)), "pixel\n"); lines != covered || covered == 0 {
		t.Errorf("%d pixels printed %d lines", covered, lines)
	}
}

func TestAVertexFunctionSamplesTheFirstLevelInAnyStage(t *testing.T) {
	d := Open(t)
	in := newInputs(t, d)
	program := shaders.Vertex(displace)
	var want []mgl32.Vec4
	for _, v := range corners {
		want = append(want, v.Position.Add(mgl32.Vec4{2: 0.125}))
	}
	Check(t, compute.Run(d, spirv.Wrap(program, measure), in, len(corners)))
	WantEqual(t, Must(gpu.Read(d, in.Colors))(t)[:len(corners)], want)

	inFragment := spirv.Wrapper{Package: rendererPath, Vertex: "visibilityVertex", Fragment: "repeatVertex"}
	if got := rasterize[mgl32.Vec4](t, d, spirv.Wrap(program, inFragment), gpu.RGBA32F, in)[middle]; got != want[0] {
		t.Errorf("in a fragment shader the first vertex is at %v, want %v", got, want[0])
	}
}

func TestStagesInTwoPackagesKeepTheirConstants(t *testing.T) {
	d := Open(t)
	program := shaders.Stages(waves.Vertex(), withGain)
	in := waves.Inputs{Inputs: newScene(t, d)}
	in.Quads = visibleQuads(t, d, spirv.Wrap(program, opaque), in)
	for want, wrapped := range map[mgl32.Vec4]shaders.Program[waves.Inputs]{
		{1, 1}: spirv.Wrap(program, shadeQuads),
		{2, 2}: spirv.Wrap(program.With(shaders.Const("gain", 2)), shadeQuads),
		{3, 3}: spirv.Wrap(program, shadeQuads).With(shaders.Const("gain", 3)),
	} {
		kernel := Must(compute.NewKernel(d, wrapped))(t)
		if got := Must(shade(t, d, kernel, in.Inputs, in))(t)[middle]; got != want {
			t.Errorf("the gains are %v, want %v", got, want)
		}
	}
}

func TestWrappersTakeOnlyWhatTheyUse(t *testing.T) {
	program := shaders.Stages(place, mipmapped)
	stages := Must(spirv.SourceOf(spirv.Wrap(program, opaque)).Load(spirv.Target{}))(t)
	if stages[0].File != "place" {
		t.Errorf("the vertex shader is called %s", stages[0].File)
	}
	// The pipeline hides the outputs that the fragment shader does not read.
	if fragment := stages[1]; len(fragment.Inputs) != 1 || fragment.Inputs[0].Name != "slot" || len(fragment.Resources) > 0 {
		t.Errorf("the fragment shader takes %v and %v", fragment.Inputs, fragment.Resources)
	}
	kernel := Must(spirv.SourceOf(spirv.Wrap(program, shadeQuads)).Load(spirv.Target{}))(t)[0]
	if kernel.GroupSize != [3]int{64, 1, 1} {
		t.Errorf("the workgroup is %v", kernel.GroupSize)
	}
	for _, r := range kernel.Resources {
		if r.Name == "Unset" || r.Name == "Cube" {
			t.Errorf("the kernel takes %s", r.Name)
		}
	}
}

func TestWhatCannotBeWrapped(t *testing.T) {
	fits := shaders.Stages(place, flat)
	fragmentFirst := spirv.Wrapper{Package: rendererPath, Kernel: "fragmentFirst"}
	for _, test := range []struct {
		program shaders.Program[inputs]
		wrapper spirv.Wrapper
		want    []string
	}{
		{program: shaders.Stages(place, queriesLevel), wrapper: shadeQuads, want: []string{"gpu_materials_test.go:", "this needs the rasteriser"}},
		{program: shaders.Stages(place, usesSubgroup), wrapper: shadeQuads, want: []string{"only a func(sl.Thread, In) can do this"}},
		{program: shaders.Stages(slopedVertex, derivativeInLoop), wrapper: fragmentFirst, want: []string{"only a func(sl.Fragment"}},
		{program: shaders.Stages(ownAttributes, flat), wrapper: measure, want: []string{"ownAttributes does not fit measure", "renderer.Attributes"}},
		{program: shaders.Vertex(place), wrapper: shadeQuads, want: []string{"shadeQuads needs a func(sl.Fragment"}},
		{program: fits, wrapper: spirv.Wrapper{Package: rendererPath, Kernel: "missing"}, want: []string{"has no function missing"}},
		{program: fits, wrapper: spirv.Wrapper{Package: rendererPath, Vertex: "measure"}, want: []string{"measure must be a func(sl.Vertex"}},
		{program: fits, wrapper: spirv.Wrapper{Package: rendererPath}, want: []string{"must name a kernel"}},
		{program: fits, wrapper: spirv.Wrapper{Package: "example.com/none", Kernel: "k"}, want: []string{"has not registered"}},
		{program: spirv.Wrap(fits, opaque), wrapper: shadeQuads, want: []string{"is wrapped already"}},
		{program: shaders.GLSL[inputs](Files("a.vert", ""), "a.vert"), wrapper: measure, want: []string{"a.vert cannot be wrapped"}},
		{wrapper: measure, want: []string{spirv.ErrNoFiles.Error()}},
	} {
		WantError(t, Err(spirv.SourceOf(spirv.Wrap(test.program, test.wrapper)).Load(spirv.Target{})), test.want...)
	}
}

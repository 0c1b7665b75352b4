package wrapping_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/atomicfile"
	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/test/wrapping/testdata/renderer"
	"github.com/scoria/scoria/shaders"
)

const editedFile = "gpu_edited_test.go"

// An editor shades with a wrapped material from a folder that a test edits.
type editor struct {
	*testing.T
	dir    string
	log    *Log
	device *gpu.Device
	kernel *compute.Kernel[renderer.Inputs]
	in     renderer.Inputs
}

// startEditor takes edits that are on disk from the start.
func startEditor(t *testing.T, oldAndNew ...string) *editor {
	e := &editor{T: t, dir: t.TempDir(), log: CaptureLog(t), device: Open(t)}
	Check(t, os.CopyFS(e.dir, source))
	e.edit(oldAndNew...)
	t.Setenv("SCORIA_SOURCE", e.dir)
	program := shaders.Stages(still, paint)
	e.in = newScene(t, e.device)
	e.in.Quads = visibleQuads(t, e.device, spirv.Wrap(program, opaque), e.in)
	e.kernel = Must(compute.NewKernel(e.device, spirv.Wrap(program, shadeQuads)))(t)
	e.wantRed(0.75)
	return e
}

// edit saves the original with some texts replaced.
func (e *editor) edit(oldAndNew ...string) {
	text := strings.NewReplacer(oldAndNew...).Replace(string(Must(source.ReadFile(editedFile))(e)))
	Check(e, atomicfile.Write(filepath.Join(e.dir, editedFile), []byte(text)))
}

func (e *editor) wantRed(want float32) {
	e.Helper()
	if got := Must(shade(e.T, e.device, e.kernel, e.in, e.in))(e)[middle][0]; got != want {
		e.Fatalf("the red is %v, want %v", got, want)
	}
}

func TestWrappedMaterialsReload(t *testing.T) {
	e := startEditor(t)
	e.edit("0.25", "0.5")
	e.log.Await(t, "reloaded still, paint")
	e.wantRed(1)
	for _, broken := range []struct{ old, new, want string }{
		{old: "0.25", new: "missing", want: "gpu_edited_test.go:18:15: undefined: missing"},
		{old: "func paint", new: "func renamed", want: "has no function paint"},
		{old: "_ renderer.Inputs)", new: "_ renderer.Inputs, _ int)", want: "gpu_edited_test.go:16:6: paint must be a func(sl.Fragment"},
		{old: "uv mgl32.Vec2,", new: "uv unknown,", want: "undefined: unknown"},
		{old: "uv mgl32.Vec2,", new: "uv mgl32.Vec3,", want: "paint does not fit shadeQuads"},
	} {
		e.edit(broken.old, broken.new)
		e.log.Await(t, broken.want)
		e.wantRed(1)
	}
	e.edit("0.25", "0.625")
	e.log.Await(t, "reloaded still, paint")
	e.wantRed(0.625)
}

func TestAnEndlessLoopInAWrappedMaterialIsCutOff(t *testing.T) {
	e := startEditor(t)
	t.Setenv("SCORIA_TURNS", "3000")
	e.edit("+= 0.25", "-= 0.25")
	e.log.Await(t, "reloaded still, paint")
	Must(shade(t, e.device, e.kernel, e.in, e.in))(t)
	e.log.Await(t, "gpu_edited_test.go:17: this loop seems endless")
	e.wantRed(0.75)
}

func TestAWrappedMaterialThatIsBrokenAtTheStartRunsAsItWasBuilt(t *testing.T) {
	e := startEditor(t, "0.25", "missing")
	e.log.Await(t, "still, paint runs as it was built")
	if traits := *watchTraits(t, e.device, shaders.Stages(still, paint)).Load(); !traits.Wrappable {
		t.Errorf("the traits are %+v", traits)
	}
}

func TestTraitsFollowSaves(t *testing.T) {
	e := startEditor(t)
	traits := watchTraits(t, e.device, shaders.Stages(still, paint))
	if allocations := testing.AllocsPerRun(10, func() { _ = *traits.Load() }); allocations > 0 {
		t.Errorf("reading the traits allocates %v times", allocations)
	}
	await := func(want spirv.Traits) {
		t.Helper()
		Eventually(t, "the traits to change", func() bool { return *traits.Load() == want })
	}
	await(spirv.Traits{Wrappable: true, PlainVertex: true})
	e.edit("return color", "f.Discard(); return color", "in, nil", "in, func(*mgl32.Vec4) {}")
	edited := spirv.Traits{Wrappable: true, Discards: true}
	await(edited)

	e.edit("0.25", "missing")
	Eventually(t, "the kernel's error", func() bool { return strings.Contains(e.log.String(), "undefined: missing") })
	if got := *traits.Load(); got != edited {
		t.Errorf("after a broken save the traits are %+v", got)
	}
	e.edit("return color", "println(); return color")
	await(spirv.Traits{PlainVertex: true})
	if n := strings.Count(e.log.String(), "undefined: missing"); n != 1 {
		t.Errorf("one kernel's error is logged %d times:\n%s", n, e.log)
	}
}

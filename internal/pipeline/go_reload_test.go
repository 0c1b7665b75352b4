package pipeline_test

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/pipeline/testdata/library"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed edited_test.go
var edited embed.FS

// libraryDir lasts as long as the process, as registering does.
var libraryDir string

func TestMain(m *testing.M) {
	var err error
	if libraryDir, err = os.MkdirTemp("", "scoria-library"); err == nil {
		defer os.RemoveAll(libraryDir)
		err = os.CopyFS(libraryDir, library.Source)
	}
	if err != nil {
		panic(err)
	}
	library.RegisterFolder(libraryDir)
	shaders.Register(edited)
	m.Run()
}

// A goEditor runs addUp from a folder that a test edits.
type goEditor struct {
	*testing.T
	dir, original string
	log           *Log
	device        *gpu.Device
	kernel        *compute.Kernel[totals]
}

// startGoEditor takes edits that are on disk from the start.
func startGoEditor(t *testing.T, oldAndNew ...string) *goEditor {
	d := &goEditor{T: t, dir: t.TempDir(), original: string(Must(edited.ReadFile("edited_test.go"))(t)), log: CaptureLog(t), device: Open(t)}
	d.edit(oldAndNew...)
	// This file is not embedded: it is the host's.
	save(t, filepath.Join(d.dir, "host.go"), "package pipeline_test\nfunc host() { _ = make([]running, totalCount) }\nfunc hostOnly() uint32 { return 1 }")
	t.Setenv("SCORIA_SOURCE", d.dir)
	d.kernel = Must(compute.NewKernel(d.device, shaders.Compute(addUp)))(t)
	Eventually(t, "watching to start", func() bool { return strings.Contains(d.log.String(), "reload when saved") })
	d.wantSum(1)
	return d
}

// edit saves the original with some texts replaced.
func (d *goEditor) edit(oldAndNew ...string) {
	save(d, filepath.Join(d.dir, "edited_test.go"), strings.NewReplacer(oldAndNew...).Replace(d.original))
}

func (d *goEditor) dispatch(threads int) []running {
	c, in := Commands(d.device), totals{Zeros[running](d, d.device, totalCount)}
	d.kernel.Dispatch(c, threads, in)
	return Result(d, d.device, c, in.All)
}

func (d *goEditor) wantSum(want uint32) {
	d.Helper()
	if got := d.dispatch(1)[0].Sum; got != want {
		d.Fatalf("the kernel adds %d, want %d", got, want)
	}
}

func (d *goEditor) wantReload(sum uint32) {
	d.Helper()
	d.log.Await(d, "reloaded addUp")
	d.wantSum(sum)
}

func TestGoShadersReload(t *testing.T) {
	d := startGoEditor(t)
	for n := range uint32(10) {
		d.edit("amount     = 1", fmt.Sprint("amount = ", n+2))
		d.wantReload(n + 2)
	}
	for _, broken := range [][3]string{
		{"Sum +=", "Sum += )", "edited_test.go:27:"},
		{"(amount)", "(uint32(len(make([]int, t.X))))", "edited_test.go:27:48: make needs a constant size"},
		{"(amount)", "(hostOnly())", "undefined: hostOnly (if it is in another file, embed that too)"},
		{"func addUp", "func renamed", "has no function addUp"},
		{"a totals) {\n\tfor i", "a totals, _ int) {\n\tfor i", "addUp must be a func(sl.Thread, In)"},
		{d.original, "", "expected 'package'"},
		{"(amount)", "(fromNewFile)", "undefined: fromNewFile"},
	} {
		d.edit(broken[0], broken[1])
		d.log.Await(t, broken[2])
		d.wantSum(11)
	}
	save(t, filepath.Join(d.dir, "new.go"), "\ufeffpackage pipeline_test\r\n\r\nconst fromNewFile = 20")
	d.wantReload(20)

	file, before := filepath.Join(libraryDir, "library.go"), string(Must(library.Source.ReadFile("library.go"))(t))
	defer save(t, file, before)
	save(t, file, strings.Replace(before, "x * 1", "x * 3", 1))
	d.wantReload(60)
	if strings.Contains(d.log.String(), "restart") {
		t.Errorf("nothing that the host uses has changed, but the log says: %s", d.log)
	}
}

func TestSourceThatIsDeletedIsReportedAndCanComeBack(t *testing.T) {
	d := startGoEditor(t)
	Check(t, os.Remove(filepath.Join(d.dir, "edited_test.go")))
	d.log.Await(t, "Go files are gone from")
	d.wantSum(1)
	d.edit("amount     = 1", "amount = 2")
	d.wantReload(2)
}

func TestEditingWhatTheHostSharesAsksForARestart(t *testing.T) {
	d := startGoEditor(t)
	d.edit("amount     = 1", "amount = 2")
	if Eventually(t, "a reload", func() bool { return strings.Contains(d.log.String(), "reloaded") }); strings.Contains(d.log.String(), "restart") {
		t.Errorf("the host does not use amount, but the log says: %s", d.log)
	}
	d.wantReload(2)
	d.edit("totalCount = 4", "totalCount = 3")
	d.log.Await(t, "edited_test.go:15: totalCount has changed, and host code uses it too; restart")
	d.wantReload(1)
	d.edit("Sum, Spare", "Spare, Sum")
	d.log.Await(t, "edited_test.go:18: running has changed, and host code uses it too; restart")
	d.log.Await(t, "is at offset 4 in Go, but at offset 0 in the shader")
	d.wantSum(1)
}

func TestAnInfiniteLoopIsCutOffAndReported(t *testing.T) {
	d := startGoEditor(t)
	for _, infinite := range []string{"i < totalCount; i += 0", "i < totalCount; i = (i + 1) % totalCount"} {
		d.edit("i < totalCount; i++", infinite)
		d.log.Await(t, "reloaded addUp")
		d.dispatch(1000)
		d.log.Await(t, "edited_test.go:23: this loop seems endless, and was cut off")
		d.wantSum(1)
	}
	d.edit("amount     = 1", "amount = 5")
	d.wantReload(5)
}

func TestWhenEverySaveIsCutOffTheFirstVersionComesBack(t *testing.T) {
	d := startGoEditor(t)
	t.Setenv("SCORIA_TURNS", "3000")
	for n := range uint32(2) {
		d.edit("amount     = 1", fmt.Sprint("amount = ", n+2), "for range 3 {", "for n := 0; n != 3*t.X; n++ {")
		d.wantReload(n + 2)
	}
	for range 2 {
		d.dispatch(1000)
		d.log.Await(t, "cut off after 3000 iterations")
	}
	d.wantSum(1)
}

func TestAnInfiniteLoopInAFragmentShader(t *testing.T) {
	d := startGoEditor(t)
	p := Must(render.NewPipeline(d.device, shaders.Stages(cover, shade), render.PipelineConfig{}))(t)
	target := Must(gpu.NewImage(d.device, gpu.ImageConfig{Width: 64, Height: 64, Format: gpu.R32F}))(t)
	frame := func() float32 {
		c := Commands(d.device)
		pass := render.Begin(c, target, render.PassConfig{})
		p.Draw(pass, 3, totals{})
		p.Draw(pass, 3, totals{})
		pass.End()
		Check(t, c.Submit())
		return Must(gpu.ReadPixels[float32](d.device, target))(t)[0]
	}
	frame()
	d.edit("red += 0.25", "red -= 0.25")
	d.log.Await(t, "reloaded cover, shade")
	frame()
	if d.log.Await(t, "edited_test.go:34: this loop seems endless"); frame() != 0.75 {
		t.Error("the old shader is not back")
	}
}

func TestAReloadedLoopMayRunAsLongAsTheFirstVersionDid(t *testing.T) {
	const long = "for n := uint32(0); n != 10_000*uint32(t.X); n++ {"
	d := startGoEditor(t, "for range 3 {", long)
	threads := 2 // past the default budget of lavapipe, and within what Debian's can run
	if !d.device.Info().Software {
		threads = 200
	}
	d.dispatch(threads)
	d.edit("for range 3 {", long, "amount     = 1", "amount = 2")
	d.wantReload(2)
	d.dispatch(threads)
	d.wantSum(2)
}

func TestSourceThatDoesNotCompileAtTheStartRunsAsItWasBuilt(t *testing.T) {
	d := startGoEditor(t, "(amount)", "(missing)")
	d.log.Await(t, "edited_test.go:27:37: undefined: missing")
	Eventually(t, "the error to be listed", func() bool { return strings.Contains(fmt.Sprint(assets.ReloadErrors(nil)), "undefined: missing") })
	d.edit("amount     = 1", "amount = 3")
	d.wantReload(3)
}

func TestABudgetThatIsNoNumberIsAnError(t *testing.T) {
	t.Setenv("SCORIA_TURNS", "1e6")
	WantError(t, Err(compute.NewKernel(Open(t), shaders.Compute(addUp))), `SCORIA_TURNS is "1e6"`)
}

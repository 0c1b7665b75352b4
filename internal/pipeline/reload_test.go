package pipeline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

type counter struct{ Total gpu.Buffer[uint32] }

func adds(amount string) string {
	return "buffer Total { uint total; };\nvoid main() { total += " + amount + "; }\n"
}

// An editor is a folder of shaders being edited, with a kernel made from add.comp.
type editor struct {
	testing.TB
	log    *Log
	dir    string
	device *gpu.Device
	kernel *compute.Kernel[counter]
	in     counter
	total  uint32
}

func startEditor(t testing.TB) *editor {
	d := &editor{TB: t, log: CaptureLog(t), dir: t.TempDir(), device: Open(t)}
	d.save("add.comp", adds("1"))
	d.kernel = Must(compute.NewKernel(d.device, shaders.GLSL[counter](os.DirFS(d.dir), "add.comp")))(t)
	d.in = counter{Zeros[uint32](t, d.device, 1)}
	d.log.Await(t, "reload when saved")
	return d
}

func save(t testing.TB, path, text string) {
	Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Check(t, os.WriteFile(path, []byte(text), 0o644))
}

func (d *editor) path(name string) string { return filepath.Join(d.dir, name) }
func (d *editor) save(name, text string)  { save(d, d.path(name), text) }

// wantStep runs the kernel. The buffer's total shows that it has kept its contents.
func (d *editor) wantStep(amount uint32) {
	d.Helper()
	c := Commands(d.device)
	d.kernel.Dispatch(c, 1, d.in)
	d.total += amount
	WantEqual(d, Result(d, d.device, c, d.in.Total), []uint32{d.total})
}

func (d *editor) wantReload(amount uint32) {
	d.Helper()
	d.log.Await(d, "reloaded add.comp")
	d.wantStep(amount)
}

func TestEveryWayOfSavingReloads(t *testing.T) {
	d := startEditor(t)
	ways := []func(text string){
		func(text string) { d.save("add.comp", text) },
		func(text string) {
			d.save("add.comp.tmp", text)
			Check(t, os.Rename(d.path("add.comp.tmp"), d.path("add.comp")))
		},
		func(text string) {
			Check(t, os.Rename(d.path("add.comp"), d.path("add.comp~")))
			d.save("add.comp", text)
		},
		func(text string) {
			Check(t, os.Remove(d.path("add.comp")))
			d.log.Await(t, "keeping the old add.comp")
			d.save("add.comp", text)
		},
	}
	for i := range 12 {
		ways[i%len(ways)](adds(fmt.Sprint(i + 2)))
		d.wantReload(uint32(i + 2))
	}
}

func TestBadSavesKeepTheOldShader(t *testing.T) {
	d := startEditor(t)
	for _, bad := range [][2]string{
		{adds("oops"), "add.comp:2: 'oops' : undeclared identifier"},
		{"", "add.comp:1: "},
		{adds("2")[:45], "add.comp:2: "},
		{"\n\nuniform P { uint gain; };\n" + adds("gain"), "add.comp:3: pipeline_test.counter has no field Gain"},
		{"buffer Total { float total; }; void main() { total++; }", "add.comp:1: counter.Total[0] is uint32 in Go, but float"},
		{"layout(local_size_x = 1024, local_size_y = 1024) in;\n" + adds("2"), "add.comp:1: a workgroup of"},
	} {
		d.save("add.comp", bad[0])
		d.log.Await(t, bad[1])
		d.wantStep(1)
	}
	d.save("add.comp", adds("9"))
	d.wantReload(9)
}

func TestIncludesReloadEveryShaderThatUsesThem(t *testing.T) {
	d := startEditor(t)
	d.save("add.comp", "#include \"lib/deep/amount.glsl\"\n"+adds("AMOUNT"))
	d.log.Await(t, `add.comp:1: lib/deep/amount.glsl was not found`)
	d.save("lib/deep/amount.glsl", "#define AMOUNT 2")
	d.wantReload(2)

	d.save("other.comp", "#include \"lib/deep/amount.glsl\"\n"+adds("100 * AMOUNT"))
	other := Must(compute.NewKernel(d.device, shaders.GLSL[counter](os.DirFS(d.dir), "other.comp")))(t)
	d.save("lib/more.glsl", "#define MORE 3")
	d.save("lib/deep/amount.glsl", "#include \"../more.glsl\"\n#define AMOUNT MORE")
	for _, amount := range []uint32{3, 4} {
		Eventually(t, "both kernels to reload", func() bool {
			in, c := counter{Zeros[uint32](t, d.device, 1)}, Commands(d.device)
			defer in.Total.Close()
			d.kernel.Dispatch(c, 1, in)
			other.Dispatch(c, 1, in)
			return Result(t, d.device, c, in.Total)[0] == 101*amount
		})
		d.save("lib/more.glsl", "#define MORE 4")
	}
	d.save("lib/more.glsl", "\n\nnonsense here;")
	d.log.Await(t, "lib/more.glsl:3: ")
}

func TestAListKeepsToOneVersion(t *testing.T) {
	d := startEditor(t)
	c := Commands(d.device)
	d.kernel.Dispatch(c, 1, d.in)
	d.save("add.comp", adds("100"))
	d.log.Await(t, "reloaded add.comp")
	d.kernel.Dispatch(c, 1, d.in)
	Check(t, c.Submit())
	d.total = 2
	d.wantStep(100)
}

func paints(red int) string {
	return fmt.Sprintf("layout(location = 0) out vec4 pixel; void main() { pixel = vec4(%d / 255.0, 0, 0, 1); }", red)
}

// painter returns a function that draws a frame with the shaders in dir, and gives its red.
func painter(t testing.TB, d *gpu.Device, dir string) func() uint8 {
	save(t, filepath.Join(dir, "a.vert"), FullScreen)
	save(t, filepath.Join(dir, "a.frag"), paints(0))
	p := Must(render.NewPipeline(d, shaders.GLSL[struct{}](os.DirFS(dir), "a.vert", "a.frag"), render.PipelineConfig{}))(t)
	target, c := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 64, Height: 64, Format: gpu.RGBA8}))(t), Commands(d)
	return func() uint8 {
		pass := render.Begin(c, target, render.PassConfig{})
		p.Draw(pass, 3, struct{}{})
		pass.End()
		Check(t, c.Submit())
		return Must(gpu.ReadPixels[uint8](d, target))(t)[0]
	}
}

func TestFramesGoOnWhileTheDriverCompiles(t *testing.T) {
	var stall atomic.Bool
	table := Vulkan(t)
	create, compiling, finish := table.CreateGraphicsPipelines, make(chan bool), make(chan bool)
	Replace(t, &table.CreateGraphicsPipelines, func(d vk.Device, cache vk.PipelineCache, n uint32, info *vk.GraphicsPipelineCreateInfo, out *vk.Pipeline) vk.Result {
		if stall.Load() { // which hangs the test if a frame gets here
			compiling <- true
			<-finish
		}
		return create(d, cache, n, info, out)
	})
	log, dir := CaptureLog(t), t.TempDir()
	frame := painter(t, Open(t), dir)
	frame()
	stall.Store(true)
	save(t, filepath.Join(dir, "a.frag"), paints(200))
	<-compiling
	if red := frame(); red != 0 {
		t.Errorf("red is %d during the compilation", red)
	}
	finish <- true
	log.Await(t, "reloaded a.vert, a.frag")
	if red := frame(); red != 200 {
		t.Errorf("red is %d after it", red)
	}
}

// BenchmarkReload times from writing a GLSL file to reading back the new picture.
func BenchmarkReload(b *testing.B) {
	CaptureLog(b)
	dir := b.TempDir()
	frame := painter(b, OpenWith(b, gpu.DeviceConfig{CacheDir: "off"}), dir)
	frame()
	const saves = 20
	var total, slowest, slowestFrame time.Duration
	for red := 1; red <= saves; red++ {
		saved := time.Now()
		save(b, filepath.Join(dir, "a.frag"), paints(red))
		for shown := 0; shown != red; time.Sleep(time.Millisecond) {
			start := time.Now()
			shown = int(frame())
			slowestFrame = max(slowestFrame, time.Since(start))
		}
		total, slowest = total+time.Since(saved), max(slowest, time.Since(saved))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1e3*total.Seconds()/saves, "mean-ms")
	b.ReportMetric(1e3*slowest.Seconds(), "slowest-ms")
	b.ReportMetric(1e3*slowestFrame.Seconds(), "slowest-frame-ms")
}

func TestASaveThatFitsNoArgumentsRollsBack(t *testing.T) {
	d := startEditor(t)
	for range 2 {
		d.wantStep(1)
		d.save("add.comp", "\nbuffer Total { uint totals[4]; }; void main() { totals[0] += 50; }")
		d.wantReload(1)
		d.log.Await(t, "add.comp:2: counter.Total: the shader needs at least 16 bytes")
		d.save("add.comp", adds("1"))
		d.wantReload(1)
	}
}

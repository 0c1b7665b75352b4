package engine_test

import (
	"flag"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
)

func headless(t *testing.T, config engine.Config) *engine.App {
	t.Setenv("SCORIA_VALIDATE", "1")
	t.Setenv("SCORIA_CACHE", "off")
	config.Headless, config.Width, config.Height = true, 64, 48
	app := Must(engine.New(config))(t)
	t.Cleanup(func() { Check(t, app.Close()) })
	return app
}

func TestCountedFramesRepeatAndAreSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "last.png")
	frames := 0
	Check(t, headless(t, engine.Config{Frames: 5, Screenshot: path}).Run(func(f *engine.Frame) error {
		if f.Index != frames || f.Dt != 1.0/60 || math.Abs(f.Time-float64(frames)/60) > 1e-12 {
			t.Errorf("frame %d is %d, at %v after %v", frames, f.Index, f.Time, f.Dt)
		}
		frames++
		gpu.ClearImage(f.Commands, f.Screen, [4]float32{float32(frames) / 10})
		return nil
	}))
	file := Must(os.Open(path))(t)
	defer file.Close()
	picture := Must(png.Decode(file))(t)
	if got := color.NRGBAModel.Convert(picture.At(63, 47)); frames != 5 || got != (color.NRGBA{R: 188, A: 255}) {
		t.Errorf("%d frames, ending in %v", frames, got)
	}
}

func TestFlags(t *testing.T) {
	parse := func(line string) (config engine.Config, err error) {
		flags := flag.NewFlagSet("", flag.ContinueOnError)
		flags.SetOutput(io.Discard)
		config.AddFlags(flags)
		err = flags.Parse(strings.Fields(line))
		return config, err
	}
	want := engine.Config{Headless: true, Frames: 3, Width: 30, Height: 20, Screenshot: "a.png", Stats: "b.json", Count: 9}
	if got := Must(parse("-headless -frames 3 -size 30x20 -screenshot a.png -stats b.json -count 9"))(t); got != want {
		t.Errorf("got %+v", got)
	}
	for _, line := range []string{"-size 0x0", "-size 640", "-size 1x2x3", "-frames 0", "-count -1", "-count many"} {
		WantError(t, Err(parse(line)), "at least 1")
	}
	WantError(t, Err(engine.New(engine.Config{Headless: true, Screenshot: "no such folder/a.png"})), "a.png cannot be written")
	WantError(t, Err(engine.New(engine.Config{Headless: true, FramesInFlight: 3})), "must be 1 or 2")
	WantError(t, Err(engine.New(engine.Config{Headless: true, FrameCap: -1})), "FrameCap is -1")
	t.Setenv("SCORIA_TOP", "maybe")
	WantError(t, Err(engine.New(engine.Config{Headless: true})), `SCORIA_TOP is "maybe"`)
}

// allocations maps each call stack to the number of objects that it has allocated so far.
// The process's total would also count the runtime's own, as when it starts a thread.
type allocations map[[32]uintptr]int64

// watchAllocations is called before the warm-up, since it collects garbage and so empties every sync.Pool.
// Calling start begins the count, and check fails the test if this module has allocated since then.
func watchAllocations(t *testing.T) (start, check func()) {
	// With one P, as in testing.AllocsPerRun, the goroutine cannot move away from what it has pooled.
	procs := runtime.GOMAXPROCS(1)
	t.Cleanup(func() { runtime.GOMAXPROCS(procs) })
	Replace(t, &runtime.MemProfileRate, 0)
	before := countAllocations()
	start = func() { runtime.MemProfileRate = 1 }
	check = func() {
		runtime.MemProfileRate = 0
		if lines := allocatedSince(before); len(lines) > 0 && !RaceDetector() {
			t.Errorf("steady frames allocated at %v", lines)
		}
	}
	return start, check
}

func countAllocations() allocations {
	runtime.GC()
	runtime.GC() // the profile is up to two cycles old
	n, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, 2*n)
	n, _ = runtime.MemProfile(records, true)
	counts := make(allocations, n)
	for _, r := range records[:n] {
		counts[r.Stack0] += r.AllocObjects
	}
	return counts
}

// allocatedSince counts the allocations since a snapshot, by the innermost line of this module on their stack.
func allocatedSince(before allocations) map[string]int64 {
	lines := map[string]int64{}
	for stack, count := range countAllocations() {
		if count == before[stack] {
			continue
		}
		record := runtime.MemProfileRecord{Stack0: stack}
		frames := runtime.CallersFrames(record.Stack())
		for more := true; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			if strings.Contains(frame.Function, "/scoria/") {
				lines[fmt.Sprint(frame.Function, ":", frame.Line)] += count - before[stack]
				break
			}
		}
	}
	// The runtime samples the first allocation after the rate changes, which is the counter's own.
	maps.DeleteFunc(lines, func(line string, _ int64) bool {
		return strings.Contains(line, "_test.countAllocations") || strings.Contains(line, "_test.allocatedSince")
	})
	return lines
}

var escaped *[64]byte

func TestTheAllocationCounterSeesOneAllocation(t *testing.T) {
	start, _ := watchAllocations(t)
	before := countAllocations()
	start()
	escaped = new([64]byte)
	runtime.MemProfileRate = 0
	if lines := allocatedSince(before); len(lines) != 1 || escaped == nil {
		t.Errorf("got %v", lines)
	}
}

// wantNoAllocations runs frames with one of each kind of command.
func wantNoAllocations(t *testing.T, app *engine.App) {
	type inputs struct {
		Counts  gpu.Buffer[uint32]
		Corner  gpu.Buffer[[4]float32]
		Picture gpu.Image
		Gain    float32
	}
	d := app.Device
	kernel := Kernel[inputs](t, d, `buffer Counts { uint n; }; layout(push_constant) uniform P { float gain; }; void main() { n += uint(gain); }`)
	pipeline := Pipeline[inputs](t, d, `layout(location = 0) in vec4 corner; void main() { gl_Position = corner; }`,
		`uniform sampler2D picture; uniform P { float gain; }; layout(location = 0) out vec4 pixel; void main() { pixel = gain * texture(picture, vec2(0)); }`,
		render.PipelineConfig{})
	in := inputs{Zeros[uint32](t, d, 1), Zeros[[4]float32](t, d, 3), Must(gpu.NewImage(d, gpu.ImageConfig{Width: 100, Height: 36, Mips: gpu.AllMips}))(t), 1}
	depth := app.ScreenSized(gpu.ImageConfig{Format: gpu.Depth32F})
	var readback gpu.Readback[uint32]
	start, check := watchAllocations(t)
	const warmUp, last = 20, 60
	Check(t, app.Run(func(f *engine.Frame) error {
		switch f.Index {
		case warmUp:
			start()
		case last:
			check()
			return engine.Quit
		}
		if f.Index < warmUp { // so that frames overlap for the first time only after it
			Check(t, d.Wait())
		}
		gpu.Write(f.Commands, in.Counts, []uint32{1})
		kernel.Dispatch(f.Commands, 1, in)
		compute.GenerateMips(f.Commands, in.Picture, compute.Average)
		pass := render.Begin(f.Commands, f.Screen, render.PassConfig{Depth: *depth})
		pipeline.Draw(pass, 3, in)
		pass.End()
		readback.Request(f.Commands, in.Counts)
		if f.Index >= 2 {
			readback.Poll()
		}
		return nil
	}))
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	wantNoAllocations(t, headless(t, engine.Config{Stats: filepath.Join(t.TempDir(), "stats.json")}))
}

func TestAHeadlessImageIsResized(t *testing.T) {
	app := headless(t, engine.Config{})
	Check(t, app.SetSize(30, 20))
	WantError(t, app.SetSize(1<<20, 20), "at most")
	Check(t, app.Run(func(f *engine.Frame) error {
		if f.Width != 30 || f.Height != 20 || !f.Focused() {
			t.Errorf("the frame is %dx%d, and focused: %v", f.Width, f.Height, f.Focused())
		}
		return engine.Quit
	}))
}

package command_test

import (
	"embed"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed bench_test.go
var benchSource embed.FS

func init() { shaders.Register(benchSource) }

type churnInputs struct {
	Words   gpu.Buffer[uint32]
	Texture gpu.Image
	Rounds  uint32
}

// churn keeps the arithmetic units busy.
func churn(t sl.Thread, in churnInputs) {
	word := uint32(t.X)
	for range in.Rounds {
		word = (word ^ word>>15) * 0x2c1b3c6d
	}
	if word == 1 {
		*in.Words.At(0) = word
	}
}

type corner struct{ UV mgl32.Vec2 }

func fullScreen(v sl.Vertex, _ churnInputs) (mgl32.Vec4, corner) {
	position, uv := v.FullScreen()
	return position, corner{UV: uv}
}

func showTexture(_ sl.Fragment, c corner, in churnInputs) mgl32.Vec4 {
	return in.Texture.Sample(c.UV).Mul(float32(*in.Words.At(0)))
}

const (
	frameKernels = 8
	frameRounds  = 256
	jobRounds    = 4096
	jobTime      = 50 * time.Millisecond
	frameTrials  = 5
)

// A frameBench runs frames of dependent kernels and a full-screen draw, and waits for each.
type frameBench struct {
	*testing.B
	device   *gpu.Device
	kernel   *compute.Kernel[churnInputs]
	show     *render.Pipeline[churnInputs]
	commands *gpu.Commands
	in       churnInputs
	screen   gpu.Image
	// These are smaller on a software driver.
	frameThreads, uploadBytes int
}

func newFrameBench(b *testing.B) *frameBench {
	d := OpenForBench(b)
	f := &frameBench{B: b, device: d, commands: Commands(d), frameThreads: 1 << 21, uploadBytes: 1 << 30}
	size := gpu.ImageConfig{Width: 1920, Height: 1080}
	if d.Info().Software {
		f.frameThreads = 1 << 10
		f.uploadBytes = 1 << 26
		size = gpu.ImageConfig{Width: 192, Height: 108}
	}
	f.kernel = Must(compute.NewKernel(d, shaders.Compute(churn)))(b)
	f.show = Must(render.NewPipeline(d, shaders.Stages(fullScreen, showTexture), render.PipelineConfig{}))(b)
	f.in = churnInputs{Words: Zeros[uint32](b, d, 1), Texture: Must(gpu.NewImage(d, size))(b), Rounds: frameRounds}
	f.screen = Must(gpu.NewImage(d, size))(b)
	for start := time.Now(); time.Since(start) < WarmUp; {
		f.frame()
	}
	return f
}

func (f *frameBench) frame() time.Duration {
	start := time.Now()
	for range frameKernels {
		f.kernel.Dispatch(f.commands, f.frameThreads, f.in)
	}
	pass := render.Begin(f.commands, f.screen, render.PassConfig{})
	f.show.Draw(pass, 3, f.in)
	pass.End()
	Check(f, f.commands.Run())
	return time.Since(start)
}

func medianMillis(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1e3
}

// beside reports the frames that run while another goroutine does some work, and how long that takes. Prepare is not timed.
func (f *frameBench) beside(name string, prepare func(), work func() error) {
	var frames, slowest, totals []time.Duration
	for range frameTrials {
		prepare()
		done := make(chan error, 1)
		go func() {
			start := time.Now()
			err := work()
			totals = append(totals, time.Since(start))
			done <- err
		}()
		first := len(frames)
		for len(frames) == first || len(done) == 0 {
			frames = append(frames, f.frame())
		}
		Check(f, <-done)
		slowest = append(slowest, slices.Max(frames[first:]))
	}
	f.ReportMetric(medianMillis(frames), name+"-frame-ms")
	f.ReportMetric(medianMillis(slowest), name+"-slowest-ms")
	f.ReportMetric(medianMillis(totals), name+"-total-ms")
}

// newJob returns one dispatch that takes jobTime when it has the device to itself.
func (f *frameBench) newJob(rounds uint32) func() error {
	c := gpu.NewCommands(f.device, gpu.CommandsConfig{Background: true})
	in := churnInputs{Words: Zeros[uint32](f, f.device, 1), Rounds: rounds}
	threads := f.frameThreads
	job := func() error {
		f.kernel.Dispatch(c, threads, in)
		return c.Run()
	}
	for range 4 {
		start := time.Now()
		Check(f, job())
		threads = int(float64(threads) * float64(jobTime) / float64(time.Since(start)))
	}
	return job
}

func (f *frameBench) besideUploads() {
	data := make([]byte, f.uploadBytes)
	for i := range data {
		data[i] = byte(i)
	}
	var made gpu.Buffer[byte]
	f.beside("new", func() { Check(f, made.Close()) }, func() (err error) {
		made, err = gpu.NewBufferFrom(f.device, data, gpu.BufferConfig{})
		if err != nil {
			return err
		}
		return f.device.Wait()
	})
	c := gpu.NewCommands(f.device, gpu.CommandsConfig{Background: true})
	f.beside("write", func() { gpu.Write(c, made, data) }, c.Run)
}

// BenchmarkFrameBeside times frames by the host's clock, from recording to the end of the wait.
func BenchmarkFrameBeside(b *testing.B) {
	run := func(b *testing.B) {
		f := newFrameBench(b)
		b.ReportMetric(0, "ns/op")
		alone := make([]time.Duration, 51)
		for i := range alone {
			alone[i] = f.frame()
		}
		b.ReportMetric(medianMillis(alone), "alone-frame-ms")
		f.beside("job", func() {}, f.newJob(jobRounds))
		f.besideUploads()
	}
	b.Run("all queues", run)
	b.Run("one queue", func(b *testing.B) {
		HideQueues(Vulkan(b))
		run(b)
	})
}

// BenchmarkImageSharing clears, draws to and samples large images, which shows whether sharing them costs their compression.
func BenchmarkImageSharing(b *testing.B) {
	f := newFrameBench(b)
	b.ReportMetric(0, "ns/op")
	width, height := f.screen.Size()
	for name, shared := range map[string]bool{"exclusive": false, "shared": true} {
		ShareImages(f.device, shared)
		config := gpu.ImageConfig{Width: 2 * width, Height: 2 * height, Format: gpu.RGBA16F}
		first, second := Must(gpu.NewImage(f.device, config))(b), Must(gpu.NewImage(f.device, config))(b)
		config.Format = gpu.Depth32F
		depth := Must(gpu.NewImage(f.device, config))(b)
		micros := GPUMicros(b, f.device, 1, func(c *gpu.Commands, _ int) {
			render.Begin(c, first, render.PassConfig{Depth: depth}).End()
			pass := render.Begin(c, second, render.PassConfig{Depth: depth})
			f.show.Draw(pass, 3, churnInputs{Words: f.in.Words, Texture: first})
			pass.End()
			gpu.CopyImage(c, first, second)
		})
		b.ReportMetric(micros, name+"-µs")
	}
}

package command_test

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// pausedQueues is a device on which nothing runs until something waits for it, so a test sees just what waits for what.
type pausedQueues struct {
	*testing.T
	*FakeQueues
	device     *gpu.Device
	frame, job *gpu.Commands
}

func openPaused(t *testing.T) pausedQueues {
	d, queues := OpenWithFakeQueues(t)
	queues.Pause()
	ShareImages(d, false)
	return pausedQueues{T: t, FakeQueues: queues, device: d, frame: Commands(d), job: background(d)}
}

func background(d *gpu.Device) *gpu.Commands {
	return gpu.NewCommands(d, gpu.CommandsConfig{Background: true, Timed: true})
}

func (p pausedQueues) wantHeld(graphics, compute, transfer int) {
	p.Helper()
	var got [3]int
	got[0], got[1], got[2] = p.Held()
	if want := [3]int{graphics, compute, transfer}; got != want {
		p.Errorf("the graphics, compute and transfer queues hold %v submissions, want %v", got, want)
	}
}

func (p pausedQueues) wantWords(b gpu.Buffer[uint32], want ...uint32) {
	p.Helper()
	WantEqual(p.T, Must(gpu.Read(p.device, b))(p), want)
}

func TestAFrameWaitsOnlyForWhatItUses(t *testing.T) {
	p := openPaused(t)
	input, first, second, shown := BufferOf[uint32](t, p.device, 7), Zeros[uint32](t, p.device, 1), Zeros[uint32](t, p.device, 1), Zeros[uint32](t, p.device, 1)
	var ticket gpu.Ticket
	gpu.Copy(p.job, first, input)
	p.job.Track(&ticket)
	Check(t, p.job.Submit())
	gpu.Copy(p.job, second, input)
	Check(t, p.job.Submit())

	gpu.Copy(p.frame, shown, input) // which the jobs read too
	Check(t, p.frame.Run())
	p.wantHeld(0, 2, 0)
	WantEqual(t, []bool{ticket.Submitted(), ticket.Done()}, []bool{true, false})

	gpu.Copy(p.frame, shown, first)
	Check(t, p.frame.Run())
	p.wantHeld(0, 1, 0)
	WantEqual(t, []bool{ticket.Done()}, []bool{true})

	gpu.Clear(p.frame, input) // which must not reach the second job
	Check(t, p.frame.Run())
	p.wantHeld(0, 0, 0)
	p.wantWords(second, 7)
}

func TestLargeUploadsRunBesideFrames(t *testing.T) {
	p := openPaused(t)
	const pieces = 3
	data := make([]byte, (pieces-1)*16<<20+1001)
	Must(rand.NewChaCha8([32]byte{}).Read(data))(t)
	large := Must(gpu.NewBufferFrom(p.device, data, gpu.BufferConfig{}))(t)
	picture := &image.NRGBA{Pix: data[:1<<20], Stride: 4 * 512, Rect: image.Rect(0, 0, 512, 512)}
	texture := Must(gpu.NewImageFrom(p.device, picture, gpu.ImageConfig{}))(t)
	mipmapped := Must(compute.NewTexture(p.device, picture, compute.TextureConfig{}))(t)
	p.wantWords(BufferOf[uint32](t, p.device, 7), 7)
	p.wantHeld(0, 2, pieces+1)

	if !slices.Equal(Must(gpu.Read(p.device, large))(t), data) {
		t.Error("the buffer differs from its data")
	}
	p.wantHeld(0, 2, 1)
	for _, m := range []gpu.Image{texture, mipmapped} {
		if !slices.Equal(Must(gpu.ReadPixels[byte](p.device, m))(t), picture.Pix) {
			t.Error("an image differs from its picture")
		}
	}
}

func TestAnUploadedImageDoesNotWaitForLaterUploads(t *testing.T) {
	p := openPaused(t)
	m, b := Must(gpu.NewImage(p.device, gpu.ImageConfig{Width: 1, Height: 1, Format: gpu.R32U}))(t), Zeros[uint32](t, p.device, 1)
	gpu.WritePixels(p.job, m, []uint32{7})
	Check(t, p.job.Submit())
	gpu.Write(p.job, b, []uint32{8})
	Check(t, p.job.Submit())
	WantEqual(t, Must(gpu.ReadPixels[uint32](p.device, m))(t), []uint32{7})
	p.wantHeld(0, 0, 1)
}

func TestABusyQueueDoesNotThrottleTheOthers(t *testing.T) {
	p := openPaused(t)
	const maxInFlight = 64
	b, shown := Zeros[uint32](t, p.device, 1), Zeros[uint32](t, p.device, 1)
	for range maxInFlight + 10 {
		gpu.Clear(p.job, b)
		Check(t, p.job.Submit())
	}
	gpu.Clear(p.frame, shown)
	Check(t, p.frame.Run())
	p.wantHeld(0, maxInFlight, 0)
}

func TestWhatAJobUsesOutlivesLaterFrames(t *testing.T) {
	p := openPaused(t)
	b := Zeros[uint32](t, p.device, 1<<10)
	gpu.Clear(p.job, b)
	Check(t, errors.Join(p.job.Submit(), b.Close(), p.frame.Run()))
	if used := p.device.Stats().UsedBytes; used < 4<<10 {
		t.Errorf("only %d bytes are in use while the job runs", used)
	}
	Check(t, p.device.Wait())
	if used := p.device.Stats().UsedBytes; used != 0 {
		t.Errorf("%d bytes are in use after it", used)
	}
}

func TestAListWaitsForAllItsSubmissions(t *testing.T) {
	p := openPaused(t)
	a, b := Zeros[uint32](t, p.device, 1), Zeros[uint32](t, p.device, 1)
	gpu.Clear(p.job, a)
	Check(t, p.job.Submit())
	gpu.Write(p.job, b, []uint32{1})
	Check(t, p.job.Submit())
	p.wantHeld(2, 1, 1)
	Check(t, p.job.Wait())
	p.wantHeld(0, 0, 0)
	if times := p.job.Timings(nil); len(times) != 1 || times[0].Name != "write" {
		t.Errorf("the timings are %v, want those of the upload", times)
	}
}

func TestAJobsPanicComesWithItsResult(t *testing.T) {
	p := openPaused(t)
	CaptureLog(t)
	kernel := Must(compute.NewKernel(p.device, shaders.Compute(scatter)))(t)
	dst, src := Zeros[uint32](t, p.device, 1), Zeros[uint32](t, p.device, 1)
	kernel.Dispatch(p.job, 2, operands{Dst: dst, Src: src})
	Check(t, p.job.Submit())
	WantError(t, Err(gpu.Read(p.device, dst)), "scatter", "out of range")
	kernel.Dispatch(p.job, 2, operands{Dst: dst, Src: src})
	WantError(t, p.job.Run(), "scatter", "out of range")
}

// An image has been released when the submission that was to acquire it fails.
func TestAFailedJobLosesNothing(t *testing.T) {
	p := openPaused(t)
	config := gpu.ImageConfig{Width: 1, Height: 1, Format: gpu.R32U}
	kept, closed, b := Must(gpu.NewImage(p.device, config))(t), Must(gpu.NewImage(p.device, config))(t), BufferOf[uint32](t, p.device, 8)
	gpu.WritePixels(p.frame, kept, []uint32{7})
	Check(t, p.frame.Run())

	table, calls := VulkanOf(p.device), 0
	submit := table.QueueSubmit2
	table.QueueSubmit2 = func(q vk.Queue, n uint32, info *vk.SubmitInfo2, fence vk.Fence) vk.Result {
		calls++
		if calls > 1 {
			return vk.ErrorInitializationFailed
		}
		return submit(q, n, info, fence)
	}
	gpu.CopyImage(p.job, kept, closed)
	gpu.Clear(p.job, b)
	Check(t, closed.Close())
	WantError(t, p.job.Submit(), "submitting")
	table.QueueSubmit2 = submit
	p.wantHeld(1, 0, 0)

	p.wantWords(b, 8)
	WantEqual(t, Must(gpu.ReadPixels[uint32](p.device, kept))(t), []uint32{7})
}

func TestBackgroundListsRefuseGraphicsWork(t *testing.T) {
	d := Open(t)
	color := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1, Height: 1}))(t)
	depth := Must(gpu.NewImage(d, gpu.ImageConfig{Name: "shadows", Width: 1, Height: 1, Format: gpu.Depth32F}))(t)
	multisampled := Must(gpu.NewImage(d, gpu.ImageConfig{Name: "smooth", Width: 1, Height: 1, Samples: 4}))(t)
	c := background(d)
	render.Begin(c, color, render.PassConfig{}).End()
	WantError(t, c.Submit(), "a Background list cannot draw")
	gpu.WritePixels(c, depth, []float32{0})
	WantError(t, c.Submit(), "a Background list cannot", "shadows")
	gpu.ClearImage(c, multisampled, mgl32.Vec4{})
	WantError(t, c.Submit(), "a Background list cannot", "smooth")
	gpu.ClearImage(c, color, mgl32.Vec4{})
	Check(t, c.Run())
}

func TestASteadyFrameBesideAJobAllocatesNothing(t *testing.T) {
	if RaceDetector() {
		t.Skip("the race detector allocates")
	}
	d := OpenWith(t, gpu.DeviceConfig{CacheDir: "off"})
	a, b, frame, job := Zeros[uint32](t, d, 1), Zeros[uint32](t, d, 1), Commands(d), background(d)
	word := []uint32{1}
	round := func() {
		gpu.Write(job, a, word)
		Check(t, job.Submit())
		gpu.Copy(job, b, a)
		Check(t, job.Submit())
		gpu.Copy(frame, a, b)
		Check(t, frame.Run())
	}
	for range 10 {
		round()
	}
	const runs = 100
	before := d.Stats().Submits
	if allocations := testing.AllocsPerRun(runs-1, round); allocations != 0 {
		t.Errorf("a round makes %v allocations", allocations)
	}
	if submits := d.Stats().Submits - before; submits != 3*runs {
		t.Errorf("%d lists made %d submissions", 3*runs, submits)
	}
}

package split_test

import (
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scoria/scoria/compute/split"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

func wantOverlap(t *testing.T, k *split.Kernel[indexed], in indexed, text string) {
	t.Helper()
	before := slices.Clone(in.Dst)
	_, err := k.Run(in, threads)
	WantError(t, err, text)
	if !errors.Is(err, split.ErrOverlap) {
		t.Errorf("%v is not ErrOverlap", err)
	}
	WantEqual(t, in.Dst, before)
}

func TestCertainRacesAreErrorsOnAnyTeam(t *testing.T) {
	both := counting(threads + 1)
	in := indexed{Src: both, Dst: both}
	wantOverlap(t, newKernel(t, allToOne, split.Config{}), in, "allToOne: writes overlap: 6001 threads all store within Dst[0:1]")
	wantOverlap(t, newKernel(t, wrapped, split.Config{}), in, "[0:1000]")
	wantOverlap(t, newKernel(t, twoEach, split.Config{}), in, "thread [2944 0 0] writes Dst[2944], which thread [2943 0 0] writes too")
	k := newKernel(t, smoothInPlace, split.Config{})
	wantOverlap(t, k, in, "which thread [2943 0 0] reads")
	Must(k.Run(indexed{Src: both, Dst: counting(threads)}, threads))(t)
}

func TestAScatterThatCollidesIsAnError(t *testing.T) {
	devices := twoDevices(t)
	k := newKernel(t, scatter, split.Config{Devices: devices, EqualShares: true})
	for _, pair := range [][2]int{{0, threads / 2}, {0, threads - 1}, {threads / 2, threads - 1}} {
		in := indexed{Index: counting(threads), Src: counting(threads), Dst: make([]uint32, threads+1)}
		in.Index[pair[0]], in.Index[pair[1]] = 0, 0
		wantOverlap(t, k, in, "both write Dst[0]")
	}
	// However slow a member is, it takes part in the first run.
	in := indexed{Index: randomBelow(threads, 10), Src: counting(threads), Dst: make([]uint32, 10)}
	wantOverlap(t, newKernel(t, scatter, split.Config{Devices: devices}), in, "both write Dst[")
}

// Each thread writes one number as it was, so a merge number by number would make a pair that neither has stored.
func TestWholeElementsAreNotMixed(t *testing.T) {
	k := newKernel(t, scatterPairs, split.Config{Devices: twoDevices(t), EqualShares: true})
	for _, other := range []int{threads / 2, threads - 1} {
		in := pairs{Index: counting(threads), Src: make([][2]uint32, threads), Dst: make([][2]uint32, threads+1)}
		in.Index[other] = in.Index[0]
		in.Src[0] = [2]uint32{5, 0}
		in.Src[other] = [2]uint32{0, 7}
		WantError(t, Err(k.Run(in, threads)), "both write Dst[1]")
		WantEqual(t, in.Dst, make([][2]uint32, threads+1))
	}
}

func TestAPanicLeavesTheSlicesAsTheyWere(t *testing.T) {
	k := newKernel(t, gather, split.Config{Devices: twoDevices(t), EqualShares: true})
	in := indexed{Src: counting(threads), Dst: make([]uint32, threads)}
	for thread, text := range map[int]string{3000: "thread [3000 0 0]", 6000: "on CPU"} {
		in.Index = make([]uint32, threads)
		in.Index[thread] = threads
		WantError(t, Err(k.Run(in, threads)), "kernels_test.go:", "out of range", text)
		WantEqual(t, in.Dst, make([]uint32, threads))
	}
	in.Index = make([]uint32, threads)
	Must(k.Run(in, threads))(t)
	WantEqual(t, in.Dst, slices.Repeat([]uint32{1}, threads))
}

// The CPU opens such a job with a probe, which takes so long here that the devices are called.
func TestAProbeIsPartOfTheJob(t *testing.T) {
	const n = 1 << 20
	k := newKernel(t, histogram, split.Config{Devices: twoDevices(t)})
	k.AfterCPUPiece(func() { time.Sleep(10 * time.Millisecond) })
	in := indexed{Index: randomBelow(n, 100), Dst: counting(100)}
	in.Index[n-1] = 100
	WantError(t, Err(k.Run(in, n)), "out of range")
	WantEqual(t, in.Dst, counting(100))

	in.Index[n-1] = 0
	want := indexed{Index: in.Index, Dst: counting(100)}
	inOrder(histogram, n)(want)
	wantWhole(t, Must(k.Run(in, n))(t))
	WantEqual(t, in.Dst, want.Dst)
}

func TestAPanicOnTheCPUAloneIsUndone(t *testing.T) {
	for name, kernel := range map[string]func(sl.Thread, indexed){"out of range": gather, "divide by zero": reciprocal, "too large": picky} {
		in := indexed{Index: make([]uint32, threads), Src: counting(threads), Dst: make([]uint32, threads)}
		in.Index[threads-1] = math.MaxUint32
		WantError(t, Err(newKernel(t, kernel, split.Config{}).Run(in, threads)), name)
		WantEqual(t, in.Dst, make([]uint32, threads))
	}
}

// loseAfter has a device lost once it has made some more submissions.
func loseAfter(t *testing.T, d *gpu.Device, submissions int64) <-chan struct{} {
	var made atomic.Int64
	lost := make(chan struct{})
	table := VulkanOf(d)
	submit := table.QueueSubmit2
	Replace(t, &table.QueueSubmit2, func(q vk.Queue, n uint32, info *vk.SubmitInfo2, fence vk.Fence) vk.Result {
		if made.Add(1) == submissions+1 {
			close(lost)
			return vk.ErrorDeviceLost
		}
		return submit(q, n, info, fence)
	})
	return lost
}

// delayUntil keeps a device out of a job's first run, for which it must make buffers.
func delayUntil(t *testing.T, d *gpu.Device, event <-chan struct{}) {
	table := VulkanOf(d)
	create := table.CreateBuffer
	Replace(t, &table.CreateBuffer, func(device vk.Device, info *vk.BufferCreateInfo, out *vk.Buffer) vk.Result {
		<-event
		return create(device, info, out)
	})
}

// openToLose opens a device whose Close may fail.
func openToLose(t *testing.T) *gpu.Device {
	d := Must(gpu.Open(gpu.DeviceConfig{Validate: true, CacheDir: "off"}))(t)
	t.Cleanup(func() { _ = d.Close() })
	return d
}

func TestOthersFinishALostDevicesShare(t *testing.T) {
	log := CaptureLog(t)
	healthy := Open(t)
	// A histogram shows any thread that runs twice, or not at all.
	in := indexed{Index: randomBelow(threads, 100), Dst: make([]uint32, 100)}
	want := indexed{Index: in.Index, Dst: make([]uint32, 100)}
	run := func(k *split.Kernel[indexed]) split.Report {
		report := Must(k.Run(in, threads))(t)
		inOrder(histogram, threads)(want)
		WantEqual(t, in.Dst, want.Dst)
		wantWhole(t, report)
		return report
	}
	for name, config := range map[string]split.Config{"at once": {EqualShares: true}, "after a piece": {NoCPU: true}} {
		t.Run(name, func(t *testing.T) {
			doomed := openToLose(t)
			config.Devices = []*gpu.Device{doomed, healthy}
			k := newKernel(t, histogram, config)
			if config.EqualShares {
				loseAfter(t, doomed, 0)
			} else {
				delayUntil(t, healthy, loseAfter(t, doomed, 1))
			}
			for range 2 {
				if s := run(k).Shares[0]; !errors.Is(s.Err, gpu.ErrDeviceLost) || s.Fraction != 0 {
					t.Errorf("the lost device's share is %+v", s)
				}
			}
			log.Await(t, "histogram goes on without "+doomed.Info().Name)
		})
	}
}

func TestLosingTheOnlyMemberAtWork(t *testing.T) {
	CaptureLog(t)
	d := openToLose(t)
	withCPU := newKernel(t, keepOdd, split.Config{Devices: []*gpu.Device{d}})
	without := newKernel(t, keepOdd, split.Config{Devices: []*gpu.Device{d}, NoCPU: true})
	loseAfter(t, d, 0)
	in := indexed{Index: []uint32{0}, Src: counting(threads), Dst: make([]uint32, threads)}
	if _, err := without.Run(in, threads); !errors.Is(err, gpu.ErrDeviceLost) {
		t.Errorf("the error is %v", err)
	}
	if report := Must(withCPU.Run(in, threads))(t); report.Shares[1].Fraction != 1 || in.Index[0] != threads/2+1 {
		t.Errorf("%d were kept: %+v", in.Index[0], report)
	}
}

func TestNobodyWaitsForADeviceThatHangs(t *testing.T) {
	d := Open(t)
	k := newKernel(t, saxpy, split.Config{Devices: []*gpu.Device{d}})
	var hangs atomic.Bool
	release := make(chan struct{})
	defer close(release)
	table := VulkanOf(d)
	wait := table.WaitSemaphores
	table.WaitSemaphores = func(device vk.Device, info *vk.SemaphoreWaitInfo, timeout uint64) vk.Result {
		hangs.Store(true)
		<-release
		return wait(device, info, timeout)
	}
	const n = 1 << 18
	in, want := vectors{A: 1, X: ramp(n), Y: ramp(n)}, vectors{A: 1, X: ramp(n), Y: ramp(n)}
	run := func() bool {
		report := Must(k.Run(in, n))(t)
		inOrder(saxpy, n)(want)
		WantEqual(t, in.Y, want.Y)
		if report.Shares[1].Fraction != 1 {
			t.Fatalf("the report is %+v", report)
		}
		return hangs.Load()
	}
	Eventually(t, "a piece on the device", run)
	run()
}

func TestADeviceTakesOverFromASlowCPU(t *testing.T) {
	d := Open(t)
	k := newKernel(t, histogram, split.Config{Devices: []*gpu.Device{d}})
	k.SkipOpening(threads)
	started, resume := make(chan struct{}), make(chan struct{})
	delayUntil(t, d, started)
	// The CPU's first piece stalls until the device has taken all the work. Its counts must then be undone.
	in := indexed{Index: randomBelow(threads, 100), Dst: make([]uint32, 100)}
	k.AfterCPUPiece(sync.OnceFunc(func() {
		close(started)
		<-resume
	}))
	var groups atomic.Int64
	table := VulkanOf(d)
	dispatch := table.CmdDispatch
	Replace(t, &table.CmdDispatch, func(c vk.CommandBuffer, x, y, z uint32) {
		if groups.Add(int64(x)) == (threads+127)/128 {
			close(resume)
		}
		dispatch(c, x, y, z)
	})
	if report := Must(k.Run(in, threads))(t); report.Shares[0].Fraction != 1 {
		t.Errorf("the report is %+v", report)
	}
	want := indexed{Index: in.Index, Dst: make([]uint32, 100)}
	inOrder(histogram, threads)(want)
	WantEqual(t, in.Dst, want.Dst)
}

func TestMembersThatCannotRunAJobAreLeftOut(t *testing.T) {
	d := Open(t)
	k := newKernel(t, saxpy, split.Config{Devices: []*gpu.Device{d}, EqualShares: true})
	in := vectors{A: 1, X: ramp(threads), Y: make([]float32, threads)}
	t.Run("out of memory", func(t *testing.T) {
		Replace(t, &VulkanOf(d).CreateBuffer, func(vk.Device, *vk.BufferCreateInfo, *vk.Buffer) vk.Result {
			return vk.ErrorOutOfDeviceMemory
		})
		if s := Must(k.Run(in, threads))(t).Shares[0]; !errors.Is(s.Err, gpu.ErrOutOfMemory) {
			t.Errorf("the device's share is %+v", s)
		}
		WantEqual(t, in.Y, in.X)
	})
	huge := vectors{X: make([]float32, d.Info().Limits.ShaderBufferBytes/4+1), Y: in.Y}
	WantError(t, Must(k.Run(huge, threads))(t).Shares[0].Err, "X has", "bytes, past the")
	if s := Must(k.Run(in, threads))(t).Shares[0]; s.Fraction == 0 {
		t.Errorf("the device is not back: %+v", s)
	}
	Check(t, k.Close())
	Check(t, d.Wait())
	if _, err := k.Run(in, threads); !errors.Is(err, gpu.ErrClosed) {
		t.Errorf("after Close, the error is %v", err)
	}

	type onBuffers struct {
		A    float32
		X, Y gpu.Buffer[float32]
	}
	rebound := Must(split.NewKernel(shaders.Rebind[onBuffers](shaders.Compute(saxpy)), split.Config{Devices: []*gpu.Device{d}}))(t)
	defer rebound.Close()
	y := make([]float32, threads)
	WantError(t, Must(rebound.Run(onBuffers{A: 1, X: sl.BufferOf(in.X), Y: sl.BufferOf(y)}, threads))(t).Shares[1].Err, "leave out Rebind")
	WantEqual(t, y, in.X)
	WantError(t, Err(rebound.Run(onBuffers{X: Zeros[float32](t, d, 1)}, 1)), "X is on one device")
}

func TestCloseFreesTheDevicesMemory(t *testing.T) {
	d := Open(t)
	const n = 1 << 20
	k := newKernel(t, saxpy, split.Config{Devices: []*gpu.Device{d}, NoCPU: true})
	Must(k.Run(vectors{X: ramp(n), Y: ramp(n)}, n))(t)
	held := d.Stats().UsedBytes
	Check(t, k.Close())
	if left := d.Stats().UsedBytes; held < 4*n || left >= n {
		t.Errorf("the kernel held %d bytes, and left %d", held, left)
	}
}

func TestBadInputsAreExplained(t *testing.T) {
	program := shaders.Compute(saxpy)
	WantError(t, Err(split.NewKernel(program, split.Config{NoCPU: true})), "no devices")
	WantError(t, Err(split.NewKernel(program, split.Config{Devices: []*gpu.Device{nil}})), "is nil")
	WantError(t, Err(split.NewKernel(shaders.Program[vectors]{}, split.Config{})), "no files")
	WantError(t, Err(split.NewKernel(Program[vectors]("void main() {}"), split.Config{})), "only a kernel in Go")
	WantError(t, Err(split.NewKernel(shaders.Compute(painted), split.Config{})), "Canvas is an image")

	k := newKernel(t, saxpy, split.Config{})
	x := ramp(100)
	for _, size := range [][]int{nil, {-1}, {1, 1, 1, 1}, {1 << 31}} {
		WantError(t, Err(k.Run(vectors{X: x, Y: x}, size...)), "is not one to three numbers")
	}
	WantError(t, Err(k.Run(vectors{X: x[:60], Y: x[40:]}, 60)), "X and Y share memory")
	WantError(t, Err(k.Run(vectors{}, 1)), "out of range")
	Must(k.Run(vectors{}, 0))(t)
}

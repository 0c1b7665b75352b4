package command_test

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
)

// A chain is a list that is encoded early, a group at a time. Each dispatch hashes the one before it, so their order shows.
type chain struct {
	*testing.T
	*gpu.Commands
	device *gpu.Device
	kernel *compute.Kernel[operands]
	in     operands
	want   uint32
	// buffers counts the command buffers of the last submission.
	buffers uint32
}

func newChain(t *testing.T, d *gpu.Device) *chain {
	c := &chain{
		T:        t,
		Commands: gpu.NewCommands(d, gpu.CommandsConfig{Timed: true}),
		device:   d,
		kernel:   Must(compute.NewKernel(d, shaders.Compute(hash)))(t),
		in:       operands{Dst: Zeros[uint32](t, d, 1), Src: Zeros[uint32](t, d, 1)},
	}
	(*command.List)(c.Commands).SetSegmentSize(1)
	table := VulkanOf(d)
	submit := table.QueueSubmit2
	Replace(t, &table.QueueSubmit2, func(q vk.Queue, n uint32, info *vk.SubmitInfo2, fence vk.Fence) vk.Result {
		c.buffers = info.CommandBufferInfoCount
		return submit(q, n, info, fence)
	})
	return c
}

func (c *chain) addGroups(names ...string) {
	for _, name := range names {
		c.in.Table[0]++
		c.want = 31*c.want + c.in.Table[0]
		c.BeginGroup(name)
		c.kernel.Dispatch(c.Commands, 1, c.in)
		c.EndGroup()
	}
}

func (c *chain) check(wantBuffers uint32, wantPasses ...string) {
	c.Helper()
	Check(c, c.Commands.Run())
	if c.buffers != wantBuffers {
		c.Errorf("the submission has %d command buffers, want %d", c.buffers, wantBuffers)
	}
	var passes []string
	for _, timing := range c.Timings(nil) {
		passes = append(passes, timing.Name)
	}
	if !slices.Equal(passes, wantPasses) {
		c.Errorf("the timed passes are %q, want %q", passes, wantPasses)
	}
	if got := Must(gpu.Read(c.device, c.in.Dst))(c)[0]; got != c.want {
		c.Errorf("the hash is %#x, want %#x", got, c.want)
	}
}

func TestEarlyEncodingChangesNoResult(t *testing.T) {
	c := newChain(t, Open(t))
	c.addGroups("a", "b", "b", "c")
	c.check(5, "a", "b", "c")

	// Another list overtakes it, and clears what its first segments were planned to follow.
	c.want = 0
	c.addGroups("a", "b")
	other := Commands(c.device)
	gpu.Clear(other, c.in.Dst)
	Check(t, other.Submit())
	c.addGroups("c")
	c.check(1, "a", "b", "c")

	before := c.want
	c.addGroups("a", "b")
	c.Discard()
	c.want = before
	c.addGroups("c")
	c.check(2, "c")

	c.addGroups("a")
	c.SetTimed(false)
	c.check(1)
	c.addGroups("a")
	c.SetTimed(true)
	c.check(1, "a")
}

func TestEarlyEncodingAdaptsToALongList(t *testing.T) {
	c := newChain(t, Open(t))
	names := make([]string, 300)
	for i := range names {
		names[i] = fmt.Sprint(i)
	}
	c.addGroups(names...)
	c.check(1, names...) // it has run out of timestamps

	// Segments now have 20 groups, of which the last 10 are left to Submit.
	c.addGroups(names[:110]...)
	c.check(6, names[:110]...)

	// With 7 groups each, they run out.
	c.addGroups(names[:150]...)
	c.check(16, names[:150]...)
}

func TestEarlyEncodingAllocatesNothing(t *testing.T) {
	if RaceDetector() {
		t.Skip("the race detector makes sync.Pool drop what it is given")
	}
	c := newChain(t, Open(t))
	frame := func() {
		c.addGroups("a", "b", "c")
		Check(t, c.Commands.Run())
	}
	for range 5 {
		frame()
	}
	if n := testing.AllocsPerRun(20, frame); n != 0 || c.buffers != 4 {
		t.Errorf("a list of %d command buffers makes %v allocations", c.buffers, n)
	}
}

func TestAWorkersFailureComesBackFromSubmit(t *testing.T) {
	c := newChain(t, Open(t))
	var failures atomic.Int32
	table := VulkanOf(c.device)
	end := table.EndCommandBuffer
	Replace(t, &table.EndCommandBuffer, func(buffer vk.CommandBuffer) vk.Result {
		result := end(buffer)
		if failures.Add(-1) >= 0 {
			return vk.ErrorOutOfDeviceMemory
		}
		return result
	})
	failOnWorker := func(times int32) {
		failures.Store(times)
		c.addGroups("a")
		Eventually(t, "a worker fails", func() bool { return failures.Load() < times })
	}

	failOnWorker(1)
	c.check(1, "a") // which is the second try

	before := c.want
	failOnWorker(3)
	if err := c.Submit(); !errors.Is(err, vk.ErrOutOfMemory) {
		t.Errorf("Submit gives %v, want it out of memory", err)
	}
	c.want = before
	c.addGroups("b")
	c.check(2, "b")
}

func TestClosingTheDeviceDuringEarlyEncoding(t *testing.T) {
	c := newChain(t, Open(t))
	c.addGroups("a", "b", "c")
	Check(t, c.device.Close())
	c.addGroups("d")
	if err := c.Submit(); !errors.Is(err, gpu.ErrClosed) {
		t.Errorf("Submit gives %v, want it closed", err)
	}
}

// The cancelled batch's number goes to the compute queue, so the main queue's semaphore skips it.
func TestNoQueueWaitsForACancelledBatch(t *testing.T) {
	d, queues := OpenWithFakeQueues(t)
	c := newChain(t, d)
	unrelated := [2]gpu.Buffer[uint32]{Zeros[uint32](t, d, 1), Zeros[uint32](t, d, 1)}
	Check(t, d.Wait())
	queues.Pause()
	c.addGroups("a")
	background, other := gpu.NewCommands(d, gpu.CommandsConfig{Background: true}), Commands(d)
	gpu.Clear(background, unrelated[0])
	Check(t, background.Submit())
	gpu.Clear(other, unrelated[1])
	Check(t, other.Submit())

	gpu.Clear(background, c.in.Dst)
	Check(t, background.Run())
	if held, _, _ := queues.Held(); held != 1 {
		t.Errorf("%d lists are left on the main queue, want the one that shares nothing", held)
	}
	c.check(1, "a")
}

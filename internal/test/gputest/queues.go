package gputest

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/vk"
)

// HideQueues leaves devices only their first queue family.
func HideQueues(table *vk.Table) {
	families := table.GetPhysicalDeviceQueueFamilyProperties
	table.GetPhysicalDeviceQueueFamilyProperties = func(d vk.PhysicalDevice, n *uint32, p *vk.QueueFamilyProperties) {
		*n = 1
		families(d, n, p)
		*n = 1
	}
}

// ShareImages says whether the device's later images are shared by its queues, or handed between them, whatever its driver.
func ShareImages(d *gpu.Device, shared bool) { (*device.Device)(d).Store().SharesImages = shared }

var fakeFamilies = [...]vk.QueueFlags{
	vk.QueueGraphicsBit | vk.QueueComputeBit | vk.QueueTransferBit,
	vk.QueueTransferBit,
	vk.QueueComputeBit | vk.QueueTransferBit,
}

// FakeQueues gives a device without a window a graphics, a transfer and a compute family, for which its first queue stands in.
// It holds submissions back, and passes them on in a random order that their semaphores allow. So a missing wait shows in the results.
type FakeQueues struct {
	table vk.Table // as it was

	mu     sync.Mutex
	queue  vk.Queue
	held   [len(fakeFamilies)][]heldSubmission
	passed map[vk.Semaphore]uint64 // the last signal that the driver has been given
	random *rand.Rand
	paused bool
}

type heldSubmission struct {
	waits    []vk.SemaphoreSubmitInfo
	commands []vk.CommandBufferSubmitInfo
	signal   vk.SemaphoreSubmitInfo
}

// OpenWithFakeQueues is Open with [FakeQueues].
func OpenWithFakeQueues(t testing.TB) (d *gpu.Device, queues *FakeQueues) {
	t.Helper()
	d = OpenEdited(t, func(table *vk.Table) { queues = NewFakeQueues(table) })
	return d, queues
}

// NewFakeQueues edits a table, which can then serve one device at a time.
func NewFakeQueues(table *vk.Table) *FakeQueues {
	f := &FakeQueues{table: *table, random: rand.New(rand.NewPCG(0, 0))}
	f.fakeFamilies(table)
	f.dropSharing(table)
	f.holdSubmissions(table)
	return f
}

// Pause lets a submission run only once the host waits for it, or for one that needs it.
func (f *FakeQueues) Pause() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.paused = true
}

// Held returns how many submissions have yet to run on each queue.
func (f *FakeQueues) Held() (graphics, compute, transfer int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.held[0]), len(f.held[2]), len(f.held[1])
}

func (f *FakeQueues) fakeFamilies(table *vk.Table) {
	table.GetPhysicalDeviceQueueFamilyProperties = func(d vk.PhysicalDevice, n *uint32, p *vk.QueueFamilyProperties) {
		*n = 1
		f.table.GetPhysicalDeviceQueueFamilyProperties(d, n, p)
		*n = uint32(len(fakeFamilies))
		for i := 0; p != nil && i < len(fakeFamilies); i++ {
			family := &unsafe.Slice(p, *n)[i]
			*family = *p
			family.QueueFlags = fakeFamilies[i]
		}
	}
	table.CreateDevice = func(d vk.PhysicalDevice, info *vk.DeviceCreateInfo, out *vk.Device) vk.Result {
		info.QueueCreateInfoCount = 1
		f.passed = map[vk.Semaphore]uint64{}
		return f.table.CreateDevice(d, info, out)
	}
	table.GetDeviceQueue = func(d vk.Device, family, index uint32, out *vk.Queue) {
		f.table.GetDeviceQueue(d, 0, index, out)
		f.queue = *out
		*out = vk.Queue(1 + family)
	}
	table.CreateCommandPool = func(d vk.Device, info *vk.CommandPoolCreateInfo, out *vk.CommandPool) vk.Result {
		info.QueueFamilyIndex = 0
		return f.table.CreateCommandPool(d, info, out)
	}
}

func (f *FakeQueues) dropSharing(table *vk.Table) {
	table.CreateBuffer = func(d vk.Device, info *vk.BufferCreateInfo, out *vk.Buffer) vk.Result {
		info.SharingMode, info.QueueFamilyIndexCount = vk.SharingModeExclusive, 0
		return f.table.CreateBuffer(d, info, out)
	}
	table.CreateImage = func(d vk.Device, info *vk.ImageCreateInfo, out *vk.Image) vk.Result {
		info.SharingMode, info.QueueFamilyIndexCount = vk.SharingModeExclusive, 0
		return f.table.CreateImage(d, info, out)
	}
	table.CmdPipelineBarrier2 = func(c vk.CommandBuffer, info *vk.DependencyInfo) {
		barriers := unsafe.Slice(info.PImageMemoryBarriers, info.ImageMemoryBarrierCount)
		for i := range barriers {
			barriers[i].SrcQueueFamilyIndex, barriers[i].DstQueueFamilyIndex = vk.QueueFamilyIgnored, vk.QueueFamilyIgnored
		}
		f.table.CmdPipelineBarrier2(c, info)
	}
}

func (f *FakeQueues) holdSubmissions(table *vk.Table) {
	table.QueueSubmit2 = func(queue vk.Queue, _ uint32, info *vk.SubmitInfo2, _ vk.Fence) vk.Result {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.held[queue-1] = append(f.held[queue-1], heldSubmission{
			waits:    slices.Clone(unsafe.Slice(info.PWaitSemaphoreInfos, info.WaitSemaphoreInfoCount)),
			commands: slices.Clone(unsafe.Slice(info.PCommandBufferInfos, info.CommandBufferInfoCount)),
			signal:   *info.PSignalSemaphoreInfos,
		})
		return vk.Success
	}
	table.GetSemaphoreCounterValue = func(d vk.Device, semaphore vk.Semaphore, value *uint64) vk.Result {
		f.makeSomeProgress()
		return f.table.GetSemaphoreCounterValue(d, semaphore, value)
	}
	table.WaitSemaphores = func(d vk.Device, info *vk.SemaphoreWaitInfo, timeout uint64) vk.Result {
		f.mu.Lock()
		for i, semaphore := range unsafe.Slice(info.PSemaphores, info.SemaphoreCount) {
			f.passUpTo(semaphore, unsafe.Slice(info.PValues, info.SemaphoreCount)[i])
		}
		f.mu.Unlock()
		return f.table.WaitSemaphores(d, info, timeout)
	}
	table.DeviceWaitIdle = func(d vk.Device) vk.Result {
		f.mu.Lock()
		defer f.mu.Unlock()
		for family := range f.held {
			for len(f.held[family]) > 0 {
				f.passOldest(family)
			}
		}
		return f.table.DeviceWaitIdle(d)
	}
}

// makeSomeProgress is slow enough for submissions to pile up, and yet lets a program that only polls finish.
func (f *FakeQueues) makeSomeProgress() {
	const pollsPerStep = 4
	f.mu.Lock()
	defer f.mu.Unlock()
	family := f.random.IntN(len(f.held))
	if !f.paused && len(f.held[family]) > 0 && f.random.IntN(pollsPerStep) == 0 {
		f.passOldest(family)
	}
}

// passUpTo passes on what it takes for a semaphore to reach a value.
func (f *FakeQueues) passUpTo(semaphore vk.Semaphore, value uint64) {
	for f.passed[semaphore] < value {
		family := slices.IndexFunc(f.held[:], func(held []heldSubmission) bool { return len(held) > 0 && held[0].signal.Semaphore == semaphore })
		if family < 0 {
			panic("a wait would hang: no submission signals its value")
		}
		if f.held[family][0].signal.Value > value {
			panic("a wait is for a value that its semaphore skips, which older validation layers can hang on")
		}
		f.passOldest(family)
	}
}

func (f *FakeQueues) passOldest(family int) {
	s := f.held[family][0]
	f.held[family] = f.held[family][1:]
	for _, wait := range s.waits {
		f.passUpTo(wait.Semaphore, wait.Value)
	}
	var a vk.Arena
	defer a.Free()
	info := vk.New(&a, vk.SubmitInfo2{
		WaitSemaphoreInfoCount: uint32(len(s.waits)), PWaitSemaphoreInfos: vk.Slice(&a, s.waits...),
		CommandBufferInfoCount: uint32(len(s.commands)), PCommandBufferInfos: vk.Slice(&a, s.commands...),
		SignalSemaphoreInfoCount: 1, PSignalSemaphoreInfos: vk.New(&a, s.signal),
	})
	if err := f.table.QueueSubmit2(f.queue, 1, info, 0).Err("submitting for a fake queue"); err != nil {
		panic(err)
	}
	f.passed[s.signal.Semaphore] = s.signal.Value
}

package hazard_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

// This is the part of the model that spans queues, of which there is one in each family.

type submission struct {
	family uint32
	number int
	// follows has, for each family, the last submission that semaphores have put before this one.
	follows map[uint32]int
	needs   []need
}

// A need is a hazard with a submission on another queue. Only the waits, which come last, tell whether it is a fault.
type need struct {
	subresource
	earlier *submission
	hazard  string
}

type signal struct {
	semaphore vk.Semaphore
	value     uint64
}

// An ownershipTransfer has been released, and not yet acquired.
type ownershipTransfer struct{ from, to uint32 }

type queueModel struct {
	families []vk.QueueFamilyProperties
	// sharedBy lists the families of each concurrent buffer and image.
	sharedBy map[uint64][]uint32
	current  *submission
	last     map[uint32]*submission
	signals  map[signal]*submission

	ignoreWaits, ignoreOwnership bool
	waits, transfers             int
}

// isElsewhere reports an event on another queue, which barriers do nothing for, and notes that it must come first.
func (m *model) isElsewhere(p subresource, e *event, hazard string) bool {
	if e.by.family == m.current.family {
		return false
	}
	m.current.needs = append(m.current.needs, need{subresource: p, earlier: e.by, hazard: hazard})
	return true
}

// checkOwner applies the rules of sharing to a use. The first use of an exclusive subresource makes its queue the owner.
func (m *model) checkOwner(p subresource) {
	h, family := m.at(p), m.current.family
	switch shared := m.sharedBy[p.handle]; {
	case slices.Contains(shared, family):
	case shared != nil || h.transfer != nil || h.owner != nil && *h.owner != family:
		m.fault(p, "a use by a queue that is not the owner")
	default:
		h.owner = &family
	}
}

// transferOwnership applies a release or an acquire.
func (m *model) transferOwnership(p subresource, transfer ownershipTransfer) {
	h, family := m.at(p), m.current.family
	switch {
	case m.ignoreOwnership:
	case family == transfer.from && m.sharedBy[p.handle] == nil:
		m.checkOwner(p)
		h.transfer = &transfer
	case family == transfer.to && h.transfer != nil && *h.transfer == transfer:
		h.transfer = nil
		h.owner = &family
		m.transfers++
	default:
		m.fault(p, "an ownership transfer whose halves do not match")
	}
}

// wantQueue checks that the current queue can do one of some jobs.
func (m *model) wantQueue(jobs vk.QueueFlags, what string) {
	if m.families[m.current.family].QueueFlags&jobs == 0 {
		m.faults = append(m.faults, fmt.Sprintf("%s on family %d", what, m.current.family))
	}
}

func (m *model) checkStages(stages vk.PipelineStageFlags2) {
	const (
		anyQueue = vk.PipelineStage2AllCommandsBit | vk.PipelineStage2AllTransferBit | vk.PipelineStage2HostBit
		compute  = vk.PipelineStage2ComputeShaderBit | vk.PipelineStage2DrawIndirectBit
	)
	if stages&compute != 0 {
		m.wantQueue(vk.QueueComputeBit, "a compute stage")
	}
	if stages&^(anyQueue|compute) != 0 {
		m.wantQueue(vk.QueueGraphicsBit, "a graphics stage")
	}
}

func (m *model) submit(info *vk.SubmitInfo2) {
	s := m.current
	if previous := m.last[s.family]; previous != nil {
		maps.Copy(s.follows, previous.follows)
	}
	s.follows[s.family] = s.number
	for _, wait := range unsafe.Slice(info.PWaitSemaphoreInfos, info.WaitSemaphoreInfoCount) {
		m.waits++
		if m.ignoreWaits || wait.StageMask != vk.PipelineStage2AllCommandsBit {
			continue
		}
		for family, number := range m.signals[signal{semaphore: wait.Semaphore, value: wait.Value}].follows {
			s.follows[family] = max(s.follows[family], number)
		}
	}
	for _, n := range s.needs {
		if s.follows[n.earlier.family] < n.earlier.number {
			m.fault(n.subresource, n.hazard+" across queues")
		}
	}
	m.last[s.family] = s
	m.signals[signal{semaphore: info.PSignalSemaphoreInfos.Semaphore, value: info.PSignalSemaphoreInfos.Value}] = s
}

func (m *model) watchQueues(t testing.TB, d *gpu.Device) {
	table := VulkanOf(d)
	m.families = Must(vk.Enumerate("", func(n *uint32, p *vk.QueueFamilyProperties) vk.Result {
		table.GetPhysicalDeviceQueueFamilyProperties((*device.Device)(d).Store().Physical, n, p)
		return vk.Success
	}))(t)
	m.last, m.signals = map[uint32]*submission{}, map[signal]*submission{}
	pools, commands := map[vk.CommandPool]uint32{}, map[vk.CommandBuffer]uint32{}
	createPool, allocate, begin, submit := table.CreateCommandPool, table.AllocateCommandBuffers, table.BeginCommandBuffer, table.QueueSubmit2
	Replace(t, &table.CreateCommandPool, func(d vk.Device, info *vk.CommandPoolCreateInfo, pool *vk.CommandPool) vk.Result {
		family := info.QueueFamilyIndex
		defer func() { pools[*pool] = family }()
		return createPool(d, info, pool)
	})
	Replace(t, &table.AllocateCommandBuffers, func(d vk.Device, info *vk.CommandBufferAllocateInfo, c *vk.CommandBuffer) vk.Result {
		defer func() { commands[*c] = pools[info.CommandPool] }()
		return allocate(d, info, c)
	})
	Replace(t, &table.BeginCommandBuffer, func(c vk.CommandBuffer, info *vk.CommandBufferBeginInfo) vk.Result {
		m.current = &submission{family: commands[c], number: len(m.signals) + 1, follows: map[uint32]int{}}
		return begin(c, info)
	})
	Replace(t, &table.QueueSubmit2, func(queue vk.Queue, n uint32, info *vk.SubmitInfo2, fence vk.Fence) vk.Result {
		var own vk.Queue
		table.GetDeviceQueue((*device.Device)(d).Store().Handle, m.current.family, 0, &own)
		if queue != own {
			m.faults = append(m.faults, "a command buffer of another family")
		}
		m.submit(info)
		return submit(queue, n, info, fence)
	})
}

func (m *model) watchSharing(t testing.TB, table *vk.Table) {
	m.sharedBy = map[uint64][]uint32{}
	familiesOf := func(mode vk.SharingMode, families *uint32, n uint32) []uint32 {
		if mode != vk.SharingModeConcurrent {
			return nil
		}
		return slices.Clone(unsafe.Slice(families, n))
	}
	createBuffer, createImage := table.CreateBuffer, table.CreateImage
	Replace(t, &table.CreateBuffer, func(d vk.Device, info *vk.BufferCreateInfo, b *vk.Buffer) vk.Result {
		families := familiesOf(info.SharingMode, info.PQueueFamilyIndices, info.QueueFamilyIndexCount)
		defer func() { m.sharedBy[uint64(*b)] = families }()
		return createBuffer(d, info, b)
	})
	Replace(t, &table.CreateImage, func(d vk.Device, info *vk.ImageCreateInfo, image *vk.Image) vk.Result {
		families := familiesOf(info.SharingMode, info.PQueueFamilyIndices, info.QueueFamilyIndexCount)
		defer func() { m.sharedBy[uint64(*image)] = families }()
		return createImage(d, info, image)
	})
}

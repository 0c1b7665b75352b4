package faults_test

import (
	"sync"
	"testing"
	"unsafe"

	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

const (
	local    = vk.MemoryPropertyDeviceLocalBit
	visible  = vk.MemoryPropertyHostVisibleBit
	coherent = vk.MemoryPropertyHostCoherentBit
	cached   = vk.MemoryPropertyHostCachedBit
	mebibyte = 1 << 20
)

// heaps gives the device other kinds of memory, in heaps that fill up. The real device's best kinds stand behind them.
type heaps struct {
	types []vk.MemoryType
	sizes []uint64

	mu     sync.Mutex
	real   vk.PhysicalDeviceMemoryProperties
	used   [2]uint64
	blocks map[vk.DeviceMemory]vk.MemoryAllocateInfo
	// These have the properties of each kind that has been used in that way.
	allocated, mapped map[vk.MemoryPropertyFlags]bool
}

// fakeHeaps makes a local heap and one of the host's, with these sizes.
func fakeHeaps(t *testing.T, localSize, hostSize uint64, types ...vk.MemoryType) *heaps {
	h := &heaps{
		types: types, sizes: []uint64{localSize, hostSize}, blocks: map[vk.DeviceMemory]vk.MemoryAllocateInfo{},
		allocated: map[vk.MemoryPropertyFlags]bool{}, mapped: map[vk.MemoryPropertyFlags]bool{},
	}
	h.describe(t)
	table := Vulkan(t)
	allocate, free, mapMemory := table.AllocateMemory, table.FreeMemory, table.MapMemory
	Replace(t, &table.AllocateMemory, func(d vk.Device, info *vk.MemoryAllocateInfo, out *vk.DeviceMemory) vk.Result {
		h.mu.Lock()
		defer h.mu.Unlock()
		asked, kind := *info, h.types[info.MemoryTypeIndex]
		if asked.AllocationSize > h.sizes[kind.HeapIndex] {
			t.Errorf("a block of %d bytes is larger than its heap, which Vulkan forbids", asked.AllocationSize)
		}
		if h.used[kind.HeapIndex]+asked.AllocationSize > h.sizes[kind.HeapIndex] {
			return vk.ErrorOutOfDeviceMemory
		}
		info.MemoryTypeIndex = h.realType(kind.PropertyFlags)
		r := allocate(d, info, out)
		if r == vk.Success {
			h.used[kind.HeapIndex] += asked.AllocationSize
			h.blocks[*out], h.allocated[kind.PropertyFlags] = asked, true
		}
		return r
	})
	Replace(t, &table.FreeMemory, func(d vk.Device, memory vk.DeviceMemory) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.used[h.types[h.blocks[memory].MemoryTypeIndex].HeapIndex] -= h.blocks[memory].AllocationSize
		delete(h.blocks, memory)
		free(d, memory)
	})
	Replace(t, &table.MapMemory, func(d vk.Device, memory vk.DeviceMemory, offset, size uint64, flags vk.MemoryMapFlags, out *unsafe.Pointer) vk.Result {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.mapped[h.types[h.blocks[memory].MemoryTypeIndex].PropertyFlags] = true
		return mapMemory(d, memory, offset, size, flags, out)
	})
	return h
}

func (h *heaps) describe(t *testing.T) {
	table := Vulkan(t)
	properties, ofBuffer, ofImage := table.GetPhysicalDeviceMemoryProperties, table.GetBufferMemoryRequirements, table.GetImageMemoryRequirements
	Replace(t, &table.GetPhysicalDeviceMemoryProperties, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceMemoryProperties) {
		properties(d, p)
		if h.real.MemoryTypeCount == 0 {
			h.real = *p
		}
		p.MemoryTypeCount, p.MemoryHeapCount = uint32(copy(p.MemoryTypes[:], h.types)), 2
		p.MemoryHeaps[0], p.MemoryHeaps[1] = vk.MemoryHeap{Size: h.sizes[0], Flags: vk.MemoryHeapDeviceLocalBit}, vk.MemoryHeap{Size: h.sizes[1]}
	})
	Replace(t, &table.GetBufferMemoryRequirements, func(d vk.Device, b vk.Buffer, need *vk.MemoryRequirements) {
		ofBuffer(d, b, need)
		need.MemoryTypeBits = 1<<len(h.types) - 1
	})
	Replace(t, &table.GetImageMemoryRequirements, func(d vk.Device, m vk.Image, need *vk.MemoryRequirements) {
		ofImage(d, m, need)
		need.MemoryTypeBits = 1<<len(h.types) - 1
	})
}

func (h *heaps) realType(properties vk.MemoryPropertyFlags) uint32 {
	needed := local
	if properties&visible != 0 {
		needed = visible | coherent
	}
	i := uint32(0)
	for h.real.MemoryTypes[i].PropertyFlags&needed != needed {
		i++
	}
	return i
}

// fakeDiscreteGPU is a card with little memory, of which the host can see none.
func fakeDiscreteGPU(t *testing.T, size uint64) *heaps {
	return fakeHeaps(t, size, 256*mebibyte, vk.MemoryType{PropertyFlags: local}, vk.MemoryType{PropertyFlags: visible | coherent, HeapIndex: 1})
}

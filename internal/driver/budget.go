package driver

import (
	"slices"
	"sync"
	"unsafe"

	"github.com/scoria/scoria/internal/vk"
)

const memoryBudgetExtension = "VK_EXT_memory_budget"

// budgetQuery is reused, since a profiler asks often.
var budgetQuery struct {
	sync.Mutex
	vk.Arena
}

// SharesHostMemory reports that all of the device's heaps are parts of the host's memory. The local one may
// then be only what the firmware has set aside, such as 256 MiB, and the others are about as fast.
func (ad *Adapter) SharesHostMemory() bool {
	return ad.DeviceType == vk.PhysicalDeviceTypeIntegratedGpu
}

// LocalMemory returns how many bytes the device has for buffers and images.
func (ad *Adapter) LocalMemory() uint64 {
	return ad.sumLocalHeaps(func(heap int) uint64 { return ad.Memory.MemoryHeaps[heap].Size })
}

// sumLocalHeaps adds a figure up over all heaps if they are the host's memory, and otherwise takes the largest local heap's.
func (ad *Adapter) sumLocalHeaps(bytesOf func(heap int) uint64) (total uint64) {
	var largest uint64
	for i, heap := range ad.Memory.MemoryHeaps[:ad.Memory.MemoryHeapCount] {
		switch {
		case ad.SharesHostMemory():
			total += bytesOf(i)
		case heap.Flags&vk.MemoryHeapDeviceLocalBit != 0 && heap.Size > largest:
			largest = heap.Size
			total = bytesOf(i)
		}
	}
	return total
}

// MemoryBudget returns what the process can use of LocalMemory.
func (d *Device) MemoryBudget() uint64 {
	if !slices.Contains(d.extensions, memoryBudgetExtension) || d.Enter() != nil {
		return d.LocalMemory()
	}
	defer d.Leave()
	budgetQuery.Lock()
	defer budgetQuery.Unlock()
	a := &budgetQuery.Arena
	a.Reset()
	budget := vk.New(a, vk.PhysicalDeviceMemoryBudgetProperties{})
	d.VK.GetPhysicalDeviceMemoryProperties2(d.Physical, vk.New(a, vk.PhysicalDeviceMemoryProperties2{PNext: unsafe.Pointer(budget)}))
	return d.sumLocalHeaps(func(heap int) uint64 { return budget.HeapBudget[heap] })
}

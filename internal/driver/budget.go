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

// MemoryBudget returns what the process can use of the largest local heap.
func (d *Device) MemoryBudget() uint64 {
	size := d.LocalMemory()
	if !slices.Contains(d.extensions, memoryBudgetExtension) || d.Enter() != nil {
		return size
	}
	defer d.Leave()
	budgetQuery.Lock()
	defer budgetQuery.Unlock()
	a := &budgetQuery.Arena
	a.Reset()
	budget := vk.New(a, vk.PhysicalDeviceMemoryBudgetProperties{})
	vk.GetPhysicalDeviceMemoryProperties2(d.Physical, vk.New(a, vk.PhysicalDeviceMemoryProperties2{PNext: unsafe.Pointer(budget)}))
	for i, heap := range d.Memory.MemoryHeaps[:d.Memory.MemoryHeapCount] {
		if heap.Size == size && heap.Flags&vk.MemoryHeapDeviceLocalBit != 0 {
			return budget.HeapBudget[i]
		}
	}
	return size
}

// Package memory carves buffers and images out of a few large device allocations,
// since drivers allow few and make them slowly.
package memory

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/vk"
)

// A pool's blocks double from the smallest size to the largest. A request
// for more than a quarter of the largest gets a block of its own.
const (
	smallestBlock = 8 << 20
	largestBlock  = 256 << 20
)

// Class says who reads and writes memory.
type Class int

// The classes. Host memory is always coherent, which every device must offer, so nothing is ever flushed.
const (
	Device   Class = iota // the device alone
	Upload                // the host writes
	Download              // the host reads
)

const host = vk.MemoryPropertyHostVisibleBit | vk.MemoryPropertyHostCoherentBit

// preferences lists the properties to look for, best first. Vulkan orders
// types so that the first match has the fewest other properties.
var preferences = [...][]vk.MemoryPropertyFlags{
	Device:   {vk.MemoryPropertyDeviceLocalBit, 0},
	Upload:   {host},
	Download: {host | vk.MemoryPropertyHostCachedBit, host},
}

// poolKey keeps images and buffers apart, so bufferImageGranularity never matters.
type poolKey struct {
	memoryType     uint32
	images, mapped bool
}

type block struct {
	key    poolKey
	memory vk.DeviceMemory
	size   uint64
	mapped unsafe.Pointer
	free   spans
	shared bool
}

func (b *block) empty() bool { return len(b.free) == 1 && b.free[0] == span{0, b.size} }

// An Allocation is part of a block.
type Allocation struct {
	Memory vk.DeviceMemory
	Offset uint64
	// Bytes is the host's view, unless the class is Device.
	Bytes []byte

	block *block
	size  uint64
}

// An Allocator is safe for concurrent use.
type Allocator struct {
	device *driver.Device

	mu             sync.Mutex
	pools          map[poolKey][]*block
	reserved, used uint64
}

// NewAllocator returns an allocator that holds nothing yet.
func NewAllocator(device *driver.Device) *Allocator {
	return &Allocator{device: device, pools: map[poolKey][]*block{}}
}

// Usage returns the bytes taken from the driver, and how many of them are handed out.
func (al *Allocator) Usage() (reserved, used uint64) {
	al.mu.Lock()
	defer al.mu.Unlock()
	return al.reserved, al.used
}

// Allocate finds memory for a buffer or an image.
func (al *Allocator) Allocate(need vk.MemoryRequirements, class Class, image bool) (Allocation, error) {
	memoryType, err := al.chooseType(need, class)
	if err != nil {
		return Allocation{}, err
	}
	key := poolKey{memoryType, image, class != Device}
	al.mu.Lock()
	defer al.mu.Unlock()
	b, offset, err := al.place(key, need)
	if err != nil {
		return Allocation{}, err
	}
	al.used += need.Size
	a := Allocation{Memory: b.memory, Offset: offset, block: b, size: need.Size}
	if key.mapped {
		a.Bytes = unsafe.Slice((*byte)(unsafe.Add(b.mapped, offset)), need.Size)
	}
	return a, nil
}

func (al *Allocator) chooseType(need vk.MemoryRequirements, class Class) (uint32, error) {
	memory := &al.device.Memory
	for _, wanted := range preferences[class] {
		for i, t := range memory.MemoryTypes[:memory.MemoryTypeCount] {
			if need.MemoryTypeBits>>i&1 == 0 || t.PropertyFlags&wanted != wanted {
				continue
			}
			if limit := min(al.device.MaxAllocation, memory.MemoryHeaps[t.HeapIndex].Size); need.Size > limit {
				return 0, fmt.Errorf("%w: %d bytes are past the device's limit of %d", vk.ErrOutOfMemory, need.Size, limit)
			}
			return uint32(i), nil
		}
	}
	return 0, errors.New("the device has no memory of a suitable type")
}

func (al *Allocator) place(key poolKey, need vk.MemoryRequirements) (b *block, offset uint64, err error) {
	if need.Size <= largestBlock/4 {
		var pooled uint64
		for _, b := range al.pools[key] {
			if offset, ok := b.free.take(need.Size, need.Alignment); ok {
				return b, offset, nil
			}
			pooled += b.size
		}
		if b, err = al.newBlock(key, min(max(pooled, smallestBlock, need.Size), largestBlock)); err == nil {
			b.shared, b.free = true, spans{{0, b.size}}
			al.pools[key] = append(al.pools[key], b)
			offset, _ = b.free.take(need.Size, need.Alignment)
			return b, offset, nil
		}
		// There may still be room for the request alone.
	}
	b, err = al.newBlock(key, need.Size)
	return b, 0, err
}

func (al *Allocator) newBlock(key poolKey, size uint64) (*block, error) {
	var a vk.Arena
	defer a.Free()
	device := al.device.Handle
	memory, err := vk.Create(fmt.Sprintf("allocating %d bytes", size), func(out *vk.DeviceMemory) vk.Result {
		return vk.AllocateMemory(device, vk.New(&a, vk.MemoryAllocateInfo{AllocationSize: size, MemoryTypeIndex: key.memoryType}), out)
	})
	if err != nil {
		return nil, err
	}
	mapped := vk.New[unsafe.Pointer](&a, nil)
	if key.mapped {
		if err := vk.MapMemory(device, memory, 0, vk.WholeSize, 0, mapped).Err("mapping memory"); err != nil {
			vk.FreeMemory(device, memory)
			return nil, err
		}
	}
	al.reserved += size
	return &block{key: key, memory: memory, size: size, mapped: *mapped}, nil
}

// Free returns an allocation, which the device must have finished with. Freeing the zero value does nothing.
func (al *Allocator) Free(a Allocation) {
	b := a.block
	if b == nil {
		return
	}
	al.mu.Lock()
	defer al.mu.Unlock()
	al.used -= a.size
	if !b.shared {
		al.release(b)
		return
	}
	b.free.give(span{a.Offset, a.Offset + a.size})
	if b.empty() {
		al.trim(b.key)
	}
}

// trim keeps one empty block, so that making and closing one thing does not call the driver each time.
// It must be no larger than the pool would add, or a dropped level's memory would stay.
func (al *Allocator) trim(key poolKey) {
	var inUse uint64
	var spare *block
	for _, b := range al.pools[key] {
		if !b.empty() {
			inUse += b.size
		} else if spare == nil || b.size < spare.size {
			spare = b
		}
	}
	al.pools[key] = slices.DeleteFunc(al.pools[key], func(b *block) bool {
		goes := b.empty() && (b != spare || b.size > max(inUse, smallestBlock))
		if goes {
			al.release(b)
		}
		return goes
	})
}

func (al *Allocator) release(b *block) {
	vk.FreeMemory(al.device.Handle, b.memory)
	al.reserved -= b.size
}

// Destroy returns the pools to the driver, once every allocation has been freed.
func (al *Allocator) Destroy() {
	al.mu.Lock()
	defer al.mu.Unlock()
	for _, pool := range al.pools {
		for _, b := range pool {
			al.release(b)
		}
	}
	clear(al.pools)
}

// Package memory sub-allocates buffers and images from a few large blocks of device memory,
// since drivers allow few allocations and make them slowly.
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

// A pool grows by an eighth at a time, so little of what it takes from the driver lies idle.
// A request for more than a quarter of the largest block gets a dedicated one.
const (
	growthDivisor  = 8
	smallestBlock  = 8 << 20
	largestBlock   = 256 << 20
	largestPooled  = largestBlock / 4
	lowMemoryBlock = 512 << 10 // the smallest when memory is short
)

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
	free   freeList
	pooled bool // or else dedicated to one allocation
}

func (b *block) empty() bool { return len(b.free) == 1 && b.free[0] == span{end: b.size} }

// An Allocation is part of a block.
type Allocation struct {
	Memory vk.DeviceMemory
	Offset uint64
	// Bytes is the mapped memory, unless the class is Device.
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

// Usage returns the bytes taken from the driver, and how many of them are in use.
func (al *Allocator) Usage() (reserved, used uint64) {
	al.mu.Lock()
	defer al.mu.Unlock()
	return al.reserved, al.used
}

// Allocate finds memory for a buffer or an image.
func (al *Allocator) Allocate(requirements vk.MemoryRequirements, class Class, image bool) (Allocation, error) {
	types := suitableTypes(&al.device.Adapter, requirements.MemoryTypeBits, class)
	keyOf := func(memoryType uint32) poolKey {
		return poolKey{memoryType: memoryType, images: image, mapped: class != Device}
	}
	al.mu.Lock()
	defer al.mu.Unlock()
	// Every heap's pool comes before a new block, or each request would ask a full heap again.
	for _, memoryType := range types {
		if b, offset := al.takeFromPool(keyOf(memoryType), requirements); b != nil {
			return al.suballocate(b, offset, requirements.Size), nil
		}
	}
	err := errNoType
	for _, memoryType := range types {
		var b *block
		b, err = al.takeNewBlock(keyOf(memoryType), requirements)
		if err == nil {
			return al.suballocate(b, 0, requirements.Size), nil
		}
		if !errors.Is(err, vk.ErrOutOfMemory) {
			break
		}
	}
	return Allocation{}, err
}

var errNoType = errors.New("the device has no memory of a suitable type")

func (al *Allocator) suballocate(b *block, offset, size uint64) Allocation {
	al.used += size
	a := Allocation{Memory: b.memory, Offset: offset, block: b, size: size}
	if b.key.mapped {
		a.Bytes = unsafe.Slice((*byte)(unsafe.Add(b.mapped, offset)), size)
	}
	return a
}

// takeFromPool returns nil if no block of the pool has room.
func (al *Allocator) takeFromPool(key poolKey, requirements vk.MemoryRequirements) (_ *block, offset uint64) {
	if requirements.Size > largestPooled {
		return nil, 0
	}
	for _, b := range al.pools[key] {
		if offset, ok := b.free.allocate(requirements.Size, requirements.Alignment); ok {
			return b, offset
		}
	}
	return nil, 0
}

// takeNewBlock returns a block whose start is taken for the request.
func (al *Allocator) takeNewBlock(key poolKey, requirements vk.MemoryRequirements) (*block, error) {
	memory := &al.device.Memory
	heap := memory.MemoryHeaps[memory.MemoryTypes[key.memoryType].HeapIndex]
	limit := min(al.device.MaxAllocation, heap.Size)
	if requirements.Size > limit {
		return nil, fmt.Errorf("%w: %d bytes are past the device's limit of %d", vk.ErrOutOfMemory, requirements.Size, limit)
	}
	if requirements.Size <= largestPooled {
		var poolSize uint64
		for _, b := range al.pools[key] {
			poolSize += b.size
		}
		// Near the end of a heap, smaller blocks keep each small resource from taking a dedicated allocation.
		for size := min(max(poolSize/growthDivisor, smallestBlock), largestBlock, limit); size >= lowMemoryBlock; size /= 4 {
			b, err := al.newBlock(key, max(size, requirements.Size))
			if err == nil {
				b.pooled = true
				b.free = freeList{{end: b.size}}
				al.pools[key] = append(al.pools[key], b)
				b.free.allocate(requirements.Size, requirements.Alignment)
				return b, nil
			}
			if size <= requirements.Size {
				return nil, err
			}
		}
	}
	return al.newBlock(key, requirements.Size)
}

func (al *Allocator) newBlock(key poolKey, size uint64) (*block, error) {
	var a vk.Arena
	defer a.Free()
	device := al.device.Handle
	memory, err := vk.Create(fmt.Sprintf("allocating %d bytes", size), func(out *vk.DeviceMemory) vk.Result {
		return al.device.VK.AllocateMemory(device, vk.New(&a, vk.MemoryAllocateInfo{AllocationSize: size, MemoryTypeIndex: key.memoryType}), out)
	})
	if err != nil {
		return nil, err
	}
	mapped := vk.New[unsafe.Pointer](&a, nil)
	if key.mapped {
		if err := al.device.VK.MapMemory(device, memory, 0, vk.WholeSize, 0, mapped).Err("mapping memory"); err != nil {
			al.device.VK.FreeMemory(device, memory)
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
	if !b.pooled {
		al.release(b)
		return
	}
	b.free.release(span{start: a.Offset, end: a.Offset + a.size})
	if b.empty() {
		al.trim(b.key)
	}
}

// trim keeps one empty block, so that making and closing one resource does not call the driver each time.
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
		released := b.empty() && (b != spare || b.size > max(inUse, smallestBlock))
		if released {
			al.release(b)
		}
		return released
	})
}

// FreeEmptyBlocks returns every empty block to the driver.
func (al *Allocator) FreeEmptyBlocks() {
	al.mu.Lock()
	defer al.mu.Unlock()
	for key, pool := range al.pools {
		al.pools[key] = slices.DeleteFunc(pool, func(b *block) bool {
			if b.empty() {
				al.release(b)
			}
			return b.empty()
		})
	}
}

func (al *Allocator) release(b *block) {
	al.device.VK.FreeMemory(al.device.Handle, b.memory)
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

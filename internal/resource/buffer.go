package resource

import (
	"fmt"
	"sync/atomic"

	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/vk"
)

// Every buffer can be used in every way; that costs nothing on any driver.
const bufferUsage = vk.BufferUsageStorageBufferBit | vk.BufferUsageUniformBufferBit |
	vk.BufferUsageVertexBufferBit | vk.BufferUsageIndexBufferBit | vk.BufferUsageIndirectBufferBit |
	vk.BufferUsageTransferSrcBit | vk.BufferUsageTransferDstBit

// A Buffer is a Vulkan buffer with its memory.
type Buffer struct {
	Object
	memory.Allocation
	Handle  vk.Buffer
	Size    int
	History *hazard.Resource
	// HasTrustedCounts reports that the engine writes its counts of indirect draws, and keeps them in range.
	HasTrustedCounts atomic.Bool
	// Roundings counts the recorded shaders that round what they store in it, so that each gets other random numbers.
	Roundings atomic.Uint32

	writes atomic.Uint64
}

// Writes returns a count that rises whenever a command that writes any of the buffer is recorded, whether or not it is then submitted.
func (b *Buffer) Writes() uint64 { return b.writes.Load() }

// CountWrite adds one to Writes.
func (b *Buffer) CountWrite() { b.writes.Add(1) }

// NewBuffer makes a buffer with undefined contents. Its size is rounded up, so that a kernel can read its end as a whole vector.
func (s *Store) NewBuffer(name string, size int, class memory.Class) (b *Buffer, err error) {
	if err := s.Enter(); err != nil {
		return nil, err
	}
	defer s.Leave()
	err = s.ReclaimOnOOM(func() error {
		b, err = s.newBuffer(name, size, class)
		return err
	})
	return b, err
}

func (s *Store) newBuffer(name string, size int, class memory.Class) (*Buffer, error) {
	b := &Buffer{Size: memory.AlignUp(size, 16)}
	s.Adopt(&b.Object, fmt.Sprintf("buffer %q", name), func() {
		s.VK.DestroyBuffer(s.Handle, b.Handle)
		s.Allocator.Free(b.Allocation)
	})
	if err := b.create(class); err != nil {
		_ = b.Close()
		return nil, fmt.Errorf("%s: %w", b.Name, err)
	}
	s.SetName(vk.ObjectTypeBuffer, uint64(b.Handle), name)
	b.History = hazard.ForBuffer(b.Handle)
	return b, nil
}

func (b *Buffer) create(class memory.Class) (err error) {
	s := b.Store
	if uint64(b.Size) > s.MaxAllocation {
		return fmt.Errorf("%d bytes are past the device's limit of %d", b.Size, s.MaxAllocation)
	}
	var a vk.Arena
	defer a.Free()
	info := vk.New(&a, vk.BufferCreateInfo{Size: uint64(b.Size), Usage: bufferUsage})
	info.SharingMode, info.QueueFamilyIndexCount, info.PQueueFamilyIndices = s.sharing(&a)
	b.Handle, err = vk.Create("creating it", func(out *vk.Buffer) vk.Result { return s.VK.CreateBuffer(s.Handle, info, out) })
	if err != nil {
		return err
	}
	var requirements vk.MemoryRequirements
	s.VK.GetBufferMemoryRequirements(s.Handle, b.Handle, &requirements)
	b.Allocation, err = s.Allocator.Allocate(requirements, class, false)
	if err != nil {
		return err
	}
	return s.VK.BindBufferMemory(s.Handle, b.Handle, b.Memory, b.Offset).Err("binding its memory")
}

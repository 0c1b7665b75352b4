package command

import (
	"slices"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// A commandBuffer has pools of its own, since only one thread at a time may use a pool.
type commandBuffer struct {
	pool        vk.CommandPool
	commands    vk.CommandBuffer
	sets        vk.DescriptorPool
	setCapacity setCount
}

func newCommandBuffer(store *resource.Store, queue driver.QueueKind) (b commandBuffer, err error) {
	var a vk.Arena
	defer a.Free()
	b.pool, err = vk.Create("making a command pool", func(out *vk.CommandPool) vk.Result {
		return store.VK.CreateCommandPool(store.Handle, vk.New(&a, vk.CommandPoolCreateInfo{
			Flags: vk.CommandPoolCreateTransientBit, QueueFamilyIndex: store.Families[queue],
		}), out)
	})
	if err != nil {
		return b, err
	}
	b.commands, err = vk.Create("making a command buffer", func(out *vk.CommandBuffer) vk.Result {
		return store.VK.AllocateCommandBuffers(store.Handle, vk.New(&a, vk.CommandBufferAllocateInfo{CommandPool: b.pool, CommandBufferCount: 1}), out)
	})
	if err != nil {
		b.destroy(store)
	}
	return b, err
}

func (b *commandBuffer) destroy(store *resource.Store) {
	store.VK.DestroyCommandPool(store.Handle, b.pool)
	store.VK.DestroyDescriptorPool(store.Handle, b.sets)
}

var descriptorTypes = [...]vk.DescriptorType{
	vk.DescriptorTypeStorageBuffer, vk.DescriptorTypeUniformBuffer, vk.DescriptorTypeCombinedImageSampler,
	vk.DescriptorTypeSampledImage, vk.DescriptorTypeStorageImage, vk.DescriptorTypeSampler,
}

// setCount counts descriptor sets, and their descriptors by type, for where they cannot be pushed.
type setCount struct {
	sets        uint32
	descriptors [len(descriptorTypes)]uint32
}

func (c *setCount) add(set []Descriptor) {
	c.sets++
	for i := range set {
		c.descriptors[slices.Index(descriptorTypes[:], set[i].Type)]++
	}
}

// prepareSets leaves an empty descriptor pool that is large enough.
func (b *commandBuffer) prepareSets(store *resource.Store, a *vk.Arena, need setCount) error {
	if need.sets == 0 {
		return nil
	}
	fits := need.sets <= b.setCapacity.sets
	for i, n := range need.descriptors {
		fits = fits && n <= b.setCapacity.descriptors[i]
	}
	if fits {
		return store.VK.ResetDescriptorPool(store.Handle, b.sets, 0).Err("resetting a descriptor pool")
	}
	return b.growSets(store, a, need)
}

func (b *commandBuffer) growSets(store *resource.Store, a *vk.Arena, need setCount) (err error) {
	capacity := setCount{sets: max(b.setCapacity.sets, 2*need.sets)}
	sizes := vk.Make[vk.DescriptorPoolSize](a, len(descriptorTypes))
	for i, t := range descriptorTypes {
		capacity.descriptors[i] = max(b.setCapacity.descriptors[i], 2*need.descriptors[i], 1)
		sizes[i] = vk.DescriptorPoolSize{Type: t, DescriptorCount: capacity.descriptors[i]}
	}
	store.VK.DestroyDescriptorPool(store.Handle, b.sets)
	b.setCapacity = setCount{}
	info := vk.New(a, vk.DescriptorPoolCreateInfo{MaxSets: capacity.sets, PoolSizeCount: uint32(len(sizes)), PPoolSizes: &sizes[0]})
	b.sets, err = vk.Create("making a descriptor pool", func(out *vk.DescriptorPool) vk.Result {
		return store.VK.CreateDescriptorPool(store.Handle, info, out)
	})
	if err == nil {
		b.setCapacity = capacity
	}
	return err
}

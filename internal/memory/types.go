package memory

import (
	"slices"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/vk"
)

// Class says who reads and writes memory.
type Class int

// The classes. Host memory is always coherent, which every device must offer, so nothing is ever flushed.
const (
	Device   Class = iota // the device alone
	Upload                // the host writes
	Download              // the host reads
)

const (
	host = vk.MemoryPropertyHostVisibleBit | vk.MemoryPropertyHostCoherentBit
	// Types with any other property, such as protected ones, need features that are off.
	usableProperties = host | vk.MemoryPropertyHostCachedBit | vk.MemoryPropertyDeviceLocalBit
)

// preferences lists the properties to look for, best first. Vulkan orders
// types so that the first match has the fewest other properties.
var preferences = [...][]vk.MemoryPropertyFlags{
	Device:   {vk.MemoryPropertyDeviceLocalBit, 0},
	Upload:   {host},
	Download: {host | vk.MemoryPropertyHostCachedBit, host},
}

// suitableTypes returns the best of the allowed types in each heap, best first. The host's classes
// move on to any heap, since the first may be a small BAR window into the device's memory. The device's
// class does not spill from a discrete GPU into the host's memory: a game would run slowly, and never be told why.
func suitableTypes(adapter *driver.Adapter, allowed uint32, class Class) (types []uint32) {
	memory := &adapter.Memory
	for _, wanted := range preferences[class] {
		for i, t := range memory.MemoryTypes[:memory.MemoryTypeCount] {
			sameHeap := func(other uint32) bool { return memory.MemoryTypes[other].HeapIndex == t.HeapIndex }
			if allowed>>i&1 == 1 && t.PropertyFlags&wanted == wanted && t.PropertyFlags&^usableProperties == 0 && !slices.ContainsFunc(types, sameHeap) {
				types = append(types, uint32(i))
			}
		}
		if class == Device && types != nil && !adapter.SharesHostMemory() {
			break
		}
	}
	return types
}

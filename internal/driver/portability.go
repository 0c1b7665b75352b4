package driver

import (
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/vk"
)

// subsetFeatures is VkPhysicalDevicePortabilitySubsetFeaturesKHR. It is provisional, and so in no header that the binding is held to.
type subsetFeatures struct {
	sType vk.StructureType
	_     unsafe.Pointer
	_     [15]vk.Bool32
}

// portableFeatures returns a pNext link that turns on all that a driver such as MoltenVK has of what
// others have without asking, or nil. Shadows need one of them, mutableComparisonSamplers.
func (ad *Adapter) portableFeatures(a *vk.Arena) unsafe.Pointer {
	if !slices.Contains(ad.extensions, portabilitySubset) {
		return nil
	}
	offered := unsafe.Pointer(vk.New(a, subsetFeatures{sType: 1000163000}))
	vk.GetPhysicalDeviceFeatures2(ad.Physical, vk.New(a, vk.PhysicalDeviceFeatures2{PNext: offered}))
	return offered
}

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

// subsetProperties is VkPhysicalDevicePortabilitySubsetPropertiesKHR.
type subsetProperties struct {
	sType                 vk.StructureType
	_                     unsafe.Pointer
	vertexStrideAlignment uint32
}

const (
	subsetFeaturesType   = 1000163000
	subsetPropertiesType = 1000163001
)

// portableFeatures returns a pNext link that enables every portability subset feature that a
// driver such as MoltenVK offers, or nil. Shadows need one of them, mutableComparisonSamplers.
func (d *Device) portableFeatures(a *vk.Arena) unsafe.Pointer {
	if !slices.Contains(d.extensions, portabilitySubset) {
		return nil
	}
	offered := unsafe.Pointer(vk.New(a, subsetFeatures{sType: subsetFeaturesType}))
	d.VK.GetPhysicalDeviceFeatures2(d.Physical, vk.New(a, vk.PhysicalDeviceFeatures2{PNext: offered}))
	return offered
}

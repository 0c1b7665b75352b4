package gpu_test

import (
	"testing"

	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

func TestInfoTellsTheKindOfDevice(t *testing.T) {
	for _, kind := range []vk.PhysicalDeviceType{vk.PhysicalDeviceTypeIntegratedGpu, vk.PhysicalDeviceTypeDiscreteGpu, vk.PhysicalDeviceTypeCpu} {
		info := OpenEdited(t, func(table *vk.Table) {
			properties := table.GetPhysicalDeviceProperties
			table.GetPhysicalDeviceProperties = func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties) {
				properties(d, p)
				p.DeviceType = kind
			}
		}).Info()
		if info.Integrated != (kind == vk.PhysicalDeviceTypeIntegratedGpu) || info.Software != (kind == vk.PhysicalDeviceTypeCpu) {
			t.Errorf("device type %d has Integrated %v and Software %v", kind, info.Integrated, info.Software)
		}
	}
}

func TestAMinimalDeviceAdmitsWhatItLacks(t *testing.T) {
	store := (*device.Device)(OpenMinimal(t)).Store()
	if store.HasDrawIndirectFirstInstance() || store.DrawIndirectCount || store.MaxStorageBuffers() != 4 {
		t.Errorf("first instance %v, draw count %v, %d storage buffers", store.HasDrawIndirectFirstInstance(), store.DrawIndirectCount, store.MaxStorageBuffers())
	}
}

package driver

import (
	"slices"

	"github.com/scoria/scoria/internal/vk"
)

// A QueueKind names one of a device's queues by its job.
type QueueKind uint8

// Every device has the main queue, which can do all work. The others exist where a family is dedicated to them.
const (
	MainQueue QueueKind = iota
	ComputeQueue
	TransferQueue
	QueueKinds // how many there are
)

// findQueues looks for a family that draws and computes and, given a surface, one that presents: the same, if it can be.
func (ad *Adapter) findQueues(in *Instance, surface vk.Surface) error {
	families, _ := vk.Enumerate("", func(n *uint32, p *vk.QueueFamilyProperties) vk.Result {
		in.VK.GetPhysicalDeviceQueueFamilyProperties(ad.Physical, n, p)
		return vk.Success
	})
	const needed = vk.QueueGraphicsBit | vk.QueueComputeBit
	var graphicsAndCompute, presenting []uint32
	for i, family := range families {
		if family.QueueFlags&needed == needed {
			graphicsAndCompute = append(graphicsAndCompute, uint32(i))
		}
		presents, err := ad.presents(in, uint32(i), surface)
		if err != nil {
			return err
		}
		if presents {
			presenting = append(presenting, uint32(i))
		}
	}
	both := slices.IndexFunc(graphicsAndCompute, func(family uint32) bool { return slices.Contains(presenting, family) })
	switch {
	case graphicsAndCompute == nil:
		ad.Unusable = "it has no queue for both graphics and compute"
		return nil
	case presenting == nil:
		ad.Unusable = "it cannot draw to this window"
		return nil
	case both >= 0:
		ad.Families[MainQueue], ad.PresentFamily = graphicsAndCompute[both], graphicsAndCompute[both]
	default:
		ad.Families[MainQueue], ad.PresentFamily = graphicsAndCompute[0], presenting[0]
	}
	ad.TimestampBits = families[ad.Families[MainQueue]].TimestampValidBits
	ad.Families[ComputeQueue] = ad.dedicatedFamily(families, vk.QueueComputeBit)
	ad.Families[TransferQueue] = ad.dedicatedFamily(families, vk.QueueTransferBit)
	return nil
}

// dedicatedFamily returns the first family whose job is just the given one, or else the main queue's.
// It must have that one's timestamps, so that a list is timed alike wherever it runs.
func (ad *Adapter) dedicatedFamily(families []vk.QueueFamilyProperties, job vk.QueueFlags) uint32 {
	const incidental = vk.QueueTransferBit | vk.QueueSparseBindingBit | vk.QueueProtectedBit
	for i, family := range families {
		if family.QueueFlags&job != 0 && family.QueueFlags&^(job|incidental) == 0 && family.TimestampValidBits == ad.TimestampBits {
			return uint32(i)
		}
	}
	return ad.Families[MainQueue]
}

// presents is true of every family if there is no surface.
func (ad *Adapter) presents(in *Instance, family uint32, surface vk.Surface) (bool, error) {
	if surface == 0 || !slices.Contains(ad.extensions, swapchainExtension) {
		return surface == 0, nil
	}
	var supported vk.Bool32
	err := in.VK.GetPhysicalDeviceSurfaceSupport(ad.Physical, family, surface, &supported).Err("querying the window")
	return err == nil && supported == vk.True, err
}

// HasQueue reports whether the device has a queue of a kind.
func (ad *Adapter) HasQueue(kind QueueKind) bool {
	return kind == MainQueue || ad.Families[kind] != ad.Families[MainQueue]
}

// WorkFamilies returns the families that lists run on, each once, and the main queue's first.
func (ad *Adapter) WorkFamilies() (families []uint32) {
	for kind := range QueueKinds {
		if ad.HasQueue(kind) {
			families = append(families, ad.Families[kind])
		}
	}
	return families
}

// queueInfos asks for one queue of each family in use. The main one has priority, so that frames go before background work.
func (ad *Adapter) queueInfos(a *vk.Arena) (infos []vk.DeviceQueueCreateInfo) {
	families := ad.WorkFamilies()
	if !slices.Contains(families, ad.PresentFamily) {
		families = append(families, ad.PresentFamily)
	}
	for _, family := range families {
		priority := vk.New[float32](a, 0)
		if family == ad.Families[MainQueue] {
			*priority = 1
		}
		infos = append(infos, vk.DeviceQueueCreateInfo{QueueFamilyIndex: family, QueueCount: 1, PQueuePriorities: priority})
	}
	return infos
}

func (d *Device) getQueues(a *vk.Arena) {
	queue := vk.New[vk.Queue](a, 0)
	for kind, family := range d.Families {
		d.VK.GetDeviceQueue(d.Handle, family, 0, queue)
		d.Queues[kind] = *queue
	}
	d.VK.GetDeviceQueue(d.Handle, d.PresentFamily, 0, queue)
	d.PresentQueue = *queue
}

package driver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/scoria/scoria/internal/vk"
)

const vulkan14 = 1<<22 | 4<<12

// An Adapter is a physical device and what it offers.
type Adapter struct {
	Physical vk.PhysicalDevice
	Name     string
	Driver   string
	vk.PhysicalDeviceProperties
	Memory vk.PhysicalDeviceMemoryProperties
	Subgroups
	// VertexAlignment is what the strides and offsets of vertex attributes must be multiples of.
	VertexAlignment int
	// OnMetal reports that the driver translates shaders for Metal.
	OnMetal bool
	// InlinesUniforms reports a lavapipe from before Vulkan 1.4, which may compile a shader again at each use, and leak it.
	InlinesUniforms bool
	// KeepsDrawCount reports lavapipe, which applies the count of an indirect draw to later ones that have none.
	KeepsDrawCount bool
	// These report that shaders can ask for infinities, NaNs and -0 to be kept.
	KeepsSpecialFloats, KeepsSpecialDoubles bool
	// MaxAllocation bounds one buffer or image, in bytes.
	MaxAllocation uint64
	// Families has the family of each queue. Where the device lacks one, it is the main queue's.
	Families [QueueKinds]uint32
	// TimestampBits is the valid bits of their timestamps.
	TimestampBits uint32
	// SharesImages reports a driver on which concurrent sharing costs an image nothing. Others may stop compressing it.
	SharesImages bool
	// PresentFamily presents the swapchain's images. It is the main queue's wherever that can.
	PresentFamily uint32
	// Unusable says what the adapter lacks, if anything.
	Unusable string

	extensions []string
}

// Adapters lists the machine's devices, best first.
func Adapters() ([]Adapter, error) {
	var in Instance
	defer in.close()
	if err := in.open(nil, false); err != nil {
		return nil, withInstallHint(err)
	}
	adapters, err := in.adapters(0)
	return adapters, withInstallHint(err)
}

func (in *Instance) adapters(surface vk.Surface) ([]Adapter, error) {
	handles, err := vk.Enumerate("listing devices", func(n *uint32, p *vk.PhysicalDevice) vk.Result {
		return in.VK.EnumeratePhysicalDevices(in.Instance, n, p)
	})
	if errors.Is(err, vk.ErrOutOfMemory) {
		return nil, err
	}
	if len(handles) == 0 {
		// Drivers that find none of their hardware make the call fail.
		return nil, fmt.Errorf("%w found a device", vk.ErrNoDriver)
	}
	adapters := make([]Adapter, len(handles))
	for i := 0; i < len(handles) && err == nil; i++ {
		err = adapters[i].describe(in, handles[i], surface)
	}
	slices.SortStableFunc(adapters, func(a, b Adapter) int {
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(b.LocalMemory(), a.LocalMemory()))
	})
	return adapters, err
}

func (ad *Adapter) rank() int {
	if ad.Unusable != "" {
		return -2
	}
	return slices.Index([]vk.PhysicalDeviceType{
		vk.PhysicalDeviceTypeCpu, vk.PhysicalDeviceTypeVirtualGpu, vk.PhysicalDeviceTypeIntegratedGpu, vk.PhysicalDeviceTypeDiscreteGpu,
	}, ad.DeviceType)
}

// Version returns the Vulkan version, such as 1.3.230.
func (ad *Adapter) Version() string {
	return fmt.Sprintf("%d.%d.%d", ad.ApiVersion>>22&0x7f, ad.ApiVersion>>12&0x3ff, ad.ApiVersion&0xfff)
}

func (ad *Adapter) describe(in *Instance, physical vk.PhysicalDevice, surface vk.Surface) (err error) {
	var a vk.Arena
	defer a.Free()
	basic := vk.New(&a, vk.PhysicalDeviceProperties{})
	in.VK.GetPhysicalDeviceProperties(physical, basic)
	ad.Physical = physical
	ad.PhysicalDeviceProperties = *basic
	ad.Name = vk.GoString(basic.DeviceName[:])
	// From 2 GiB on, NVIDIA's driver tells a shader that its buffer has no elements.
	ad.Limits.MaxStorageBufferRange = min(ad.Limits.MaxStorageBufferRange, 2<<30-4<<10)
	if ad.ApiVersion < vk.APIVersion {
		ad.Unusable = "it has Vulkan " + ad.Version() + " and 1.3 is needed; a newer driver may have it"
		return nil
	}

	ad.extensions, err = extensionNames(func(n *uint32, p *vk.ExtensionProperties) vk.Result {
		return in.VK.EnumerateDeviceExtensionProperties(physical, nil, n, p)
	})
	if err != nil {
		return err
	}
	v13 := vk.New(&a, vk.PhysicalDeviceVulkan13Properties{})
	subset := vk.New(&a, subsetProperties{sType: subsetPropertiesType, vertexStrideAlignment: 1})
	if slices.Contains(ad.extensions, portabilitySubset) {
		v13.PNext = unsafe.Pointer(subset)
	}
	v12 := vk.New(&a, vk.PhysicalDeviceVulkan12Properties{PNext: unsafe.Pointer(v13)})
	v11 := vk.New(&a, vk.PhysicalDeviceVulkan11Properties{PNext: unsafe.Pointer(v12)})
	in.VK.GetPhysicalDeviceProperties2(physical, vk.New(&a, vk.PhysicalDeviceProperties2{PNext: unsafe.Pointer(v11)}))
	ad.Driver = vk.GoString(v12.DriverName[:]) + " " + vk.GoString(v12.DriverInfo[:])
	ad.Subgroups = describeSubgroups(v11, v13, &ad.Limits)
	ad.VertexAlignment = int(subset.vertexStrideAlignment)
	ad.OnMetal = v12.DriverID == vk.DriverIdMoltenvk
	ad.KeepsDrawCount = v12.DriverID == vk.DriverIdMesaLlvmpipe
	ad.InlinesUniforms = v12.DriverID == vk.DriverIdMesaLlvmpipe && ad.ApiVersion < vulkan14
	ad.SharesImages = v12.DriverID == vk.DriverIdNvidiaProprietary
	ad.KeepsSpecialFloats = v12.ShaderSignedZeroInfNanPreserveFloat32 == vk.True
	ad.KeepsSpecialDoubles = v12.ShaderSignedZeroInfNanPreserveFloat64 == vk.True
	ad.MaxAllocation = min(v11.MaxMemoryAllocationSize, v13.MaxBufferSize)
	memory := vk.New(&a, vk.PhysicalDeviceMemoryProperties{})
	in.VK.GetPhysicalDeviceMemoryProperties(physical, memory)
	ad.Memory = *memory

	for _, f := range in.queryFeatures(&a, physical).requested() {
		if f.required && *f.flag == vk.False {
			ad.Unusable = "it lacks " + f.name
		}
	}
	return ad.findQueues(in, surface)
}

// chooseAdapter returns one of the adapters whose name contains the text. Index 0 is the best.
func chooseAdapter(adapters []Adapter, text string, index int) (Adapter, error) {
	var names []string
	matches := 0
	for _, ad := range adapters {
		if !strings.Contains(strings.ToLower(ad.Name), strings.ToLower(text)) {
			names = append(names, ad.Name)
			continue
		}
		matches++
		if matches-1 != index {
			continue
		}
		if ad.Unusable != "" {
			return ad, fmt.Errorf("%s cannot be used: %s", ad.Name, ad.Unusable)
		}
		return ad, nil
	}
	if matches > 0 {
		return Adapter{}, fmt.Errorf("the device's Index is %d, and must be at least 0 and below %d, the number of devices whose name holds %q", index, matches, text)
	}
	return Adapter{}, fmt.Errorf("no device's name holds %q; this machine has %q", text, names)
}

package driver

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/scoria/scoria/internal/vk"
)

const (
	swapchainExtension      = "VK_KHR_swapchain"
	pushDescriptorExtension = "VK_KHR_push_descriptor"
	portabilitySubset       = "VK_KHR_portability_subset"
)

// ErrClosed reports the use of something after its Close.
var ErrClosed = errors.New("used after Close")

var errDeviceClosed = fmt.Errorf("the device was %w", ErrClosed)

// A Window is what a windowing library has to supply.
type Window interface {
	Extensions() []string
	CreateSurface(instance uintptr) (uint64, error)
}

// Config says which device to open, and how.
type Config struct {
	Name     string
	Index    int
	Validate bool
	CacheDir string
	Window   Window
}

// A Device is an open Vulkan device with its queues.
type Device struct {
	Instance
	Adapter
	Handle vk.Device
	Queues [QueueKinds]vk.Queue
	// PresentQueue is the main queue, unless that cannot present to the window.
	PresentQueue vk.Queue
	Surface      vk.Surface
	Cache        PipelineCache
	// Features holds the enabled core features.
	Features        vk.PhysicalDeviceFeatures
	PushDescriptors bool
	// DrawIndirectCount reports that the device can take any number of indirect draws from a buffer.
	DrawIndirectCount bool
	// SubgroupsReconverge reports that kernels can ask for subgroup-uniform control flow.
	SubgroupsReconverge bool
	// AtomicFloatAdd reports that shaders have it, for buffers and workgroup memory.
	AtomicFloatAdd bool
	// HasTool reports that a debugger or a profiler has announced itself. Validation layer 1.3.239 does not.
	HasTool bool

	capabilities map[uint32]capability
	window       Window
	lost         atomic.Bool

	// users counts the calls between Enter and Leave. Unlike a read lock it can be nested, even while Shutdown waits.
	usersMu sync.Mutex
	closing bool
	users   sync.WaitGroup
}

// Open opens the best device that fits the config.
func Open(config Config) (*Device, error) {
	d := &Device{window: config.Window}
	if err := d.open(config); err != nil {
		d.Destroy()
		return nil, withInstallHint(err)
	}
	return d, nil
}

func (d *Device) open(config Config) error {
	var windowExtensions []string
	if config.Window != nil {
		windowExtensions = config.Window.Extensions()
	}
	d.Validating = config.Validate
	if err := d.Instance.open(windowExtensions, config.Validate); err != nil {
		return err
	}
	if config.Window != nil {
		if err := d.createSurface(); err != nil {
			return err
		}
	}
	adapters, err := d.adapters(d.Surface)
	if err != nil {
		return err
	}
	d.Adapter, err = chooseAdapter(adapters, config.Name, config.Index)
	if err != nil {
		return err
	}
	if err := d.create(); err != nil {
		return err
	}
	d.HasTool = d.countTools() > 0
	return d.Cache.open(d, config.CacheDir)
}

func (d *Device) countTools() (count uint32) {
	d.VK.GetPhysicalDeviceToolProperties(d.Physical, &count, nil) // a failure leaves none
	return count
}

func (d *Device) createSurface() error {
	surface, err := d.window.CreateSurface(uintptr(d.Instance.Instance))
	if err != nil {
		return fmt.Errorf("making the window's surface: %w", err)
	}
	if d.Surface != 0 {
		d.VK.DestroySurface(d.Instance.Instance, d.Surface)
	}
	d.Surface = vk.Surface(surface)
	return nil
}

// RenewSurface replaces a lost surface, which must have no swapchain.
func (d *Device) RenewSurface() error {
	if err := d.createSurface(); err != nil {
		return fmt.Errorf("%w: %w", vk.ErrSurfaceLost, err)
	}
	presents, err := d.presents(&d.Instance, d.PresentFamily, d.Surface)
	if err == nil && !presents {
		return fmt.Errorf("%w, and %s cannot draw to its new one", vk.ErrSurfaceLost, d.Name)
	}
	return err
}

func (d *Device) create() (err error) {
	var a vk.Arena
	defer a.Free()
	optional := []string{pushDescriptorExtension, portabilitySubset, memoryBudgetExtension, reconvergenceExtension, atomicFloatExtension}
	extensions := slices.DeleteFunc(optional, func(name string) bool { return !slices.Contains(d.extensions, name) })
	d.PushDescriptors = slices.Contains(extensions, pushDescriptorExtension)
	if d.Surface != 0 {
		extensions = append(extensions, swapchainExtension)
	}
	queues := d.queueInfos(&a)
	info := vk.New(&a, vk.DeviceCreateInfo{
		PNext:                   unsafe.Pointer(d.chooseFeatures(&a).head),
		QueueCreateInfoCount:    uint32(len(queues)),
		PQueueCreateInfos:       vk.Slice(&a, queues...),
		EnabledExtensionCount:   uint32(len(extensions)),
		PpEnabledExtensionNames: a.Strings(extensions),
	})
	d.Handle, err = vk.Create("opening "+d.Name, func(out *vk.Device) vk.Result {
		return d.VK.CreateDevice(d.Physical, info, out)
	})
	if err != nil {
		return err
	}
	d.getQueues(&a)
	return nil
}

// Enter keeps the device open until Leave, or reports that it is closed. Calls may nest.
func (d *Device) Enter() error {
	d.usersMu.Lock()
	defer d.usersMu.Unlock()
	if d.closing {
		return errDeviceClosed
	}
	d.users.Add(1)
	return nil
}

// Leave ends an Enter.
func (d *Device) Leave() { d.users.Done() }

// Shutdown makes later calls to Enter fail, and waits for the earlier ones to Leave.
func (d *Device) Shutdown() {
	d.usersMu.Lock()
	d.closing = true
	d.usersMu.Unlock()
	d.users.Wait()
}

// SetName names an object for debuggers and the validation layer.
func (d *Device) SetName(kind vk.ObjectType, handle uint64, name string) {
	if !d.DebugLabels {
		return
	}
	var a vk.Arena
	defer a.Free()
	d.VK.SetDebugUtilsObjectName(d.Handle, vk.New(&a, vk.DebugUtilsObjectNameInfo{
		ObjectType: kind, ObjectHandle: handle, PObjectName: a.String(name),
	}))
}

// Destroy destroys the device, which must be idle and own nothing more.
func (d *Device) Destroy() {
	if d.Handle != 0 {
		d.Cache.close(d)
		d.VK.DestroyDevice(d.Handle)
	}
	if d.Surface != 0 {
		d.VK.DestroySurface(d.Instance.Instance, d.Surface)
	}
	d.close()
}

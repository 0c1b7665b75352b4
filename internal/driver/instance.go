// Package driver opens a Vulkan instance and device, and knows what they can do.
package driver

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/internal/vk"
)

const (
	validationLayer        = "VK_LAYER_KHRONOS_validation"
	debugUtils             = "VK_EXT_debug_utils"
	layerSettings          = "VK_EXT_layer_settings"
	portabilityEnumeration = "VK_KHR_portability_enumeration"
)

// ErrValidation marks a warning or error from the validation layer, or a fault in a Go shader.
var ErrValidation = errors.New("validation failed")

// An Instance is a connection to the drivers.
type Instance struct {
	Instance vk.Instance
	// VK holds the commands of this instance and its device.
	VK *vk.Table
	// DebugLabels reports that objects and passes can be named.
	DebugLabels bool
	// Validating reports that the validation layer is on, and with it the checks in Go shaders.
	Validating bool

	arena     vk.Arena
	messenger vk.DebugUtilsMessenger
	receiver  vk.DebugReceiver

	mu              sync.Mutex
	validationError error
}

func installHint() string {
	switch runtime.GOOS {
	case "windows":
		return "install the graphics card's current driver"
	case "darwin":
		return "install MoltenVK (brew install molten-vk vulkan-loader)"
	}
	return "install the graphics card's driver, or libvulkan1 and mesa-vulkan-drivers (Debian and Ubuntu), which also run without a GPU"
}

func withInstallHint(err error) error {
	if errors.Is(err, vk.ErrNoDriver) {
		return fmt.Errorf("%w; %s", err, installHint())
	}
	return err
}

func extensionNames(list func(*uint32, *vk.ExtensionProperties) vk.Result) ([]string, error) {
	all, err := vk.Enumerate("listing Vulkan extensions", list)
	names := make([]string, len(all))
	for i := range all {
		names[i] = vk.GoString(all[i].ExtensionName[:])
	}
	return names, err
}

func (in *Instance) instanceExtensions(layer *byte) ([]string, error) {
	return extensionNames(func(n *uint32, p *vk.ExtensionProperties) vk.Result {
		return in.VK.EnumerateInstanceExtensionProperties(layer, n, p)
	})
}

// LoadTable gives each instance its commands. Test support replaces it, once, as a program starts.
var LoadTable = vk.Load

var instancesOpened atomic.Int64

// keepDriversLoaded makes an instance that is never destroyed. The loader unloads drivers with the
// last instance, and NVIDIA's no longer loads after that has happened some twenty times.
var keepDriversLoaded = sync.OnceFunc(func() {
	table, err := vk.Load()
	if err != nil {
		return
	}
	var a vk.Arena
	defer a.Free()
	table.CreateInstance(vk.New(&a, vk.InstanceCreateInfo{}), new(vk.Instance))
})

func (in *Instance) open(extensions []string, validate bool) (err error) {
	in.VK, err = LoadTable()
	if err != nil {
		return err
	}
	if instancesOpened.Add(1) > 1 {
		keepDriversLoaded()
	}
	offered, err := in.instanceExtensions(nil)
	if err != nil {
		return err
	}
	a := &in.arena
	info := vk.New(a, vk.InstanceCreateInfo{
		PApplicationInfo: vk.New(a, vk.ApplicationInfo{PEngineName: a.String("Scoria"), ApiVersion: vk.APIVersion}),
	})
	extensions = slices.Clone(extensions)
	in.DebugLabels = validate || slices.Contains(offered, debugUtils)
	if in.DebugLabels {
		extensions = append(extensions, debugUtils)
	}
	if slices.Contains(offered, portabilityEnumeration) { // or MoltenVK is not listed
		extensions = append(extensions, portabilityEnumeration)
		info.Flags = vk.InstanceCreateEnumeratePortabilityBit
	}
	if validate {
		more, err := in.requestValidation(info)
		if err != nil {
			return err
		}
		extensions = append(extensions, more...)
	}
	info.EnabledExtensionCount, info.PpEnabledExtensionNames = uint32(len(extensions)), a.Strings(extensions)
	var handle vk.Instance
	if err := in.VK.CreateInstance(info, &handle).Err("starting Vulkan"); err != nil {
		return err
	}
	in.Instance = handle
	in.VK.LoadInstance(handle)
	if !validate {
		return nil
	}
	in.receiver = vk.NewDebugReceiver(in.report)
	in.messenger, err = vk.Create("listening to the validation layer", func(out *vk.DebugUtilsMessenger) vk.Result {
		return in.VK.CreateDebugUtilsMessenger(handle, in.receiver.MessengerInfo(a), out)
	})
	return err
}

// requestValidation asks for the layer with synchronization checks, and returns the extensions that takes.
func (in *Instance) requestValidation(info *vk.InstanceCreateInfo) (extensions []string, err error) {
	a := &in.arena
	offered, err := in.instanceExtensions(a.String(validationLayer))
	if errors.Is(err, vk.ErrOutOfMemory) {
		return nil, err
	}
	if err != nil {
		return nil, errors.New("validation was asked for, but its layer is missing; install vulkan-validationlayers (Debian and Ubuntu) or the Vulkan SDK")
	}
	info.EnabledLayerCount, info.PpEnabledLayerNames = 1, a.Strings([]string{validationLayer})
	if slices.Contains(offered, layerSettings) {
		// Without the heuristic, new layers do not see what shaders read and write.
		info.PNext = vk.EnableLayerSettings(a, validationLayer, "validate_sync", "syncval_shader_accesses_heuristic")
		return nil, nil // older loaders refuse to enable the extension, and the layer does not require it
	}
	info.PNext = unsafe.Pointer(vk.New(a, vk.ValidationFeatures{
		EnabledValidationFeatureCount: 1,
		PEnabledValidationFeatures:    vk.New(a, vk.ValidationFeatureEnableSynchronizationValidation),
	}))
	return []string{"VK_EXT_validation_features"}, nil
}

// report keeps the validation layer's first message, which makes the run fail, and logs the rest.
func (in *Instance) report(message string) {
	// The engine never makes this call. With NVIDIA's driver something below it does, and is warned about.
	if strings.HasPrefix(message, "vkGetDeviceProcAddr()") {
		return
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.validationError == nil {
		in.validationError = fmt.Errorf("%w: %s", ErrValidation, message)
		return
	}
	slog.Error(termtext.Block("validation also finds: " + message))
}

// ValidationError returns the validation layer's first warning or error, or nil.
func (in *Instance) ValidationError() error {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.validationError
}

func (in *Instance) close() {
	if in.messenger != 0 {
		in.VK.DestroyDebugUtilsMessenger(in.Instance, in.messenger)
	}
	if in.Instance != 0 {
		in.VK.DestroyInstance(in.Instance)
	}
	if in.receiver != 0 {
		in.receiver.Delete()
	}
	in.arena.Free()
}

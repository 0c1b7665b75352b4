// Package gpu opens a device and holds what lives on it: buffers, images and command lists.
//
// Nobody writes a barrier: they are derived from what each command reads and writes.
// Constructors return errors, and are safe from any goroutine. Recording returns none: the
// first error sticks and comes back from [Commands.Submit]. Close is safe in flight, twice or never.
//
// The zero value of each config is a good default. A Device, Commands or Screen needs its constructor. docs/compute.md is the manual.
package gpu

import (
	"cmp"
	"io"
	"os"
	"path/filepath"

	"github.com/scoria/scoria/internal/cachedir"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/top"
	"github.com/scoria/scoria/internal/vk"
)

// Sentinel errors, for errors.Is.
var (
	// ErrNoDriver reports that the machine has no Vulkan loader, or no driver with a device.
	ErrNoDriver = vk.ErrNoDriver
	// ErrOutOfMemory reports that the device or the host has too little memory. Close something, and try again.
	ErrOutOfMemory = vk.ErrOutOfMemory
	// ErrDeviceLost reports a crashed or removed device. Only Close is of use after it.
	ErrDeviceLost = vk.ErrDeviceLost
	// ErrSurfaceLost reports a window that can no longer be drawn to. The device still works.
	ErrSurfaceLost = vk.ErrSurfaceLost
	// ErrClosed reports the use of something after its Close.
	ErrClosed = driver.ErrClosed
	// ErrValidation reports a warning or error from the validation layer, or a fault in a Go shader.
	ErrValidation = driver.ErrValidation
)

// A Device is an open GPU, or a software driver. It is safe for concurrent use, and several can be open at once.
type Device device.Device

// DeviceConfig says which device to open. The zero value opens the best one, with no window.
type DeviceConfig struct {
	// Name picks the device whose name holds this text, in any case. It defaults to SCORIA_DEVICE.
	Name string
	// Index picks among several such devices, counting from zero in the order of [Devices].
	Index int
	// Validate turns on the validation layer with synchronization checks, as SCORIA_VALIDATE=1 does, and has
	// Go shaders report where Go would panic. After the first finding, Submit, Wait and Close return [ErrValidation].
	Validate bool
	// CacheDir is where compiled pipelines and tuned settings are kept between runs, or "off". It defaults to
	// SCORIA_CACHE, and then to a folder in the user's cache. It is always safe to delete.
	CacheDir string
	// Window, if set, is what a [Screen] of this device shows its frames in.
	Window Window
}

// A Window is what a windowing library supplies. Package engine has one for GLFW.
type Window interface {
	// Extensions names the Vulkan instance extensions that CreateSurface needs.
	Extensions() []string
	// CreateSurface makes a VkSurfaceKHR for a VkInstance. The device destroys it, and asks for another if it is lost.
	CreateSurface(instance uintptr) (surface uint64, err error)
}

// Open opens a device.
func Open(config DeviceConfig) (*Device, error) {
	publishes, err := top.ShouldPublish(false, top.MainFile())
	if err != nil {
		return nil, err
	}
	d, err := device.Open(driver.Config{
		Name:     cmp.Or(config.Name, os.Getenv("SCORIA_DEVICE")),
		Index:    config.Index,
		Validate: config.Validate || validateFromEnv(),
		CacheDir: cachedir.Path(config.CacheDir),
		Window:   config.Window,
	})
	if err == nil && publishes {
		d.StartPublishing(filepath.Base(os.Args[0]), (*Device)(d).Info().Name)
	}
	return (*Device)(d), err
}

func validateFromEnv() bool {
	value := os.Getenv("SCORIA_VALIDATE")
	return value != "" && value != "0" && value != "off"
}

func (d *Device) inner() *device.Device  { return (*device.Device)(d) }
func (d *Device) store() *resource.Store { return d.inner().Store() }

// Close waits for the device's work, and closes it with everything that is still open on it. For a [Device.Scope], it does not wait.
func (d *Device) Close() error { return d.inner().Close() }

// Scope returns a view of the device whose Close frees only the resources that were made through it:
// buffers, images and shaders, and so models, scenes and all else. Load a level through one, and one call drops it.
func (d *Device) Scope() *Device { return (*Device)(device.NewScope(d.inner())) }

// Root returns the device that a scope belongs to, or else d. Use it for what all scopes share, such as a cache of kernels.
func (d *Device) Root() *Device { return (*Device)(device.Root(d.inner())) }

// OnClose calls f once, when the device or scope closes or the result is closed, whichever is first.
// Use it for what the device does not own, such as a file watcher or an entry in a cache. F must not wait for the device.
func (d *Device) OnClose(f func()) io.Closer { return device.OnClose(d.inner(), f) }

// Info describes the device.
func (d *Device) Info() DeviceInfo { return describe(&d.store().Adapter) }

// HasInt64Atomics reports that shaders can use atomics on 64-bit integers in buffers.
func (d *Device) HasInt64Atomics() bool {
	const capabilityInt64, capabilityInt64Atomics = 11, 12 // SPIR-V's numbers
	return d.store().CheckCapability(capabilityInt64) == nil && d.store().CheckCapability(capabilityInt64Atomics) == nil
}

// HasBCFormats reports that images can have the block-compressed formats, from BC1 to BC7SRGB.
func (d *Device) HasBCFormats() bool { return d.store().HasBCFormats() }

// Stats counts what a device has done and holds.
type Stats struct {
	// These count what has been submitted since the device was opened, uploads included. An indirect draw is one.
	Submits, Draws, Dispatches int
	// ReservedBytes is the memory taken from the driver, of which UsedBytes holds buffers and images.
	ReservedBytes, UsedBytes int
}

// Stats returns the device's counts.
func (d *Device) Stats() Stats {
	reserved, used := d.store().Allocator.Usage()
	q := d.inner().Queue()
	draws, dispatches := q.Counts()
	return Stats{
		Submits:       int(q.Submitted()),
		Draws:         draws,
		Dispatches:    dispatches,
		ReservedBytes: int(reserved),
		UsedBytes:     int(used),
	}
}

// MemoryBudget returns about how many bytes this process can use of the device's memory, given what others
// have taken. Where the driver does not say, that is all of it.
func (d *Device) MemoryBudget() int { return int(d.store().MemoryBudget()) }

// Wait blocks until everything that has been submitted has finished. It returns the panics of Go shaders that no other call has.
func (d *Device) Wait() error {
	q := d.inner().Queue()
	return cmp.Or(q.WaitAll(), d.store().ValidationError(), q.TakePanics(nil))
}

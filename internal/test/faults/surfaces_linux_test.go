//go:build cgo

package faults_test

import (
	"errors"
	"image/color"
	"math"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

// twoFamilies has the device's first family present nothing, and adds a second that does nothing else. The first stands in for it.
type twoFamilies struct {
	presents      int // since the last wait for the second
	asked, shared []uint32
}

func fakePresentFamily(t *testing.T) *twoFamilies {
	const secondQueue = vk.Queue(1)
	var firstQueue vk.Queue
	table := Vulkan(t)
	f, support, device, queue := &twoFamilies{}, table.GetPhysicalDeviceSurfaceSupport, table.CreateDevice, table.GetDeviceQueue
	swapchain, present, wait := table.CreateSwapchain, table.QueuePresent, table.QueueWaitIdle
	Replace(t, &table.GetPhysicalDeviceQueueFamilyProperties, func(_ vk.PhysicalDevice, n *uint32, p *vk.QueueFamilyProperties) {
		*n = 2
		if p != nil {
			copy(unsafe.Slice(p, 2), []vk.QueueFamilyProperties{{QueueFlags: vk.QueueGraphicsBit | vk.QueueComputeBit, QueueCount: 1}, {QueueCount: 1}})
		}
	})
	Replace(t, &table.GetPhysicalDeviceSurfaceSupport, func(d vk.PhysicalDevice, family uint32, s vk.Surface, supported *vk.Bool32) vk.Result {
		r := support(d, 0, s, supported)
		*supported &= vk.Bool(family == 1)
		return r
	})
	Replace(t, &table.CreateDevice, func(d vk.PhysicalDevice, info *vk.DeviceCreateInfo, out *vk.Device) vk.Result {
		for _, each := range unsafe.Slice(info.PQueueCreateInfos, info.QueueCreateInfoCount) {
			f.asked = append(f.asked, each.QueueFamilyIndex)
		}
		info.QueueCreateInfoCount = 1
		return device(d, info, out)
	})
	Replace(t, &table.GetDeviceQueue, func(d vk.Device, family, index uint32, out *vk.Queue) {
		queue(d, 0, index, out)
		firstQueue = *out
		if family == 1 {
			*out = secondQueue
		}
	})
	Replace(t, &table.CreateSwapchain, func(d vk.Device, info *vk.SwapchainCreateInfo, out *vk.Swapchain) vk.Result {
		f.shared = nil
		if info.ImageSharingMode == vk.SharingModeConcurrent {
			f.shared = append(f.shared, unsafe.Slice(info.PQueueFamilyIndices, info.QueueFamilyIndexCount)...)
		}
		info.ImageSharingMode, info.QueueFamilyIndexCount = vk.SharingModeExclusive, 0
		return swapchain(d, info, out)
	})
	Replace(t, &table.QueuePresent, func(q vk.Queue, info *vk.PresentInfo) vk.Result {
		f.presents++
		if q != secondQueue {
			t.Error("an image went to the queue that cannot present")
		}
		return present(firstQueue, info)
	})
	Replace(t, &table.QueueWaitIdle, func(q vk.Queue) vk.Result {
		if q == secondQueue {
			f.presents = 0
		}
		return wait(firstQueue)
	})
	return f
}

func TestASeparateQueueForPresenting(t *testing.T) {
	f := fakePresentFamily(t)
	display, app := openWindow(t)
	Check(t, untilShown(display, app, green))
	WantEqual(t, f.asked, []uint32{0, 1})
	WantEqual(t, f.shared, []uint32{0, 1})
	Check(t, app.Close())
	if f.presents > 0 {
		t.Errorf("the swapchain was destroyed with no wait for the last %d images", f.presents)
	}
}

// A Wayland surface takes its size from the swapchain, and never says that it is out of date.
func TestASurfaceWithNoSizeOfItsOwn(t *testing.T) {
	table := Vulkan(t)
	capabilities, create, acquire, present := table.GetPhysicalDeviceSurfaceCapabilities, table.CreateSwapchain, table.AcquireNextImage, table.QueuePresent
	var asked vk.Extent2D
	Replace(t, &table.GetPhysicalDeviceSurfaceCapabilities, func(d vk.PhysicalDevice, s vk.Surface, c *vk.SurfaceCapabilities) vk.Result {
		r := capabilities(d, s, c)
		c.CurrentExtent = vk.Extent2D{Width: math.MaxUint32, Height: math.MaxUint32}
		c.MinImageExtent, c.MaxImageExtent = vk.Extent2D{Width: 50, Height: 50}, vk.Extent2D{Width: 300, Height: 300}
		return r
	})
	Replace(t, &table.CreateSwapchain, func(d vk.Device, info *vk.SwapchainCreateInfo, out *vk.Swapchain) vk.Result {
		asked = info.ImageExtent
		return create(d, info, out)
	})
	Replace(t, &table.AcquireNextImage, func(d vk.Device, s vk.Swapchain, timeout uint64, semaphore vk.Semaphore, fence vk.Fence, index *uint32) vk.Result {
		if r := acquire(d, s, timeout, semaphore, fence, index); r != vk.Suboptimal {
			return r
		}
		return vk.Success
	})
	Replace(t, &table.QueuePresent, func(q vk.Queue, info *vk.PresentInfo) vk.Result { return min(present(q, info), vk.Success) })
	display := startDisplay(t)
	t.Setenv("SCORIA_VALIDATE", "0") // the layer knows the real surface, whose size this test departs from
	app := Must(engine.New(engine.Config{Title: "under test", Width: side, Height: side, NoVSync: true}))(t)
	defer app.Close()
	display.Focus(app.Config.Title)
	for _, sizes := range [][4]int{{side, side, side, side}, {200, 120, 200, 120}, {500, 40, 300, 50}, {90, 100, 90, 100}} {
		display.Xdo("windowsize W %d %d", sizes[0], sizes[1])
		Check(t, until(app, "the new size", func(f *engine.Frame) bool { return f.Width == sizes[2] && f.Height == sizes[3] }))
		if asked != (vk.Extent2D{Width: uint32(sizes[2]), Height: uint32(sizes[3])}) {
			t.Errorf("a window of %v has a swapchain of %v", sizes[:2], asked)
		}
	}
}

func TestARotatedScreenIsLeftToTheCompositor(t *testing.T) {
	table := Vulkan(t)
	capabilities := table.GetPhysicalDeviceSurfaceCapabilities
	Replace(t, &table.GetPhysicalDeviceSurfaceCapabilities, func(d vk.PhysicalDevice, s vk.Surface, c *vk.SurfaceCapabilities) vk.Result {
		r := capabilities(d, s, c)
		c.CurrentTransform = vk.SurfaceTransformRotate90Bit
		c.SupportedTransforms |= c.CurrentTransform
		return r
	})
	// The layer would object to any transform but the real surface's only one.
	display, app := openWindow(t)
	Check(t, untilShown(display, app, green))
}

func TestANewSurfaceMayHaveAnotherFormat(t *testing.T) {
	table := Vulkan(t)
	format, list, loseSurface := vk.FormatB8g8r8a8Unorm, table.GetPhysicalDeviceSurfaceFormats, losableSurface(t)
	// The engine would prefer the first, but this device cannot blit to it.
	hideFeatures(t, map[vk.Format]vk.FormatFeatureFlags{vk.FormatR8g8b8a8Unorm: vk.FormatFeatureBlitDstBit})
	Replace(t, &table.GetPhysicalDeviceSurfaceFormats, func(d vk.PhysicalDevice, s vk.Surface, n *uint32, p *vk.SurfaceFormat) vk.Result {
		r := list(d, s, n, p)
		if p != nil {
			*n = uint32(copy(unsafe.Slice(p, *n), []vk.SurfaceFormat{{Format: vk.FormatR8g8b8a8Unorm}, {Format: format}}))
		}
		return r
	})
	display, app := openWindow(t)
	for i, want := range []color.NRGBA{{188, 0, 0, 255}, {0, 188, 0, 255}} {
		Check(t, until(app, "a linear half to show as 188", func(f *engine.Frame) bool {
			half := mgl32.Vec4{3: 1}
			half[i] = 0.5
			gpu.ClearImage(f.Commands, f.Screen, half)
			return shown(display) == want
		}))
		format = vk.FormatB8g8r8a8Srgb
		loseSurface()
	}
}

func TestAWindowThatIsGoneEndsTheRun(t *testing.T) {
	table := Vulkan(t)
	present, gone := table.QueuePresent, false
	Replace(t, &table.QueuePresent, func(q vk.Queue, info *vk.PresentInfo) vk.Result {
		if r := present(q, info); !gone {
			return r
		}
		return surfaceLost
	})
	display, app := openWindow(t)
	Check(t, untilShown(display, app, green))
	gone = true
	wantIs(t, until(app, "an error", func(*engine.Frame) bool { return false }), gpu.ErrSurfaceLost)
	// The device is still there, for a game to save from.
	Check(t, errors.Join(wantPixel(Must(app.Picture())(t), 0, 0, green), app.Close()))
}

package engine_test

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render"
)

func fill(f *engine.Frame, color mgl32.Vec4) {
	render.Begin(f.Commands, f.Screen, render.PassConfig{Clear: color}).End()
}

func (d *display) untilSize(width, height int) {
	d.Helper()
	d.until(fmt.Sprint("a size of ", width, "x", height), func(f *engine.Frame) bool {
		fill(f, mgl32.Vec4{0, 1, 0, 1})
		return f.Width == width && f.Height == height
	})
}

func TestLinearHalfShowsAs188(t *testing.T) {
	for _, format := range []vk.Format{vk.FormatB8g8r8a8Srgb, vk.FormatB8g8r8a8Unorm} {
		t.Run(fmt.Sprint(format), func(t *testing.T) {
			table := Vulkan(t)
			list := table.GetPhysicalDeviceSurfaceFormats
			Replace(t, &table.GetPhysicalDeviceSurfaceFormats, func(d vk.PhysicalDevice, s vk.Surface, n *uint32, p *vk.SurfaceFormat) vk.Result {
				r := list(d, s, n, p)
				if p != nil { // the first is one that the engine must pass over
					*n = uint32(copy(unsafe.Slice(p, *n), []vk.SurfaceFormat{{Format: vk.FormatR32Sfloat}, {Format: format}}))
				}
				return r
			})
			d := openWindow(t, 1, engine.Config{})
			d.until("a cleared pass to show", func(f *engine.Frame) bool {
				fill(f, mgl32.Vec4{0.5, 0, 1, 1})
				return d.shown() == [3]byte{188, 0, 255}
			})
			d.until("a cleared image to show", func(f *engine.Frame) bool {
				gpu.ClearImage(f.Commands, f.Screen, mgl32.Vec4{0, 0.5, 0.002, 1})
				return d.shown() == [3]byte{0, 188, 7}
			})
		})
	}
}

func TestKeysAndMouse(t *testing.T) {
	d := openWindow(t, 1, engine.Config{})
	d.Xdo("keydown w")
	d.until("W to be pressed", func(f *engine.Frame) bool { return f.Pressed(engine.KeyW) && f.Held(engine.KeyW) })
	d.until("W to be only held", func(f *engine.Frame) bool { return !f.Pressed(engine.KeyW) && f.Held(engine.KeyW) })
	d.Xdo("keyup w")
	d.until("W to be released", func(f *engine.Frame) bool { return f.Released(engine.KeyW) && !f.Held(engine.KeyW) })

	// Each of these taps is over before the next frame starts.
	for name, key := range map[string]engine.Key{
		"key space": engine.KeySpace, "key 7": engine.Key7, "key Escape": engine.KeyEscape, "key End": engine.KeyEnd, "key F12": engine.KeyF12,
		"key Pause": engine.KeyPause, "key KP_Enter": engine.KeyPadEnter, "key Menu": engine.KeyMenu, "key grave": engine.KeyGrave,
		"mousemove --window W 9 9 click 1": engine.MouseLeft, "mousemove --window W 9 9 click 3": engine.MouseRight,
	} {
		d.Xdo("%s", name)
		d.until(name, func(f *engine.Frame) bool { return f.Pressed(key) })
	}
	d.Xdo("mousemove --window W 30 5 click 4")
	var moved, turned mgl32.Vec2
	d.until("the cursor and wheel", func(f *engine.Frame) bool {
		moved, turned = moved.Add(f.MouseDelta), turned.Add(f.Wheel)
		return moved == mgl32.Vec2{21, -4} && turned == mgl32.Vec2{0, 1}
	})
}

func TestTypingAndRepeating(t *testing.T) {
	d := openWindow(t, 1, engine.Config{})
	d.Xdo("key H i exclam")
	var typed []rune
	d.until("the text", func(f *engine.Frame) bool {
		typed = append(typed, f.Typed...)
		return string(typed) == "Hi!"
	})
	d.Xdo("keydown BackSpace")
	d.until("a repeat", func(f *engine.Frame) bool { return f.Repeated(engine.KeyBackspace) && !f.Pressed(engine.KeyBackspace) })
}

func TestACapturedMouseMeetsNoEdge(t *testing.T) {
	d := openWindow(t, 1, engine.Config{})
	d.Xdo("mousemove --window W 9 9")
	d.until("the cursor", func(f *engine.Frame) bool { return f.Mouse == mgl32.Vec2{9, 9} })
	d.CaptureMouse(true)
	var moved float32
	d.until("it to go further than the display is wide", func(f *engine.Frame) bool {
		if moved += f.MouseDelta[0]; moved < 0 || f.MouseDelta[1] != 0 {
			t.Fatalf("it jumped by %v", f.MouseDelta)
		}
		d.Xdo("mousemove_relative 60 0")
		return moved > 2*DisplayWidth
	})
	d.CaptureMouse(false)
	d.Xdo("mousemove --window W 20 30")
	d.until("the cursor to be back", func(f *engine.Frame) bool { return f.Mouse == mgl32.Vec2{20, 30} })
}

func TestPickingAtAnyScale(t *testing.T) {
	for _, scale := range []float32{1, 1.5, 2} {
		t.Run(fmt.Sprint(scale), func(t *testing.T) {
			d := openWindow(t, scale, engine.Config{})
			d.untilSize(int(200*scale), int(150*scale))
			// The objects are the squares of a 10x10 grid.
			d.Xdo("mousemove --window W %d %d", int(150*scale), int(40*scale))
			d.until("the cursor to be on square 7,2", func(f *engine.Frame) bool {
				return f.Scale == scale && 10*int(f.Mouse[0])/f.Width == 7 && 10*int(f.Mouse[1])/f.Height == 2
			})
		})
	}
}

func TestResizingAndFullscreen(t *testing.T) {
	for _, config := range []engine.Config{{}, {NoVSync: true, FramesInFlight: 1}} {
		t.Run(fmt.Sprint("no vsync ", config.NoVSync), func(t *testing.T) {
			var modes []vk.PresentMode
			table := Vulkan(t)
			create := table.CreateSwapchain
			Replace(t, &table.CreateSwapchain, func(d vk.Device, info *vk.SwapchainCreateInfo, out *vk.Swapchain) vk.Result {
				modes = append(modes, info.PresentMode)
				return create(d, info, out)
			})
			d := openWindow(t, 1, config)
			depth := d.ScreenSized(gpu.ImageConfig{Format: gpu.Depth32F})
			used := func() int {
				d.untilSize(200, 150)
				return d.Device.Stats().UsedBytes
			}
			before := used()
			for i := range 10 {
				d.Xdo("windowsize W %d %d", 300+37*i, 400-29*i)
				d.untilSize(300+37*i, 400-29*i)
				if w, h := depth.Size(); w != 300+37*i || h != 400-29*i {
					t.Errorf("the depth image is %dx%d", w, h)
				}
			}
			d.Xdo("windowsize W 200 150")
			d.untilSize(200, 150)
			d.SetFullscreen(true)
			d.untilSize(DisplayWidth, DisplayHeight)
			d.SetFullscreen(false)
			if after := used(); after != before {
				t.Errorf("%d bytes are in use, and %d were before", after, before)
			}
			if slices.Contains(modes, vk.PresentModeFifo) == config.NoVSync {
				t.Errorf("the present modes were %v", modes)
			}
		})
	}
}

func TestOutOfDateAndSuboptimal(t *testing.T) {
	table := Vulkan(t)
	acquire, present, create := table.AcquireNextImage, table.QueuePresent, table.CreateSwapchain
	var acquires, presents, injected, made int
	Replace(t, &table.CreateSwapchain, func(d vk.Device, info *vk.SwapchainCreateInfo, out *vk.Swapchain) vk.Result {
		made++
		return create(d, info, out)
	})
	Replace(t, &table.AcquireNextImage, func(d vk.Device, s vk.Swapchain, timeout uint64, semaphore vk.Semaphore, fence vk.Fence, index *uint32) vk.Result {
		if acquires++; acquires == 5 {
			injected++
			return vk.ErrorOutOfDate
		}
		r := acquire(d, s, timeout, semaphore, fence, index)
		if acquires == 10 {
			injected++
			return vk.Suboptimal
		}
		return r
	})
	Replace(t, &table.QueuePresent, func(q vk.Queue, info *vk.PresentInfo) vk.Result {
		r := present(q, info)
		if presents++; presents == 15 || presents == 20 {
			injected++
			return map[int]vk.Result{15: vk.ErrorOutOfDate, 20: vk.Suboptimal}[presents]
		}
		return r
	})
	d := openWindow(t, 1, engine.Config{})
	// The frames after these use each present semaphore many times, for the layer to check.
	d.until("the picture", func(f *engine.Frame) bool {
		fill(f, mgl32.Vec4{1, 0, 0, 1})
		return f.Index > 100 && d.shown() == [3]byte{255, 0, 0}
	})
	if injected != 4 || made < 1+injected {
		t.Errorf("%d swapchains for %d faults", made, injected)
	}
}

func TestAMinimisedWindowIdles(t *testing.T) {
	var zeroSized atomic.Bool
	var looks, frames atomic.Int64
	table := Vulkan(t)
	capabilities, acquire := table.GetPhysicalDeviceSurfaceCapabilities, table.AcquireNextImage
	Replace(t, &table.GetPhysicalDeviceSurfaceCapabilities, func(d vk.PhysicalDevice, s vk.Surface, c *vk.SurfaceCapabilities) vk.Result {
		looks.Add(1)
		r := capabilities(d, s, c)
		if zeroSized.Load() {
			c.CurrentExtent = vk.Extent2D{}
		}
		return r
	})
	Replace(t, &table.AcquireNextImage, func(d vk.Device, s vk.Swapchain, timeout uint64, semaphore vk.Semaphore, fence vk.Fence, index *uint32) vk.Result {
		if zeroSized.Load() {
			return vk.ErrorOutOfDate
		}
		return acquire(d, s, timeout, semaphore, fence, index)
	})
	d := openWindow(t, 1, engine.Config{})
	for name, minimise := range map[string]func(bool){
		"as on X11":     func(on bool) { d.Xdo("%s W", map[bool]string{true: "windowminimize", false: "windowactivate"}[on]) },
		"as on Windows": zeroSized.Store,
	} {
		d.untilSize(200, 150)
		restored, first := make(chan bool, 1), looks.Load()
		go func() {
			for minimise(true); looks.Load() < first+3; {
				time.Sleep(time.Millisecond)
			}
			start, looked, drawn := time.Now(), looks.Load(), frames.Load()
			time.Sleep(500 * time.Millisecond)
			// A spinning loop would look thousands of times; a slow machine only lowers the count.
			if n := looks.Load() - looked; frames.Load() != drawn || n > 10+time.Since(start).Milliseconds()/50 {
				t.Errorf("%s: %d frames and %d turns of the loop", name, frames.Load()-drawn, n)
			}
			restored <- true
			minimise(false)
		}()
		d.until("the window to come back", func(f *engine.Frame) bool {
			if frames.Add(1); f.Dt > 0.1 {
				t.Errorf("%s: a step of %v s", name, f.Dt)
			}
			return len(restored) > 0
		})
	}
}

func TestWaysForAWindowedRunToEnd(t *testing.T) {
	d := openWindow(t, 1, engine.Config{})
	failure := errors.New("the game failed")
	if err := d.Run(func(*engine.Frame) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	d.untilSize(200, 150)
	d.Xdo("key alt+F4")
	d.until("the window to close", func(*engine.Frame) bool { return false })
	if err := d.Run(func(*engine.Frame) error { return failure }); err != nil || !d.Quitting() {
		t.Errorf("a later Run gave %v, and Quitting is %v", err, d.Quitting())
	}
}

func TestClosingTheDeviceInAFrame(t *testing.T) {
	d := openWindow(t, 1, engine.Config{})
	if err := d.Run(func(*engine.Frame) error { return d.Device.Close() }); !errors.Is(err, gpu.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestNoDisplay(t *testing.T) {
	CaptureLog(t)
	t.Setenv("DISPLAY", "")
	WantError(t, Err(engine.New(engine.Config{})), "no display", "-headless")
}

func TestASteadyWindowedFrameAllocatesNothing(t *testing.T) {
	wantNoAllocations(t, openWindow(t, 1, engine.Config{NoVSync: true}).App)
}

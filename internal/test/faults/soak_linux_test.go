//go:build cgo

package faults_test

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

func TestSoakResizing(t *testing.T) {
	NeedFull(t)
	// A loop that asks about the surface over and over, and makes no swapchain, is idling.
	var idlePolls atomic.Int64
	table := Vulkan(t)
	capabilities, create, swapchains := table.GetPhysicalDeviceSurfaceCapabilities, table.CreateSwapchain, 0
	Replace(t, &table.GetPhysicalDeviceSurfaceCapabilities, func(d vk.PhysicalDevice, s vk.Surface, c *vk.SurfaceCapabilities) vk.Result {
		idlePolls.Add(1)
		return capabilities(d, s, c)
	})
	Replace(t, &table.CreateSwapchain, func(d vk.Device, info *vk.SwapchainCreateInfo, out *vk.Swapchain) vk.Result {
		idlePolls.Store(0)
		swapchains++
		return create(d, info, out)
	})
	g, random := newLeakCheck(t), rand.New(rand.NewPCG(1, 2))
	display, app := openWindow(t)
	depth := app.ScreenSized(gpu.ImageConfig{Format: gpu.Depth32F})
	untilSize := func(width, height int) {
		Check(t, until(app, fmt.Sprint("a size of ", width, "x", height), func(f *engine.Frame) bool {
			fill(f.Commands, f.Screen)
			w, h := depth.Size()
			return f.Width == width && f.Height == height && w == width && h == height
		}))
	}
	resize := func(width, height int) {
		display.Xdo("windowsize W %d %d", width, height)
		untilSize(width, height)
	}
	minimise := func() {
		var restored atomic.Bool
		idlePolls.Store(0)
		go func() {
			for display.Xdo("windowminimize --sync W"); idlePolls.Load() < 2; {
				time.Sleep(time.Millisecond)
			}
			display.Xdo("windowactivate --sync W")
			restored.Store(true)
		}()
		Check(t, until(app, "the window to come back", func(*engine.Frame) bool { return restored.Load() }))
	}
	g.soak(app, rounds(20, 1000), "resizes", func(n int) {
		for i := range n {
			width, height := 100+random.IntN(500), 100+random.IntN(400)
			switch resize(width, height); i % 10 {
			case 3:
				app.SetFullscreen(true)
				untilSize(DisplayWidth, DisplayHeight)
				app.SetFullscreen(false)
				untilSize(width, height)
			case 7:
				minimise()
			}
		}
		resize(200, 150)
	})
	display.Xdo("windowmove W %d %d", DisplayWidth/2-100, DisplayHeight/2-75)
	Check(t, untilShown(display, app, blue))
	t.Logf("%d swapchains were made", swapchains)
}

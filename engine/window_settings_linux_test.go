package engine_test

import (
	"image"
	"image/color"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

func TestVSyncChangesWhileRunning(t *testing.T) {
	var waits []bool
	table := Vulkan(t)
	create := table.CreateSwapchain
	Replace(t, &table.CreateSwapchain, func(d vk.Device, info *vk.SwapchainCreateInfo, out *vk.Swapchain) vk.Result {
		waits = append(waits, info.PresentMode == vk.PresentModeFifo)
		return create(d, info, out)
	})
	d := openWindow(t, 1, engine.Config{})
	for _, on := range []bool{true, false, true} {
		d.SetVSync(on)
		d.untilSize(200, 150)
	}
	if !slices.Equal(slices.Compact(waits), []bool{true, false, true}) || !d.VSync() {
		t.Errorf("the swapchains waited for the display so: %v", waits)
	}
}

func TestTheGameSizesAndMovesItsWindow(t *testing.T) {
	d := openWindow(t, 2, engine.Config{})
	Check(t, d.SetSize(150, 100))
	d.untilSize(300, 200)
	WantError(t, d.SetSize(0, 100), "0x100")
	d.SetFullscreen(true)
	Check(t, d.SetSize(120, 90))
	Check(t, d.SetMonitor(0))
	d.untilSize(DisplayWidth, DisplayHeight)
	d.SetFullscreen(false)
	d.untilSize(240, 180)

	monitors := d.Monitors()
	if len(monitors) != 1 || monitors[0].Width != DisplayWidth || monitors[0].Height != DisplayHeight || !monitors[0].HasWindow {
		t.Errorf("the monitors are %+v", monitors)
	}
	WantError(t, d.SetMonitor(1), "no monitor 1")
	d.Xdo("windowmove --sync W 0 0")
	Check(t, d.SetMonitor(0))
	d.until("the window to be in the middle", func(f *engine.Frame) bool {
		fill(f, mgl32.Vec4{0, 1, 0, 1})
		return d.shown() == [3]byte{0, 255, 0}
	})
}

func TestTheIconIsPartOfALargerPicture(t *testing.T) {
	d := openWindow(t, 1, engine.Config{})
	sheet := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	sheet.SetNRGBA(2, 1, color.NRGBA{B: 7})
	sheet.SetNRGBA(2, 2, color.NRGBA{G: 1})
	Check(t, d.SetIcon(sheet.SubImage(image.Rect(2, 1, 3, 3))))
	// That is its width and height, and then ARGB pixels.
	if got := d.Property("_NET_WM_ICON"); !strings.HasSuffix(got, "= 1, 2, 7, 256") {
		t.Errorf("the window has %s", got)
	}
	WantError(t, d.SetIcon(image.NewGray(image.Rect(0, 0, 513, 1))), "512")
	WantError(t, d.SetIcon(nil), "icon")
}

func TestLosingTheFocusIsSeenAfterMinimising(t *testing.T) {
	d := openWindow(t, 1, engine.Config{})
	d.until("the focus", func(f *engine.Frame) bool {
		if f.LostFocus() {
			t.Error("it has lost the focus before it had it")
		}
		return f.Focused()
	})
	d.Xdo("windowminimize --sync W")
	d.Xdo("windowactivate --sync W")
	d.until("the loss", func(f *engine.Frame) bool { return f.LostFocus() })
	d.until("the focus again", func(f *engine.Frame) bool { return f.Focused() && !f.LostFocus() })
}

func TestKeyLabelsFollowTheLayout(t *testing.T) {
	d := openWindow(t, 1, engine.Config{})
	Check(t, exec.Command("setxkbmap", "fr").Run())
	d.until("W to be labelled Z", func(*engine.Frame) bool { return d.KeyLabel(engine.KeyW) == "Z" })
	if got := d.KeyLabel(engine.KeySpace); got != "Space" {
		t.Errorf("the space bar is labelled %q", got)
	}
}

package renderer

import (
	"errors"
	"image/color"
	"slices"
	"testing"
	"time"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/tuned"
)

func TestTheChangeOverIsWhereTheKernelStopsBeingFaster(t *testing.T) {
	// The kernel's time is the edge, and every third frame is disturbed.
	for hardware, want := range map[time.Duration]int{3: 0, 5: 4, 16: 8, 20: 16, 200: 64, 500: 256} {
		var frames int
		got := Must(changeOver(func(edge int, byKernel bool) (time.Duration, error) {
			frames++
			switch {
			case frames%3 == 0:
				return time.Second, nil
			case byKernel:
				return time.Duration(edge), nil
			}
			return hardware, nil
		}))(t)
		if got != want {
			t.Errorf("where the hardware takes %d, the change-over is %d, want %d", hardware, got, want)
		}
	}
	WantError(t, Err(changeOver(func(int, bool) (time.Duration, error) { return 0, errors.New("lost") })), "lost")
}

func TestTheTestCardCoversItsPictureWithEitherRasteriser(t *testing.T) {
	Slow(t)
	d := openForKernels(t)
	card := Must(newTestCard(d))(t)
	for _, edge := range []int{32, 16} {
		for _, byKernel := range []bool{true, false} {
			Must(card.time(edge, byKernel))(t)
			pixels := Must(gpu.ReadPixels[color.RGBA](d, card.target))(t)
			if i := slices.IndexFunc(pixels, func(c color.RGBA) bool { return c.A != 255 }); i >= 0 {
				t.Errorf("with edges of %d, pixel %d is bare", edge, i)
			}
			drawn := card.renderer.drawn(t)
			if byKernel != (drawn.byHardware == 0) || byKernel != (drawn.byKernel > 0) {
				t.Errorf("with edges of %d, and the kernel %v, it drew %+v", edge, byKernel, drawn)
			}
		}
	}
}

func TestASavedChangeOverIsUsed(t *testing.T) {
	d := OpenWith(t, gpu.DeviceConfig{CacheDir: t.TempDir()})
	tuned.Save((*device.Device)(d).Store(), "kernel rasteriser", map[string]int{"edge": 32})
	Eventually(t, "the saved edge", func() bool { return calibratedEdge(d) == 32 })
}

package particles_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render"
)

// The picture is 40x20 metres, from its bottom left corner, at a metre to a pixel.
const columns, rows = 40, 20

func (r rig) view() particles.View {
	return particles.View{
		ToClip: render.Orthographic(0, columns, 0, rows, 0, 10),
		Light:  Must(gpu.NewImage(r.device, gpu.ImageConfig{Width: columns, Height: rows, Format: gpu.RGBA32F}))(r),
	}
}

// wantLight draws onto grey, and checks every pixel. Those in want are counted from the bottom left.
func (r rig) wantLight(view particles.View, want map[[2]int]mgl32.Vec3, draw func(*gpu.Commands)) {
	r.Helper()
	grey, c := mgl32.Vec4{0.5, 0.5, 0.5, 0.25}, Commands(r.device)
	gpu.ClearImage(c, view.Light, grey)
	draw(c)
	Check(r, c.Submit())
	for i, got := range Must(gpu.ReadPixels[mgl32.Vec4](r.device, view.Light))(r) {
		at := [2]int{i % columns, rows - 1 - i/columns}
		if added := got.Sub(grey); !(added.Sub(want[at].Vec4(0)).Len() <= r.noise+2e-4+0.002*want[at].Len()) {
			r.Errorf("pixel %v has gained %v, want %v", at, added, want[at])
		}
	}
}

func onEachWayOfAdding(t *testing.T, test func(*testing.T, *gpu.Device)) {
	t.Run("64 bits", func(t *testing.T) { test(t, openShared(t)) })
	t.Run("32 bits", func(t *testing.T) {
		Slow(t)
		table := Vulkan(t)
		features := table.GetPhysicalDeviceFeatures2
		Replace(t, &table.GetPhysicalDeviceFeatures2, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceFeatures2) {
			features(d, p)
			p.Features.ShaderInt64 = vk.False
		})
		test(t, Open(t))
	})
}

func TestManyPointsOnOnePixelDoNotOverflow(t *testing.T) {
	onEachWayOfAdding(t, func(t *testing.T, d *gpu.Device) {
		count, noise := 2_000_000, 0.0
		if !Full() { // which still overflows each channel, but averages out less of the rounding
			count = 20_000
			noise = 4 * math.Sqrt(float64(count)/4) / (1 << 14)
		}
		many := float32(count)
		r := newRig(t, d, 2*count)
		r.noise = float32(noise)
		r.Colors = []mgl32.Vec4{{100, 0.3, 7, 1}}
		r.Burst(&particles.Emitter{Size: particles.Range{2}}, mgl32.Vec3{3.5, 4.5, -5}, count)
		// These are each a small part of the least step that a pixel can take.
		r.Burst(&particles.Emitter{Size: particles.Range{1.0 / 512}, Color: mgl32.Vec4{0, 0, 1, 1}}, mgl32.Vec3{4.5, 4.5, -5}, count)
		view, want := r.view(), map[[2]int]mgl32.Vec3{{3, 4}: {100 * many, 0.3 * many, 7 * many}, {4, 4}: {0, 0, 7.0 * many / (512 * 512)}}
		r.wantLight(view, want, func(c *gpu.Commands) { r.StepAndDraw(c, 0.1, view) })
		// Each channel alone, and from sums that have been cleared.
		for channel := range 3 {
			r.Colors[0], want[[2]int{3, 4}], want[[2]int{4, 4}] = mgl32.Vec4{3: 1}, mgl32.Vec3{}, mgl32.Vec3{0, 0, float32(channel/2) * 3 * many / (512 * 512)}
			r.Colors[0][channel] = 3
			want[[2]int{3, 4}] = r.Colors[0].Vec3().Mul(many)
			r.wantLight(view, want, func(c *gpu.Commands) { r.Draw(c, view) })
		}
	})
}

func TestPointsRespectDepthAndTheEdges(t *testing.T) {
	onEachWayOfAdding(t, func(t *testing.T, d *gpu.Device) {
		r := newRig(t, d, 0)
		view, depths := r.view(), make([]float32, columns*rows)
		view.Depth = Must(gpu.NewImage(d, gpu.ImageConfig{Width: columns, Height: rows, Format: gpu.Depth32F}))(t)
		want, e := map[[2]int]mgl32.Vec3{}, &particles.Emitter{Size: particles.Range{0.5}, Color: mgl32.Vec4{1, 0.6, 0.2, 0.4}}
		for i := range depths {
			x, y := i%columns, rows-1-i/columns
			seen := 2
			if x%7 == 4 && y%5 == 2 && x > 16 { // a post at 4 metres, in some of the tiles
				depths[i], seen = 0.6, 1
			}
			want[[2]int{x, y}] = mgl32.Vec3{1, 0.6, 0.2}.Mul(0.4 * 0.25 * float32(seen))
			for _, z := range []float32{1, -3.9, -4.1, -11} {
				r.Burst(e, mgl32.Vec3{float32(x) + 0.1, float32(y) + 0.9, z}, 1)
			}
		}
		for _, outside := range []mgl32.Vec3{{-0.1, 5, -1}, {40.1, 5, -1}, {5, -0.1, -1}, {5, 20.1, -1}} {
			r.Burst(e, outside, 1)
		}
		r.Burst(&particles.Emitter{Life: particles.Range{0.05}}, mgl32.Vec3{5, 5, -1}, 1000)
		r.wantLight(view, want, func(c *gpu.Commands) {
			gpu.WritePixels(c, view.Depth, depths)
			r.StepAndDraw(c, 0.1, view)
		})
		r.wantLight(view, want, func(c *gpu.Commands) { r.Draw(c, view) })

		view.Clear = true
		c := Commands(d)
		r.StepAndDraw(c, 1, view)
		Check(t, c.Submit())
		WantEqual(t, Must(gpu.ReadPixels[mgl32.Vec4](d, view.Light))(t), slices.Repeat([]mgl32.Vec4{{3: 1}}, columns*rows))

		view.Depth = Must(gpu.NewImage(d, gpu.ImageConfig{Width: 8, Height: 8, Format: gpu.Depth32F}))(t)
		r.Draw(c, view)
		WantError(t, c.Submit(), "must be Depth32F of 40x20")
		r.Draw(c, particles.View{})
		WantError(t, c.Submit(), "Light", "zero value")
	})
}

func TestPointsAgeShrinkWithDistanceAndFadeInFog(t *testing.T) {
	r := newRig(t, openInParts(t), 2500)
	r.Colors, r.Sizes = []mgl32.Vec4{{9, 9, 9, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}}, []float32{1, 0}
	view := r.view()
	view.ToClip, view.FogDensity = render.Perspective(mgl32.DegToRad(90), 2, 0.1), 0.0693147 // a metre is a pixel, and half as bright, at 10 metres
	r.Burst(&particles.Emitter{Life: particles.Range{4}, Size: particles.Range{1}}, mgl32.Vec3{0.5, 0.5, -10}, 1200)
	r.Burst(&particles.Emitter{Life: particles.Range{4}, Size: particles.Range{1}}, mgl32.Vec3{-1, 1, -20}, 1200)
	r.Burst(&particles.Emitter{Life: particles.Range{4}}, mgl32.Vec3{0.5, 0.5, 10}, 100)
	late := mgl32.Vec3{0.5, 0.5, 0}.Mul(1200.0 / 16)
	r.wantLight(view, map[[2]int]mgl32.Vec3{{20, 10}: late.Mul(0.5), {19, 10}: late.Mul(0.25 * 0.25)}, func(c *gpu.Commands) { r.StepAndDraw(c, 3, view) })
}

package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

var topLeft = mgl32.Vec2{-0.5, -0.5}

func TestSpriteGeometry(t *testing.T) {
	e := newHarness(t, OpenMinimal(t))
	m, centre := e.picture("RG", "BW"), mgl32.Vec2{2, 2}
	square := m.WithSampler(gpu.Sampler{Filter: gpu.Nearest})
	for name, test := range map[string]struct {
		sprite Sprite
		want   []string
	}{
		"defaults":           {Sprite{Image: m}, []string{"....", ".RG.", ".BW.", "...."}},
		"pivot":              {Sprite{Image: m, Pivot: mgl32.Vec2{0.5, -0.5}}, []string{"....", "....", "RG..", "BW.."}},
		"clockwise":          {Sprite{Image: m, Rotation: math.Pi / 2}, []string{"....", ".BR.", ".WG.", "...."}},
		"about pivot":        {Sprite{Image: m, Rotation: -4.5 * math.Pi, Pivot: topLeft}, []string{"..GW", "..RB", "....", "...."}},
		"flipped":            {Sprite{Image: m, Size: mgl32.Vec2{-2, 2}, Pivot: topLeft}, []string{"....", "....", "GR..", "WB.."}},
		"region":             {Sprite{Image: m, Region: image.Rect(1, 0, 2, 2), Pivot: topLeft}, []string{"....", "....", "..G.", "..W."}},
		"cropped to nothing": {Sprite{Image: m, Cropped: true}, []string{"....", "....", "....", "...."}},
		"empty region":       {Sprite{Image: m, Region: image.Rect(0, 0, 0, 2)}, []string{"....", "....", "....", "...."}},
		"nearest":            {Sprite{Image: square, Size: mgl32.Vec2{4, 4}}, []string{"RRGG", "RRGG", "BBWW", "BBWW"}},
	} {
		e.run(name, func(_ *testing.T, e *harness) {
			test.sprite.Position = centre
			e.Sprite(&test.sprite)
			e.want(test.want...)
		})
	}
	e.run("turned edges are smooth", func(t *testing.T, e *harness) {
		e.Sprite(&Sprite{Image: m, Position: mgl32.Vec2{16, 16}, Size: mgl32.Vec2{20, 10}, Rotation: 0.5})
		pixels := e.linear(32, 32)
		wantNear(t, "the area", area(pixels), 200, 0.5)
		if !slices.ContainsFunc(pixels, func(p mgl32.Vec4) bool { return p[3] > 0.3 && p[3] < 0.7 }) {
			t.Error("no pixel is half covered")
		}
	})
	e.run("tiles have no seams", func(_ *testing.T, e *harness) {
		for i := range 4 {
			e.Sprite(&Sprite{Image: m, Region: image.Rect(0, 0, 1, 1), Position: mgl32.Vec2{0.3 + 2*float32(i), 0.5}, Size: mgl32.Vec2{2, 2}, Rotation: float32(i) * math.Pi / 2})
		}
		e.want("RRRRRR")
	})
}

func TestSpriteColor(t *testing.T) {
	e := newHarness(t, Open(t))
	e.run("tint and additive", func(t *testing.T, e *harness) {
		s := Sprite{Image: e.picture("W"), Pivot: topLeft, Tint: mgl32.Vec4{1, 0.5, 0, 0.5}}
		e.Clear(blue)
		e.Sprite(&s)
		s.Position[0], s.Additive = 1, true
		e.Sprite(&s)
		wantPixels(t, e.linear(2, 1), mgl32.Vec4{0.5, 0.25, 0.5, 1}, mgl32.Vec4{0.5, 0.25, 1, 1})
	})
	e.run("images keep their order", func(_ *testing.T, e *harness) {
		a, b := e.picture("RRR"), e.picture("GGG")
		for i, m := range []gpu.Image{a, b, a} {
			e.Sprite(&Sprite{Image: m, Pivot: topLeft, Position: mgl32.Vec2{float32(2 * i), 0}})
			e.Rect(Rect{float32(2*i + 1), 0, 2, 1}, blue)
		}
		e.want("RBGBRBB")
	})
	e.run("no dark fringe", func(t *testing.T, e *harness) {
		e.Sprite(&Sprite{Image: e.picture("W."), Pivot: topLeft, Size: mgl32.Vec2{4, 1}})
		wantPixels(t, e.linear(4, 1), white, white.Mul(0.75), white.Mul(0.25), nothing)
	})
	e.run("no bleeding at any size", func(t *testing.T, e *harness) {
		sheet, region := image.NewNRGBA(image.Rect(0, 0, 75, 64)), image.Rect(13, 7, 50, 41)
		draw.Draw(sheet, sheet.Rect, image.NewUniform(color.NRGBA{R: 255, A: 255}), image.Point{}, draw.Src)
		draw.Draw(sheet, region, image.NewUniform(color.NRGBA{G: 255, A: 255}), image.Point{}, draw.Src)
		m := Must(compute.NewTexture(e.device, sheet, compute.TextureConfig{}))(t)
		for _, side := range []int{1, 2, 5, 13, 30, 90} {
			e.Sprite(&Sprite{Image: m, Region: region, Pivot: topLeft, Size: mgl32.Vec2{float32(side), float32(side)}})
			wantPixels(t, e.linear(side, side), slices.Repeat([]mgl32.Vec4{green}, side*side)...)
		}
	})
	e.run("small ones use mips", func(t *testing.T, e *harness) {
		m := Must(gpu.NewImage(e.device, gpu.ImageConfig{Width: 8, Height: 8, Mips: 3}))(t)
		for level, color := range []mgl32.Vec4{red, green, blue} {
			gpu.ClearImage(e.list, m.Mip(level), color)
		}
		for i, height := range []float32{8, 4, 2 * math.Sqrt2, 1} {
			e.Sprite(&Sprite{Image: m, Position: mgl32.Vec2{float32(i), 0}, Pivot: topLeft, Size: mgl32.Vec2{8, height}})
		}
		wantPixels(t, e.linear(4, 1), red, green, mgl32.Vec4{0, 0.5, 0.5, 1}, blue)
	})
}

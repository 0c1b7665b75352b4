package gocompiler_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

type (
	corner struct {
		Position mgl32.Vec2
		Tint     [4]uint8
	}
	placing struct{ Model mgl32.Mat4 }
	scene   struct {
		Corners  gpu.Buffer[corner]
		Placings gpu.Buffer[placing] `gpu:"instance"`
		Hole     int
	}
	attributes struct {
		sl.Vertex
		Position mgl32.Vec3
		Tint     mgl32.Vec4
		Model    mgl32.Mat4
		Unused   float32
	}
	varyings struct {
		Across float32
		Held   float32 `gpu:"flat"`
		Which  [2]int
		Second bool
		Frame  mgl32.Mat3
		Nested [2]struct{ Tint mgl32.Vec4 }
	}
	outputs struct {
		First, Second mgl32.Vec4
		Depth         float32 `gpu:"depth"`
		ID            uint32
	}
)

func placeCorner(v attributes, _ scene) (mgl32.Vec4, varyings) {
	out := varyings{Across: v.Position[0], Held: v.Position[0], Which: [2]int{v.Index, v.Instance}, Second: v.Instance == 1, Frame: mgl32.Mat3{3: 2, 8: 7}}
	out.Nested[1].Tint = v.Tint
	return v.Model.Mul4x1(v.Position.Vec4(1)), out
}

func describePixel(f sl.Fragment, v varyings, s scene) outputs {
	out := outputs{
		First:  mgl32.Vec4{v.Across, v.Held, sl.Dx(v.Across), sl.Dy(f.Pixel[1]) + sl.Fwidth(f.Pixel[0])},
		Second: mgl32.Vec4{f.Pixel[0], f.Pixel[1], v.Frame[3] * v.Frame[8], v.Nested[1].Tint[1]},
		Depth:  f.Depth + 0.25, ID: uint32(10*v.Which[0] + v.Which[1]),
	}
	if v.Second && f.Back {
		out.ID += 100
	}
	if int(f.Pixel[0]) == s.Hole {
		f.Discard()
	}
	return out
}

func target(t *testing.T, d *gpu.Device, format gpu.Format) gpu.Image {
	return Must(gpu.NewImage(d, gpu.ImageConfig{Width: 4, Height: 4, Format: format}))(t)
}

func TestAttributesVaryingsAndOutputs(t *testing.T) {
	d := Open(t)
	// One triangle covers the top half of the target, and its mirror image the bottom half.
	tint := [4]uint8{1: 255}
	in := scene{
		BufferOf(t, d, corner{mgl32.Vec2{-1, 0}, tint}, corner{mgl32.Vec2{3, 0}, tint}, corner{mgl32.Vec2{-1, 4}, tint}),
		BufferOf(t, d, placing{mgl32.Translate3D(0, 0, 0.5)}, placing{mgl32.Scale3D(1, -1, 1)}), 2,
	}
	first, second, ids, depth := target(t, d, gpu.RGBA32F), target(t, d, gpu.RGBA32F), target(t, d, gpu.R32U), target(t, d, gpu.Depth32F)
	p, c := Must(render.NewPipeline(d, valid(t, shaders.Stages(placeCorner, describePixel)), render.PipelineConfig{}))(t), Commands(d)
	pass := render.Begin(c, first, render.PassConfig{More: []render.Target{{Image: second}, {Image: ids}}, Depth: depth})
	p.DrawInstanced(pass, 3, 2, in)
	pass.End()
	Check(t, c.Submit())
	got1, got2 := Must(gpu.ReadPixels[mgl32.Vec4](d, first))(t), Must(gpu.ReadPixels[mgl32.Vec4](d, second))(t)
	gotIDs, depths := Must(gpu.ReadPixels[uint32](d, ids))(t), Must(gpu.ReadPixels[float32](d, depth))(t)
	for i := range 16 {
		x, y := float32(i%4)+0.5, float32(i/4)+0.5
		want := outputs{mgl32.Vec4{x/2 - 1, -1, 0.5, 2}, mgl32.Vec4{x, y, 14, 1}, 0.75, 0}
		if y > 2 {
			want.Depth, want.ID = 0.25, 101
		}
		if i%4 == in.Hole {
			want = outputs{}
		}
		if got := (outputs{got1[i], got2[i], depths[i], gotIDs[i]}); got.ID != want.ID || got.First.Sub(want.First).Len()+got.Second.Sub(want.Second).Len()+sl.Abs(got.Depth-want.Depth) > 1e-4 {
			t.Errorf("pixel %d is %v, want %v", i, got, want)
		}
	}
	var discarded bool
	if describePixel(sl.Fragment{Pixel: mgl32.Vec2{2.5}, Discarded: &discarded}, varyings{}, in); !discarded {
		t.Error("called directly, the shader does not say that it discards")
	}
}

type dot struct {
	Size float32 `gpu:"pointsize"`
}

func placeDot(sl.Vertex, scene) (mgl32.Vec4, dot)           { return mgl32.Vec4{0, 0, 0.5, 1}, dot{2} }
func fillDot(f sl.Fragment, _ dot, _ scene) mgl32.Vec2      { return f.Point }
func cover(v sl.Vertex, _ pyramid) (mgl32.Vec4, mgl32.Vec2) { return v.FullScreen() }
func minify(_ sl.Fragment, uv mgl32.Vec2, a pyramid) mgl32.Vec4 {
	return mgl32.Vec4{a.Image.Sample(uv)[0], a.Image.Level(uv), uv[0], uv[1]}
}

func draw[In any](t *testing.T, d *gpu.Device, program shaders.Program[In], config render.PipelineConfig, n int, to gpu.Image, pass render.PassConfig, in In) {
	p, c := Must(render.NewPipeline(d, valid(t, program), config))(t), Commands(d)
	open := render.Begin(c, to, pass)
	p.Draw(open, n, in)
	open.End()
	Check(t, c.Run())
}

func TestPointsAndDepthAlone(t *testing.T) {
	d := Open(t)
	to, depth, points := target(t, d, gpu.RG32F), target(t, d, gpu.Depth32F), render.PipelineConfig{Primitive: render.Points}
	draw(t, d, shaders.Stages(placeDot, fillDot), points, 1, to, render.PassConfig{}, scene{})
	WantEqual(t, Must(gpu.ReadPixels[mgl32.Vec2](d, to))(t), []mgl32.Vec2{5: {0.25, 0.25}, {0.75, 0.25}, 9: {0.25, 0.75}, {0.75, 0.75}, 15: {}})
	draw(t, d, shaders.Vertex(placeDot), points, 1, gpu.Image{}, render.PassConfig{Depth: depth}, scene{})
	WantEqual(t, Must(gpu.ReadPixels[float32](d, depth))(t), []float32{5: 0.5, 0.5, 9: 0.5, 0.5, 15: 0})
}

func TestAFragmentShaderPicksItsLevel(t *testing.T) {
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		m, c := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 16, Height: 16, Mips: gpu.AllMips, Format: gpu.RGBA16F}))(t), Commands(d)
		gpu.ClearImage(c, m.Mip(2), mgl32.Vec4{1})
		Check(t, c.Submit())
		to := target(t, d, gpu.RGBA32F)
		draw(t, d, shaders.Stages(cover, minify), render.PipelineConfig{}, 3, to, render.PassConfig{}, pyramid{Image: m})
		if got, want := Must(gpu.ReadPixels[mgl32.Vec4](d, to))(t)[3], (mgl32.Vec4{1, 2, 0.875, 0.125}); got.Sub(want).Len() > 0.02 {
			t.Errorf("the top right pixel is %v, want %v", got, want)
		}
	})
}

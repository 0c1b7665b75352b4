package scene_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

type drifting struct {
	lit.Inputs
	Tint mgl32.Vec4
}

func drift(v lit.Attributes, in drifting) (mgl32.Vec4, lit.Varyings) {
	return lit.Place(v, in.Inputs, func(p *lit.Point) { p.Position[2] += in.Time() })
}

func tint(f sl.Fragment, v lit.Varyings, in drifting) mgl32.Vec4 {
	return lit.Shade(f, v, in.Inputs, func(s *lit.Surface) { s.Color = in.Tint })
}

func TestACustomMaterialKeepsLightAndShadow(t *testing.T) {
	s := newStudio(t)
	shader := Must(lit.NewShader(s.device, shaders.Stages(drift, tint)))(t)
	shader.Inputs.Tint = mgl32.Vec4{0, 1, 0, 1}
	s.sunFromTheEast()
	s.Root().AddMesh(s.floor, nil)
	s.box.Margin = 7
	s.Root().AddMesh(s.box, &lit.Material{Shader: shader}).SetPosition(mgl32.Vec3{2, 2, -7}) // out of view until it drifts
	s.Update(7)
	s.render().want("the box", 2, 0, mgl32.Vec3{0.003, matte, 0.003})
	s.want("its shadow", 0, 0, grey(0))
}

type overlay struct {
	ToClip       mgl32.Mat4
	Light, Depth gpu.Image
}

func markerCorner(v sl.Vertex, in overlay) (mgl32.Vec4, struct{}) {
	return in.ToClip.Mul4x1([3]mgl32.Vec4{{-3, 0, 0, 1}, {3, 0, 3, 1}, {3, 0, -3, 1}}[v.Index]), struct{}{}
}

func markerPixel(sl.Fragment, struct{}, overlay) mgl32.Vec4 { return mgl32.Vec4{0, 0, 1, 1} }

// showHeight undoes the studio's depth, which runs from 0.1 to 1000 metres below y = 10.
func showHeight(t sl.Thread, in overlay) {
	if pixel := in.Light.Load(t.X, t.Y); pixel[3] > 0 {
		pixel[1] = 10 - sl.Mix[float32](1000, 0.1, in.Depth.Load(t.X, t.Y)[0])
		in.Light.Store(t.X, t.Y, pixel)
	}
}

func TestHooksAndRenderingToATexture(t *testing.T) {
	s := newStudio(t)
	marker := Must(render.NewPipeline(s.device, shaders.Stages(markerCorner, markerPixel), render.PipelineConfig{}))(t)
	height := Must(compute.NewKernel(s.device, shaders.Compute(showHeight)))(t)
	box := s.Root().AddMesh(s.box, red)
	calls := 0
	s.Hooks = lit.Hooks{
		Draw:        func(pass render.Pass, at lit.Stage) { marker.Draw(pass, 3, overlay{ToClip: at.ToClip}) },
		AfterOpaque: func(lit.Stage) { calls++ },
		AfterBlended: func(at lit.Stage) {
			height.Dispatch2D(at.Commands, side, side, overlay{Light: at.Light, Depth: at.Depth})
		},
	}
	s.render().want("the box, in front of the marker and half a metre high", 0, 0, mgl32.Vec3{1, 0.5, 0})
	s.want("the marker", 2, 0, mgl32.Vec3{0, 0, 1})
	if calls != 1 {
		t.Errorf("AfterOpaque was called %d times", calls)
	}

	s.Hooks = lit.Hooks{}
	picture := Must(gpu.NewImage(s.device, gpu.ImageConfig{Width: 32, Height: 32}))(t)
	c := Commands(s.device)
	box.SetPosition(mgl32.Vec3{2, 0, -2})
	s.Render(c, picture)
	box.Remove()
	s.Root().AddMesh(s.floor, &lit.Material{ColorMap: lit.Map{Image: picture}, Unlit: true}).SetScale(grey(0.5))
	s.Render(c, s.target)
	Check(t, c.Submit())
	s.pixels = Must(gpu.ReadPixels[mgl32.Vec4](s.device, s.target))(t)
	s.want("the box's picture, at half its size", 1, -1, mgl32.Vec3{1, 0, 0})
	s.want("where the box was", 2.25, -2.25, grey(0))
}

func showTime(f sl.Fragment, v lit.Varyings, in lit.Inputs) mgl32.Vec4 {
	return lit.Shade(f, v, in, func(s *lit.Surface) { s.Color = sl.Splat[mgl32.Vec4](100 * in.Time()) })
}

func stayPut(v lit.Attributes, in lit.Inputs) (mgl32.Vec4, lit.Varyings) {
	return lit.Place(v, in, nil)
}

func (s *studio) clockShader() lit.MaterialShader {
	return Must(lit.NewShader(s.device, shaders.Stages(stayPut, showTime)))(s)
}

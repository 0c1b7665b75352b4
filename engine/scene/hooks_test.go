package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

type water struct {
	lit.Inputs
	Light, Depth, Normals gpu.Image
}

func placeWater(v lit.Attributes, in water) (mgl32.Vec4, lit.Varyings) {
	return lit.Place(v, in.Inputs, nil)
}

// shadeWater shows the red of what lies under it, a tenth of the depth to that as green, and the X of its normal as blue.
func shadeWater(f sl.Fragment, v lit.Varyings, in water) mgl32.Vec4 {
	x, y := int(f.Pixel[0]), int(f.Pixel[1])
	below := (f.Depth - in.Depth.Load(x, y)[0]) * (1000 - 0.1)
	return lit.Shade(f, v, in.Inputs, func(s *lit.Surface) {
		s.Color = mgl32.Vec4{in.Light.Load(x, y)[0], below / 10, in.Normals.Load(x, y)[0], 1}
	})
}

func TestWaterReadsWhatIsUnderIt(t *testing.T) {
	Slow(t)
	byEachMethod(t, func(s *studio) {
		shader := Must(lit.NewShader(s.device, shaders.Stages(placeWater, shadeWater)))(s)
		s.Hooks.AfterOpaque = func(at lit.Stage) {
			shader.Inputs.Light = at.Light
			shader.Inputs.Depth = at.Depth
			shader.Inputs.Normals = at.Normals
		}
		s.Root().AddMesh(s.floor, green)
		s.Root().AddMesh(s.box, red).SetPosition(mgl32.Vec3{2, 1, 0})
		slope := mgl32.QuatRotate(-math.Pi/6, mgl32.Vec3{0, 0, 1})
		s.Root().AddMesh(s.mesh(assets.Plane(1, 1, 8)), red).SetPosition(mgl32.Vec3{-2 + 0.5*8.0/side, 1, 0}).SetRotation(slope)
		s.Root().AddMesh(s.floor, &lit.Material{Shader: shader, Unlit: true, Alpha: assets.Blended}).SetPosition(mgl32.Vec3{0, 4, 0})
		for _, samples := range []int{4, 1} {
			Check(s, s.SetConfig(lit.Config{Samples: samples}))
			s.render().want("over the floor", 0, 0, mgl32.Vec3{0, 0.4, 0})
			s.want("over the box", 2, 0, mgl32.Vec3{1, 0.25, 0})
			s.want("over the slope", -2, 0, mgl32.Vec3{1, 0.3, 0.5})
		}
	})
}

type pictureInputs struct{ Picture gpu.Image }

func invert(t sl.Thread, in pictureInputs) {
	in.Picture.Store(t.X, t.Y, mgl32.Vec4{1, 1, 1, 2}.Sub(in.Picture.Load(t.X, t.Y)))
}

func TestTheLastHookGetsTheFinishedPicture(t *testing.T) {
	s := newStudio(t)
	kernel := Must(compute.NewKernel(s.device, shaders.Compute(invert)))(t)
	s.Hooks.AfterToneMapping = func(at lit.Stage) {
		width, height := at.Picture.Size()
		kernel.Dispatch2D(at.Commands, width, height, pictureInputs{Picture: at.Picture})
	}
	s.Root().AddMesh(s.floor, red)
	s.Look.Exposure = 0.25
	Check(t, s.SetConfig(lit.Config{Resolution: 0.5}))
	s.render().want("the far corner", 3.5, 3.5, mgl32.Vec3{0.75, 1, 1})
}

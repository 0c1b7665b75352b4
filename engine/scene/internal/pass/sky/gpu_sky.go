package sky

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// Inputs is what shows behind everything.
type Inputs struct {
	frame shading.FrameConstants
	cube  sl.Image
	// sun is the light of its disc, or zero.
	sun      mgl32.Vec3
	isHidden bool
}

// ray returns the direction through a point of the picture, which need not be a unit vector.
// An orthographic camera sees the sky as a perspective one would.
func (in Inputs) ray(ndc mgl32.Vec2) mgl32.Vec3 {
	frame := in.frame
	orthographicSlope := frame.HalfExtent.Mul(0.5 / sl.Max(frame.HalfExtent[1], 1e-20))
	slope := sl.Mix(orthographicSlope, frame.ExtentSlope, frame.Eye[3])
	return frame.View.Mat3().Transpose().Mul3x1(sl.Mul(ndc, slope).Vec3(-1))
}

// AtPixel returns the background's colour, which is transparent if the sky is hidden.
func (in Inputs) AtPixel(x, y int) mgl32.Vec4 {
	if in.isHidden {
		return mgl32.Vec4{}
	}
	uv := sl.Div(mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}, in.frame.Resolution)
	return in.along(in.ray(mgl32.Vec2{2*uv[0] - 1, 1 - 2*uv[1]}))
}

// skyVertex covers the screen at the far end of the depth range.
func skyVertex(v sl.Vertex, in Inputs) (position mgl32.Vec4, ray mgl32.Vec3) {
	position, _ = v.FullScreen()
	return position, in.ray(position.Vec2())
}

func skyFragment(_ sl.Fragment, ray mgl32.Vec3, in Inputs) mgl32.Vec4 { return in.along(ray) }

func (in Inputs) along(ray mgl32.Vec3) mgl32.Vec4 {
	frame := in.frame
	direction := ray.Normalize()
	light := in.cube.SampleCubeLevel(shading.ToSkySpace(direction, frame.SkyRotation), 0).Vec3().Mul(frame.SkyBrightness)
	// The sun is a disc, and a narrow and a wide halo.
	angle := sl.Distance(direction, frame.ToSun)
	light = light.Add(in.sun.Mul(40*sl.Smoothstep(0.016, 0.012, angle) + 0.25*sl.Exp(-14*angle) + 0.06*sl.Exp(-2.5*angle)))
	// Fog is thickest at the horizon, and hides where the ground ends.
	light = sl.Mix(frame.FogColor, light, sl.Exp(-8*sl.Max(frame.FogDensity, 0)*(1/sl.Max(direction[1], 1e-4)-1)))
	return sl.Clamp(light, 0, shading.MaxRadiance).Vec4(1)
}

package renderer

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type skyInputs struct {
	frame    sl.Buffer[shading.FrameConstants]
	cube     sl.Image
	showsSun bool
}

// skyVertex covers the screen at the far end of the depth range. An orthographic camera sees the sky as a perspective one would.
func skyVertex(v sl.Vertex, in skyInputs) (position mgl32.Vec4, ray mgl32.Vec3) {
	frame := in.frame.At(0)
	position, _ = v.FullScreen()
	orthographicSlope := frame.HalfExtent.Mul(0.5 / sl.Max(frame.HalfExtent[1], 1e-20))
	slope := sl.Mix(orthographicSlope, frame.ExtentSlope, frame.Eye[3])
	return position, frame.View.Mat3().Transpose().Mul3x1(sl.Mul(position.Vec2(), slope).Vec3(-1))
}

func skyFragment(_ sl.Fragment, ray mgl32.Vec3, in skyInputs) mgl32.Vec4 {
	frame := in.frame.At(0)
	direction := ray.Normalize()
	light := in.cube.SampleCubeLevel(shading.ToSkySpace(direction, frame.SkyRotation), 0).Vec3().Mul(frame.SkyBrightness)
	if in.showsSun { // a disc, and a narrow and a wide halo
		angle := sl.Distance(direction, frame.ToSun)
		light = light.Add(frame.Sunlight.Mul(40*sl.Smoothstep(0.016, 0.012, angle) + 0.25*sl.Exp(-14*angle) + 0.06*sl.Exp(-2.5*angle)))
	}
	if frame.FogDensity > 0 { // which is thickest at the horizon, and hides where the ground ends
		light = sl.Mix(frame.FogColor, light, sl.Exp(-8*frame.FogDensity*(1/sl.Max(direction[1], 1e-4)-1)))
	}
	return sl.Clamp(light, 0, shading.MaxRadiance).Vec4(1)
}

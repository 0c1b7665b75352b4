package particle

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// minWidth is in pixels. A narrower sprite would flicker, so it is drawn that wide and fainter.
const minWidth = 2

// A projector takes what one node shows into the picture.
type projector struct {
	projection mgl32.Mat4
	lighting   shading.Lighting
	// bounces is set if the lighting has probes, which then light the fog.
	bounces bool
	style   uint32
	// covers is set for alpha blending, where a sprite also hides the fog behind it.
	covers bool
}

func (p projector) resolution() mgl32.Vec2 { return p.lighting.Frame.Resolution }

// pixelOf takes a point in the camera's space. It also returns the pixels in a metre there, and whether it is within the depth range.
func (p projector) pixelOf(point mgl32.Vec4) (pixel mgl32.Vec2, perMetre float32, inRange bool) {
	clip := p.projection.Mul4x1(point)
	perW := 1 / clip[3]
	pixel = sl.Mul(mgl32.Vec2{0.5 + clip[0]*perW/2, 0.5 - clip[1]*perW/2}, p.resolution())
	return pixel, sl.Abs(p.projection[5]*perW) * p.resolution()[1] / 2, clip[2] >= 0 && clip[2] <= clip[3]
}

// heading returns which way a point moves in the picture, with +Y up, and how fast. Both arguments are in the camera's space.
func (p projector) heading(point, velocity mgl32.Vec4) (direction mgl32.Vec2, speed float32) {
	// In perspective, motion along the view axis also moves it across the screen.
	parallax := point.Vec2().Mul(-p.projection[11] * velocity[2] / sl.Max(-point[2], 1e-6))
	motion := velocity.Vec2().Add(parallax)
	speed = motion.Len()
	if speed > 1e-9 {
		return motion.Mul(1 / speed), speed
	}
	return mgl32.Vec2{0, 1}, speed
}

// rightOf takes a direction with +Y up, and returns the one to its right with +Y down, as pixels have it.
func rightOf(up mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{up[1], up[0]} }

// paint gives a sprite its colour, as that reaches the eye. One that is lit gets its ambient light here, and the rest at each pixel.
func (p projector) paint(s *sprite, color mgl32.Vec4) {
	frame := p.lighting.Frame
	transmittance := sl.Exp(-frame.FogDensity * sl.Max(s.viewDepth, 0))
	light := color.Vec3().Mul(transmittance)
	if hasLit {
		ambient := p.lighting.SmokeAmbient(worldPosition(frame, s.center, s.viewDepth), s.viewDepth)
		s.albedo = packHalves(light.Vec4(ambient[3]))
		light = sl.Mul(light, ambient.Vec3())
	}
	if p.covers {
		fog := frame.FogColor
		if p.bounces {
			fog = shading.LitFog(fog, p.lighting.Probes.AtEye())
		}
		light = light.Add(fog.Mul(1 - transmittance))
	}
	s.color = packHalves(light.Vec4(color[3]))
	s.style = p.style
}

// worldPosition returns the point at a pixel and a view depth.
func worldPosition(frame shading.FrameConstants, pixel mgl32.Vec2, viewDepth float32) mgl32.Vec3 {
	uv := sl.Div(pixel, frame.Resolution)
	across := sl.Mul(mgl32.Vec2{2*uv[0] - 1, 1 - 2*uv[1]}, frame.HalfExtent.Add(frame.ExtentSlope.Mul(viewDepth)))
	return toWorld(frame, across.Vec3(-viewDepth).Sub(frame.View.Col(3).Vec3()))
}

// toWorld turns a direction from the camera's space.
func toWorld(frame shading.FrameConstants, v mgl32.Vec3) mgl32.Vec3 {
	return frame.View.Mat3().Transpose().Mul3x1(v)
}

package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Fog returns what reaches the eye of a surface's light. The air between them is lit as the brighter of the two ends is.
func (l Lighting) Fog(light mgl32.Vec3, ambient mgl32.Vec4, viewDepth float32) mgl32.Vec3 {
	if l.Frame.FogDensity == 0 {
		return light
	}
	color := l.Frame.FogColor
	if bounces {
		color = LitFog(color, sl.Max(ambient, l.Probes.AtEye()))
	}
	return sl.Mix(color, light, sl.Exp(-l.Frame.FogDensity*sl.Max(viewDepth, 0)))
}

// LitFog returns the colour of fog in some ambient light, whose alpha is its openness.
// In the open that is the fog's own. Indoors the fog tints the light that is there, and is no brighter.
func LitFog(color mgl32.Vec3, ambient mgl32.Vec4) mgl32.Vec3 {
	share := sl.Clamp(ambient.Vec3().Mul(1/sl.Max(MaxComponent(color), 1e-9)), outdoors(ambient[3]), 1)
	return sl.Mul(color, share)
}

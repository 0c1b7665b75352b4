package shading

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// SmokeAmbient returns the sky's and the bounced light that white smoke sends to the eye. Its alpha is the openness there.
func (l Lighting) SmokeAmbient(position mgl32.Vec3, viewDepth float32) mgl32.Vec4 {
	eye := l.Frame.Eye
	toEye := Normalize(eye.Vec3().Sub(position.Mul(eye[3])))
	s := Surface{Position: position, Normal: toEye, GeometricNormal: toEye, ToEye: toEye, Roughness: 1, ViewDepth: viewDepth}
	around := l.surroundings(s, brdf{})
	return around.irradiance.Vec4(around.openness)
}

// SmokeDirect returns what white smoke sends to the eye of the sun and the lamps. It needs only the surface's Position,
// Normal, Pixel and ViewDepth. Light passes through smoke, so the diffuse term wraps all the way round, and shadows need no offset.
func (l Lighting) SmokeDirect(s Surface, openness float32) mgl32.Vec3 {
	wrapped := func(toLight mgl32.Vec3) float32 { return (1 + s.Normal.Dot(toLight)) * (0.5 / math.Pi) }
	s.GeometricNormal = l.Frame.ToSun
	sum := l.Frame.Sunlight.Mul(wrapped(l.Frame.ToSun) * l.sunVisibility(s, openness))
	l.eachLight(l.clusterOf(s), s.Position, func(light Light) {
		const minDistance = 0.1 // since a lamp can be inside smoke
		toLight, color := light.At(s.Position, minDistance*minDistance)
		visibility := l.lightVisibility(light, s.Position, toLight, toLight, openness)
		sum = sum.Add(color.Mul(wrapped(toLight) * visibility))
	})
	return sum
}

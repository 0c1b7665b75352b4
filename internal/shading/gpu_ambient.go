package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// surroundings is the light that reaches a surface from everywhere but the sun and the lamps.
type surroundings struct {
	radiance, irradiance mgl32.Vec3
	// openness is the share of its irradiance that comes straight from the sky.
	openness float32
}

// outdoors is how far a place with some openness counts as being in the open air.
func outdoors(openness float32) float32 { return sl.Smoothstep(0, 0.15, openness) }

// GlossyRoughness is that under which a surface shows more of its surroundings than their irradiance.
const GlossyRoughness = 0.7

// mirrorRoughness is that under which it shows them sharply enough to need the picture.
const mirrorRoughness = 0.4

// SkyRadiance returns the sky's light from a direction, blurred for a roughness.
func (l Lighting) SkyRadiance(direction mgl32.Vec3, roughness float32) mgl32.Vec3 {
	texel := l.Prefiltered.SampleCubeLevel(ToSkySpace(direction, l.Frame.SkyRotation), roughness*(PrefilteredLevels-1))
	return texel.Vec3().Mul(l.Frame.SkyBrightness)
}

// SkyIrradiance returns what the whole sky gives a surface, divided by π.
func (l Lighting) SkyIrradiance(normal mgl32.Vec3) mgl32.Vec3 {
	return l.Irradiance.SampleCubeLevel(ToSkySpace(normal, l.Frame.SkyRotation), 0).Vec3().Mul(l.Frame.SkyBrightness)
}

func (l Lighting) surroundings(s Surface, b brdf) surroundings {
	normal := s.Normal
	if HasAnisotropy {
		normal = b.bentNormal(s.Roughness)
	}
	// The specular lobe of a rough surface leans from the mirror direction towards the normal.
	mirror := sl.Mix(sl.Reflect(s.ToEye.Mul(-1), normal), normal, b.alpha*b.alpha)
	if !bounces {
		return surroundings{radiance: l.SkyRadiance(mirror, s.Roughness), irradiance: l.SkyIrradiance(s.Normal), openness: 1}
	}

	probes := l.Probes
	query := ProbeQuery{Normal: s.Normal, Mirror: mirror, WantsRadiance: glossy && s.Roughness < GlossyRoughness}
	receiver := Receiver{Position: s.nearEnd(), Normal: s.GeometricNormal, Back: s.ToEye.Mul(sl.Abs(s.ViewDepth))}
	found, nearby := probes.Gather(receiver, query, probes.LevelAt(s.Position), 2)
	if found.Weight < fullWeight {
		found.add(probes.guess(s.nearEndWithin(0.3), nearby, query), 1-found.Weight)
	}

	around := surroundings{radiance: found.Irradiance.Vec3(), irradiance: found.Irradiance.Vec3(), openness: found.Irradiance[3]}
	if query.WantsRadiance { // where the probes see the sky, its own map is sharper
		sharp := sl.Mix(found.Radiance.Vec3(), l.SkyRadiance(mirror, s.Roughness), sl.Smoothstep(0.1, 0.6, found.Radiance[3]))
		around.radiance = sl.Mix(sharp, around.radiance, sl.Smoothstep(mirrorRoughness, GlossyRoughness, s.Roughness))
	}
	if !screenSpace {
		return around
	}
	// What hides a surface gives back some light, after a few bounces off the surface's own colour. So a white room stays white.
	open := l.History.occlusion(s.Position)
	kept := sl.Div(sl.Splat[mgl32.Vec3](open), sl.Offset(sl.Pow(sl.Clamp(s.Color, 1e-3, 1), 4).Mul(open-1), 1))
	around.irradiance = sl.Mul(around.irradiance, kept)
	around.radiance = sl.Mul(around.radiance, kept)
	if glossy && s.Roughness < mirrorRoughness {
		color, confidence := l.History.reflection(s.Position, s.GeometricNormal, mirror)
		around.radiance = sl.Mix(around.radiance, color, confidence*sl.Smoothstep(mirrorRoughness, 0.15, s.Roughness))
	}
	return around
}

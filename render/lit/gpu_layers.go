package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// sampleLayers applies the maps of the extensions that the variant has. Scale is that of the object.
func sampleLayers(maps mapReader, m shading.MaterialInputs, scale float32) (l shading.Layers, gloss float32) {
	sample := func(i int) mgl32.Vec4 {
		if !shading.Textured {
			return mgl32.Vec4{1, 1, 1, 1}
		}
		return maps.sample(m.Maps[i])
	}
	l, gloss = m.Layers, 1
	if shading.HasSpecular {
		color := sample(shading.SpecularColorMap)
		l.Specular *= sample(shading.SpecularMap)[3]
		l.SpecularColor = sl.Mul(l.SpecularColor, color.Vec3())
		if m.AlphaIsGloss {
			gloss = color[3]
		}
	}
	if shading.HasClearcoat {
		l.Coat *= sample(shading.CoatMap)[0]
		l.CoatRoughness *= sample(shading.CoatRoughnessMap)[1]
		l.CoatNormal = maps.frameFor(m.Maps[shading.CoatNormalMap]).bend(sample(shading.CoatNormalMap), m.CoatNormalScale)
	}
	if shading.HasSheen {
		l.Sheen = sl.Mul(l.Sheen, sample(shading.SheenMap).Vec3())
		l.SheenRoughness *= sample(shading.SheenRoughnessMap)[3]
	}
	if shading.HasAnisotropy {
		texel, direction := sample(shading.AnisotropyMap), mgl32.Vec2{1, 0}
		if m.HasAnisotropyMap {
			direction = sl.Offset(texel.Vec2().Mul(2), -1)
		}
		direction = sl.Rotate(direction, m.AnisotropyRotation)
		frame := maps.frameAlong(maps.x.uvs.Vec2(), maps.y.uvs.Vec2())
		l.Anisotropy *= texel[2]
		l.Grain = frame.tangent.Mul(direction[0]).Add(frame.bitangent.Mul(direction[1]))
	}
	if shading.HasTransmission {
		l.Transmission *= sample(shading.TransmissionMap)[0]
		l.Thickness *= sample(shading.ThicknessMap)[1] * scale
	}
	return l, gloss
}

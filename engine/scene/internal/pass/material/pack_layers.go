package material

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

func has(m *lit.Map) bool { return m.Image.Mips() > 0 }

// featuresOf leaves out each extension that would not change the picture.
func featuresOf(m *lit.Material) shading.Features {
	if m.Unlit {
		return shading.Features{}
	}
	s := &m.Specular
	return shading.Features{
		Specular:     m.IOR != 1.5 || s.Strength != 1 || s.Color != mgl32.Vec3{1, 1, 1} || has(&s.Map) || has(&s.ColorMap),
		Clearcoat:    m.Clearcoat.Strength > 0,
		Sheen:        m.Sheen.Color != mgl32.Vec3{},
		Anisotropy:   m.Anisotropy.Strength > 0,
		Transmission: m.Transmission.Strength > 0,
	}
}

func packLayers(in *shading.MaterialInputs, m *lit.Material) {
	in.Layers = shading.Layers{
		IOR:            max(m.IOR, 1),
		Specular:       shading.Saturate(m.Specular.Strength),
		SpecularColor:  m.Specular.Color,
		Coat:           shading.Saturate(m.Clearcoat.Strength),
		CoatRoughness:  m.Clearcoat.Roughness,
		Sheen:          m.Sheen.Color,
		SheenRoughness: shading.Saturate(m.Sheen.Roughness),
		Anisotropy:     shading.Saturate(m.Anisotropy.Strength),
		Transmission:   shading.Saturate(m.Transmission.Strength),
		Thickness:      max(m.Transmission.Thickness, 0),
	}
	if t := &m.Transmission; t.AttenuationDistance > 0 {
		in.Layers.Absorption = sl.Log(sl.Clamp(t.AttenuationColor, 1e-6, 1)).Mul(1 / t.AttenuationDistance)
	}
	if has(&m.Clearcoat.NormalMap) {
		in.CoatNormalScale = m.Clearcoat.NormalScale
	}
	in.AlphaIsGloss = m.Specular.AlphaIsGloss
	in.AnisotropyRotation = m.Anisotropy.Rotation
	in.HasAnisotropyMap = has(&m.Anisotropy.Map)
}

package scene

import (
	"cmp"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/internal/texture"
	"github.com/scoria/scoria/render/lit"
)

// A mapUploader returns a map on the device, given how its picture is to be filtered.
type mapUploader func(assets.Map, textureKey) lit.Map

func (upload mapUploader) color(m assets.Map, ignoresAlpha bool) lit.Map {
	// The mips that a KTX2 file stores are the same either way, so its maps can share an image.
	isStored := m.Texture != nil && !texture.ContentsOf(m.Texture).NeedsMips
	return upload(m, textureKey{picture: m.Picture, texture: m.Texture, ignoresAlpha: ignoresAlpha || isStored})
}

func (upload mapUploader) data(m assets.Map) lit.Map {
	return upload(m, textureKey{picture: m.Picture, texture: m.Texture, isData: true, ignoresAlpha: true})
}

// material converts a model's.
func (upload mapUploader) material(m *assets.Material) *lit.Material {
	made := &lit.Material{
		Metallic:      m.Metallic,
		Gloss:         1 - m.Roughness,
		Emission:      m.Emission,
		ColorMap:      upload.color(m.ColorMap, m.Alpha == assets.Opaque),
		EmissionMap:   upload.color(m.EmissionMap, true),
		MetalRoughMap: upload.data(m.MetalRoughMap),
		NormalMap:     upload.data(m.NormalMap),
		OcclusionMap:  upload.data(m.OcclusionMap),
		Alpha:         m.Alpha,
		DoubleSided:   m.DoubleSided,
		Unlit:         m.Unlit,
	}
	// In a model these mean zero where they are zero.
	made.FillDefaults()
	made.Color = m.Color
	made.NormalScale = m.NormalScale
	made.OcclusionStrength = m.OcclusionStrength
	made.Cutoff = m.Cutoff
	upload.addLayers(made, m)
	return made
}

func (upload mapUploader) addLayers(to *lit.Material, m *assets.Material) {
	to.IOR = cmp.Or(m.IOR, to.IOR)
	if s := m.Specular; s != nil {
		to.Specular = lit.Specular{
			Strength: s.Strength, Color: s.Color, AlphaIsGloss: s.AlphaIsGloss,
			Map: upload.data(s.Map), ColorMap: upload.color(s.ColorMap, true),
		}
	}
	if c := m.Clearcoat; c != nil {
		to.Clearcoat = lit.Clearcoat{
			Strength: c.Strength, Roughness: c.Roughness, NormalScale: c.NormalScale,
			Map: upload.data(c.Map), RoughnessMap: upload.data(c.RoughnessMap), NormalMap: upload.data(c.NormalMap),
		}
	}
	if s := m.Sheen; s != nil {
		to.Sheen = lit.Sheen{Color: s.Color, Roughness: s.Roughness, ColorMap: upload.color(s.ColorMap, true), RoughnessMap: upload.data(s.RoughnessMap)}
	}
	if a := m.Anisotropy; a != nil {
		to.Anisotropy = lit.Anisotropy{Strength: a.Strength, Rotation: a.Rotation, Map: upload.data(a.Map)}
	}
	if t := m.Transmission; t != nil {
		to.Transmission = lit.Transmission{
			Strength: t.Strength, Thickness: t.Thickness, AttenuationColor: t.AttenuationColor, AttenuationDistance: t.AttenuationDistance,
			Map: upload.data(t.Map), ThicknessMap: upload.data(t.ThicknessMap),
		}
	}
}

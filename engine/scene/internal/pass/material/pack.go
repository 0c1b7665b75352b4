package material

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// packMaterial sets a draw's inputs, and reports whether the material has any texture. White stands in for those that it lacks.
func packMaterial(in *shading.MaterialInputs, m *lit.Material, white gpu.Image) (textured bool) {
	*in = shading.MaterialInputs{
		Color:             m.Color,
		Emission:          m.Emission,
		Metallic:          m.Metallic,
		Roughness:         1 - m.Gloss,
		OcclusionStrength: m.OcclusionStrength,
		Cutoff:            -math.MaxFloat32,
		Blended:           m.Alpha == assets.Blended,
		Unlit:             m.Unlit,
		Emits:             !m.Unlit,
	}
	if m.Alpha == assets.Cutout {
		in.Cutoff = m.Cutoff
	}
	packLayers(in, m)
	if has(&m.NormalMap) {
		in.NormalScale = m.NormalScale
	}
	maps := [shading.MapCount]*lit.Map{
		shading.ColorMap:      &m.ColorMap,
		shading.EmissionMap:   &m.EmissionMap,
		shading.MetalRoughMap: &m.MetalRoughMap,
		shading.NormalMap:     &m.NormalMap,
		shading.OcclusionMap:  &m.OcclusionMap,

		shading.SpecularMap:       &m.Specular.Map,
		shading.SpecularColorMap:  &m.Specular.ColorMap,
		shading.CoatMap:           &m.Clearcoat.Map,
		shading.CoatRoughnessMap:  &m.Clearcoat.RoughnessMap,
		shading.CoatNormalMap:     &m.Clearcoat.NormalMap,
		shading.SheenMap:          &m.Sheen.ColorMap,
		shading.SheenRoughnessMap: &m.Sheen.RoughnessMap,
		shading.AnisotropyMap:     &m.Anisotropy.Map,
		shading.TransmissionMap:   &m.Transmission.Map,
		shading.ThicknessMap:      &m.Transmission.ThicknessMap,
	}
	for i, texture := range maps {
		if !has(texture) {
			in.Maps[i].Image = white
			continue
		}
		in.Maps[i] = packMap(texture)
		textured = true
	}
	return textured
}

func packMap(m *lit.Map) shading.MapInputs {
	t := cmp.Or(m.Transform, mgl32.Ident3())
	packed := shading.MapInputs{Image: m.Image, Offset: mgl32.Vec2{t[6], t[7]}}
	if m.SecondUV {
		packed.U = mgl32.Vec4{0, 0, t[0], t[3]}
		packed.V = mgl32.Vec4{0, 0, t[1], t[4]}
	} else {
		packed.U = mgl32.Vec4{t[0], t[3], 0, 0}
		packed.V = mgl32.Vec4{t[1], t[4], 0, 0}
	}
	return packed
}

package gltf

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/model"
)

func unit(x float32) float32 { return mgl32.Clamp(x, 0, 1) }

// mirrorIOR is so high that a surface reflects all of its specular colour.
const mirrorIOR = 1e4

// readLayers reads a material's extensions. One whose strength is zero is left out, with its textures.
func (r *reader) readLayers(path string, in *MaterialExtensions, m *model.Material) {
	path += ".extensions.KHR_materials_"
	if ior := in.IOR.Ior; ior != nil {
		m.IOR = mgl32.Clamp(*ior, 1, mirrorIOR)
		if *ior == 0 { // which the extension has stand for infinity
			m.IOR = mirrorIOR
		}
	}
	r.specular(path+"specular.", in, m)
	r.clearcoat(path+"clearcoat.", in, m)
	r.sheen(path+"sheen.", in, m)
	r.anisotropy(path+"anisotropy.", in, m)
	r.transmission(path, in, m)
	r.specularGlossiness(path+"pbrSpecularGlossiness.", in, m)
}

func (r *reader) specular(path string, all *MaterialExtensions, m *model.Material) {
	in := all.Specular
	if in == nil {
		return
	}
	m.Specular = &model.Specular{Strength: unit(valueOr(in.SpecularFactor, 1)), Color: mgl32.Vec3{1, 1, 1}}
	r.fill(path+"specularColorFactor", m.Specular.Color[:], in.SpecularColorFactor)
	r.texture(path+"specularTexture", in.SpecularTexture, &m.Specular.Map)
	r.texture(path+"specularColorTexture", in.SpecularColorTexture, &m.Specular.ColorMap)
}

func (r *reader) clearcoat(path string, all *MaterialExtensions, m *model.Material) {
	in := all.Clearcoat
	if in == nil || in.ClearcoatFactor <= 0 {
		return
	}
	m.Clearcoat = &model.Clearcoat{
		Strength:    unit(in.ClearcoatFactor),
		Roughness:   unit(in.ClearcoatRoughnessFactor),
		NormalScale: valueOr(valueOr(in.ClearcoatNormalTexture, TextureInfo{}).Scale, 1),
	}
	r.texture(path+"clearcoatTexture", in.ClearcoatTexture, &m.Clearcoat.Map)
	r.texture(path+"clearcoatRoughnessTexture", in.ClearcoatRoughnessTexture, &m.Clearcoat.RoughnessMap)
	r.texture(path+"clearcoatNormalTexture", in.ClearcoatNormalTexture, &m.Clearcoat.NormalMap)
}

func (r *reader) sheen(path string, all *MaterialExtensions, m *model.Material) {
	in := all.Sheen
	if in == nil {
		return
	}
	sheen := &model.Sheen{Roughness: unit(in.SheenRoughnessFactor)}
	r.fill(path+"sheenColorFactor", sheen.Color[:], in.SheenColorFactor)
	if sheen.Color == (mgl32.Vec3{}) {
		return
	}
	m.Sheen = sheen
	r.texture(path+"sheenColorTexture", in.SheenColorTexture, &sheen.ColorMap)
	r.texture(path+"sheenRoughnessTexture", in.SheenRoughnessTexture, &sheen.RoughnessMap)
}

func (r *reader) anisotropy(path string, all *MaterialExtensions, m *model.Material) {
	in := all.Anisotropy
	if in == nil || in.AnisotropyStrength <= 0 {
		return
	}
	m.Anisotropy = &model.Anisotropy{Strength: unit(in.AnisotropyStrength), Rotation: in.AnisotropyRotation}
	r.texture(path+"anisotropyTexture", in.AnisotropyTexture, &m.Anisotropy.Map)
}

func (r *reader) transmission(prefix string, all *MaterialExtensions, m *model.Material) {
	in, volume := all.Transmission, all.Volume
	if in == nil || in.TransmissionFactor <= 0 {
		return
	}
	out := &model.Transmission{Strength: unit(in.TransmissionFactor), AttenuationColor: mgl32.Vec3{1, 1, 1}}
	m.Transmission = out
	r.texture(prefix+"transmission.transmissionTexture", in.TransmissionTexture, &out.Map)
	if volume == nil {
		return
	}
	out.Thickness = max(volume.ThicknessFactor, 0)
	// Exporters write the greatest double for no attenuation.
	out.AttenuationDistance = float32(min(max(volume.AttenuationDistance, 0), math.MaxFloat32))
	r.fill(prefix+"volume.attenuationColor", out.AttenuationColor[:], volume.AttenuationColor)
	r.texture(prefix+"volume.thicknessTexture", volume.ThicknessTexture, &out.ThicknessMap)
}

// specularGlossiness makes a non-metal that reflects its specular colour, which is the same model.
func (r *reader) specularGlossiness(path string, all *MaterialExtensions, m *model.Material) {
	in := all.SpecularGlossiness
	if in == nil {
		return
	}
	m.Color = mgl32.Vec4{1, 1, 1, 1}
	m.Metallic = 0
	m.Roughness = 1 - unit(valueOr(in.GlossinessFactor, 1))
	m.IOR = mirrorIOR
	m.Specular = &model.Specular{Strength: 1, Color: mgl32.Vec3{1, 1, 1}, AlphaIsGloss: true}
	r.fill(path+"diffuseFactor", m.Color[:], in.DiffuseFactor)
	r.fill(path+"specularFactor", m.Specular.Color[:], in.SpecularFactor)
	r.texture(path+"diffuseTexture", in.DiffuseTexture, &m.ColorMap)
	r.texture(path+"specularGlossinessTexture", in.SpecularGlossinessTexture, &m.Specular.ColorMap)
}

// variantMaterials lists those of a primitive that is to be its mesh's next part.
func (r *reader) variantMaterials(path string, p *Primitive, mesh *model.Mesh) {
	for i, mapping := range p.Extensions.Variants.Mappings {
		path := fmt.Sprintf("%s.extensions.KHR_materials_variants.mappings[%d]", path, i)
		material := optionalItem(r, path+".material", mapping.Material, r.out.Materials)
		for _, variant := range mapping.Variants {
			if r.ok(variant.check(path+".variants", len(r.out.Variants))) {
				mesh.Variants = append(mesh.Variants, model.VariantMaterial{Variant: variant.Index, Part: len(mesh.Parts), Material: material})
			}
		}
	}
}

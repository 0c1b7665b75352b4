package gltf

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/model"
)

var (
	alphaModes = map[string]model.Alpha{"": model.Opaque, "OPAQUE": model.Opaque, "MASK": model.Cutout, "BLEND": model.Blended}
	wrapModes  = map[Int]model.Wrap{0: model.Repeat, 10497: model.Repeat, 33071: model.ClampToEdge, 33648: model.Mirror}
)

func (r *reader) readMaterials() {
	for _, variant := range r.file.Extensions.Variants.Variants {
		r.out.Variants = append(r.out.Variants, variant.Name)
	}
	for i := range r.file.Materials {
		r.out.Materials = append(r.out.Materials, r.material(fmt.Sprintf("materials[%d]", i), &r.file.Materials[i]))
	}
}

func (r *reader) material(path string, in *Material) *model.Material {
	alpha, known := alphaModes[strings.ToUpper(in.AlphaMode)]
	if !known {
		r.warn(path+".alphaMode", "%q is not OPAQUE, MASK or BLEND, and is taken as OPAQUE", in.AlphaMode)
	}
	m := &model.Material{
		Name:              in.Name,
		Color:             mgl32.Vec4{1, 1, 1, 1},
		Metallic:          unit(valueOr(in.PBR.MetallicFactor, 1)),
		Roughness:         unit(valueOr(in.PBR.RoughnessFactor, 1)),
		NormalScale:       valueOr(valueOr(in.NormalTexture, TextureInfo{}).Scale, 1),
		OcclusionStrength: valueOr(valueOr(in.OcclusionTexture, TextureInfo{}).Strength, 1),
		Alpha:             alpha,
		Cutoff:            valueOr(in.AlphaCutoff, 0.5),
		DoubleSided:       in.DoubleSided,
		Unlit:             in.Extensions.Unlit != nil,
		Extras:            in.Extras,
	}
	r.fill(path+".pbrMetallicRoughness.baseColorFactor", m.Color[:], in.PBR.BaseColorFactor)
	r.fill(path+".emissiveFactor", m.Emission[:], in.EmissiveFactor)
	m.Emission = m.Emission.Mul(valueOr(in.Extensions.Emission.EmissiveStrength, 1))
	r.checkFinite(path+".emissiveFactor", m.Emission[:]...)

	if in.Extensions.SpecularGlossiness == nil { // beside which these are only a fallback
		r.texture(path+".pbrMetallicRoughness.baseColorTexture", in.PBR.BaseColorTexture, &m.ColorMap)
		r.texture(path+".pbrMetallicRoughness.metallicRoughnessTexture", in.PBR.MetallicRoughnessTexture, &m.MetalRoughMap)
	}
	r.texture(path+".normalTexture", in.NormalTexture, &m.NormalMap)
	r.texture(path+".occlusionTexture", in.OcclusionTexture, &m.OcclusionMap)
	r.texture(path+".emissiveTexture", in.EmissiveTexture, &m.EmissionMap)
	r.readLayers(path, &in.Extensions, m)
	return m
}

// texture fills in a map, and queues its image for readImages.
func (r *reader) texture(path string, info *TextureInfo, m *model.Map) {
	if info == nil {
		return
	}
	if !info.Index.Set {
		r.warn(path, "it has no index, and is ignored")
		return
	}
	if !r.ok(info.Index.check(path+".index", len(r.file.Textures))) {
		return
	}
	texture := r.file.Textures[info.Index.Index]
	texturePath := fmt.Sprintf("textures[%d]", info.Index.Index)
	use := r.newImageUse(texturePath, &texture, m)
	switch set := valueOr(info.Extensions.Transform.TexCoord, info.TexCoord); {
	case len(use.images) == 0:
		r.warn(texturePath, "it has no image in a supported format, and is ignored")
	case set > 1:
		r.warn(path, "it is ignored, as it uses TEXCOORD_%d and only the first two sets are read", set)
	default:
		*m = r.sampler(texturePath+".sampler", texture.Sampler)
		m.SecondUV = set == 1
		m.Transform = r.uvTransform(path+".extensions.KHR_texture_transform", info)
		r.imageUses = append(r.imageUses, use)
	}
}

func (r *reader) sampler(path string, ref Ref) model.Map {
	const nearest, linear = 9728, 9729
	s := optionalItem(r, path, ref, r.file.Samplers)
	u, knownU := wrapModes[s.WrapS]
	v, knownV := wrapModes[s.WrapT]
	if !knownU || !knownV {
		r.warn(fmt.Sprintf("samplers[%d]", ref.Index), "a wrap mode that is not 10497, 33071 or 33648 is taken as repeating")
	}
	return model.Map{WrapU: u, WrapV: v, Pixelated: s.MagFilter == nearest, NoMips: s.MinFilter == nearest || s.MinFilter == linear}
}

func (r *reader) uvTransform(path string, info *TextureInfo) mgl32.Mat3 {
	in := info.Extensions.Transform
	offset := mgl32.Vec2{}
	scale := mgl32.Vec2{1, 1}
	r.fill(path+".offset", offset[:], in.Offset)
	r.fill(path+".scale", scale[:], in.Scale)
	// The rotation is counter-clockwise with v pointing down.
	sin, cos := math.Sincos(float64(in.Rotation))
	s, c := float32(sin), float32(cos)
	return mgl32.Mat3{c * scale[0], -s * scale[0], 0, s * scale[1], c * scale[1], 0, offset[0], offset[1], 1}
}

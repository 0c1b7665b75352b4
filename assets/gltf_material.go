package assets

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/gltf"
)

var (
	gltfAlphas = map[string]Alpha{"": Opaque, "OPAQUE": Opaque, "MASK": Cutout, "BLEND": Blended}
	gltfWraps  = map[gltf.Int]Wrap{0: Repeat, 10497: Repeat, 33071: ClampToEdge, 33648: Mirror}
)

func (r *gltfReader) readMaterials() {
	for i := range r.file.Materials {
		r.model.Materials = append(r.model.Materials, r.material(fmt.Sprintf("materials[%d]", i), &r.file.Materials[i]))
	}
}

func (r *gltfReader) material(at string, in *gltf.Material) *Material {
	alpha, known := gltfAlphas[in.AlphaMode]
	if !known {
		r.fail(at+".alphaMode", "%q is not OPAQUE, MASK or BLEND", in.AlphaMode)
	}
	m := &Material{
		Name:              in.Name,
		Color:             mgl32.Vec4{1, 1, 1, 1},
		Metallic:          mgl32.Clamp(gltfOr(in.PBR.MetallicFactor, 1), 0, 1),
		Roughness:         mgl32.Clamp(gltfOr(in.PBR.RoughnessFactor, 1), 0, 1),
		NormalScale:       gltfOr(gltfOr(in.NormalTexture, gltf.TextureInfo{}).Scale, 1),
		OcclusionStrength: gltfOr(gltfOr(in.OcclusionTexture, gltf.TextureInfo{}).Strength, 1),
		Alpha:             alpha,
		Cutoff:            gltfOr(in.AlphaCutoff, 0.5),
		DoubleSided:       in.DoubleSided,
		Unlit:             in.Extensions.Unlit != nil,
		Extras:            in.Extras,
	}
	r.fill(at+".pbrMetallicRoughness.baseColorFactor", m.Color[:], in.PBR.BaseColorFactor)
	r.fill(at+".emissiveFactor", m.Emission[:], in.EmissiveFactor)
	m.Emission = m.Emission.Mul(gltfOr(in.Extensions.Emission.EmissiveStrength, 1))
	r.finite(at+".emissiveFactor", m.Emission[:]...)

	r.texture(at+".pbrMetallicRoughness.baseColorTexture", in.PBR.BaseColorTexture, &m.ColorMap)
	r.texture(at+".pbrMetallicRoughness.metallicRoughnessTexture", in.PBR.MetallicRoughnessTexture, &m.MetalRoughMap)
	r.texture(at+".normalTexture", in.NormalTexture, &m.NormalMap)
	r.texture(at+".occlusionTexture", in.OcclusionTexture, &m.OcclusionMap)
	r.texture(at+".emissiveTexture", in.EmissiveTexture, &m.EmissionMap)
	return m
}

// texture sets all of a map but its picture, which it asks readPictures for.
func (r *gltfReader) texture(at string, info *gltf.TextureInfo, m *Map) {
	if info == nil || !r.ok(info.Index.Check(at+".index", len(r.file.Textures))) {
		return
	}
	texture, textureAt := r.file.Textures[info.Index.Index], fmt.Sprintf("textures[%d]", info.Index.Index)
	use := gltfPictureUse{to: m}
	if webp := texture.Extensions.WebP.Source; webp.Set && r.ok(webp.Check(textureAt+".extensions.EXT_texture_webp.source", len(r.file.Images))) {
		use.images = append(use.images, webp.Index)
	}
	if source := texture.Source; source.Set && r.ok(source.Check(textureAt+".source", len(r.file.Images))) {
		use.images = append(use.images, source.Index)
	}
	switch set := gltfOr(info.Extensions.Transform.TexCoord, info.TexCoord); {
	case len(use.images) == 0:
		r.warn(textureAt, "it has no image in a supported format, and is left out")
	case set > 1:
		r.warn(at, "it is left out, as it uses TEXCOORD_%d and only the first two sets are read", set)
	default:
		*m = r.sampler(textureAt+".sampler", texture.Sampler)
		m.SecondUV, m.Transform = set == 1, r.uvTransform(at+".extensions.KHR_texture_transform", info)
		r.pictures = append(r.pictures, use)
	}
}

func (r *gltfReader) sampler(at string, ref gltf.Ref) Map {
	const nearest, linear = 9728, 9729
	s := gltfItem(r, at, ref, r.file.Samplers)
	u, knownU := gltfWraps[s.WrapS]
	v, knownV := gltfWraps[s.WrapT]
	if !knownU || !knownV {
		r.fail(fmt.Sprintf("samplers[%d]", ref.Index), "wrapS and wrapT must be 10497, 33071 or 33648")
	}
	return Map{WrapU: u, WrapV: v, Pixelated: s.MagFilter == nearest, NoMips: s.MinFilter == nearest || s.MinFilter == linear}
}

func (r *gltfReader) uvTransform(at string, info *gltf.TextureInfo) mgl32.Mat3 {
	in, offset, scale := info.Extensions.Transform, mgl32.Vec2{}, mgl32.Vec2{1, 1}
	r.fill(at+".offset", offset[:], in.Offset)
	r.fill(at+".scale", scale[:], in.Scale)
	// The turn is counter-clockwise with v pointing down.
	sin, cos := math.Sincos(float64(in.Rotation))
	s, c := float32(sin), float32(cos)
	return mgl32.Mat3{c * scale[0], -s * scale[0], 0, s * scale[1], c * scale[1], 0, offset[0], offset[1], 1}
}

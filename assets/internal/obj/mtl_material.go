package obj

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/model"
)

func (p *textureSet) material(entry *mtlMaterial, textures slotImages) (*model.Material, error) {
	m := defaultMaterial(0.8)
	m.Name = entry.name
	m.ColorMap = textureMap(entry.textures[diffuseSlot], textures[diffuseSlot])
	m.EmissionMap = textureMap(entry.textures[emissionSlot], textures[emissionSlot])
	m.Emission = colorFactor(entry.emission, m.EmissionMap, 0)
	diffuse := entry.diffuse
	if diffuse != nil && *diffuse == (mgl32.Vec3{}) && entry.textures[diffuseSlot].name != "" {
		diffuse = nil // so that a missing texture leaves grey, not black
	}
	m.Color = colorFactor(diffuse, m.ColorMap, 0.8).Vec4(opacityOf(entry))
	if m.Color[3] < 1 {
		m.Alpha = model.Blended
	}
	if err := p.setNormalMap(m, entry, textures); err != nil {
		return nil, err
	}
	if err := p.setMask(m, entry, textures); err != nil {
		return nil, err
	}
	return m, p.setMetalRough(m, entry, textures)
}

// colorFactor is white for a map whose colour is black or absent: Maya and Blender mean the map to replace it.
func colorFactor(given *mgl32.Vec3, m model.Map, fallback float32) mgl32.Vec3 {
	switch {
	case m.Picture != nil && (given == nil || *given == mgl32.Vec3{}):
		return mgl32.Vec3{1, 1, 1}
	case given == nil:
		return mgl32.Vec3{fallback, fallback, fallback}
	}
	return *given
}

// opacityOf trusts d over Tr, and takes Tr 1 as opaque, since exporters disagree on which way Tr runs.
func opacityOf(entry *mtlMaterial) float32 {
	switch {
	case entry.opacity != nil && *entry.opacity == 0 && entry.textures[opacitySlot].name != "":
		return 1 // the map is meant to replace it
	case entry.opacity != nil:
		return *entry.opacity
	case entry.transparency != nil && *entry.transparency < 1:
		return 1 - *entry.transparency
	}
	return 1
}

func textureMap(t mtlTexture, img *image.NRGBA) model.Map {
	if img == nil {
		return model.Map{}
	}
	// The options are for a v that points up.
	down := mgl32.Clamp(1-t.scale[1]-t.offset[1], -math.MaxFloat32, math.MaxFloat32)
	m := model.Map{Picture: img, Transform: mgl32.Mat3{t.scale[0], 0, 0, 0, t.scale[1], 0, t.offset[0], down, 1}}
	if t.clamp {
		m.WrapU, m.WrapV = model.ClampToEdge, model.ClampToEdge
	}
	return m
}

// setNormalMap looks at a bump map's colours, since Blender writes normal maps under that name.
func (p *textureSet) setNormalMap(m *model.Material, entry *mtlMaterial, textures slotImages) (err error) {
	slot := textures.firstOf(normalSlot, bumpSlot)
	normals, t := textures[slot], entry.textures[slot]
	if normals == nil {
		return nil
	}
	if slot == bumpSlot && !p.traitsOf(normals).normals {
		normals, err = p.normalsOf(chooseChannel(normals, t.channel, luminanceChannel), t.clamp)
	}
	m.NormalMap = textureMap(t, normals)
	m.NormalScale = t.strength
	return err
}

// firstOf returns the first slot if it has an image, and otherwise the second.
func (s slotImages) firstOf(first, second textureSlot) textureSlot {
	if s[first] != nil {
		return first
	}
	return second
}

// setMask puts map_d into the colour map's alpha. Without one that keeps its own, unless it is zero throughout, and so is padding.
func (p *textureSet) setMask(m *model.Material, entry *mtlMaterial, textures slotImages) error {
	color := textures[diffuseSlot]
	mask := textures[opacitySlot]
	texture := entry.textures[opacitySlot]
	if mask == nil && color != nil && !p.traitsOf(color).invisible {
		mask = color
		texture = mtlTexture{}
	}
	if mask == nil {
		return nil
	}
	channel := alphaChannel
	if mask != color && p.traitsOf(mask).opaque {
		channel = luminanceChannel
	}
	packed, err := p.pack(channelSources{
		{image: color, index: 0},
		{image: color, index: 1},
		{image: color, index: 2},
		chooseChannel(mask, texture.channel, channel),
	})
	if err != nil {
		return err
	}
	if color != nil {
		texture = entry.textures[diffuseSlot]
	}
	m.ColorMap = textureMap(texture, packed)
	if traits := p.traitsOf(packed); m.Alpha == model.Opaque && !traits.opaque {
		m.Alpha = model.Blended
		if traits.hardEdged {
			m.Alpha = model.Cutout
		}
	}
	return nil
}

func (p *textureSet) setMetalRough(m *model.Material, entry *mtlMaterial, textures slotImages) error {
	roughSlot := textures.firstOf(roughnessSlot, shininessSlot)
	metalSlot := textures.firstOf(metallicSlot, reflectionSlot)
	rough, metal := textures[roughSlot], textures[metalSlot]
	m.Roughness = scalarFactor(entry.roughness, rough, phongRoughness(entry))
	m.Metallic = scalarFactor(entry.metallic, metal, 0)
	if cmp.Or(rough, metal) == nil {
		return nil
	}
	// One file for both is packed as glTF's are.
	green := luminanceChannel
	blue := luminanceChannel
	if rough == metal {
		green = 1
		blue = 2
	}
	roughTexture := entry.textures[roughSlot]
	metalTexture := entry.textures[metalSlot]
	packed, err := p.pack(channelSources{
		1: chooseChannel(rough, roughTexture.channel, green),
		2: chooseChannel(metal, metalTexture.channel, blue),
	})
	m.MetalRoughMap = textureMap(roughTexture, packed)
	if rough == nil {
		m.MetalRoughMap = textureMap(metalTexture, packed)
	}
	return err
}

// phongRoughness inverts Blender's Ns = 1000 (1 - roughness)². A black Ks means that there is no highlight.
func phongRoughness(entry *mtlMaterial) float32 {
	if entry.shininess == nil || entry.specular != nil && *entry.specular == (mgl32.Vec3{}) {
		return 1
	}
	return float32(1 - math.Sqrt(float64(*entry.shininess)/maxShininess))
}

// scalarFactor is colorFactor for one number.
func scalarFactor(given *float32, img *image.NRGBA, fallback float32) float32 {
	switch {
	case img != nil && (given == nil || *given == 0):
		return 1
	case given == nil:
		return fallback
	}
	return *given
}

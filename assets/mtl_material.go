package assets

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/quote"
	"github.com/scoria/scoria/assets/internal/wavefront"
)

func (p *mtlPictures) material(entry *wavefront.Material, pictures mtlSlots) (*Material, error) {
	m := mtlPlain(0.8)
	m.Name = entry.Name
	m.ColorMap = mtlMap(entry.Textures[wavefront.Diffuse], pictures[wavefront.Diffuse])
	m.EmissionMap = mtlMap(entry.Textures[wavefront.Emission], pictures[wavefront.Emission])
	m.Emission = mtlFactor(entry.Emission, m.EmissionMap, 0)
	diffuse := entry.Diffuse
	if diffuse != nil && *diffuse == (mgl32.Vec3{}) && entry.Textures[wavefront.Diffuse].Name != "" {
		diffuse = nil // so that a missing texture leaves grey, not black
	}
	m.Color = mtlFactor(diffuse, m.ColorMap, 0.8).Vec4(mtlOpacity(entry))
	if m.Color[3] < 1 {
		m.Alpha = Blended
	}
	p.setNormalMap(m, entry, pictures)
	if err := p.setMask(m, entry, pictures); err != nil {
		return nil, err
	}
	return m, p.setMetalRough(m, entry, pictures)
}

// mtlFactor is white for a map whose colour is black or absent: Maya and Blender mean the map to replace it.
func mtlFactor(given *mgl32.Vec3, m Map, otherwise float32) mgl32.Vec3 {
	switch {
	case m.Picture != nil && (given == nil || *given == mgl32.Vec3{}):
		return mgl32.Vec3{1, 1, 1}
	case given == nil:
		return mgl32.Vec3{otherwise, otherwise, otherwise}
	}
	return *given
}

// mtlOpacity trusts d over Tr, and takes Tr 1 as opaque, since exporters disagree on which way Tr runs.
func mtlOpacity(entry *wavefront.Material) float32 {
	switch {
	case entry.Opacity != nil:
		return *entry.Opacity
	case entry.Transparency != nil && *entry.Transparency < 1:
		return 1 - *entry.Transparency
	}
	return 1
}

func mtlMap(t wavefront.Texture, picture *image.NRGBA) Map {
	if picture == nil {
		return Map{}
	}
	// The options are for a v that points up.
	down := mgl32.Clamp(1-t.Scale[1]-t.Offset[1], -math.MaxFloat32, math.MaxFloat32)
	m := Map{Picture: picture, Transform: mgl32.Mat3{t.Scale[0], 0, 0, 0, t.Scale[1], 0, t.Offset[0], down, 1}}
	if t.Clamp {
		m.WrapU, m.WrapV = ClampToEdge, ClampToEdge
	}
	return m
}

// setNormalMap looks at a bump map's colours, since Blender writes normal maps under that name.
func (p *mtlPictures) setNormalMap(m *Material, entry *wavefront.Material, pictures mtlSlots) {
	slot := wavefront.Normal
	if bump := pictures[wavefront.Bump]; pictures[slot] == nil && bump != nil {
		slot = wavefront.Bump
		if t := entry.Textures[slot]; !p.traitsOf(bump).normals {
			p.l.warn("%s: the height map %s is passed over; bake it into a normal map", t.Place, quote.Name(t.Name))
			return
		}
	}
	if t := entry.Textures[slot]; pictures[slot] != nil {
		m.NormalMap, m.NormalScale = mtlMap(t, pictures[slot]), t.Strength
	}
}

// setMask puts map_d into the colour map's alpha.
func (p *mtlPictures) setMask(m *Material, entry *wavefront.Material, pictures mtlSlots) error {
	color, mask, texture := pictures[wavefront.Diffuse], pictures[wavefront.Opacity], entry.Textures[wavefront.Opacity]
	if mask == nil {
		return nil
	}
	channel := mtlAlpha
	if mask != color && p.traitsOf(mask).opaque {
		channel = mtlLuminance
	}
	packed, err := p.pack(mtlRecipe{{color, 0}, {color, 1}, {color, 2}, mtlChannelOf(mask, texture.Channel, channel)})
	if err != nil {
		return err
	}
	if color != nil {
		texture = entry.Textures[wavefront.Diffuse]
	}
	m.ColorMap = mtlMap(texture, packed)
	if traits := p.traitsOf(packed); m.Alpha == Opaque && !traits.opaque {
		m.Alpha = Blended
		if traits.hardEdged {
			m.Alpha = Cutout
		}
	}
	return nil
}

func (p *mtlPictures) setMetalRough(m *Material, entry *wavefront.Material, pictures mtlSlots) error {
	rough, metal := pictures[wavefront.Roughness], pictures[wavefront.Metallic]
	m.Roughness, m.Metallic = mtlScalar(entry.Roughness, rough, 1), mtlScalar(entry.Metallic, metal, 0)
	if cmp.Or(rough, metal) == nil {
		return nil
	}
	// One file for both is packed as glTF's are.
	green, blue := mtlLuminance, mtlLuminance
	if rough == metal {
		green, blue = 1, 2
	}
	roughTexture, metalTexture := entry.Textures[wavefront.Roughness], entry.Textures[wavefront.Metallic]
	packed, err := p.pack(mtlRecipe{1: mtlChannelOf(rough, roughTexture.Channel, green), 2: mtlChannelOf(metal, metalTexture.Channel, blue)})
	m.MetalRoughMap = mtlMap(roughTexture, packed)
	if rough == nil {
		m.MetalRoughMap = mtlMap(metalTexture, packed)
	}
	return err
}

// mtlScalar is mtlFactor for one number.
func mtlScalar(given *float32, picture *image.NRGBA, otherwise float32) float32 {
	switch {
	case picture != nil && (given == nil || *given == 0):
		return 1
	case given == nil:
		return otherwise
	}
	return *given
}

package model

import (
	"encoding/json"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/texture"
)

// A Material is glTF's metallic-roughness model. Colours are linear, and each factor multiplies its map.
type Material struct {
	Name                string
	Color               mgl32.Vec4
	Metallic, Roughness float32
	// Emission includes the emissive strength.
	Emission                       mgl32.Vec3
	NormalScale, OcclusionStrength float32
	// ColorMap and EmissionMap are sRGB. MetalRoughMap has roughness in green, and metalness in blue.
	ColorMap, EmissionMap, MetalRoughMap, NormalMap, OcclusionMap Map

	// IOR is the index of refraction, or zero for 1.5. The rest of these are nil unless the material has them.
	IOR          float32
	Specular     *Specular
	Clearcoat    *Clearcoat
	Sheen        *Sheen
	Anisotropy   *Anisotropy
	Transmission *Transmission

	Alpha Alpha
	// Cutoff is the threshold of the alpha test, for a Cutout.
	Cutoff             float32
	DoubleSided, Unlit bool
	Extras             json.RawMessage
}

// Alpha is a material's alpha mode.
type Alpha uint8

// The alpha modes: glTF's OPAQUE, MASK and BLEND.
const (
	Opaque Alpha = iota
	Cutout
	Blended
)

// A Map is a texture with its sampler and UV transform. The zero value is no texture.
type Map struct {
	// Picture is shared by all the maps that use the same one.
	Picture *image.NRGBA
	// Texture is a KTX2 image, shared in the same way. It is drawn in place of Picture, which is nil unless the file has a fallback.
	Texture *texture.Texture
	// SecondUV uses the vertices' second set of texture coordinates.
	SecondUV bool
	// Transform takes (u, v, 1) to the texture's coordinates.
	Transform    mgl32.Mat3
	WrapU, WrapV Wrap
	// Pixelated asks for nearest filtering when magnified, and NoMips for the first mip level alone.
	Pixelated, NoMips bool
}

// Image returns what the map draws: its Texture, or else its Picture, or else nil.
func (m Map) Image() image.Image {
	switch {
	case m.Texture != nil:
		return m.Texture
	case m.Picture != nil:
		return m.Picture
	}
	return nil
}

// Wrap is a texture's address mode.
type Wrap uint8

// The address modes.
const (
	Repeat Wrap = iota
	ClampToEdge
	Mirror
)

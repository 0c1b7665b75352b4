package assets

import (
	"encoding/json"
	"image"

	"github.com/go-gl/mathgl/mgl32"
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

	Alpha Alpha
	// Cutoff is the alpha under which a Cutout has holes.
	Cutoff             float32
	DoubleSided, Unlit bool
	Extras             json.RawMessage
}

// Alpha is what a material does with its colour's alpha.
type Alpha uint8

// The uses of alpha.
const (
	Opaque Alpha = iota
	Cutout
	Blended
)

// A Map lays a picture on a surface. The zero value is none.
type Map struct {
	// Picture is shared by all the maps that use the same one.
	Picture *image.NRGBA
	// SecondUV uses the vertices' second set of coordinates.
	SecondUV bool
	// Transform takes (u, v, 1) to the picture's coordinates.
	Transform    mgl32.Mat3
	WrapU, WrapV Wrap
	// Pixelated asks for the nearest texel when magnified, and NoMips for the first level alone.
	Pixelated, NoMips bool
}

// Wrap is what lies outside a picture.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	ClampToEdge
	Mirror
)

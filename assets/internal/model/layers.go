package model

import "github.com/go-gl/mathgl/mgl32"

// These are glTF's material extensions. Each factor multiplies its map.

// Specular is KHR_materials_specular: the strength and the colour of what a non-metal reflects.
type Specular struct {
	Strength float32
	Color    mgl32.Vec3
	// Map has the strength in alpha. ColorMap is sRGB.
	Map, ColorMap Map
	// AlphaIsGloss has ColorMap's alpha multiply one minus the roughness, as in a specular-glossiness material.
	AlphaIsGloss bool
}

// Clearcoat is KHR_materials_clearcoat: a varnish.
type Clearcoat struct {
	Strength, Roughness, NormalScale float32
	// Map has the strength in red, and RoughnessMap the roughness in green.
	Map, RoughnessMap, NormalMap Map
}

// Sheen is KHR_materials_sheen: the fibres of cloth.
type Sheen struct {
	Color     mgl32.Vec3
	Roughness float32
	// ColorMap is sRGB. RoughnessMap has the roughness in alpha.
	ColorMap, RoughnessMap Map
}

// Anisotropy is KHR_materials_anisotropy: highlights that are drawn out, as on brushed metal.
type Anisotropy struct {
	// Rotation is in radians, counter-clockwise from the tangent.
	Strength, Rotation float32
	// Map has the direction in red and green, and the strength in blue.
	Map Map
}

// Transmission is KHR_materials_transmission and KHR_materials_volume: glass.
type Transmission struct {
	// Thickness is in the mesh's units. At zero it is a thin wall, which does not bend light.
	Strength, Thickness float32
	// White light turns to AttenuationColor over AttenuationDistance. At a distance of zero, nothing is absorbed.
	AttenuationColor    mgl32.Vec3
	AttenuationDistance float32
	// Map has the strength in red, and ThicknessMap the thickness in green.
	Map, ThicknessMap Map
}

// A VariantMaterial is one that a part of a mesh has in one of its model's variants.
type VariantMaterial struct {
	// These are indices into the model's Variants and the mesh's Parts.
	Variant, Part int
	Material      *Material
}

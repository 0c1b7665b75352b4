package lit

import "github.com/go-gl/mathgl/mgl32"

// These are the parts of a [Material] that follow glTF's extensions. Each costs nothing while its strength is zero,
// or for Specular while it has its defaults. Each factor multiplies its map.

// Specular is what a non-metal reflects. Strength and Color default to 1.
type Specular struct {
	Strength float32
	Color    mgl32.Vec3
	// Map has the strength in alpha.
	Map, ColorMap Map
	// AlphaIsGloss has ColorMap's alpha multiply the material's Gloss.
	AlphaIsGloss bool
}

// Clearcoat is a varnish. NormalScale defaults to 1.
type Clearcoat struct {
	Strength, Roughness, NormalScale float32
	// Map has the strength in red, and RoughnessMap the roughness in green.
	Map, RoughnessMap, NormalMap Map
}

// Sheen is the fibres of cloth, which catch the light at its edges. Its Color is its strength.
type Sheen struct {
	Color     mgl32.Vec3
	Roughness float32
	// RoughnessMap has the roughness in alpha.
	ColorMap, RoughnessMap Map
}

// Anisotropy draws highlights out along the tangent, as on brushed metal.
type Anisotropy struct {
	// Rotation is in radians, counter-clockwise.
	Strength, Rotation float32
	// Map has the direction in red and green, and the strength in blue.
	Map Map
}

// Transmission is glass. It shows the opaque picture behind it, bent by the IOR and blurred by the roughness, and casts no shadow.
type Transmission struct {
	// Thickness is in the mesh's units. At zero it is a thin wall, which does not bend light.
	Strength, Thickness float32
	// White light turns to AttenuationColor over AttenuationDistance. At a distance of zero, nothing is absorbed.
	AttenuationColor    mgl32.Vec3
	AttenuationDistance float32
	// Map has the strength in red, and ThicknessMap the thickness in green.
	Map, ThicknessMap Map
}

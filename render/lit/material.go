package lit

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
)

// A Material is glTF's metallic-roughness model. The zero value is matte and white. It is read in each
// frame, so it can be changed at any time. Objects are drawn together if they share a mesh and the same *Material.
// Its defaults are written into it once, by [Material.FillDefaults], when it is first used. After that, zero means zero.
type Material struct {
	// Color is the base colour. It is linear, and defaults to white. Each factor multiplies its map.
	Color mgl32.Vec4
	// Gloss is one minus the roughness.
	Metallic, Gloss float32
	// Emission is light of its own. Well above 1 it blooms.
	Emission mgl32.Vec3
	// MetalRoughMap has roughness in green, and metalness in blue. Only the first two maps are colours.
	ColorMap, EmissionMap, MetalRoughMap, NormalMap, OcclusionMap Map
	// NormalScale and OcclusionStrength default to 1.
	NormalScale, OcclusionStrength float32

	// IOR is the index of refraction, which defaults to 1.5.
	IOR          float32
	Specular     Specular
	Clearcoat    Clearcoat
	Sheen        Sheen
	Anisotropy   Anisotropy
	Transmission Transmission

	// Alpha is assets.Opaque, Cutout or Blended. What is blended casts no shadow.
	Alpha assets.Alpha
	// Cutoff is the threshold of a Cutout's alpha test. It defaults to 0.5.
	Cutoff                       float32
	DoubleSided, Unlit, NoShadow bool
	// Shader, if it is set, is from [NewShader].
	Shader MaterialShader

	hasDefaults uint32
}

// materialDefaults lets scenes on several goroutines take the same material.
var materialDefaults sync.Mutex

// FillDefaults gives the fields that are zero their defaults. Only the first call on a value does anything, and copies remember it.
func (m *Material) FillDefaults() {
	if atomic.LoadUint32(&m.hasDefaults) != 0 {
		return
	}
	materialDefaults.Lock()
	defer materialDefaults.Unlock()
	if m.hasDefaults != 0 {
		return
	}
	m.Color = cmp.Or(m.Color, mgl32.Vec4{1, 1, 1, 1})
	m.NormalScale = cmp.Or(m.NormalScale, 1)
	m.OcclusionStrength = cmp.Or(m.OcclusionStrength, 1)
	m.IOR = cmp.Or(m.IOR, 1.5)
	m.Specular.Strength = cmp.Or(m.Specular.Strength, 1)
	m.Specular.Color = cmp.Or(m.Specular.Color, mgl32.Vec3{1, 1, 1})
	m.Clearcoat.NormalScale = cmp.Or(m.Clearcoat.NormalScale, 1)
	m.Cutoff = cmp.Or(m.Cutoff, 0.5)
	atomic.StoreUint32(&m.hasDefaults, 1)
}

// A Map is one of a material's textures. The zero value is none.
type Map struct {
	Image gpu.Image
	// SecondUV uses the vertices' second set of coordinates.
	SecondUV bool
	// Transform, unless it is zero, takes (u, v, 1) to the texture's coordinates.
	Transform mgl32.Mat3
}

package shading

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A [Variant] sets these when compiling, for the material extensions that its draw uses.
const (
	HasSpecular     = false
	HasClearcoat    = false
	HasSheen        = false
	HasAnisotropy   = false
	HasTransmission = false
)

// Layers is what glTF's material extensions add to a surface. Its vectors are in the world.
type Layers struct {
	IOR, Specular float32
	SpecularColor mgl32.Vec3

	Coat, CoatRoughness float32
	CoatNormal          mgl32.Vec3

	Sheen          mgl32.Vec3
	SheenRoughness float32

	// Grain is the direction along which highlights are drawn out.
	Anisotropy float32
	Grain      mgl32.Vec3

	// Absorption is the share of light that is lost in a metre, as its natural logarithm.
	Transmission, Thickness float32
	Absorption              mgl32.Vec3
}

// anisotropicLobe is the product of the GGX distribution and its visibility term, with a roughness along the grain and another across it.
func (b brdf) anisotropicLobe(toLight, half mgl32.Vec3) float32 {
	across := Normalize(b.normal.Cross(b.grain))
	along := across.Cross(b.normal)
	alphaAlong, alphaAcross := sl.Mix(b.alpha, 1, b.anisotropy*b.anisotropy), b.alpha
	stretched := func(d mgl32.Vec3) float32 {
		return mgl32.Vec3{alphaAlong * along.Dot(d), alphaAcross * across.Dot(d), b.normal.Dot(d)}.Len()
	}
	slopes := mgl32.Vec3{along.Dot(half) / alphaAlong, across.Dot(half) / alphaAcross, b.normal.Dot(half)}.LenSqr()
	distribution := 1 / (math.Pi * alphaAlong * alphaAcross * sl.Max(slopes*slopes, 1e-12))
	return distribution * 0.5 / sl.Max(Saturate(b.normal.Dot(toLight))*stretched(b.view)+b.cosView*stretched(toLight), 1e-6)
}

// bentNormal leans towards the view across the grain, so that one lookup of the surroundings passes for a long lobe.
func (b brdf) bentNormal(roughness float32) mgl32.Vec3 {
	across := Normalize(b.normal.Cross(b.grain))
	keeps := 1 - b.anisotropy*(1-roughness)
	return Normalize(sl.Mix(Normalize(across.Cross(b.view).Cross(across)), b.normal, keeps*keeps*keeps*keeps))
}

// MinSheenRoughness keeps its exponent within a float.
const MinSheenRoughness = 0.07

// SheenLobe is Estevez and Kulla's distribution of fibres, with Neubelt and Pettineo's visibility term.
func SheenLobe(cosHalf, cosLight, cosView, roughness float32) float32 {
	power := 1 / (roughness * roughness)
	distribution := (2 + power) * sl.Pow(sl.Max(1-cosHalf*cosHalf, 1e-6), power/2) / (2 * math.Pi)
	return distribution / sl.Max(4*(cosLight+cosView-cosLight*cosView), 1e-3)
}

// A layeredBRDF is a base with sheen and a clear coat over it. Each takes from what is under it the share that it reflects itself.
type layeredBRDF struct {
	base, coat brdf
	layers     Layers
	// sheenAlbedo is what white sheen reflects of uniform light. The other two are the shares that get through.
	sheenAlbedo, underSheen, underCoat float32
}

func newLayeredBRDF(s Surface, table sl.Image) layeredBRDF {
	b := layeredBRDF{base: newBRDF(s, table), layers: s.Layers, underSheen: 1, underCoat: 1}
	if HasSheen {
		b.layers.SheenRoughness = sl.Max(s.SheenRoughness, MinSheenRoughness)
		b.sheenAlbedo = Saturate(lookUp(table, b.base.cosView, b.layers.SheenRoughness)[2])
		b.underSheen = 1 - b.sheenAlbedo*Saturate(MaxComponent(s.Sheen))
	}
	if HasClearcoat {
		b.coat = newBRDF(s.coat(), table)
		b.underCoat = 1 - s.Coat*b.coat.singleScatter[0]
	}
	return b
}

// coat returns the varnish as a surface of its own: a black non-metal.
func (s Surface) coat() Surface {
	s.Normal = s.CoatNormal
	s.Color = mgl32.Vec3{}
	s.Metallic = 0
	s.Roughness = sl.Clamp(s.CoatRoughness, MinRoughness, 1)
	s.Layers = Layers{IOR: 1.5, Specular: 1, SpecularColor: mgl32.Vec3{1, 1, 1}, Grain: s.Grain}
	return s
}

func (b layeredBRDF) direct(toLight mgl32.Vec3) mgl32.Vec3 {
	sum := b.base.direct(toLight)
	if HasSheen {
		normal := b.base.normal
		cosLight := Saturate(normal.Dot(toLight))
		lobe := SheenLobe(Saturate(normal.Dot(Normalize(toLight.Add(b.base.view)))), cosLight, b.base.cosView, b.layers.SheenRoughness)
		sum = sum.Mul(b.underSheen).Add(b.layers.Sheen.Mul(lobe * cosLight))
	}
	if HasClearcoat {
		sum = sum.Mul(b.underCoat).Add(b.coat.direct(toLight).Mul(b.layers.Coat))
	}
	return sum
}

// ambient returns what a surface sends to the eye of its surroundings, and of what shows through it.
func (l Lighting) ambient(s Surface, b layeredBRDF, around surroundings) mgl32.Vec3 {
	sum := b.base.ambient(around.radiance, around.irradiance).Mul(s.Occlusion)
	if HasTransmission {
		sum = sum.Add(sl.Mul(sl.Mul(s.Color, b.base.notReflected()), l.transmitted(s, around)).Mul((1 - s.Metallic) * s.Transmission))
	}
	if HasSheen {
		sum = sum.Mul(b.underSheen).Add(sl.Mul(s.Sheen, around.irradiance).Mul(b.sheenAlbedo * s.Occlusion))
	}
	if HasClearcoat {
		mirrored := l.surroundings(s.coat(), b.coat).radiance
		sum = sum.Mul(b.underCoat).Add(sl.Mul(b.coat.singleScatter, mirrored).Mul(s.Coat * s.Occlusion))
	}
	return sum
}

// transmitted looks up the opaque picture where the refracted ray leaves the volume. Where that is empty, the surroundings stand in.
func (l Lighting) transmitted(s Surface, around surroundings) mgl32.Vec3 {
	path := sl.Refract(s.ToEye.Mul(-1), s.Normal, 1/s.IOR).Mul(s.Thickness)
	clip := l.Frame.ViewProjection.Mul4x1(s.Position.Add(path).Vec4(1))
	ndc := clip.Vec2().Mul(1 / sl.Max(clip[3], 1e-9))
	// Facets bend light only as much as the index differs from the air's.
	level := sl.Log2(l.Frame.Resolution[1]) * s.Roughness * Saturate(2*s.IOR-2)
	texel := sl.Exp2(level)
	var behind mgl32.Vec4
	for tap := range 4 { // which round off a coarse mip's squares
		offset := sl.Div(mgl32.Vec2{float32(tap&1) - 0.5, float32(tap>>1) - 0.5}.Mul(texel-1), l.Frame.Resolution)
		behind = behind.Add(l.Backdrop.SampleLevel(mgl32.Vec2{0.5 + ndc[0]/2, 0.5 - ndc[1]/2}.Add(offset), level).Mul(0.25))
	}
	light := behind.Vec3().Add(around.irradiance.Mul(Saturate(1 - behind[3])))
	return sl.Mul(light, sl.Exp(s.Absorption.Mul(s.Thickness)))
}

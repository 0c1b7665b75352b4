package shading

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// This is glTF's metallic-roughness BRDF: Lambert diffuse, and a GGX microfacet specular lobe. Single scattering loses up to two thirds
// of the light on rough metals, so the BRDF compensates for multiple scattering, by Fdez-Agüera's method, from the split-sum table.

// MinRoughness keeps a highlight wider than a pixel, and within a float.
const MinRoughness = 0.045

// BRDFTableSize is the side of the split-sum lookup table. X is the cosine of the view angle, and Y the roughness.
const BRDFTableSize = 32

// GGX is the normal distribution function. Alpha is the square of the roughness.
func GGX(cosHalf, alpha float32) float32 {
	d := cosHalf*cosHalf*(alpha*alpha-1) + 1
	return alpha * alpha / (math.Pi * sl.Max(d*d, 1e-12))
}

// SmithVisibility is the height-correlated masking and shadowing term, divided by the BRDF's denominator.
func SmithVisibility(cosLight, cosView, alpha float32) float32 {
	root := func(cos float32) float32 { return sl.Sqrt(cos*cos*(1-alpha*alpha) + alpha*alpha) }
	return 0.5 / sl.Max(cosLight*root(cosView)+cosView*root(cosLight), 1e-6)
}

// SchlickWeight is how far Fresnel reflectance has risen from that at normal incidence towards white.
func SchlickWeight(cos float32) float32 {
	x := 1 - Saturate(cos)
	return x * x * x * x * x
}

// SampleGGX returns the ith of n importance-sampled half vectors around +Z. They lie on a Fibonacci lattice, which is even for any n.
func SampleGGX(i, n int, alpha float32) mgl32.Vec3 {
	quantile := (float32(i) + 0.5) / float32(n)
	cos := sl.Sqrt((1 - quantile) / (1 + (alpha*alpha-1)*quantile))
	sin := sl.Sqrt(Saturate(1 - cos*cos))
	azimuth := 2 * math.Pi * (sl.Fract(float32(i)*math.Phi) - 0.5)
	return sl.Rotate(mgl32.Vec2{sin, 0}, azimuth).Vec3(cos)
}

// A brdf is that of one surface point, seen from one direction.
type brdf struct {
	normal, view mgl32.Vec3
	// f0 and f90 are the reflectance at normal and at grazing incidence.
	diffuse, f0         mgl32.Vec3
	f90, cosView, alpha float32
	// The diffuse lobe gets what a non-metal does not reflect, at those two angles.
	enters0, enters90 float32
	anisotropy        float32
	grain             mgl32.Vec3
	// These are the shares of uniform light that the specular lobe reflects in one bounce, and in several.
	singleScatter, multiScatter mgl32.Vec3
}

func newBRDF(s Surface, table sl.Image) brdf {
	f0, f90 := sl.Splat[mgl32.Vec3](0.04), float32(1)
	if HasSpecular {
		amplitude := (s.IOR - 1) / (s.IOR + 1)
		f0 = sl.Clamp(s.SpecularColor.Mul(amplitude*amplitude), 0, 1).Mul(s.Specular)
		f90 = s.Specular
	}
	b := brdf{
		normal:     s.Normal,
		view:       s.ToEye,
		diffuse:    s.Color.Mul(1 - s.Metallic),
		f0:         sl.Mix(f0, s.Color, s.Metallic),
		f90:        sl.Mix(f90, 1, s.Metallic),
		enters0:    1 - MaxComponent(f0),
		enters90:   1 - f90,
		anisotropy: s.Anisotropy,
		grain:      s.Grain,
		cosView:    sl.Clamp(s.Normal.Dot(s.ToEye), 1e-3, 1),
		alpha:      s.Roughness * s.Roughness,
	}
	if HasTransmission {
		b.diffuse = b.diffuse.Mul(1 - s.Transmission)
	}
	splitSum := lookUp(table, b.cosView, s.Roughness)
	scale, bias := splitSum[0], splitSum[1]
	lost := Saturate(1 - scale - bias)
	averageFresnel := sl.Mix(b.f0, sl.Splat[mgl32.Vec3](b.f90), 1.0/21)
	b.singleScatter = sl.Offset(b.f0.Mul(scale), b.f90*bias)
	b.multiScatter = sl.Div(sl.Mul(b.singleScatter, averageFresnel).Mul(lost), sl.Offset(averageFresnel.Mul(-lost), 1))
	return b
}

func lookUp(table sl.Image, cosView, roughness float32) mgl32.Vec4 {
	return table.SampleLevel(sl.Offset(mgl32.Vec2{cosView, roughness}.Mul(BRDFTableSize-1), 0.5).Mul(1.0/BRDFTableSize), 0)
}

// direct returns what is reflected of unit light from a direction.
func (b brdf) direct(toLight mgl32.Vec3) mgl32.Vec3 {
	half := Normalize(toLight.Add(b.view))
	cosLight := Saturate(b.normal.Dot(toLight))
	weight := SchlickWeight(b.view.Dot(half))
	lobe := GGX(Saturate(b.normal.Dot(half)), b.alpha) * SmithVisibility(cosLight, b.cosView, b.alpha)
	if HasAnisotropy && b.grain != (mgl32.Vec3{}) { // a mesh with no texture coordinates has none
		lobe = b.anisotropicLobe(toLight, half)
	}
	specular := sl.Mix(b.f0, sl.Splat[mgl32.Vec3](b.f90), weight).Mul(lobe)
	compensation := sl.Div(b.singleScatter.Add(b.multiScatter), sl.Offset(b.singleScatter, 1e-5))
	diffuse := b.diffuse.Mul(sl.Mix(b.enters0, b.enters90, weight) / math.Pi)
	return sl.Mul(specular, compensation).Add(diffuse).Mul(cosLight)
}

// ambient returns what is reflected of the surroundings, given their prefiltered radiance and their irradiance.
func (b brdf) ambient(radiance, irradiance mgl32.Vec3) mgl32.Vec3 {
	return sl.Mul(b.singleScatter, radiance).Add(sl.Mul(b.multiScatter.Add(sl.Mul(b.diffuse, b.notReflected())), irradiance))
}

// notReflected is the share of uniform light that gets past the specular lobe. A tinted lobe does not tint it the opposite colour.
func (b brdf) notReflected() mgl32.Vec3 {
	reflected := b.singleScatter.Add(b.multiScatter)
	if HasSpecular {
		reflected = sl.Splat[mgl32.Vec3](MaxComponent(reflected))
	}
	return mgl32.Vec3{1, 1, 1}.Sub(reflected)
}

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
	// f0 is the reflectance at normal incidence.
	diffuse, f0    mgl32.Vec3
	cosView, alpha float32
	// These are the shares of uniform light that the specular lobe reflects in one bounce, and in several.
	singleScatter, multiScatter mgl32.Vec3
}

func newBRDF(s Surface, table sl.Image) brdf {
	b := brdf{
		normal:  s.Normal,
		view:    s.ToEye,
		diffuse: s.Color.Mul(1 - s.Metallic),
		f0:      sl.Mix(sl.Splat[mgl32.Vec3](0.04), s.Color, s.Metallic),
		cosView: sl.Clamp(s.Normal.Dot(s.ToEye), 1e-3, 1),
		alpha:   s.Roughness * s.Roughness,
	}
	texel := sl.Offset(mgl32.Vec2{b.cosView, s.Roughness}.Mul(BRDFTableSize-1), 0.5)
	splitSum := table.SampleLevel(texel.Mul(1.0/BRDFTableSize), 0)
	scale, bias := splitSum[0], splitSum[1]
	lost := Saturate(1 - scale - bias)
	averageFresnel := sl.Mix(b.f0, mgl32.Vec3{1, 1, 1}, 1.0/21)
	b.singleScatter = sl.Offset(b.f0.Mul(scale), bias)
	b.multiScatter = sl.Div(sl.Mul(b.singleScatter, averageFresnel).Mul(lost), sl.Offset(averageFresnel.Mul(-lost), 1))
	return b
}

// direct returns what is reflected of unit light from a direction.
func (b brdf) direct(toLight mgl32.Vec3) mgl32.Vec3 {
	half := Normalize(toLight.Add(b.view))
	cosLight := Saturate(b.normal.Dot(toLight))
	weight := SchlickWeight(b.view.Dot(half))
	fresnel := sl.Mix(b.f0, mgl32.Vec3{1, 1, 1}, weight)
	specular := fresnel.Mul(GGX(Saturate(b.normal.Dot(half)), b.alpha) * SmithVisibility(cosLight, b.cosView, b.alpha))
	compensation := sl.Div(b.singleScatter.Add(b.multiScatter), sl.Offset(b.singleScatter, 1e-5))
	diffuse := b.diffuse.Mul(0.96 * (1 - weight) / math.Pi)
	return sl.Mul(specular, compensation).Add(diffuse).Mul(cosLight)
}

// ambient returns what is reflected of the surroundings, given their prefiltered radiance and their irradiance.
func (b brdf) ambient(radiance, irradiance mgl32.Vec3) mgl32.Vec3 {
	transmitted := mgl32.Vec3{1, 1, 1}.Sub(b.singleScatter).Sub(b.multiScatter)
	return sl.Mul(b.singleScatter, radiance).Add(sl.Mul(b.multiScatter.Add(sl.Mul(b.diffuse, transmitted)), irradiance))
}

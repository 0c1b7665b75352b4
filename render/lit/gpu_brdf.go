package lit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// This is glTF's BRDF. Its single bounce loses light on rough metals, up to two thirds of it. That is put
// back from a table of how much is lost, as Fdez-Agüera does for light from the sky.

// leastRoughness keeps a highlight wider than a pixel, and within a float.
const leastRoughness = 0.045

// ggx is the density of the facets that point along the half vector.
func ggx(cosHalf, alpha float32) float32 {
	d := cosHalf*cosHalf*(alpha*alpha-1) + 1
	return alpha * alpha / (math.Pi * sl.Max(d*d, 1e-12))
}

// visibility is the share of them that are neither shaded nor hidden, over the BRDF's denominator.
func visibility(cosLight, cosView, alpha float32) float32 {
	spread := func(cos float32) float32 { return sl.Sqrt(cos*cos*(1-alpha*alpha) + alpha*alpha) }
	return 0.5 / sl.Max(cosLight*spread(cosView)+cosView*spread(cosLight), 1e-6)
}

// grazing is how far Fresnel reflection has risen towards white.
func grazing(cos float32) float32 {
	x := 1 - saturate(cos)
	return x * x * x * x * x
}

// facet returns the ith of n half vectors around +Z, spread by their density.
func facet(i, n int, alpha float32) mgl32.Vec3 {
	share := (float32(i) + 0.5) / float32(n)
	cos := sl.Sqrt((1 - share) / (1 + (alpha*alpha-1)*share))
	return sl.Rotate(mgl32.Vec2{sl.Sqrt(saturate(1 - cos*cos)), 0}, 2*math.Pi*(sl.Fract(float32(i)*math.Phi)-0.5)).Vec3(cos)
}

const albedoSide = 32

type tabulating struct{ table sl.Image }

// tabulate stores what one bounce gives back at a view angle and a roughness, as a scale and a bias on the colour at normal incidence.
//
//scoria:group 8, 8
func tabulate(t sl.Thread, in tabulating) {
	const samples = 1024
	cosView, roughness := sl.Max(float32(t.X)/(albedoSide-1), 1e-3), sl.Max(float32(t.Y)/(albedoSide-1), leastRoughness)
	view, alpha := mgl32.Vec3{sl.Sqrt(1 - cosView*cosView), 0, cosView}, roughness*roughness
	var sum mgl32.Vec2
	for i := range samples {
		half := facet(i, samples, alpha)
		if light, cos := sl.Reflect(view.Mul(-1), half), view.Dot(half); light[2] > 0 {
			sum = sum.Add(mgl32.Vec2{1 - grazing(cos), grazing(cos)}.Mul(4 * visibility(light[2], cosView, alpha) * light[2] * cos / half[2]))
		}
	}
	in.table.Store(t.X, t.Y, sum.Mul(1.0/samples).Vec4(0, 1))
}

// A reflector is a surface, seen from one direction.
type reflector struct {
	normal, view   mgl32.Vec3
	diffuse, head  mgl32.Vec3 // head is the reflectance at normal incidence
	cosView, alpha float32
	// once and again are the shares of even light that come back after one bounce, and after more.
	once, again mgl32.Vec3
}

func newReflector(s *Surface, view mgl32.Vec3, table sl.Image) reflector {
	color := s.Color.Vec3()
	r := reflector{
		normal: s.Normal, view: view, diffuse: color.Mul(1 - s.Metallic), head: sl.Mix(sl.Splat[mgl32.Vec3](0.04), color, s.Metallic),
		cosView: sl.Clamp(s.Normal.Dot(view), 1e-3, 1), alpha: s.Roughness * s.Roughness,
	}
	split := table.SampleLevel(sl.Offset(mgl32.Vec2{r.cosView, s.Roughness}.Mul(albedoSide-1), 0.5).Mul(1.0/albedoSide), 0)
	lost, average := saturate(1-split[0]-split[1]), sl.Mix(r.head, mgl32.Vec3{1, 1, 1}, 1.0/21)
	r.once = sl.Offset(r.head.Mul(split[0]), split[1])
	r.again = sl.Div(sl.Mul(r.once, average).Mul(lost), sl.Offset(average.Mul(-lost), 1))
	return r
}

// direct returns what comes back of unit light from a direction.
func (r reflector) direct(towards mgl32.Vec3) mgl32.Vec3 {
	half, cosLight := unit(towards.Add(r.view)), saturate(r.normal.Dot(towards))
	rise := grazing(r.view.Dot(half))
	gloss := sl.Mix(r.head, mgl32.Vec3{1, 1, 1}, rise).Mul(ggx(saturate(r.normal.Dot(half)), r.alpha) * visibility(cosLight, r.cosView, r.alpha))
	gloss = sl.Mul(gloss, sl.Div(r.once.Add(r.again), sl.Offset(r.once, 1e-5)))
	return gloss.Add(r.diffuse.Mul(0.96 * (1 - rise) / math.Pi)).Mul(cosLight)
}

// ambient returns what comes back of the sky, given as it looks in the surface's mirror, and averaged over its hemisphere.
func (r reflector) ambient(mirrored, averaged mgl32.Vec3) mgl32.Vec3 {
	left := mgl32.Vec3{1, 1, 1}.Sub(r.once).Sub(r.again)
	return sl.Mul(r.once, mirrored).Add(sl.Mul(r.again.Add(sl.Mul(r.diffuse, left)), averaged))
}

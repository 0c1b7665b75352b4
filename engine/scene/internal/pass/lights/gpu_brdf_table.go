package lights

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type brdfTableInputs struct{ table sl.Image }

// integrateBRDF fills the split-sum lookup table: what single scattering reflects of uniform light
// at a view angle and a roughness, as a scale and a bias on the reflectance at normal incidence. The third channel is what sheen reflects.
//
//scoria:group 8, 8
func integrateBRDF(t sl.Thread, in brdfTableInputs) {
	const samples = 1024
	cosView := sl.Max(float32(t.X)/(shading.BRDFTableSize-1), 1e-3)
	roughness := sl.Max(float32(t.Y)/(shading.BRDFTableSize-1), shading.MinRoughness)
	view := mgl32.Vec3{sl.Sqrt(1 - cosView*cosView), 0, cosView}
	alpha := roughness * roughness
	var sum mgl32.Vec2
	for i := range samples {
		half := shading.SampleGGX(i, samples, alpha)
		cosLight := sl.Reflect(view.Mul(-1), half)[2]
		if cosLight > 0 {
			cosHalf := view.Dot(half)
			fresnel := shading.SchlickWeight(cosHalf)
			weight := 4 * shading.SmithVisibility(cosLight, cosView, alpha) * cosLight * cosHalf / half[2]
			sum = sum.Add(mgl32.Vec2{1 - fresnel, fresnel}.Mul(weight))
		}
	}
	in.table.Store(t.X, t.Y, sum.Mul(1.0/samples).Vec4(sheenAlbedo(view, roughness), 1))
}

func sheenAlbedo(view mgl32.Vec3, roughness float32) (sum float32) {
	const samples = 512
	for i := range samples {
		toLight := shading.SampleGGX(i, samples, 1) // which at this roughness follows the cosine
		half := shading.Normalize(toLight.Add(view))
		sum += shading.SheenLobe(half[2], toLight[2], view[2], sl.Max(roughness, shading.MinSheenRoughness))
	}
	return math.Pi * sum / samples
}

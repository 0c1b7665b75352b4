package lights

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type brdfTableInputs struct{ table sl.Image }

// integrateBRDF fills the split-sum lookup table: what single scattering reflects of uniform light
// at a view angle and a roughness, as a scale and a bias on the reflectance at normal incidence.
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
	in.table.Store(t.X, t.Y, sum.Mul(1.0/samples).Vec4(0, 1))
}

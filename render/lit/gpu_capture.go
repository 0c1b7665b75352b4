package lit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

const captureGroupSize = shading.RasterGroupSize

// captureTriangles runs a material for rays, which cannot. As in shadeQuads, four lanes take a triangle, and three run the vertex
// function. Their four fragments are spread over it, so that textures are read at the mip that averages it. The first lane stores it.
//
//scoria:group captureGroupSize
func captureTriangles[In materialInputs, V any](t sl.Thread, in In,
	vertex func(Attributes, In) (mgl32.Vec4, V), fragment func(sl.Fragment, V, In) mgl32.Vec4,
) {
	scene := in.scene()
	capture := scene.capture
	work := *capture.Ranges.At(capture.Batch)
	lane := uint32(t.Lane())
	item := (work.GroupIndex(t)*captureGroupSize + uint32(t.Subgroup()*t.SubgroupSize()) + lane) / shading.CaptureLanes
	perEntry := max(capture.ClusterTriangles, 1)
	// Surplus lanes repeat the last triangle, so that the subgroup stays together.
	entry := int(work.First + min(item/perEntry, work.Count-1))
	cluster := scene.draw.Visible.Cluster(entry)
	exists := item/perEntry < work.Count && item%perEntry < cluster.Triangles
	corner := cluster.FirstIndex + 3*min(item%perEntry, cluster.Triangles-1) + min(lane%4, 2)
	_, varyings := vertex(scene.attributes(int(*scene.indices.At(int(corner))), entry), in)
	position := intrinsic.Private[placedVertex]().world

	first := int(lane &^ 3)
	u, v := 0.15+0.33*float32(lane%2), 0.15+0.33*float32(lane/2%2)
	interpolated := interpolateCorners(t, varyings, mgl32.Vec3{1 - u - v, u, v})
	handedness := scene.draw.Objects.At(scene.draw.Object(entry)).Handedness
	intrinsic.Helper(true) // this is no real fragment, so a panic in it is not the material's fault
	fragment(sl.Fragment{Back: handedness < 0}, interpolated, in)
	intrinsic.Helper(false)
	albedo, emission := bouncedBy(*intrinsic.Private[shadedSurface](), scene.material)
	for _, mask := range [...]int{1, 2} {
		albedo = albedo.Add(sl.SubgroupShuffleXor(t, albedo, mask)).Mul(0.5)
		emission = emission.Add(sl.SubgroupShuffleXor(t, emission, mask)).Mul(0.5)
	}

	triangle := shading.Triangle{
		A:   position,
		ToB: sl.SubgroupShuffle(t, position, first+1).Sub(position),
		ToC: sl.SubgroupShuffle(t, position, first+2).Sub(position),
	}
	if handedness < 0 {
		triangle.ToB, triangle.ToC = triangle.ToC, triangle.ToB
	}
	triangle.Paint(albedo, emission, capture.Flags)
	// A NaN fails the comparisons too.
	area, light := triangle.ToB.Cross(triangle.ToC).LenSqr(), albedo.Len()+emission.Len()
	if exists && lane%4 == 0 && area > 0 && area < math.MaxFloat32 && light < math.MaxFloat32 && albedo[3] > 0 {
		*capture.Triangles.At(int(sl.AtomicAdd(capture.Count.At(0), 1))) = triangle
	}
}

// bouncedBy returns the colour that a surface reflects, with its opacity, and its own light.
func bouncedBy(s shadedSurface, m shading.MaterialInputs) (albedo mgl32.Vec4, emission mgl32.Vec3) {
	// A mip's alpha is about the share of its texels that pass the test.
	opacity := shading.Saturate(0.5 + s.color[3] - m.Cutoff)
	if m.Unlit {
		return mgl32.Vec4{3: opacity}, s.color.Vec3()
	}
	return sl.Clamp(s.color.Vec3(), 0, 1).Vec4(opacity), s.emission
}

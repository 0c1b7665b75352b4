package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// These are the entry points that shade a visibility buffer. They do a rasteriser's work backwards, from a pixel to its triangle's corners.

const shadeGroupSize = shading.ShadeGroupSize

// A centroid is what they leave for Shade: the point of the triangle that is about nearest to the pixel's centre.
// A sliver can cover one sample, and lie many of its own widths from the centre, where it would show as a spark.
type centroid struct {
	point
	exists bool
}

func nearTriangle(weights mgl32.Vec3) mgl32.Vec3 {
	clamped := sl.Max(weights, sl.Splat[mgl32.Vec3](-0.25))
	return clamped.Mul(1 / (clamped[0] + clamped[1] + clamped[2]))
}

// shadeQuads gives four lanes the 2x2 pixels of a quad, and one triangle that shows in it. Three of them run the vertex
// function for a corner each. All interpolate the results at their pixel, and run the fragment function,
// whose derivatives are differences between the lanes. A lane whose pixel lacks the triangle is only a helper.
//
//scoria:group shadeGroupSize
func shadeQuads[In materialInputs, V any](t sl.Thread, in In,
	vertex func(Attributes, In) (mgl32.Vec4, V), fragment func(sl.Fragment, V, In) mgl32.Vec4,
) {
	scene := in.scene()
	buffer := scene.visibility
	work := *buffer.Ranges.At(buffer.Batch)
	lane := uint32(t.Lane())
	item := (work.GroupIndex(t)*shadeGroupSize + uint32(t.Subgroup()*t.SubgroupSize()) + lane) / 4
	// Surplus lanes repeat the last quad, so that the subgroup stays together.
	id, x, y := buffer.Item(work.First + min(item, work.Count-1))
	x, y = x&^1+lane%2, y&^1+lane/2%2
	var coverage uint32
	if item < work.Count {
		coverage = buffer.Coverage(x, y, id)
	}

	position, varyings := vertex(scene.corner(id, min(lane%4, 2)), in)
	first := int(lane &^ 3)
	corners := [3]mgl32.Vec4{
		sl.SubgroupShuffle(t, position, first), sl.SubgroupShuffle(t, position, first+1), sl.SubgroupShuffle(t, position, first+2),
	}
	f, weights := fragmentAt(corners, x, y, scene.lighting.Frame.Resolution)
	interpolated := interpolateCorners(t, varyings, weights)
	inside := interpolateCorners(t, intrinsic.Private[placedVertex]().point, nearTriangle(weights))
	*intrinsic.Private[centroid]() = centroid{point: inside, exists: true}

	intrinsic.Helper(coverage == 0)
	color := fragment(f, interpolated, in)
	buffer.Store(x, y, coverage, color, lastNormal())
}

// shadePixels gives a thread one triangle in one pixel, and finds the derivatives from its corners.
// Where triangles are as small as pixels, most of a quad's lanes would be helpers.
//
//scoria:group shadeGroupSize
func shadePixels[In materialInputs](t sl.Thread, in In,
	vertex func(Attributes, In) (mgl32.Vec4, Varyings), fragment func(sl.Fragment, Varyings, In) mgl32.Vec4,
) {
	scene := in.scene()
	buffer, resolution := scene.visibility, scene.lighting.Frame.Resolution
	work := *buffer.Ranges.At(buffer.Batch)
	item := work.GroupIndex(t)*shadeGroupSize + uint32(t.Index)
	if item >= work.Count {
		return
	}
	id, x, y := buffer.Item(work.First + item)
	positionA, a := vertex(scene.corner(id, 0), in)
	positionB, b := vertex(scene.corner(id, 1), in)
	positionC, c := vertex(scene.corner(id, 2), in)
	corners := [3]mgl32.Vec4{positionA, positionB, positionC}

	differentiableAt := func(x, y uint32) differentiable {
		_, weights := fragmentAt(corners, x, y, resolution)
		v, inside := intrinsic.Interpolate(a, b, c, weights), intrinsic.Interpolate(a, b, c, nearTriangle(weights))
		return differentiable{position: v.world.Position, normal: shading.Normalize(inside.world.Normal), uvs: v.uvs}
	}
	here := differentiableAt(x, y)
	// These are the differences that the pixel's quad would take.
	towards := func(other differentiable, along uint32) differentiable {
		sign := 1 - 2*float32(along%2)
		return differentiable{
			position: other.position.Sub(here.position).Mul(sign),
			normal:   other.normal.Sub(here.normal).Mul(sign),
			uvs:      other.uvs.Sub(here.uvs).Mul(sign),
		}
	}
	*intrinsic.Private[gradients]() = gradients{x: towards(differentiableAt(x^1, y), x), y: towards(differentiableAt(x, y^1), y)}

	f, weights := fragmentAt(corners, x, y, resolution)
	inside := intrinsic.Interpolate(a, b, c, nearTriangle(weights))
	*intrinsic.Private[centroid]() = centroid{point: point{world: inside.world.Position, normal: inside.world.Normal, color: inside.color}, exists: true}
	color := fragment(f, intrinsic.Interpolate(a, b, c, weights), in)
	buffer.Store(x, y, buffer.Coverage(x, y, id), color, lastNormal())
}

// corner fetches the attributes of one of a triangle's.
func (in Inputs) corner(id shading.TriangleID, corner uint32) Attributes {
	firstIndex := in.draw.Visible.Cluster(id.Entry()).FirstIndex + 3*id.Triangle()
	return in.attributes(int(*in.indices.At(int(firstIndex + corner))), id.Entry())
}

// fragmentAt returns a triangle's fragment at a pixel, and its perspective-correct barycentric coordinates. It works in
// homogeneous coordinates, so corners behind the camera need no clipping, and relative to the pixel, which keeps tiny triangles precise.
func fragmentAt(corners [3]mgl32.Vec4, x, y uint32, resolution mgl32.Vec2) (f sl.Fragment, weights mgl32.Vec3) {
	pixel := mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}
	ndc := mgl32.Vec2{2*pixel[0]/resolution[0] - 1, 1 - 2*pixel[1]/resolution[1]}
	var offsets [3]mgl32.Vec2
	var z, w mgl32.Vec3
	for i, corner := range corners {
		offsets[i] = corner.Vec2().Sub(ndc.Mul(corner[3]))
		z[i] = corner[2]
		w[i] = corner[3]
	}
	// Each area is taken along an edge, since a product of two long and nearly parallel offsets would cancel.
	var areas mgl32.Vec3
	for i := range areas {
		from, to := offsets[(i+1)%3], offsets[(i+2)%3]
		areas[i] = shading.Cross2D(from, to.Sub(from))
	}
	weights = mgl32.Vec3{1, 0, 0}
	if sum := areas[0] + areas[1] + areas[2]; sl.Abs(sum) > 1e-30 {
		weights = areas.Mul(1 / sum)
	}
	return sl.Fragment{Pixel: pixel, Depth: weights.Dot(z) / weights.Dot(w), Back: areas.Dot(w) < 0}, weights
}

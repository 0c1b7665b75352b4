package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// These are the entry points for each shading.Stage. The compiler passes them a material's own two functions.

// materialInputs is a struct that embeds [Inputs].
type materialInputs interface{ scene() Inputs }

func (in Inputs) scene() Inputs { return in }

// Place and Shade leave these in the thread's private memory, since a material's own code stands between them and the entry point.
type (
	placedVertex struct {
		point
		clip mgl32.Vec4
	}
	shadedNormal  mgl32.Vec3
	shadedSurface struct {
		color    mgl32.Vec4
		emission mgl32.Vec3
	}
)

// A point is the varyings that must not be extrapolated far.
type point struct {
	world, normal mgl32.Vec3
	color         mgl32.Vec4
}

// A centroid is what shadeQuads leaves for Shade: the point of the triangle that is about nearest to the pixel's centre.
// A sliver can cover one sample, and lie many of its own widths from the centre, where it would show as a spark.
type centroid struct {
	point
	exists bool
}

func nearTriangle(weights mgl32.Vec3) mgl32.Vec3 {
	clamped := sl.Max(weights, sl.Splat[mgl32.Vec3](-0.25))
	return clamped.Mul(1 / (clamped[0] + clamped[1] + clamped[2]))
}

// interpolateCorners blends what the first three lanes of a quad have.
func interpolateCorners[V any](t sl.Thread, own V, weights mgl32.Vec3) V {
	first := t.Lane() &^ 3
	return intrinsic.Interpolate(sl.SubgroupShuffle(t, own, first), sl.SubgroupShuffle(t, own, first+1), sl.SubgroupShuffle(t, own, first+2), weights)
}

func plainVertex[In materialInputs, V any](v Attributes, in In, vertex func(Attributes, In) (mgl32.Vec4, V)) (mgl32.Vec4, V) {
	return vertex(v, in)
}

type colorAndNormal struct{ color, normal mgl32.Vec4 }

func normalFragment[In materialInputs, V any](f sl.Fragment, v V, in In, fragment func(sl.Fragment, V, In) mgl32.Vec4) colorAndNormal {
	color := fragment(f, v, in)
	return colorAndNormal{color: color, normal: lastNormal()}
}

func lastNormal() mgl32.Vec4 { return mgl32.Vec3(*intrinsic.Private[shadedNormal]()).Vec4(1) }

type idVaryings[V any] struct {
	own   V
	entry uint32
}

func idVertex[In materialInputs, V any](v Attributes, in In, vertex func(Attributes, In) (mgl32.Vec4, V)) (mgl32.Vec4, idVaryings[V]) {
	position, own := vertex(v, in)
	return position, idVaryings[V]{own: own, entry: uint32(v.Instance)}
}

func idFragment[In materialInputs, V any](_ sl.Fragment, v idVaryings[V], _ In, _ func(sl.Fragment, V, In) mgl32.Vec4) mgl32.Vec4 {
	return sl.UnpackBytes(uint32(shading.NewTriangleID(v.entry, intrinsic.PrimitiveIndex())))
}

func cutOutIDFragment[In materialInputs, V any](f sl.Fragment, v idVaryings[V], in In, fragment func(sl.Fragment, V, In) mgl32.Vec4) mgl32.Vec4 {
	fragment(f, v.own, in)
	return idFragment(f, v, in, fragment)
}

// attributes fetches what the hardware would give the vertex shader.
func (in Inputs) attributes(index, instance int) Attributes {
	v := in.vertices.At(index)
	return Attributes{
		Vertex:   sl.Vertex{Index: index, Instance: instance},
		position: v.Position,
		normal:   v.Normal,
		tangent:  v.Tangent,
		color:    v.Color,
		uv:       v.UV,
		uv2:      v.UV2,
	}
}

// measureBounds takes vertex X of instance Y through the vertex function, and grows that object's bounds.
//
//scoria:group 64
func measureBounds[In materialInputs, V any](t sl.Thread, in In, vertex func(Attributes, In) (mgl32.Vec4, V)) {
	scene := in.scene()
	object := scene.draw.Object(t.Y)
	if scene.draw.Objects.At(object).Batch < 0 {
		return
	}
	position, _ := vertex(scene.attributes(t.X, t.Y), in)
	placed := *intrinsic.Private[placedVertex]()
	bounds := scene.bounds.At(object)
	if position == placed.clip {
		bounds.Include(placed.world)
		return
	}
	// The function has moved the vertex after Place, so it could be anywhere on the screen.
	bounds.Include(sl.Splat[mgl32.Vec3](shading.Everywhere))
	bounds.Include(sl.Splat[mgl32.Vec3](-shading.Everywhere))
}

const quadGroupSize = shading.QuadGroupSize

// shadeQuads does a rasteriser's work backwards. Four lanes take the 2x2 pixels of a quad, and one triangle that shows in it.
// Three of them run the vertex function for a corner each. All interpolate the results at their pixel, and run the fragment
// function, whose derivatives are differences between the lanes. A lane whose pixel lacks the triangle is only a helper.
//
//scoria:group quadGroupSize
func shadeQuads[In materialInputs, V any](t sl.Thread, in In,
	vertex func(Attributes, In) (mgl32.Vec4, V), fragment func(sl.Fragment, V, In) mgl32.Vec4,
) {
	scene := in.scene()
	quads := scene.quads
	work := *quads.Ranges.At(quads.Batch)
	lane := uint32(t.Lane())
	item := (work.GroupIndex(t)*quadGroupSize + uint32(t.Subgroup()*t.SubgroupSize()) + lane) / 4
	// Surplus lanes repeat the last quad, so that the subgroup stays together.
	sample := *quads.Work.At(int(work.First + min(item, work.Count-1)))
	id := quads.Samples.At(int(sample)).ID
	x, y := quads.Grid.Quad(sample)
	x += lane % 2
	y += lane / 2 % 2
	var coverage uint32
	for s := range uint32(shading.MaxSamples) {
		if s < quads.Grid.SamplesPerPixel && item < work.Count && quads.Samples.At(int(quads.Grid.Index(x, y)+s)).ID == id {
			coverage |= 1 << s
		}
	}

	firstIndex := scene.draw.Visible.Cluster(id.Entry()).FirstIndex + 3*id.Triangle()
	index := *scene.indices.At(int(firstIndex + min(lane%4, 2)))
	position, varyings := vertex(scene.attributes(int(index), id.Entry()), in)
	first := int(lane &^ 3)
	corners := [3]mgl32.Vec4{
		sl.SubgroupShuffle(t, position, first), sl.SubgroupShuffle(t, position, first+1), sl.SubgroupShuffle(t, position, first+2),
	}
	f, weights := fragmentAt(corners, mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}, scene.lighting.Frame.Resolution)
	interpolated := interpolateCorners(t, varyings, weights)
	inside := interpolateCorners(t, intrinsic.Private[placedVertex]().point, nearTriangle(weights))
	*intrinsic.Private[centroid]() = centroid{point: inside, exists: true}

	intrinsic.Helper(coverage == 0)
	color := fragment(f, interpolated, in)
	for s := range shading.MaxSamples {
		if coverage>>s&1 != 0 {
			quads.Colors.Layer(s).Store(int(x), int(y), color)
		}
	}
	if quads.WritesNormals && coverage&1 != 0 {
		quads.Normals.Store(int(x), int(y), lastNormal())
	}
}

// fragmentAt returns a triangle's fragment at a pixel, and its perspective-correct barycentric coordinates. It works in
// homogeneous coordinates, so corners behind the camera need no clipping, and relative to the pixel, which keeps tiny triangles precise.
func fragmentAt(corners [3]mgl32.Vec4, pixel, resolution mgl32.Vec2) (f sl.Fragment, weights mgl32.Vec3) {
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

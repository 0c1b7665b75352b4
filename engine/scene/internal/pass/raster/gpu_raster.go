package raster

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type inputs struct {
	// For a cascade, projection has only its size.
	projection shading.Projection
	toSunSpace mgl32.Mat3
	cascade    shading.CascadeRef

	objects sl.Buffer[shading.Object]
	visible shading.VisibleList
	ranges  sl.Buffer[shading.Range]

	batch                    int
	indices                  sl.Buffer[uint32]
	positions                sl.Buffer[float32]
	stride, clusterTriangles uint32
	isDeformed, cullsBack    bool

	// A dispatch writes one of these.
	samples sl.Buffer[uint64]
	grid    shading.SampleGrid
	depths  sl.Buffer[uint32]
}

const groupSize = shading.RasterGroupSize

// Depth is never negative, so its bits sort as it does, and an atomic maximum is the depth test.

//scoria:group groupSize
func rasterizeSamples(t sl.Thread, in inputs) {
	toClip := func(p mgl32.Vec3) mgl32.Vec4 { return in.projection.ToClip.Mul4x1(p.Vec4(1)) }
	in.rasterize(t, toClip, in.grid.SamplesPerPixel, func(x, y, sample uint32, depth float32, id shading.TriangleID) {
		sl.AtomicMax(in.samples.At(int(in.grid.Index(x, y)+sample)), uint64(math.Float32bits(depth))<<32|uint64(id))
	})
}

//scoria:group groupSize
func rasterizeDepths(t sl.Thread, in inputs) {
	cascade := *in.cascade.Get()
	toClip := func(p mgl32.Vec3) mgl32.Vec4 { return cascade.ToClip(in.toSunSpace.Mul3x1(p)) }
	in.rasterize(t, toClip, 1, func(x, y, _ uint32, depth float32, _ shading.TriangleID) {
		sl.AtomicMax(in.depths.At(int(y*uint32(in.projection.Size[0])+x)), math.Float32bits(depth))
	})
}

// overlap is how far, in pixels, each triangle is widened. The hardware snaps corners to 1/256 of a pixel, so along
// an edge that it shares with a triangle drawn here, anything less could leave a crack. An overlap does no harm.
const overlap = 1.0 / 256

// samplePosition returns one of Vulkan's standard ones, within a pixel.
func samplePosition(sample, samplesPerPixel uint32) mgl32.Vec2 {
	if samplesPerPixel == 1 {
		return mgl32.Vec2{0.5, 0.5}
	}
	const columns uint32 = 0x5173 // in eighths, a digit for each sample
	return mgl32.Vec2{float32(columns >> (4 * sample) & 15), float32(2*sample + 1)}.Mul(1.0 / 8)
}

// rasterize visits the samples that a thread's triangle covers.
func (in inputs) rasterize(t sl.Thread, toClip func(mgl32.Vec3) mgl32.Vec4, samplesPerPixel uint32,
	visit func(x, y, sample uint32, depth float32, id shading.TriangleID),
) {
	tri, id, exists := in.fetch(t, toClip)
	if !exists {
		return
	}
	// Only pixels with a sample in the triangle's box are visited.
	inset := samplePosition(0, samplesPerPixel)[1]
	first := sl.Max(sl.Ceil(sl.Offset(tri.low, inset-1-overlap)), mgl32.Vec2{})
	last := sl.Min(sl.Floor(sl.Offset(tri.high, overlap-inset)), sl.Offset(in.projection.Size, -1))
	for y := int32(first[1]); y <= int32(last[1]); y++ {
		for x := int32(first[0]); x <= int32(last[0]); x++ {
			pixel := mgl32.Vec2{float32(x), float32(y)}.Sub(tri.origin)
			for sample := range uint32(shading.MaxSamples) {
				depth, covered := tri.at(pixel.Add(samplePosition(sample, samplesPerPixel)))
				if covered && sample < samplesPerPixel {
					visit(uint32(x), uint32(y), sample, depth, id)
				}
			}
		}
	}
}

// fetch returns a thread's triangle, unless it has none, or that is culled. Culling has made sure that it is beyond the near plane.
func (in inputs) fetch(t sl.Thread, toClip func(mgl32.Vec3) mgl32.Vec4) (tri triangle, id shading.TriangleID, exists bool) {
	work := *in.ranges.At(in.batch)
	thread := work.GroupIndex(t)*groupSize + uint32(t.Index)
	perEntry := max(in.clusterTriangles, 1)
	entry, number := work.First+thread/perEntry, thread%perEntry
	if entry >= work.First+work.Count {
		return tri, 0, false
	}
	cluster := in.visible.Cluster(int(entry))
	if number >= cluster.Triangles || int(cluster.FirstIndex+3*number+2) >= in.indices.Len() {
		return tri, 0, false
	}
	object := in.objects.At(in.visible.Object(int(entry)))
	matrix := object.Matrix
	var corners [3]mgl32.Vec3
	for i := range corners {
		vertex := *in.indices.At(int(cluster.FirstIndex + 3*number + uint32(i)))
		if in.isDeformed {
			vertex += uint32(object.FirstDeformed)
		}
		var position mgl32.Vec3
		for axis := range position {
			position[axis] = *in.positions.At(int(vertex*in.stride + uint32(axis)))
		}
		if !in.isDeformed {
			position = matrix.Apply(position.Vec4(1))
		}
		clip := toClip(position)
		ndc := clip.Vec3().Mul(1 / clip[3])
		corners[i] = in.projection.Pixel(ndc.Vec2()).Vec3(ndc[2])
	}
	tri, area := newTriangle(corners)
	// Rows run downwards, so a front face has a negative area. A NaN fails both tests.
	isFront, isBack := area*object.Handedness < 0, area*object.Handedness > 0
	return tri, shading.NewTriangleID(entry, number), isFront || isBack && !in.cullsBack
}

// A triangle is three edge functions, which are positive inside it. Each is the weight of the opposite corner, times twice the area.
type triangle struct {
	// Positions are relative to origin, its first corner, which keeps them precise.
	origin, low, high    mgl32.Vec2
	perX, perY, atOrigin mgl32.Vec3
	slack                mgl32.Vec3
	depths               mgl32.Vec3
	inverseArea          float32
	farthest, nearest    float32
}

// newTriangle takes corners in pixels, with their depths. It also returns twice the signed area.
func newTriangle(corners [3]mgl32.Vec3) (tri triangle, area float32) {
	a, b, c := corners[0], corners[1], corners[2]
	toB, toC := b.Sub(a).Vec2(), c.Sub(a).Vec2()
	area = shading.Cross2D(toB, toC)
	low, high := sl.Min(sl.Min(a, b), c), sl.Max(sl.Max(a, b), c)
	tri = triangle{
		origin:      a.Vec2(),
		low:         low.Vec2(),
		high:        high.Vec2(),
		perX:        mgl32.Vec3{toB[1] - toC[1], toC[1], -toB[1]}.Mul(sl.Sign(area)),
		perY:        mgl32.Vec3{toC[0] - toB[0], -toC[0], toB[0]}.Mul(sl.Sign(area)),
		atOrigin:    mgl32.Vec3{sl.Abs(area)},
		depths:      mgl32.Vec3{a[2], b[2], c[2]},
		inverseArea: 1 / sl.Abs(area),
		farthest:    low[2],
		nearest:     high[2],
	}
	tri.slack = sl.Abs(tri.perX).Add(sl.Abs(tri.perY)).Mul(overlap)
	return tri, area
}

// at tests a point, relative to the origin. One beyond the far plane is not covered.
func (tri triangle) at(p mgl32.Vec2) (depth float32, covered bool) {
	edges := tri.atOrigin.Add(tri.perX.Mul(p[0])).Add(tri.perY.Mul(p[1]))
	widened := edges.Add(tri.slack)
	rise := edges[1]*(tri.depths[1]-tri.depths[0]) + edges[2]*(tri.depths[2]-tri.depths[0])
	// In the overlap, a sliver's depth could run far past its corners'.
	depth = sl.Clamp(tri.depths[0]+rise*tri.inverseArea, tri.farthest, tri.nearest)
	return depth, widened[0] >= 0 && widened[1] >= 0 && widened[2] >= 0 && depth > 0
}

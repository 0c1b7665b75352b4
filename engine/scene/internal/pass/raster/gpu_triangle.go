package raster

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// Triangles are set up in homogeneous coordinates, after Olano and Greer, so one that passes behind the eye needs no clipping.

// A viewport is the part of a target that a view fills, in pixels.
type viewport struct{ corner, size mgl32.Vec2 }

// guardBand is the most pixels that a corner's coordinates add up to.
const guardBand = 1 << 15

// project takes a clip position to pixels and a depth. Its w is then 1, unless it lies behind the eye or beyond the guard band.
func (v viewport) project(clip mgl32.Vec4) mgl32.Vec4 {
	x, y, z, w := clip.Elem()
	p := mgl32.Vec4{(w + x) * v.size[0] / 2, (w - y) * v.size[1] / 2, z, w}
	return p.Mul(1 / sl.Max(sl.Abs(w), (sl.Abs(p[0])+sl.Abs(p[1]))/guardBand))
}

// excludes reports that all three corners lie outside one side of the view, or before its near plane.
func (v viewport) excludes(corners [3]mgl32.Vec4) bool {
	fromStart, toEnd := sl.Splat[mgl32.Vec3](-1), sl.Splat[mgl32.Vec3](-1)
	for _, c := range corners {
		fromStart = sl.Max(fromStart, c.Vec3())
		toEnd = sl.Max(toEnd, v.size.Vec3(1).Mul(c[3]).Sub(c.Vec3()))
	}
	inside := sl.Min(fromStart, toEnd)
	return inside[0] < 0 || inside[1] < 0 || inside[2] < 0
}

// A box is a rectangle of a target's pixels.
type box struct{ left, top, width, height uint32 }

// A plane is a function of the position in a triangle's box: its slopes along x and y, and its value at the top left corner.
type plane = mgl32.Vec3

// A triangle is ready to be rasterised.
type triangle struct {
	box
	// edges are positive inside it.
	edges [3]plane
	depth plane
	// In the overlap, a sliver's depth could run far past its corners', so it is kept within these.
	farthest, nearest float32
	id                shading.TriangleID
}

// overlap is how far, in pixels, each triangle is widened. The hardware snaps corners to 1/256 of a pixel, so along
// an edge that it shares with a triangle drawn here, anything less could leave a crack. An overlap does no harm.
const overlap = 1.0 / 256

// setUp takes projected corners. It also returns a number with the sign of the triangle's area, or zero if it can cover no sample.
func (v viewport) setUp(corners [3]mgl32.Vec4) (tri triangle, winding float32) {
	low, high := sl.Min(sl.Min(corners[0], corners[1]), corners[2]), sl.Max(sl.Max(corners[0], corners[1]), corners[2])
	// Depths are found relative to a corner's, which keeps a sliver's precise.
	baseDepth := corners[0][2]
	if isFinite := low[3] > 1-1e-6; !isFinite {
		if v.excludes(corners) {
			return tri, 0
		}
		low, high = mgl32.Vec4{2: -1}, v.size.Vec4(2, 0)
		baseDepth = 0
	}
	// The box has only the pixels with a sample within the triangle's bounds.
	inset := samplePosition(0)[1]
	first := sl.Max(sl.Ceil(sl.Offset(low.Vec2(), inset-1-overlap)), mgl32.Vec2{})
	end := sl.Min(sl.Floor(sl.Offset(high.Vec2(), 1+overlap-inset)), v.size)
	size := end.Sub(first)
	if !(size[0] > 0 && size[1] > 0) {
		return tri, 0
	}
	tri.box = box{left: uint32(v.corner[0] + first[0]), top: uint32(v.corner[1] + first[1]), width: uint32(size[0]), height: uint32(size[1])}
	tri.farthest, tri.nearest = low[2], high[2]

	var points [3]mgl32.Vec3
	for i, c := range corners {
		points[i] = c.Vec2().Sub(first.Mul(c[3])).Vec3(c[3])
	}
	winding = points[1].Sub(points[0]).Cross(points[2].Sub(points[0])).Dot(points[0])
	tri.depth = plane{2: baseDepth}
	for i, opposite := range corners {
		from, along := points[(i+1)%3], points[(i+2)%3].Sub(points[(i+1)%3])
		edge := from.Cross(along)
		tri.depth = tri.depth.Add(edge.Mul((opposite[2] - baseDepth*opposite[3]) / winding))
		tri.edges[i] = edge.Mul(sl.Sign(winding))
		tri.edges[i][2] += overlap*extent(edge) + roundingError(from, along, size[0]+size[1])
	}
	return tri, winding
}

func extent(v mgl32.Vec3) float32 { return sl.Abs(v[0]) + sl.Abs(v[1]) }

// roundingError bounds that of an edge function within so many pixels. It counts only for a very long edge that passes close to the eye.
func roundingError(from, along mgl32.Vec3, pixels float32) float32 {
	const twoULP = 1.0 / (1 << 22)
	return twoULP * (extent(from) + pixels) * (extent(along) + pixels*sl.Abs(along[2]))
}

// multisampled is set when compiling.
const multisampled = false

func samplesPerPixel() uint32 {
	if multisampled {
		return shading.MaxSamples
	}
	return 1
}

// samplePosition returns one of Vulkan's standard ones, within a pixel.
func samplePosition(sample uint32) mgl32.Vec2 {
	if !multisampled {
		return mgl32.Vec2{0.5, 0.5}
	}
	const columns uint32 = 0x5173 // in eighths, a digit for each sample
	return mgl32.Vec2{float32(columns >> (4 * sample & 31) & 15), float32(2*sample + 1)}.Mul(1.0 / 8)
}

// A fragment is a sample that a triangle covers.
type fragment struct {
	x, y, sample uint32
	depth        float32
	id           shading.TriangleID
}

// covers tests one sample of a pixel of the box against the edges.
func (tri triangle) covers(pixel mgl32.Vec2, sample uint32) bool {
	var signs uint32
	for _, edge := range tri.edges {
		// The two terms are apart, so that a loop finds the first once for each pixel, and the second only once.
		signs |= math.Float32bits(edge.Dot(pixel.Vec3(1)) + edge.Vec2().Dot(samplePosition(sample)))
	}
	return signs>>31 == 0
}

// shade writes a covered sample, unless it is before the near plane or beyond the far one.
func (tri triangle) shade(x, y, sample uint32, write func(fragment)) {
	p := mgl32.Vec2{float32(x), float32(y)}.Add(samplePosition(sample))
	if depth := sl.Clamp(tri.depth.Dot(p.Vec3(1)), tri.farthest, tri.nearest); depth > 0 && depth <= 1 {
		write(fragment{x: tri.left + x, y: tri.top + y, sample: sample, depth: depth, id: tri.id})
	}
}

// rasterize draws all of it in one thread. A subgroup waits for each of its threads, and a thin triangle covers little
// of its box. So a cheap loop first finds which of 32 samples are covered, and only those go through the costly one.
func (tri triangle) rasterize(write func(fragment)) {
	var x, y uint32
	for y < tri.height {
		firstX, firstY := x, y
		var mask uint32
		for bit := uint32(0); bit < 32 && y < tri.height; bit += samplesPerPixel() {
			var covered uint32
			for sample := range uint32(shading.MaxSamples) {
				if sample < samplesPerPixel() && tri.covers(mgl32.Vec2{float32(x), float32(y)}, sample) {
					covered |= 1 << sample
				}
			}
			mask |= covered << (bit & 31)
			x++
			if x == tri.width {
				x = 0
				y++
			}
		}
		for ; mask != 0; mask &= mask - 1 {
			bit := uint32(bits.TrailingZeros32(mask))
			along := firstX + bit/samplesPerPixel()
			rows := uint32((float32(along) + 0.5) * (1 / float32(tri.width))) // an integer division is slow
			tri.shade(along-rows*tri.width, firstY+rows, bit%samplesPerPixel(), write)
		}
	}
}

// misses reports that a square of the box lies wholly outside an edge.
func (tri triangle) misses(left, top, side uint32) (isOutside bool) {
	half := float32(side) / 2
	center := mgl32.Vec3{float32(left) + half, float32(top) + half, 1}
	for _, edge := range tri.edges {
		isOutside = isOutside || edge.Dot(center) < -half*extent(edge)
	}
	return isOutside
}

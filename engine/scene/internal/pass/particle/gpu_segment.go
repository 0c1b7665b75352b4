package particle

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A segment of a ribbon is drawn as the bilinear patch between two sprites, each of which is only a line across the ribbon.
// Neighbours share such a line exactly, so they neither overlap nor leave a gap.

// segmentPixels bounds those that a segment covers.
func segmentPixels(from, to sprite, resolution mgl32.Vec2) box {
	fromReach, toReach := sl.Abs(from.side), sl.Abs(to.side)
	low := sl.Min(from.center.Sub(fromReach), to.center.Sub(toReach))
	high := sl.Max(from.center.Add(fromReach), to.center.Add(toReach))
	return pixelsBetween(low, high, resolution)
}

// segmentQuad returns a rectangle that holds a segment, as its centre and half of each side.
func segmentQuad(from, to sprite) (center, side, up mgl32.Vec2) {
	const margin = 0.5 // pixels, so that only segmentFragment decides what is covered
	path := to.center.Sub(from.center)
	along := mgl32.Vec2{0, 1}
	if path.LenSqr() > 1e-6 {
		along = path.Normalize()
	}
	across := mgl32.Vec2{-along[1], along[0]}
	reach := func(axis mgl32.Vec2) float32 {
		return sl.Abs(path.Dot(axis))/2 + sl.Max(sl.Abs(from.side.Dot(axis)), sl.Abs(to.side.Dot(axis))) + margin
	}
	return sl.Mix(from.center, to.center, 0.5), across.Mul(reach(across)), along.Mul(reach(along))
}

// segmentFragment inverts the patch: it finds the line across it, at t from 0 to 1, that the pixel lies on.
func segmentFragment(from, to sprite, pixel mgl32.Vec2) (f fragment, covered bool) {
	atFrom := shading.Cross2D(pixel.Sub(from.center), from.side)
	atTo := shading.Cross2D(pixel.Sub(to.center), to.side)
	if (atFrom >= 0) == (atTo >= 0) {
		return f, false
	}
	// That cross product is quadratic in t. This form of the root holds as the square's factor goes to zero.
	path, turn := to.center.Sub(from.center), to.side.Sub(from.side)
	a := -shading.Cross2D(path, turn)
	b := atTo - atFrom - a
	root := sl.Sqrt(sl.Max(b*b-4*a*atFrom, 0))
	t := shading.Saturate(2 * sl.Abs(atFrom) / sl.Max(root-b*(2*sl.Step(0, atFrom)-1), 1e-20))

	side := sl.Mix(from.side, to.side, t)
	x := pixel.Sub(sl.Mix(from.center, to.center, t)).Dot(side) / side.LenSqr()
	y := sl.Mix(from.frame, to.frame, t)
	along := path.Add(turn.Mul(x))
	perArea := 1 / shading.Cross2D(side, along)
	perT := to.frame - from.frame
	f = fragment{
		corner:    mgl32.Vec2{x, y},
		dx:        mgl32.Vec2{along[1], -side[1] * perT}.Mul(perArea),
		dy:        mgl32.Vec2{-along[0], side[0] * perT}.Mul(perArea),
		bulge:     side.Mul(x * sl.InvSqrt(side.LenSqr())),
		viewDepth: sl.Mix(from.viewDepth+x*from.aspect, to.viewDepth+x*to.aspect, t),
		color:     sl.Mix(from.color.unpack(), to.color.unpack(), t),
		albedo:    sl.Mix(from.albedo.unpack(), to.albedo.unpack(), t),
		style:     from.style &^ segmentFlag,
	}
	f.color[3] *= shading.Saturate((y + 1) / 2) // a ribbon fades out towards its tail
	return f, sl.Abs(x) <= 1
}

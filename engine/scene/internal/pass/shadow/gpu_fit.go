package shadow

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// Depths sums up the view depths of some points of the picture.
type Depths struct {
	// farthest is the bits of a float. logSum is in fixed point, so that the order of the additions does not matter.
	farthest      uint32
	logSum, count int32
}

const logScale = 256

// Add is atomic.
func (d *Depths) Add(depth float32) {
	depth = sl.Max(depth, 1e-6)
	sl.AtomicMax(&d.farthest, math.Float32bits(depth))
	sl.AtomicAdd(&d.logSum, int32(logScale*sl.Log2(depth)))
	sl.AtomicAdd(&d.count, 1)
}

// A reach is where the first cascade ends and the last. Each change makes shadows shift on their texels, so it is kept while it will do.
type reach struct {
	first, last float32
	// unfit counts the frames for which another would have been better.
	unfit int32
}

const (
	// Outdoors the view goes on to the horizon. The shadows then go so many metres, or so many times the typical depth.
	horizon, horizonRatio = 100, 8
	// patience is the frames for which a reach that is too long stays.
	patience = 20
)

func (r *reach) follow(d Depths, isCut bool) {
	typical := sl.Exp2(float32(d.logSum) / float32(logScale*max(d.count, 1)))
	needed := sl.Min(1.15*math.Float32frombits(d.farthest), sl.Max(horizon, horizonRatio*typical))
	wanted := reach{first: sl.Min(typical, needed/4), last: 1.2 * needed}
	isOff := func(a, b float32) bool { return sl.Abs(sl.Log2(a/b)) > 1 }
	r.unfit++
	if !isOff(r.first, wanted.first) && !isOff(r.last, wanted.last) {
		r.unfit = 0
	}
	if isCut || needed > r.last || r.unfit > patience {
		*r = wanted
	}
}

type fitInputs struct {
	frame shading.FrameConstants
	eye   mgl32.Vec3
	// distance is the reach, unless it fitsDepths.
	distance          float32
	fitsDepths, isCut bool

	depths   sl.Buffer[Depths]
	reach    sl.Buffer[reach]
	cascades sl.Buffer[shading.Cascade]
}

// fitCascades has one thread. The cascades' ends grow by an even ratio.
func fitCascades(_ sl.Thread, in fitInputs) {
	r := reach{first: 0.06 * in.distance, last: in.distance}
	if depths := *in.depths.At(0); in.fitsDepths && depths.count > 0 {
		kept := in.reach.At(0)
		kept.follow(depths, in.isCut)
		r = *kept
	}
	var start float32
	for i := range shading.Cascades {
		end := r.first * sl.Pow(r.last/r.first, float32(i)/(shading.Cascades-1))
		*in.cascades.At(i) = in.cascadeFor(start, end)
		in.cascades.At(i).Start = 0.9 * start // since a surface can look it up a tenth nearer than it is
		start = 0.9 * end                     // its last tenth fades into the next
	}
	in.cascades.At(0).Start = -r.first // an orthographic camera can see behind itself
}

// cascadeFor makes a stable cascade: it fits the map to the bounding sphere of a slice of the view frustum, whose size does not
// change as the camera turns, and snaps it to whole texels. So a still shadow falls on the same texels, and does not shimmer.
func (in fitInputs) cascadeFor(near, far float32) shading.Cascade {
	frame := in.frame
	nearCornerSqr := frame.HalfExtent.Add(frame.ExtentSlope.Mul(near)).LenSqr()
	farCornerSqr := frame.HalfExtent.Add(frame.ExtentSlope.Mul(far)).LenSqr()
	centerDepth := sl.Min((near+far)/2+(farCornerSqr-nearCornerSqr)/(2*(far-near)), far)
	margin := 1 + 12/frame.ShadowSize // for the snapping and the filter
	c := shading.Cascade{Radius: margin * sl.Sqrt((far-centerDepth)*(far-centerDepth)+farCornerSqr), End: far}
	center := frame.ToSunSpace.Mul3x1(in.eye.Sub(frame.View.Row(2).Vec3().Mul(centerDepth)))
	texel := c.Texel(frame.ShadowSize)
	c.Center = sl.Round(center.Mul(1 / texel)).Mul(texel)
	return c
}

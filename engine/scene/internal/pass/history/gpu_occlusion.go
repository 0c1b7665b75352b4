package history

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// This is screen-space ambient occlusion (SSAO), for what is too small for the probes to see.

type inputs struct {
	light, depth, noisy, colors, surfaces sl.Image
	halfExtent, extentSlope, resolution   mgl32.Vec2
	// depthRows is the projection's terms in z and in 1, for its z and then for its w.
	depthRows mgl32.Vec4
}

// pointAt returns what a pixel shows, in view space but with z forwards. The sky is far away.
func (in inputs) pointAt(x, y int32) (p mgl32.Vec3, exists bool) {
	depth := in.depth.Load(int(x), int(y))[0]
	distance := float32(1e9)
	if depth > 0 {
		distance = (in.depthRows[1] - depth*in.depthRows[3]) / (in.depthRows[0] - depth*in.depthRows[2])
	}
	ndc := sl.Offset(sl.Div(mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}, in.resolution).Mul(2), -1)
	return sl.Mul(ndc, in.halfExtent.Add(in.extentSlope.Mul(distance))).Vec3(distance), depth > 0
}

// tangentAt takes the shorter step to a neighbour, which is the one that stays on the surface.
func (in inputs) tangentAt(center mgl32.Vec3, x, y, dx, dy int32) mgl32.Vec3 {
	before, _ := in.pointAt(x-dx, y-dy)
	after, _ := in.pointAt(x+dx, y+dy)
	if sl.Abs(before[2]-center[2]) < sl.Abs(after[2]-center[2]) {
		return center.Sub(before)
	}
	return after.Sub(center)
}

// The taps lie on a spiral, which is turned in a pattern that repeats as often as the blur is wide.
const (
	taps        = 8
	patternSide = 3
	goldenAngle = 2.39996
)

// radius is in metres, but stays between two shares of half the picture's height.
const radius, leastShare, mostShare = 0.5, 0.04, 0.3

// findOcclusion also halves the colours.
//
//scoria:group 16, 8
func findOcclusion(t sl.Thread, in inputs) {
	x, y := int32(2*t.X), int32(2*t.Y)
	in.colors.Store(t.X, t.Y, in.light.SampleLevel(sl.Div(mgl32.Vec2{float32(x + 1), float32(y + 1)}, in.resolution), 0))
	center, exists := in.pointAt(x, y)
	if !exists {
		in.noisy.Store(t.X, t.Y, mgl32.Vec4{1, 0})
		return
	}
	normal := shading.Normalize(shading.Normalize(in.tangentAt(center, x, y, 0, 1)).Cross(shading.Normalize(in.tangentAt(center, x, y, 1, 0))))
	extent := in.halfExtent[1] + in.extentSlope[1]*center[2]
	share := sl.Clamp(radius/extent, leastShare, mostShare)
	reach := share * extent
	turn := float32(t.X%patternSide*patternSide+t.Y%patternSide) / (patternSide * patternSide)

	var sum float32
	for tap := range int32(taps) {
		along := (float32(tap) + sl.Fract(4*turn) + 0.5) / (taps + 1)
		offset := sl.Rotate(mgl32.Vec2{along * share * in.resolution[1] / 2, 0}, goldenAngle*float32(tap)+2*math.Pi*turn)
		other, _ := in.pointAt(x+int32(sl.Round(offset[0])), y+int32(sl.Round(offset[1])))
		toOther := other.Sub(center).Mul(1 / reach)
		// The bias passes over the facets of a mesh that is meant to be smooth.
		const bias = 0.15
		sum += shading.Saturate((shading.Normalize(toOther).Dot(normal)-bias)/(1-bias)) * shading.Saturate(1-0.5*toOther.LenSqr())
	}
	in.noisy.Store(t.X, t.Y, mgl32.Vec4{sl.Max(1-1.8*sum/taps, 0.1), center[2]})
}

// blurOcclusion averages one repeat of the pattern, but not across edges in depth.
//
//scoria:group 16, 8
func blurOcclusion(t sl.Thread, in inputs) {
	depth := in.noisy.Load(t.X, t.Y)[1]
	sharpness := 6 / sl.Max(in.halfExtent[1]+in.extentSlope[1]*depth, 1e-9)
	var sum, weights float32
	for i := range patternSide * patternSide {
		other := in.noisy.Load(t.X+i%patternSide-1, t.Y+i/patternSide-1)
		weight := shading.Saturate(1-sharpness*sl.Abs(other[1]-depth)) * sl.Sign(other[0])
		sum += weight * other[0]
		weights += weight
	}
	in.surfaces.Store(t.X, t.Y, mgl32.Vec4{sum / weights, depth})
}

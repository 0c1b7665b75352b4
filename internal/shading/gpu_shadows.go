package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/shaders/sl"
)

// Cascades is how many shadow maps the sun has. They are the quarters of one image, so that one list and one pass draw them all.
const Cascades = 4

// CascadeCorner returns the column and the row of one.
func CascadeCorner(i int) mgl32.Vec2 { return mgl32.Vec2{float32(i & 1), float32(i >> 1)} }

// A Cascade is the square of the sun's space that one of its maps covers. Only the device knows it.
type Cascade struct {
	Center mgl32.Vec3
	Radius float32
	// Start and End bound the view depths of the surfaces that use it.
	Start, End float32
}

// ToClip takes a point of the sun's space. The depth range reaches far towards the
// sun, for every caster. The cascade's own depths are then near zero, where floats are finest.
func (c *Cascade) ToClip(p mgl32.Vec3) mgl32.Vec4 {
	const depthRange = 1 << 17
	local := p.Sub(c.Center).Mul(1 / c.Radius)
	return mgl32.Vec4{local[0], local[1], (1 + local[2]) / depthRange, 1}
}

// Reaches reports that a sphere of the sun's space can cast a shadow in the cascade.
func (c *Cascade) Reaches(center mgl32.Vec3, radius float32) bool {
	offset := center.Sub(c.Center)
	return sl.Max(sl.Max(sl.Abs(offset[0]), sl.Abs(offset[1])), -offset[2]) <= c.Radius+radius
}

// Texel returns the size of one, in metres, for a map with so many along its side.
func (c *Cascade) Texel(size float32) float32 { return 2 * c.Radius / size }

// PlaceInCascade returns a vertex's clip position in the sun's maps, and clips it to one.
func (l Lighting) PlaceInCascade(i int, p mgl32.Vec3) mgl32.Vec4 {
	x, y, z, _ := l.Cascades.At(i).ToClip(l.Frame.ToSunSpace.Mul3x1(p)).Elem()
	intrinsic.ClipDistances(mgl32.Vec4{1 - x, 1 + x, 1 - y, 1 + y})
	corner := CascadeCorner(i)
	return mgl32.Vec4{(x-1)/2 + corner[0], (y+1)/2 - corner[1], z, 1}
}

// sunVisibility samples the cascaded shadow maps. Over its last tenth, each cascade fades into the next, and the last into a
// guess from how much of the sky the surface sees. So however far away a roof is, the sun does not shine through it.
func (l Lighting) sunVisibility(s Surface, openness float32) float32 {
	frame := l.Frame
	sum := float32(0)
	remaining := float32(1)
	// The loop starts at a cascade that counts, and tests at its end, since Mesa 22 runs the whole body of every iteration.
	var first int32
	for i := range int32(Cascades - 1) {
		if s.ViewDepth >= loadOrZero(l.Cascades, i).End {
			first = i + 1
		}
	}
	for i := first; ; i++ {
		if cascade := loadOrZero(l.Cascades, i); cascade.End > 0 && s.ViewDepth < cascade.End {
			weight := remaining * Saturate((cascade.End-s.ViewDepth)/(0.1*cascade.End))
			sum += weight * l.sampleCascade(int(i), cascade, s.nearEnd(), s.GeometricNormal, openness)
			remaining -= weight
		}
		if i+1 >= Cascades || remaining <= 0 {
			break
		}
	}
	return sum + remaining*sl.Smoothstep(0, 0.15, openness+frame.SunShinesThrough)
}

// sampleCascade filters one. Against shadow acne, it offsets
// the point along the normal by as much as the filter is wide, and by a texel towards the sun.
func (l Lighting) sampleCascade(i int, cascade Cascade, position, normal mgl32.Vec3, openness float32) float32 {
	frame := l.Frame
	texel := cascade.Texel(frame.ShadowSize)
	cosSun := normal.Dot(frame.ToSun)
	normalOffset := normal.Mul(2.9 * texel * sl.Sqrt(Saturate(1-cosSun*cosSun)))
	// Where a wall meets a thin roof, those pass through it. So indoors the point first slides down its surface.
	const slideTexels, longestSlide = 3.5, 0.15
	slide := normal.Mul(normal[1]).Sub(mgl32.Vec3{0, 1, 0}).Mul(sl.Min(slideTexels*texel, longestSlide) * (1 - outdoors(openness)))
	biased := position.Add(slide).Add(normalOffset).Add(frame.ToSun.Mul(texel))
	clip := cascade.ToClip(frame.ToSunSpace.Mul3x1(biased))
	inside := sl.Max(0.5-2/frame.ShadowSize, 0) // so that the filter stays off the next cascade
	uv := sl.Offset(sl.Clamp(mgl32.Vec2{clip[0] / 2, -clip[1] / 2}, -inside, inside), 0.5)
	center := CascadeCorner(i).Add(uv).Mul(frame.ShadowSize)
	width := float32(1)
	if softShadows {
		width = 3
	}
	return withoutLeaks(filterShadow(l.ShadowMaps, center, clip[2], width), texel, openness)
}

// withoutLeaks is for corners indoors, where the offsets and the filter's edge can pass through a roof. It drops the faint part of
// the light. Where the probes see no sky it drops more, and all of a very coarse map's. A shaft through a hole that they miss still shows.
func withoutLeaks(visibility, texel, openness float32) float32 {
	const faintIndoors, faintSealed, coarseTexel = 0.35, 0.7, 0.15
	indoors := ramp(faintIndoors*(1-outdoors(openness)), 1, visibility)
	sealed := ramp(faintSealed, 1, visibility) * ramp(2*coarseTexel, coarseTexel, texel)
	return sl.Mix(sealed, indoors, Saturate(500*openness))
}

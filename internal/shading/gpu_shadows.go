package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Cascades is how many shadow maps the sun has. The camera is view 0, and they follow.
const Cascades = 4

// A Cascade is the square of the sun's space that one of its maps covers. Only the device knows it.
type Cascade struct {
	Center mgl32.Vec3
	Radius float32
	// Start and End bound the view depths of the surfaces that use it.
	Start, End float32
}

// A CascadeRef is one of a buffer's.
type CascadeRef struct {
	All   sl.Buffer[Cascade]
	Index int
}

// Get returns it.
func (r CascadeRef) Get() *Cascade { return r.All.At(r.Index) }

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

// PlaceInView returns a point's clip position for the camera or a cascade.
func (l Lighting) PlaceInView(view int, p mgl32.Vec3) mgl32.Vec4 {
	if view == 0 {
		return l.Frame.ViewProjection.Mul4x1(p.Vec4(1))
	}
	return l.Cascades.At(view - 1).ToClip(l.Frame.ToSunSpace.Mul3x1(p))
}

// sunVisibility samples the cascaded shadow maps. Over its last tenth, each cascade fades into the next, and the last into a
// guess from how much of the sky the surface sees. So however far away a roof is, the sun does not shine through it.
func (l Lighting) sunVisibility(s Surface, openness float32) float32 {
	frame := l.Frame
	sum := float32(0)
	remaining := float32(1)
	for i := 0; i < Cascades && i < l.ShadowMaps.Layers() && i < l.Cascades.Len() && remaining > 0; i++ {
		if end := l.Cascades.At(i).End; end > 0 && s.ViewDepth < end {
			weight := remaining * Saturate((end-s.ViewDepth)/(0.1*end))
			sum += weight * l.sampleCascade(i, s.nearEnd(), s.GeometricNormal, openness)
			remaining -= weight
		}
	}
	return sum + remaining*sl.Smoothstep(0, 0.15, openness+frame.SunShinesThrough)
}

// sampleCascade filters one. Against shadow acne, it offsets
// the point along the normal by as much as the filter is wide, and by a texel towards the sun.
func (l Lighting) sampleCascade(i int, position, normal mgl32.Vec3, openness float32) float32 {
	frame := l.Frame
	cascade := *l.Cascades.At(i)
	texel := cascade.Texel(frame.ShadowSize)
	cosSun := normal.Dot(frame.ToSun)
	normalOffset := normal.Mul(2.9 * texel * sl.Sqrt(Saturate(1-cosSun*cosSun)))
	biased := position.Add(normalOffset).Add(frame.ToSun.Mul(texel))
	clip := cascade.ToClip(frame.ToSunSpace.Mul3x1(biased))
	center := mgl32.Vec2{0.5 + clip[0]/2, 0.5 - clip[1]/2}.Mul(frame.ShadowSize)
	width := float32(1)
	if softShadows {
		width = 3
	}
	return withoutLeaks(filterShadow(l.ShadowMaps.Layer(i), center, clip[2], width), texel, openness)
}

// withoutLeaks is for corners, where the offsets can take a point through a wall. Unless the probes see some sky, it drops the
// faint part of a coarse map's light, and all of a very coarse one's. A shaft through a hole that the probes miss still shows.
func withoutLeaks(visibility, texel, openness float32) float32 {
	const fineTexel, coarseTexel, faint = 0.02, 0.15, 0.7
	eroded := ramp(faint, 1, visibility) * ramp(2*coarseTexel, coarseTexel, texel)
	return sl.Mix(eroded, visibility, sl.Max(ramp(2*fineTexel, fineTexel, texel), Saturate(500*openness)))
}

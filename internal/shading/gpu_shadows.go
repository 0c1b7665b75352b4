package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// sunVisibility samples the cascaded shadow maps. Over its last tenth, each cascade fades into the next, and the last into a
// guess from how much of the sky the surface sees. So however far away a roof is, the sun does not shine through it.
func (l Lighting) sunVisibility(s Surface, openness float32) float32 {
	frame := l.Frame
	sum := float32(0)
	remaining := float32(1)
	for cascade := 0; cascade < Cascades && cascade < l.ShadowMaps.Layers() && remaining > 0; cascade++ {
		if end := frame.CascadeEnds[cascade]; s.ViewDepth < end {
			weight := remaining * Saturate((end-s.ViewDepth)/(0.1*end))
			sum += weight * l.sampleCascade(cascade, s.Position, s.GeometricNormal)
			remaining -= weight
		}
	}
	return sum + remaining*sl.Smoothstep(0, 0.15, openness+frame.SunShinesThrough)
}

// sampleCascade does 3x3 percentage-closer filtering (PCF). Against shadow acne, it offsets
// the point along the normal by as much as the filter is wide, and by a texel towards the sun.
func (l Lighting) sampleCascade(cascade int, position, normal mgl32.Vec3) (sum float32) {
	frame := l.Frame
	texel := frame.CascadeTexels[cascade]
	cosSun := normal.Dot(frame.ToSun)
	normalOffset := normal.Mul(2.9 * texel * sl.Sqrt(Saturate(1-cosSun*cosSun)))
	biased := position.Add(normalOffset).Add(frame.ToSun.Mul(texel))
	clip := frame.ViewProjection[1+cascade].Mul4x1(biased.Vec4(1))
	uv := mgl32.Vec2{0.5 + clip[0]/2, 0.5 - clip[1]/2}
	shadowMap := l.ShadowMaps.Layer(cascade)
	if !softShadows {
		return shadowMap.SampleShadow(uv, clip[2])
	}
	size, _ := l.ShadowMaps.Size()
	for tap := range 9 {
		offset := mgl32.Vec2{float32(tap%3 - 1), float32(tap/3 - 1)}.Mul(1 / float32(size))
		sum += shadowMap.SampleShadow(uv.Add(offset), clip[2])
	}
	return sum / 9
}

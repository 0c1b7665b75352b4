package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Bloom is the picture halved again and again, and those levels added back up. It has
// no threshold: a small share of all light spreads, so only what is very bright shows it.

type blooming struct {
	from, below, to sl.Image
	// belowShare is the weight of what has come up from the smaller levels.
	belowShare float32
}

func centreOf(t sl.Thread, m sl.Image) mgl32.Vec2 {
	width, height := m.Size()
	return mgl32.Vec2{(float32(t.X) + 0.5) / float32(width), (float32(t.Y) + 0.5) / float32(height)}
}

// soft is four filtered taps, each a little under a texel from uv along a diagonal.
func soft(m sl.Image, uv mgl32.Vec2) (sum mgl32.Vec4) {
	width, height := m.Size()
	for tap := range 4 {
		offset := mgl32.Vec2{(float32(tap&1) - 0.5) / float32(width), (float32(tap>>1) - 0.5) / float32(height)}
		sum = sum.Add(m.SampleLevel(uv.Add(offset.Mul(1.5)), 0))
	}
	return sum.Mul(0.25)
}

//scoria:group 16, 8
func halve(t sl.Thread, in blooming) { in.to.Store(t.X, t.Y, soft(in.from, centreOf(t, in.to))) }

//scoria:group 16, 8
func gather(t sl.Thread, in blooming) {
	in.to.Store(t.X, t.Y, sl.Mix(in.from.Load(t.X, t.Y), soft(in.below, centreOf(t, in.to)), in.belowShare))
}

// stretches is for light that is smaller than the target.
const stretches = false

type finishing struct {
	light, bloom, to     sl.Image
	bloomShare, exposure float32
	mapsTones            bool
}

// finish turns light, which is multiplied by its alpha, into the target's pixels, which are not.
//
//scoria:group 16, 8
func finish(t sl.Thread, in finishing) {
	pixel := in.light.Load(t.X, t.Y)
	if stretches {
		pixel = in.light.SampleLevel(centreOf(t, in.to), 0)
	}
	if pixel[3] <= 0 { // a glow over nothing needs some cover to be seen
		pixel[3] = saturate(sl.Max(sl.Max(pixel[0], pixel[1]), pixel[2]))
	}
	color := pixel.Vec3().Mul(1 / sl.Max(pixel[3], 1e-4))
	if in.bloomShare > 0 {
		color = sl.Mix(color, soft(in.bloom, centreOf(t, in.to)).Vec3(), in.bloomShare)
	}
	if color = color.Mul(in.exposure); in.mapsTones {
		color = mapTones(color)
		// Half a step of noise hides the bands in a smooth sky. A step of sRGB is about this much light.
		noise := float32(sl.Hash(uint32(t.Y<<16+t.X))>>24)/255 - 0.5
		color = color.Add(sl.Sqrt(color).Mul(noise * 2 / 255))
	}
	in.to.Store(t.X, t.Y, color.Vec4(saturate(pixel[3])))
}

// mapTones leaves colours up to the knee as they are. Brighter ones keep their hue as they roll off, and then turn white.
func mapTones(c mgl32.Vec3) mgl32.Vec3 {
	const knee = 0.6
	c = sl.Clamp(c, 0, brightest)
	peak := sl.Max(sl.Max(sl.Max(c[0], c[1]), c[2]), knee)
	shown := 1 - (1-knee)*(1-knee)/(peak+1-2*knee)
	return sl.Mix(sl.Splat[mgl32.Vec3](shown), c.Mul(shown/peak), 1/(1+0.15*(peak-shown)))
}

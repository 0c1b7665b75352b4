package post

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// Bloom downsamples the picture into a mip chain, and upsamples that again, adding each level. It has no
// threshold: a small share of all light spreads, so it conserves energy, and only what is very bright shows it.

type bloomInputs struct {
	source, smaller, target sl.Image
	// smallerWeight is that of what has been upsampled from the smaller levels.
	smallerWeight float32
}

// texelCenter returns the texture coordinates of a thread's texel.
func texelCenter(t sl.Thread, image sl.Image) mgl32.Vec2 {
	width, height := image.Size()
	return mgl32.Vec2{(float32(t.X) + 0.5) / float32(width), (float32(t.Y) + 0.5) / float32(height)}
}

// sampleBlurred is four bilinear taps, each a little under a texel from uv along a diagonal.
func sampleBlurred(image sl.Image, uv mgl32.Vec2) (sum mgl32.Vec4) {
	width, height := image.Size()
	for tap := range 4 {
		offset := mgl32.Vec2{(float32(tap&1) - 0.5) / float32(width), (float32(tap>>1) - 0.5) / float32(height)}
		sum = sum.Add(image.SampleLevel(uv.Add(offset.Mul(1.5)), 0))
	}
	return sum.Mul(0.25)
}

//scoria:group 16, 8
func bloomDownsample(t sl.Thread, in bloomInputs) {
	in.target.Store(t.X, t.Y, sampleBlurred(in.source, texelCenter(t, in.target)))
}

//scoria:group 16, 8
func bloomUpsample(t sl.Thread, in bloomInputs) {
	own := in.source.Load(t.X, t.Y)
	upsampled := sampleBlurred(in.smaller, texelCenter(t, in.target))
	in.target.Store(t.X, t.Y, sl.Mix(own, upsampled, in.smallerWeight))
}

// upscales is set when compiling, if the scene is drawn smaller than the target.
const upscales = false

type toneMapInputs struct {
	color, bloom, target    sl.Image
	bloomStrength, exposure float32
	appliesCurve, adapts    bool
	// adapted has the stops that eye adaptation adds.
	adapted sl.Buffer[float32]
}

// toneMap turns HDR colour with premultiplied alpha into the target's pixels, with straight alpha.
//
//scoria:group 16, 8
func toneMap(t sl.Thread, in toneMapInputs) {
	pixel := in.color.Load(t.X, t.Y)
	if upscales {
		pixel = in.color.SampleLevel(texelCenter(t, in.target), 0)
	}
	if pixel[3] <= 0 { // additive light over a transparent background needs some alpha to be seen
		pixel[3] = shading.Saturate(shading.MaxComponent(pixel.Vec3()))
	}
	color := pixel.Vec3().Mul(1 / sl.Max(pixel[3], 1e-4))
	if in.bloomStrength > 0 {
		color = sl.Mix(color, sampleBlurred(in.bloom, texelCenter(t, in.target)).Vec3(), in.bloomStrength)
	}
	color = color.Mul(in.exposure)
	if in.adapts {
		color = color.Mul(sl.Exp2(*in.adapted.At(0)))
	}
	if in.appliesCurve {
		color = toneCurve(color)
		// Dithering by half a step hides the banding in a smooth sky. A step of 8-bit sRGB is about 2/255 of the colour's square root.
		noise := float32(sl.Hash(uint32(t.Y<<16+t.X))>>24)/255 - 0.5
		color = color.Add(sl.Sqrt(color).Mul(noise * 2 / 255))
	}
	in.target.Store(t.X, t.Y, color.Vec4(shading.Saturate(pixel[3])))
}

// toneCurve is linear up to a knee. Brighter colours keep their hue as they roll off, and then desaturate to white.
func toneCurve(c mgl32.Vec3) mgl32.Vec3 {
	const knee = 0.6
	c = sl.Clamp(c, 0, shading.MaxRadiance)
	peak := sl.Max(shading.MaxComponent(c), knee)
	compressed := 1 - (1-knee)*(1-knee)/(peak+1-2*knee)
	return sl.Mix(sl.Splat[mgl32.Vec3](compressed), c.Mul(compressed/peak), 1/(1+0.15*(peak-compressed)))
}

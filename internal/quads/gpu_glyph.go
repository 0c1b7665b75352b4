package quads

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// sampleGlyph filters a glyph whose texels are read by their index. It falls on their centres, except in text too large to have been rasterised at its size.
func sampleGlyph[T sl.Floats](p quadVaryings, local mgl32.Vec2, texel func(index uint32) T) T {
	size := unpackPair(p.data[1])
	texels := unpackVec2(p.data[1])
	at := sl.Mul(local, sl.Div(texels, p.size)).Add(texels.Mul(0.5))
	return bilinear(at, func(x, y int) (value T) {
		if x < 0 || y < 0 || x >= size[0] || y >= size[1] {
			return value
		}
		return texel(uint32(y*size[0] + x))
	})
}

func (in quadInputs) glyphCoverage(p quadVaryings, local mgl32.Vec2) float32 {
	return sampleGlyph(p, local, func(index uint32) float32 {
		i := p.data[0] + index
		word := *in.glyphs.At(int(i >> 2))
		return float32(word>>(8*(i&3))&255) / 255
	})
}

// glyphColor is linear and premultiplied. The atlas has sRGB values that are premultiplied as they are.
func (in quadInputs) glyphColor(p quadVaryings, local mgl32.Vec2) mgl32.Vec4 {
	color := sampleGlyph(p, local, func(index uint32) mgl32.Vec4 {
		return sl.UnpackBytes(*in.glyphs.At(int(p.data[0]>>2 + index)))
	})
	straight := color.Vec3().Mul(1 / sl.Max(color[3], 1e-6))
	return premultiplied(sl.FromSRGB(straight).Vec4(color[3]))
}

// lightness runs from 0, for text that must be on a lighter background, to 1 for text on a darker one.
func lightness(color mgl32.Vec3) float32 {
	return sl.Smoothstep(0.2, 0.7, sl.Sqrt(sl.Max(color.Dot(mgl32.Vec3{0.2126, 0.7152, 0.0722}), 0)))
}

// gammaCorrectedAlpha returns the alpha that makes a linear blend look as one of sRGB values would, which is
// what fonts are designed for. Plain coverage makes light text bold and dark text thin.
func gammaCorrectedAlpha(coverage, lightness float32) float32 {
	linear := sl.FromSRGB(mgl32.Vec3{coverage, 1 - coverage})
	return sl.Clamp(sl.Mix(1-linear[1], linear[0], lightness), 0, 1)
}

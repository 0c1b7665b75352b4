package quads

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

const quadVertices = 6

// The kinds of quad, and what the data of each holds.
const (
	shapeQuad      uint32 = iota // the bits of the corners' radius
	glyphQuad                    // the first byte in the atlas, and the size there
	colorGlyphQuad               // likewise
	spriteQuad                   // the region's two corners
	additiveQuad                 // likewise
)

// A quad is anything that a batcher draws. The vertex shader pulls it from a buffer and rotates it, which saves the CPU a sine for each sprite.
type quad struct {
	position, size, pivot mgl32.Vec2
	color                 mgl32.Vec4
	data                  [2]uint32
	rotation              float32
	kind                  uint32
}

func packPair(x, y int) uint32      { return uint32(x) | uint32(y)<<16 }
func unpackPair(bits uint32) [2]int { return [2]int{int(bits & 0xffff), int(bits >> 16)} }

func unpackVec2(pair uint32) mgl32.Vec2 {
	p := unpackPair(pair)
	return mgl32.Vec2{float32(p[0]), float32(p[1])}
}

type quadInputs struct {
	quads      sl.Buffer[quad]
	glyphs     sl.Buffer[uint32]
	image      sl.Image
	targetSize mgl32.Vec2
	imageSize  [2]int
	first      int
	mips       int
	nearest    bool
}

// quadVaryings are all flat. Each fragment works out its own position in the quad, which is exact,
// whereas an interpolated one would suffer from the rasteriser's snapping of the corners.
type quadVaryings struct {
	centre, axis, size mgl32.Vec2 `gpu:"flat"`
	color              mgl32.Vec4 `gpu:"flat"`
	level, lightness   float32    `gpu:"flat"` // a sprite's LOD, and a glyph's lightness
	finer, coarser     mipBounds
	data               [2]uint32
	kind               uint32
	antialiased        bool
}

func premultiplied(c mgl32.Vec4) mgl32.Vec4 {
	alpha := sl.Clamp(c[3], 0, 1)
	return c.Vec3().Mul(alpha).Vec4(alpha)
}

// rotate applies the rotation that takes the X axis to axis.
func rotate(v, axis mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{v[0]*axis[0] - v[1]*axis[1], v[0]*axis[1] + v[1]*axis[0]}
}

// rotationAxis returns the rotated X axis. It makes quarter turns exact, which a GPU's sines are not.
func rotationAxis(angle float32) (axis mgl32.Vec2, axisAligned bool) {
	angle -= 2 * math.Pi * sl.Round(angle/(2*math.Pi))
	axis = mgl32.Vec2{sl.Cos(angle), sl.Sin(angle)}
	quarters := angle / (math.Pi / 2)
	if sl.Abs(quarters-sl.Round(quarters)) < 1e-5 {
		return sl.Round(axis), true
	}
	return axis.Normalize(), false
}

func quadVertex(v sl.Vertex, in quadInputs) (mgl32.Vec4, quadVaryings) {
	q := *in.quads.At(in.first + v.Index/quadVertices)
	corner := uint32(v.Index % quadVertices)
	if q.kind == spriteQuad || q.kind == additiveQuad {
		q = withSpriteDefaults(q)
	}
	axis, axisAligned := rotationAxis(q.rotation)
	p := quadVaryings{
		centre:      q.position.Sub(rotate(sl.Mul(q.pivot, q.size), axis)),
		axis:        axis,
		size:        q.size,
		color:       premultiplied(q.color),
		data:        q.data,
		kind:        q.kind,
		antialiased: q.kind == shapeQuad || !axisAligned, // axis-aligned sprites have hard edges, so that tiles meet without a seam
	}
	switch q.kind {
	case glyphQuad:
		p.lightness = lightness(q.color.Vec3())
	case spriteQuad, additiveQuad:
		p.level, p.finer, p.coarser = in.spriteLOD(q)
	}
	if q.kind == additiveQuad {
		p.color[3] = 0
	}
	extent := sl.Abs(q.size).Mul(0.5)
	if p.antialiased {
		extent = sl.Offset(extent, 0.5)
	}
	// These have a bit for each vertex of the two triangles.
	const onRight, onBottom uint32 = 0b110010, 0b101100
	side := mgl32.Vec2{float32(onRight>>corner&1)*2 - 1, float32(onBottom>>corner&1)*2 - 1}
	at := sl.Div(p.centre.Add(rotate(sl.Mul(side, extent), axis)), in.targetSize)
	return mgl32.Vec4{2*at[0] - 1, 1 - 2*at[1], 0, 1}, p
}

func quadFragment(f sl.Fragment, p quadVaryings, in quadInputs) mgl32.Vec4 {
	local := rotate(f.Pixel.Sub(p.centre), mgl32.Vec2{p.axis[0], -p.axis[1]})
	half := sl.Abs(p.size).Mul(0.5)
	color := p.color
	switch p.kind {
	case shapeQuad:
		return color.Mul(sl.Min(boxCoverage(local, half), cornerCoverage(local, half, math.Float32frombits(p.data[0]))))
	case glyphQuad:
		return color.Mul(gammaCorrectedAlpha(in.glyphCoverage(p, local), p.lightness))
	case colorGlyphQuad:
		return in.glyphColor(p, local).Mul(color[3])
	}
	if p.antialiased {
		color = color.Mul(boxCoverage(local, half))
	}
	return sl.Mul(color, in.spriteColor(p, local))
}

// boxCoverage is analytic anti-aliasing: the fraction of a pixel that lies in a box around the origin, however thin the box is.
func boxCoverage(local, half mgl32.Vec2) float32 {
	overlap := sl.Clamp(sl.Min(sl.Offset(local, 0.5), half).Sub(sl.Max(sl.Offset(local, -0.5), half.Mul(-1))), 0, 1)
	return overlap[0] * overlap[1]
}

// cornerCoverage comes from the signed distance to a rounded corner, and is 1 away from the corners.
func cornerCoverage(local, half mgl32.Vec2, radius float32) float32 {
	beyond := sl.Offset(sl.Abs(local).Sub(half), radius)
	if radius == 0 || beyond[0] <= 0 || beyond[1] <= 0 {
		return 1
	}
	return sl.Clamp(0.5+radius-beyond.Len(), 0, 1)
}

// bilinear blends the four texels around a position, which is in texels.
func bilinear[T sl.Floats](at mgl32.Vec2, texel func(x, y int) T) T {
	at = sl.Offset(at, -0.5)
	first := sl.Floor(at)
	x, y := int32(first[0]), int32(first[1])
	weight := at.Sub(first)
	top := sl.Mix(texel(int(x), int(y)), texel(int(x+1), int(y)), weight[0])
	bottom := sl.Mix(texel(int(x), int(y+1)), texel(int(x+1), int(y+1)), weight[0])
	return sl.Mix(top, bottom, weight[1])
}

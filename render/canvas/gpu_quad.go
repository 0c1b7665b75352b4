package canvas

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

const quadVertices = 6

// The kinds of quad, and what the detail of each holds.
const (
	shapeQuad    uint32 = iota // the bits of the corners' radius
	glyphQuad                  // the first byte in the atlas, and the size there
	spriteQuad                 // the region's two corners
	additiveQuad               // likewise
)

// A quad is anything that a canvas draws. The vertex shader turns it, which saves the host a sine for each sprite.
type quad struct {
	position, size, pivot mgl32.Vec2
	color                 mgl32.Vec4
	detail                [2]uint32
	rotation              float32
	kind                  uint32
}

func packPair(x, y int) uint32      { return uint32(x) | uint32(y)<<16 }
func unpackPair(bits uint32) [2]int { return [2]int{int(bits & 0xffff), int(bits >> 16)} }

func vectorOf(pair uint32) mgl32.Vec2 {
	p := unpackPair(pair)
	return mgl32.Vec2{float32(p[0]), float32(p[1])}
}

type drawing struct {
	quads      sl.Buffer[quad]
	glyphs     sl.Buffer[uint32]
	image      sl.Image
	targetSize mgl32.Vec2
	imageSize  [2]int
	first      int
	mips       int
	nearest    bool
}

// A placed quad is the same for all its fragments. They work out their own place in it, which is
// exact, whereas an interpolated one would suffer from the rounding of the corners.
type placed struct {
	centre, axis, size mgl32.Vec2 `gpu:"flat"`
	color              mgl32.Vec4 `gpu:"flat"`
	level, lightness   float32    `gpu:"flat"` // of a sprite, and of a glyph
	finer, coarser     window
	detail             [2]uint32
	kind               uint32
	smooth             bool
}

func premultiplied(c mgl32.Vec4) mgl32.Vec4 {
	alpha := sl.Clamp(c[3], 0, 1)
	return c.Vec3().Mul(alpha).Vec4(alpha)
}

// turned takes v to where the X axis points along axis.
func turned(v, axis mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{v[0]*axis[0] - v[1]*axis[1], v[0]*axis[1] + v[1]*axis[0]}
}

// axisAt makes quarter turns exact, which a GPU's sines are not.
func axisAt(angle float32) (axis mgl32.Vec2, upright bool) {
	angle -= 2 * math.Pi * sl.Round(angle/(2*math.Pi))
	axis = mgl32.Vec2{sl.Cos(angle), sl.Sin(angle)}
	quarters := angle / (math.Pi / 2)
	if sl.Abs(quarters-sl.Round(quarters)) < 1e-5 {
		return sl.Round(axis), true
	}
	return axis.Normalize(), false
}

func placeQuad(v sl.Vertex, in drawing) (mgl32.Vec4, placed) {
	q, corner := *in.quads.At(in.first + v.Index/quadVertices), uint32(v.Index%quadVertices)
	if q.kind == spriteQuad || q.kind == additiveQuad {
		q = withSpriteDefaults(q)
	}
	axis, upright := axisAt(q.rotation)
	p := placed{
		centre: q.position.Sub(turned(sl.Mul(q.pivot, q.size), axis)), axis: axis, size: q.size,
		color: premultiplied(q.color), detail: q.detail, kind: q.kind,
		smooth: q.kind == shapeQuad || !upright, // upright sprites have hard edges, so that tiles meet without a seam
	}
	switch q.kind {
	case glyphQuad:
		p.lightness = lightness(q.color.Vec3())
	case spriteQuad, additiveQuad:
		p.level, p.finer, p.coarser = in.spriteLevel(q)
	}
	if q.kind == additiveQuad {
		p.color[3] = 0
	}
	reach := sl.Abs(q.size).Mul(0.5)
	if p.smooth {
		reach = sl.Offset(reach, 0.5)
	}
	side := mgl32.Vec2{float32(uint32(0b110010)>>corner&1)*2 - 1, float32(uint32(0b101100)>>corner&1)*2 - 1}
	at := sl.Div(p.centre.Add(turned(sl.Mul(side, reach), axis)), in.targetSize)
	return mgl32.Vec4{2*at[0] - 1, 1 - 2*at[1], 0, 1}, p
}

func paintQuad(f sl.Fragment, p placed, in drawing) mgl32.Vec4 {
	local := turned(f.Pixel.Sub(p.centre), mgl32.Vec2{p.axis[0], -p.axis[1]})
	half, color := sl.Abs(p.size).Mul(0.5), p.color
	switch p.kind {
	case shapeQuad:
		return color.Mul(sl.Min(boxCoverage(local, half), cornerCoverage(local, half, math.Float32frombits(p.detail[0]))))
	case glyphQuad:
		return color.Mul(evenWeight(in.glyphCoverage(p, local), p.lightness))
	}
	if p.smooth {
		color = color.Mul(boxCoverage(local, half))
	}
	return sl.Mul(color, in.spriteColor(p, local))
}

// boxCoverage is the share of a pixel that lies in a box around the origin, however thin the box is.
func boxCoverage(local, half mgl32.Vec2) float32 {
	overlap := sl.Clamp(sl.Min(sl.Offset(local, 0.5), half).Sub(sl.Max(sl.Offset(local, -0.5), half.Mul(-1))), 0, 1)
	return overlap[0] * overlap[1]
}

func cornerCoverage(local, half mgl32.Vec2, radius float32) float32 {
	beyond := sl.Offset(sl.Abs(local).Sub(half), radius)
	if radius == 0 || beyond[0] <= 0 || beyond[1] <= 0 {
		return 1
	}
	return sl.Clamp(0.5+radius-beyond.Len(), 0, 1)
}

// bilinear blends the four texels around a place, which is counted in texels.
func bilinear[T sl.Floats](at mgl32.Vec2, texel func(x, y int) T) T {
	at = sl.Offset(at, -0.5)
	first := sl.Floor(at)
	x, y, share := int(int32(first[0])), int(int32(first[1])), at.Sub(first)
	return sl.Mix(sl.Mix(texel(x, y), texel(x+1, y), share[0]), sl.Mix(texel(x, y+1), texel(x+1, y+1), share[0]), share[1])
}

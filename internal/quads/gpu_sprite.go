package quads

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Sprites are filtered trilinearly here, not by a sampler. One would blend colours before they are weighted
// by alpha, which darkens edges, and would bleed in from outside a region at all mip levels but the first.

func withSpriteDefaults(q quad) quad {
	if q.size == (mgl32.Vec2{}) {
		q.size = unpackVec2(q.data[1]).Sub(unpackVec2(q.data[0]))
	}
	if q.color == (mgl32.Vec4{}) {
		q.color = mgl32.Vec4{1, 1, 1, 1}
	}
	return q
}

// mipBounds is the two corners, packed, of the texels of a level that hold nothing from outside a region.
type mipBounds [2]uint32

// nextMipBounds goes from a level to the one after it, and reports whether any texel is left.
func (in quadInputs) nextMipBounds(bounds mipBounds, level int) (mipBounds, bool) {
	low, high := unpackPair(bounds[0]), unpackPair(bounds[1])
	for i, full := range in.imageSize {
		side := max(uint32(full)>>level, 1)
		next := max(side/2, 1)
		low[i] = int((uint32(low[i])*next + side - 1) / side)
		high[i] = int(uint32(high[i]) * next / side)
	}
	return mipBounds{packPair(low[0], low[1]), packPair(high[0], high[1])}, low[0] < high[0] && low[1] < high[1]
}

// spriteLOD returns the mip level that suits a sprite's size, or the last with any texels in bounds, and the bounds of the levels on either side.
func (in quadInputs) spriteLOD(q quad) (level float32, finer, coarser mipBounds) {
	density := sl.Abs(sl.Div(unpackVec2(q.data[1]).Sub(unpackVec2(q.data[0])), q.size))
	wanted := sl.Min(sl.Log2(sl.Max(sl.Max(density[0], density[1]), 1)), float32(in.mips-1))
	bounds := mipBounds(q.data)
	for ; level < wanted; level++ {
		next, ok := in.nextMipBounds(bounds, int(int32(level)))
		if !ok {
			break
		}
		if level+1 > wanted {
			return wanted, bounds, next
		}
		bounds = next
	}
	return level, bounds, bounds
}

// spriteColor is premultiplied.
func (in quadInputs) spriteColor(p quadVaryings, local mgl32.Vec2) mgl32.Vec4 {
	low, high := unpackVec2(p.data[0]), unpackVec2(p.data[1])
	at := low.Add(high).Mul(0.5).Add(sl.Mul(local, sl.Div(high.Sub(low), p.size)))
	level := int(uint8(p.level))
	color := in.sampleLevel(level, p.finer, at)
	if weight := p.level - float32(level); weight > 0 {
		color = sl.Mix(color, in.sampleLevel(level+1, p.coarser, at), weight)
	}
	return color
}

func (in quadInputs) sampleLevel(level int, bounds mipBounds, at mgl32.Vec2) mgl32.Vec4 {
	for i, full := range in.imageSize {
		at[i] *= float32(max(full>>level, 1)) / float32(full)
	}
	if in.nearest {
		// The bias sends all pixels that fall right between two texels the same way.
		at = sl.Offset(sl.Floor(sl.Offset(at, 1.0/512)), 0.5)
	}
	low, high := unpackPair(bounds[0]), unpackPair(bounds[1])
	return bilinear(at, func(x, y int) mgl32.Vec4 {
		return premultiplied(in.image.Mip(level).Load(min(max(x, low[0]), high[0]-1), min(max(y, low[1]), high[1]-1)))
	})
}

package canvas

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Sprites are filtered here, not by a sampler. One would blend colours before they are weighted
// by alpha, which darkens edges, and would reach past a region at all levels but the first.

func withSpriteDefaults(q quad) quad {
	if q.size == (mgl32.Vec2{}) {
		q.size = vectorOf(q.detail[1]).Sub(vectorOf(q.detail[0]))
	}
	if q.color == (mgl32.Vec4{}) {
		q.color = mgl32.Vec4{1, 1, 1, 1}
	}
	return q
}

// A window is the two corners, packed, of the texels of a level that hold nothing from outside a region.
type window [2]uint32

// nextWindow goes from a level to the one after it, and reports whether any texel is left.
func (in drawing) nextWindow(w window, level int) (window, bool) {
	low, high := unpackPair(w[0]), unpackPair(w[1])
	for i, full := range in.imageSize {
		side, next := max(full>>level, 1), max(full>>(level+1), 1)
		low[i], high[i] = (low[i]*next+side-1)/side, high[i]*next/side
	}
	return window{packPair(low[0], low[1]), packPair(high[0], high[1])}, low[0] < high[0] && low[1] < high[1]
}

// spriteLevel returns the level that suits a sprite's size, or the last that has a window, and the windows on either side of it.
func (in drawing) spriteLevel(q quad) (level float32, finer, coarser window) {
	density := sl.Abs(sl.Div(vectorOf(q.detail[1]).Sub(vectorOf(q.detail[0])), q.size))
	wanted, w := sl.Min(sl.Log2(sl.Max(sl.Max(density[0], density[1]), 1)), float32(in.mips-1)), window(q.detail)
	for ; level < wanted; level++ {
		next, some := in.nextWindow(w, int(int32(level)))
		if !some {
			break
		}
		if level+1 > wanted {
			return wanted, w, next
		}
		w = next
	}
	return level, w, w
}

// spriteColor is premultiplied.
func (in drawing) spriteColor(p placed, local mgl32.Vec2) mgl32.Vec4 {
	low, high := vectorOf(p.detail[0]), vectorOf(p.detail[1])
	at := low.Add(high).Mul(0.5).Add(sl.Mul(local, sl.Div(high.Sub(low), p.size)))
	level := int(int32(p.level))
	color := in.levelColor(level, p.finer, at)
	if share := p.level - float32(level); share > 0 {
		color = sl.Mix(color, in.levelColor(level+1, p.coarser, at), share)
	}
	return color
}

func (in drawing) levelColor(level int, w window, at mgl32.Vec2) mgl32.Vec4 {
	for i, full := range in.imageSize {
		at[i] *= float32(max(full>>level, 1)) / float32(full)
	}
	if in.nearest {
		// The nudge sends all pixels that fall right between two texels the same way.
		at = sl.Offset(sl.Floor(sl.Offset(at, 1.0/512)), 0.5)
	}
	low, high := unpackPair(w[0]), unpackPair(w[1])
	return bilinear(at, func(x, y int) mgl32.Vec4 {
		return premultiplied(in.image.Mip(level).Load(min(max(x, low[0]), high[0]-1), min(max(y, low[1]), high[1]-1)))
	})
}

package canvas

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Sprites are filtered here, not by a sampler. One would blend colours before they are weighted
// by alpha, which darkens edges, and would reach past a region at all levels but the first.

// A window is the texels of a level that lie wholly inside a region.
type window struct {
	first, last [2]int
	scale       mgl32.Vec2 // from the first level's texels to these
}

func (in drawing) windowAt(level int, region [2]uint32) (w window) {
	low, high := unpackPair(region[0]), unpackPair(region[1])
	for i, full := range in.imageSize {
		side := max(full>>level, 1)
		w.first[i], w.last[i] = (low[i]*side+full-1)/full, high[i]*side/full-1
		w.scale[i] = float32(side) / float32(full)
	}
	return w
}

func vectorOf(pair uint32) mgl32.Vec2 {
	p := unpackPair(pair)
	return mgl32.Vec2{float32(p[0]), float32(p[1])}
}

// spriteLevel stops short of the levels that have no texel free of the region's neighbours.
func (in drawing) spriteLevel(q quad) float32 {
	density := sl.Abs(sl.Div(vectorOf(q.detail[1]).Sub(vectorOf(q.detail[0])), q.size))
	wanted, deepest := sl.Log2(max(density[0], density[1], 1)), 0
	for float32(deepest) < wanted && deepest+1 < in.mips {
		if w := in.windowAt(deepest+1, q.detail); w.first[0] > w.last[0] || w.first[1] > w.last[1] {
			break
		}
		deepest++
	}
	return min(wanted, float32(deepest))
}

// spriteColor is premultiplied.
func (in drawing) spriteColor(p placed, local mgl32.Vec2) mgl32.Vec4 {
	low, high := vectorOf(p.detail[0]), vectorOf(p.detail[1])
	at := low.Add(high).Mul(0.5).Add(sl.Mul(local, sl.Div(high.Sub(low), p.size)))
	level := int(p.level)
	color := in.levelColor(level, p.detail, at)
	if share := p.level - float32(level); share > 0 {
		color = sl.Mix(color, in.levelColor(level+1, p.detail, at), share)
	}
	return color
}

func (in drawing) levelColor(level int, region [2]uint32, at mgl32.Vec2) mgl32.Vec4 {
	w := in.windowAt(level, region)
	if at = sl.Mul(at, w.scale); in.nearest {
		// The nudge sends all pixels that fall right between two texels the same way.
		at = sl.Offset(sl.Floor(sl.Offset(at, 1.0/512)), 0.5)
	}
	return bilinear(at, func(x, y int) mgl32.Vec4 {
		return premultiplied(in.image.Mip(level).Load(min(max(x, w.first[0]), w.last[0]), min(max(y, w.first[1]), w.last[1])))
	})
}

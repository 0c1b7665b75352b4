package mips

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// anySize is the kernel for any size and any device. A group's levels stay in workgroup memory.
//
// At an odd size a texel covers three of the level above, so a tile needs a margin on its
// right and bottom. Neighbouring groups both compute that margin; only its owner stores it.
//
//scoria:group threads
func anySize(t sl.Thread, in inputs) {
	w, texels := worker{t, in}, sl.Shared[[sharedTexels]mgl32.Vec4](t)
	source, r := w.regionOf(0, 0), w.regionOf(1, 0)
	w.makeLevel(1, r, source, func(p xy) mgl32.Vec4 { return w.fetch(source.origin.plus(p)) })
	for level := 2; level <= w.levels(); level++ {
		t.Barrier()
		above := r
		r = w.regionOf(level, above.start+area(above.extent))
		w.makeLevel(level, r, above, func(p xy) mgl32.Vec4 { return texels[(above.start+p[1]*above.extent[0]+p[0])&(sharedTexels-1)] })
	}
}

// A region is the part of a level that a group computes.
type region struct {
	size, origin, extent, owned xy
	start                       int // in workgroup memory
}

// margin is how far past its tile a group must compute a level of n texels, for the levels below.
// Each odd level further down adds to it, so it is the low bits of the size.
func margin(n, below int) int { return n & (1<<below - 1) }

func (w worker) regionOf(level, start int) region {
	below, size := w.levels()-level, shrink(w.SourceSize, level)
	side := w.Tile << below
	along := func(n, group, groups int) (origin, extent, owned int) {
		origin = group * side
		if extent = min(side+margin(n, below), n-origin); group+1 == groups {
			return origin, extent, extent
		}
		return origin, extent, side
	}
	x, width, ownedWidth := along(size[0], w.Group.X, w.Groups.X)
	y, height, ownedHeight := along(size[1], w.Group.Y, w.Groups.Y)
	return region{size, xy{x, y}, xy{width, height}, xy{ownedWidth, ownedHeight}, start}
}

func (w worker) makeLevel(level int, r, above region, texelAbove func(xy) mgl32.Vec4) {
	texels := sl.Shared[[sharedTexels]mgl32.Vec4](w.Thread)
	for i := w.Index; i < area(r.extent); i += threads {
		y := int(int32((float32(i) + 0.5) / float32(r.extent[0]))) // GPUs have no integer division
		local := xy{i - y*r.extent[0], y}
		value := texelBelow(above, local, texelAbove)
		if texels[(r.start+i)&(sharedTexels-1)] = value; local.within(r.owned) {
			w.store(level, r.origin.plus(local), value)
		}
	}
}

func texelBelow(above region, local xy, texelAbove func(xy) mgl32.Vec4) mgl32.Vec4 {
	if (above.size[0]|above.size[1])&1 == 0 {
		return square(local.times(2), texelAbove)
	}
	along := func(axis int) taps { return tapsOf(above.origin[axis]>>1+local[axis], above.size[axis]) }
	across, down := along(0), along(1)
	return down.blend(func(y int) mgl32.Vec4 {
		return across.blend(func(x int) mgl32.Vec4 { return texelAbove(local.times(2).plus(xy{x, y})) })
	})
}

// taps are the three texels of a row that make one below, counted from the first, and their shares.
// Along a side that is even, or just one texel, spare taps repeat the last.
type taps struct {
	second, third int
	weights       mgl32.Vec3
}

// tapsOf returns those of texel i, under a row of n.
func tapsOf(i, n int) taps {
	second, weights := min(n-1, 1), mgl32.Vec3{0.5, 0.5, 0}
	if n&1 == 1 {
		weights = mgl32.Vec3{float32(n>>1 - i), float32(n >> 1), float32(i + 1)}.Mul(1 / float32(n))
	}
	return taps{second, second + n&second, weights}
}

func (t taps) blend(texel func(int) mgl32.Vec4) mgl32.Vec4 {
	return t.combine(texel(0), texel(t.second), texel(t.third))
}

func (t taps) combine(a, b, c mgl32.Vec4) mgl32.Vec4 {
	if reduceBy >= Min {
		return combine(combine(a, b), c)
	}
	return a.Mul(t.weights[0]).Add(b.Mul(t.weights[1])).Add(c.Mul(t.weights[2]))
}

package mips

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/shaders/sl"
)

// anySize is the kernel for any size and any device. A group's levels stay in shared memory.
//
// At an odd size a texel covers three of the level above, so a tile needs a halo on its
// right and bottom. Neighbouring groups both compute that halo; only its owner stores it.
//
//scoria:group threads
func anySize(t sl.Thread, in inputs) {
	inv := invocation{Thread: t, inputs: in}
	texels := intrinsic.UninitializedShared[[sharedTexels]mgl32.Vec4](t)
	source := inv.regionOf(0, 0)
	r := inv.regionOf(1, 0)
	inv.makeLevel(1, r, source, func(p xy) mgl32.Vec4 { return inv.fetch(source.origin.plus(p)) })
	for level := 2; level <= inv.levels(); level++ {
		t.Barrier()
		above := r
		r = inv.regionOf(level, above.start+area(above.extent))
		inv.makeLevel(level, r, above, func(p xy) mgl32.Vec4 { return texels[(above.start+p[1]*above.extent[0]+p[0])&(sharedTexels-1)] })
	}
}

// A region is the part of a level that a group computes.
type region struct {
	// size is the whole level's. The group computes extent texels from the origin, and stores the first owned of them.
	size, origin, extent, owned xy
	start                       int // in shared memory
}

// halo is how far past its tile a group must compute a level of n texels, for the levels below.
// Each odd level further down adds to it, so it is the low bits of the size.
func halo(n, below int) int { return n & (1<<below - 1) }

func (inv invocation) regionOf(level, start int) region {
	below := (inv.levels() - level) & 7 // the mask tells the compiler that the shifts are short
	size := mipSize(inv.SourceSize, level)
	side := narrow(inv.Tile << below)
	along := func(n, group, groups int) (origin, extent, owned int) {
		origin = narrow(group * side)
		extent = min(narrow(side+halo(n, below)), narrow(n-origin))
		if group+1 == groups {
			return origin, extent, extent
		}
		return origin, extent, side
	}
	x, width, ownedWidth := along(size[0], inv.Group.X, inv.Groups.X)
	y, height, ownedHeight := along(size[1], inv.Group.Y, inv.Groups.Y)
	return region{size: size, origin: xy{x, y}, extent: xy{width, height}, owned: xy{ownedWidth, ownedHeight}, start: start}
}

func (inv invocation) makeLevel(level int, r, above region, texelAbove func(xy) mgl32.Vec4) {
	texels := intrinsic.UninitializedShared[[sharedTexels]mgl32.Vec4](inv.Thread)
	for i := inv.Index; i < narrow(area(r.extent)); i = narrow(i + threads) {
		y := int(int32((float32(i) + 0.5) / float32(r.extent[0]))) // integer division is slow on a GPU
		local := xy{narrow(i - y*r.extent[0]), y}
		value := texelBelow(above, local, texelAbove)
		texels[(r.start+i)&(sharedTexels-1)] = value
		if local.within(r.owned) {
			inv.store(level, r.origin.plus(local), value)
		}
	}
}

func texelBelow(above region, local xy, texelAbove func(xy) mgl32.Vec4) mgl32.Vec4 {
	if (above.size[0]|above.size[1])&1 == 0 {
		return reduceSquare(local.times(2), texelAbove)
	}
	along := func(axis int) taps { return tapsOf(narrow(above.origin[axis]>>1+local[axis]), above.size[axis]) }
	across, down := along(0), along(1)
	return down.blend(func(y int) mgl32.Vec4 {
		return across.blend(func(x int) mgl32.Vec4 { return texelAbove(local.times(2).plus(xy{x, y})) })
	})
}

// taps are the three texels of a row that make one below, counted from the first, and their weights.
// Along a side that is even, or just one texel, spare taps repeat the last.
type taps struct {
	second, third int
	weights       mgl32.Vec3
}

// tapsOf returns those of texel i, under a row of n.
func tapsOf(i, n int) taps {
	second := min(n-1, 1)
	weights := mgl32.Vec3{0.5, 0.5, 0}
	if n&1 == 1 {
		weights = mgl32.Vec3{float32(int32(n>>1 - i)), float32(n >> 1), float32(int32(i + 1))}.Mul(1 / float32(n))
	}
	return taps{second: second, third: second + n&second, weights: weights}
}

func (t taps) blend(texel func(int) mgl32.Vec4) mgl32.Vec4 {
	return t.combine(texel(0), texel(t.second), texel(t.third))
}

func (t taps) combine(a, b, c mgl32.Vec4) mgl32.Vec4 {
	if reduction >= Min {
		return combine(combine(a, b), c)
	}
	return a.Mul(t.weights[0]).Add(b.Mul(t.weights[1])).Add(c.Mul(t.weights[2]))
}

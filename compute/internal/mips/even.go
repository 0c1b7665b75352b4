package mips

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/shaders/sl"
)

// Six levels halve exactly only if no tile hangs over an edge.
const wholeTiles = knownLevels == maxLevels

// evenLevels are the levels that pass through shared memory. The others are reduced by shuffles.
type evenLevels struct {
	second [16][16]mgl32.Vec4
	fourth [4][4]mgl32.Vec4
}

// even is the fast kernel, for two to six levels that each halve exactly. A group takes 64x64 texels.
// Texture fetches bound it, and they are fastest when neighbouring threads fetch neighbouring
// texels; so threads are in Morton order, and each four of them, a quad, cover a 2x2 square.
//
//scoria:group threads
func even(t sl.Thread, in inputs) {
	inv := invocation{Thread: t, inputs: in}
	if !inv.hasLayer() {
		return
	}
	shared := intrinsic.UninitializedShared[evenLevels](t)
	// Vulkan does not say which threads share a subgroup, so they are numbered by subgroup and lane.
	i := (t.Subgroup()*t.SubgroupSize() + t.Lane()) & (threads - 1)
	for round := range groupThreads / threads {
		p, value := inv.firstTwoLevels(round*threads + i)
		shared.second[p[1]&15][p[0]&15] = value
	}
	t.Barrier()
	if i < 64 {
		p := mortonDecode(i & 63)
		value := inv.nextTwoLevels(3, p, reduceSquare(p.times(2), func(q xy) mgl32.Vec4 { return shared.second[q[1]][q[0]] }))
		if i&3 == 0 {
			shared.fourth[p[1]/2][p[0]/2] = value
		}
	}
	if inv.levels() <= 4 {
		return
	}
	t.Barrier()
	if i < 4 {
		p := mortonDecode(i & 3)
		inv.nextTwoLevels(5, p, reduceSquare(p.times(2), func(q xy) mgl32.Vec4 { return shared.fourth[q[1]][q[0]] }))
	}
}

func mortonDecode(i int) xy {
	return xy{i&1 | i>>1&2 | i>>2&4 | i>>3&8, i>>1&1 | i>>2&2 | i>>3&4 | i>>4&8}
}

func (inv invocation) inLevel(level int, local xy) xy {
	return xy{inv.Group.X, inv.Group.Y}.times(evenTileSide >> level).plus(local)
}

// storeClipped skips texels past the image's edge. Their threads cannot just return, since their quads need them for shuffles.
func (inv invocation) storeClipped(level int, local xy, value mgl32.Vec4) {
	if p := inv.inLevel(level, local); wholeTiles || level <= inv.levels() && p.within(mipSize(inv.SourceSize, level)) {
		inv.store(level, p, value)
	}
}

func (inv invocation) sourceOf(local xy) xy {
	p := inv.inLevel(1, local).times(2)
	if wholeTiles {
		return p
	}
	return xy{min(p[0], inv.SourceSize[0]-2), min(p[1], inv.SourceSize[1]-2)}
}

func (inv invocation) firstLevel(local xy) mgl32.Vec4 {
	if isUnorm8 && reduction == AverageChannels && !readsScratch {
		return inv.layerOf(inv.Source).SampleLevel(inv.gatherUV(inv.sourceOf(local)), 0)
	}
	return reduceSquare(inv.sourceOf(local), inv.fetch)
}

func (inv invocation) firstLevelByGather(local xy) mgl32.Vec4 {
	if !readsPacked {
		return inv.firstLevel(local)
	}
	return reduceSquare(xy{}, inv.gather(inv.sourceOf(local)))
}

// firstTwoLevels is the work of the ith of 256 threads. It returns its texel of the second level.
func (inv invocation) firstTwoLevels(i int) (xy, mgl32.Vec4) {
	// Each 32 threads make four patches of 8x4 texels of the first level, a texel of each a thread.
	lane, corner := mortonDecode(i&31), mortonDecode(i&^31)
	p := corner.times(2).plus(lane)
	right, below, diagonal := p.plus(xy{8, 0}), p.plus(xy{0, 4}), p.plus(xy{8, 4})
	a, b, c, d := inv.firstLevelByGather(p), inv.firstLevelByGather(right), inv.firstLevel(below), inv.firstLevel(diagonal)
	inv.storeClipped(1, p, a)
	inv.storeClipped(1, right, b)
	inv.storeClipped(1, below, c)
	inv.storeClipped(1, diagonal, d)

	// A quad exchanges values so that each of its threads ends up with the sum for one patch.
	exchange := func(mask int, first, second mgl32.Vec4) mgl32.Vec4 {
		if i&mask != 0 {
			first, second = second, first
		}
		return combine(first, sl.SubgroupShuffleXor(inv.Thread, second, mask))
	}
	value := normalize(exchange(2, exchange(1, a, b), exchange(1, c, d)))
	texel := corner.plus(xy{lane[0]/2 + i&1*4, lane[1]/2 + i&2})
	inv.storeClipped(2, texel, value)
	return texel, value
}

// nextTwoLevels stores a thread's texel of a level, and returns its quad's of the next.
func (inv invocation) nextTwoLevels(level int, p xy, value mgl32.Vec4) mgl32.Vec4 {
	// The shuffles come first, since lanes that diverge in storeClipped need not reconverge.
	next := combine(value, sl.SubgroupShuffleXor(inv.Thread, value, 1))
	next = normalize(combine(next, sl.SubgroupShuffleXor(inv.Thread, next, 2)))
	inv.storeClipped(level, p, value)
	if inv.Lane()&3 == 0 {
		inv.storeClipped(level+1, xy{p[0] / 2, p[1] / 2}, next)
	}
	return next
}

package mips

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Six levels halve exactly only if no tile hangs over an edge.
const wholeTiles = knownLevels == mostLevels

type evenLevels struct {
	second [16][16]mgl32.Vec4
	fourth [4][4]mgl32.Vec4
}

// even is the fast kernel, for two to six levels that each halve exactly. A group takes 64x64 texels.
// Texture fetches bound it, and they are fastest when neighbouring threads fetch neighbouring
// texels; so threads lie on a Z curve, and each four of them, a quad, cover a 2x2 square.
//
//scoria:group threads
func even(t sl.Thread, in inputs) {
	w, kept := worker{t, in}, sl.Shared[evenLevels](t)
	// Vulkan does not say which threads share a subgroup, so they are numbered by subgroup and lane.
	i := (t.Subgroup()*t.SubgroupSize() + t.Lane()) & (threads - 1)
	for round := range groupThreads / threads {
		p, value := w.firstTwoLevels(round*threads + i)
		kept.second[p[1]&15][p[0]&15] = value
	}
	t.Barrier()
	if i < 64 {
		p := zCurve(i & 63)
		value := w.nextTwoLevels(3, p, square(p.times(2), func(q xy) mgl32.Vec4 { return kept.second[q[1]][q[0]] }))
		if i&3 == 0 {
			kept.fourth[p[1]/2][p[0]/2] = value
		}
	}
	if w.levels() <= 4 {
		return
	}
	t.Barrier()
	if i < 4 {
		p := zCurve(i & 3)
		w.nextTwoLevels(5, p, square(p.times(2), func(q xy) mgl32.Vec4 { return kept.fourth[q[1]][q[0]] }))
	}
}

func zCurve(i int) xy {
	return xy{i&1 | i>>1&2 | i>>2&4 | i>>3&8, i>>1&1 | i>>2&2 | i>>3&4 | i>>4&8}
}

func (w worker) inLevel(level int, local xy) xy {
	return xy{w.Group.X, w.Group.Y}.times(evenTileSide >> level).plus(local)
}

// keep lets threads past the image's edge carry on, for their quad's sake, with values that go nowhere.
func (w worker) keep(level int, local xy, value mgl32.Vec4) {
	if p := w.inLevel(level, local); wholeTiles || level <= w.levels() && p.within(shrink(w.SourceSize, level)) {
		w.store(level, p, value)
	}
}

func (w worker) sourceOf(local xy) xy {
	p := w.inLevel(1, local).times(2)
	if wholeTiles {
		return p
	}
	return xy{min(p[0], w.SourceSize[0]-2), min(p[1], w.SourceSize[1]-2)}
}

func (w worker) firstLevel(local xy) mgl32.Vec4 {
	if holdsBytes && reduceBy == AverageChannels && !readsCarry {
		return w.Source.Layer(w.Group.Z).SampleLevel(w.middleOf(w.sourceOf(local)), 0)
	}
	return square(w.sourceOf(local), w.fetch)
}

func (w worker) firstLevelByGather(local xy) mgl32.Vec4 {
	if !readsPacked {
		return w.firstLevel(local)
	}
	return square(xy{}, w.gather(w.sourceOf(local)))
}

// firstTwoLevels is the work of the ith of 256 threads. It returns its texel of the second level.
func (w worker) firstTwoLevels(i int) (xy, mgl32.Vec4) {
	// Each 32 threads make four patches of 8x4 texels of the first level, a texel of each a thread.
	lane, corner := zCurve(i&31), zCurve(i&^31)
	p := corner.times(2).plus(lane)
	right, below, across := p.plus(xy{8, 0}), p.plus(xy{0, 4}), p.plus(xy{8, 4})
	a, b, c, d := w.firstLevelByGather(p), w.firstLevelByGather(right), w.firstLevel(below), w.firstLevel(across)
	w.keep(1, p, a)
	w.keep(1, right, b)
	w.keep(1, below, c)
	w.keep(1, across, d)

	// A quad trades values so that each of its threads ends up with the sum for one patch.
	trade := func(mask int, first, second mgl32.Vec4) mgl32.Vec4 {
		if i&mask != 0 {
			first, second = second, first
		}
		return combine(first, sl.SubgroupShuffleXor(w.Thread, second, mask))
	}
	value := finish(trade(2, trade(1, a, b), trade(1, c, d)))
	texel := corner.plus(xy{lane[0]/2 + i&1*4, lane[1]/2 + i&2})
	w.keep(2, texel, value)
	return texel, value
}

// nextTwoLevels keeps a thread's texel of a level, and returns its quad's of the next.
func (w worker) nextTwoLevels(level int, p xy, value mgl32.Vec4) mgl32.Vec4 {
	// The shuffles come first, since lanes that branch apart in keep need not join up again.
	next := combine(value, sl.SubgroupShuffleXor(w.Thread, value, 1))
	next = finish(combine(next, sl.SubgroupShuffleXor(w.Thread, next, 2)))
	w.keep(level, p, value)
	if w.Lane()&3 == 0 {
		w.keep(level+1, xy{p[0] / 2, p[1] / 2}, next)
	}
	return next
}

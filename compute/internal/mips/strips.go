package mips

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// strips is the fast kernel for two or three levels of any size. A few lanes of a subgroup walk down
// a strip of the image, each with one column of the first level. A texel's third tap along a row is
// a neighbouring lane's first, and down a column it is the next texel's first. So each is fetched just
// once, apart from halos, and every level stays in registers.
//
//scoria:group threads
func strips(t sl.Thread, in inputs) {
	inv := invocation{Thread: t, inputs: in}
	if !inv.hasLayer() {
		return
	}
	index := t.Subgroup()*t.SubgroupSize() + t.Lane()
	s := strip{invocation: inv, fetch: inv.fetch, store: inv.store, lane: index % stripLanes}
	s.x = (t.Group.X*(threads/stripLanes)+index/stripLanes)*ownedLanes(stripLanes, knownLevels) + s.lane
	for level := range s.rows {
		s.rows[level] = t.Group.Y * in.Tile << max(knownLevels-level, 0)
	}
	s.sourceAbove = s.fetchRow(0)
	s.above[0] = s.first(s.fetchRows(1))
	if knownLevels == 3 {
		s.above[1] = s.second()
	}
	for range in.Tile {
		if knownLevels == 3 {
			s.next(3, s.second(), s.second())
		} else {
			s.second()
		}
	}
}

// ownedLanes leaves out the halo, whose texels the next strip stores.
func ownedLanes(lanes, levels int) int { return lanes - 1<<(levels-1) }

type strip struct {
	invocation
	// These are bound to an invocation that never changes, so that the compiler keeps what hasLayer has shown.
	fetch   func(xy) mgl32.Vec4
	store   func(level int, p xy, value mgl32.Vec4)
	lane, x int
	// rows has the next row to make of each level; sourceAbove and above have the last row that each level has used.
	rows        [4]int
	sourceAbove pair
	above       [2]mgl32.Vec4
}

// A pair is a lane's two texels of a row of the source.
type pair [2]mgl32.Vec4

// fetchRow counts from the top row of those over the first level's next.
func (s *strip) fetchRow(row int) pair {
	at := func(x int) mgl32.Vec4 {
		return s.fetch(xy{min(x, s.SourceSize[0]-1), min(narrow(2*s.rows[1]+row), s.SourceSize[1]-1)})
	}
	return pair{at(2 * s.x), at(2*s.x + 1)}
}

func (s *strip) fetchRows(row int) [2]pair { return [2]pair{s.fetchRow(row), s.fetchRow(row + 1)} }

// first makes the next row of the first level, second that of the second, and next that of a level from two rows of the one above.
func (s *strip) first(rows [2]pair) mgl32.Vec4 {
	left := s.filterVertically(1, s.sourceAbove[0], rows[0][0], rows[1][0])
	right := s.filterVertically(1, s.sourceAbove[1], rows[0][1], rows[1][1])
	s.sourceAbove = rows[1]
	return s.filterHorizontally(1, left, right, s.shuffleFromRight(left, 1))
}

func (s *strip) second() mgl32.Vec4 {
	upper, lower := s.fetchRows(1), s.fetchRows(3) // early, so that their latencies overlap
	return s.next(2, s.first(upper), s.first(lower))
}

func (s *strip) next(level int, middle, bottom mgl32.Vec4) mgl32.Vec4 {
	own := s.filterVertically(level, s.above[level&1], middle, bottom)
	laneStride := 1 << (level - 2)
	s.above[level&1] = bottom
	return s.filterHorizontally(level, own, s.shuffleFromRight(own, laneStride), s.shuffleFromRight(own, 2*laneStride))
}

func (s *strip) shuffleFromRight(texel mgl32.Vec4, lanes int) mgl32.Vec4 {
	return sl.SubgroupShuffle(s.Thread, texel, (s.Lane()+lanes)&(s.SubgroupSize()-1))
}

func (s *strip) filterVertically(level int, a, b, c mgl32.Vec4) mgl32.Vec4 {
	return s.Weights[level-1][1].blend(s.rows[level], a, b, c)
}

// filterHorizontally finishes a texel of the level's next row, and stores it if this lane is its owner.
func (s *strip) filterHorizontally(level int, a, b, c mgl32.Vec4) mgl32.Vec4 {
	p := xy{s.x >> (level - 1), s.rows[level]}
	size := mipSize(s.SourceSize, level)
	value := s.Weights[level-1][0].blend(p[0], a, b, c)
	end := (s.Group.Y + 1) * s.Tile << (knownLevels - level)
	s.rows[level] = narrow(s.rows[level] + 1)
	if s.lane&(1<<(level-1)-1) == 0 && s.lane < ownedLanes(stripLanes, knownLevels) && p.within(xy{size[0], min(size[1], end)}) {
		s.store(level, p, value)
	}
	return value
}

// axisWeights gives the weights of tapsOf along a row or column as a line, which the host works out once. The slope is zero for an even size.
type axisWeights struct{ middle, slope float32 }

func axisWeightsOf(n int) axisWeights {
	return axisWeights{middle: float32(n>>1) / float32(n), slope: float32(n&1) / float32(n)}
}

// blend makes the ith texel. For an even size, c is not one of its taps, and may be NaN.
func (r axisWeights) blend(i int, a, b, c mgl32.Vec4) mgl32.Vec4 {
	if !isUnorm8 && r.slope == 0 {
		c = b
	}
	return taps{weights: mgl32.Vec3{r.middle - float32(i)*r.slope, r.middle, r.slope + float32(i)*r.slope}}.combine(a, b, c)
}

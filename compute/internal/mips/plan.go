package mips

import "math"

// The planner's costs, in microseconds on an H200. Only their ratios matter.
const (
	dispatchCost = 3.0    // with its barrier
	roundCost    = 0.4    // each time that a group's threads wait for memory or for one another
	fetchCost    = 1.7e-6 // a texel read
	carryCost    = 1e-5   // a texel carried to the next dispatch
)

// longestChain is more levels than any device's largest image has.
const longestChain = 20

// abilities is what a device can do in one dispatch.
type abilities struct {
	levels int
	lanes  int // that can trade values, which the fast kernels need
	carry  int // texels
}

// A method is one of the kernels.
type method int

const (
	inTiles method = iota
	byHalves
	inStrips
)

// A step is one dispatch.
type step struct {
	source xy // size
	levels int
	tile   int // a group's side at the last level; a strip's height
	method method
	lanes  int // of a strip
}

func (s *step) groups() xy {
	last := shrink(s.source, s.levels)
	if s.method == inStrips {
		first, owned := shrink(s.source, 1), xy{stripThreads / s.lanes * ownedLanes(s.lanes, s.levels), s.tile << (s.levels - 1)}
		return xy{(first[0] + owned[0] - 1) / owned[0], (first[1] + owned[1] - 1) / owned[1]}
	}
	return xy{(last[0] + s.tile - 1) / s.tile, (last[1] + s.tile - 1) / s.tile}
}

// texels returns the most that a group computes of a level.
func (s *step) texels(level int) int {
	size, below := shrink(s.source, level), s.levels-level
	for axis, n := range size {
		size[axis] = min(s.tile<<below+margin(n, below), n)
	}
	return area(size)
}

// cost is infinite for a step that does not fit in workgroup memory.
func (s *step) cost() float64 {
	cost := dispatchCost + carryCost*float64(area(shrink(s.source, s.levels)))
	switch s.method {
	case byHalves:
		return cost + roundCost*float64(s.levels/2) + fetchCost*float64(area(s.source))
	case inStrips:
		rows := (s.tile+1)<<s.levels - 1
		return cost + roundCost*float64(rows/2) + fetchCost*float64(area(s.groups())*2*stripThreads*rows)
	}
	shared := 0
	for level := 1; level <= s.levels; level++ {
		texels := s.texels(level)
		shared, cost = shared+texels, cost+roundCost*float64((texels+groupThreads-1)/groupThreads)
	}
	if shared > sharedTexels {
		return math.Inf(1)
	}
	taps := 4
	if (s.source[0]|s.source[1])&1 == 1 {
		taps = 9
	}
	return cost + fetchCost*float64(area(s.groups())*max(s.texels(1), groupThreads)*taps)
}

// choices returns the ways worth trying to make some levels in one step.
func choices(source xy, levels int, can abilities) (ways [5]step) {
	if can.lanes >= 4 && levels >= 2 && margin(source[0]|source[1], levels) == 0 {
		return [5]step{{source, levels, evenTileSide >> levels, byHalves, 0}}
	}
	first, below := shrink(source, 1), levels-1
	widest := max(margin(first[0], below), margin(first[1], below))
	within := func(side int) step { return step{source, levels, max((side-widest)>>below, 1), inTiles, 0} }
	// A first level of 27x27 fills workgroup memory, and one of 16x16 has a texel for each thread.
	ways[0], ways[1] = within(27), within(16)
	if (levels == 2 || levels == 3) && ownedLanes(can.lanes, levels) > 0 && min(source[0], source[1])>>levels > 0 {
		for i, height := range [...]int{1, 2, 4} {
			ways[2+i] = step{source, levels, height << (3 - levels), inStrips, can.lanes}
		}
	}
	return ways
}

// plan returns the cheapest way to make some levels, as the step to take from each level that it
// stops at. More levels in a step save dispatches, but at odd sizes they widen the margins.
func plan(size xy, levels int, can abilities) (steps [longestChain]step) {
	var costs [longestChain]float64 // of finishing from each level
	for from := levels - 1; from >= 0; from-- {
		costs[from] = math.Inf(1)
		for n := 1; n <= min(can.levels, levels-from); n++ {
			if 2*area(shrink(size, from+n)) > can.carry { // the later steps carry less than as much again
				continue
			}
			for _, s := range choices(shrink(size, from), n, can) {
				if s.levels == 0 {
					break
				}
				if cost := s.cost() + costs[from+n]; cost < costs[from] {
					steps[from], costs[from] = s, cost
				}
			}
		}
	}
	return steps
}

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
	even   bool // it can run the fast kernel
	carry  int  // texels
}

// A step is one dispatch.
type step struct {
	source xy // size
	levels int
	tile   int // a group's side at the last level
	even   bool
}

func (s *step) groups() xy {
	last := shrink(s.source, s.levels)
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
	if s.even {
		return cost + roundCost*float64(s.levels/2) + fetchCost*float64(area(s.source))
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
func choices(source xy, levels int, can abilities) [2]step {
	if can.even && levels >= 2 && margin(source[0]|source[1], levels) == 0 {
		fast := step{source, levels, evenTileSide >> levels, true}
		return [2]step{fast, fast}
	}
	first, below := shrink(source, 1), levels-1
	widest := max(margin(first[0], below), margin(first[1], below))
	within := func(side int) step { return step{source, levels, max((side-widest)>>below, 1), false} }
	// A first level of 27x27 fills workgroup memory, and one of 16x16 has a texel for each thread.
	return [2]step{within(27), within(16)}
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
				if cost := s.cost() + costs[from+n]; cost < costs[from] {
					steps[from], costs[from] = s, cost
				}
			}
		}
	}
	return steps
}

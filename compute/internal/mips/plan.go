package mips

import "math"

// The planner's costs, in microseconds on an H200. Only their ratios matter.
const (
	dispatchCost = 3.0    // with its barrier
	latencyCost  = 0.4    // each time that a group's threads wait for memory or for one another
	fetchCost    = 1.7e-6 // a texel read
	scratchCost  = 1e-5   // a texel passed to the next dispatch
)

// maxChain is more levels than any device's largest image has.
const maxChain = 20

// capabilities is what a device can do in one dispatch.
type capabilities struct {
	levels  int
	lanes   int // that can shuffle values, which the fast kernels need
	scratch int // texels
}

// A method is one of the kernels.
type method int

const (
	tileMethod method = iota
	evenMethod
	stripMethod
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
	last := mipSize(s.source, s.levels)
	if s.method == stripMethod {
		first := mipSize(s.source, 1)
		owned := xy{stripThreads / s.lanes * ownedLanes(s.lanes, s.levels), s.tile << (s.levels - 1)}
		return xy{(first[0] + owned[0] - 1) / owned[0], (first[1] + owned[1] - 1) / owned[1]}
	}
	return xy{(last[0] + s.tile - 1) / s.tile, (last[1] + s.tile - 1) / s.tile}
}

// texels returns the most that a group computes of a level.
func (s *step) texels(level int) int {
	size := mipSize(s.source, level)
	below := s.levels - level
	for axis, n := range size {
		size[axis] = min(s.tile<<below+halo(n, below), n)
	}
	return area(size)
}

// cost is infinite for a step that does not fit in shared memory.
func (s *step) cost() float64 {
	cost := dispatchCost + scratchCost*float64(area(mipSize(s.source, s.levels)))
	switch s.method {
	case evenMethod:
		return cost + latencyCost*float64(s.levels/2) + fetchCost*float64(area(s.source))
	case stripMethod:
		rows := (s.tile+1)<<s.levels - 1
		return cost + latencyCost*float64(rows/2) + fetchCost*float64(area(s.groups())*2*stripThreads*rows)
	}
	shared := 0
	for level := 1; level <= s.levels; level++ {
		texels := s.texels(level)
		shared += texels
		cost += latencyCost * float64((texels+groupThreads-1)/groupThreads)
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
func choices(source xy, levels int, caps capabilities) (ways [5]step) {
	if caps.lanes >= 4 && levels >= 2 && halo(source[0]|source[1], levels) == 0 {
		return [5]step{{source: source, levels: levels, tile: evenTileSide >> levels, method: evenMethod}}
	}
	first := mipSize(source, 1)
	below := levels - 1
	widest := max(halo(first[0], below), halo(first[1], below))
	within := func(side int) step {
		return step{source: source, levels: levels, tile: max((side-widest)>>below, 1), method: tileMethod}
	}
	// A first level of 27x27 fills shared memory, and one of 16x16 has a texel for each thread.
	ways[0], ways[1] = within(27), within(16)
	if (levels == 2 || levels == 3) && ownedLanes(caps.lanes, levels) > 0 && min(source[0], source[1])>>levels > 0 {
		for i, height := range [...]int{1, 2, 4} {
			ways[2+i] = step{source: source, levels: levels, tile: height << (3 - levels), method: stripMethod, lanes: caps.lanes}
		}
	}
	return ways
}

// plan returns the cheapest way to make some levels, as the step to take from each level that it
// stops at. More levels in a step save dispatches, but at odd sizes they widen the halos.
// It is dynamic programming, from the smallest level up.
func plan(size xy, levels int, caps capabilities) (steps [maxChain]step) {
	var costs [maxChain]float64 // of finishing from each level
	for from := levels - 1; from >= 0; from-- {
		costs[from] = math.Inf(1)
		for n := 1; n <= min(caps.levels, levels-from); n++ {
			if 2*area(mipSize(size, from+n)) > caps.scratch { // the later steps need less than as much again
				continue
			}
			for _, s := range choices(mipSize(size, from), n, caps) {
				if s.levels == 0 {
					break
				}
				if cost := s.cost() + costs[from+n]; cost < costs[from] {
					steps[from] = s
					costs[from] = cost
				}
			}
		}
	}
	return steps
}

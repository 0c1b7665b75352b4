package mips

import "math"

const (
	// mostLevels is how many the shader can store to, and tileSide the source texels across that this takes.
	mostLevels = 6
	tileSide   = 1 << mostLevels
	// longestChain is more levels than any device's largest image has.
	longestChain = 20

	// A dispatch with its barrier takes about as long as this many texture fetches.
	dispatchCost = 5e6
	// Carrying a texel to the next dispatch costs about this many.
	carryCost = 16
)

// A budget is what the device gives one workgroup.
type budget struct{ levels, texels int }

// A step is one dispatch.
type step struct {
	source [2]int // size
	levels int
	blocks bool
	texels int // of shared memory
}

func shrink(size [2]int, levels int) [2]int {
	return [2]int{max(size[0]>>levels, 1), max(size[1]>>levels, 1)}
}

func area(size [2]int) int { return size[0] * size[1] }

// tile returns a group's side at the step's last level.
func (s *step) tile() int { return tileSide >> s.levels }

func (s *step) groups() [2]int {
	last, tile := shrink(s.source, s.levels), s.tile()
	return [2]int{(last[0] + tile - 1) / tile, (last[1] + tile - 1) / tile}
}

// extent returns the most texels that a group computes of a level, margin included.
func (s *step) extent(level int) int {
	size, below := shrink(s.source, level), s.levels-level
	for axis, n := range size {
		size[axis] = min(s.tile()<<below+n&(1<<below-1), n)
	}
	return area(size)
}

func newStep(source [2]int, levels int) (s step, cost float64) {
	s = step{source: source, levels: levels, blocks: levels >= 2 && (source[0]|source[1])&3 == 0}
	for level := 1; level <= levels; level++ {
		if level > 1 || !s.blocks {
			s.texels += s.extent(level)
		}
	}
	taps := 4
	if (source[0]|source[1])&1 == 1 {
		taps = 9
	}
	return s, dispatchCost + float64(area(s.groups())*s.extent(1)*taps+carryCost*area(shrink(source, levels)))
}

// plan returns the cheapest way to make some levels, as the step to take from each level that it
// stops at. More levels in a step save dispatches, but at odd sizes they widen the margins.
func plan(size [2]int, levels int, b budget) (steps [longestChain]step) {
	var costs [longestChain]float64 // of finishing from each level
	for from := levels - 1; from >= 0; from-- {
		costs[from] = math.Inf(1)
		for n := 1; n <= min(b.levels, levels-from); n++ {
			if s, cost := newStep(shrink(size, from), n); s.texels <= b.texels && cost+costs[from+n] < costs[from] {
				steps[from], costs[from] = s, cost+costs[from+n]
			}
		}
	}
	return steps
}

package arrays

import (
	"math"
	"math/bits"

	"github.com/scoria/scoria/shaders/sl"
)

// A Kind is what the bits of an element mean.
type Kind int

// The kinds.
const (
	Unsigned Kind = iota
	Signed
	Float
)

// An Op combines two elements.
type Op int

// The operations. A tally counts the elements that are not zero.
const (
	Sum Op = iota
	Min
	Max
	tally
)

// Each variant of a kernel sets these. As they stand, they suit subgroups of any size.
const (
	threads = 128
	items   = 2 // that a thread holds: keys in a sort, and otherwise vectors of four elements
	// A team is a subgroup, or one thread if the device has too few subgroup operations.
	fewestLanes = 4
	mostLanes   = 128
	kind        = Unsigned
	op          = Sum
)

const (
	ballotWords = (mostLanes + 31) / 32
	mostTeams   = max(threads/fewestLanes, 1)
	// tileVectors is what a workgroup reduces or scans.
	tileVectors = threads * items
)

// A vector is four elements, which load and store faster together.
type vector = [4]uint32

// A window is the part of an array that one dispatch sees.
type window struct {
	// Count's first element bounds the whole array, if it is Counted.
	Count   sl.Buffer[uint32]
	Counted bool
	// First is the window's place in the array, and Total the array's length.
	First, Total int
}

func (w window) total() int {
	if w.Counted {
		return int(min(*w.Count.At(0), uint32(w.Total)))
	}
	return w.Total
}

// left is how many elements there are from the window's start on.
func (w window) left() int { return max(w.total()-w.First, 0) }

// A worker is a thread. Vulkan does not say which threads share a subgroup, so it goes by team and lane.
type worker struct {
	sl.Thread
	team, lane, lanes int
}

func workerOf(t sl.Thread) worker {
	if mostLanes == 1 {
		return worker{t, t.Index, 0, 1}
	}
	lanes := mostLanes
	if fewestLanes < mostLanes {
		lanes = t.SubgroupSize()
	}
	return worker{t, t.Subgroup() & (mostTeams - 1), t.Lane() & (mostLanes - 1), lanes}
}

// item returns the place of a thread's kth item in its tile. A team's items are in one run, and neighbouring lanes' are neighbours.
func (w worker) item(k int) int { return (w.team*items+k)*w.lanes + w.lane }

func (w worker) from(lane int, x uint32) uint32 {
	if mostLanes == 1 {
		return x
	}
	return sl.SubgroupShuffle(w.Thread, x, lane)
}

func (w worker) ballot(vote bool) (votes [4]uint32) {
	if mostLanes > 1 {
		return w.Ballot(vote)
	}
	if vote {
		votes[0] = 1
	}
	return votes
}

// firstLane returns the lowest in which something holds, or the number of lanes.
func (w worker) firstLane(holds bool) int {
	votes, lane := w.ballot(holds), w.lanes
	for i := range ballotWords {
		if votes[i] != 0 {
			lane = min(lane, 32*i+bits.TrailingZeros32(votes[i]))
		}
	}
	return lane
}

// teamPrefix returns the sum of x over the lanes below, and over all.
func (w worker) teamPrefix(x uint32) (before, total uint32) {
	if mostLanes > 1 && kind == Float {
		before = math.Float32bits(sl.SubgroupPrefixSum(w.Thread, math.Float32frombits(x)))
	} else if mostLanes > 1 {
		before = sl.SubgroupPrefixSum(w.Thread, x)
	}
	return before, w.from(w.lanes-1, combine(before, x))
}

func (w worker) teamTotal(x uint32) uint32 {
	if mostLanes == 1 {
		return x
	}
	if kind == Float {
		return math.Float32bits(acrossLanes(w.Thread, math.Float32frombits(x)))
	}
	if kind == Signed {
		return uint32(acrossLanes(w.Thread, int32(x)))
	}
	return acrossLanes(w.Thread, x)
}

type teamTotals [mostTeams]uint32

// acrossTeams combines one value from each team: over the teams before, and over all. A kernel calls it once.
func (w worker) acrossTeams(x uint32) (before, total uint32) {
	totals := sl.Shared[teamTotals](w.Thread)
	if w.lane == 0 {
		totals[w.team] = x
	}
	w.Barrier()
	before, total = identity(), identity()
	for team := 0; team < mostTeams && team*w.lanes < threads; team++ {
		if team == w.team {
			before = total
		}
		total = combine(total, totals[team])
	}
	return before, total
}

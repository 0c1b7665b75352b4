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

// The operations. countNonZero is a sum in which each element that is not zero counts as one.
const (
	Sum Op = iota
	Min
	Max
	countNonZero
)

// Each variant of a kernel sets these. As they stand, they suit subgroups of any size.
const (
	threads = 128
	items   = 2 // that a thread holds: keys in a sort, and otherwise vectors of four elements
	// These bound the subgroup size. On a device with too few subgroup operations both are 1, and each thread is its own subgroup.
	minLanes = 4
	maxLanes = 128
	kind     = Unsigned
	op       = Sum
)

const (
	ballotWords  = (maxLanes + 31) / 32
	maxSubgroups = max(threads/minLanes, 1)
	// tileVectors is what a workgroup reduces or scans.
	tileVectors = threads * items
)

// narrow is for a number that is known to fit 32 bits, where the compiler cannot tell. It keeps the arithmetic on it in 32 bits.
func narrow(n int) int { return int(int32(n)) }

// A vector is four elements, which load and store faster together.
type vector = [4]uint32

// A chunk is the part of an array that one dispatch sees.
type chunk struct {
	// Count's first element bounds the whole array, if it is Counted.
	Count   sl.Buffer[uint32]
	Counted bool
	// First is the chunk's offset in the array, and Total the array's length.
	First, Total int
}

func (c chunk) total() int {
	if c.Counted {
		return int(min(*c.Count.At(0), uint32(c.Total)))
	}
	return c.Total
}

// remaining is how many elements there are from the chunk's start on.
func (c chunk) remaining() int { return max(c.total()-c.First, 0) }

// An invocation is a thread, numbered by subgroup and lane, since Vulkan does not say which thread indices share a subgroup.
type invocation struct {
	sl.Thread
	subgroup, lane, lanes int
}

func invocationOf(t sl.Thread) invocation {
	if maxLanes == 1 {
		return invocation{Thread: t, subgroup: t.Index, lane: 0, lanes: 1}
	}
	// The masks below tell the compiler the range of each number, which spares bounds checks.
	lanes := maxLanes
	if minLanes < maxLanes {
		lanes = t.SubgroupSize()
	}
	return invocation{Thread: t, subgroup: min(t.Subgroup(), maxSubgroups-1), lane: t.Lane() & (maxLanes - 1), lanes: lanes}
}

// item returns the index of a thread's kth item in its tile. The arrangement is warp-striped: a subgroup's
// items are contiguous, and neighbouring lanes hold neighbouring ones, so that loads coalesce.
func (inv invocation) item(k int) int { return (inv.subgroup*items+k)*inv.lanes + inv.lane }

func (inv invocation) shuffle(lane int, x uint32) uint32 {
	if maxLanes == 1 {
		return x
	}
	return sl.SubgroupShuffle(inv.Thread, x, lane)
}

func (inv invocation) ballot(vote bool) (votes [4]uint32) {
	if maxLanes > 1 {
		return inv.Ballot(vote)
	}
	if vote {
		votes[0] = 1
	}
	return votes
}

// firstLane returns the lowest lane in which a condition holds, or the number of lanes.
func (inv invocation) firstLane(holds bool) int {
	votes := inv.ballot(holds)
	lane := inv.lanes
	for i := range ballotWords {
		if votes[i] != 0 {
			lane = min(lane, 32*i+bits.TrailingZeros32(votes[i]))
		}
	}
	return lane
}

// lowBits returns one word of a mask of the first n lanes.
func lowBits(n, word int) uint32 { return 1<<uint32(max(n-32*word, 0)) - 1 }

// countLanes returns in how many of the lanes below a condition holds, and in how many of all.
func (inv invocation) countLanes(holds bool) (below, all uint32) {
	votes := inv.ballot(holds)
	for i := range ballotWords {
		below += uint32(bits.OnesCount32(votes[i] & lowBits(inv.lane, i)))
		all += uint32(bits.OnesCount32(votes[i]))
	}
	return below, all
}

// subgroupScan returns the sum of x over the lanes below, and over all.
func (inv invocation) subgroupScan(x uint32) (before, total uint32) {
	if maxLanes > 1 && kind == Float {
		before = math.Float32bits(sl.SubgroupPrefixSum(inv.Thread, math.Float32frombits(x)))
	} else if maxLanes > 1 {
		before = sl.SubgroupPrefixSum(inv.Thread, x)
	}
	return before, inv.shuffle(inv.lanes-1, combine(before, x))
}

func (inv invocation) subgroupReduce(x uint32) uint32 {
	if maxLanes == 1 {
		return x
	}
	if kind == Float {
		return math.Float32bits(reduceLanes(inv.Thread, math.Float32frombits(x)))
	}
	if kind == Signed {
		return uint32(reduceLanes(inv.Thread, int32(x)))
	}
	return reduceLanes(inv.Thread, x)
}

type subgroupTotals [maxSubgroups]uint32

// workgroupScan combines one value from each subgroup: over the subgroups before, and over all. A kernel calls it once.
func (inv invocation) workgroupScan(x uint32) (before, total uint32) {
	totals := sl.Shared[subgroupTotals](inv.Thread)
	if inv.lane == 0 {
		totals[inv.subgroup] = x
	}
	inv.Barrier()
	before, total = identity(), identity()
	for subgroup := 0; subgroup < maxSubgroups && subgroup*inv.lanes < threads; subgroup++ {
		if subgroup == inv.subgroup {
			before = total
		}
		total = combine(total, totals[subgroup])
	}
	return before, total
}

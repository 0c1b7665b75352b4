package arrays

import "github.com/scoria/scoria/shaders/sl"

// The scan is a single-pass prefix sum with decoupled look-back, so it reads its input once. Each tile publishes
// its aggregate (its own total), looks back over the statuses of the tiles before it until one has an inclusive
// prefix (the total of all up to its end), and publishes its own inclusive prefix in turn.
//
// Vulkan does not promise forward progress: those tiles may not be running, nor start while this one spins.
// So the spinning is bounded, and after it a subgroup falls back to reducing the late tile for itself.

const (
	maxSpins = 1 << 12 // reads of one status
	// reverseTiles starts each tile before those that it waits for, as the worst device would. Tests set it.
	reverseTiles = false
)

func tileOf(t sl.Thread) int {
	if reverseTiles {
		return t.Groups.X - 1 - t.Group.X
	}
	return t.Group.X
}

// A status is a tile's 32-bit value in two halves, each with the state in its high bits.
// So it needs neither 64-bit atomics nor memory ordering.
type status [2]uint32

// The states. A later one is greater.
const (
	notReady = iota
	aggregateReady
	prefixReady
)

func (p *status) write(state, value uint32) {
	sl.AtomicMax(&p[0], state<<16|value&0xffff)
	sl.AtomicMax(&p[1], state<<16|value>>16)
}

func (p *status) read() (state, value uint32) {
	low, high := sl.AtomicLoad(&p[0]), sl.AtomicLoad(&p[1])
	if low>>16 == high>>16 {
		state = low >> 16
	}
	return state, high<<16 | low&0xffff
}

type scanInputs struct {
	chunk
	From, To  sl.Buffer[vector]
	Statuses  sl.Buffer[status]
	Inclusive bool
}

func (in scanInputs) status(tile int) *status { return in.Statuses.At(in.First/(4*tileVectors) + tile) }

// readStatus gives a prefix of zero for a tile before the array's first. It reads a status even then, so that no lane branches.
func (in scanInputs) readStatus(tile int) (state, value uint32) {
	i := narrow(in.First/(4*tileVectors) + tile)
	state, value = in.Statuses.At(max(i, 0)).read()
	exists := ^uint32(int32(i) >> 31)
	return state&exists | prefixReady&^exists, value & exists
}

// publishAggregates goes before a scan whose tiles must never read each other's input.
//
//scoria:group threads
func publishAggregates(t sl.Thread, in scanInputs) {
	total := invocationOf(t).reduceTile(in.From, in.remaining())
	if t.Index == 0 {
		in.status(t.Group.X).write(aggregateReady, total)
	}
}

type tilePrefix uint32

//scoria:group threads
func scan(t sl.Thread, in scanInputs) {
	inv := invocationOf(t)
	tile := tileOf(t)
	n := in.remaining()
	if 4*tileVectors*tile >= n {
		return
	}
	own := inv.loadTile(in.From, tile, n)
	var starts [items]uint32
	var subgroupSum uint32
	for k, v := range own {
		before, total := inv.subgroupScan(reduceVector(v))
		starts[k] = combine(subgroupSum, before)
		subgroupSum = combine(subgroupSum, total)
	}
	subgroupStart := inv.deviceScan(in, tile, n, subgroupSum)
	for k, v := range own {
		in.store(tile*tileVectors+inv.item(k), n, in.scanVector(combine(subgroupStart, starts[k]), v))
	}
}

// deviceScan takes each subgroup's sum, and returns the sum of all that is before that subgroup in the array.
func (inv invocation) deviceScan(in scanInputs, tile, n int, subgroupSum uint32) uint32 {
	subgroupStart, tileSum := inv.workgroupScan(subgroupSum)
	// Lanes reconverge on every device after a branch that the whole workgroup reaches. Inside the next one they need not.
	if inv.subgroup == 0 && inv.lane == 0 {
		in.status(tile).write(aggregateReady, tileSum)
	}
	if inv.subgroup == 0 {
		before := inv.lookBack(in, tile, n)
		if inv.lane == 0 {
			in.status(tile).write(prefixReady, combine(before, tileSum))
			*sl.Shared[tilePrefix](inv.Thread) = tilePrefix(before)
		}
	}
	inv.Barrier()
	return combine(uint32(*sl.Shared[tilePrefix](inv.Thread)), subgroupStart)
}

func (in scanInputs) scanVector(sum uint32, v vector) (out vector) {
	for c, x := range v {
		out[c] = sum
		sum = combine(sum, x)
		if in.Inclusive {
			out[c] = sum
		}
	}
	return out
}

func (in scanInputs) store(i, n int, v vector) {
	if 4*i+3 < n {
		*in.To.At(i) = v
	} else if 4*i < n {
		for c := 0; c < 3 && 4*i+c < n; c++ {
			in.To.At(i)[c] = v[c]
		}
	}
}

// lookBack returns the sum of all before a tile. Each lane of a subgroup reads one status at a time.
// They all run every loop together, since lanes that diverge while spinning need not reconverge.
func (inv invocation) lookBack(in scanInputs, tile, n int) (sum uint32) {
	for next := tile - 1; ; next = narrow(next - inv.lanes) {
		var state, value uint32
		var nearest, late int // the first lanes whose tiles have a prefix, and have nothing yet
		for range maxSpins {
			state, value = in.readStatus(next - inv.lane)
			nearest = inv.firstLane(state == prefixReady)
			late = inv.firstLane(state == notReady)
			if late >= nearest {
				break
			}
		}
		if inv.lane > nearest || state == notReady {
			value = 0
		}
		// The fallback: reduce each tile that is still not ready.
		for ; late < nearest; late = inv.firstLane(state == notReady && inv.lane > late) {
			for offset := int32(0); offset < tileVectors; offset += int32(inv.lanes) {
				i := (next-late)*tileVectors + int(offset) + inv.lane
				value = combine(value, reduceVector(toOperands(loadClamped(in.From, i), i, n)))
			}
		}
		sum = combine(inv.subgroupReduce(value), sum)
		if nearest < inv.lanes {
			return sum
		}
	}
}
